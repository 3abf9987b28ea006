"""The tuning constants of ranking. A fit runs from about 0 to 1."""

# The weight of a link in a profile
MENTIONS_POWER = 0.5
RECENCY_FLOOR = 0.3  # added to a link's recency, so that an old role still counts
PROMINENCE_POWER = 1.5
OPTIONAL_WEIGHT = 0.6
PHRASE_SHARE = 0.5  # of a link's vector that is its phrase's, and not its concept's
ROLE_WEIGHT = 0.25  # of a CV's latest role, against an occupation stated outright: its skills are counted already
ROLE_RECENCY_POWER = 2
JOB_TEXT_WEIGHT = 0.5  # of an advert's phrases, against its skills
FEEDBACK_VALUE = {"viewed": 0.2, "applied": 1.0, "hired": 1.0, "dismissed": -0.5}
FULL_TASTE = 2.0  # the length of summed feedback from which a taste counts in full

# Candidates
POOL = 200
TASTE_PULL = 0.5
LOCALITY_BONUS = 0.2
CELLS = 256
JOBS_PER_CELL = 8  # on average, for cells to be worth fitting
CELLS_FROM = 30_000  # allowed jobs; with fewer, looking at all is as fast
LOOK_AT = 3000  # jobs, in the nearest cells
UNKNOWN_KM = 30_000.0  # further than any place that is known

# Features
VOTERS = 100
VOTE_TEMPERATURE = 0.12
VOTE_FLOOR = 0.999  # of the last voter's weight, which all lose, so that a job fades out of the vote
SAME_OCCUPATION, SAME_ISCO_UNIT, SAME_ISCO_MINOR = 1.0, 0.6, 0.3
SAME_PLACE, SAME_REGION, REMOTE_ABROAD, SAME_COUNTRY = 1.0, 0.6, 0.4, 0.25

# Lists
OVERLAP_STEPS = 100  # in the table of redundancy
SIGNATURE_BITS = 512  # into which a job's skills are hashed
DECIMALS = 6  # of a Q-value; fits that agree so far are tied
