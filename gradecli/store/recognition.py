"""Tells our reports from other files, and untouched reports from edited ones, without reading their results."""

import csv
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from gradecli.core.errors import GradeError

FORMAT = 2
DATA_SHEET = "grade-data"
CHECK_COLUMN = "row_check"
_RESULT_LINE = re.compile(rb'"status": ?"[a-z-]+", ?"words": ?\d')
_HEAD = 1 << 16
_UNREADABLE = (OSError, BadZipFile, KeyError, ValueError, EOFError, RuntimeError, zlib.error, csv.Error)


def is_report(path: Path) -> bool:
    """Whether a scoring run wrote this file, whatever it is called now and whoever has saved it since."""
    try:
        match path.suffix.lower():
            case ".xlsx" | ".xlsm":
                return f'name="{DATA_SHEET}"'.encode() in _head_of_member(path, "xl/workbook.xml")
            case ".csv":
                header = _head(path).partition(b"\n")[0]
                return CHECK_COLUMN.encode() in header and b"text_hash" in header
            case ".jsonl":
                return _RESULT_LINE.search(_head(path).partition(b"\n")[0]) is not None
    except _UNREADABLE:
        pass
    return False


def is_unedited(path: Path) -> bool:
    """Whether a workbook or a .csv report is still as it was written."""
    try:
        if path.suffix.lower() == ".csv":
            with path.open(encoding="utf-8-sig", newline="") as file:
                rows = csv.reader(file)
                return next(rows, [])[-1:] == [CHECK_COLUMN] and all(row[-1:] == [row_check(row[:-1])] for row in rows)
        with ZipFile(path) as archive:
            return archive.comment == _checksum_of(archive)
    except _UNREADABLE:
        return False


def check_format(version: int) -> None:
    if version > FORMAT:
        raise GradeError(f"This report has format {version}, from a newer version of grade. Upgrade to read it.")


def add_checksum(workbook: Path) -> None:
    """Put a digest of the workbook in its zip comment. Any program that saves the file drops or outdates it."""
    with ZipFile(workbook, "a") as archive:
        archive.comment = _checksum_of(archive)


def row_check(cells: Sequence[str]) -> str:
    # The leading letter stops a spreadsheet from taking it for a number.
    return f"r{zlib.crc32(json.dumps(cells).encode()):08x}"


def _checksum_of(archive: ZipFile) -> bytes:
    members = json.dumps([(member.filename, member.CRC) for member in archive.infolist()])
    return b"grade " + hashlib.sha256(members.encode()).hexdigest()[:16].encode()


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD)


def _head_of_member(path: Path, name: str) -> bytes:
    with ZipFile(path) as archive, archive.open(name) as member:
        return member.read(_HEAD)
