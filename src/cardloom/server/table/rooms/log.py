"""A room's log, as words: an event would keep its cards' whole project in memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardloom.server.table.scene_builder import SceneBuilder
from cardloom.table import Event


class LogLine(NamedTuple):
    text: str
    """What spectators read; empty if it is not for them."""
    by_seat: Mapping[str, str]
    """By its number, what each seat reads instead."""


def worded(
    log: Iterable[Event | str], builder: SceneBuilder, names: Sequence[str]
) -> Iterator[LogLine]:
    for each in log:
        text, *own = ("".join(builder.log([each], n, names)) for n in (None, *range(len(names))))
        if text or any(own):
            yield LogLine(text, {str(seat): line for seat, line in enumerate(own) if line != text})


def read_by(seat: int | None, log: Iterable[LogLine]) -> list[str]:
    return [text for line in log if (text := line.by_seat.get(str(seat), line.text))]
