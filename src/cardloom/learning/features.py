"""A view to the network's inputs: a row for the position, and a row for each distinct move."""

from __future__ import annotations

import math
from array import array
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from operator import is_
from typing import Final, NamedTuple

import numpy as np

from cardloom.learning import facts
from cardloom.learning.faces import UNKNOWN, FaceFeatures
from cardloom.learning.network import Array
from cardloom.learning.vocabulary import SUPPLY, Vocabulary
from cardloom.table import Card, Game, Move, View
from cardloom.table.model.events import Event
from cardloom.table.model.moves import cards_in
from cardloom.table.model.stack_settings import StackSettings

_MAX_CACHED_MOVES: Final = 20_000
_MAX_PILES: Final = 32

_MoveKey = tuple[str, tuple[int, ...], int | None, tuple[facts.Fact, ...]]


class Observation(NamedTuple):
    state: Array
    moves: Array
    choices: list[list[Move]]
    """For each row of `moves`, the legal moves that look like that."""
    faces: list[int]
    """For each row, the index of its card's face."""

    @property
    def position(self) -> int:
        """A hash that ignores how long the game has gone on."""
        return hash(self.state[:-1].tobytes())


class InputLayout:
    """The columns of a vocabulary. Their labels let weights be carried to another."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        faces = self.faces = FaceFeatures(vocabulary.faces)
        self.zones = _numbered(vocabulary.zones)
        self.zones |= dict.fromkeys(vocabulary.supply, self.zones.get(SUPPLY, 0))
        self.state_facts = _numbered(vocabulary.state_facts)
        self._verbs = _numbered(vocabulary.verbs)
        self._move_facts = _numbered(vocabulary.move_facts)
        self.verb_labels = [*vocabulary.verbs, "another verb"]
        self._has_targets = any(f.startswith(("target", "onto cards")) for f in self._move_facts)
        named = [fact.partition("=") for fact in vocabulary.state_facts]
        self._variables = _numbered(
            sorted({name for name, is_word, word in named if is_word and faces.having(word).any()})
        )
        """Those whose value can be a card's word, such as `trump`."""
        self.matches = np.zeros((len(named), faces.count, len(self._variables)), np.float32)
        for index, (name, is_word, word) in enumerate(named):
            if is_word and name in self._variables:
                self.matches[index, :, self._variables[name]] = faces.having(word)
        mine = [zone for zone in vocabulary.zones if zone.startswith("my ")]
        paired = [zone[3:] for zone in mine if f"their {zone[3:]}" in self.zones]
        self.leads = np.zeros((len(paired), len(vocabulary.zones)), np.float32)
        """Takes the other seats' average from each of my zones. It halves the critic's work."""
        for row, role in zip(self.leads, paired, strict=True):
            others = [zone for zone in (f"their {role}", f"across {role}") if zone in self.zones]
            row[[self.zones[zone] for zone in others]] = -1 / max(vocabulary.seats - 1, 1)
            row[self.zones[f"my {role}"]] = 1
        piles, slots = _pile_sizes(vocabulary), len(vocabulary.zones) * faces.count
        self.piles = np.array(list(piles.values()), np.float32).reshape(len(piles), slots)
        self.pile_labels = list(piles)
        """The first of a position's columns. They tell how far the game has come."""
        self.state_labels = [
            *piles,
            *(f"lead in {role}: {trait}" for role in paired for trait in faces.cell_labels),
            *(f"{zone}: {trait}" for zone in vocabulary.zones for trait in faces.zone_labels),
            *vocabulary.state_facts,
            "moves made",
        ]
        targets = [*faces.zone_labels, *faces.contest_labels] if self._has_targets else []
        self.move_labels = [
            *(f"verb: {verb}" for verb in self.verb_labels),
            *(f"card: {trait}" for trait in faces.trait_labels),
            *(f"target: {trait}" for trait in targets),
            *vocabulary.move_facts,
            *(f"{zone}: {each}" for zone in vocabulary.zones for each in faces.relation_labels),
            *(f"matches {name}" for name in self._variables),
        ]
        self.crossed_labels = self.move_labels[: len(self.verb_labels) + len(faces.zone_labels)]
        """The first of a move's columns, each of which has a weight with every other."""
        self._rows: dict[Hashable, Array] = {}

    def move_row(self, key: _MoveKey) -> Array:
        """The part of a move's row that the rest of the table does not affect."""
        if (row := self._rows.get(key)) is not None:
            return row
        if len(self._rows) >= _MAX_CACHED_MOVES:
            self._rows.clear()
        (verb, cards, target, found), faces = key, self.faces
        verbs = np.zeros(len(self.verb_labels), np.float32)
        verbs[self._verbs.get(verb, -1)] = 1
        parts = [
            verbs,
            faces.traits[cards[0]] if len(cards) == 1 else faces.traits[list(cards)].sum(0),
        ]
        if self._has_targets:
            parts.append(faces.zone_traits[target or UNKNOWN] * (target is not None))
            parts.append(faces.contest(cards[0] if cards else UNKNOWN, target or UNKNOWN))
        parts.append(np.zeros(len(self._move_facts), np.float32))
        for name, value in found:
            if name in self._move_facts:
                parts[-1][self._move_facts[name]] = math.asinh(value)
        row = self._rows[key] = np.concatenate(parts)
        return row


