"""The English word lists and patterns of CVs, and nothing else."""

from ingest.languages.patterns import pattern


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any(text: str) -> str:
    """A pattern for any of these, which a comma and a space separate."""
    return f"(?:{'|'.join(text.split(', '))})"


LANGUAGE = "en"
COMMON_WORDS = _words("the and of to with for at my from have i by on as was were am is")

# Headings

# A heading ends in one of these nouns.
HEADING_NOUNS = {
    "history": "experience experiences history employment career positions roles jobs volunteering placements "
    "internships appointments",
    "education": "education qualifications qualification training courses studies schooling academics degrees "
    "coursework",
    "licences": "licences licenses licence license licensure certifications certification certificates tickets "
    "registrations credentials accreditations",
    "languages": "languages",
    "skills": "skills skill skillset competencies competences proficiencies expertise strengths highlights abilities "
    "tools technologies stack software attributes",
    "summary": "summary profile overview statement introduction",
    "goals": "objective objectives goal goals aspirations availability preferences",
    "interests": "hobbies interests pastimes",
    "references": "references referees referee",
    "contact": "contact contacts",
    "duties": "responsibilities duties achievements accomplishments contributions",
    "clubs": "awards honours honors affiliations memberships activities societies involvement",
    "other": "projects publications presentations",
}
# After any other word, these end the name of one licence.
ONE_LICENCE = _words("licence license certification certificate")
# With only these before its noun, a line is a heading whatever its capitals.
HEADING_MODIFIERS = _words(
    "work working professional employment relevant related career additional other previous recent earlier key core "
    "main technical computer it digital personal executive academic educational voluntary volunteer job my selected "
    "further soft hard general foreign spoken skill of areas and language"
)
HEADINGS = {
    "history": "career to date, career summary, work, volunteer work, voluntary work, community service, "
    "military service, volunteer activities, volunteering activities, professional background, employment record, "
    "employment details, positions held, volunteer, "
    "employment summary, work record",
    "education": "educational background, academic background, professional development",
    "languages": "language skills, language, languages known, languages spoken, "
    "mother tongue, mother tongues, other language, other languages",
    "skills": "core qualifications, summary of qualifications, summary of skills, key qualifications",
    "summary": "about, about me, who i am",
    "goals": "career focus, looking for, desired position, desired employment, desired role, job applied for, "
    "position applied for, target role, preferred job, what i am looking for",
    "contact": "contact details, contact information, contact info, contact me, details",
    "personal": "personal, personal details, personal information, personal data, personal particulars, personal info, "
    "personal circumstances, health, medical history, family, family details, equal opportunities, disclosure, "
    "reasonable adjustments, declaration, criminal history, family history, health history",
    "interests": "outside work, outside of work, spare time, leisure, leisure activities",
    "other": "additional information, other information, further information, miscellaneous",
    "top": "curriculum vitae, cv, resume, résumé",
}
# What a heading that is in no list is compared with.
HEADING_EXAMPLES = {
    "history": ("work experience", "where I have worked", "my previous jobs", "career journey", "past employers"),
    "skills": ("skills", "what I can do", "what I am good at", "technical toolkit", "what I bring"),
    "education": ("education", "what I studied"),
}

# The words in which a CV from JSON or XML is written out.
WRITTEN = {
    "top": "CV",
    "home": "Location",
    "title": "Job title",
    "now": "present",
    "unfinished": "(in progress)",
    "summary": "Summary",
    "goals": "Objective",
    "history": "Experience",
    "education": "Education",
    "licences": "Licences",
    "skills": "Skills",
    "languages": "Languages",
    "other": "Projects",
    "driving": "Driving licence",
}

# Who a person is

