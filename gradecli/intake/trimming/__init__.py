"""Parts a student's own words from what surrounds them."""
