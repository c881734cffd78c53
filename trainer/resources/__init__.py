"""Builds the English lexicon and tagger that bundles carry."""
