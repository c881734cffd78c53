"""Trains the classifiers of Ludwig et al. (2021), on the public politeness corpora or on a user's own table."""
