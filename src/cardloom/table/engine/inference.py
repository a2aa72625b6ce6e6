"""Guesses that agree with what others did: a seat that did not follow suit holds none of it.

An earlier move is tried again with the guessed cards in the mover's hand. If the rules would not
have listed it, the guessed cards that they list instead cannot be there.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from cardloom.table.engine.table import Table
from cardloom.table.model.cards import Card
from cardloom.table.model.errors import RulesError
from cardloom.table.model.history import Step
from cardloom.table.model.moves import cards_in
from cardloom.table.model.rng import Chance, Shuffler
from cardloom.table.model.state import Snapshot
from cardloom.table.view.information_set import InformationSet, exchanged

_MAX_STEPS: Final = 60
_MAX_REPAIRS: Final = 12
_MAX_SWAPS: Final = 300


class Inference:
    """What one seat can infer in one position. Each guess makes the next one quicker."""

    def __init__(self, table: Table, seat: int) -> None:
        self._table, self._seat = table, seat
        self._excluded: set[tuple[str, str]] = set()
        """A card's key, and a stack that it is not in."""

    def sample(self, rng: Shuffler) -> Table:
        """As `Table.sample`. If no guess fits, it gives the last that it tried."""
        table, seat, now = self._table, self._seat, self._table._state.snapshot()
        if now.pending or not table.steps:
            return table.sample(seat, rng)
        known = table._information_set(seat)
        exchange = known.exchange(now, rng)
        steps = list(self._telling_steps(now, exchange))
        places = {card._serial: name for name, pile in now.piles.items() for card in pile}
        for _ in range(_MAX_REPAIRS):
            self._repair(known, exchange, places, rng)
            guessed_at = {card._serial: places[serial] for serial, card in exchange.items()}
            found = {
                (card.key, guessed_at[card._serial])
                for step in steps
                for card in self._listed_instead(known, step, exchange)
                if card._serial in guessed_at
            }
            if found <= self._excluded:
                break
            self._excluded |= found
        guess = known.with_exchange(now, exchange)
        return table._guess(known, guess._replace(rng=Chance(repr(rng.random())).state), seat)

    def _telling_steps(self, now: Snapshot, unknown: dict[int, Card]) -> Iterator[Step]:
        """Others' open moves, since when their hands have changed only by cards that were seen."""
        for mover in set(range(self._table.game.seats)) - {self._seat}:
            later = _held(now, mover)
            for step in reversed(self._table.steps[-_MAX_STEPS:]):
                held = _held(step.before, mover)
                is_shuffled = step.before.shuffles != now.shuffles
                if is_shuffled or later - held or not (held - later).isdisjoint(unknown):
                    break
                if step.seat == mover and not step.before.pending and self._was_open(step, unknown):
                    yield step
                later = held

    def _was_open(self, step: Step, unknown: dict[int, Card]) -> bool:
        if step.move.card:
            return step.move.card._serial not in unknown
        heard = (event.kind for event in step.events if event.to in (None, self._seat))
        return step.move.kind in heard

    def _listed_instead(
        self, known: InformationSet, step: Step, exchange: dict[int, Card]
    ) -> list[Card]:
        made = step.move
        try:
            then = exchanged(step.before, exchange, self._seat)
            legal = self._table._guess(known, then, self._seat).legal(step.seat)
        except RulesError:  # The rules may well fail on a past that cannot have been.
            return []
        if any(move.card == made.card and (made.card or move.kind == made.kind) for move in legal):
            return []
        return cards_in(*legal)

    def _repair(
        self,
        known: InformationSet,
        exchange: dict[int, Card],
        places: dict[int, str],
        rng: Shuffler,
    ) -> None:
        """Swap each card that lies where it cannot be with one that can be there."""

        def fits(card: Card, spot: int) -> bool:
            return (card.key, places[spot]) not in self._excluded

        for _ in range(_MAX_SWAPS):
            if not (wrong := [spot for spot, card in exchange.items() if not fits(card, spot)]):
                return
            spot = wrong[int(rng.random() * len(wrong))]
            card = exchange[spot]
            others = [
                other
                for other, rival in exchange.items()
                if fits(rival, spot) and places[other] != places[spot]
                if known.might_be_swapped(card, rival)
            ]
            if others := [other for other in others if fits(card, other)] or others:
                other = others[int(rng.random() * len(others))]
                exchange[spot], exchange[other] = exchange[other], card


def _held(state: Snapshot, seat: int) -> set[int]:
    hands = (
        name for name, stack in state.settings.items() if stack.private and stack.owner == seat
    )
    return {card._serial for name in hands for card in state.piles[name]}
