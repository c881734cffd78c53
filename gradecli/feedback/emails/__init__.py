"""Feedback on an email: its layout, the phrases that read as rude or as courteous, and what it lacks."""
