"""A file on disk or inside an archive, and the bytes and text in it."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

import ftfy
import webencodings

from gradecli.core.errors import GradeError
from gradecli.files.limits import Unreadable, check_size

ZIP_SIGNATURE = b"PK\x03\x04"
COMPOUND_SIGNATURE = b"\xd0\xcf\x11\xe0"  # .doc and .xls, and any Office file that has a password
DAMAGED = "The file is damaged or was cut off. Download it again, or ask for a new copy."
LOCKED = "The file is locked with a password. Ask for a copy without one."
_STATED_BY_DEFAULT = ("utf-8", "windows-1252", "replacement")  # programs write these whatever the bytes are


@dataclass(frozen=True, slots=True)
class File:
    parts: tuple[str, ...]  # its path from the input, whose own name comes first
    size: int
    open: Callable[[], IO[bytes]]
    modified: float = 0.0
    problem: str = ""  # why it cannot be read, where that is known beforehand

    @classmethod
    def on_disk(cls, path: Path, parts: tuple[str, ...] = ()) -> "File":
        status = path.stat()
        return cls(parts or (path.name,), status.st_size, lambda: path.open("rb"), status.st_mtime)

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def label(self) -> str:
        return "/".join(self.parts[1:] or self.parts)

    def read(self, limit: int) -> bytes:
        if self.problem:
            raise Unreadable(self.problem)
        check_size(self.size, limit, "The file")
        with reading(), self.open() as stream:
            return stream.read(self.size)

    def signature(self) -> bytes:
        with reading(), self.open() as stream:
            return stream.read(4)


def named_file(path: str | Path) -> File:
    """A file that the user named, which therefore has to exist."""
    path = Path(path)
    try:
        if not path.is_file():
            raise GradeError(f"{path} is not a file." if path.exists() else f"There is no file {path}. Check its name.")
        return File.on_disk(path)
    except OSError as error:
        raise GradeError(f"{path} could not be opened: {error.strerror}.") from error


@contextmanager
def reading() -> Iterator[None]:
    """Turns the ways in which a disk or an archive fails into advice."""
    try:
        yield
    except OSError as error:
        if not error.strerror:
            raise Unreadable(DAMAGED) from error
        raise Unreadable(
            f"The file could not be opened: {error.strerror}. Check that it is downloaded and that you may read it."
        ) from error
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
        raise Unreadable(DAMAGED) from error


@contextmanager
def parsing() -> Iterator[None]:
    """Parsers of binary formats fail on damaged files with any exception at all, even a panic from Rust."""
    try:
        yield
    except (GradeError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise Unreadable(DAMAGED) from error


def decode(data: bytes, stated: str = "") -> str:
    return decode_with_encoding(data, stated)[0].removeprefix("\ufeff")


def decode_with_encoding(data: bytes, stated: str = "") -> tuple[str, str]:
    """The one place where bytes become text. `stated` is the charset that an email, page or RTF font names."""
    known = webencodings.lookup(stated)
    with reading():
        if known and known.name not in _STATED_BY_DEFAULT:
            return webencodings.decode(data, known)[0], known.codec_info.name
        return ftfy.guess_bytes(data)


def is_locked_office_file(data: bytes) -> bool:
    return data.startswith(COMPOUND_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data
