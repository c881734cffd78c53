"""Keeps a class's hashed words on disk, so that memory does not grow with it and no essay is hashed twice."""

import weakref
from array import array
from contextlib import suppress
from io import SEEK_END
from tempfile import TemporaryFile
from typing import IO

import numpy as np
from numpy.typing import NDArray


def _discard(file: IO[bytes]) -> None:
    with suppress(OSError):  # closing writes what is left, which a full disk refuses
        file.close()


class HashFile:
    """A list of arrays of 32-bit hashes, in a file that has no name."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115 (it lasts as long as this object)
        weakref.finalize(self, _discard, self._file)
        self._offsets = array("q", [0])

    def append(self, hashes: NDArray[np.unsignedinteger]) -> None:
        self._file.seek(0, SEEK_END)
        self._offsets.append(self._offsets[-1] + self._file.write(hashes.astype(np.uint32).tobytes()))

    def __getitem__(self, index: int) -> NDArray[np.uint32]:
        start, end = self._offsets[index], self._offsets[index + 1]
        self._file.seek(start)
        return np.frombuffer(self._file.read(end - start), np.uint32)
