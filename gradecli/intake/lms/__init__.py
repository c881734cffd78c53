"""Sorts a download or a folder of files by student."""
