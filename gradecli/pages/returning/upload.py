"""Writes each student's feedback as a file of the kind and name that their system takes back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from gradecli.core import wording
from gradecli.core.errors import GradeError
from gradecli.core.records import Result, Status
from gradecli.core.run_info import Graded
from gradecli.files.file import File
from gradecli.files.limits import Unreadable
from gradecli.intake.lms.layouts import Placed
from gradecli.pages.checksums import may_replace
from gradecli.pages.page import Page
from gradecli.pages.returning.download import Download, file_of, open_download
from gradecli.pages.returning.pdf_page import render_pdf
from gradecli.pages.returning.systems import GROUP_WORK, SYSTEMS, NotReturnable
from gradecli.pages.returning.word_comments import with_comments
from gradecli.pages.text_page import render_text
from gradecli.pages.writing import RENDERERS, file_stem, save
from gradecli.students.groups import GROUP_NOTE

_RENDERERS: dict[str, Callable[[list[Page], str], bytes]] = {
    **RENDERERS,
    ".htm": RENDERERS[".html"],
    ".txt": render_text,
    ".md": render_text,
    ".pdf": render_pdf,
}


@dataclass
class Upload:
    system: str = ""  # none for a folder, whose files the teacher hands out
    students: int = 0
    in_margins: int = 0
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by the reason
    edited: list[str] = field(default_factory=list)  # pages whose edits it lacks


def write_upload(
    report: Graded, pages: Iterable[tuple[Result, Page]], source: Path, destination: Path, own_folder: Path
) -> Upload:
    """To a zip for the system that `source` came from, or else to a folder. `own_folder` has the report's pages."""
    is_zip = destination.suffix.lower() == ".zip"
    _check_destination(source, destination, is_zip=is_zip)
    with open_download(source, report) as download:
        upload = Upload(_system(download, source) if is_zip else "")
        files = _files(pages, download, upload)
        if is_zip:
            _write_zip(files, destination, upload)
        else:
            _write_folder(files, destination, upload)
        for student in download.ungraded:
            upload.left_out["the report has no work of theirs"].append(student)
    pages_there = (path for suffix in RENDERERS for path in own_folder.glob(f"[!~.]*{suffix}"))
    upload.edited = sorted(path.name for path in pages_there if not may_replace(path))
    return upload


def _check_destination(source: Path, destination: Path, *, is_zip: bool) -> None:
    if destination.resolve().is_relative_to(source.resolve()):
        raise GradeError(f"{source} is the download, and stays as it is. Give -o another place, such as feedback.zip.")
    if is_zip and not may_replace(destination):
        raise GradeError(f"{destination} has been edited, or was not written by grade feedback. Give -o another name.")
    if not is_zip and not destination.is_dir() and (destination.exists() or destination.suffix):
        raise GradeError(f"The files cannot go into {destination}. Give -o a name that ends in .zip, or a folder.")


def _system(download: Download, source: Path) -> str:
    names = {item.layout.name for item in download.files.values() if isinstance(item, Placed)}
    if len(names) != 1 or not names <= SYSTEMS.keys():
        seen = f"is from {' and '.join(sorted(names))}" if names else "does not have a system's own file names"
        raise GradeError(
            f"A zip can be made for one download from {', '.join(SYSTEMS)}, and {source.name} {seen}. "
            "Give -o a folder, for a file for each student that you hand out yourself."
        )
    return names.pop()


def _files(pages: Iterable[tuple[Result, Page]], download: Download, upload: Upload) -> Iterator[tuple[str, bytes]]:
    taken: set[str] = set()
    for result, page in pages:
        if result.status is Status.MISSING:
            continue
        try:
            if (item := download.files.get(result.id)) is None:
                raise NotReturnable(download.problems[result.id])
            name = (
                _entry_name(item, result, upload.system, taken) if upload.system else f"{file_stem(result, taken)}.docx"
            )
            own = _own_document(file_of(item), page)
            yield name, own or _rendered(page, PurePosixPath(name).suffix.lower())
        except NotReturnable as error:
            upload.left_out[str(error)].append(wording.who(result))
        else:
            upload.students += 1
            upload.in_margins += own is not None


def _entry_name(item: Placed | File, result: Result, system: str, taken: set[str]) -> str:
    if not isinstance(item, Placed):
        raise NotReturnable(f"the file's name is not one that {system} gave it")
    if not SYSTEMS[system].takes_groups and any(note.startswith(GROUP_NOTE) for note in result.notes):
        raise NotReturnable(GROUP_WORK)
    if (name := SYSTEMS[system].entry_name(item)) in taken:
        raise NotReturnable("the download has their work twice")
    taken.add(name)
    return name


def _own_document(file: File, page: Page) -> bytes | None:
    try:
        return with_comments(file, page) if file.suffix == ".docx" and page.paragraphs else None
    except Unreadable:
        return None


def _rendered(page: Page, suffix: str) -> bytes:
    if suffix not in _RENDERERS:
        raise NotReturnable(f"Canvas would name the feedback as a {suffix or 'nameless kind of'} file, which it is not")
    return _RENDERERS[suffix]([page], page.title)


def _write_zip(files: Iterable[tuple[str, bytes]], path: Path, upload: Upload) -> None:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(name, content)
    if not upload.students:
        raise GradeError(
            f"Nothing can go back in a zip, because {next(iter(upload.left_out))}. "
            "Give -o a folder, for a file for each student that you hand out yourself."
        )
    save(path, buffer.getvalue())


def _write_folder(files: Iterable[tuple[str, bytes]], folder: Path, upload: Upload) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files:
        if may_replace(folder / name):
            save(folder / name, content)
        else:
            upload.left_out["the file there has been edited, and was left as it was"].append(name)
