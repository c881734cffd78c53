"""Turns the text that was read into the text to score, the same way for a cell and for a document."""

import re
import unicodedata
from dataclasses import replace

import ftfy

from gradecli.core.printable import printable, without_piled_marks
from gradecli.core.records import Flag, FlagCode, LeftOut, Status, Submission
from gradecli.files import limits
from gradecli.intake.documents import Document
from gradecli.intake.documents.document import CAPTION, PAGE_BREAK
from gradecli.intake.documents.typed_lines import even_paragraphs
from gradecli.intake.trimming.contents import CONTENTS, find_contents
from gradecli.intake.trimming.cuts import WORD_COUNT_LINE, Cut, filled_lines, merged
from gradecli.intake.trimming.name_block import find_front_matter, written_name
from gradecli.intake.trimming.replies import find_quoted
from gradecli.intake.trimming.source_lists import WORKS_CITED, find_source_lists

_LINE_END = re.compile("\r\n|[\r\x0b\x85\u2028\u2029]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_WITHIN_WORD = re.compile(r"(?<=\w)[\x01-\x08\x0e-\x1b\x7f\u202a-\u202e\u2066-\u2069]++(?=\w)")  # shown as nothing
_LOST_CHARACTER = re.compile("[\ufffd\ue000-\uefff]")
_CAPTION_WORDS = 40
_GARBLED = "Some characters could not be read. Compare the scored text with the original."
_MOSTLY_QUOTED = "Most of the email is quoted or forwarded, and that was left out. Check that it is not the essay."


def student_words(
    owner: Submission, document: Document, *, emails: bool, is_file: bool = False, whole: bool = False
) -> Submission:
    """The paragraphs of a file are evened out, so that its format makes no difference. A cell stays as it was typed."""
    if len(document.text) > limits.ESSAY_CHARACTERS:
        raise limits.Unreadable(
            f"The text has {len(document.text):,} characters, past the limit of {limits.ESSAY_CHARACTERS:,}. "
            "Mark it yourself, or check that it is one student's work."
        )
    text = ftfy.fix_encoding(without_piled_marks(document.text))  # cafÃ©, as where two tables were merged
    text = unicodedata.normalize("NFC", text)
    text = _LINE_END.sub("\n", _WITHIN_WORD.sub("", _TERMINAL_COLOUR.sub("", text)))
    text = PAGE_BREAK.join(map(printable, text.split(PAGE_BREAK)))
    left_out, warnings = list(document.left_out), list(document.warnings)
    if emails or document.is_mail:
        text = text.replace(PAGE_BREAK, "\n")
        text, quoted = _apply(text, find_quoted(text))
        left_out += quoted if emails else [replace(part, position=None) for part in quoted]
        warnings += [_MOSTLY_QUOTED] * (not emails and sum(len(part.text) for part in quoted) > len(text))
    if not emails and not whole:
        text, trimmed = _trim(even_paragraphs(text) if is_file else text.replace(PAGE_BREAK, "\n"), owner.name)
        left_out += trimmed
    damaged = ((0, len(text)),) if document.is_damaged else _damaged_words(text)
    warnings += [_GARBLED] * bool(damaged and not document.is_damaged)
    return replace(
        owner,
        text=text,
        name=owner.name or document.author or written_name(left_out),
        left_out=tuple(left_out),
        flags=(*owner.flags, *(Flag(FlagCode.EXTRACTION, warning) for warning in warnings)),
        damaged=damaged,
    )


def unreadable(owner: Submission, error: Exception) -> Submission:
    return replace(owner, status=Status.UNREADABLE, reason=str(error))


def _trim(text: str, student: str) -> tuple[str, list[LeftOut]]:
    first_page = len(filled_lines(text.partition(PAGE_BREAK)[0])) if PAGE_BREAK in text else 0
    text = text.replace(PAGE_BREAK, "")
    lines = filled_lines(text)
    kinds = dict.fromkeys(find_contents(lines), CONTENTS)
    first_page -= sum(line in kinds for line in lines[:first_page])
    body = [line for line in lines if line not in kinds]
    kinds |= {line: "caption" for line in body if CAPTION.match(line.text) and len(line.text.split()) <= _CAPTION_WORDS}
    kinds |= dict.fromkeys(find_source_lists(body), WORKS_CITED) | find_front_matter(body, student, first_page)
    last = next((line for line in reversed(lines) if line not in kinds), None)
    if last and last is not lines[0] and WORD_COUNT_LINE.fullmatch(last.text):
        kinds[last] = "word count"
    return _apply(text, merged((Cut(kinds[line], line.start, line.end) for line in lines if line in kinds), text))


def _damaged_words(text: str) -> tuple[tuple[int, int], ...]:
    """The words that have lost a character. A stray one between words, such as an emoji's, does no harm."""
    if not _LOST_CHARACTER.search(text):
        return ()
    words = [word for word in re.finditer(r"\S+", text) if _LOST_CHARACTER.search(word[0])]
    is_harmless = len(words) <= 2 + len(text) / 500 and not any(map(str.isalpha, "".join(word[0] for word in words)))
    return () if is_harmless else tuple(word.span() for word in words)


def _apply(text: str, cuts: list[Cut]) -> tuple[str, list[LeftOut]]:
    kept, position, left_out = "", 0, []
    for cut in cuts:
        kept = (kept + text[position : cut.start]).lstrip()
        left_out.append(LeftOut(cut.kind, text[cut.start : cut.end].strip(), len(kept.rstrip())))
        position = cut.end
    return (kept + text[position:]).strip(), left_out
