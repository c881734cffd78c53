"""Texts as the rows of tokens that an encoder takes."""
