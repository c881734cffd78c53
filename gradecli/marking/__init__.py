"""Rubrics, scales, confidence, flags and the review queue."""
