"""Trains the classifiers of Ludwig et al. (2021), on the public politeness corpora or on a user's own table."""

from trainer.politeness.training import train

__all__ = ["train"]
