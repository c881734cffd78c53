"""Reads an `.xlsx` report back, with the teacher's edits."""
