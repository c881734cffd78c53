"""What `grade evaluate` was asked, beyond how to score."""

from dataclasses import dataclass

SMALLEST_GROUP = 20


@dataclass(frozen=True, kw_only=True)
class Request:
    """Each field is the command-line option of the same name."""

    human: tuple[str, ...] = ()
    prompt_column: str | None = None
    only: tuple[str, ...] = ()
    by: tuple[str, ...] = ()
    smallest_group: int = SMALLEST_GROUP
    skip_trained: bool = False
