"""The facts of a match, and the words for them."""
