"""The moves that stacks' callbacks allow: listing them, and making them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cardloom.table.engine.stack import Stack, never
from cardloom.table.model.errors import Refusal, RulesError, blame
from cardloom.table.model.moves import DRAG, HIT, Move

if TYPE_CHECKING:
    from cardloom.table.engine.table import Table


def has_callbacks(stacks: Iterable[Stack]) -> bool:
    return any(stack.can_split is not never or stack.on_hit for stack in stacks)


def listed(
    table: Table, seat: int, faults: list[RulesError]
) -> tuple[list[Move], dict[str, list[int]]]:
    """A seat's drags and hits, and the counts that each stack lets it lift.

    A query that raises counts as a refusal and is added to `faults`.
    """
    targets = [stack for stack in table.stacks if stack.can_drop is not never]
    moves: list[Move] = []
    lifts: dict[str, list[int]] = {}
    for stack in table.stacks:
        if stack.owner not in (None, seat):
            continue
        try:
            lifts[stack.name] = counts = _liftable(stack)
            if _can_be_hit(stack, counts):
                moves.append(Move.hit(stack))
        except Exception as error:
            faults.append(blame(error))
            continue
        for count in counts:
            moves += _drags(stack, count, targets, faults)
    return moves, lifts


def _liftable(stack: Stack) -> list[int]:
    if stack.can_split is never:
        return []
    counts = range(1, stack.spread.pickable(len(stack)) + 1)
    return [count for count in counts if stack.can_split(stack, count)]


def _can_be_hit(stack: Stack, liftable: list[int]) -> bool:
    """A press that lifts is no hit, so some press must be refused."""
    refuses = not stack or len(liftable) < stack.spread.pickable(len(stack))
    return bool(stack.on_hit and refuses and stack.can_hit(stack))


def _drags(source: Stack, count: int, targets: list[Stack], faults: list[RulesError]) -> list[Move]:
    whole, lifted = source.cards, source.last(count)
    source.cards = whole[:-count]
    moves = []
    try:
        for target in targets:
            try:
                if target is not source and target.can_drop(target, lifted, source):
                    moves.append(Move.drag(source, target, count))
            except Exception as error:
                faults.append(blame(error))
    finally:
        source.cards = whole
    return moves


def perform(table: Table, seat: int, move: Move) -> None:
    """Run a drag, hit or double click through the callbacks, or raise Refusal."""
    if move.card is not None or set(move.args) != (
        {"source", "count"} if move.kind == DRAG else set()
    ):
        raise Refusal(f"A {move.kind} does not take those arguments.")
    target = _stack(table, move.onto)
    pressed = _stack(table, move["source"]) if move.kind == DRAG else target
    if pressed.owner not in (None, seat):
        raise Refusal("That stack is another player's.", "not_yours")
    if move.kind == DRAG:
        drag = pressed.lift(move["count"]) if type(move["count"]) is int else None
        if drag is None:
            raise Refusal("That cannot be picked up.", "cannot_split")
        if not drag.drop(target):
            raise Refusal("That cannot go there.", "cannot_drop")
    elif move.kind == HIT:
        if not (target.on_hit and _can_be_hit(target, _liftable(target))):
            raise Refusal("Nothing happens there.", "cannot_hit")
        target.on_hit(target)
    else:
        before = table._state()
        if target.on_double_click:
            target.on_double_click(target)
        if table._state() == before:
            raise Refusal("There is no move for that.", "no_effect")


def _stack(table: Table, name: object) -> Stack:
    if not isinstance(name, str) or name not in table:
        raise Refusal("There is no such stack.")
    return table[name]
