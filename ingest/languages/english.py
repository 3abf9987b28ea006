"""Every English word list and pattern, and nothing else."""

import re

# Headers of tables

_PLACE_HEADERS = {
    "location": "location, job location, work location, place, based in, address",
    "city": "city, town, locality",
    "region": "region, state, province, county",
    "country": "country, country code",
}
_SKILL_HEADERS = "skills, skill, skill ids, key skills, competences, competencies, skill set"
_OCCUPATION_HEADERS = "occupations, occupation, occupation ids, esco occupation"
# Within a field, an earlier name wins over a later one.
HEADERS = {
    "User": {
        "id": "id, user id, person id, candidate id, client id, applicant id, cv id, resume id, jobseeker id, user, "
        "candidate, client, reference, ref, client number, candidate number, number, no",
        "text": "text, cv, resume, cv text, resume text, resume str, description, summary, profile, experience, "
        "work history, work experience, education, about",
        "skills": _SKILL_HEADERS,
        "occupations": (
            f"{_OCCUPATION_HEADERS}, job title, current title, current role, current job, role, profession, position"
        ),
        **_PLACE_HEADERS,
        "remote": "remote, open to remote, remote ok",
        "salary": "expected salary, desired salary, salary expectation, minimum salary, salary",
        "currency": "currency, salary currency",
        "employment_type": "employment type, job type, desired employment type",
    },
    "Job": {
        "id": "id, job id, vacancy id, posting id, advert id, job ref, job reference, vacancy ref, vacancy reference, "
        "reference, reference number, ref, ref no, requisition id, req id, "
        "job number, job no, vacancy number, identifier",
        "title": (
            "title, job title, business title, position title, vacancy title, position, role, job name, vacancy, job"
        ),
        "text": "description, job description, text, advert, advert text, ad "
        "text, details, job details, body, summary, "
        "job summary, about the role, duties, responsibilities, requirements, job requirements, qualifications, "
        "minimum qualifications, minimum qual requirements, person specification, experience requirements, "
        "education requirements, essential criteria",
        "optional_text": "preferred skills, preferred qualifications, desirable, desirable skills, desirable criteria, "
        "nice to have",
        "skills": f"{_SKILL_HEADERS}, required skills, skills required, essential skills",
        "optional_skills": "optional skills",
        "occupations": f"{_OCCUPATION_HEADERS}, required occupations",
        **_PLACE_HEADERS,
        "remote": "remote, telecommuting, is remote, remote work, work from home, workplace type, work mode",
        "salary": (
            "salary, salary range, pay, pay range, wage, compensation, pay rate, rate, annual salary, hourly rate"
        ),
        "salary_min": "salary min, min salary, minimum salary, salary from, salary range from, pay from, min pay",
        "salary_max": "salary max, max salary, maximum salary, salary to, salary range to, pay to, max pay",
        "salary_period": "salary period, salary frequency, pay period, pay frequency, salary unit, per",
        "currency": "currency, salary currency, pay currency",
        "employment_type": "employment type, job type, contract type, full time part "
        "time indicator, full time part time, "
        "work type, contract, type, hours",
        "closes": "closes, closing date, close date, closing, post until, valid "
        "through, deadline, application deadline, "
        "apply by, expires, expiry, expiry date, expiration date",
        "open": "open, status, job status, active, is open",
    },
    "Skill": {
        "id": "id, skill id, uri, concept uri",
        "label": "label, name, skill, skill name, preferred label, title",
        "aliases": "aliases, alias, alt labels, synonyms",
        "description": "description",
    },
    "Feedback": {
        "user": "user, user id, person, person id, candidate id, client id",
        "job": "job, job id, vacancy id",
        "kind": "kind, event, action, feedback, type, status",
    },
    "Esco": {
        name: name
        for name in (
            *("conceptUri", "preferredLabel", "altLabels", "hiddenLabels", "description", "code"),
            *("occupationUri", "relationType", "skillUri", "broaderUri"),
        )
    },
    "Group": {"id": "id, user, user id, person, person id, candidate id, client id"},
}
# Keys under which a JSON document may hold its records.
LIST_KEYS = {
    *("graph", "itemlistelement", "data", "results", "items", "records"),
    *("jobs", "vacancies", "postings", "jvs", "users", "people", "cvs", "candidates", "feedback"),
}

