"""Plans a solitaire: a best-first search that stops wherever an unknown card would show."""

from __future__ import annotations

import heapq
from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from cardloom.bots.playouts import tried
from cardloom.table import Move, Table
from cardloom.table.engine.progress import progress

_MOVE_COST: Final = 1e-5
_REVEAL_BONUS: Final = 1e-3
"""What it is worth to turn up a card."""
_EFFORT_PER_MOVE: Final = 5


class _MoveSequence(NamedTuple):
    table: Table
    steps: tuple[tuple[Hashable, Move], ...]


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
                worth += _REVEAL_BONUS
            elif not after.result:
                heapq.heappush(frontier, (-worth, len(found), line))
            if worth > most and not after.times_seen(0):
                best, most = line, worth
    return dict(best.steps)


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
