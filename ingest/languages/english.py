"""Every English word list and pattern, and nothing else."""

from ingest.languages.patterns import pattern

# Headers of tables

_PLACE_HEADERS = {
    "location": "location, locations, job location, work location, location name, place, based in, address",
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
        "employment_type": "employment type, job type, desired employment type, hours",
        "history": "history, employment history, career history, job history, roles, previous roles",
        "goals": "goals, goal, desired role, desired roles, desired job, job goals, looking for, wants",
        "refusals": "refusals, refuses, does not want",
        "education": "highest education, education level, highest qualification, education, degree",
        "licences": "licences, licenses, licence, license, certifications",
        "languages": "languages, language, languages spoken",
        "would_move": "would move, relocate, willing to relocate, open to relocation",
        "step_down": "step down",
        "status": "status, client status",
        "level": "level, career level, seniority",
        "years": "years, years of work, years of experience, years experience",
    },
    "Job": {
        "id": "id, job id, vacancy id, posting id, advert id, job ref, job reference, vacancy ref, vacancy reference, "
        "reference, reference number, ref, ref no, requisition id, req id, "
        "job number, job no, vacancy number, identifier",
        "title": (
            "title, job title, business title, position title, vacancy title, position, role, job name, vacancy, job"
        ),
        "text": "description, job description, text, advert, advert text, ad text, details, job details, body, "
        "summary, job summary, about the role, duties, responsibilities, requirements, job requirements, "
        "qualifications, minimum qualifications, minimum qual requirements, person specification, "
        "experience requirements, education requirements, essential criteria",
        "optional_text": "preferred skills, preferred qualifications, desirable, desirable skills, desirable criteria, "
        "nice to have",
        "skills": f"{_SKILL_HEADERS}, required skills, skills required, essential skills",
        "optional_skills": "optional skills",
        "occupations": f"{_OCCUPATION_HEADERS}, required occupations",
        **_PLACE_HEADERS,
        "latitude": "latitude, lat",
        "longitude": "longitude, lon, lng",
        "remote": "remote, telecommuting, is remote, remote work, work from home, workplace type, work mode, "
        "remote type, work from home type, work arrangement",
        "remote_in": "remote in, applicant location requirements, remote countries",
        "salary": (
            "salary, salary range, pay, pay range, wage, compensation, pay rate, rate, annual salary, hourly rate"
        ),
        "salary_min": "salary min, min salary, minimum salary, salary from, salary range from, pay from, min pay, "
        "pay min, min amount",
        "salary_max": "salary max, max salary, maximum salary, salary to, salary range to, pay to, max pay, pay max, "
        "max amount",
        "salary_period": "salary period, salary frequency, pay period, pay frequency, salary unit, per, interval, "
        "salary interval, pay interval",
        "currency": "currency, salary currency, pay currency",
        "employment_type": "employment type, employment types, job type, contract type, contract time, "
        "full time part time indicator, full time part time, work type, working pattern, contract, type, hours",
        "closes": "closes, closing date, close date, closing, post until, valid through, deadline, "
        "application deadline, apply by, expires, expiry, expiry date, expiration date",
        "open": "open, status, job status, active, is open",
        "employer": "employer, employer name, company, company name, organisation, organization, organisation name, "
        "organization name, hiring organization, agency",
        "url": "url, link, job url, job link, advert url, advert link, vacancy url, posting url, job posting url, "
        "apply url, apply link, application url, application link, job url direct, absolute url, redirect url",
        "how_to_apply": "how to apply, to apply, apply, application instructions, apply email, application email, "
        "contact email",
        "posted": "posted, date posted, posting date, posted date, posted on, posted at, published, published at, "
        "date published, publication date, pub date, date advertised, created, created at",
        "positions": "positions, number of positions, no of positions, of positions, openings, number of openings, "
        "number of vacancies, vacancies, vacancy count, number of posts, headcount",
        "level": "career level, seniority, seniority level, experience level, job level, level, required experience",
        "min_years": "min years, minimum years, years of experience, years experience, min experience, "
        "minimum experience, experience range, experience",
        "education": "education, required education, education level, minimum education, degree",
        "licences": "licences, licenses, licence, license, required licences, required licenses",
        "languages": "languages, required languages, languages required",
        "restricted": "restricted, restricted to, internal only, internal, posting type, open to",
    },
    "Role": {
        "title": "title, job title, position, role",
        "start": "start, start date, from",
        "end": "end, end date, to, until",
    },
    "Skill": {
        "id": "id, skill id, uri, concept uri",
        "label": "label, name, skill, skill name, preferred label, title",
        "aliases": "aliases, alias, alt labels, synonyms",
        "description": "description",
    },
    "Course": {
        "id": "id, course id, course code, code, reference, ref",
        "title": "title, course, course title, course name, name, label",
        "provider": "provider, training provider, college, institution, school, organisation, organization",
        "url": "url, link, course url, website, web page",
        "teaches": f"teaches, {_SKILL_HEADERS}, skills taught, leads to, outcomes",
        "description": "description, course description, summary, about, text",
        "starts": "starts, start, start date, next start",
        "length": "length, duration",
        "cost": "cost, price, fee, fees",
        "location": "location, town, city, venue, campus",
        "open": "open, status, active, available",
    },
    "Licence": {
        "id": "id, licence id, license id",
        "label": "label, licence, license, name",
        "names": "names, aliases, other names, synonyms",
        "titles": "titles, job titles",
        "not_titles": "not titles",
    },
    "Feedback": {
        "user": "user, user id, person, person id, candidate id, client id",
        "job": "job, job id, vacancy id",
        "kind": "kind, event, action, feedback, type, status",
        "at": "at, time, timestamp, date, datetime, date time, when, created at, created, event time, event date",
    },
    "Qrels": {
        "user": "user, user id, person, person id, query id, qid",
        "job": "job, job id, vacancy id, doc id",
        "grade": "grade, relevance, rel, label, score",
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
DESCRIPTION_HEADERS = (
    *("description", "job description", "full description", "description plain", "description text", "content"),
    *("description html", "job description html", "job content", "snippet"),
)
# What a sheet must have to be one of records, for each kind of file.
KEY_FIELDS = {
    **{"User": "id", "Job": "title", "Skill": "label", "Licence": "label", "Course": "title"},
    **{"Role": "title", "Feedback": "job", "Qrels": "job", "Esco": "conceptUri", "Group": "id"},
}
# Keys under which a JSON document may hold its records.
LIST_KEYS = {
    *("graph", "itemlistelement", "data", "results", "items", "records"),
    *("jobs", "vacancies", "postings", "jvs", "users", "people", "cvs", "candidates", "feedback", "courses"),
}
CV_KEYS = {"basics", "SkillsPassport", "LearnerInfo"}  # of a document that is one CV
ERROR_KEYS = {"error", "errors", "exception", "detail"}
STATUS_KEYS = {"status", "statuscode", "code"}
ERROR_TITLES = r"access denied|error|rate limit exceeded|just a moment|page not found|service temporarily unavailable"
PAY_ELEMENTS = ("salary", "pay", "compensation")
JOB_ELEMENTS = ("job", "vacancy", "item", "entry", "position", "posting")
TOTAL_ROW = pattern(
    r"(?i)(grand |sub-?)?totals?( \w+)?:?( ?\d[\d,.]*( \w+)?)?|sum|count"
    r"|(report )?(generated|exported|printed) (on |by |at |\d).*|page \d+ of \d+"
)

# Cells

MISSING = {"n/a", "na", "#n/a", "null", "nan", "none", "-", "–", "—", "\\n", "unknown"}
UNSTATED = pattern(
    r"(?i)not (applicable|specified|stated|required)|no requirements?|unspecified|other|any|no preference|tb[acd]"
)
YES = pattern(r"(?i)1|y|yes|x|true")
NO = pattern(r"(?i)0|n|no|false")
NEGATION = pattern(r"(?i)\b(?:no|not|non|never|cannot|\w+n['’]t)\b")
# A job's first type is the first of these that it has.
EMPLOYMENT_TYPES = {
    "internship": r"\bintern(ships?|s)?\b|apprentic|trainee|\bplacement",
    "volunteer": r"\bvolunt",
    "temporary": r"\btemp(orary|s)?\b|seasonal|casual|fixed ?term|per ?diem|\bftc\b|\blocum\b|\binterim\b"
    r"|\bnon perm",
    "contract": r"(?<!permanent )(?<!time )(?<!hours )\bcontract|freelanc|self ?employed",
    "full-time": r"\bfull ?(time|$|or\b|and\b|part)|^f( ?t)?$|\bft\b",
    "part-time": r"\bpart ?(time|$|or\b|and\b|full)|^p( ?t)?$|\bpt\b|job ?share",
    "other": r"^other$",
}
PERMANENT = pattern(r"(?<!non )\bperm(anent)?\b|\bregular\b")
WEEKLY_HOURS = pattern(
    r"(?i)(?<![\d.:])(\d\d?(?:\.\d+)?)(?: ?[-–] ?[\d.]+)? ?h(?:ou)?rs?\b(?! ?(?:a |per |/)?(?:day|shift))"
    r"|^(\d\d?(?:\.\d+)?)$"
)
SHARE_OF_FULL_TIME = pattern(r"(?i)([01]?\.\d+|1) ?[fw]te\b")
# In a title, the same words can be the work itself: a Contract Manager, a Volunteer Coordinator.
TYPES_IN_A_TITLE = {
    "internship": r"\b(intern|apprentice)\b(?! (co ?ordinator|manager|recruiter))|\b(intern|apprentice)ships?( \d+)?$",
    "volunteer": r"\bvolunteers?$",
    "temporary": r"\b(temporary(?! (works|housing|accommodation))|temp|seasonal|fixed term|ftc|locum|per diem)\b",
    "contract": r"(?<!permanent )(?<!time )\bcontract( role| position| to hire)?$|^contractor$|\bfreelance\b",
    "full-time": r"\bfull ?(time|(or |and )?part ?time)\b",
    "part-time": r"\bpart ?(time|(or |and )?full ?time)\b",
}
_HOURS = r"(?P<hours>(?:full|part)[ -]?time(?:(?: or | ?/ ?)(?:full|part)[ -]?time)?)"
# How an advert's text states the job's own hours.
HOURS_IN_A_TEXT = [
    pattern(rf"(?im){lead}(?:(?:permanent|temporary),? )?{_HOURS}")
    for lead in (
        r"\b(?:this|(?:role|position|job|post)) (?:is|will be) (?:an? )?",
        r"\b(?:seek(?:s|ing)|looking for|hire|hiring) (?:an?|one|two|three) (?:\(\d\) )?",
        r"^(?:(?:hours|job type|employment type|type|schedule):\s*)?(?=[^\n]{0,40}$)(?![^\n]*\b(?:staff|employees))",
    )
]
BETWEEN_TITLE_PARTS = pattern(r"[,|:()\[\]]|\s[-–—/]|[-–—]\s")
_REMOTE = r"remote(?:ly)?|telecommut\w+|telework\w*|wfh|(?:work(?:ing)? )?from home|home[ -]?(?:based|working)|anywhere"
REMOTE = pattern(rf"(?i)\b(?:{_REMOTE})\b(?! (?:site|area|communit|camp))")
NOT_REMOTE = pattern(
    rf"(?i)\b(?:no|not|non|never)\b[ -](?:\w+ )?(?:{_REMOTE})"
    rf"|(?:{_REMOTE})(?: \w+){{0,2}}:? (?:no\b(?! \w)|not (?:possible|available|offered|an option)|unavailable)"
)
REMOTE_AS_A_TITLE_PART = pattern(
    rf"(?i)(?:(?:fully|100%|us|uk|eu) )?(?:{_REMOTE})(?: (?:role|position|work|us|uk|eu|(?:with)?in .+))?"
)
ON_SITE = pattern(
    r"(?i)(?<!not )(?<!no )\b(?:on[ -]?site|in[ -]?person|in[ -]?office|office(?:[ -]based|$)"
    r"|hybrid)\b"
)
PARTLY = pattern(
    r"(?i)\b(?:part(?:ly|ial(?:ly)?)?(?![ -]time)|occasional(?:ly)?|some|(?<!5 )(?<!five )days?|(?:mon|fri)days?"
    r"|temporarily|[1-9]\d?(?=%))\b"
)
ALTERNATIVE = pattern(r"(?i)\bor\b|[/;|]")
OPEN = pattern(
    r"(?i)\b(?:(?:re-?)?open(?:ed)?|active|live|published|posted|listed|advertised|available|accepting|hiring"
    r"|recruiting|current|new|vacant|unfilled|(?:be|partially|partly) filled|closing|ongoing|approved|valid)\b"
)
CLOSED = pattern(
    r"(?i)(?<!until )(?<!to be )(?<!partially )(?<!partly )\b(?:closed|filled|hired|expired|ended|finished"
    r"|completed?|cancell?ed|withdrawn|deleted|removed"
    r"|inactive|deactivated|disabled|unavailable|archived|draft|hold|paused|suspended|unpublished|unlisted)\b"
)
FEEDBACK_VERBS = {"view": "viewed", "apply": "applied", "dismiss": "dismissed", "hire": "hired"}
NO_DATE = pattern(r"(?i)(open )?until filled|ongoing|rolling|open|none|never|tb[acd]")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"eighteen": 18}

