"""Trainable parts, shared by every recipe."""
