"""The names that a policy has weights for, found by watching some games of random moves."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Final

import msgspec

from cardloom.learning import facts
from cardloom.table import Card, Game, View
from cardloom.table.model.events import Event
from cardloom.table.model.moves import cards_in

MAX_FACES: Final = 500
MAX_ZONES: Final = 20
MAX_LOGS: Final = 12
MAX_VERBS: Final = 48
MAX_FACTS: Final = 160
"""Past each of these limits, the rarest go unseen."""
SUPPLY: Final = "supply piles"
"""One zone for all the shared stacks that each hold copies of one card."""
_MAX_ENDS: Final = 3


class CardFace(msgspec.Struct, frozen=True):
    name: str
    cells: facts.Cells

    @property
    def identity(self) -> str:
        return repr((self.name, sorted(self.cells.items())))


def face_of(card: Card) -> CardFace:
    return CardFace(card.name, facts.cells_of(card))


class Vocabulary(msgspec.Struct, frozen=True):
    seats: int
    faces: tuple[CardFace, ...] = ()
    zones: tuple[str, ...] = ()
    """Where cards are counted: stacks, their `top` and `bottom`, logs and open questions."""
    supply: tuple[str, ...] = ()
    """The zones that count as `SUPPLY`."""
    supply_names: tuple[str, ...] = ()
    shared: tuple[str, ...] = ()
    """The other zones of stacks that have no owner."""
    verbs: tuple[str, ...] = ()
    state_facts: tuple[str, ...] = ()
    move_facts: tuple[str, ...] = ()
    rarities: tuple[tuple[str, str, float], ...] = ()
    """A verb, a card's name, and the log of how often it was in sight over how often allowed."""


class Survey:
    """Collects names from views. Each list is sorted, so no order of rows or stacks matters."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._cards = {card.key: card for card in game.cards}
        self._copies = Counter(card.key for card in game.cards)
        self._zones: Counter[str] = Counter()
        self._logs: Counter[str] = Counter()
        self._shared: dict[str, set[str]] = defaultdict(set)
        """The faces seen in each zone that has no owner."""
        self._verbs: Counter[str] = Counter()
        self._state_facts: Counter[str] = Counter()
        self._move_facts: Counter[str] = Counter()
        self._in_sight: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        self._allowed: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        """Both count positions, by a verb that was on offer, then by a card's zone and name."""

    def add_position(self, view: View) -> None:
        seat, source = view.seat or 0, view._source
        stacks = source.state.settings
        zones = {name: facts.zone_of(stack, seat, view.seats) for name, stack in stacks.items()}
        places: dict[int, str] = {}
        in_sight: set[tuple[str, str]] = set()
        found = facts.state_facts(view, lambda name: zones.get(name, ""))
        for name, zone in zones.items():
            cards = source.cards(name)
            places |= {card._serial: zone for card in cards}
            in_sight |= {(zone, card.name) for card in cards if card.key}
            found += facts.card_variable_facts(zone, source.card_vars(name))
            self._add_cards(self._zones, zone, cards)
            if stacks[name].owner is None:
                self._shared[zone].update(card.key for card in cards)
        self._state_facts.update(name for name, _ in found)
        if question := view.question:
            self._add_cards(self._zones, facts.ABOUT, cards_in(question.about))
            self._add_cards(self._zones, facts.PICKED, cards_in(question.picked))
        reader = facts.MoveReader(
            self._game, view, zones.__getitem__, lambda card: places.get(card._serial, "")
        )
        allowed: dict[str, set[tuple[str, str]]] = defaultdict(set)
        for move in map(reader.read, view.legal):
            for card in move.cards[:1]:
                allowed[move.verb].add((places.get(card._serial, ""), card.name))
            self._verbs[move.verb] += 1
            self._move_facts.update(name for name, _ in move.facts)
            self._add_cards(Counter(), "", move.cards)
        for verb, offered in allowed.items():
            self._in_sight[verb].update(in_sight)
            self._allowed[verb].update(offered & in_sight)

    def add_log(self, events: Sequence[Event]) -> None:
        seats = self._game.seats
        for event in events:
            for seat in range(seats) if event.to is None else [event.to]:
                self._add_cards(self._logs, *facts.logged(event, seat, seats))

    def vocabulary(self) -> Vocabulary:
        supply = sorted(zone for zone, keys in self._shared.items() if len(keys - {""}) == 1)
        zones = {zone: count for zone, count in self._zones.items() if zone not in supply}
        mixed = {zone: len(keys) for zone, keys in self._shared.items() if len(keys - {""}) > 1}
        ends = [
            f"{zone} {end}" for zone in _commonest(mixed, _MAX_ENDS) for end in ("top", "bottom")
        ]
        on_sale = {key for zone in supply for key in self._shared[zone]}
        faces = [face_of(self._cards[key]) for key in _commonest(self._copies, MAX_FACES)]
        return Vocabulary(
            seats=self._game.seats,
            faces=tuple(face for _, face in sorted({f.identity: f for f in faces}.items())),
            zones=(
                *([SUPPLY] if supply else []),
                *_commonest(zones, MAX_ZONES),
                *ends,
                *_commonest(self._logs, MAX_LOGS),
            ),
            supply=tuple(supply),
            supply_names=tuple(sorted({self._cards[key].name for key in on_sale - {""}})),
            shared=tuple(sorted(self._shared.keys() & zones.keys())),
            verbs=_commonest(self._verbs, MAX_VERBS),
            state_facts=_commonest(self._state_facts, MAX_FACTS),
            move_facts=_commonest(self._move_facts, MAX_FACTS),
            rarities=tuple(sorted(self._rarities(supply))),
        )

    def _rarities(self, supply: Sequence[str]) -> Iterator[tuple[str, str, float]]:
        for verb, allowed in self._allowed.items():
            sources = {zone for zone, _ in allowed}
            if not sources.isdisjoint(supply):
                sources.update(supply)
            seen, offered = Counter[str](), Counter[str]()
            for (zone, name), count in self._in_sight[verb].items():
                if zone in sources:
                    seen[name] += count
                    offered[name] += allowed[zone, name]
            for name, count in seen.items():
                yield verb, name, round(math.log((count + 1) / (offered[name] + 1)), 2)

    def _add_cards(self, zones: Counter[str], zone: str, cards: Sequence[Card]) -> None:
        if cards:
            zones[zone] += 1
        for key, card in {card.key: card for card in cards if card.key}.items():
            self._cards.setdefault(key, card)
            self._copies[key] += 1


def _commonest(counts: Mapping[str, int], most: int) -> tuple[str, ...]:
    return tuple(sorted(sorted(counts, key=lambda name: (-counts[name], name))[:most]))
