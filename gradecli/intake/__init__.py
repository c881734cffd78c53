"""Files in, submissions out."""

from gradecli.intake.reading import Intake, read_submissions

__all__ = ["Intake", "read_submissions"]
