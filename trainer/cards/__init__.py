"""Measures a model, and writes its card."""
