"""Notices repeated, pasted, meaningless, off-topic and shared text."""
