"""What a player can do with a whole pile, and with boards, dice, counters and labels."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.deck.setup import MAX_COUNTER, MAX_LABEL, MAX_MILLIMETRES, MAX_SIDES
from cardloom.games.controls import PlacementInfo
from cardloom.games.free import actions, made, peeking
from cardloom.games.free.layout import GAP
from cardloom.games.free.move_context import FreeContext
from cardloom.games.free.piles import MADE, in_printed_order, is_loose, put_card
from cardloom.table import Card, Move, Refusal, Stack

MAX_ITEM_NAME: Final = 40

# Moving


def move_pile(context: FreeContext) -> None:
    """Slide it to the point `mm` of the loose stack `to`, or else tip its cards into `to`."""
    stack, target = context.target(), context.stack(context.move.args.get("to"), filled=False)
    placement = _placement(context, stack)
    if is_loose(target):
        if placement.locked:
            raise Refusal("That is locked in place. Its menu can unlock it.", "locked")
        mm = context.millimetres() or context.game.vacant_point(
            context.table, target, placement.size
        )
        stack.vars.update(mm=mm, seat=target.owner)
        return context.log("")
    context.item(stack, "pile", "row", "bag")
    if target is stack or not stack:
        raise Refusal("There is no card to move.", "empty")
    cards = counted(len(stack), "card")
    context.log(
        "{seat} moved {cards} from {source} to {target}", cards=cards, source=stack, target=target
    )
    part = context.part(Move("place"), quiet=True)
    for card in stack.cards:
        actions.move_card(part, stack, card, target)
    return None


def discard_pile(context: FreeContext) -> None:
    stack = context.target(filled=True)
    context.item(stack, "pile", "row", "bag")
    context.log("{seat} discarded {source}", source=stack)
    discard_all(context, stack)


def discard_all(context: FreeContext, stack: Stack) -> None:
    part = context.part(Move("discard"), quiet=True)
    for card in stack.cards:
        target = context.table[context.game.discard_pile(card, context.seat)]
        actions.move_card(part, stack, card, target)


def rotate_pile(context: FreeContext) -> None:
    stack = context.target()
    context.item(stack, "pile", "board")
    angle = _placement(context, stack).angle + actions.turn_asked(context, stack.top)
    stack.vars["angle"] = angle % 360
    context.log("")


def lock(context: FreeContext) -> None:
    stack, locked = context.target(), context.move.args.get("locked") is True
    context.item(stack)
    stack.vars["locked"] = locked
    context.log("{seat} {did} {target}", did="locked" if locked else "unlocked", target=stack)


def _placement(context: FreeContext, stack: Stack) -> PlacementInfo:
    context.item(stack)
    if (placement := context.game.placement(stack)) is None:
        raise Refusal("There is no card left there.", "empty")
    return placement


# The order of a pile


def cut(context: FreeContext) -> None:
    stack = _pile_of_several(context)
    depth = context.table.random.randint(1, len(stack) - 1)
    stack.cards = stack.cards[depth:] + stack.cards[:depth]
    _reordered(context, stack, "{seat} cut {target}")


def split(context: FreeContext) -> None:
    stack = _pile_of_several(context)
    count = context.number("count", 1, len(stack) - 1, len(stack) // 2)
    placement, face_up = _placement(context, stack), context.item(stack).face_up
    beside = (
        min(placement.at[0] + placement.size[0] / 3, MAX_MILLIMETRES),
        min(placement.at[1] + placement.size[1] + GAP, MAX_MILLIMETRES),
    )
    pile = made.make(context.table, "pile", placement.seat, beside, face_up=face_up)
    stack.move(pile, count)
    context.log("{seat} split {cards} off {source}", cards=counted(count, "card"), source=stack)


def sort(context: FreeContext) -> None:
    """By the column `by`, or as the sheet has them. The first is on top, or leftmost in a hand."""
    stack, column = context.target(filled=True), context.move.args.get("by", "")
    if stack is not context.hand:
        context.item(stack, "pile")

    def cell(card: Card) -> tuple[bool, float, str]:
        value = card.cells.get(str(column))
        if isinstance(value, int | float):
            return False, value, ""
        return True, 0, str(value or "").casefold()

    cards = sorted(in_printed_order(stack.cards), key=cell)
    stack.cards = tuple(cards if stack.private else reversed(cards))
    _reordered(context, stack, "" if stack.private else "{seat} sorted {target}")


def turn_pile(context: FreeContext) -> None:
    stack = context.target(filled=True)
    context.item(stack, "pile", "board")
    stack.cards = tuple(card.turned for card in reversed(stack.cards))
    stack.vars["face_up"] = not stack.cards[-1].face_down
    _reordered(context, stack, "{seat} turned {target} over")


def spread(context: FreeContext) -> None:
    stack = context.target()
    context.item(stack, "pile")
    stack.vars["fanned"] = context.move.args.get("fanned") is not False
    context.log("")


def _pile_of_several(context: FreeContext) -> Stack:
    context.item(stack := context.target(filled=True), "pile")
    if len(stack) < 2:
        raise Refusal("That takes at least two cards.", "empty")
    return stack


def _reordered(context: FreeContext, stack: Stack, text: str) -> None:
    """A look or a counter would follow a hidden card to its new place."""
    peeking.end(context.table, context.seat, stack)
    for card in stack:
        if card.face_down:
            context.table.vars_of(card).clear()
    context.log(text, target=stack)


# Coming and going


def add(context: FreeContext) -> None:
    felt, what = context.target(), context.move.args.get("what")
    if not is_loose(felt) or what not in ("label", "counter", "die", "bag", "pile"):
        raise Refusal("That cannot be put there.", "malformed")
    own: dict[str, Any] = {"name": _name(context, what)}
    if what == "die":
        own["sides"] = context.number("sides", 2, MAX_SIDES, 6)
    mm = context.millimetres() or context.game.vacant_point(context.table, felt, (56, 60))
    stack = made.make(context.table, what, felt.owner, mm, **own)
    context.log("{seat} added {target}", target=stack)


def make_board(context: FreeContext) -> None:
    stack, card = context.card()
    if not is_loose(stack):
        raise Refusal("Put the card on the table first.")
    made.make_from(context.game, "board", stack, card)
    context.log("{seat} locked {card} in place", card="a card" if card.face_down else card)


def rename(context: FreeContext) -> None:
    item = context.item(stack := context.target())
    name = _name(context, item.kind)
    context.log("{seat} named {target} “{name}”", target=stack, name=name)
    stack.vars["name"] = name


def _name(context: FreeContext, kind: str) -> str:
    name = context.text("name", MAX_LABEL if kind == "label" else MAX_ITEM_NAME)
    if not name and kind != "die":
        raise Refusal("Type its text." if kind == "label" else "Give it a name.", "no_name")
    return name


def remove(context: FreeContext) -> None:
    stack = context.target()
    if not stack.name.startswith(MADE):
        raise Refusal("That is part of the opening setup.")
    if len(stack) > 1:
        raise Refusal("Take its cards out first.")
    context.log("{seat} removed {target}", target=stack)
    made.remove(stack)


# Dice, counters and the turn


def roll_die(context: FreeContext) -> None:
    """A die whose faces are cards shows its top one."""
    context.item(die := context.target(), "die")
    shown: object
    if die:
        shown = face = context.table.random.choice(die.cards)
        put_card(die.remove(face), die, face_up=True)
    else:
        shown = die.vars["value"] = context.table.random.randint(1, _placement(context, die).number)
    die.vars["rolls"] = die.vars.get("rolls", 0) + 1
    context.log("{seat} rolled {target}: {shown}", target=die, shown=shown)


def count(context: FreeContext) -> None:
    item = context.item(stack := context.target(), "counter")
    total = _placement(context, stack).value + context.number("by", -MAX_COUNTER, MAX_COUNTER)
    stack.vars["value"] = total = min(max(total, -MAX_COUNTER), MAX_COUNTER)
    context.log("{seat} set {name} to {number}", name=item.label, number=total)


def pass_turn(context: FreeContext) -> None:
    table = context.table
    if not context.game.setup.turn_marker:
        raise Refusal("This table has no turn marker.")
    following = ((context.seat if table.turn is None else table.turn) + 1) % context.game.seats
    table.turn = context.player(following)
    context.log("{seat} passed the turn to {other_seat}", other_seat=table.turn)


HANDLERS: Final[dict[str, Callable[[FreeContext], None]]] = {
    handler.__name__: handler
    for handler in (
        *(move_pile, discard_pile, rotate_pile, lock, cut, split, sort, turn_pile, spread),
        *(add, make_board, rename, remove, roll_die, count, pass_turn),
    )
}
