"""Reads a report back, with whatever the teacher has typed into it."""

from gradecli.reports.recognition import is_report

__all__ = ["is_report"]
