"""A Dvorak deck with inheritance worked out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from cardloom.deck.problems import Span
from cardloom.dvorak.records import DddRecord


@dataclass(frozen=True, kw_only=True)
class DvorakCard:
    tag: str
    """In lower case, and unique in the deck."""
    attributes: Mapping[str, str]
    """All of `attributes.DEFAULTS`, and the card's `x-` fields with their prefix.

    `MARKUP` values are clean HTML. `COLOURS` are `#rrggbb`, a see-through one blended with what
    lies under it. `PICTURES`, and the `src` of each `img`, are empty, an address, or a path from
    the folder that the deck's file name starts in. So is a `layout` that ends in `.goblin`.
    """
    see_through: Mapping[str, str]
    """The colours that are not opaque, as `#rrggbbaa`."""
    category: str
    """The first parent's name, as clean HTML."""
    family: str
    """The grandparent's name, as clean HTML."""
    count: int
    plays_as: str
    """`action`, `thing` or `rule`."""
    span: Span
    places: Mapping[str, Span]
    """Where each attribute that is not a default was set."""

    def place(self, attribute: str) -> Span:
        return self.places.get(attribute, self.span)


@dataclass(frozen=True, kw_only=True)
class DvorakDeck:
    title: str
    """The deck's name as plain text; empty if it sets none."""
    cards: tuple[DvorakCard, ...]
    """In printing order, each once, those with a count of 0 too."""
    root: DvorakCard
    """The `deck` record, finished like a card: the look of the rule book."""
    rules: str
    """The rule book, as clean HTML."""
    metadata: Mapping[str, str]
    """The deck's `authors`, `date`, `players`, `rating`, `status` and `x-` fields."""
    records: tuple[DddRecord, ...]
    """The records as written, imports included and blocks merged, for `write_ddd`."""