CV_TITLE = pattern(r"(?i)^(?:curriculum vitae|cv|r[eé]sum[eé])\b\W*(?:(?:of|for) )?")
NAME_LABEL = pattern(
    r"(?i)(?:(?:full |first |last |sur|family |given |fore)?name(?:\(s\))?(?: ?/ ?)?)+(?:\s*[:\t–-]\s*|(?<=\)) )"
)
INTRODUCTION = pattern(r"\b(?:[Mm]y name is|I am called) ((?:[^\W\d_a-z][\w'’-]+ ?){1,3})")
HOME_LABEL = pattern(
    r"(?i)(?:(?:home |postal |current |permanent )?(?:address(?:\(es\))?|location|residence)|town|city|home ?town|home)"
    r"(?:\s*[:\t–-]\s*|(?<=\)) )"
)
LIVING_IN = pattern(r"\b(?:[Bb]ased|[Ll]iving|[Ll]ives?) in ((?:[A-Z][\w'’-]+(?:, | )?){1,4})")
# Surnames and first names that are also trades, skills or products.
TRADE_NAMES = _words(
    "archer baker bailey barber bishop brewer butcher butler carpenter carter carver chandler chaplain chef clerk "
    "cook cooper dean driver dyer falconer farmer fisher fletcher forester fowler gardener gardner glazier glover "
    "groom hunter joiner judge marshal marshall mason merchant messenger miller miner nurse page painter parson "
    "piper planter plumber porter potter priest ranger reader roper saddler sadler sailor sawyer sergeant shepherd "
    "singer skinner skipper slater smith steward tailor tanner taylor thatcher tiler turner usher walker warden "
    "weaver wheeler wright ruby swift sage pascal ada julia jenkins french english welsh german"
)
STREET = pattern(
    r"(?<![\w$£€.,-])\d{1,5}[A-Za-z]?,? (?:[A-Z][\w'’.-]* ){1,3}(?i:street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln"
    r"|drive|dr|place|square|way|terrace|crescent|close|court|ct|gardens|grove|row|walk|hill|mews|highway|parkway)\b"
)
_BRITISH_POSTCODE = r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b"
POSTCODE = pattern(_BRITISH_POSTCODE + r"|\b[A-Z]{2},? \d{5}(?:-\d{4})?\b|\b[A-Z]\d[A-Z] \d[A-Z]\d\b")
FLAT = pattern(r"(?i)(?:flat|apartment|apt\.?|unit) \d\w*,")
BRITISH_POSTCODE = pattern(_BRITISH_POSTCODE)
BRITAIN = "UK"
PHONE = pattern(
    r"(?<![\w/.-])(?!\(?\d\d?[./ -](?:\d\d?[./ -])?(?:19|20)\d\d\b)"
    r"(?:\+|\(?0|\(\d{3}\)|\d{3}[-.]\d{3})[\d ().-]{3,16}\d{3}\b(?![/.-]\d)"
)
LETTERS_AFTER_A_NAME = pattern(r"(?<=[a-z])(?: [A-Z][A-Za-z]?[A-Z]{1,3})+$")
SOMEONE = pattern(r"\b(?:at|(?:my|our) (?:manager|supervisor|boss|colleague)) ([a-z]{3,})\b")
REFERENCES_LATER = pattern(r"(?i)refer(?:ence|ee)s? (?:are |can be )?(?:available|provided|(?:up)?on request)")
# A line or a part of one that starts so is about the person, or someone else, and not about work.
PRIVATE_LABEL = pattern(
    r"(?i)(?:(?:"
    + _any(
        r"date of birth, birth ?date, place of birth, d\.?o\.?b\.?, gender, nationality, marital status, civil status, "
        r"reasons? for leaving, (?:father|mother|spouse|husband|wife)\S* (?:name|occupation), next of kin, "
        r"emergency contact"
    )
    + r")\b|(?:"
    + _any(
        r"born, age, sex, pronouns, citizenship, religion, religious \w+, faith, beliefs?, caste, ethnicity, "
        r"ethnic \w+, race, health(?: status| conditions?| issues)?, medical(?: conditions?| history| notes?)?, "
        r"conditions?, disabilit(?:y|ies), medications?, allergies, blood \w+, height, weight, children, "
        r"dependa?e?nts, family(?: status)?, spouse, father, mother, criminal \w+, convictions?, offences?, "
        r"visa(?: status)?, immigration status, passport(?: \w+)?, right to work, work permit, sexual orientation, "
        r"sexuality, politics, political \w+, (?:trade )?union(?: membership)?, adjustments(?: needed)?, "
        r"access needs, e-?mail, (?:tele)?phone(?: number)?, tel, mobile(?=\W*\d), linkedin, signature, signed"
    )
    + r")(?:\s*[:\t=]|\s[-–—]\s))"
)
OTHERS_LABEL = pattern(
    r"(?i)(?:refer(?:ee|ence)s?(?: \d)?|supervisor|line manager|report(?:ed|ing|s) to|contact(?: person)?"
    r"|employer|company|client|name and address of employer|type of business or sector|business or sector)\s*[:\t]"
    r"|name and (?:address|type) of|type of business or"
)

