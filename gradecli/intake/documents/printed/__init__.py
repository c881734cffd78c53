"""Turns what is printed on pages back into what was typed."""
