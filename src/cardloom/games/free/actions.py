"""What a player can do with cards. The log names a card only if everyone can see it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.deck.setup import MAX_COUNTER, MAX_COUNTERS, MAX_SIDES
from cardloom.games.free import peeking
from cardloom.games.free.move_context import FreeContext
from cardloom.games.free.piles import HAND, HOLDS_CARDS, MADE, in_public, is_loose, put_card
from cardloom.table import Card, Refusal, Stack

MAX_AT_ONCE: Final = 200
MAX_DICE: Final = 20
MAX_SUPPLIED: Final = 1000
MAX_COUNTER_NAME: Final = 20

# Moving cards


def place(context: FreeContext) -> None:
    move_card(context, *context.card(), context.target())


def discard(context: FreeContext) -> None:
    source, card = context.card()
    move_card(context, source, card, context.table[context.game.discard_pile(card, context.seat)])


def move_card(
    context: FreeContext, source: Stack, card: Card, target: Stack, text: str = ""
) -> None:
    if context.is_anothers_hand(source) and target is not context.hand:
        raise Refusal("A card from another player's hand can only go to yours.", "not_yours")
    asked = context.move.args.get("face_up")
    origin = context.game.item(source)
    if pile := context.game.item(target):
        _require_takes(context, target, card)
        face_up = pile.face_up
    else:
        shows = not card.face_down or (origin is not None and origin.kind == "bag")
        face_up = target.private or (asked if isinstance(asked, bool) else shows)
    was_public = in_public(source, card)
    card = take_out(context, source, card)
    index = min(context.number("index", 0, 1_000_000, len(target)), len(target))
    mm = context.millimetres()
    if is_loose(target) and not mm and context.move.args.get("tidy"):
        mm = context.game.vacant_point(context.table, target, context.game.size_of(card))
    if pile and pile.kind == "supply":
        context.table.vars_of(card).clear()
    else:
        put_card(card, target, face_up=face_up, at=context.point(), mm=mm, index=index)
    lay = context.game.placement(source) if origin and origin.kind == "pile" else None
    if lay and lay.angle and is_loose(target):
        context.table.vars_of(card)["angle"] = lay.angle
    if not text and source is target and not pile and face_up != card.face_down:
        # Rearranging is not logged. An empty line prevents the default one.
        return context.log("")
    if not text and source is context.hand and is_loose(target):
        text = "{seat} played {card}"
        if target.owner != context.seat:
            text += " to {target}"
    elif not text:
        is_under = pile and index == 0 and len(target) > 1
        start = "" if source is target else " from {source}"
        end = " to the bottom of {target}" if is_under else " to {target}"
        text = "{seat} moved {card}" + start + end
    named = was_public or (face_up and not target.private)
    return context.log(text, card=card.up if named else "a card", source=source, target=target)


def _require_takes(context: FreeContext, target: Stack, card: Card) -> None:
    item = context.item(target)
    if item.kind not in HOLDS_CARDS:
        raise Refusal(f"Nothing can go into {item.words}.")
    if item.kind != "supply" or context.move.kind == "discard":
        return
    # Trying a hidden card on each supply must not tell what it is.
    is_own = item.only and item.only.key == card.key
    if not (is_own and context.sees(card)):
        raise Refusal(f"Only a face-up {item.label} can go back there.")


def take_out(context: FreeContext, source: Stack, card: Card) -> Card:
    """A supply gives a copy."""
    if (item := context.game.item(source)) is None or item.kind != "supply":
        return source.remove(card)
    if sum(each.key == card.key for stack in context.table.stacks for each in stack) > MAX_SUPPLIED:
        raise Refusal(f"A supply gives at most {MAX_SUPPLIED:,} pieces.", "full")
    return card.copy()


def draw(context: FreeContext) -> None:
    pile, wanted = context.pile(), context.number("count", 1, MAX_AT_ONCE, 1)
    drawn = sum(draw_one(context, pile, context.hand) for _ in range(wanted))
    if not drawn:
        raise Refusal("There is no card left there.", "empty")
    context.log("{seat} drew {cards} from {source}", cards=counted(drawn, "card"), source=pile)


def deal(context: FreeContext) -> None:
    pile, each, seats = context.pile(), context.number("count", 1, MAX_AT_ONCE), context.game.seats
    hands = [context.table[HAND, (context.seat + 1 + n) % seats] for n in range(seats)]
    dealt = sum(draw_one(context, pile, hand) for hand in hands * each)
    if not dealt:
        raise Refusal("There is no card left there.", "empty")
    cards = f"{counted(each, 'card')} each" if dealt == each * seats else counted(dealt, "card")
    context.log("{seat} dealt {cards} from {source}", cards=cards, source=pile)


def draw_one(context: FreeContext, pile: Stack, hand: Stack) -> bool:
    if card := next_card(context, pile):
        put_card(take_out(context, pile, card), hand, face_up=True)
    return card is not None


def next_card(context: FreeContext, pile: Stack) -> Card | None:
    """The card that a pile would give now. An empty one is first refilled, if it can be."""
    game, item = context.game, context.item(pile)
    refill = "discard" if game.reshuffles and pile.name == "draw" else game.refill_of(item)
    if not pile and refill and item.kind != "row" and context.table[refill]:
        _shuffle_back(context, context.table[refill], pile)
    return context.table.random.choice(pile.cards) if pile and item.kind == "bag" else pile.top


def take(context: FreeContext) -> None:
    hand = context.target(filled=True)
    if not context.is_anothers_hand(hand):
        raise Refusal("That is only for another player's hand.")
    card = context.table.random.choice(hand.cards)
    move_card(context, hand, card, context.hand, "{seat} took {card} at random from {source}")


def shuffle(context: FreeContext) -> None:
    stack = context.target(filled=True)
    if stack is not context.hand:
        face_up = context.item(context.pile()).face_up
        stack.cards = tuple(card.up if face_up else card.down for card in stack)
    _shuffle(context, stack)
    context.log("{seat} shuffled {target}", target=stack)


def recycle(context: FreeContext) -> None:
    """Shuffle a discard pile into its deck's draw pile."""
    discards = context.pile(filled=True)
    _shuffle_back(context, discards, context.table[context.game.draw_pile_for(discards.name)])