# Of a section of personal details, only these are read.
OF_USE_AT_WORK = pattern(r"(?i)licen[cs]e|\bfluent|\bspeak|language|\bavailable\b")
BETWEEN_SENTENCES = pattern(
    r"[•·▪●◦■➢✓\uf0a7\uf0b7]|\s\*\s?(?=\w)"
    r"|(?<=[a-z)\d]{2}[.!?])(?<!\b[SJMD]r\.)(?<!\bSt\.)(?<!\bInc\.)(?<!\bLtd\.)(?<!\b(?i:asst)\.)(?<!\b[SJ]R\.)"
    r"(?<!\b(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\.)(?<!\bSept\.)(?:\s+(?![a-z])"
    r"|(?<=[a-z]{2}.)(?=[A-Z][a-z]))|, (?=then I )|(?<=[A-Z]{2}\.)\s+(?![a-z])"
)

# Private statements

_KIN = _any(
    "sons?, daughters?, child(?:ren)?, kids?, bab(?:y|ies), twins, wife, husband, (?:ex-)?partner, spouse, fianc\\w+, "
    "boyfriend, girlfriend, mother, father, mum, mom, dad, parents?, grand\\w+, brother, sister, family, relatives?, "
    "uncle, aunt, nan"
)
_CONDITION = _any(
    r"autis\w+, asperger\S*, adhd, dyslexi\w+, dyspraxi\w+, dyscalcul\w+, neurodiver\w+, diabet\w+, epilep\w+, "
    r"asthma\w*, cancer, leuka?emia, lymphoma, tumou?r, chemo\w*, hiv, hepatitis, sclerosis, parkinson\S*, crohn\S*, "
    r"arthritis, fibromyalgia, lupus, palsy, dementia, alzheimer\S*, stroke, heart (?:attack|condition|disease), "
    r"depress\w+, anxiety, bipolar, schizo\w+, psychosis, ptsd, ocd, anorexi\w+, bulimi\w+, disorders?, syndrome, "
    r"breakdown, burn-?out, mental (?:health|illness), (?:ill|poor)[ -]health, illness(?:es)?, ill, sick(?:ness)?, "
    r"disab\w+, impair\w+, deaf\w*, blind\w*, sighted, hearing (?:aids?|loss), wheelchair, amput\w+, prosthe\w+, "
    r"stammer, stutter, injur\w+, surgery, transplant, dialysis, chronic, migraines?, allerg\w+, pain, "
    r"diagnos[ei][ds], "
    r"medication, therapy, treatment, remission, recover(?:y|ing), rehab\w*, addict\w*, alcoholi\w+, sober, sobriety, "
    r"pregnan\w+, miscarriage, ivf, menopaus\w+, covid, conditions?, trauma\w*, "
    r"counsell?ing, adjustments, accommodations, (?:guide|assistance|service) dog, disease, hospitali[sz]\w+, "
    r"seizures?, symptoms, immune, gambling, drugs?, alcohol, suicid\w+, self-harm, psychiatri\w+, accident, "
    r"crash, hearing, mobility"
)
_BELIEF = _any(
    r"religio\w+, faith, christian\w*, catholic, protestant, baptist, methodist, mormon, jehovah\S*, muslim, islam\w*, "
    r"jewish, judaism, hindu\w*, sikh\w*, buddhis\w+, atheist, pagan, church, mosque, synagogue, temple, gurdwara, "
    r"congregation, parish, pray\w*, worship\w*, sabbath, ramadan, hijab, bible, god, "
    r"quran, torah, chapel, sunday school, "
    r"(?:labour|conservative|green|democratic|republican|communist|socialist|liberal|political) party, tory, "
    r"democrats?, republicans?, socialist, activist, politic\w+, canvass\w+, union, steward, picket, strike, "
    r"gay, lesbian, bisexual, queer, lgbt\w*, trans(?:gender)?, non-?binary, pride"
)
_LIFE = _any(
    r"married, marriage, divorc\w+, widow\w*, bereave\w+, maternity, paternity, parental, single (?:mother|father"
    r"|parent|mum|mom"
    r"|dad), mother(?! tongue), father, mum, dad, wife, husband, son, daughter, childcare, homemaker, housewife, "
    r"foster care, care leaver, homeless\w*, domestic (?:abuse|violence), survivor, bankrupt\w*, "
    r"refugee, asylum, (?:im|e)?migra(?:nt|ted|tion), fled, visa, citizen\w*, residen(?:cy|t permit), "
    r"work permit, hmp, on licence, household, "
    r"leave to remain, settled status, green card, deport\w+, ethnic\w*, "
    r"convict\w+, prison\w*, jail\w*, incarcerat\w+, custod\w+, sentenced?, "
    r"court.(?:order|mandat)\w*, probation, parole, offen[cs]es?, "
    r"offender, felon\w*, misdemeanou?r, criminal, arrest\w*, caution, inmate"
)
SENSITIVE = pattern(rf"(?i)\b(?:{_CONDITION}|{_BELIEF}|{_LIFE})\b")
OWN_LIFE = pattern(
    rf"(?i)\bmy (?!clients?|patients?|residents?|students?|pupils?|team)(?:[a-z-]+ ){{0,2}}?"
    rf"(?:{_KIN}|{_CONDITION}|{_BELIEF}|{_LIFE}|health|release)\b(?! (?:and safety|care|skills|training|experience"
    rf"|expertise|insurance|knowledge|work))"
)
OWN_NEED = pattern(r"(?i)(?:(?:I|…) (?:will |would |may |do )?(?:need|require)s?|(?:need|require)s? (?:an?|to|time))\b")
# Time out of work. It is neither a role nor stored.
BREAK = pattern(
    r"(?i)^\W*(?:(?:a|an|on|took|planned|extended|family|long-term|full-time|full time|unpaid) )*"
    + _any(
        r"career (?:break|gap), (?:employment )?gap(?: year)?(?! analys| inc)(?=\W*$"
        r"|\s*[:,(]| [–-]| in| to), sabbatical, "
        r"(?:maternity|paternity|parental|adoption|medical|sick|compassionate|family) leave(?! cover| admin), "
        r"time (?:out|off|away), stay[ -]at[ -]home, home-?maker(?! aide), house ?(?:wife|husband), "
        r"(?:parent|mother|father|mum|mom|dad)(?=\W*$|\s*[:,(]| [–-]| of| to), (?<=family )care(?:r|giver), "
        r"(?<=unpaid )care(?:r|giver), unemployed, out of work, retired(?=\W*$), inmate, prisoner(?! \w), "
        r"(?:in-?)?patient(?=,| [(–-]| at )"
    )
    + r"\b"
)
FIRST_PERSON = pattern(r"^…|\bI\b|(?i:\b(?:my|me|myself|i['’]m|i am|i have)\b)")
FOR_OTHERS = pattern(
    r"(?i)\b"
    + _any(
        "people, patients?, residents?, clients?, customers?, pupils?, students?, learners?, children, adults?, "
        "individuals, users, families, staff, employees?, colleagues, members, men, women, mothers, parents, youth, "
        "inmates, prisoners, offenders, refugees, seekers, migrants, victims, survivors, tenants, passengers, "
        "applicants, veterans, workers, guests, visitors, parishioners, those, others, cases"
    )
    + r"\b"
)
# Verbs of what happens to a person, which look like those of a duty.
OWN_VERBS = _words(
    "diagnosed suffered recovered recovering survived living lived lives married divorced widowed separated convicted "
    "sentenced released arrested imprisoned jailed charged granted fled arrived emigrated immigrated converted "
    "baptised baptized practising practicing raised raising registered undergoing underwent received receiving "
    "attended attending expecting injured hospitalised hospitalized battled struggled having being experienced "
    "voted needed"
)
IRREGULAR_VERBS = _words("led ran taught gave kept wrote built drove sold made set held won oversaw dealt cut drew met")
PLAIN_VERBS = _words(
    "support help assist provide manage administer deliver lead run teach train advise assess monitor prepare plan "
    "organise organize coordinate conduct maintain develop perform process handle supervise represent treat care work"
)

