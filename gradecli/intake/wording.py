"""Pieces of intake's messages."""

from collections.abc import Sequence

_LISTED = 10


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
