"""Places as people write them: the gazetteer, the places that a text may mean, and the context that settles which."""
