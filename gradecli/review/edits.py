"""What the page may ask to change, checked and turned into the journal's changes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from msgspec import Struct

from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.core.records import Mark, Result
from gradecli.core.remarks import Remark, Subject, Verdict
from gradecli.core.rubrics import Rubric
from gradecli.review.fields import COMMENT, MARK, REMARK, fields_of
from gradecli.review.proposals import Proposal
from gradecli.store.databases.journal import Change
from gradecli.store.typed_marks import parse_mark

LONGEST_COMMENT = 20_000  # well within a workbook's cell


class GiveMark(Struct, tag="mark"):
    criterion: str
    typed: str  # empty to take a mark back
    before: Mark | None = None  # as the page showed it
    keeps_suggestion: bool = False  # which never replaces a mark


class Comment(Struct, tag="comment"):
    text: str
    before: str = ""


class Judge(Struct, tag="judge"):
    """`verdict` is None to take one back."""

    key: str
    verdict: Verdict | None
    text: str = ""
    before: Remark | None = None


class Note(Struct, tag="note"):
    """The offsets count code points."""

    start: int
    end: int
    text: str


Edit = GiveMark | Comment | Judge | Note


def changes_for(
    edits: Sequence[Edit], result: Result, rubric: Rubric, offered: Callable[[], list[Proposal]]
) -> Iterator[Change]:
    for edit in edits:
        match edit:
            case GiveMark() if not (edit.keeps_suggestion and edit.criterion in result.teacher_marks):
                yield Change(result.id, MARK + edit.criterion, edit.before, _mark(edit, rubric))
            case Comment():
                yield Change(result.id, COMMENT, edit.before or None, cleaned(edit.text) or None)
            case Judge():
                yield Change(result.id, REMARK + edit.key, edit.before, _judged(edit, offered()))
            case Note():
                note = _note(edit, result.text)
                if fields_of(result).get(REMARK + note.key) != note:
                    yield Change(result.id, REMARK + note.key, None, note)


def cleaned(text: str) -> str:
    if len(text) > LONGEST_COMMENT:
        raise GradeError(f"A comment may have up to {LONGEST_COMMENT:,} characters. Shorten it.")
    return printable(text.replace("\r\n", "\n")).strip()


def _mark(edit: GiveMark, rubric: Rubric) -> Mark | None:
    for criterion in (criterion for criterion in rubric.criteria if criterion.name == edit.criterion):
        return parse_mark(printable(edit.typed), criterion, "The box")
    raise GradeError("This report has no such criterion. Reload the page.")


def _judged(edit: Judge, offered: Sequence[Proposal]) -> Remark | None:
    if edit.verdict is None:
        return None
    remark = next((each.remark for each in offered if each.remark.key == edit.key), None)
    if remark is None and edit.before and edit.before.subject is Subject.WORDS:  # another tab has deleted it
        remark = edit.before
    if remark is None or remark.key != edit.key:
        raise GradeError("That is no longer among the suggestions for this essay. Reload the page.")
    text = _written(edit.text) if edit.verdict is Verdict.WRITTEN else remark.text
    return replace(remark, verdict=edit.verdict, text=text)


def _note(edit: Note, text: str) -> Remark:
    words = text[edit.start : edit.end] if 0 <= edit.start < edit.end <= len(text) else ""
    if not words.strip():
        raise GradeError("Select some of the student's words to comment on.")
    start = edit.start + len(words) - len(words.lstrip())
    return Remark(Subject.WORDS, start, start + len(words.strip()), words.strip(), text=_written(edit.text))


def _written(text: str) -> str:
    if not (text := cleaned(text)):
        raise GradeError("Write something first.")
    return text
