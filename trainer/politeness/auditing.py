"""Audits the training labels with out-of-fold predictions, and takes in the second marks."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.core.records import Score
from gradecli.evaluation.audit import Suspect, label_suspicion, rank_disagreements, read_corrections, write_audit_sheet
from gradecli.text.fingerprint import text_hash
from trainer.messages import say
from trainer.politeness.rated import RatedSet

AUDIT_FILE = "audit.xlsx"


def write_audit(rated: RatedSet, scores: Sequence[Score], work: Path, model: str) -> None:
    suspects = rank_disagreements(
        Suspect(
            id=text.id,
            text=text.text,
            text_hash=text_hash(text.text),
            criterion=rated.criterion.name,
            human=text.label,
            system=score.mark,
            suspicion=label_suspicion(text.label, score.probabilities or {}),
        )
        for text, score in zip(rated.texts, scores, strict=True)
    )
    path = write_audit_sheet(work / AUDIT_FILE, suspects, [rated.criterion], model)
    say(
        f"A confident model disagrees with {len(suspects):,} of the {len(scores):,} labels. "
        f"Mark them again in {path}, and train with --corrections and that file.",
    )


def corrected(rated: RatedSet, sheets: Sequence[Path]) -> RatedSet:
    """A second mark replaces the first. Where that overturns a rating, the text gets its new label's median rating."""
    criterion = rated.criterion
    marks: dict[str, float | str] = {}
    for sheet in sheets:
        marks |= {
            key: found[criterion.name] for key, found in read_corrections(sheet).items() if criterion.name in found
        }
    if unknown := set(marks.values()) - set(criterion.labels):
        raise GradeError(f"The corrections use '{unknown.pop()}', but the labels are {', '.join(criterion.labels)}.")
    hashes = [text_hash(text.text) for text in rated.texts]
    if marks and marks.keys().isdisjoint(hashes):
        raise GradeError("None of the corrected texts is in the training data. Give the sheet that was made from it.")
    typical = {
        label: statistics.median(text.rating or 0 for text in rated.texts if text.label == label)
        for label in (criterion.labels if rated.has_ratings else ())
    }
    labels = [str(marks.get(key, text.label)) for key, text in zip(hashes, rated.texts, strict=True)]
    texts = [
        text if label == text.label else replace(text, label=label, rating=typical.get(label), first=text)
        for text, label in zip(rated.texts, labels, strict=True)
    ]
    changed = sum(new is not old for new, old in zip(texts, rated.texts, strict=True))
    say(f"Second marks: {len(marks):,} read, {changed:,} labels changed, {len(marks.keys() - hashes):,} match no text.")
    credit = [f"{changed:,} labels corrected by second marking."] if changed else []
    return replace(rated, texts=texts, credits=[*rated.credits, *credit])
