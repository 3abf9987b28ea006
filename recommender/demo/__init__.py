"""The built-in sample. Everything in it is synthetic: the taxonomy is written for it, and the rest is generated."""
