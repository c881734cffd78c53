"""Writes a report's pages into a folder, or all into one file for printing."""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from pathlib import Path

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.printable import printable
from gradecli.core.records import Result
from gradecli.core.run_info import Graded
from gradecli.feedback.annotations import Annotator
from gradecli.feedback.coach import Coach
from gradecli.feedback.writing import is_advisable, lacks_paragraphs
from gradecli.marking.holding import hold
from gradecli.models.bundle import Bundle
from gradecli.models.essay_models import prose_reader
from gradecli.pages.answers import answered
from gradecli.pages.checksums import may_replace, with_checksum
from gradecli.pages.docx_page import render_docx
from gradecli.pages.email_page import email_page
from gradecli.pages.html_page import render_html
from gradecli.pages.page import Page, make_page
from gradecli.pages.progress import progress_lines
from gradecli.store.destination import atomic_write

RENDERERS = {".html": render_html, ".docx": render_docx}
MOST_IN_ONE_FILE = 1_000
_LONGEST_NAME = 100  # bytes
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(?:com|lpt)\d", re.IGNORECASE)


@dataclass
class Outcome:
    """Students are listed as a teacher knows them."""

    pages: int = 0
    not_checked: str = wording.NOT_CHECKED
    has_marks: bool = True  # and not labels, which no gradebook takes
    kept: list[str] = field(default_factory=list)  # files that were edited
    failed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # pages of an earlier run
    left_over: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    unread_and_flagged: list[str] = field(default_factory=list)
    without_advice: list[str] = field(default_factory=list)
    without_marks: list[str] = field(default_factory=list)


