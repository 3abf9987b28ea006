"""The word lists and patterns of each language that careerkg reads."""
