"""A file for each side of each card, with equal faces made once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Final

from cardloom.deck.cards import Card
from cardloom.export.job import Job
from cardloom.typeset.drawing import Drawing

_SIDES: Final = ("front", "back")

MakeFiles = Callable[[Mapping[Drawing, Card]], Iterable[bytes]]
"""Given the distinct faces, each with the first card that has it, makes their files in order."""


def face_files(job: Job, suffix: str, make: MakeFiles) -> Iterator[tuple[str, bytes]]:
    cards: dict[Drawing, Card] = {}
    names: dict[Drawing, list[str]] = {}
    for card, front, back in job.cards:
        for side, drawing in zip(_SIDES, (front, back), strict=True):
            cards.setdefault(drawing, card)
            names.setdefault(drawing, []).append(job.file_name(card, side, suffix))
    for done, (same, file) in enumerate(zip(names.values(), make(cards), strict=True), 1):
        yield from ((name, file) for name in same)
        job.progress("Writing", done, len(names))
