"""The tuning constants of each stage. What `tune` searches over, or the ablation varies, is in `recipe.py`."""

# What is trained on
TRAINING_SAMPLE = 10_000  # people, and as many jobs; the networks are small, and more adds only time
MAX_RARITY = 5.0  # a skill that hardly any job asks for is as often a wrong link as a speciality
MEAN_PRIOR = 10  # concepts at zero that the mean text vector counts in, since a handful has no reliable mean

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

# Q-learning
DISCOUNT = 0.9
EXPLORATION = 0.1
LIST_LENGTH = 10
SIMULATED_PEOPLE = 512
MAX_SIMULATED_PEOPLE = 2048  # where more than the above have given feedback
PEOPLE_PER_EPISODE = 64
ACTIONS = 48  # of each pool: its best, those with feedback, and some at random
RANDOM_ACTION_SHARE = 0.06
FEEDBACK_REWARD = 0.5
DUPLICATE_PENALTY = 0.1
DUPLICATE_FROM, DUPLICATE_RAMP = 0.6, 0.2  # the skill overlap at which the penalty starts, and over which it grows
REDUNDANCY_KNOTS = (0.5, 0.9, 5)  # the first, the last and how many
KNOT_WIDTH = 0.1
INITIAL_SLOPE = 0.1
FIT_LEARNING_RATE = 0.001
REDUNDANCY_LEARNING_RATE = 0.02

# Strength
CHANCES = (0.15, 0.5)  # that a fair and a strong match are relevant
ENOUGH_OUTCOMES = 30  # of each kind
CALIBRATION_PEOPLE = 2000
CALIBRATION_C = 100  # hardly any regularisation
MIN_SLOPE = 1  # of the logistic curve; a flatter one says too little
UNCALIBRATED = (0.4, 0.65)
