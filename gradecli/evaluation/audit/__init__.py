"""The rater audit: find the human marks that a confident model doubts, and have them marked again."""

from gradecli.evaluation.audit.corrections import read_corrections
from gradecli.evaluation.audit.sheet import write_audit_sheet
from gradecli.evaluation.audit.suspects import Suspect, label_suspicion, mark_suspicion, rank_disagreements

__all__ = [
    "Suspect",
    "label_suspicion",
    "mark_suspicion",
    "rank_disagreements",
    "read_corrections",
    "write_audit_sheet",
]
