"""The tuning constants of linking. Scores are cosines with bonuses, and so run from about 0 to 1."""

# Names in structured records
ALIAS_AGREEMENT = 0.65  # the cosine between a taxonomy's alias and its label, from which it stands for the label
GENERIC_FROM = 3  # occupations whose names end in a word, from which that word alone stands for none

MEANT_FROM = 0.58  # the score from which a name that is no label is read as a skill
SUGGESTED_FROM = 0.5
SAME_WORD_FROM = 0.6  # how far each of its words must stand for one of that skill's name
LIKE_A_LABEL = 0.6  # its cosine with that skill's label
MISSPELT_FROM = 75  # the percentage of its letters that it shares with a label

# The index
SKILL_LABEL_WEIGHT = 2  # against its description and its aliases, which count 1 each
OCCUPATION_LABEL_WEIGHT = 1
TRADE_WEIGHT = 0.15  # in a skill's vector, of the occupations that use it
SKILLS_WEIGHT = 0.4  # in an occupation's vector, of its skills
HEAD_SHARE = 0.5  # of its uses in titles that a word must end, to be the head of a title
HEAD_FROM = 3  # titles that it must end, unless it ends an occupation's label

# A phrase against skills
SHORTLIST = 24
RESCORED = 12  # of those, by their words
CLAUSE_WEIGHT = 0.5  # of the best clause, against the whole phrase
WORDING_WEIGHT = 0.1
EXACT_BONUS, ALIAS_BONUS = 0.15, 0.08
CERTAIN_LIFT = 0.7  # how much of the way to 1 a product's or a language's name takes the score
ABSENT_NAME_PENALTY = 0.5
LONGEST_NAME = 6  # words
SUPPORT_WEIGHT = 0.15  # of the share of a label that the phrase has, in the same words or in like ones
NEUTRAL_SUPPORT = 0.75
LACKING_PENALTY = 0.2  # for each word of the nearest name that nothing stands for, if no other skill has that word
TOGETHER_WEIGHT, NEUTRAL_TOGETHER = 0.1, 0.6
CLOSE_WORDS = 4
BREADTH_WEIGHT = 0.04  # for a skill that many occupations use, which is the likelier
FIRST_WORD_WEIGHT = 0.6
OVERSIGHT_WEIGHT = 0.7  # added to what is lacking, where a label is about teaching or judging and the phrase is not
LIKE_A_WORD = (0.3, 0.8)  # the cosines between which one word comes to stand for another
SKILL_THRESHOLD = 0.54
CV_THRESHOLD = 0.72  # higher, since a person reads their own skills back
SHORT_CV_THRESHOLD, FEWEST_CV_SKILLS = 0.5, 14  # for a CV's best so many
CLAUSE_MARGIN = 0.12  # how far below a phrase's best skill that of another clause may be

# A document's context
CONTEXT_WEIGHT = 0.2  # for an advert's title
TRADE_AGREEMENT_WEIGHT = 0.4
NEUTRAL_AGREEMENT = 0.5  # between a skill's trades and the document
MOST_AGREEMENT = 0.15  # above neutral
MENTION_BONUS = 0.05  # in choosing which skills to keep
MENTIONS_COUNTED = 4
PROMINENCE_HALVES_AT = 8  # phrases with a skill, down the CV
MAX_SKILLS = 80
EVIDENCE_CHARACTERS = 140
EVIDENCE_LEAD = 50  # characters before the matching word

# An advert's phrases, from stock phrases at about -1 to demands at 1
NEIGHBOUR_WEIGHT = 0.25
DEMAND_FROM = -0.25
SURE_DEMAND = 0.35  # below this, a phrase is stock if the adverts of many occupations have it

# A title against occupations
NEAREST_NAME_WEIGHT = 0.5  # against the occupation as a whole
TITLE_WORDING_WEIGHT = 0.15
SPECIALITY_PENALTY = 0.012  # for each level down ESCO's tree, so that a tie goes to the general occupation
OTHER_RANK_IN_AN_ADVERT = 0.04  # the penalty for an occupation that helps, or manages, where the title does not
TITLE_THRESHOLD = 0.6
GENERIC_TITLE_THRESHOLD = 0.5
GENERIC_TITLE_WEIGHT = 0.5  # of a title such as "driver", against the rest of the text
GENERIC_TITLE_AGREEMENT = 0.45
MAX_ROLES = 8

# A person's role against occupations
ROLE_SHORTLIST = 20
DUTIES_WEIGHT = 0.4
DEMAND_WEIGHT = 0.05
COMMON_FROM = 20  # vacancies
LABEL_WEIGHT = 0.2  # of the occupation's own label, since some of its aliases are loose
OTHER_RANK_PENALTY = 0.08  # between, say, a nurse and a nurse's assistant
STRANGE_WORD_PENALTY = 0.05  # for each word of the label that neither title nor duties have
ROLE_THRESHOLD = 0.66
SURE_FIT = 0.76  # below this, a title gets a group at the most
MOST_REGRET = 0.15
FIRM_FIT = 0.85
SAME_NAME = 0.92  # the cosine between a title and a label, from which they say the same
LEAST_LIKENESS = 0.55
LEAST_AGREEMENT = 0.3  # of the duties with the occupation
FAIR_AGREEMENT = 0.42
FIRM_AGREEMENT = 0.55
COMMON_SHARE = 0.7  # of the way to COMMON_FROM, on a logarithmic scale
CLOSE_SCORE = 0.05
LEAST_GROUP_DIGITS = 2  # of an ISCO code
GROUP_SHARE = 0.75  # of the likely occupations
