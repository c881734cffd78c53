"""What the marking page keeps in SQLite: a journal beside each report, and the teacher's bank of comments."""
