"""Turns trained networks into the files of a bundle."""
