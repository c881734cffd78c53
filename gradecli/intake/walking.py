"""Lists the files in a folder or archive, at any depth. Nothing is ever unpacked to a path that an archive names."""

import io
import os
import re
import shutil
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from gradecli.files import limits
from gradecli.files.file import LOCKED, File, parsing, reading
from gradecli.files.limits import Unreadable

_CLUTTER = re.compile(r"__MACOSX|~\$.*|\..*|Thumbs\.db|desktop\.ini|Icon\r|~.*\.tmp|.*:Zone\.Identifier", re.IGNORECASE)
_PACKAGES = (".pages", ".rtfd")  # folders that a Mac shows as one document
_OPEN_ARCHIVES = 8
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800


def is_clutter(name: str) -> bool:
    """What operating systems and editors leave behind."""
    return name not in (".", "..") and bool(_CLUTTER.fullmatch(name))


@dataclass
class _Allowance:
    """What an archive, with those inside it, may still hold."""

    size: int = limits.ARCHIVE_BYTES
    entries: int = limits.ARCHIVE_ENTRIES

    def spend(self, entries: list[zipfile.ZipInfo]) -> None:
        size = sum(entry.file_size for entry in entries)
        if size > self.size or len(entries) > self.entries:
            raise Unreadable(
                f"The archive is past the limit of {limits.ARCHIVE_BYTES // limits.MEGABYTE:,} MB unpacked or "
                f"{limits.ARCHIVE_ENTRIES:,} files. If you trust it, unpack it and grade the folder."
            )
        self.size -= size
        self.entries -= len(entries)


class Walker:
    """The files it lists can be opened until it is closed. It keeps only the last few archives open."""

    def __init__(self) -> None:
        self._open: dict[File, tuple[zipfile.ZipFile, ExitStack]] = {}

    def files(self, path: Path) -> list[File]:
        """In the order of a file manager. A folder or archive that cannot be opened is a file with a `problem`."""
        top = (_tidy(Path(os.path.abspath(path)).name),)  # noqa: PTH100 (a link keeps its own name)
        found = _folder(path, top) if path.is_dir() and path.suffix not in _PACKAGES else [_disk_file(path, top)]
        return sorted((inner for file in found for inner in self._expand(file, _Allowance(), 1)), key=_natural_order)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1][1].close()

    def _expand(self, file: File, allowance: _Allowance, depth: int) -> Iterator[File]:
        if file.suffix != ".zip" or file.problem:
            yield file
            return
        try:
            if depth > limits.ARCHIVE_DEPTH:
                raise Unreadable(f"Archives are nested past the limit of {limits.ARCHIVE_DEPTH}. Unpack this one.")
            entries = self._archive(file, depth).infolist()
            allowance.spend(entries)
        except Unreadable as error:
            yield replace(file, problem=str(error))
            return
        members = list(self._members(file, entries, depth))
        if not members:
            yield replace(file, problem="The archive holds no files. Download it again, or ask for a new copy.")
        for member in members:
            yield from self._expand(member, allowance, depth + 1)

    def _members(self, archive: File, entries: list[zipfile.ZipInfo], depth: int) -> Iterator[File]:
        packages = set()
        for entry in entries:
            name = _entry_name(entry)
            parts = [part for part in name.split("/") if part not in ("", ".", "..")]
            if name.endswith("/") or not parts or any(map(is_clutter, parts)):
                continue
            end = next((index for index, part in enumerate(parts, 1) if part.endswith(_PACKAGES)), len(parts))
            path = (*archive.parts, *parts[:end])
            if path not in packages:
                opener = partial(self._open_entry, archive, entry, depth)
                yield File(path, entry.file_size, opener, _entry_time(entry), _entry_problem(entry))
            if end < len(parts):
                packages.add(path)

    def _open_entry(self, archive: File, entry: zipfile.ZipInfo, depth: int) -> IO[bytes]:
        with parsing():
            return self._archive(archive, depth).open(entry)

    def _archive(self, file: File, depth: int) -> zipfile.ZipFile:
        opened = self._open.pop(file, None) or _open_archive(file, nested=depth > 1)
        self._open[file] = opened
        if len(self._open) > _OPEN_ARCHIVES:
            self._open.pop(next(iter(self._open)))[1].close()
        return opened[0]


def _open_archive(file: File, *, nested: bool) -> tuple[zipfile.ZipFile, ExitStack]:
    with parsing(), reading(), ExitStack() as stack:
        stream = stack.enter_context(file.open())
        if nested:  # seeking within a compressed entry starts again from its beginning
            copy = stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(stream, copy)
            stream.close()
            stream = copy
        return stack.enter_context(zipfile.ZipFile(stream)), stack.pop_all()


def _folder(root: Path, top: tuple[str, ...]) -> Iterator[File]:
    seen = set()
    pending = [(root, top)]
    while pending:
        folder, parts = pending.pop()
        try:
            with reading():
                real = folder.resolve()
                children = [] if real in seen else sorted(folder.iterdir())
                seen.add(real)
                folders = {child for child in children if child.is_dir() and child.suffix not in _PACKAGES}
        except Unreadable as error:
            yield File(parts, 0, io.BytesIO, problem=str(error))
            continue
        for child in (child for child in children if not is_clutter(child.name)):
            if child not in folders:
                yield _disk_file(child, (*parts, _tidy(child.name)))
            elif not (child.is_symlink() and _overlaps(child.resolve(), root.resolve())):
                pending.append((child, (*parts, _tidy(child.name))))


def _overlaps(target: Path, root: Path) -> bool:
    """A link to a folder inside the input would repeat it, and a link to one above it would loop."""
    return target.is_relative_to(root) or root.is_relative_to(target)


def _disk_file(path: Path, parts: tuple[str, ...]) -> File:
    try:
        with reading():
            file = File.on_disk(path, parts)
    except Unreadable as error:
        return File(parts, 0, io.BytesIO, problem=str(error))
    return file if path.is_file() or path.is_dir() else replace(file, problem="This is not an ordinary file.")


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _tidy(name.replace("\\", "/"))


def _entry_time(entry: zipfile.ZipInfo) -> float:
    return time.mktime((*entry.date_time, 0, 0, -1))


def _entry_problem(entry: zipfile.ZipInfo) -> str:
    if entry.flag_bits & _ENCRYPTED:
        return LOCKED
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
        return "The archive is compressed in an unusual way. Unpack it, and grade the folder."
    return ""


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _natural_order(file: File) -> list[str]:
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part.casefold()) for part in file.parts]
