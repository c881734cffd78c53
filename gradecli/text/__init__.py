"""Cleaning, sentences, tags and features."""
