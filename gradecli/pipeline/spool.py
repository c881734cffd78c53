"""Keeps work on disk between passes, so that memory does not grow with the class."""

import json
from collections.abc import Iterator
from typing import IO, Generic, TypeVar

import msgspec

from gradecli.core.records import Result, Submission

Record = TypeVar("Record", Submission, Result)


class Spool(Generic[Record]):
    """Records in order, in a file that the caller owns. Several passes may be under way at once."""

    def __init__(self, file: IO[bytes], kind: type[Record]) -> None:
        self._file = file
        self._kind: type[Record] = kind
        self._count = 0

    def append(self, record: Record) -> None:
        # Unlike msgspec, json writes the lone surrogates that a damaged file can leave in a text.
        self._file.write(json.dumps(msgspec.to_builtins(record, enc_hook=float)).encode() + b"\n")
        self._count += 1

    def __iter__(self) -> Iterator[Record]:
        position = 0
        for _ in range(self._count):
            self._file.seek(position)
            line = self._file.readline()
            position += len(line)
            yield msgspec.convert(json.loads(line), self._kind)

    def __len__(self) -> int:
        return self._count
