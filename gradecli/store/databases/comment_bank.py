"""The comments that a teacher has written, to use again in any class. One file for each user of the computer."""

import time
from collections.abc import Iterable
from pathlib import Path

from platformdirs import user_data_path

from gradecli.store.databases.database import Database

_BANK = Database(
    "comment bank",
    application_id=0x6772426B,
    version=1,
    tables=("CREATE TABLE comments (text TEXT PRIMARY KEY, uses INTEGER NOT NULL, last_used REAL NOT NULL)",),
)


class CommentBank:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_data_path("grade", appauthor=False) / "comments.sqlite"

    def comments(self) -> list[str]:
        """The most used first."""
        with _BANK.opened(self.path) as bank:
            return [text for (text,) in bank.execute("SELECT text FROM comments ORDER BY uses DESC, last_used DESC")]

    def add(self, comments: Iterable[str]) -> None:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _BANK.opened(self.path, to_write=True) as bank:
            bank.executemany(
                "INSERT INTO comments VALUES (?, 1, ?) "
                "ON CONFLICT(text) DO UPDATE SET uses = uses + 1, last_used = excluded.last_used",
                [(comment, time.time()) for comment in comments],
            )

    def remove(self, comment: str) -> None:
        with _BANK.opened(self.path, to_write=True) as bank:
            bank.execute("DELETE FROM comments WHERE text = ?", (comment,))
