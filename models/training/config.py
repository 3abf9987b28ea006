"""The tuning constants of each stage. What `tune` searches over, or the ablation varies, is in `recipe.py`."""

# What is trained on
TRAINING_SAMPLE = 10_000  # people, and as many jobs; the networks are small, and more adds only time
MAX_RARITY = 5.0  # a skill that hardly any job asks for is as often a wrong link as a speciality
MEAN_PRIOR = 10  # concepts at zero that the mean text vector counts in, since a handful has no reliable mean
FEWEST_MOVERS = 2  # people, from which a move or an interest joins two occupations

# What covers a skill
ALIKE_FROM = 0.72  # the cosine of two skills' labels and descriptions
MOST_ALIKE = 16
GENERAL_IN_GROUPS = 8  # of ISCO's 43 sub-major groups
GENERAL_IN_MAJOR_GROUPS = 3  # of its ten, in whose jobs a skill is common
COMMON_SHARE, COMMON_FROM = 0.04, 10  # of a group's jobs, and at least so many

# TransE
MIN_BATCHES = 30  # in an epoch, so that a small graph still gets enough steps
KNOWN_SHARE = 0.85  # of the triples, in the paper's split
PREDICTED_LINKS = 1000

# The GAT teacher
TEACHER_BATCH = 1024
TEACHER_FROM = 20  # bags; with fewer, it would only learn them by heart
OPTIONAL_SKILL_WEIGHT = 0.5  # in an occupation's bag
KEPT_SKILLS = 0.6
TEMPERATURE = 0.07
TARGET_TEMPERATURE = 0.05  # titles that are much alike share the target
TRAINING_NEIGHBOURS = 6
NEIGHBOURS = 128

# The student
STUDENT_HIDDEN = 64
STUDENT_EXAMPLES = 8192
STUDENT_ROUNDS = 16  # at most, over the bags
RANDOM_EXAMPLES = 2048
ROLE_STRIDE = 4  # an example's role is the nearest to its title among every so many concepts
CHANNEL_PRESENCE = (0.95, 0.6, 0.5)  # how often an example has skills, an occupation and a title
STUDENT_RIDGE = 1e-3
STUDENT_BATCH = 512
STUDENT_LEARNING_RATE = 0.001

# Weights from events
MOST_EVENTS = 4000  # the latest are learnt from
FEWEST_EVENTS = 100  # that come after something else is known of the person
TRIAL_SHARE = 0.2  # of them, the latest, on which learnt weights must beat the defaults
RANDOM_JOBS = 50  # which stand for all that are outside a pool
SHARPNESS = 8.0  # times a default weight: where the search starts, and what it is drawn towards
LEAST_SHARE = 0.03  # of that, below which no weight falls: whatever people click on, a CV must still count
PULL_TO_DEFAULTS = 0.03
APPEAL_PRIOR = 10  # jobs of average interest that each employer is counted as having
FULL_APPEAL = 3.0  # the logarithm of how many times the average interest
APPEAL_STEPS = 20  # in time, at which an employer's appeal is worked out anew

# Q-learning
DISCOUNT = 0.9
EXPLORATION = 0.1
LIST_LENGTH = 10
SIMULATED_PEOPLE = 512
PEOPLE_PER_EPISODE = 64
ACTIONS = 48  # the best of each pool
DUPLICATE_PENALTY = 0.1
DUPLICATE_FROM, DUPLICATE_RAMP = 0.6, 0.2  # the skill overlap at which the penalty starts, and over which it grows
REDUNDANCY_KNOTS = (0.5, 0.9, 5)  # the first, the last and how many
KNOT_WIDTH = 0.1
INITIAL_SLOPE = 0.1
REDUNDANCY_LEARNING_RATE = 0.02

# Strength
CHANCES = (0.3, 0.75)  # that a fair and a strong match are relevant
ENOUGH_OUTCOMES = 30  # of each kind
CALIBRATION_C = 100  # hardly any regularisation
MIN_SLOPE = 1  # of the logistic curve; a flatter one says too little
