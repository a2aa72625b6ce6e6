"""The names that a policy has weights for, found by watching some games of random moves."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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
        return repr(
            (self.name, sorted((k, str(v).removesuffix(".0")) for k, v in self.cells.items()))
        )


def face_of(card: Card) -> CardFace:
    return CardFace(card.name, facts.cells_of(card))


class Vocabulary(msgspec.Struct, frozen=True):
    faces: tuple[CardFace, ...] = ()
    zones: tuple[str, ...] = ()
    """Where cards are counted: stacks, their `top` and `bottom`, logs and open questions."""
    supply: tuple[str, ...] = ()
    """The zones that count as `SUPPLY`."""
    verbs: tuple[str, ...] = ()
    state_facts: tuple[str, ...] = ()
    move_facts: tuple[str, ...] = ()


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

    def add_position(self, view: View) -> None:
        seat, source = view.seat or 0, view._source
        stacks = source.state.settings
        zones = {name: facts.zone_of(stack, seat, view.seats) for name, stack in stacks.items()}
        places: dict[int, str] = {}
        found = facts.state_facts(view, lambda name: zones.get(name, ""))
        for name, zone in zones.items():
            cards = source.cards(name)
            places |= {card._serial: zone for card in cards}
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
        for move in map(reader.read, view.legal):
            self._verbs[move.verb] += 1
            self._move_facts.update(name for name, _ in move.facts)
            self._add_cards(Counter(), "", move.cards)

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
        faces = [face_of(self._cards[key]) for key in _commonest(self._copies, MAX_FACES)]
        return Vocabulary(
            faces=tuple(face for _, face in sorted({f.identity: f for f in faces}.items())),
            zones=(
                *([SUPPLY] if supply else []),
                *_commonest(zones, MAX_ZONES),
                *ends,
                *_commonest(self._logs, MAX_LOGS),
            ),
            supply=tuple(supply),
            verbs=_commonest(self._verbs, MAX_VERBS),
            state_facts=_commonest(self._state_facts, MAX_FACTS),
            move_facts=_commonest(self._move_facts, MAX_FACTS),
        )

    def _add_cards(self, zones: Counter[str], zone: str, cards: Sequence[Card]) -> None:
        if cards:
            zones[zone] += 1
        for key, card in {card.key: card for card in cards if card.key}.items():
            self._cards.setdefault(key, card)
            self._copies[key] += 1


def _commonest(counts: Mapping[str, int], most: int) -> tuple[str, ...]:
    return tuple(sorted(sorted(counts, key=lambda name: (-counts[name], name))[:most]))
