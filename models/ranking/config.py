"""The tuning constants of ranking. The default weights stand with their features."""

# The weight of a link in a profile
MENTIONS_POWER = 0.5
RECENCY_FLOOR = 0.3  # added to a link's recency, so that an old role still counts
PROMINENCE_POWER = 1.0
OPTIONAL_WEIGHT = 0.6
PHRASE_SHARE = 0.7  # of a link's vector that is its phrase's, and not its concept's
ROLE_WEIGHT = 0.25  # of a CV's latest role, against an occupation stated outright: its skills are counted already
ROLE_RECENCY_POWER = 2
JOB_TEXT_WEIGHT = 0.5  # of an advert's phrases, against its skills
GOAL_WEIGHT = 1.0
EARLIER_ROLE = 0.2  # what a role's title counts for, against that of the role after it
LEAST_RECENCY = 0.01
FEEDBACK_VALUE = {"viewed": 0.5, "applied": 1.0, "hired": 1.0, "dismissed": -0.5}
FULL_TASTE = 1.0  # the summed value of feedback from which a taste counts in full
EARLIER_EVENT = 0.8  # what the place of a liked job counts for, against that of the next
RECENT_EVENTS = 30  # those of a person that shape their taste

# Candidates
POOL = 200
SPARE_PEOPLE = 15  # who are scored for a job, beyond twice as many as are listed
CELLS = 256
JOBS_PER_CELL = 8  # on average, for cells to be worth fitting
CELLS_FROM = 30_000  # allowed jobs; with fewer, looking at all is as fast
LOOK_AT = 8000  # jobs, in the nearest cells
LOOK_AROUND = 2000  # more jobs, which are the nearest to a home or to a job that was looked at

# The line of work
VOTERS = 100
VOTERS_AMONG = 3000  # jobs, in the nearest cells
VOTE_TEMPERATURE = 0.12
VOTE_FLOOR = 0.999  # of the last voter's weight, which all lose, so that a job fades out of the vote
SAME_OCCUPATION, SAME_ISCO_UNIT, SAME_ISCO_MINOR = 1.0, 0.6, 0.3
LIKE_A_GOAL = (0.4, 0.8)  # the cosines of two titles between which a job comes to meet a goal
ABOVE_A_GOAL = 0.6  # what is left of that for each level that the job stands above the goal
RELATED = 0.55  # the merit from which a job is in a person's line of work at all
TRAINING_POST = 0.45  # how far any post for an intern meets a wish for an apprenticeship
SAME_TRAINING = 0.5  # the cosine of its title and the wish, from which it meets that in full
AIMED_AT_FROM, WANTED_FROM = 0.15, 0.59  # of a goal met: work may be new to the person, and is called what they want
FAMILIAR_FROM = 0.6  # the cosine of a job's title and a past role's, from which the work is not new to the person
REFUSED_FROM = 0.66  # the cosine of refused work and a title, a job's or a past role's
MUCH_LIKE = 0.72  # of such a role and a job's title, from which that is refused too

# Distance, in kilometres
COMMUTE_KM, REGION_KM = 25, 150  # over which each measure of nearness falls to a third
SAME_REGION_KM, SOMEWHERE_KM, OTHER_REGION_KM = 60, 300, 500  # assumed where a point is not known
UNKNOWN_KM = 30_000.0  # further than any place that is known
TOO_FAR_KM = 100  # for a strong match
MOVING_KM = 300  # and for a fair one
WOULD_MOVE_SHARE = 0.75  # of the loss by distance that someone who would move is spared

# How far a check counts against a job. One that is unmet counts 1.
BARRED = 2.5  # unmet beyond doubt: a licence that is lacking, a closed group, or the wrong hours
STEP_UP, STEP_DOWN, TWO_STEPS_DOWN = 0.06, 0.05, 0.7
STEP_UP_AS_A_BEGINNER = 0.4
BEGINNERS_YEARS = 3
YEAR_SHORT, YEARS_UNSTATED = 0.05, 0.03  # the second is for each year that is asked
DEGREE_UNSTATED, EXPERIENCE_MAY_DO = 0.4, 0.2
UNSTATED = 0.7  # a licence or a language
LIKELY_HELD = 0.05  # one that most people have, or that the person's own work needs
COMMONLY_HELD = ("driving", "en")
LESSER_LICENCES = {"practical-nursing": "nursing"}  # whose holders share job titles with those of the other
LICENCES_INCLUDED = {"heavy-goods": "driving", "bus": "driving", "taxi": "driving", "advanced-nursing": "nursing"}
MAY_BE_ADMITTED = 0.1  # a beginner, to a post for students or for the young
HOURS_UNSTATED = 0.9  # for someone who wants part-time work, since most such jobs are full-time

# Strength
STRENGTHS = (0.5, 0.7)  # the merits from which a match is fair, and strong
ROLE_SHARE = 0.65  # of the merit, against the vote of the skills
GOAL_MERIT = 0.85
OCCUPATION_MERIT = 0.06
DOUBT_WEIGHT = 0.25

# Lists
OVERLAP_STEPS = 100  # in the table of redundancy
SIGNATURE_BITS = 512  # into which a job's skills are hashed
DECIMALS = 6  # of a Q-value; fits that agree so far are tied

# The digest
SPARE_OFFERS = 45  # beyond the jobs that a person needs, for when their best are full
SHARED_AT_ONCE = 100_000  # people, which bounds the memory
FIRST_JOB_WORTH = 0.5  # as a Q-value; their second is worth half of that, and so on
