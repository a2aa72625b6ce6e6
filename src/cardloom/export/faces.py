"""A file for each side of each card, with equal faces made once."""

from __future__ import annotations

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Final

from cardloom.deck.cards import Card
from cardloom.deck.formula_escape import guarded
from cardloom.export.drawn import DrawnCard
from cardloom.export.job import Job
from cardloom.export.names import file_words
from cardloom.export.options import ExportError
from cardloom.typeset.drawing import Drawing

MakeFiles = Callable[[Mapping[Drawing, Card]], Iterable[bytes]]
"""Given the distinct faces, each with the first card that has it, makes their files in order."""

QUANTITIES: Final = "quantities.csv"
_MAX_STEM_BYTES = 250
"""With its suffix, the longest name that file systems take."""
_SIDES: tuple[str, ...] = ("front", "back")


def face_files(job: Job, suffix: str, make: MakeFiles) -> Iterator[tuple[str, bytes]]:
    options = job.options
    is_counted = options.distinct or "{count}" in options.names
    counts = quantities(job.cards) if is_counted else dict.fromkeys(job.cards, 1)
    files = {key: stem + suffix for key, stem in _stems(job, counts).items()}
    cards: dict[Drawing, Card] = {}
    names: dict[Drawing, dict[str, None]] = {}
    for (drawn, side), name in files.items():
        cards.setdefault(getattr(drawn, side), drawn.card)
        names.setdefault(getattr(drawn, side), {})[name] = None
    job.progress("Writing", 0, len(names))
    for done, (same, file) in enumerate(zip(names.values(), make(cards), strict=True), 1):
        yield from ((name, file) for name in same)
        job.progress("Writing", done, len(names))
    if options.distinct:
        rows = ((d.card, n, files[d, "front"], files[d, "back"]) for d, n in counts.items())
        yield QUANTITIES, quantity_list(("front", "back"), rows)


def quantities(cards: Iterable[DrawnCard]) -> dict[DrawnCard, int]:
    """The first of each deck's cards that look alike on both sides, and how many do."""
    firsts: dict[tuple[str, Drawing, Drawing], DrawnCard] = {}
    return Counter(firsts.setdefault((d.card.deck, d.front, d.back), d) for d in cards)


def quantity_list(
    headings: Sequence[str], rows: Iterable[tuple[Card, int, *tuple[str | int, ...]]]
) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["deck", "name", "quantity", *headings])
    for card, *rest in rows:
        writer.writerow(guarded(str(value)) for value in (card.deck, card.name, *rest))
    return text.getvalue().encode("utf-8", "replace")


def _stems(job: Job, counts: Mapping[DrawnCard, int]) -> dict[tuple[DrawnCard, str], str]:
    """Each side's file. With `distinct`, a picture takes the name of the first card to have it."""
    users: dict[object, list[tuple[DrawnCard, str]]] = {}
    for drawn in counts:
        for side in _SIDES:
            picture = drawn.card.deck, getattr(drawn, side)
            users.setdefault(picture if job.options.distinct else (drawn, side), []).append(
                (drawn, side)
            )
    labels = _labels(counts, job.options.names)
    sizes = Counter(drawn.card.deck for drawn in job.cards)
    owners: dict[str, Card] = {}
    stems: dict[tuple[DrawnCard, str], str] = {}
    for sharers in users.values():
        drawn, side = sharers[0]
        card, count = drawn.card, sum(counts[each] for each in dict(sharers))
        # A back that a whole deck shares is named after the deck.
        is_decks = side == "back" and len(sharers) > 1 and count == sizes[card.deck]
        if job.options.names:
            stem = job.options.names.format(
                deck=file_words(card.deck),
                name=file_words(card.deck) if is_decks else labels[drawn],
                number=f"{card.project_card:0{len(str(job.cards[-1].card.project_card))}}",
                side=side,
                face="face" if side == "front" else side,
                count=count,
            )
        else:
            stem = f"{job.deck_stem(card) if is_decks else job.stem(card)}-{side}"
        if len(stem.encode()) > _MAX_STEM_BYTES:
            raise ExportError(f"`names` makes too long a name, `{stem[:40]}...`; shorten it")
        if stem.casefold() in owners:
            is_own = owners[stem.casefold()] is card
            fix = "{side} or {face}" if is_own else "{number}"
            raise ExportError(f"`names` gives two pictures the name `{stem}`; add {fix} to it")
        owners[stem.casefold()] = card
        stems |= dict.fromkeys(sharers, stem)
    return stems


def _labels(cards: Iterable[DrawnCard], pattern: str) -> dict[DrawnCard, str]:
    """What `{name}` stands for. A shop pairs sides by it, so a repeated one is numbered."""
    uses: Counter[tuple[str, str]] = Counter()
    labels = {}
    for drawn in cards:
        card = drawn.card
        cases = (case for case in card.loop.values() if case not in card.name.split())
        name = file_words(" ".join((card.name, *cases)))
        key = card.deck if "{deck}" in pattern else "", name.casefold()
        uses[key] += 1
        labels[drawn] = name if uses[key] == 1 or "{number}" in pattern else f"{name}~{uses[key]}"
    return labels
