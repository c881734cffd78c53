"""Notices work, or a passage of it, on another subject than the assignment and the classmates."""
