"""Ends a command tidily when the machine fails it or tells it to stop."""

import errno
import signal
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from typer import secho

from gradecli.core.errors import GradeError, GradeWarning
from gradecli.core.printable import printable

_STOPS = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK") if hasattr(signal, name)
]
_NO_ROOM = {getattr(errno, name) for name in ("ENOSPC", "EFBIG", "EDQUOT") if hasattr(errno, name)}


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """By default these end the process at once, which would leave essays in temporary files."""
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in _STOPS if is_main and signal.getsignal(number) == signal.SIG_DFL]  # nohup's stays

    def stop(number: int, _: FrameType | None) -> None:
        for each in taken:  # a closing terminal sends several, and a second would cut the tidying short
            signal.signal(each, signal.SIG_IGN)
        raise SystemExit(128 + number)

    for number in taken:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def showing_warnings_last() -> Iterator[None]:
    ours: list[str] = []
    with warnings.catch_warnings(action="always", category=GradeWarning):
        show = warnings.showwarning

        def keep(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
            ours.append(str(message)) if category is GradeWarning else show(message, category, *place, **more)

        warnings.showwarning = keep
        try:
            yield
        finally:
            for message in dict.fromkeys(ours):
                secho(f"Warning: {printable(message)}", err=True, fg="yellow")


@contextmanager
def explaining_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GradeError(_explained(error)) from error
    except MemoryError as error:
        raise GradeError("The computer ran out of memory. Close other programs, or grade the work in parts.") from error
    except UnicodeEncodeError as error:
        raise GradeError(f"This system cannot hold the name {error.object[:80]}. Use a UTF-8 locale.") from error
    except RuntimeError as error:
        if str(error).startswith("Symlink loop"):  # Python before 3.13 has no OSError for it
            raise GradeError(f"{error}. Remove that link, or choose another name.") from error
        if str(error) == "can't start new thread":
            raise GradeError("The computer could not start another thread. Close other programs.") from error
        raise


def _explained(error: OSError) -> str:
    from tempfile import gettempdir

    if error.filename:
        return f"{error.filename}: {error.strerror}." + " Free some space." * (error.errno in _NO_ROOM)
    if error.errno in _NO_ROOM:  # only the temporary files and the output have no name
        return (
            f"Could not write to the temporary folder {gettempdir()}, or to the output: {error.strerror}. "
            "Free some space, or set TMPDIR to a folder that has more."
        )
    return f"{error.strerror or error}."
