"""Frozen records, errors and settings, which every other folder may use."""
