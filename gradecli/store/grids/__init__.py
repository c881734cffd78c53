"""Reads the grid that a teacher already has: criteria one way, levels the other, and a descriptor in each cell."""
