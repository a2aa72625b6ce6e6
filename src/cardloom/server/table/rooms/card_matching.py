"""Which card of an edited deck is which card of the deck before it.

A key cannot say: it is `row 7` when two rows share a title, and it changes with a title.
"""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from difflib import SequenceMatcher
from typing import Any, Final, NamedTuple

from cardloom.table import Card

_ROW_KEY: Final = re.compile(r"([^:]*):row (\d+)(?:/.*)?")
_NUMBER: Final = re.compile(r"-?[\d.]+")
_TELLING_LENGTH: Final = 12
_MAX_COMPARISONS: Final = 40_000


class CardRecord(NamedTuple):
    """What is stored of a card, to know it again after an edit."""

    deck: str
    name: str
    row: int
    cases: str
    """Its loop cases."""
    cells: Mapping[str, str]
    copies: int


Records = Mapping[str, CardRecord]
"""By key."""


def records_of(cards: Iterable[Card]) -> Records:
    copies = Counter(cards)
    return {
        card.key: CardRecord(
            printed.deck,
            card.name,
            printed.row,
            "/".join(printed.loop.values()),
            {column: str(cell) for column, cell in printed.cells.items()},
            count,
        )
        for card, count in copies.items()
        if (printed := card.printed)
    }


def records_from_names(faces: Mapping[str, Any], now: Records) -> Records:
    """For a room that was stored with no records: a saved game has only keys and names."""
    names = {key: face["name"] for key, face in faces.items() if ":" in key}
    if all(key in now and now[key].name == name for key, name in names.items()):
        return now
    records = {}
    for key, name in names.items():
        row = int(found[2]) if (found := _ROW_KEY.fullmatch(key)) else 0
        records[key] = CardRecord(key.partition(":")[0], name, row, "", {}, 0)
    return records


def is_row_key(key: str) -> bool:
    """Whether it names a place in the sheet, and so whichever card is now there."""
    return bool(_ROW_KEY.fullmatch(key))


def match_keys(old: Records, new: Records) -> dict[str, str]:
    """The new key of each card that survives."""
    matcher = _CardMatcher(old, new)
    content = matcher.content
    matcher.pair_equal(lambda key, card: not is_row_key(key) and (key, content(card)))
    matcher.pair_equal(lambda _, card: (card.deck, content(card)))
    matcher.pair_equal(lambda key, _: not is_row_key(key) and key)
    matcher.pair_equal(lambda _, card: content(card))
    if matcher.columns:
        matcher.pair_namesakes()
        matcher.pair_in_place()
        matcher.pair_renamed()
    return matcher.found


