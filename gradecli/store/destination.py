"""Where a report goes, and how it gets there without costing any earlier file."""

import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from gradecli.core.errors import GradeError
from gradecli.store.databases.journal import journal_of
from gradecli.store.recognition import is_report, is_unedited
from gradecli.store.report import read_info

SUFFIXES = (".xlsx", ".csv", ".jsonl")


def choose_destination(inputs: Sequence[Path], output: Path | None, protected: Sequence[Path] = ()) -> Path:
    """A path that can be written now, and whose present contents nobody will miss."""
    kept = [*inputs, *protected]
    if output is None or output.is_dir():
        source = inputs[0].resolve() if inputs[0].name in ("", "..") else inputs[0]
        output = _free_name((output or source.parent) / f"{_stem(source)}.graded.xlsx", kept)
    elif output.suffix.lower() not in SUFFIXES:
        raise GradeError(f"{output} is not a kind of report. End its name with .xlsx, .csv or .jsonl.")
    else:
        refuse_to_replace(output, kept)
    _check_folder(output)
    return output


def next_numbered(report: Path) -> Path:
    """`essays.graded-2.xlsx` after `essays.graded.xlsx`, or the first later number that is free."""
    numbered = re.fullmatch(r"(.*graded)-(\d{1,6})", report.stem)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (report.stem, 1)
    names = (report.with_stem(f"{stem}-{later}") for later in count(number + 1))
    path = next(name for name in names if not os.path.lexists(name) and not journal_of(name).exists())
    _check_folder(path)
    return path


def refuse_to_replace(path: Path, kept: Sequence[Path] = ()) -> None:
    """Raise unless `path` is free, empty or a report that nobody has touched."""
    if obstacle := _obstacle(path, kept):
        raise GradeError(
            f"{path} {obstacle}, so it will not be replaced. Choose another name, such as -o {_free_name(path, kept)}"
        )


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A temporary file that takes the place of `path` once it is whole, and is removed if anything goes wrong."""
    target = path.resolve()
    temporary = _temporary_beside(target)
    try:
        # Made first, so that an earlier file's permissions guard the new contents from their first byte.
        temporary.touch()
        if target.is_file():
            shutil.copymode(target, temporary)
        yield temporary
        with temporary.open("r+b") as written:
            os.fsync(written.fileno())
        temporary.replace(target)
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        if temporary.exists():
            temporary.unlink()


def _stem(source: Path) -> str:
    if source.is_dir():
        return source.name or "essays"
    return Path(source.stem).stem if source.suffix.lower() == ".gz" else source.stem


def _free_name(path: Path, kept: Sequence[Path]) -> Path:
    names = (path if number == 1 else path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not _obstacle(name, kept))


def _obstacle(path: Path, kept: Sequence[Path]) -> str | None:
    if journal_of(path).exists():
        return f"has marks from grade review in {journal_of(path).name}"
    if not path.exists():
        return "is a link that leads in a circle" if Path(os.path.realpath(path)).is_symlink() else None
    if any(other.exists() and path.samefile(other) for other in kept):
        return "is one of this run's inputs"
    if not path.is_file():
        return "is not an ordinary file"
    if _is_locked(path):
        return "is open in another program, or is read-only"
    if path.stat().st_size == 0 or path.suffix.lower() == ".jsonl" or is_unedited(path):
        return "holds the marks that you gave in grade review" if _is_reviewed(path) else None
    return "has been edited since it was written" if is_report(path) else "is not a report written by grade"


def is_open_elsewhere(path: Path) -> bool:
    """Only Windows refuses to open a file that is in use, but Excel and LibreOffice leave a note beside it."""
    return any(path.with_name(note).exists() for note in (f"~${path.name}", f".~lock.{path.name}#"))


def _is_reviewed(path: Path) -> bool:
    with suppress(GradeError):
        return bool((info := read_info(path)) and info.reviewed)
    return False


def _is_locked(path: Path) -> bool:
    if is_open_elsewhere(path):
        return True
    try:
        path.open("r+b").close()
    except OSError:
        return True
    return False


def _check_folder(path: Path) -> None:
    probe = _temporary_beside(path.resolve())
    if not probe.parent.is_dir():
        raise GradeError(f"The folder {path.parent} does not exist. Create it, or choose another place with -o.")
    try:
        probe.write_bytes(b"\n")
    except OSError as error:
        raise _unwritable(path, error) from error
    finally:
        if probe.exists():
            probe.unlink()


def _temporary_beside(path: Path) -> Path:
    return path.with_name(f".grade-{secrets.token_hex(6)}.tmp")


def _unwritable(path: Path, error: OSError) -> GradeError:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        advice = "Free some space"
    elif path.exists():
        advice = "Close it if it is open"
    else:
        advice = "Check that the folder exists and that you may write to it"
    return GradeError(
        f"Could not write {path}: {error.strerror or error}. No earlier file was changed. "
        f"{advice}, or choose another place with -o."
    )
