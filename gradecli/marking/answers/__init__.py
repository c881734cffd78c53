"""From verdicts on short answers to marks and groups."""
