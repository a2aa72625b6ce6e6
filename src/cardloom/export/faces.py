"""A file for each side of each card, with equal faces made once."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping

from cardloom.deck.cards import Card
from cardloom.export.job import Job
from cardloom.typeset.drawing import Drawing

MakeFiles = Callable[[Mapping[Drawing, Card]], Iterable[bytes]]
"""Given the distinct faces, each with the first card that has it, makes their files in order."""


def face_files(job: Job, suffix: str, make: MakeFiles) -> Iterator[tuple[str, bytes]]:
    cards: dict[Drawing, Card] = {}
    names: dict[Drawing, list[str]] = {}
    for card, front, back in job.cards:
        cards.setdefault(front, card)
        cards.setdefault(back, card)
        names.setdefault(front, []).append(job.file_name(card, "front", suffix))
        names.setdefault(back, []).append(job.file_name(card, "back", suffix))
    for done, (same, file) in enumerate(zip(names.values(), make(cards), strict=True), 1):
        yield from ((name, file) for name in same)
        job.progress("Writing", done, len(names))