def _shuffle_back(context: FreeContext, discards: Stack, pile: Stack) -> None:
    pile.gather([discards])
    face_up = context.item(pile).face_up
    pile.cards = tuple(card.up if face_up else card.down for card in pile)
    _shuffle(context, pile)
    context.log("{seat} shuffled {source} into {target}", source=discards, target=pile)


def _shuffle(context: FreeContext, stack: Stack) -> None:
    stack.shuffle()
    stack.flash()
    peeking.end(context.table, context.seat, stack)


# Cards where they lie


def flip(context: FreeContext) -> None:
    stack, card = context.card()
    if stack.private:
        raise Refusal("A card in a hand cannot be turned over.")
    if (item := context.game.item(stack)) and item.kind in ("bag", "supply"):
        raise Refusal("Put it on the table first.")
    stack.turn(card)
    if stack.name.startswith(MADE) and len({each.face_down for each in stack}) == 1:
        stack.vars["face_up"] = card.face_down
    side = "up" if card.face_down else "down"
    context.log("{seat} turned {card} face {side}", card=card.up, side=side)


def rotate(context: FreeContext) -> None:
    card_vars, name = _loose_card(context)
    card_vars["angle"] = (card_vars.get("angle", 0) + turn_asked(context, context.card()[1])) % 360
    context.log("{seat} rotated {card}", card=name)


def turn_asked(context: FreeContext, card: Card | None) -> int:
    """In degrees. `steps` are sixths of a turn for a hexagon, and quarters for the rest."""
    if "steps" in context.move.args:
        step = context.game.turn_step(card) if card else 90
        return step * context.number("steps", -3, 3)
    if "degrees" in context.move.args:
        return context.number("degrees", -360, 360)
    return 90 * context.number("quarters", -3, 3)


def mark(context: FreeContext) -> None:
    card_vars, card = _loose_card(context)
    name = context.text("name", MAX_COUNTER_NAME)
    counters = _add_to_counter(context, card_vars.get("counters", {}), name)
    card_vars["counters"] = {each: number for each, number in counters.items() if number}
    text = "{seat} set {name} on {card} to {number}"
    context.log(text, name=name or "the counters", card=card, number=counters[name])


