"""A flat list of cards, as MUSH and wiki texts hold them, to records."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from cardloom.deck.colors import contrast
from cardloom.deck.css_colors import CssColor, parse_css_color
from cardloom.deck.problems import Problem, Span
from cardloom.dvorak.limits import MAX_CARDS, MAX_COUNT, limit_error
from cardloom.dvorak.markup import as_plain
from cardloom.dvorak.records import DddRecord, fresh_tag

BAR = "bar-background-colour"
_BARS = {"action": "#600", "thing": "#006"}
_OTHER_BAR = "#666"


class ListedCard(NamedTuple):
    kind: str
    """The card's type, as HTML; empty for a special rule."""
    values: Mapping[str, str]


@dataclass
class Listing:
    deck: dict[str, str] = field(default_factory=dict)
    cards: list[ListedCard] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def warn_skipped(self, message: str, fix: str, span: Span) -> None:
        if len(self.problems) == MAX_CARDS:
            raise limit_error(f"over {MAX_CARDS:,} lines cannot be read", fix, span)
        self.problems.append(Problem("V010", message, fix, span))

    def records(self) -> list[DddRecord]:
        """The deck, a category for each type, then the cards with identical ones folded."""
        records = {"deck": DddRecord.of("deck", self.deck)}
        categories = {"": ("deck", _OTHER_BAR)}
        kinds: dict[str, list[ListedCard]] = {}
        for card in self.cards:
            kinds.setdefault(card.kind, []).append(card)
        for kind, cards in kinds.items():
            if kind:
                word = as_plain(kind).lower()
                tag = word if word in _BARS and word not in records else fresh_tag(word, records)
                bar = _most_common(_bar_colour(card) for card in cards)
                values = {"name": kind, **_bar_attributes(bar, _OTHER_BAR), **_plays_as(word, tag)}
                records[tag] = DddRecord.of(tag, values)
                categories[kind] = tag, bar
        counts = Counter((card.kind, _sorted_values(card)) for card in self.cards)
        for (kind, pairs), copies in counts.items():
            parent, usual_bar = categories[kind]
            values = {"parent": parent, **dict(pairs)}
            values |= _bar_attributes(values.pop(BAR), usual_bar)
            for done in range(0, copies, MAX_COUNT):
                count = {"count": str(min(copies - done, MAX_COUNT))} if copies > 1 else {}
                tag = fresh_tag(as_plain(values["name"]), records)
                records[tag] = DddRecord.of(tag, values | count)
        return list(records.values())


def _bar_colour(card: ListedCard) -> str:
    return card.values.get(BAR) or _BARS.get(as_plain(card.kind).lower(), _OTHER_BAR)


def _sorted_values(card: ListedCard) -> tuple[tuple[str, str], ...]:
    """The card's values in one order, so that equal cards compare equal."""
    values = {**card.values, BAR: _bar_colour(card)}
    return tuple(
        sorted(values.items(), key=lambda pair: (pair[0] != "name", pair[0] != "text", pair))
    )


def _most_common(values: Iterable[str]) -> str:
    return Counter(values).most_common(1)[0][0]


def _bar_attributes(colour: str, inherited: str) -> dict[str, str]:
    if colour == inherited:
        return {}
    text_colour = _text_colour_on(colour)
    return {BAR: colour} | (
        {} if text_colour == _text_colour_on(inherited) else {"bar-text-colour": text_colour}
    )


def _text_colour_on(bar: str) -> str:
    rgb = (parse_css_color(bar) or CssColor("#666666")).rgb
    return "white" if contrast(rgb, "#ffffff") >= 3 else "black"


def _plays_as(kind: str, tag: str) -> dict[str, str]:
    words = kind.replace("-", " ").split()
    if tag != "action" and words[:1] == ["action"]:
        return {"plays-as": "action"}
    return {"plays-as": "rule"} if words in (["rule"], ["special", "rule"]) else {}
