"""Misspellings, and what was meant."""
