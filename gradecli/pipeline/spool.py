"""Keeps results on disk between passes, so that memory does not grow with the class."""

import json
from collections.abc import Iterator
from typing import IO

from gradecli.core.records import Result


class Spool:
    """Results in order, in a file that the caller owns. Several passes may be under way at once."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._count = 0

    def append(self, result: Result) -> None:
        self._file.write(json.dumps(result.to_json()).encode() + b"\n")
        self._count += 1

    def __iter__(self) -> Iterator[Result]:
        position = 0
        for _ in range(self._count):
            self._file.seek(position)
            line = self._file.readline()
            position += len(line)
            yield Result.from_json(json.loads(line))

    def __len__(self) -> int:
        return self._count
