"""Reads a short answer against a model answer."""