# Pay

# For each period: its nouns, and the words and abbreviations that say "per" that period on their own.
PAY_PERIODS = {
    "fortnight": (r"fortnight|two weeks|2 weeks", r"fortnightly|bi-?weekly"),
    "hour": (r"hour|hrs?|h", r"hourly|p[/.]?h(?:r|our)?"),
    "day": (r"day|diem|d", r"daily|p[/.]?d"),
    "week": (r"week|wk|w", r"weekly|p[/.]?w"),
    "month": (r"(?:calendar )?month|mo|mth|m", r"monthly|pcm|p[/.]?m"),
    "year": (r"year|annum|yr|y", r"yearly|annual(?:ly)?|l?p[/.]?a"),
}
PER = r"(?:per|an?\b|each|every|/)"
HOW_OFTEN = r"(?:hourly|daily|weekly|monthly) (?!rate|gross|net|plus|and\b|with|depend)[a-z]"
BEFORE_A_RATE = r"(?:[\s(,*]|gross|net|base|basic|salary|ote|ctc)*"
RATE = r"(?:rate|pay|salary|wage)"
MULTIPLES = {
    **dict.fromkeys(("k", "thousand"), 1e3),
    **dict.fromkeys(("lakhs", "lakh", "lacs", "lac", "lpa", "l"), 1e5),
    **dict.fromkeys(("million", "mn", "m"), 1e6),
    **dict.fromkeys(("crores", "crore", "cr"), 1e7),
}
INDIAN_MULTIPLES = pattern(r"(?i)\d ?(?:lakh|lac|lpa|crore)")
NOT_PAY = pattern(
    r"(?i)\b(?:band|grade|scale|level|points?|step|scp|gs) ?-?\d{1,2}[a-d]?(?: ?[-–] ?\d{1,2})?\b(?![.,]\d)"
    r"|(?<![£$€\d])(?<![£$€] )(?<![-–])\b40[13] ?\(?[kb]\b\)?"
    r"|(?<![\d£$€.,])(?<![£$€] )[\d.]{1,5}(?:[-–][\d.]{1,5})?[ -]?(?:%|(?:hours|hrs|days|months|weeks|years|fte"
    r"|(?:hour|day|minute|min) (?:week|shift|session|lesson)"
    r"|(?:month|year|week) (?:contract|ftc|fixed))\b(?:[ /]+(?:a |per )?week)?)"
)
BETWEEN_PAY_CLAUSES = pattern(r"(?i)[;|(]|,\s|\b(?:with|and|including|incl?)\b|(?=\+|\bplus\b)")
EXTRA_PAY = pattern(
    r"(?i)^(?:\+|plus)|bonus|allowance|commission|equity|stock|relocation|sign(?:ing|[ -]on)|pension|weighting|budget"
)
BETWEEN_AMOUNTS = r"(?:[-–—~/]|(?:rising |up )?[^\W\d]{1,3}\b)"
UP_TO = pattern(r"(?i)\b(?:up ?to|max(?:imum)?(?: of)?|ote)\b\W*\w{0,3}\W*$")
AT_THE_MOST = pattern(r"(?i) ?(?:ote\b|max(?:imum)?\.?$)")
ON_TARGET = pattern(r"(?i)\bote\b")
PER_SOMETHING = r"(?:(?:per|par|pro|por|al) |/ ?)(?!rata)[^\W\d]"  # a rate that we cannot read, such as "par mois"
IN_THOUSANDS = pattern(r"(?i)\((?:[£$€]|[a-z]{3} ?)?(?:k|['’]?000s?|thousands)\)")
PAY_PARTS = {
    "salary_min": ("min", "minimum", "from", "low", "minvalue"),
    "salary_max": ("max", "maximum", "to", "high", "maxvalue"),
    "salary": ("value", "amount", "text"),
    "salary_period": ("period", "interval", "unit", "frequency", "unittext", "per"),
    "currency": ("currency", "currencycode"),
}
CURRENCY_WORDS = {"euro": "EUR", "euros": "EUR", "pounds": "GBP", "rs": "INR", "rupees": "INR", "yen": "JPY"}

