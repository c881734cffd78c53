"""A page of feedback for each student, as HTML and as docx."""
