"""Trainable parts, shared by every essay recipe."""