# Cells

MISSING = {"n/a", "na", "#n/a", "null", "nan", "none", "-", "–", "—", "\\n", "unknown"}
EMPLOYMENT_TYPES = {
    "internship": r"intern(ship)?\b|apprentic|trainee",
    "volunteer": r"volunt",
    "temporary": r"temp|seasonal|casual|fixed.?term|per.?diem",
    "contract": r"^(?!.*(permanent|time contract)).*contract|freelanc",
    "part-time": r"^(?!.*full).*part|^(p/?t?)\b",
    "full-time": r"full|^(f/?t?)\b|permanent",
    "other": r"other",
}
REMOTE_YES = re.compile(r"(?i)1|y|yes|x|true|(fully |100% )?remote|telecommute|wfh")
REMOTE_NO = re.compile(r"(?i)0|n|no|false|hybrid|on.?site|office|in.?person")
CLOSED = re.compile(
    r"(?i)^(0|n|no|false)$"
    r"|(?<!until )(?<!not )\b(closed|filled|expired|cancell?ed|withdrawn|inactive"
    r"|archived|draft|on hold|paused|unpublished)\b"
)
SAYS_REMOTE = re.compile(r"(?i)^(?!.*\b(not?|hybrid)\b).*\bremote\b")
REMOTE = "remote"
FEEDBACK_VERBS = {"view": "viewed", "apply": "applied", "dismiss": "dismissed", "hire": "hired"}
NO_DATE = re.compile(r"(?i)(open )?until filled|ongoing|rolling|open|none|never|tb[acd]")

# Pay

PAY_PERIODS = {
    "fortnight": r"fortnight|bi-?weekly",
    "hour": r"hour|\bhrs?\b|\bp[/.]?h\b|/h\b",
    "day": r"\bday|daily|diem|\bp[/.]?d\b",
    "week": r"week|\bwk\b|\bp[/.]?w\b",
    "month": r"month|\bmo\b|\bpcm\b|\bp/m\b",
    "year": r"year|annu|\byr\b|\bp[/.]?a\b",
}
NOT_PAY = re.compile(
    r"(?i)\b(?:band|grade|scale|level|point) ?\d{1,2}[a-d]?\b"
    r"|(?<![\d£$€.,])[\d.]{1,5}\s?(?:%|(?:hours|hrs|days|months|weeks|years"
    r"|fte|hours? week)\b(?:[ /]+(?:a |per )?week)?)"
)
_AMOUNT = r"(\d+(?:[.,]\d+|[ '’\u00a0\u202f]\d{3}(?!\d))*)\s?([kK]\b)?"
PAY_RANGE = re.compile(rf"{_AMOUNT}(?:[^\d+(]{{0,14}}?(?:[-–—]|\bto\b|\band\b)[^\d+(]{{0,6}}{_AMOUNT})?")
END_OF_PAY = re.compile(r"(?i)[,;|+]|\b(?:plus|with|and)\b")
PERIOD_BEFORE_PAY = re.compile(r"(?i)\b(?:hourly|daily|day rate|weekly|monthly|annual|yearly)\b")
UP_TO = "up to"

# Places

COUNTRY_NAMES = {"uk": "GB", "great britain": "GB", "britain": "GB", "united states of america": "US", "uae": "AE"}
NOT_A_PLACE = {
    "remote",
    "hybrid",
    "anywhere",
    "home",
    "various",
    "online",
    "worldwide",
    "global",
    "office",
    "on site",
    "onsite",
}
STREET_TYPES = ("st", "rd", "dr", "pl", "ct")
AROUND_A_TOWN = re.compile(r"^(greater|central) | (metropolitan |metro |bay )?area$")

# Sections and phrases of CVs and adverts

