"""Plans a solitaire: a best-first search that stops wherever an unknown card would show."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from cardloom.bots.playouts import tried
from cardloom.table import Gravity, Move, Table

_MOVE_COST: Final = 1e-5
_CURIOSITY: Final = 1e-3
"""What it is worth to turn up a card."""
_EFFORT_PER_MOVE: Final = 5
_WIN: Final = 2.0


class _MoveSequence(NamedTuple):
    table: Table
    steps: tuple[tuple[Hashable, Move], ...]


def can_plan(table: Table) -> bool:
    if table.game.seats > 1:
        return False
    return table._has_gestures or table.game.evaluate(table, 0) is not None


def plan(guess: Table, others: Sequence[Table], effort: int) -> dict[Hashable, Move]:
    """The move for each position on the way to a better one; empty if none was found."""
    unknown = _unknown_cards(guess, others)
    best, most = _MoveSequence(guess, ()), progress(guess)
    found = {guess.appearance(0)}
    frontier = [(0.0, 0, best)]
    while frontier and effort > 0 and most < 1.5:
        table, steps = heapq.heappop(frontier)[2]
        here = table.appearance(0)
        for move in table.legal(0):
            effort -= _EFFORT_PER_MOVE
            after = tried(table, 0, move)
            if after is None or (there := after.appearance(0)) in found:
                continue
            found.add(there)
            if not steps and after.times_seen(0) > 1:
                continue
            line = _MoveSequence(after, (*steps, (here, move)))
            worth = progress(after) - _MOVE_COST * len(line.steps)
            if after.random.state != table.random.state or _shows(after, unknown):
                worth += _CURIOSITY
            elif not after.result:
                heapq.heappush(frontier, (-worth, len(found), line))
            if worth > most and not after.times_seen(0):
                best, most = line, worth
    return dict(best.steps)


def progress(table: Table) -> float:
    """How far a solitaire has come: by the game's evaluation, or else by how clear the table is."""
    if table.result:
        return _WIN if table.result.winners else -1.0
    prospects = table.game.evaluate(table, 0)
    if prospects is not None:
        return prospects
    clutter = 0
    for stack in table.stacks:
        if stack.spread.gravity is not Gravity.CENTER:
            clutter += sum(2 if card.face_down else 1 for card in stack.cards)
        elif stack.cards and not stack.on_hit and stack.can_split(stack, 1):
            clutter += len(stack.cards) == 1
    return 100 / (100 + clutter)


def _unknown_cards(guess: Table, others: Sequence[Table]) -> set[int]:
    """The cards whose places differ between guesses."""
    return {
        id(card.up)
        for other in others
        for ours, theirs in zip(guess.stacks, other.stacks, strict=True)
        for card, rival in zip(ours.cards, theirs.cards, strict=False)
        if card is not rival
    }


def _shows(table: Table, unknown: set[int]) -> bool:
    return bool(unknown) and any(
        id(card) in unknown for stack in table.stacks if stack.shows_to(0) for card in stack.cards
    )