class PageWriter:
    def __init__(
        self, report: Graded, own_folder: Path | None = None, *, with_marks: bool = False, release_flagged: bool = False
    ) -> None:
        self._report, self._with_marks, self._release_flagged = report, with_marks, release_flagged
        self._own_folder = own_folder and own_folder.resolve()
        rubric = report.info.rubric
        self.outcome = Outcome(not_checked=wording.not_checked(rubric), has_marks=not rubric.lead.labels)

    def write(self, destination: Path, on_progress: Callable[[int, int | None], None] = lambda *_: None) -> Outcome:
        if destination.suffix.lower() in RENDERERS and not destination.is_dir():
            self._write_file(destination, on_progress)
        else:
            self._write_folder(destination, on_progress)
        return self.outcome

    def _write_file(self, path: Path, on_progress: Callable[[int, int | None], None]) -> None:
        if len(self._report) > MOST_IN_ONE_FILE:
            raise GradeError(f"One file takes at most {MOST_IN_ONE_FILE:,} students' pages. Give -o a folder instead.")
        if not may_replace(path):
            raise GradeError(f"{path} has been edited, or was not written by grade feedback. Give -o another name.")
        save(path, RENDERERS[path.suffix.lower()]((page for _, page in self.pages(on_progress)), "Feedback"))

    def _write_folder(self, folder: Path, on_progress: Callable[[int, int | None], None]) -> None:
        if not folder.is_dir() and (folder.exists() or folder.suffix.lower() in (".pdf", ".xlsx", ".csv", ".zip")):
            raise GradeError(f"Pages cannot go into {folder}. Give -o a folder, or a name that ends in .html or .docx.")
        folder.mkdir(parents=True, exist_ok=True)
        taken: set[str] = set()
        for result, page in self.pages(on_progress):
            stem = file_stem(result, taken)
            for suffix, render in RENDERERS.items():
                path = folder / f"{stem}{suffix}"
                try:
                    if may_replace(path):
                        save(path, render([page], page.title))
                    else:
                        self.outcome.kept.append(path.name)
                except (GradeError, OSError):
                    # One page that is open in Word is no reason to stop, but a folder that takes none is.
                    if not path.exists():
                        raise
                    self.outcome.failed.append(path.name)
        self._account_for_others(folder, taken)

    def _account_for_others(self, folder: Path, written: set[str]) -> None:
        """An earlier page may show an old mark. Only a report's own folder is cleared: another may hold two classes."""
        for path in sorted(folder.iterdir()):
            stem = unicodedata.normalize("NFC", path.stem)
            if path.suffix.lower() not in RENDERERS or stem.casefold() in written or stem.startswith((".", "~$")):
                continue
            with suppress(OSError):
                if folder.resolve() == self._own_folder and may_replace(path):
                    path.unlink()
            (self.outcome.left_over if path.exists() else self.outcome.removed).append(path.name)

    def pages(self, on_progress: Callable[[int, int | None], None] = lambda *_: None) -> Iterator[tuple[Result, Page]]:
        rubric, outcome = self._report.info.rubric, self.outcome
        for turn, result in enumerate(map(self.annotated, self._report)):
            who = wording.who(result)
            if not is_advisable(result):
                outcome.without_advice.append(who)
            if result.text.strip() and not result.was_read:
                (outcome.unread_and_flagged if result.flags else outcome.unread).append(who)
            if self._with_marks and hold(result, rubric, release_flagged=self._release_flagged):
                outcome.without_marks.append(who)
            yield result, self.page(result, turn)
            outcome.pages += 1
            on_progress(outcome.pages, len(self._report))

    def page(self, result: Result, turn: int) -> Page:
        """Of an `annotated` result, whose place in the report is `turn`."""
        rubric = self._report.info.rubric
        held_back = bool(hold(result, rubric, release_flagged=self._release_flagged))
        if result.answers:
            with_marks = self._with_marks and not held_back
            page = make_page(result, rubric, None, with_marks)
            answers = tuple(answered(result, self._report.info, with_marks=with_marks))
            return replace(page, marks=page.marks[:1], notice="", paragraphs=(), legend={}, answers=answers)
        if rubric.lead.labels:
            return email_page(result, rubric, self._with_marks and not held_back)
        coaching = self.coach.advise(result, turn) if is_advisable(result) else None
        page = make_page(result, rubric, coaching, self._with_marks and not held_back)
        progress = progress_lines(result, rubric, self.coach, held_back=held_back, with_marks=self._with_marks)
        return replace(page, progress=tuple(map(printable, progress))) if coaching else page

    def annotated(self, result: Result) -> Result:
        if self._report.info.rubric.lead.labels:
            return result
        if result.annotations or result.answers or not is_advisable(result):  # a .jsonl report of version 1 has none
            return result
        return replace(result, annotations=self._annotator.annotate(result, self._annotator.errors(result) or ()))

    @cached_property
    def coach(self) -> Coach:
        return Coach(self._report.info.genre, paragraphs_kept=not lacks_paragraphs(self._report))

    @cached_property
    def _annotator(self) -> Annotator:
        # A model for another language has no word lists, and a user's own may have moved since the report was made.
        with suppress(GradeError, FileNotFoundError):
            return Annotator(prose_reader(Bundle.open(self._report.info.model, verify=False).folder), {})
        return Annotator(prose_reader(None), {})


def file_stem(result: Result, taken: set[str]) -> str:
    """The student's name and id, safe on every system and unlike any in `taken`, to which it is added."""
    parts = [
        re.sub(r"[^\w@-]+", "-", unicodedata.normalize("NFC", part)).strip("-") for part in (result.name, result.id)
    ]
    stem = "_".join(dict.fromkeys(filter(None, parts))).encode()[:_LONGEST_NAME].decode(errors="ignore") or "student"
    encoding = sys.getfilesystemencoding()
    if stem.encode(encoding, "ignore").decode(encoding) != stem:
        stem = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode().strip("-_") or "student"
    stem += "_" * bool(_RESERVED_ON_WINDOWS.fullmatch(stem))
    free = next(name for n in count(1) if (name := stem if n == 1 else f"{stem}~{n}").casefold() not in taken)
    taken.add(free.casefold())
    return free


def save(path: Path, content: bytes) -> None:
    with atomic_write(path) as temporary:
        temporary.write_bytes(with_checksum(content, path.suffix))