SECTIONS = {
    "private": r"references?|referees|personal (details|information|data)|(hobbies|interests)( (and|&) \w+)?",
    "skip": r"about us|about (the|our) (company|agency|organi[sz]ation)|who we are|(how )?to apply|what we offer"
    r"|we offer|(company |our )?(benefits|perks|compensation)( (and|&) \w+| package| include)?|what.s in it for you"
    r"|equal (employment )?opportunit(y|ies)( employer| statement)?|why (join|work).*",
    "optional": r"(preferred|desirable|desired)( \w+){0,3}|nice.to.haves?|bonus( points| skills)?|pluses",
    "history": (
        r"((work|professional|employment|relevant|career|additional"
        r"|other) )?(experience|history|background)|employment"
    ),
    "education": r"education( (and|&) \w+)?|training|academic \w+|certifications?|licen[sc]es|courses",
    "summary": (
        r"((professional|executive|career|personal) )?(summary|profile"
        r"|objective|overview|focus|statement)|about me"
    ),
    "skills": r"((key|core|technical|computer|it|other|additional|professional|required) )?(skills?"
    r"|competenc\w+|qualifications|strengths)"
    r"( (and|&) \w+| highlights)?|highlights|areas of expertise|expertise|tools|technologies|languages",
    "other": r"((key|core|main|job|minimum|essential) )?(responsibilities|duties"
    r"|requirements|accomplishments|achievements|description"
    r"|qualifications)|(about )?(the|this|your) (role|job|position)|about you"
    r"|who you are|what (you|we).{0,20}(do|need|bring|for)"
    r"|projects|awards|publications|affiliations|additional information|volunteering|curriculum vitae"
    r"|contacts?( details| information)?|essential( criteria| skills)?|required|must.haves?",
}
BOILERPLATE = re.compile(
    r"(?i)equal (employment )?opportunit|affirmative action|regard(less)? (to"
    r"|of) (race|age|gender|sex)|sexual orientation"
    r"|gender identity|veteran status|reasonable accommodation|free from discrimination"
    r"|diverse workforce|401 ?\(?k|paid (time off|holiday|vacation|leave)"
    r"|(dental|medical|health|life|vision)\b.{0,25}\b(insurance|plan|coverage"
    r"|benefits)\b.{0,25}\b(dental|vision|pension|paid)"
    r"|benefits? (package|include)|competitive (salary|pay|compensation|benefits)"
    r"|\bwe offer\b|loan forgiveness|pension scheme"
    r"|(send|submit|email)\b.{0,30}\b(cv|r[eé]sum[eé])|cover letter|apply (online|now"
    r"|today|at)|to apply\b[,:]|will be contacted|click (here|on|the)"
)
OPTIONAL = re.compile(
    r"(?i)\b(preferred|preferably|desirable|desired|a (big |huge )?(plus|bonus)"
    r"|an? (advantage|asset)|nice to have|ideally)\b"
)
_KNOWING = r"(?:experience|knowledge|background|familiar\w*)"
_TURN = r"\bbut\b|, (?:strong|good|solid|expert|extensive|only)\b|$"
NEGATED = re.compile(
    rf"(?i)\b(?:no|without|lack(?:s|ing)?|not|\w+n['’]t)(?: \w+){{0,3}} {_KNOWING} (?:with|in|of)\b.*?(?={_TURN})"
    rf"|\b(?:no|without) [^,]{{1,25}}(?:(?<!experience), [^,]{{1,25}}){{0,6}}? {_KNOWING}\b"
    r"|\b(?:no|never|lack(?:s|ing)?|not(?! only| just| limited| for profit)|\w+n['’]t)\b(?!-)[^,]*?(?=,|\bbut\b|$)"
)
DISCLAIMED = re.compile(r"(?i)(?:^|(?<=,))[^,]*(?:\bnot (?:required|needed|necessary)|: *(?:none|no)\W*$)")
PHRASE_BREAK = re.compile(
    r"[•·▪●◦■➢✓\uf0a7\uf0b7|;\t]|\s[*o-]\s{2,}|\s\*\s?|\s{3,}|,? (?=ideally |preferably )"
    r"|(?<=[\w)+#][.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?:\s+|(?<=[a-z]{2}.)(?=[A-Z][a-z]))"
)
_YEAR = r"(?:19[6-9]|20[0-9])\d"
DATES = re.compile(
    rf"(?i)(?:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? +|\b\d\d?[/.])?\b({_YEAR})\b"
    r"|\b(present|current|now|today|date)\b"
)
DATE_RANGE = re.compile(
    rf"(?i)\b{_YEAR}\s*(?:[-–—]|to|until)\s*(?:[a-z]{{3,9}}\.? +|\d\d?[/.])?({_YEAR}"
    rf"|present|current|now|today|date)\b|\bsince {_YEAR}"
)

# Who a person is