# Duties

TWO_OBJECTS = pattern(r"(?P<verb>\w+) (?:[\w-]+ ){1,4}and (?P<second>(?:the )?[\w-]+(?: [\w-]+)?)\.?")

# Work history

_MONTHS = "january february march april may june july august september october november december"
MONTHS = _MONTHS.split()
MONTH = rf"(?:{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})"
SEASONS = {"spring": 4, "summer": 7, "autumn": 10, "fall": 10, "winter": 1}
PRESENT = r"(?:(?:the )?present(?: day)?|current(?:ly)?|now|today|(?:till |to )?date|on-?going|continuing|still there)"
A_DURATION = pattern(r"(?i)[,(–-] ?\d+ (?:years?|months?)\)?$")
UNKNOWN = "unknown"
UNTIL = r"(?:to|until|till|through|thru)"
SINCE = r"(?:since|from)"
LABELLED_DATES = pattern(r"(?im)^(?:from|start(?: date|ed)?): *([^\n:]{4,20}?)\s+(?:to|until|end(?: date|ed)?): *")
TITLE_LABEL = pattern(
    r"(?i)(?:occupation or position held|position held)\s*[:\t]?\s*|(?:job title|title|position|role|post|designation"
    r"|occupation)\s*[:\t]\s*"
)
FIELD_LABEL = pattern(
    r"(?i)^(?:dates?|period|duration|main activities and responsibilities|title of qualification awarded)\b\s*[:\t]?\s*"
)
BETWEEN_HEADER_PARTS = pattern(
    r"[,|:;()\[\]\t…•·@]|\s[-–—]+\s?|[-–—]+\s|[–—]|\s{2,}|\s(?:at|with|for)\s|(?<=[a-z]{3})\.(?:\s|$)"
)
# Words that end a job's title, besides those that the taxonomy's titles end in.
TITLE_NOUNS = _words(
    "intern internship apprentice trainee volunteer owner founder co-founder president vp avp svp evp ceo cfo coo cto "
    "cio rn lpn cna pa lead leader head director supervisor chaplain member dishwasher hand crew sister principal "
    "professor fellow contractor freelancer controller temp mgr admin asst realtor tender faculty server"
)
WORKER_ENDINGS = ("er", "or", "ist", "ian", "ant", "man", "smith", "wright")
NOT_TITLE_NOUNS = _words("service support responsible specialising medium extra justice employee official smith ta")
DEPARTMENTS = _words(
    "finance accounting accounts sales marketing operations engineering human resources hr it information technology "
    "communications public relations business development product products procurement purchasing logistics legal "
    "compliance quality research customer service services support payroll tax audit and &"
)
# On their own these name no line of work.
BARE_TITLES = _words(
    "member volunteer student user owner founder partner lead leader head associate intern internship apprentice "
    "trainee professional expert specialist president manager supervisor director officer coordinator assistant "
    "consultant contractor freelancer temp worker executive staff team general shift group section unit deputy vice "
    "co senior junior chief vp avp svp evp principal fellow"
)
# Many lines of work have these, so they say less of a title than its other words do.
GENERIC_IN_TITLES = BARE_TITLES | _words("analyst representative agent administrator")
# "Party member" and "wheelchair user" look like titles.
KINDS_OF_PEOPLE = _words(
    "member user survivor sufferer seeker activist campaigner supporter steward holder voter leaver recipient parent"
)
NO_JOB_NOUNS = KINDS_OF_PEOPLE | _words("volunteer student owner rep representative candidate carer caregiver")
# A title does not reach across these, which belong to an employer or an address.
EMPLOYER_WORDS = _words(
    "ltd limited inc llc llp plc gmbh corp corporation company co name city state county university college council "
    "trust uk usa"
)
OF = _words("of de")
TITLE_JOINERS = OF | _words("and & /")
# A title that is kept does not say whose faith or party it served.
AFFILIATION = pattern(
    r"(?i)\b(?:"
    + _any(
        "christian, catholic, protestant, anglican, baptist, methodist, mormon, evangelical, muslim, islamic, quran, "
        "jewish, torah, hindu, sikh, buddhist, bible, sunday school, lgbt\\w*, "
        "(?:labour|conservative|green|democratic|republican|communist|socialist|liberal) party"
    )
    + r") (?=\w)"
)
GRADE = pattern(r"I{1,3}|IV|V|\d")
WORKED_AS = pattern(r"(?i)\b(?:work(?:ed|ing|s)?|employed|served|volunteer(?:ed|ing)?)\b[^.]{0,50}?\bas (?:an? |the )?")
WAS_A = pattern(r"(?i)(?:\bI|…) (?:was|am|became|have been) (?:an?|the) ")
BEING = pattern(r"(?i)^(?:…\s*)?(?:(?:I am|I['’]m|is|as) )?(?:an? )?")
VOLUNTEERING = pattern(r"(?i)\bvolunt")
NO_WORK_YET = pattern(
    r"(?i)\b(?:not had a job|never (?:had a job|worked\W*$)|no (?:paid )?work experience|first job\b(?! was))"
)
FIRST_JOBS = pattern(r"(?i)^(?:substitute|supply|assistant) (?:teacher|cook|chef)|\bcommis\b")
PERSONAL_ASSISTANT = pattern(r"(?i)\b(?:assistant|pa|ea) to\b")  # as an executive assistant is, whomever it is to
STUDYING = pattern(r"(?i)(?:^|\b(?:\w*graduate|phd|msc|university|college|time|mba) )(?:student|candidate)$")
SHORT_IN_TITLES = {
    **{"hr": "human resources", "it": "ICT", "information technology": "ICT", "pr": "public relations"},
    **{
        "rep": "representative",
        "asst": "assistant",
        "mgr": "manager",
        "admin": "administrative",
        "qa": "quality assurance",
    },
    **{"rn": "nurse", "registered nurse": "nurse", "staff nurse": "nurse", "cna": "nurse assistant"},
    **dict.fromkeys(("hgv", "lgv", "cdl", "hgv class", "lgv class"), "lorry"),
    **{"flt": "forklift", "ceo": "chief executive officer", "cfo": "finance director"},
    **dict.fromkeys(("vp", "avp", "svp", "vice president"), "director"),
}
# Words of a title that say on what terms or at what level, and not what the work is.
TERMS_IN_A_TITLE = pattern(
    r"(?i)\b(?:volunteer(?! (?:co|man))|freelance|independent|interim|acting|self.employed|seasonal|trainee|apprentice"
    r"|intern(?:ship)?|lead(?= \w)(?! gen)|staff(?= acc| aud)|substitute|supply(?= teach)|qualified|bilingual)\b"
)
BETWEEN_TWO_TITLES = pattern(r"/| and | & ")
# A title and an occupation that differ in this are not the same work.
RANKS = {
    "helps": _words("assistant aide helper clerk secretary"),
    "supervises": _words("supervisor leader lead foreman"),
    "manages": _words("manager director head chief president"),
}
MAY_HELP = pattern(r"(?i)\b(?:associate|administrator|coordinator|representative|receptionist|carer|worker)\b")
# Words of an occupation's label that do not narrow it down.
PLAIN_IN_LABELS = _words(
    "and of for in at the general care responsible officer worker manager assistant clerk agent advisor operator ict"
)

