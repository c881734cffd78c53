"""Files in, submissions out."""
