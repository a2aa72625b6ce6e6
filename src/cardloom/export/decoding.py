"""Decoding many pictures on several threads, within a budget of memory."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from cardloom.workers import cores

_MAX_PIXELS_AT_ONCE = 10_000_000
"""A pixel takes about 16 bytes while it is decoded, reduced and encoded."""

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


def decoding_map(
    function: Callable[[_Item], _Result], items: Iterable[_Item], most_pixels: int
) -> Iterator[_Result]:
    """As `map`, where no item's picture has more than `most_pixels`."""
    threads = max(1, min(cores(), _MAX_PIXELS_AT_ONCE // most_pixels))
    # `Executor.map` would start every item, and hold every result until it is read.
    pending: deque[Future[_Result]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > threads + 1:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
