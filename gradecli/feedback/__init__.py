"""Evidence in the text, and comments for students."""
