"""Moves made of others, which are undone as one: a selection's, and a button's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.deck.setup import MAX_COUNTER, ButtonStep
from cardloom.games.free import actions, item_actions, made
from cardloom.games.free.move_context import FreeContext
from cardloom.games.free.piles import AREA, HAND, MIDDLE, is_loose
from cardloom.table import Card, Move, Refusal, Stack

MAX_SELECTED: Final = 1000

_FOR_PILES: Final = {
    "place": "move_pile",
    "discard": "discard_pile",
    "flip": "turn_pile",
    "rotate": "rotate_pile",
}
_DONE: Final = {"discard": "discarded", "flip": "turned over", "rotate": "rotated"}
_OWN_ARGUMENTS: Final = ("do", "cards", "stacks", "points", "to", "mm")


def many(context: FreeContext) -> None:
    """Make the move `do` for each of `cards` and `stacks`.

    Among the cards, a stack's name stands for its top one. Things go `onto` a stack or a card, or
    each to one of `points`: a loose stack's name, and millimetres across and down.
    """
    args, kind = context.move.args, context.move.args.get("do")
    cards, stacks = _list(context, "cards", Card | str), _list(context, "stacks", str)
    points, total = _list(context, "points", tuple), len(cards) + len(stacks)
    distinct = {id(card.up) if isinstance(card, Card) else n for n, card in enumerate(cards)}
    is_sound = total == len(distinct) + len(set(stacks)) > 0 and len(points) in (0, total)
    if kind not in (*_FOR_PILES, "gather") or not is_sound or any(len(p) != 3 for p in points):
        raise Refusal("That is not a move.", "malformed")
    if not points:
        fitting = [name for name in stacks if _applies_to(context, str(kind), name)]
        stacks = fitting if cards or fitting else stacks
        total = len(cards) + len(stacks)
    shared = {name: value for name, value in args.items() if name not in _OWN_ARGUMENTS}
    onto = context.move.onto
    if kind == "gather":
        kind, onto = "place", _gathering_pile(context, cards, stacks)
        stacks = [name for name in stacks if name != onto]
    elif isinstance(onto, Card):
        onto = _pile_under(context, onto).name
    before = [stack.cards for stack in context.table.stacks]
    for n, each in enumerate([*cards, *stacks]):
        target, own = onto, {**shared}
        if points:
            target, own["mm"] = points[n][0], points[n][1:]
            context.stack(target, filled=False)
        if type(own.get("index")) is int:
            own["index"] += n
        if n >= len(cards):
            move = Move(_FOR_PILES[kind], onto=each, to=target, **own)
        elif isinstance(each, Card):
            move = Move(kind, each, target, **own)
        else:
            move = Move(kind, onto=target, **{**own, "source": each})
        context.game.handlers[move.kind](context.part(move, quiet=total > 1))
    if total > 1:
        _log_many(context, kind, total, points[0][0] if points else onto, before)


def _applies_to(context: FreeContext, kind: str, name: str) -> bool:
    """A box also catches dice, labels and empty piles, which must not stop the rest."""
    item, onto = context.item(stack := context.stack(name, filled=False)), context.move.onto
    if kind == "place" and isinstance(onto, str) and is_loose(context.target()):
        return True
    kinds = ("pile", "board") if kind in ("flip", "rotate") else ("pile", "row", "bag")
    return bool(stack) and item.kind in kinds


def _log_many(
    context: FreeContext, kind: str, total: int, onto: object, before: list[tuple[Card, ...]]
) -> None:
    what = counted(total, "piece")
    if kind != "place":
        context.log("{seat} {did} {what}", did=_DONE[kind], what=what)
    elif list(map(len, before)) == [len(stack) for stack in context.table.stacks]:
        context.log("")
    else:
        target = context.stack(onto, filled=False)
        context.log("{seat} moved {what} to {target}", what=what, target=target)


def _list(context: FreeContext, name: str, kind: Any) -> list[Any]:
    given = context.move.args.get(name, ())
    if not isinstance(given, tuple) or not all(isinstance(each, kind) for each in given):
        raise Refusal("That is not a move.", "malformed")
    if len(given) > MAX_SELECTED:
        raise Refusal(f"Move at most {MAX_SELECTED:,} pieces at once.", "too_many")
    return list(given)


def _pile_under(context: FreeContext, card: Card) -> Stack:
    """The pile that a card is in. A loose card becomes one."""
    stack, card = context.part(Move("place", card)).card()
    return made.make_from(context.game, "pile", stack, card) if is_loose(stack) else stack


def _gathering_pile(context: FreeContext, cards: list[Any], stacks: list[str]) -> str:
    if stacks:
        return stacks[0]
    for card in cards:
        if isinstance(card, Card) and is_loose(context.part(Move("place", card)).card()[0]):
            return _pile_under(context, card).name
    area, size = context.table[AREA, context.seat], context.game.layout.area.size
    at = context.game.vacant_point(context.table, area, (size[0] / 6, size[1]))
    return made.make(context.table, "pile", context.seat, at, face_up=False).name


# Buttons


def press(context: FreeContext) -> None:
    name = context.move.args.get("name")
    button = next((each for each in context.game.setup.buttons if each.name == name), None)
    if button is None:
        raise Refusal("There is no such button any more.", "stale")
    context.log("{seat} pressed {name}", name=button.name)
    for step in button.steps:
        _run(context, step)


def _run(context: FreeContext, step: ButtonStep) -> None:
    match step.verb:
        case "discard":
            if source := _place(context, step.subject):
                cards = counted(len(source), "card")
                context.log("{seat} discarded {cards} from {source}", cards=cards, source=source)
                item_actions.discard_all(context, source)
        case "move":
            _move(context, _place(context, step.subject), _place(context, step.target), step.number)
        case "draw" | "deal" | "shuffle":
            count = min(step.number or 1, actions.MAX_AT_ONCE)
            _do(context, step.verb, _place(context, step.subject), count=count)
        case "roll":
            for die in (dice := _items(context, "die", step.subject)):
                _do(context, "roll_die", die)
            if not dice:
                _do(context, "roll")
        case "set" | "add":
            _change_counter(context, step)
        case "pass":
            _do(context, "pass_turn")


def _do(context: FreeContext, kind: str, onto: Stack | None = None, **args: Any) -> None:
    """A step that finds no cards says so, and the rest still run."""
    try:
        context.game.handlers[kind](context.part(Move(kind, onto=onto, **args)))
    except Refusal as refusal:
        if refusal.code != "empty":
            raise
        context.log("There was no card left in {source}", source=onto)


def _items(context: FreeContext, kind: str, name: str) -> list[Stack]:
    named = (item for item in context.game.piles.values() if name in ("", item.label))
    return [
        context.table[i.name] for i in named if i.kind == kind and i.seat in (None, context.seat)
    ]


def _change_counter(context: FreeContext, step: ButtonStep) -> None:
    counter = next(iter(_items(context, "counter", step.subject)), None)
    now = context.table.vars_of(context.seat).get("counters", {}).get(step.subject, 0)
    if counter is not None and (placement := context.game.placement(counter)):
        now = placement.value
    by = (step.number or 0) - (now if step.verb == "set" else 0)
    if by := min(max(by, -MAX_COUNTER), MAX_COUNTER):
        _do(context, "score" if counter is None else "count", counter, name=step.subject, by=by)


def _move(context: FreeContext, source: Stack, target: Stack, wanted: int | None) -> None:
    part, moved = context.part(Move("place", tidy=True, face_up=True), quiet=True), 0
    for _ in range(0 if source is target else wanted or len(source)):
        if card := actions.next_card(context, source) if wanted else source[0]:
            actions.move_card(part, source, card, target)
            moved += 1
    text = "{seat} moved {cards} from {source} to {target}"
    context.log(text, cards=counted(moved, "card"), source=source, target=target)


def _place(context: FreeContext, name: str) -> Stack:
    """With no name, the pile that the seat draws from."""
    game, table = context.game, context.table
    if not name:
        shared = (
            item
            for item in game.piles.values()
            if item.kind in ("pile", "bag") and not item.face_up and item.name not in game.unused
        )
        pile = game.own_draw_pile(context.seat) or next(shared, game.piles["draw"])
        return table[pile.name]
    if name in (HAND, AREA):
        return table[name, context.seat]
    return table[MIDDLE if name == MIDDLE else game.pile_called(name, context.seat)]


HANDLERS: Final[dict[str, Callable[[FreeContext], None]]] = {"many": many, "press": press}