# Wishes

_JOB = r"(?:positions?|roles?|jobs?|work|employment|career|opportunit(?:y|ies)|posts?|vacanc(?:y|ies))"
WISH = pattern(
    r"(?i)\b(?:(?:looking|searching|applying) for|seek(?:ing|s)?|aspiring|in search of|open to|interested in"
    r"|(?:want(?:s|ing)?|would (?:like|love)|['’]d (?:like|love)|hop(?:e|es|ing)|wish(?:es|ing)?|aim(?:s|ing)?|keen"
    r"|eager"
    r"|looking|plan(?:ning)?|(?:goal|aim|ambition|dream|objective) is) to|(?:I|…|and) (?:want|would like)"
    r"|^to attain|(?:re)?training (?:to be(?:come)?|as)|^to (?:obtain|secure|find|gain|become|pursue|work))\b"
)
OWN_WISH = pattern(rf"(?i)^(?:…|I\b|my\b|now|currently|looking|seeking a|aspiring|hoping|keen|would|want)|\b{_JOB}\b")
JOB_WORD = pattern(rf"(?i)\b{_JOB}\b")
BEFORE_A_GOAL = pattern(
    r"(?i)^(?:\W|(?:to|be|become|obtain|secure|find|gain|get|pursue|start|begin|build|move|return|retrain|train"
    r"|transition|and|or|into|back|an?|any|the|my|some|more|new|first|next|challenging|rewarding|permanent|suitable"
    r"|stable"
    r"|responsible|(?:full|part)[ -]time|entry[ -]level|as|in|of|field|area|" + _JOB + r")\b)+"
)
AFTER_A_GOAL = pattern(
    r"(?i)[.;(]|\s[-–]\s|\s(?:where|which|that|with|within|at|to|until|because|due|so|using|utili[sz]ing|while|when"
    r"|after|for|near|close|on|from|but|again|in order|in which|and (?:I|to|do|am|use|have|grow|develop|learn))\b"
)
BETWEEN_GOALS = pattern(rf"(?i),| or |/| and (?=an? )|\b{_JOB}(?: (?:as|in|of))?\b")
AFTER_A_TITLE = pattern(r"(?i)\sin\s.*")
NO_FIELD = _words(
    "company organisation organization environment team firm business skills experience growth career industry new "
    "able being public leadership executive challenge challenges change future people professional advancement long "
    "term fast"
)
SHIFTS = _words("night nights weekend weekends evening evenings shift shifts")
KINDS_OF_WORK = pattern(r"(?i)apprenticeship|internship|traineeship")
REFUSAL = pattern(
    r"(?i)\b(?:(?:do(?:es)? not|don['’]t|no longer) (?:want|wish)|not (?:interested in|looking for|seeking|willing"
    r"|able|available for|open to)|(?:cannot|can['’]t|will not|won['’]t|unable to|prefer not to|rather not)"
    r"(?= (?:do|work|take|consider|return|go back))|(?:am|['’]m) leaving(?= \w+ for good))"
    r"(?: (?:do|take|consider|go)\b)?"
)
NO_SUCH_WORK = pattern(
    r"(?i)(?:^|(?<=\bso )|(?<=\. ))no (?:more )?((?:[\w-]+ ){0,3}(?:work|jobs|roles|shifts|lifting)|nights|weekends"
    r"|evenings)(?=(?:,? please)?(?:\W*$| \())"
)
NOT_LEAVING = pattern(r"(?i) ?to (?:leave|quit|give up|stop|lose|abandon|move (?:away|out))\b")
BEFORE_REFUSED_WORK = pattern(r"(?i)^(?:(?:no|not|any|more|an?) )+")
SHIFT_NAMES = ("night", "weekend", "evening")
A_SHIFT = pattern("|".join(SHIFT_NAMES))
_SHIFT_LIST = rf"(?:over)?(?:{A_SHIFT.pattern})s?(?:(?:,| and|, and| &) (?:{A_SHIFT.pattern}|holiday)s?)*"
WORKED_SHIFTS = pattern(rf"(?i)\b{_SHIFT_LIST}[ -](?:shifts?|work|duty)\b|\b(?:work(?:ing)?|permanent) {_SHIFT_LIST}\b")
NOT_ALWAYS = pattern(
    r"(?i)\b(?:no|not|never|may|might|can|some\w*|occasion\w*|option\w*|possib\w*|if|when|needed|or)\b|/"
)
A_HELPER = pattern(rf"(?i)\b(?:{'|'.join(sorted(RANKS['helps']))})\b(?! (?:man|dir|head))")
WORK_ENDING = pattern(r"(?<=\w{3})(?:ing|e?ment|ers?|es?|s)$")  # in which "driving" and "drivers" differ
INTO_A_FIELD = pattern(r"(?i)\binto\b")
DAYS_ONLY = pattern(r"(?i)\b(?:days|day shifts?|daytimes?) only\b|\bonly (?:work )?(?:days|day shifts)\b")
WOULD_MOVE = pattern(
    r"(?i)\b(?:(?:willing|happy|able|prepared|ready|open|available|looking) (?:to|for)(?: travel (?:and|or))?"
    r"|would|will|can) relocat(?:e|ion|ing)\b(?! (?:an?|the|staff|employees|offices?)\b)"
)
NIGHT_WORK = "night work"
HOURS = pattern(r"(?i)\b(?:(?P<full>full[ -]?time)|part[ -]?time|school hours|(?:mornings|afternoons) only)\b")
AVAILABLE = pattern(r"(?i)\b(?:available|can(?: only)? (?:work|do)|only work|prefer|need|hours:)|\bonly\W*$")

