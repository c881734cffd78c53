"""The text of one document."""
