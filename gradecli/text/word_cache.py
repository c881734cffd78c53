"""Remembers what has been worked out about a word."""

from functools import lru_cache

# About the vocabulary of a thousand essays. Rarer words seldom return, so keeping more only makes memory grow.
cached_by_word = lru_cache(maxsize=15_000)