PERSONAL_DETAIL = re.compile(
    r"(?im)(?:^|(?<=[|•;,.]))[ \t]*(?:(?:full |first |last |sur|family |given )?name"
    r"|date of birth|birth ?date|place of birth|d\.?o\.?b\.?"
    r"|age|sex|gender|pronouns|nationality|citizenship|marital status|religion"
    r"|ethnicity|address|caste|e-?mail(?=:.*@)|(?:phone|tel|mobile)(?=\W*\d))"
    r"[ \t]*[:\t].*?(?=[|•;]|\. |$)"
)
TRAITS = re.compile(
    r"\b(?i:\d+[ -]years?[ -]old|aged? \d+|born (?:in|on) [^,.;\n]{1,40}"
    r"|(?:fe)?male|(?:wo)?man|married|divorced|widowed)\b"
    r"|\b[A-Z]\w+ (?i:citizen(?:ship)?|nationality|passport|national(?=\s*(?:[,.;\n]|$|with|and|who)))\b"
    r"|\b(?:Mr|Mrs|Ms|Miss|Mx|Dr)\b\.?(?! (?:Excel|Word|Office|Project|Access"
    r"|Outlook|Power|SQL))(?: [A-Z][\w'’-]+){1,3}"
)
PRONOUN = re.compile(
    r"(?i)\b(?:(s?he)|they)(?:['’](?:s|re|ve))?(?: (?:is|are|was|were|has|have)\b| (?:also |currently )?([a-z]+)\b|\b)"
    r"|\b(?:his|hers?|him|theirs?|them|(?:him|her|them)sel(?:f|ves))\b"
)
GENDERED_TITLES = {
    "waitress": "waiter",
    "actress": "actor",
    "hostess": "host",
    "stewardess": "steward",
    "headmistress": "headmaster",
}
WOMAN_SUFFIX = re.compile(r"(?<=[a-z]{3})woman\b")
MAN_SUFFIX = "man"
NAME_LABEL = r"(?:full )?name"
CV_HEADING = re.compile(r"(?i)^(curriculum vitae|cv|r[eé]sum[eé])\b\W*(of )?")
POSSESSIVE = r"['’]s"
VERB_AFTER_A_NAME = r" (?:is|has|was|also|led|[a-z]+ed|[a-z]+[^\Ws]s)\b"
THIRD_PERSON_ENDINGS = ((re.compile(r"ies$"), "y"), (re.compile(r"(?<=ch|sh|ss)es$|(?<!s)s$"), ""))
VERB_ENDINGS = ("ed", "ing")

# Linking

TITLE_NOISE = re.compile(
    r"(?i)\([^()]*\)|\b(senior|sr|junior|jr|entry.level|experienced|(full|part).time"
    r"|remote|temporary|urgent|i{1,3}|iv|\d+)\b\.?"
)
PLURAL_ENDING = "s"
CONJUNCTIONS = ("and", "or")
FUNCTION_WORDS = {"a", "an", "the", "of", "in", "on", "as", "by", "is", "am", "i"}
OF = "of"
END_OF_TITLE_HEAD = re.compile(r" (?:of|in|for) |[,(]")
BETWEEN_TITLES = re.compile(r"[,…|/:()]| [-–—] | (?:at|with|for|and|to) ")
LANGUAGE_OR_ORIGIN = re.compile(r"^[A-Z][a-z]+(ish|ese|ian|an|ch|ic|ek)$")
ABOUT_LANGUAGES = re.compile(
    r"(?i)fluen|native|speak|spoke|language|lingual|proficien|translat|tongue|level|basic|\b[ABC][12]\b"
)
# Names of products that are also ordinary words, where ESCO's own text does not show that.
EVERYDAY_PRODUCTS = {
    *("azure", "bash", "confluence", "excel", "flask", "groovy", "react"),
    *("rust", "sage", "snowflake", "swift", "tableau", "workday"),
}
BEFORE_A_LIST_ITEM = re.compile(r"(?:^|[,:/(]| and| or)\Z")
AFTER_A_LIST_ITEM = re.compile(r"\s*([,/)]|\.?$|and |or )")
BEFORE_A_PRODUCT = re.compile(r"(?i)\b(in|with|using)$")
AFTER_A_PRODUCT = re.compile(r" (programm|develop)")
