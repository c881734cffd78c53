"""Gathers files by student, and picks the one to grade."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from gradecli.core.errors import GradeError
from gradecli.core.records import Flag, FlagCode, LeftOut, Submission
from gradecli.files.file import File
from gradecli.files.limits import Unreadable
from gradecli.intake.dates import date_orders, moment
from gradecli.intake.documents import PICTURE_SUFFIXES, Document, read_document
from gradecli.intake.lms.layouts import Placed
from gradecli.intake.lms.receipts import read_receipt
from gradecli.intake.trimming.student_words import student_words, unreadable
from gradecli.students.identity import Identity
from gradecli.students.ids import PARTICIPANT
from gradecli.tables.headers import key

_NOTE_WORDS = 50  # less than this, beside another file, is a covering note
_DRAFT = re.compile(r"draft|outline|notes|plan\b|rubric|cover", re.IGNORECASE)
_UNSURE_OF_ORDER = Flag(FlagCode.EXTRACTION, "The dates do not show which attempt is the latest. Check the file used.")
_FINAL = re.compile(r"final", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    file: File
    attempt: float = 0.0
    order: float = 0.0  # within an attempt, higher is later
    late: bool = False
    titled: bool = False
    receipt: bool = False


@dataclass
class HandIn:
    """All the files of one student."""

    identity: Identity
    uploads: list[Upload] = field(default_factory=list)
    emails: bool = False
    flags: tuple[Flag, ...] = ()

    @property
    def identities(self) -> Sequence[Identity]:
        return (self.identity,)

    def read(self) -> Iterator[Submission]:
        latest = max(upload.attempt for upload in self.uploads)
        current = {upload: self._read(upload) for upload in self.uploads if upload.attempt == latest}
        current = {upload: work for upload, work in current.items() if work.text or not upload.receipt} or current
        chosen = self._choose(current)
        work = current.pop(chosen)
        earlier = [upload for upload in self.uploads if upload.attempt < latest]
        earlier = [upload for upload in earlier if not upload.receipt or self._read(upload).text]
        notes = [f"Passed over {upload.file.label}: an earlier attempt." for upload in earlier] + [
            f"Passed over {upload.file.label}: {'it could not be read' if other.status else 'only one file is graded'}."
            for upload, other in current.items()
        ]
        rivals = [upload.file.name for upload, other in current.items() if _could_be_the_work(upload, other, work)]
        if rivals and not work.status:
            message = (
                f"{chosen.file.name} was graded, and not {', '.join(rivals[:5])}. Check that it is the right file."
            )
            work = replace(work, flags=(*work.flags, Flag(FlagCode.EXTRACTION, message)))
        names = [other.name for upload, other in current.items() if upload.titled]
        work = replace(work, flags=(*work.flags, *self.flags))
        yield replace(work, notes=(*work.notes, *notes), name=next(iter(names), work.name))

    def _choose(self, works: dict[Upload, Submission]) -> Upload:
        """The final or latest of the files that are long enough to be the work."""
        words = {upload: len(work.text.split()) for upload, work in works.items()}
        most = max(words.values())
        failed = [upload for upload, work in works.items() if work.status]
        if failed and most < (1 if self.emails else _NOTE_WORDS):
            return max(failed, key=lambda upload: upload.file.size)
        long_enough = [upload for upload in works if words[upload] * 2 >= most]
        return max(long_enough, key=lambda upload: (_finality(upload.file), upload.order, words[upload]))

    def _read(self, upload: Upload) -> Submission:
        owner = Submission(id=self.identity.id, name=self.identity.name, source=upload.file.label, late=upload.late)
        try:
            document = Document(read_receipt(upload.file).typed) if upload.receipt else read_document(upload.file)
            if upload.titled and document.heading and document.text.startswith(document.heading):
                owner, document = _without_title(owner, document)
            if upload.titled and upload.file.name.endswith("_link.html"):
                return unreadable(owner, Unreadable("A link was handed in. Open it, and save the work as .docx."))
            if document.attachments and not self.emails:
                warning = f"The email's text was graded, and not its attachment {', '.join(document.attachments)}."
                document = replace(document, warnings=(*document.warnings, warning))
            return student_words(owner, document, emails=self.emails, is_file=True)
        except Unreadable as error:
            return unreadable(owner, error)


def gather(placed: Sequence[Placed], assignment: str | None) -> list[HandIn]:
    """One hand-in for each student in a system's download."""
    students = defaultdict(list)
    for item in _for_assignment(placed, assignment):
        students[item.folder, item["assignment"], item["id"] or item["name"]].append(item)
    orders = date_orders(item["attempt"] for item in placed)
    # Under blind marking, Moodle calls everyone by the site's word for a participant.
    names = Counter(items[0]["name"] for items in students.values() if items[0].layout.name == "Moodle")
    is_blind = len(names) == 1 and names.total() > 1 and " " not in next(iter(names))
    return [_hand_in(items, orders, is_blind) for items in students.values()]


