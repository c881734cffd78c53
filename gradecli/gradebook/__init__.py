"""Puts final marks into a copy of the teacher's own gradebook."""
