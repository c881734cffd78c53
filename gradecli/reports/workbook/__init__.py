"""Writes the `.xlsx` report. Each sheet has a module."""
