"""Everything that a user keeps and we read back: reports, edits, scales and rubrics."""