class _CardMatcher:
    """Each pass pairs some of the cards that the surer passes before it left."""

    def __init__(self, old: Records, new: Records) -> None:
        self._old, self._new = (
            dict(sorted(cards.items(), key=lambda item: (item[1].row, item[0])))
            for cards in (old, new)
        )
        before, after = ({c for card in each.values() for c in card.cells} for each in (old, new))
        self.columns = sorted(before & after)
        """Adding or removing a column changes no card's identity."""
        uses = Counter(cell for card in old.values() for cell in card.cells.values())
        self._telling = {c for c, n in uses.items() if n == 1 and len(c) >= _TELLING_LENGTH}
        """Texts that one card alone had, such as its rules. Short cells are alike by chance."""
        self._names_only = any(not card.copies for card in old.values())
        self.found: dict[str, str] = {}

    def content(self, card: CardRecord) -> Hashable:
        if self._names_only:
            return (card.name,)
        return card.cases, *map(card.cells.get, self.columns), "" if self.columns else card.name

    def pair_equal(self, signature: Callable[[str, CardRecord], Hashable]) -> None:
        """In the order of their rows. A false signature pairs nothing."""
        for before, after in self._groups(signature, signature):
            self.found.update(zip(before, after, strict=False))

    def pair_namesakes(self) -> None:
        def signature(_: str, card: CardRecord) -> Hashable:
            return card.deck, card.cases, card.name

        # Among several of one name, a card that was edited in place comes first.
        self._pair_in_gaps(lambda was, now, _: self._old[was].name == self._new[now].name)
        for before, after in self._groups(signature, signature):
            self._pair_likeliest(before, after, lambda *_: True)

    def pair_in_place(self) -> None:
        """Rows that lie between the same two surviving rows, and are not too different.

        Besides its name, one number may have changed. Other words make it another card.
        """

        def fits(was: str, now: str, is_one_for_one: bool) -> bool:
            shared, changed = self._compare(self._old[was], self._new[now])
            words = [cell for cell in changed if not _NUMBER.fullmatch(cell)]
            is_plausible = is_one_for_one or len(changed) < len(self.columns)
            return (is_plausible and len(changed) <= 2 and len(words) <= 1) or shared > 0

        self._pair_in_gaps(fits)

    def pair_renamed(self) -> None:
        """A row that has moved too, as in a sorted sheet, but whose other cells are its own."""

        def signature(_: str, card: CardRecord) -> Hashable:
            cells = ((column, card.cells.get(column)) for column in self.columns)
            rest = [(column, cell) for column, cell in cells if cell and cell != card.name]
            return len(rest) > 1 and (card.deck, card.cases, *rest)

        uses = Counter(signature(*each) for each in self._old.items())
        for before, after in self._groups(signature, signature):
            if len(after) == 1 == uses[signature("", self._old[before[0]])]:
                self.found[before[0]] = after[0]

    def _pair_in_gaps(self, fits: Callable[[str, str, bool], bool]) -> None:
        # By deck, each surviving row's old and new number.
        anchors: dict[str, set[tuple[int, int]]] = defaultdict(set)
        for was, now in self.found.items():
            anchors[self._old[was].deck].add((self._old[was].row, self._new[now].row))

        def gap(side: int, neighbour: int) -> Callable[[str, CardRecord], Hashable]:
            ordered = {d: sorted(each, key=lambda rows: rows[side]) for d, each in anchors.items()}

            def signature(_: str, card: CardRecord) -> Hashable:
                rows = ordered.get(card.deck, [])
                index = bisect(rows, card.row, key=lambda rows: rows[side]) + neighbour
                return card.deck, card.cases, rows[index] if 0 <= index < len(rows) else None

            return signature

        for neighbour in (-1, 0):  # The surviving row above, then the one below.
            for before, after in self._groups(gap(0, neighbour), gap(1, neighbour)):
                self._pair_likeliest(before, after, fits)

    def _pair_likeliest(
        self,
        before: list[str],
        after: list[str],
        fits: Callable[[str, str, bool], bool],
    ) -> None:
        def unlikeness(pair: tuple[int, int]) -> tuple[float, ...]:
            was, now = self._old[before[pair[0]]], self._new[after[pair[1]]]
            alike = SequenceMatcher(None, was.name, now.name).ratio()
            return len(self._compare(was, now)[1]), -alike, abs(pair[0] - pair[1])

        is_one_for_one = len(before) == len(after)
        reach = _MAX_COMPARISONS // len(before)
        pairs = [
            (i, j)
            for i, key in enumerate(before)
            for j in range(max(i - reach, 0), min(i + reach + 1, len(after)))
            if fits(key, after[j], is_one_for_one and i == j)
        ]
        taken = set()
        for i, j in sorted(pairs, key=unlikeness):
            if before[i] not in self.found and j not in taken:
                self.found[before[i]] = after[j]
                taken.add(j)

    def _compare(self, was: CardRecord, now: CardRecord) -> tuple[int, list[str]]:
        """How many telling cells they share, and each cell that differs, as it was or now is."""
        pairs = [(was.cells.get(column), now.cells.get(column)) for column in self.columns]
        shared = sum(a == b and a in self._telling for a, b in pairs)
        return shared, [b or a or "" for a, b in pairs if a != b]

    def _groups(
        self,
        old_signature: Callable[[str, CardRecord], Hashable],
        new_signature: Callable[[str, CardRecord], Hashable],
    ) -> list[tuple[list[str], list[str]]]:
        """The old and new keys that are yet to be paired, for each signature that both have."""
        groups: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
        taken = set(self.found.values())
        for key, card in self._old.items():
            if key not in self.found:
                groups[old_signature(key, card)][0].append(key)
        for key, card in self._new.items():
            if key not in taken:
                groups[new_signature(key, card)][1].append(key)
        return [group for signature, group in groups.items() if signature and all(group)]
