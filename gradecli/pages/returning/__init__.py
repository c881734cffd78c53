"""Gets each page back to its student: in a zip that an LMS takes, and in the margin of their own document."""