# Places

COUNTRY_NAMES = {
    "AE": ("UAE", "Emirates"),
    "CD": ("DR Congo", "DRC"),
    "CI": ("Ivory Coast",),
    "CZ": ("Czech Republic",),
    "GB": ("UK", "Great Britain", "Britain"),
    "KR": ("Korea", "Republic of Korea"),
    "MK": ("Macedonia",),
    "MM": ("Burma",),
    "NL": ("Holland",),
    "IE": ("Republic of Ireland",),
    "SZ": ("Swaziland",),
    "TR": ("Turkey",),
    "US": ("US", "USA", "the United States"),
}
REGION_CODES = {"GB-NIR": ("NI",), "DE-NW": ("NRW",), "CA-QC": ("PQ",)}  # besides ISO's
PLACE_NICKNAMES = {
    "new york": "new york city",
    "nyc": "new york city",
    "sf": "san francisco",
    "hull": "kingston upon hull",
}
_SHIRES = {
    **{"beds": "bedford", "berks": "berk", "bucks": "buckingham", "cambs": "cambridge", "derbys": "derby"},
    **{"glos": "gloucester", "hants": "hamp", "herts": "hertford", "lancs": "lanca", "leics": "leicester"},
    **{"lincs": "lincoln", "northants": "northampton", "notts": "nottingham", "oxon": "oxford", "staffs": "stafford"},
    **{"warks": "warwick", "wilts": "wilt", "worcs": "worcester", "yorks": "york"},
}
SHORT_IN_PLACE_NAMES = {
    **{"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt", "county": "co"},
    **{short: f"{stem}shire" for short, stem in _SHIRES.items()},
}
A_BRITISH_COUNTY = pattern(r"\w+shire$")  # some are historic, and in no gazetteer
BETWEEN_PLACES = pattern(r"(?:(?<=, )or|(?<=[\w)] )(?i:or|and|&))(?= +[^\W\d])")
EXCEPTION = pattern(r"(?i)\b(?:except|excl(?:uding|\.)?|other than|not in|outside(?: of)?)\b[^);]*")
WIDER_THAN_A_COUNTRY = pattern(
    r"\b(?:EU|EEA|EMEA|APAC|LATAM|NA|DACH|(?:[ECMP][SD]T|[EP]T|CES?T|GMT|UTC|BST|IST)(?: ?[-+±] ?\d+)?"
    r"|(?i:europe(?:an union)?|(?:north|south|latin) america|americas|nordics|asia))\b"
)
# Towns have these names, but on its own such a word is only a word.
EVERYDAY_PLACE_WORDS = {
    *("airport", "branch", "campus", "center", "centre", "city", "depot", "harbour"),
    *("hospital", "mobile", "plant", "store", "town", "university", "village", "warehouse"),
}
NOT_A_PLACE = pattern(
    rf"(?:(?:{_REMOTE}|hybrid|on ?site|in person|in office|office|based|home|online|virtual|various|multiple|all|any"
    r"|locations?|sites?|worldwide|global|international|nationwide|national|field|flexible|optional|fully|only|other"
    r"|non|not?|work(?:ing)?|days?|one|two|three|four|five|a|per|week|hq|head|headquarters|floor|suite|tb[acd]|n"
    r"|unspecified|europe|emea|apac"
    r"|eu|metro|area|statewide)(?: |$))++"
)
AROUND_A_PLACE = pattern(
    rf"(?i)^(?:.*\b(?:in|near|within|across|around) )|\b(?:{_REMOTE}|hybrid|on[ -]?site|based|only|wide|fully|office|hq"
    r"|(?:metropolitan |metro )?area|metro|region|cbd|township|(?:city|town) cent(?:re|er))\b"
)
PART_OF_A_PLACE = pattern(
    r"(?i)^(?:(?:(?:north|south|east|west)(?:ern)?|(?:[ns][ew]|[nsew])(?= )|greater|central|inner|outer|downtown"
    r"|midtown"
    r"|city of)[ -]?)+"
)
HOUSE_NUMBER = pattern(r"\s*\d[\d-]*(?<!\d{4})(?i:[a-z]|st|nd|rd|th)? +\S+")
STREET_TYPES = {
    *("street", "st", "road", "rd", "avenue", "ave", "boulevard", "blvd", "lane", "drive", "dr", "place", "pl"),
    *("square", "plaza", "way", "highway", "hwy", "parkway", "pkwy", "terrace", "crescent", "close", "broadway"),
}
KIND_OF_AREA = pattern(
    r"^(?:State|Province|Region|Canton|Department|Republic) of "
    r"| (?i:county|region|province|district|department|state|oblast|prefecture|governorate|voivodeship)$"
)
BEFORE_A_COUNTY = pattern(
    r"^(?:(?:Royal|Metropolitan|City|and|Borough|County|District) )+of |^The | (?i:county borough)$"
)
AFTER_A_TOWN = pattern(r"[ -](?:upon|on|am|an der|im|sur|de la) ?[ -].*| \(.*")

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
ABOUT_THE_JOB = pattern(
    r"(?i)^\W*(?:(?:what|who|how|where|about|are|as|in)\b.*\b(?:you|your|role|job|looking|need|involve)"
    r"|you['’]?(?:ll| will)\b"
    r"|your (?!benefit|reward|perk|package|salary|pay)|(?:the|this|our) (?:role|job|position|opportunity|work"
    r"|challenge|person|ideal)"
    r"|(?:a |the )?(?:typical )?day\b.*\b(?:day|life|like)\b)"
    r"|\b(?:responsibilities|duties|requirements|qualifications|skills|tasks|stack)$"
)
BOILERPLATE = pattern(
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
OPTIONAL = pattern(
    r"(?i)\b(preferred|preferably|desirable|desired|a (big |huge )?(plus|bonus)"
    r"|an? (advantage|asset)|nice to have|ideally|(is|are|be) (helpful|beneficial|useful))\b"
)
_KNOWING = r"(?:experience|knowledge|background|familiar\w*)"
_TURN = r"\bbut\b|, (?:strong|good|solid|expert|extensive|only)\b|$"
_USING = r"(?:used?|worked|learn\w+|studied|know|done|written|touched|operated|driven|trained)"
_END_OF_A_NOUN = r"[,.]|$|\b(?:but|using|with|by|through|while|on|in|across|for|via|during|thanks)\b"
# A denial of knowing covers a whole list. Any other covers its own clause, and "no" or "without" only its noun.
NEGATED = pattern(
    rf"(?i)\b(?:(?:no|without|lack(?:s|ing)?|not|\w+n['’]t)(?: \w+){{0,3}} {_KNOWING} (?:with|in|of)"
    rf"|(?:never|not|\w+n['’]t|yet to)(?: yet| ever)? {_USING}|(?:unfamiliar|inexperienced|untrained) (?:with"
    rf"|in))\b.*?(?={_TURN})"
    rf"|\b(?:no|without) [^,]{{1,25}}(?:(?<!experience), [^,]{{1,25}}){{0,6}}? {_KNOWING}\b"
    rf"|\bno\b(?!-)[^,]*?(?={_END_OF_A_NOUN})"
    r"|\b(?:never|lack(?:s|ing)?|not(?! only| just| limited| for profit)|\w+n['’]t)\b(?!-)[^,]*?(?=,|\bbut\b|$)"
)
DISCLAIMED = pattern(r"(?i)(?:^|(?<=,))[^,]*(?:\bnot (?:required|needed|necessary)|: *(?:none|no)\W*$)")
PHRASE_BREAK = pattern(
    r"[•·▪●◦■➢✓\uf0a7\uf0b7|;\t]|\s[*o-]\s{2,}|\s\*\s?|\s{3,}|,? (?=ideally |preferably )"
    r"|(?<=[\w)+#][.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?:\s+|(?<=[a-z]{2}.)(?=[A-Z][a-z]))"
)

# What an advert asks of an applicant

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE_OR_REFERENCE = pattern(
    rf"(?i)\b(?:(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:{_DAY} (?:of )?{_MONTH}"
    rf"|{_MONTH} {_DAY}\b)(?:,? 20\d\d)?"
    rf"|{_MONTH} 20\d\d|\d{{1,4}}[/.-]\d\d?[/.-]\d{{2,4}}"
    r"|(?:ref(?:erence)?|req(?:uisition)?|(?:job|vacancy|posting) (?:id|code|no|number))\b[\W]{0,3}(?:no\W+"
    r"|id\W+)?[\w/-]*\d[\w/-]*)"
)
OPTIONAL_HEADING = "Preferred:"  # goes above the text of a column of preferred skills
BETWEEN_STATEMENTS = pattern(
    r"\n|[•·▪●◦■➢✓\uf0a7\uf0b7]|\s[*o-]\s{2,}|\s\*\s?|\s-(?=\s?[A-Z])(?<=[\s.:]\s-)|\s{3,}|\t"
    r"|(?<=[a-z)]{2}[.!?])(?<!\b[Ss]r\.)(?<!\b[Jj]r\.)\s+(?![a-z])|(?<=[A-Z]{2}[.!?])\s+"
    r"|(?<=[a-z]{2}[.!?:])(?=[A-Z][a-z\s]|\d)"
    r"|(?<=[a-z]{2}[a-z)])(?=[A-Z][a-z]{2}|[A-Z] [a-z]|[A-Z]{4}|\d[\d+ -]{0,6}[Yy]ear)|(?<=[A-Z]\.)(?=\d)"
)
ENDS_IN_OR = pattern(r"(?i)\bor[\s,:]*(?:\(?\w[.)]\s*)?$")
STARTS_WITH_OR = pattern(r"(?i)or\b")
BETWEEN_ROUTES = pattern(
    r"(?i)[;.]\s*or\b|\bor(?=,? +(?:\(?\w[.)]|(?:an? )?(?:bachelor|baccal|master|associate|high school|college"
    r"|b\.?[as]\b)))"
)
# A heading that lost its line break, and goes for what follows it.
INLINE_HEADING = pattern(
    r"(?:(?P<optional>(?:Preferred|PREFERRED|Desired|DESIRED|Desirable"
    r"|DESIRABLE)(?i: (?:skills|qualifications|experience"
    r"|requirements|criteria))|(?i:(?:preferred|desirable|nice to haves?|bonus points|pluses)(?= ?:)))"
    r"|(?:Minimum|MINIMUM|Required|REQUIRED|Essential|ESSENTIAL|Basic)(?i: (?:skills|qual\w*|requirements|experience"
    r"|criteria))"
    r"|(?:Requirements|REQUIREMENTS|Qualifications|QUALIFICATIONS|Required|Essential)(?= ?:))(?= ?:|\s+[A-Z\d]"
    r"|[A-Z\d]|$)"
)
# Marks that follow what they are about, and marks that come before it.
MARK_AFTER = pattern(
    r"(?i)\b(?:(?P<waived>not (?:\w+ )?(?:required|needed|necessary|essential|a (?:requirement|must)))"
    r"|(?P<preferred>preferred|preferable|desirable|desired|advantageous|beneficial|helpful|useful|welcome|optional"
    r"|an? (?:\w+ ){0,2}(?:plus|bonus|advantage|asset)|nice to have|ideal(?! candidate)|may be (?:required|needed))"
    r"|(?P<required>required|essential|mandatory|necessary|needed|a must))\b"
)
MARK_BEFORE = pattern(
    r"(?i)\b(?:(?P<waived>no|without|(?:not|\w+n['’]t) (?:need|require|necessary)\w*)"
    r"|(?P<preferred>preferably|ideally|prefer(?:red|ence|s)?|desirable|desired|bonus|nice to have"
    r"|work(?:ing)? towards?|studying for|willing(?:ness)? to (?:obtain|gain|work towards))"
    r"|(?P<required>must|requires?|required|minimum|at least|need))\b"
)
OWN_SUBJECT = pattern(
    r"(?i)(?:[;,]|\s[-–]\s|\b(?:with|but|and)\b)[^;,]*\b(?:experience|knowledge|background|skills|degree|masters?"
    r"|mba|ph\.?d"
    r"|bachelor\w*|college|certif\w+|licen[cs]\w+|languages?|[2-9]|\d\d)\b|;"
)
OF_THE_EMPLOYER = pattern(
    r"(?i)\b(?:we (?:have|bring|are backed)|we['’]ve|our (?!ideal|client)\w+(?: \w+)? (?:has|have|bring)"
    r"|company (?:has|with)"
    r"|(?:firm|team|leader|provider|organi[sz]ation) (?:has|with)|combined experience|founded"
    r"|we(?: will|['’]ll| can)? (?:offer|provide|pay|fund|sponsor)|(?:mentored|led|supported) by|report(?:ing)? to"
    r"|^you(?:['’]ll| will)(?! (?:also |ideally |already )?(?:need|have|hold|be|require|possess|bring|come|demon"
    r"|show)))\b"
)
SUBSTITUTION = pattern(r"(?i)substitut|in lieu|equat(?:ed|es)\b|will be considered equivalent|assignment level|promot")

_NUMBER = rf"(?:\d{{1,2}}(?:[.,]\d\d?(?!\d))?|{'|'.join(NUMBERS)})"
_SPAN = (
    rf"(?<![\w.,$£€-])(?P<number>{_NUMBER})(?: ?\(\d+\+?\))?(?P<more> ?\+| plus| or more)?"
    rf"(?P<range> ?(?:[-–—/]|to|or) ?{_NUMBER}(?: ?\(\d+\))?\+?)?[ -]?(?:full[ -]time )?(?P<unit>years?|yrs?|months?)\b"
)
YEARS = pattern(
    rf"(?i){_SPAN}(?![ -](?:olds?|of age|ago|degree|college|high|univ|contract|from|after|program|course|fixed|term"
    r"|of (?:appointment|college|study|hire|service|operation)))"
)
OF_WORK = pattern(
    r"(?i)(?:(?!years?\b)[^.;:]){0,70}?\b(?:exper[a-z]{2,4}ce|exp\b|background|track record|pqe)"
    r"| (?:of )?(?:working|as an?|in an?)\b| \((?:required|preferred)\)"
)
AT_LEAST = pattern(r"(?i)\b(?:at least|min(?:imum|\.)?(?: of)?:?) $")
YEARS_AFTER_EXPERIENCE = pattern(rf"(?i)\bexperience\b[^.;\d]{{0,25}}?(?::|\(|-|of|for|minimum|least) ?{_SPAN}")
YEARS_IN_A_CELL = pattern(
    rf"(?i)\b(?P<number>{_NUMBER}|\d{{3}}(?= months))(?!\d)\+?(?: ?(?:[-–]|to) ?\d+\+?)? ?(?P<unit>y|m|$)"
)
OR_YEARS = pattern(r"(?i)\bor,? (?:a minimum of |at least )?$")
AT_MOST = pattern(
    r"(?i)(?:up to|less than|under|maximum(?: of)?|within|last|past|next|first|after|every|for|aged?|ages) (?:the )?$"
)
NO_EXPERIENCE = pattern(
    r"(?i)\bno (?:\w+ ){0,2}experience(?: is)? (?:required|necessary|needed)"
    r"|\bexperience (?:is )?not (?:required|necessary|needed|essential)"
)
EDUCATION = {
    "school": r"(?i:high school|secondary (?:school|education)|h\.?s\.? diploma|\bgcses?\b|\ba[ -]levels\b)|\bGED\b",
    "vocational": r"(?i:associate['’]?s?['’]? (?:or bachelor\S* )?degree|associate['’]s"
    r"|(?:two|2)[ -]year (?:college )?degree"
    r"|(?:vocational|trade|technical) (?:school|diploma)|vocational (?:qualification|training)|foundation degree"
    r"|completed apprenticeship"
    r"|\b(?:nvq|hnd|hnc|btec)\b|city (?:and|&) guilds)|\bAAS?(?= degree)",
    "bachelor": r"(?i:bachelor|baccalaureate|(?:four|4)[ -]y(?:ea)?r\.? (?:college |university )?degree|degree[ -]level"
    r"|degree[ -](?:educated|qualified)|(?:college|university|undergraduate|honou?rs|relevant|technical"
    r"|engineering) degree"
    r"|(?:college|university) graduate|college(?= or [\w-]+ degree))|\bB\.?(?:Sc|Eng|Tech|SN|BA|FA)\b"
    r"|\bB\.?[AS]\b\.?(?= ?(?:/|or\b|in\b|[Dd]egree|requ|pref|from|,? ?M))"
    r"|(?<=/)B[AS]\b",
    "master": r"(?i:master['’]?s|master (?:degree|of (?:science|arts|business|public|social|eng))"
    r"|(?<!under)graduate degree"
    r"|(?:advanced|postgraduate) degree|doctora(?:te|l)|\bph\.? ?d\b|juris doctor|law (?:degree|school))"
    r"|\b(?:MBA|MSc|MPH|MSW|MEng|J\.?D)\b|\bM\.?[AS]\b\.?(?= ?(?:/|or [BP]|in [A-Za-z]|[Dd]egree|pref))|(?<=/)M[AS]\b",
}
ANY_DEGREE = pattern(r"(?i)(?=degree)(?:^|(?<=\ba )|(?<=\bno )|(?<=[:,] ))degree\b(?! of| to which)")
ABOUT_EDUCATION = pattern(
    r"(?i)degree|diploma|graduat|educat|qualif|equivalent|requir|prefer|minimum|must|bachelor|master|GED|gcse|\bin\b|/"
)
NOT_ITS_OWN_EDUCATION = pattern(
    r"(?i)\W*(?:students?|teachers?|programs?|programmes?|pupils|seniors?|principals?|youth|equivalency (?:class|prog))"
)
OR_EXPERIENCE = pattern(
    r"(?i)\b(?:equivalent|comparable|commensurate|equal)\b(?! and\b|, and\b| plus\b| with\b| approved)[\w /-]{0,40}?"
    r"(?:(?<!and )experience|combination)|\bexperience (?:which is )?equivalent|qualified by experience"
    r"|\bor,? (?:(?:relevant|related|significant|substantial|proven|similar|extensive|practical|work"
    r"|industry) )+experience"
    rf"|\bor,? (?:a minimum of |at least )?{_NUMBER}\+?(?: \(\d\))? years"
    rf"|experience[^.;]{{0,40}}(?:in lieu|substitut|instead)"
)
EDUCATION_IN_A_CELL = {
    "vocational": r"associate|vocational|certificat",
    "school": r"school|college course|some college|secondary",
    "master": r"master|post ?graduate|professional",
    "bachelor": r"bachelor|degree|university|graduate",
}
EDUCATION_LABELS = {
    "school": "school-leaving certificate",
    "vocational": "vocational qualification or associate degree",
    "bachelor": "bachelor's degree",
    "master": "master's degree or higher",
}

OTHER_LICENCE = pattern(
    r"\b(?i:valid|current|active|unrestricted|(?:possess(?:ion of)?|hold) an?)(?i:,? (?:and |valid |current |active )*)"
    r"(?P<name>(?:(?!and |or |to |in |for |with |the )[A-Za-z][\w'’-]* ){1,5}(?i:licen[cs]e|registration|permit))\b"
)
WORKING_WITH = pattern(
    r"(?i)\b(?:with|by|to|for|from|assist\w*|support\w*|supervis\w+|alongside|(?<!possession )of)(?: an?| the| our)? $"
)
HOLDING = pattern(
    r"(?i)\b(?:licen[cs]|regist|certif|qualif|admi(?:tted|ssion)|must\b|requir|prefer|essential|desir|valid\b|hold"
    r"|possess|current|plus\b|card\b|ticket|check\b|clearance|designation|standing|member)"
)
A_DOCUMENT = pattern(
    r"(?i)licen[cs]e\b|registration|registered with|certificat|\bcard\b|\bticket|admi(?:tted|ssion)|member"
)
OTHER_SPELLINGS = {
    "license": "licence",
    "licenses": "licence",
    "licences": "licence",
    "licensure": "licence",
    "practise": "practice",
}
EMPLOYERS_OWN_DOING = pattern(r"(?i)\bwe\b(?!.{0,20}\b(?:need|requir|want|expect|seek|look|like|ask))")
BEFORE_EXAMPLES = pattern(r"(?i)\be\.? ?g\b|\bsuch as\b|\blike\b|\bfor (?:example|instance)\b")
ALTERNATIVES = pattern(r"(?i)\bor\b|/|\bone of\b|\bany of\b|such as")

LANGUAGE_NAMES = {
    **{"mandarin": "zh", "cantonese": "zh", "farsi": "fa", "flemish": "nl", "greek": "el", "creole": "ht"},
    **{"punjabi": "pa", "pashto": "ps", "filipino": "tl", "slovene": "sl", "gaelic": "gd", "bangla": "bn"},
}
KNOWING_A_LANGUAGE = pattern(
    r"(?i)fluen|\bnative|speak|spoken|language|lingual|proficien|tongue|command of|verbal|written|\boral"
    r"|\bwrit(?:e|ing)"
    r"|communicat|conversational|knowledge of|\b[ABC][12]\b|(?:excellent|good|perfect|business)(?: level)? [A-Z]"
)
NOT_SPOKEN = pattern(r"(?i)\b(?:teach\w*|learn\w*|degree in|major\w* in|classes in|lessons in|limited)\b[^.;]{0,30}$")
AFTER_A_LANGUAGE = pattern(
    r"(?i)\s*(?:$|[^\w\s]|(?:and|or|is|are|as|at|a|in|with|to|both|would|will|but|languages?|speak\w*|spoken|written"
    r"|verbal|oral"
    r"|fluen\w+|proficien\w+|skills?|level|native|required|preferred|essential|desirable|desired|communication"
    r"|bilingual)\b)"
)

_ONLY = r"(?:only|solely|exclusively|restricted to|limited to|reserved for|must(?: \w+ly)?|need to|required to|have to)"
# Whom a job is kept for: words that name the group, and need a word such as "only" in the same statement.
RESTRICTED_GROUPS = {
    "list": r"permanent(?:ly)?(?: \w+){0,3} (?:in the|incumbents?)\b.{0,80}\btitle|(?:civil service|eligible|exam) list"
    r"|permanent (?:\w+ ){0,6}(?:civil service (?:title|status)|title)|civil service (?:title|status|exam)"
    r"|serving(?: \w+){0,3} in the.{0,60}\btitle|currently serving as"
    r"|\b(?:open to|who are|serving as an?|must be) permanent(?:ly)?\b(?! (?:\w+ )?resid)",
    "staff": r"internal (?:candidates?|applica\w+|staff|employees?|posting|vacancy)"
    r"|(?:current|existing|permanent|serving)(?:ly)? (?:[\w-]+ ){0,4}(?:employees?|staff|incumbents?|civil servants?)\b"
    r"|currently (?:be )?employed (?:by|with|at)",
    "students": r"(?:be|are|is)(?: \w+)? (?:enrolled|matriculated|(?:in|at|attending) (?:college|university)\b)"
    r"|\bbe an?(?: [\w-]+){0,3} student\b(?![ -]\w+ed)"
    r"|\b(?:be|are)(?: current| full.time| college| \w*graduate)* students\b"
    r"|(?:to|for) (?:\w+ )?students only|only (?:\w+ ){0,3}students|(?:restricted|limited) to (?:\w+ ){0,2}students",
    "age": r"\b[12]\d ?(?:-|–|to|and) ?[123]\d[ -](?:years?[ -]olds?|years of age)"
    r"|(?:aged?|ages of) (?:between )?[12]\d ?(?:-|–|to|and) ?[123]\d",
}
RESTRICTING = pattern(
    rf"(?i)\b{_ONLY}\b|^be\b|\b(?:is )?open to\b|\bto be (?:considered|eligible)\b|\beligible to apply"
    rf"|\bin order to apply"
)
NOT_RESTRICTING = pattern(
    r"(?i)\bexternal\b(?! (?:\w+ ){1,3}not\b)|\bnot (?:only|limited|restricted|required)"
    r"|^(?!.*\bonly\b).*\b(?:encouraged|welcome)\b|\b(?:also open|preference)\b|eligible for an? (?:transfer|promotion)"
    r"|apply (?:via|through|using)|self[ -]service"
)
TELLING_US = pattern(r"(?i)\b(?:indicate|include|submit|provide|state|if you)\b")  # what follows is no condition
RESTRICTING_TITLES = {
    "staff": r"\binternal (?:\w+ )?only\b|\(internal\)",
    "students": r"\b(?:working student|work.study|student (?:worker|assistant|aide)|college aide)\b(?! (?:co|man|sup))",
}
RESTRICTION_LABELS = {
    "list": "holders of a civil-service title, or people on its list",
    "staff": "existing staff",
    "students": "students",
    "age": "an age group",
    "other": "a restricted group",
}
RESTRICTED_IN_A_CELL = {
    "staff": r"internal|staff|employee",
    "students": r"student",
    "list": r"civil service",
    "age": r"\baged?\b|olds?\b",
    "other": r"^(1|y|yes|x|true)$|restricted|\bonly\b",
}
OPEN_TO_ALL = pattern(r"(?i)external|public|\b(?:all|any(?:one)?|everyone|both|open)\b")

# Levels: the first that a title's own words give. "Assistant director" comes before "director" and "assistant".
NOT_THE_POSTS_OWN = pattern(
    r"(?i)\b(?:to|for|office of|reporting to)\b.*|.* s office$|\bsenior (?:living|cent(?:er|re)|citizens?"
    r"|services)\b|\b(?:junior|senior|graduate)(?= (?:high|school|admissions|recruit|studies))"
)
_HEAD = r"(?:director|commissioner|chief|head|vice president|vp|controller)"
TITLE_LEVELS = (
    (
        "intern",
        r"\b(?:intern|internship|apprentice(?:ship)?|placement(?= student| year|$)|work experience|co op|college aide"
        r"|student(?= (?:nurse|worker|assistant|aide)|$)|working student)\b(?! (?:coordinator|manager|recruiter"
        r"|assessor))",
    ),
    ("experienced", r"\bjunior (?:\w+ ){0,2}senior\b|\bsenior (?:or |and )?junior\b"),
    (
        "senior",
        rf"\b(?:assistant|associate|deputy|asst) (?!commissioner)(?:\w+ )?{_HEAD}\b"
        rf"|\b(?:unit|section|team) (?:chief|head)\b"
        r"|\bavp\b|\b(?:art|creative|account|funeral) director\b|\bhead (?:chef|cook|waiter|cashier|coach|gardener)\b",
    ),
    (
        "director",
        r"\b(?:director|commissioner|chief|head of|head ?teacher|president|[se]?vp|c[efotim]o|managing partner|dean"
        r"|(?<!assistant )(?<!associate )general counsel)\b",
    ),
    (
        "senior",
        r"\b(?:senior|sr|snr|principal|lead(?! gen)|leader|supervis(?:or|ing|ory)|foreman|superintendent|controller"
        r"|general manager|executive chef|in charge|deputy|iii|iv|(?:level |l)[34])\b",
    ),
    ("entry", r"\b(?:junior|jr|jnr|graduate|grad|trainee|entry level|newly qualified)\b"),
    ("experienced", r"\b(?:experienced|mid level|mid weight|ii|(?:executive|personal) assistant)\b"),
)
TEXT_LEVELS = pattern(
    r"(?i)\b(?:(?P<intern>this (?:is an? )?(?:(?:un)?paid |summer )?(?:internship|apprenticeship))"
    r"|(?P<entry>(?:is|as) an entry[ -]level|(?<!not an )entry[ -]level (?:position|role|job|opportunity))"
    r"|(?P<senior>this (?:is a )?senior(?:[ -]level)? (?:position|role|post)))\b"
)
LEADING_OTHERS = "manage staff"  # a skill's label in ESCO
SENIOR = "Senior"
MANAGER = "manager"
IN_TRAINING = pattern(r"(?i)\b(?:trainee|student|aspiring|in training)\b")
# What a job of this name usually is, where nothing else says. The last such word of a title counts.
USUAL_LEVELS = {
    "entry": "assistant aide clerk representative rep receptionist cashier cook porter cleaner janitor custodian "
    "driver "
    "labourer laborer operative operator picker packer handler attendant server waiter waitress barista bartender host "
    "helper carer caregiver guard agent teller courier member associate worker telesales telemarketer canvasser "
    "promoter housekeeper nanny tutor runner service support",
    "experienced": "engineer developer programmer analyst accountant auditor manager specialist consultant designer "
    "architect administrator officer coordinator executive attorney counsel lawyer solicitor paralegal nurse teacher "
    "instructor lecturer trainer therapist physician pharmacist scientist researcher technician mechanic electrician "
    "plumber carpenter welder machinist chef planner recruiter bookkeeper buyer editor writer copywriter inspector "
    "investigator examiner estimator surveyor advisor adviser strategist producer generalist partner counselor "
    "counsellor secretary tester economist liaison artist expert",
}
LEVELS_IN_A_CELL = {
    "intern": r"intern(ship)?\b|student|apprentic",
    "entry": r"entry|junior|graduate|trainee",
    "experienced": r"experienced|\bmid|associate|intermediate|professional",
    "senior": r"senior|lead|principal|manage|supervis|expert",
    "director": r"director|executive|head|chief|\bvp\b",
}
MID_OR_SENIOR = pattern(r"(?i)mid\W*(?:to )?senior|non.manager")
GRADE = pattern(r"(?i)(?:\w+ )?(?:[a-z]{0,2}\d+[a-z]?|[ivx]+)")  # of a pay scale, and no level
AFTER_A_TITLES_NOUN = pattern(
    r"(?i)(?: (?:i{1,3}|iv|l?\d+|level|band|grade|nights?|days?|(?:full|part) time|needed|wanted|required))+$"
)
END_OF_A_TITLES_NOUN = pattern(r"(?i) (?:of|in|for|to|at|with) ")

# Who a person is

TRAITS = pattern(
    r"\b(?i:\d+[ -]years?[ -]old|aged? \d+|born (?:in|on) [^,.;\n]{1,40}"
    r"|(?:fe)?male|(?:wo)?man)\b"
    r"|\b[A-Z]\w+ (?i:citizen(?:ship)?|nationality|passport|national(?=\s*(?:[,.;\n]|$|with|and|who)))\b"
    r"|\b(?:Mr|Mrs|Ms|Miss|Mx|Dr)\b\.?(?! (?:Excel|Word|Office|Project|Access"
    r"|Outlook|Power|SQL))(?: [A-Z][\w'’-]+){1,3}"
)
PRONOUN = pattern(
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
WOMAN_SUFFIX = pattern(r"(?<=[a-z]{3})woman\b")
MAN_SUFFIX = "man"
POSSESSIVE = r"['’]s"
VERB_AFTER_A_NAME = r" (?:is|has|was|also|led|[a-z]+ed|[a-z]+[^\Ws]s)\b"
THIRD_PERSON_ENDINGS = ((pattern(r"ies$"), "y"), (pattern(r"(?<=ch|sh|ss)es$|(?<!s)s$"), ""))
VERB_ENDINGS = ("ed", "ing")

# Linking

TITLE_NOISE = pattern(
    r"(?i)\([^()]*\)|\b(senior|sr|junior|jr|entry.level|experienced|(full|part).time"
    r"|remote|temporary|urgent|i{1,3}|iv|\d+)\b\.?"
)
# These say how high a post stands, and not what its work is.
RANK_IN_A_TITLE = pattern(
    r"\b(?:graduate|principal|chief(?! exec)|head(?! ?teacher)(?: of)?|deputy|director(?: of)?|level"
    r"|assistant(?= (?:dir|man|com))|associate(?= \w)|executive(?= dir))\b"
)
# ESCO names developers by what they make, and adverts by their part of the stack or their language.
SOFTWARE_SPECIALITY = pattern(
    r"(?i)(?<!\w)(?:(?:back[ -]?end|server[ -]side|full[ -]?stack|api|java|python|golang|ruby(?: on rails)?|scala|rust"
    r"|c\+\+|c#|\.net|node(?:\.?js)?)[ /]+)+(?:software )?(?=(?:developer|engineer|programmer)\b)"
)
SOFTWARE = "software "
PLURAL_ENDING = "s"
OTHER_NUMBER = [
    (pattern(ending), other)
    for ending, other in (("ies$", "y"), ("(?<=[^aeiou])y$", "ies"), ("(?<!s)s$", ""), ("(?<=[a-rt-xz])$", "s"))
]
OWNING = pattern(r"(?<=\w)['’]s$")
OWNING_ENDINGS = ("'s", "’s")
PUNCTUATION = ",.;:!?\"'“”‘’()"
CONJUNCTIONS = ("and", "or")
PREPOSITIONS = ("to", "for", "with", "at", "from", "out", "up")
# Words that a skill's name may have without saying anything more: "use cooking techniques" is cooking.
LIGHT_WORDS = {
    *("use", "operate", "perform", "conduct", "carry", "provide", "apply", "maintain", "manage", "management", "do"),
    *("activities", "tasks", "duties", "principles", "techniques", "methods", "procedures", "rules", "systems"),
    *("services", "skills", "science", "documents", "individuals", "others", "free", "issue", "install", "run"),
}
# Verbs for what is done about other people's work: to teach writing is not to write.
OVERSEEING = {"teach", "instruct", "train", "tutor", "supervise", "oversee", "direct", "assess", "audit", "inspect"}
FIELD_ENDING = "ics"  # "electronics" is no plural of "electronic"
FUNCTION_WORDS = {"a", "an", "the", "of", "in", "on", "as", "by", "is", "am", "i"}
OF = "of"
END_OF_TITLE_HEAD = pattern(r" (?:of|in|for) |[,(]")
# Names of products that are also ordinary words, where ESCO's own text does not show that.
EVERYDAY_PRODUCTS = {
    *("azure", "bash", "confluence", "excel", "flask", "groovy", "react"),
    *("rust", "sage", "snowflake", "swift", "tableau", "workday"),
}
BEFORE_A_LIST_ITEM = pattern(r"(?:^|[,:/(]| and| or)\Z")
AFTER_A_LIST_ITEM = pattern(r"\s*([,/)]|\.?$|and |or )")
BEFORE_A_PRODUCT = pattern(r"(?i)\b(in|with|using)$")
AFTER_A_PRODUCT = pattern(r" (programm|develop)")
