"""How annotations look in a cell. A spreadsheet can change only the font of part of a cell, not its background."""

from collections.abc import Sequence
from itertools import pairwise

from gradecli.core import wording
from gradecli.core.records import Annotation, AnnotationKind, Part
from gradecli.reports.spreadsheet.sheet import Runs

MOST_NOTES = 14

# Each kind differs by more than its colour, for grey printers and colour-blind readers.
_FONTS = {
    AnnotationKind.STRONG: "green bold",
    AnnotationKind.RAISED: "green bold",
    AnnotationKind.WEAK: "rust italic",
    AnnotationKind.LOWERED: "rust italic",
    AnnotationKind.SPELLING: "red bold underline",
    AnnotationKind.GRAMMAR: "red italic underline",
    AnnotationKind.PUNCTUATION: "red bold double-underline",
    AnnotationKind.LONG_SENTENCE: "blue underline",
    AnnotationKind.OVERUSED: "purple double-underline",
    AnnotationKind.EMPTY: "grey italic",
    AnnotationKind.REPEATED: "grey strike",
    AnnotationKind.PASTED: "grey strike italic",
}


def font(kind: AnnotationKind) -> str:
    return _FONTS[kind]


def title(kind: AnnotationKind) -> str:
    return kind.replace("-", " ").capitalize()


def highlighted(text: str, start: int, end: int, annotations: Sequence[Annotation]) -> Runs:
    """`text[start:end]` in runs. Where annotations overlap, the shortest shows."""
    inside = [note for note in annotations if note.start < end and note.end > start]
    inside.sort(key=lambda note: note.end - note.start)
    edges = {start, end} | {edge for note in inside for edge in (note.start, note.end) if start < edge < end}
    runs: Runs = []
    for left, right in pairwise(sorted(edges)):
        look = next((font(note.kind) for note in inside if note.start <= left < note.end), "")
        # Some readers drop a run that is only white space, which would join two words.
        if runs and (runs[-1][1] == look or text[left:right].isspace()):
            runs[-1] = (runs[-1][0] + text[left:right], runs[-1][1])
        else:
            runs.append((text[left:right], look))
    return runs


def margin_notes(text: str, start: int, end: int, annotations: Sequence[Annotation]) -> Runs:
    """In words, each annotation that begins in `text[start:end]`."""
    starting = sorted((note for note in annotations if start <= note.start < end), key=lambda note: note.start)
    notes = list(dict.fromkeys((note.kind, _note(text, note)) for note in starting))
    runs: Runs = []
    for index, (kind, note) in enumerate(notes[:MOST_NOTES], 1):
        runs += [(title(kind), f"small {font(kind)}"), (f": {note}" + "\n" * (index < len(notes)), "small grey")]
    if len(notes) > MOST_NOTES:
        runs.append((f"and {len(notes) - MOST_NOTES} more", "small grey"))
    return runs


def outline(text: str, start: int, end: int, parts: Sequence[Part]) -> Runs:
    """Each part of the argument that begins in `text[start:end]`, by its first words."""
    runs: Runs = []
    for part in (part for part in parts if start <= part.start < end):
        opening = " ".join(text[part.start : part.end].split()[:3])
        runs += [("\n" * bool(runs) + part.kind.capitalize(), "small bold blue"), (f" {opening}…", "small grey")]
    return runs


def _note(text: str, annotation: Annotation) -> str:
    quoted = f"“{wording.shortened(text[annotation.start : annotation.end], 28)}”"
    # Reports of version 1 hold a spelling's suggestion in its note.
    if suggestion := annotation.suggestion or (annotation.kind == AnnotationKind.SPELLING and annotation.note):
        return f"{quoted} → {wording.shortened(suggestion, 160)}"
    return f"{quoted} {wording.shortened(annotation.note, 160)}".rstrip()