# Qualifications

DEGREES = {
    "master": r"(?i:\bmaster['’]?s(?: degree)?\b|\bmaster (?:degree|of|in)\b|\bdoctora(?:te|l)\b|\bdoctor of\b"
    r"|\bph\.? ?d\b|\bjuris doctor|(?<!under)graduate degree|\bEQF(?: level)?:? [78]\b)"
    r"|\b(?:M\.?B\.?A|M\.?Sc|MSC|M\.?Ed|MEng|MPhil|MRes|MPH|MPA|MSW|MSN|MFA|MAcc|M\.?Tech|M\.?Com|LL\.?M|Ed\.?D"
    r"|MBBS)\b",
    "bachelor": r"(?i:\bbachelor|\bbaccalaureate degree|\b(?:honou?rs|undergraduate|university|first class) degree"
    r"|(?<!associate )(?<!associates )(?<!associate's )(?<!foundation )\bdegree in\b|\bEQF(?: level)?:? 6\b)"
    r"|\b(?:B\.?Sc|BSC|B\.?Ed|B\.?Eng|B\.?Tech|B\.?Com|B\.?B\.?A|B\.?F\.?A|BSN|BSBA|BSW|BSEE|LL\.?B|PGCE)\b",
    "vocational": r"(?i:\bassociate['’]?s?['’]? (?:degree|of|in)\b|\bassociate['’]?s\b|\bfoundation degree"
    r"|\b(?:nvq|svq|hnd|hnc|btec)\b|city (?:and|&) guilds|\bcertificate (?:iii|iv)\b"
    r"|\blevel [2-5] (?:diploma|certificate)|\bAAT level"
    r"|\b(?:vocational|technical) (?:diploma|qualification|certificate)|completed (?:an? )?(?:\w+ )?apprenticeship"
    r"|\bEQF(?: level)?:? 5\b)|\bA\.?A\.?S\b",
    "school": r"(?i:\bhigh school|\bsecondary (?:school|education)|\bgcses?\b|\b[ao][ -]levels?\b|\bleaving cert"
    r"|\bhighers\b|\bbaccalaureate\b)|\bG\.?E\.?D\b",
}
# These are degrees only among a person's education, and not as a state after a town or in "MS Office".
SHORT_DEGREES = {
    "master": r"(?<![a-z], )(?<![a-z] , )\b(?:M\.? ?[AS]|J\.?D)\b(?!\.? ?(?:Office|Word|Excel|SQL|Project|Access"
    r"|Power|Windows|Outlook|\d{5}))|^Master\b(?= ?[:,]|$)",
    "bachelor": r"\bB\.? ?[ASE]\b",
    "vocational": r"\bA\.?[AS]\b(?![ -][Ll]evel)|^Associate\b(?= ?[:,]|$)|(?i:\bapprenticeship\b)",
}
DEGREE_NAMES = [pattern(source) for source in DEGREES.values()]
A_FULL_DEGREE = pattern(r"(?:Bachelor|Master)\S* of (?:Arts|Science|Business|Education|Engineering|Fine Arts)\b")
A_SCHOOL_CERTIFICATE = pattern(r"(?i)high school (?:diploma|graduate)|gcse|ged\b|[ao][ -]level")
A_SCHOOL = pattern(
    r"(?:[A-Z][\w'’.-]* ){0,4}(?:University|College|School|Academy|Institute)\b(?: of)?(?: [A-Z][\w'’.-]*){0,3}"
)
A_REMARK = pattern(
    r"(?i)\W*(?:expected|anticipated|in progress|current|ongoing|incomplete|not complete"
    r"|(?:\w+\.? |\d\d?/)?\d{4}\W+(?:to )?(?:present|current))"
)
HOLDING_A_DEGREE = pattern(r"(?i)\b(?:hold|have|has|earned|obtained|completed|awarded|graduated|with an?|gained)\b")
UNFINISHED = pattern(
    r"(?i)\b(?:in progress|expected|anticipated|pursuing|studying|enrolled|candidate|working towards?|towards?"
    r"|incomplete|unfinished|not (?:yet )?(?:complete|finish|graduate)\w*|no degree|dropped out|withdrew|pending"
    r"|ongoing|present|current(?:ly)?|expired|lapsed|revoked|suspended|provisional|learner|eligible|preparing"
    r"|pursued|will graduate)\b"
)
END_OF_A_QUALIFICATION = pattern(
    r"[,;|(\t]|\s[-–—]\s|\s(?:at|from)\s|\b(?:19|20)\d\d\b|(?<!High )(?<!Secondary )\b(?:University|College|School"
    r"|Academy|Institute)\b"
)
HOLDING_A_LICENCE = pattern(
    r"(?i)\b(?:h[eo]ld|obtained|gained|earned|passed|certified|licen[cs]ed|valid|I have)\b|^no\b"
)
UNLICENSED = pattern(r"(?i)\b(?:not|\w+n['’]t) (?:yet |currently )?(?:licen[cs]ed|registered(?! (?:as )?disab))\b")
STILL_VALID = pattern(r"(?i)\b(?:present|current(?:ly)?)\b")
WORKING_FOR = pattern(r"(?i).*\b(?:recruiter|firm|assistant to|instructor)\b")
DOES_NOT_DRIVE = pattern(r"(?i)\b(?:do not|don['’]?t|cannot|can['’]?t) drive\W*$")
FLUENT = pattern(r"(?i)fluent|speaker|bilingual|native")
NATIVE = pattern(r"(?i)native|mother|first language|heritage|at home")
PARTLY_KNOWN = pattern(r"(?i)^\W*(?:level\W*)?(?:basic|beginner|elementary|a[12]|learning|some|a little|notions)\b")
PARTLY_KNOWN_BEFORE = pattern(
    r"(?i)\b(?:basic|beginner['’]?s?|elementary|learning|some|a little|no)(?: knowledge of| level)? $"
)