def _hand_in(items: list[Placed], orders: list[bool], is_blind: bool) -> HandIn:
    readings = [[moment(item["attempt"] or "0", day_first) for item in items] for day_first in orders]
    times = [[time for time in reading if time is not None] for reading in readings]
    latest = {reading.index(max(reading)) if len(reading) == len(items) else None for reading in times}
    flags: tuple[Flag, ...] = ()
    if len({item["attempt"] for item in items}) == 1:
        attempts = [0.0] * len(items)
    elif None in latest or len(latest) > 1:
        saved = {item["attempt"]: item.file.modified for item in items}
        attempts, flags = [saved[item["attempt"]] for item in items], (_UNSURE_OF_ORDER,)
    else:
        attempts = times[0]
    return HandIn(_identity(items, is_blind), list(map(_upload, items, attempts)), flags=flags)


def claim_listed_uploads(items: Sequence[Placed | File]) -> list[Placed | File]:
    """Blackboard mangles some file names. The receipt that lists such a file says whose it is."""
    listed: dict[tuple[str, ...], Placed] = {}
    if any(isinstance(item, File) for item in items):
        for item in items:
            if isinstance(item, Placed) and item["receipt"]:
                with suppress(Unreadable):
                    listed |= {(*item.file.parts[:-1], name): item for name in read_receipt(item.file).uploads}
    return [
        replace(listed[item.parts], file=item, said=listed[item.parts].said | {"receipt": ""})
        if isinstance(item, File) and item.parts in listed
        else item
        for item in items
    ]


def _for_assignment(placed: Sequence[Placed], wanted: str | None) -> Sequence[Placed]:
    titles = Counter(item["assignment"] for item in placed if item.layout.mixes_assignments)
    listed = ", ".join(f'"{title}"' for title in sorted(titles))
    if wanted is None and len(titles) > 1:
        raise GradeError(f"The download mixes several assignments: {listed}. Choose one with --assignment.")
    if wanted is None or not titles:
        return placed
    chosen = [title for title in titles if title == wanted] or [title for title in titles if key(title) == key(wanted)]
    if not chosen:
        raise GradeError(f'The download has no assignment "{wanted}". It has {listed}.')
    return [item for item in placed if not item.layout.mixes_assignments or item["assignment"] in chosen]


def _identity(items: list[Placed], is_blind: bool) -> Identity:
    first = items[0]
    identifier, name = first["id"], first["name"]
    if first.layout.name == "Moodle" and (is_blind or re.fullmatch(PARTICIPANT, name, re.IGNORECASE)):
        name = ""
    for receipt in (item.file for item in items if item["receipt"]):
        with suppress(Unreadable):  # only the receipt is right about a username with an underscore in it
            stated = read_receipt(receipt)
            identifier, name = stated.username or identifier, stated.name
    return Identity(identifier or name, name, bool(identifier) and first.layout.gradebook_id, place=first.file.label)


def _upload(item: Placed, attempt: float) -> Upload:
    order = float(item["upload"] or 0)
    return Upload(item.file, attempt, order, bool(item["late"]), bool(item["titled"]), bool(item["receipt"]))


def _without_title(owner: Submission, document: Document) -> tuple[Submission, Document]:
    title, text = document.heading, document.text.removeprefix(document.heading)
    name = title.rpartition(": ")[2] if ": " in title and owner.name else owner.name
    return replace(owner, name=name), replace(document, text=text, left_out=(LeftOut("title line", title, 0),))


def _finality(file: File) -> int:
    name = PurePosixPath(file.name).stem.rpartition("_attempt_")[2]
    return 1 if _FINAL.search(name) else -1 if _DRAFT.search(name) else 0


def _could_be_the_work(upload: Upload, other: Submission, chosen: Submission) -> bool:
    if other.status:
        return upload.file.suffix not in PICTURE_SUFFIXES
    return len(other.text.split()) >= _NOTE_WORDS and key(other.text) != key(chosen.text)
