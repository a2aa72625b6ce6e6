"""The places on a free table, and how a card lies in each."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final, NamedTuple

from cardloom.deck.setup import ItemKind, OpeningPile, Point, Setup, names_of
from cardloom.table import Card, Stack, StackView

HAND: Final = "hand"
AREA: Final = "area"
MIDDLE: Final = "table"
MADE: Final = "made-"
"""Starts the name of each stack that was made in play."""

HOLDS_CARDS: Final = ("pile", "row", "bag", "supply")
"""The kinds that cards go into and come out of."""

# Default places for cards, as fractions of the width: side by side, then between.
_SLOTS: Final = tuple(n / 12 for n in (0, 4, 8, 12, 2, 6, 10, 1, 3, 5, 7, 9, 11))
_MIN_GAP: Final = 0.08


class TableItem(NamedTuple):
    """A stack with a place of its own: a pile, or a board, a die, a counter or a label."""

    name: str
    label: str
    words: str
    """Within a sentence."""
    face_up: bool
    kind: ItemKind = "pile"
    seat: int | None = None
    deck: str | None = None
    """The deck whose draw or discard pile it is."""
    opening: OpeningPile | None = None
    only: Card | None = None
    """The one card whose copies it starts with."""

    @property
    def role(self) -> str:
        """Its name without its seat."""
        return self.name if self.seat is None else self.name.removesuffix(str(self.seat))

    def changed_by(self, variables: Mapping[str, Any]) -> TableItem:
        """With the name and the facing that players have given it."""
        label = variables.get("name", self.label)
        words = self.words if label == self.label else _words(label, self.kind)
        return self._replace(
            label=label, words=words, face_up=variables.get("face_up", self.face_up)
        )


def made_item(name: str, variables: Mapping[str, Any]) -> TableItem:
    kind = variables["kind"]
    return TableItem(name, "", _words("", kind), kind != "bag", kind).changed_by(variables)


def deck_piles(cards: Sequence[Card]) -> Iterator[TableItem]:
    printed = filter(None, (card.printed for card in in_printed_order(cards)))
    decks = list(dict.fromkeys(card.deck for card in printed)) or [""]
    for deck in decks:
        suffix = "" if deck == decks[0] else f"-{deck}"
        whose = f"{deck} " if len(decks) > 1 else ""
        label = whose.strip() or "Draw"
        yield TableItem(f"draw{suffix}", label, f"the {whose}draw pile", False, deck=deck)
        yield TableItem(f"discard{suffix}", "Discard", f"the {whose}discard pile", True, deck=deck)


def opening_items(cards: Sequence[Card], setup: Setup, seats: int) -> Iterator[TableItem]:
    for opening in setup.piles:
        key, index = opening.entry
        role = f"pile-{opening.name}" if key == "piles" else f"{opening.kind}-{index + 1}"
        parts: list[tuple[str, str, Card | None]] = [(role, opening.name, None)]
        if opening.each_card:
            distinct = {c.key: c for c in in_printed_order(cards) if chooses(opening, c)}
            parts = [
                (f"{role}/{card.key}{'/' if opening.each_seat else ''}", str(card), card)
                for card in distinct.values()
            ]
        for seat in range(seats) if opening.each_seat else [None]:
            for name, label, only in parts:
                yield TableItem(
                    name if seat is None else f"{name}{seat}",
                    label,
                    _words(label, opening.kind),
                    opening.face_up,
                    opening.kind,
                    seat,
                    opening=opening,
                    only=only,
                )


def chooses(opening: OpeningPile, card: Card) -> bool:
    is_listed = any(is_called(card, name) for name in opening.listed)
    return is_listed or bool(opening.cards and opening.cards.takes(card.printed))


def is_called(card: Card, name: str) -> bool:
    return card.printed is not None and name in names_of(card.printed)


def in_printed_order(cards: Sequence[Card]) -> list[Card]:
    return sorted(cards, key=lambda card: card.printed.project_card if card.printed else 0)


def _words(label: str, kind: str) -> str:
    if not label or kind == "label":
        return f"a {kind}"
    return f"the {label}" if label.casefold().endswith(kind) else f"the {label} {kind}"


def is_loose(stack: Stack | StackView) -> bool:
    """Whether its cards lie anywhere: at their variable `mm`, or at `x` and `y` from 0 to 1."""
    return stack.role in (AREA, MIDDLE)


def in_public(stack: Stack, card: Card) -> bool:
    return not stack.private and not card.face_down


def put_card(
    card: Card,
    target: Stack,
    *,
    face_up: bool,
    at: tuple[float, float] | None = None,
    mm: Point | None = None,
    index: int | None = None,
) -> None:
    """Put down a card that is in no stack. It keeps its counters while it stays in sight."""
    card_vars = target.table.vars_of(card)
    lasting = ["counters", "angle"] if is_loose(target) else []
    if target.name.startswith(MADE) and face_up:
        lasting = ["counters"]
    kept = {name: card_vars[name] for name in lasting if name in card_vars}
    card_vars.clear()
    if is_loose(target) and mm:
        card_vars["mm"] = mm
    elif is_loose(target):
        card_vars["x"], card_vars["y"] = at or (_free_slot(target), 0.5)
    card_vars.update(kept)
    cards = list(target.cards)
    cards.insert(len(cards) if index is None else index, card.up if face_up else card.down)
    target.cards = tuple(cards)


def _free_slot(stack: Stack) -> float:
    taken = [own["x"] for card in stack if "x" in (own := stack.table.vars_of(card))]
    free = (x for x in _SLOTS if all(abs(x - each) > _MIN_GAP for each in taken))
    return round(next(free, _SLOTS[len(taken) % len(_SLOTS)]), 3)
