"""The moves that stacks' callbacks allow: listing them, and making them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from cardloom.table.model.base_stack import BaseStack
from cardloom.table.model.drag import lift
from cardloom.table.model.errors import Refusal, RulesError, blame
from cardloom.table.model.moves import DRAG, HIT, Move
from cardloom.table.model.stack_settings import Callback, StackSettings, never


def listed(
    stacks: Sequence[BaseStack], seat: int, faults: list[RulesError]
) -> tuple[tuple[Move, ...], dict[str, tuple[int, ...]]]:
    """A seat's drags and hits, and the counts that each stack lets it lift.

    A query that raises counts as a refusal and is added to `faults`.
    """
    every = [(stack, stack._settings) for stack in stacks]
    targets = [(stack, each.can_drop) for stack, each in every if each.can_drop is not never]
    moves: list[Move] = []
    lifts: dict[str, tuple[int, ...]] = {}
    for stack, settings in every:
        if settings.owner not in (None, seat):
            continue
        try:
            lifts[stack.name] = counts = _liftable(stack, settings)
            if _can_be_hit(stack, settings, counts):
                moves.append(Move.hit(stack))
        except Exception as error:
            faults.append(blame(error))
            continue
        for count in counts:
            moves += _drags(stack, count, targets, faults)
    return tuple(moves), lifts


def _liftable(stack: BaseStack, settings: StackSettings) -> tuple[int, ...]:
    if settings.can_split is never:
        return ()
    counts, can_split = range(1, settings.spread.pickable(len(stack)) + 1), settings.can_split
    return tuple([count for count in counts if can_split(stack, count)])


def _can_be_hit(stack: BaseStack, settings: StackSettings, liftable: Sequence[int]) -> bool:
    """A press that lifts is no hit, so some press must be refused."""
    if not settings.on_hit:
        return False
    refuses = not stack or len(liftable) < settings.spread.pickable(len(stack))
    return bool(refuses and settings.can_hit(stack))


def _drags(
    source: BaseStack,
    count: int,
    targets: list[tuple[BaseStack, Callback]],
    faults: list[RulesError],
) -> list[Move]:
    whole, moves = source.cards, []
    source.cards, lifted = whole[:-count], whole[-count:]
    try:
        for target, can_drop in targets:
            try:
                if target is not source and can_drop(target, lifted, source):
                    moves.append(Move.drag(source.name, target.name, count))
            except Exception as error:
                faults.append(blame(error))
    finally:
        source.cards = whole
    return moves


def perform(stacks: Mapping[str, BaseStack], seat: int, move: Move) -> None:
    """Run a drag, hit or double click through the callbacks, or raise Refusal."""
    expected = {"source", "count"} if move.kind == DRAG else set()
    if move.card is not None or move.args.keys() != expected:
        raise Refusal(f"A {move.kind} does not take those arguments.")
    target = _stack(stacks, move.onto)
    pressed = _stack(stacks, move["source"]) if move.kind == DRAG else target
    settings = pressed._settings
    if settings.owner not in (None, seat):
        raise Refusal("That stack is another player's.", "not_yours")
    if move.kind == DRAG:
        drag = lift(pressed, move["count"]) if type(move["count"]) is int else None
        if drag is None:
            raise Refusal("That cannot be picked up.", "cannot_split")
        if not drag.drop(target):
            raise Refusal("That cannot go there.", "cannot_drop")
    elif move.kind == HIT:
        if not (settings.on_hit and _can_be_hit(target, settings, _liftable(target, settings))):
            raise Refusal("Nothing happens there.", "cannot_hit")
        settings.on_hit(target)
    else:
        before = target._state.snapshot()
        if settings.on_double_click:
            settings.on_double_click(target)
        if target._state.snapshot() == before:
            raise Refusal("There is no move for that.", "no_effect")


def _stack(stacks: Mapping[str, BaseStack], name: object) -> BaseStack:
    if not isinstance(name, str) or name not in stacks:
        raise Refusal("There is no such stack.")
    return stacks[name]