class _SeenStack(NamedTuple):
    pile: object
    settings: object
    """With `pile`, only ever compared by identity, to tell that nothing has changed."""
    zone: str
    cards: tuple[Card, ...]
    ends: list[int]
    """Where its top and bottom cards are counted."""


class Observer:
    """Follows one seat's views, and works out again only what has changed."""

    def __init__(self, layout: InputLayout, game: Game, seat: int) -> None:
        self._layout, self._game, self._seat = layout, game, seat
        self._size = layout.faces.count
        self._start()

    def _start(self) -> None:
        self._counts = array("f", bytes(4 * self._size * len(self._layout.vocabulary.zones)))
        """By zone and face."""
        self._stacks: dict[str, _SeenStack] = {}
        self._places: dict[int, str] = {}
        self._asked: list[int] = []
        self._heard = 0
        self._last_event: Event | None = None

    def branch(self) -> Observer:
        """One for a guess at this table, whose log begins empty but counts on from here."""
        twin = copy(self)
        twin._counts, twin._stacks = copy(self._counts), dict(self._stacks)
        twin._places, twin._heard, twin._last_event = dict(self._places), 0, None
        return twin

    def observe(self, view: View) -> Observation:
        layout, faces = self._layout, self._layout.faces
        self.follow_log(view.events)
        self._follow_stacks(view)
        self._follow_question(view)
        counts = np.frombuffer(self._counts, np.float32).reshape(-1, self._size)
        values = self._state_values(view)
        sums = counts @ faces.zone_traits
        leads = layout.leads @ sums[:, : len(faces.cell_labels)]
        state = np.concatenate([layout.piles @ counts.ravel(), leads.ravel(), sums.ravel(), values])

        reader = facts.MoveReader(self._game, view, self._zone, self._place)
        index = faces.index
        choices: dict[_MoveKey, list[Move]] = {}
        for move in view.legal:
            verb, cards, target, found = reader.read(move)
            key = verb, tuple(map(index, cards)), None if target is None else index(target), found
            choices.setdefault(key, []).append(move)
        if not choices:
            return Observation(state, np.zeros((0, len(layout.move_labels)), np.float32), [], [])
        played = [key[1][0] if key[1] else UNKNOWN for key in choices]
        related = np.log1p(counts @ faces.relations.take(played, 0)) * faces.relation_weights
        parts = [np.array(list(map(layout.move_row, choices))), related.reshape(len(played), -1)]
        if layout.matches.size:
            parts.append(values[:-1] @ layout.matches.take(played, 1).transpose(1, 0, 2))
        return Observation(state, np.concatenate(parts, axis=1), list(choices.values()), played)

    def follow_log(self, events: Sequence[Event]) -> None:
        heard = self._heard
        if heard and (len(events) < heard or events[heard - 1] is not self._last_event):
            self._start()  # An undo, or another game.
        for event in events[self._heard :]:
            self._count(self._slots(*facts.logged(event, self._seat, self._game.seats)), 1)
        self._heard, self._last_event = len(events), events[-1] if events else None

    def _follow_stacks(self, view: View) -> None:
        source, stacks = view._source, self._stacks
        piles, settings = source.state.piles, source.state.settings
        for name, pile in piles.items():
            seen = stacks.get(name)
            if not (seen and seen.pile is pile and seen.settings is settings[name]):
                self._follow_stack(name, pile, settings[name], source.cards(name))
        if len(stacks) > len(piles):
            for name in stacks.keys() - piles.keys():
                self._forget(stacks.pop(name))

    def _follow_stack(
        self, name: str, pile: object, stack: StackSettings, cards: tuple[Card, ...]
    ) -> None:
        seen, kept = self._stacks.get(name), 0
        if seen and seen.settings is stack:
            zone, shorter = seen.zone, min(len(cards), len(seen.cards))
            # Most often cards have only come or gone at the top.
            kept = shorter if all(map(is_, cards, seen.cards)) else 0
        else:
            zone = facts.zone_of(stack, self._seat, self._game.seats)
        if seen:
            self._forget(seen, kept)
        ends: list[int] = []
        if stack.owner is None and f"{zone} top" in self._layout.zones:
            ends = self._slots(f"{zone} top", cards[-1:]) + self._slots(f"{zone} bottom", cards[:1])
        if new := cards[kept:]:
            self._count(self._slots(zone, new), 1)
            self._places.update(dict.fromkeys([card._serial for card in new], zone))
        self._count(ends, 1)
        self._stacks[name] = _SeenStack(pile, stack, zone, cards, ends)

    def _forget(self, seen: _SeenStack, kept: int = 0) -> None:
        self._count(self._slots(seen.zone, seen.cards[kept:]) + seen.ends, -1)

    def _follow_question(self, view: View) -> None:
        self._count(self._asked, -1)
        self._asked = []
        if question := view.question:
            self._asked += self._slots(facts.ABOUT, cards_in(question.about))
            self._asked += self._slots(facts.PICKED, cards_in(question.picked))
            self._count(self._asked, 1)

    def _state_values(self, view: View) -> Array:
        found, source = facts.state_facts(view, self._zone), view._source
        marked = [which for kind, which in source.state.scoped if kind == "card"]
        if zones := {self._places.get(which) for which in marked if isinstance(which, int)}:
            for name, seen in self._stacks.items():
                if seen.zone in zones:
                    found += facts.card_variable_facts(seen.zone, source.card_vars(name))
        columns = self._layout.state_facts
        values = [0.0] * (len(columns) + 1)
        for name, value in found:
            values[columns.get(name, -1)] += value
        values[-1] = math.sqrt(view.move_count)  # Until now, this took the facts with no column.
        return np.array(values, np.float32)

    def _slots(self, zone: str, cards: Sequence[Card]) -> list[int]:
        if not cards or (number := self._layout.zones.get(zone)) is None:
            return []
        first, faces = number * self._size, self._layout.faces
        known = faces.by_key
        return [first + (known[c.key] if c.key in known else faces.index(c)) for c in cards]

    def _count(self, slots: Iterable[int], step: int) -> None:
        counts = self._counts
        for slot in slots:
            counts[slot] += step

    def _zone(self, stack: str) -> str:
        return self._stacks[stack].zone if stack in self._stacks else ""

    def _place(self, card: Card) -> str:
        return self._places.get(card._serial, "")


def _pile_sizes(vocabulary: Vocabulary) -> dict[str, Array]:
    """For each shared pile, which of the counts by zone and face add up to its size."""
    names = np.array(["", *(face.name for face in vocabulary.faces)])
    zones = np.array(vocabulary.zones, str)[:, None]
    piles = {f"size of {zone}": (zones == zone) & (names == names) for zone in vocabulary.shared}
    for name in vocabulary.supply_names[:_MAX_PILES]:
        piles[f"{name} left"] = (zones == SUPPLY) & (names == name)
    return piles


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}