def _loose_card(context: FreeContext) -> tuple[MutableMapping[str, Any], Card | str]:
    stack, card = context.card()
    if not is_loose(stack):
        raise Refusal("Put the card on the table first.")
    return context.table.vars_of(card), "a card" if card.face_down else card


# Looking and showing


def peek(context: FreeContext) -> None:
    stack, card = context.card()
    _require_may_look(context, stack)
    peeking.begin(context.table, context.seat, stack, [card])
    context.log("{seat} peeked at a card from {source}", source=stack)


def look(context: FreeContext) -> None:
    """Search a stack, or with a `count` look at its top cards."""
    stack = context.target(filled=True)
    _require_may_look(context, stack)
    count = min(context.number("count", 1, 1_000_000, len(stack)), len(stack))
    peeking.begin(context.table, context.seat, stack, stack.last(count))
    text = "looked through" if count == len(stack) else "looked at the top {cards} of"
    context.log(f"{{seat}} {text} {{source}}", source=stack, cards=counted(count, "card"))


def _require_may_look(context: FreeContext, stack: Stack) -> None:
    if context.is_anothers_hand(stack) and not context.game.open_hands:
        raise Refusal("Only its holder can show a hand.", "not_yours")


def stop_looking(context: FreeContext) -> None:
    peeking.end(context.table, context.seat)
    context.log("")


def reveal(context: FreeContext) -> None:
    """Show a card of one's hand, or all of it, to one player or to everyone."""
    hand, card = context.card() if context.move.card else (context.hand, None)
    if hand is not context.hand or not hand:
        raise Refusal("You can only show cards that are in your hand.", "not_yours")
    cards = [card] if card else hand.cards
    if "player" in context.move.args:
        viewers = [context.player()]
        what = counted(len(cards), "card")
        context.log("{seat} showed {cards} to {other_seat}", cards=what, other_seat=viewers[0])
    else:
        viewers = [seat for seat in range(context.game.seats) if seat != context.seat]
        context.log("{seat} revealed {cards}", cards=cards)
    for seat in viewers:
        peeking.begin(context.table, seat, hand, cards)


# Counters, dice and the winner


def score(context: FreeContext) -> None:
    player, name = context.player(context.seat), context.text("name", MAX_COUNTER_NAME)
    if not name:
        raise Refusal("Give the counter a name.", "malformed")
    own = context.table.vars_of(player)
    own["counters"] = _add_to_counter(context, own.get("counters", {}), name)
    whose = "" if player == context.seat else " for {other_seat}"
    text = "{seat} set {name}" + whose + " to {number}"
    context.log(text, name=name, other_seat=player, number=own["counters"][name])


def _add_to_counter(context: FreeContext, counters: Mapping[str, int], name: str) -> dict[str, int]:
    """A change is an amount to add, so that two made at once both count."""
    total = counters.get(name, 0) + context.number("by", -MAX_COUNTER, MAX_COUNTER)
    if name not in counters and len(counters) >= MAX_COUNTERS:
        raise Refusal(f"There is room for only {MAX_COUNTERS} counters.", "full")
    return {**counters, name: min(max(total, -MAX_COUNTER), MAX_COUNTER)}


def roll(context: FreeContext) -> None:
    """Dice that are not on the table."""
    count, sides = context.number("count", 1, MAX_DICE, 1), context.number("sides", 2, MAX_SIDES, 6)
    values = [context.table.random.randint(1, sides) for _ in range(count)]
    rolls = context.table.vars.get("dice", {}).get("rolls", 0) + 1
    context.table.vars["dice"] = {"values": values, "sides": sides, "rolls": rolls}
    shown = f"{' + '.join(map(str, values))} = {sum(values)}" if count > 1 else str(values[0])
    context.log("{seat} rolled {dice}: {shown}", dice=f"{count}d{sides}", shown=shown)


def declare_winner(context: FreeContext) -> None:
    context.table.vars["winner"] = context.player()
    context.log("{seat} declared {other_seat} the winner", other_seat=context.player())


HANDLERS: Final[dict[str, Callable[[FreeContext], None]]] = {
    handler.__name__: handler
    for handler in (
        *(place, discard, draw, deal, take, shuffle, recycle, flip, rotate, mark),
        *(peek, look, stop_looking, reveal, score, roll, declare_winner),
    )
}
