"""A small SQLite file that says what it is, and which version of that."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from gradecli.core.errors import GradeError

_PATIENCE = 2  # seconds, for another process's write


class StorageError(GradeError):
    """The disk has failed us, so the same request may succeed later."""


@dataclass(frozen=True)
class Database:
    title: str
    application_id: int
    version: int
    tables: tuple[str, ...]

    @contextmanager
    def opened(self, path: Path, *, to_write: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on disk when the block ends. To read a file that is not there makes none."""
        place = path if to_write or path.exists() else ":memory:"
        try:
            with closing(sqlite3.connect(place, timeout=_PATIENCE, isolation_level=None)) as connection:
                connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
                connection.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
                self._prepare(connection, path)
                yield connection
                connection.execute("COMMIT" if to_write else "ROLLBACK")
        except sqlite3.OperationalError as error:
            raise StorageError(
                f"Could not use the {self.title} {path}: {error}. Check that its drive is connected and has room."
            ) from error
        except (sqlite3.DatabaseError, ValueError) as error:
            raise self._damaged(path) from error

    def _prepare(self, connection: sqlite3.Connection, path: Path) -> None:
        [(kind, version)] = connection.execute("SELECT * FROM pragma_application_id, pragma_user_version")
        if not kind and not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            stamps = f"PRAGMA application_id = {self.application_id}", f"PRAGMA user_version = {self.version}"
            for statement in (*stamps, *self.tables):
                connection.execute(statement)
        elif kind != self.application_id:
            raise self._damaged(path)
        elif version > self.version:
            raise GradeError(f"{path} has format {version}, from a newer version of grade. Upgrade to read it.")

    def _damaged(self, path: Path) -> GradeError:
        return GradeError(
            f"{path} is damaged, or is not a {self.title}. Go back to an earlier copy, or move it away to start afresh."
        )
