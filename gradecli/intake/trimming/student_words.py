"""Turns the text that was read into the text to score, the same way for a cell and for a document."""

import re
from dataclasses import replace

from gradecli.core.printable import printable
from gradecli.core.records import Flag, FlagCode, LeftOut, Status, Submission
from gradecli.files import limits
from gradecli.intake.documents import Document
from gradecli.intake.trimming.cuts import Cut, find_trimmings, written_name
from gradecli.intake.trimming.replies import find_quoted

_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_LOST_CHARACTER = re.compile("[\ufffd\ue000-\uefff]")
_GARBLED = "Some characters could not be read. Compare the scored text with the original."


def student_words(owner: Submission, document: Document, *, emails: bool) -> Submission:
    if len(document.text) > limits.ESSAY_CHARACTERS:
        raise limits.Unreadable(
            f"The text has {len(document.text):,} characters, past the limit of {limits.ESSAY_CHARACTERS:,}. "
            "Mark it yourself, or check that it is one student's work."
        )
    text = printable(_LINE_END.sub("\n", _TERMINAL_COLOUR.sub("", document.text)))
    cuts = find_quoted(text) if emails or document.is_mail else find_trimmings(text, owner.name)
    kept, left_out = _apply(text, cuts)
    warnings = [*document.warnings, *([_GARBLED] if len(_LOST_CHARACTER.findall(kept)) > 2 + len(kept) / 500 else [])]
    return replace(
        owner,
        text=kept,
        name=owner.name or document.author or written_name(left_out),
        left_out=(*document.left_out, *left_out),
        flags=(*owner.flags, *(Flag(FlagCode.EXTRACTION, warning) for warning in warnings)),
    )


def unreadable(owner: Submission, error: Exception) -> Submission:
    return replace(owner, status=Status.UNREADABLE, reason=str(error))


def _apply(text: str, cuts: list[Cut]) -> tuple[str, list[LeftOut]]:
    kept, position, left_out = "", 0, []
    for cut in cuts:
        kept = (kept + text[position : cut.start]).lstrip()
        left_out.append(LeftOut(cut.kind, text[cut.start : cut.end].strip(), len(kept.rstrip())))
        position = cut.end
    return (kept + text[position:]).strip(), left_out
