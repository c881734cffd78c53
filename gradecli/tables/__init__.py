"""Reads any table."""
