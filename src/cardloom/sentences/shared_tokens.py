"""Fills in a token whose numbers stand elsewhere: "Summon a Wolf" beside "Summon a 1/1 Wolf"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass, replace
from functools import lru_cache
from typing import Any

from cardloom.sentences import tree as t
from cardloom.sentences.readings import CardReading, CardText, Unread
from cardloom.sentences.walking import nodes_of


def with_tokens_filled(
    cards: Sequence[CardText], readings: Sequence[CardReading]
) -> tuple[CardReading, ...]:
    if not any(each.borrowed for each in readings):
        return tuple(readings)
    described: dict[str, set[t.TokenCard]] = defaultdict(set)
    for reading in readings:
        for token in _tokens_of(reading.abilities):
            described[token.name].add(token)
    return tuple(_filled(*each, described) for each in zip(cards, readings, strict=True))


@lru_cache(maxsize=20_000)
def _tokens_of(abilities: tuple[t.Ability, ...]) -> list[t.TokenCard]:
    return [node for node in nodes_of(abilities) if isinstance(node, t.TokenCard)]


def _filled(
    card: CardText, reading: CardReading, described: Mapping[str, set[t.TokenCard]]
) -> CardReading:
    for name in reading.borrowed:
        tokens = described.get(name, set())
        if len(tokens) != 1:
            fault = f"other cards give `{name}` different" if tokens else f"no card gives `{name}`"
            column, text = ("effect", card.effect) if card.effect.strip() else ("rules", card.rules)
            reason = f"{fault} numbers; give them here, as in `a 1/1 {name}`"
            return CardReading(
                unread=(Unread(column, text, name, reason, f"Summon a 1/1 {name}."),)
            )
        reading = reading._replace(abilities=_summoning(reading.abilities, t.Called(name), *tokens))
    return reading


def with_rows_summoned(
    cards: Sequence[CardText], readings: Sequence[CardReading], sizes: Sequence[tuple[str, str]]
) -> list[CardReading]:
    """ "A 1/1 Wolf" is the row called Wolf, if that has those numbers and the keywords named.

    `sizes` holds each card's attack and health, as written.
    """
    rows = {(card.name, *size): own for card, size, own in zip(cards, sizes, readings, strict=True)}
    found = []
    for reading in readings:
        abilities = reading.abilities
        for token in _tokens_of(abilities):
            row = rows.get((token.name, str(token.attack), str(token.health)))
            if row and all(t.HasKeyword(each) in row.abilities for each in token.keywords):
                abilities = _summoning(abilities, token, t.Called(token.name))
        found.append(reading._replace(abilities=abilities))
    return found


def _summoning(node: Any, old: t.TokenCard | t.Called, new: t.TokenCard | t.Called) -> Any:
    if type(node) is tuple:
        return tuple(_summoning(each, old, new) for each in node)
    if isinstance(node, t.Summon) and node.what == old:
        return replace(node, what=new)
    if not is_dataclass(node):
        return node
    parts: Any = node
    return replace(parts, **{n: _summoning(getattr(parts, n), old, new) for n in parts.__slots__})
