"""Spreads chunks of work over the cores, in order and without reading far ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from gradecli.models.session import usable_cores

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# The text work holds Python's lock, so threads beyond this only wait for it.
_MOST_THREADS = 12


def map_chunks(work: Callable[[list[Item]], Iterable[Answer]], items: Iterable[Item], size: int) -> Iterator[Answer]:
    """onnxruntime releases the lock, so one thread's text work overlaps the others' networks."""
    threads, remaining = min(usable_cores(), _MOST_THREADS), iter(items)
    pending: deque[Future[Iterable[Answer]]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while chunk := list(islice(remaining, size)):
            pending.append(pool.submit(work, chunk))
            if len(pending) > 2 * threads:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
