"""Why a card cannot be played where a person has tried it. A screen knows only listed moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from cardloom.table.engine.legality import stack_holding
from cardloom.table.engine.table import Table
from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal, RulesError
from cardloom.table.model.moves import Move
from cardloom.table.model.places import Seat
from cardloom.table.model.stack_settings import never
from cardloom.table.model.state import Snapshot
from cardloom.table.view.projection import Projection


def why_refused(table: Table, seat: int, card: Card, onto: Card | Seat | str | None) -> str:
    """The rules' reason. With no `onto` the card was only pressed, and there may be none."""
    stack = table.stack_of(card)
    if stack is None or table.result or table.question(seat):
        return ""
    if table.turn not in (None, seat):
        return "It is not your turn." if onto is not None or stack.owner == seat else ""
    target = table.stack_of(onto) if isinstance(onto, Card) else onto
    if target is not None and stack._settings.can_split is not never:
        above = [each._serial for each in reversed(stack.cards)].index(card._serial)
        name = getattr(target, "name", str(target))
        with suppress(RulesError):
            try:
                table.copy().apply(seat, Move.drag(stack.name, name, above + 1))
            except Refusal as refusal:
                return refusal.reason
    if stack.shows_to(seat) and not card.face_down:
        seen = Projection(table._state.snapshot(), seat)
        for move in _likely_moves(table, seat, card, onto):
            # The move is a guess, so the rules may not be ready for it.
            with suppress(Exception):
                if reason := table.game.why_not(table.copy(), seat, seen.move(move)):
                    return reason.reason
    return "" if onto is None else "That cannot go there."


def _likely_moves(
    table: Table, seat: int, card: Card, onto: Card | Seat | str | None
) -> Iterator[Move]:
    """The kinds of move that cards in such a place have now, or else last had."""
    now = table._state.snapshot()
    role = _role(now, card)
    alike = [move for move in table.legal(seat) if move.card and _role(now, move.card) == role]
    if not alike:
        earlier = (step for step in reversed(table.steps[-200:]) if step.move.card)
        alike = [s.move for s in earlier if _role(s.before, s.move.card) == role][:1]
    examples = {move.kind: move for move in alike or [Move("play", card)]}
    for kind, _ in Counter(move.kind for move in alike or examples.values()).most_common():
        usual = examples[kind].onto
        if isinstance(usual, str) and isinstance(onto, Card) and (stack := table.stack_of(onto)):
            yield Move(kind, card, stack.name)
        else:
            yield Move(kind, card, usual if usual is None or onto is None else onto)


def _role(state: Snapshot, card: Card | None) -> str | None:
    name = card and stack_holding(card, state.piles)
    return state.settings[name].role if name else None
