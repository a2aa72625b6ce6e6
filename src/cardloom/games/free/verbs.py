"""All that a player can do at a free table. The log names a card only if everyone can see it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, MutableMapping
from typing import Any, Final

from cardloom.deck.problems import counted
from cardloom.deck.setup import LARGEST_COUNTER, MOST_COUNTERS
from cardloom.games.free import looking
from cardloom.games.free.deeds import FreeDeed
from cardloom.games.free.places import HAND, in_public, is_loose, lay
from cardloom.table import Card, Refusal, Stack

MOST_AT_ONCE: Final = 200
MOST_DICE: Final = 20
MOST_SIDES: Final = 1000
COUNTER_NAME: Final = 20

# Moving cards


def place(deed: FreeDeed) -> None:
    carry(deed, *deed.card(), deed.target())


def discard(deed: FreeDeed) -> None:
    source, card = deed.card()
    carry(deed, source, card, deed.table[deed.game.pile_of(card, face_up=True)])


def carry(deed: FreeDeed, source: Stack, card: Card, target: Stack, text: str = "") -> None:
    if deed.is_anothers_hand(source) and target is not deed.hand:
        raise Refusal("A card from another player's hand can only go to yours.", "not_yours")
    asked = deed.move.args.get("face_up")
    if pile := deed.game.piles.get(target.name):
        face_up = pile.face_up
    else:
        face_up = target.private or (asked if isinstance(asked, bool) else not card.face_down)
    was_public = in_public(source, card)
    source.remove(card)
    index = min(deed.number("index", 0, 1_000_000, len(target)), len(target))
    lay(card, target, face_up=face_up, at=deed.point(), index=index)
    if not text and source is target and not pile and face_up != card.face_down:
        # Tidying is not news, but a move that says nothing is announced for it.
        return deed.tell("")
    if not text and source is deed.hand and is_loose(target):
        text = "{seat} played {card}" + " to {target}" * (target.owner != deed.seat)
    elif not text:
        under = pile and index == 0 and len(target) > 1
        start = "" if source is target else " from {source}"
        text = f"{{seat}} moved {{card}}{start} to {'the bottom of ' if under else ''}{{target}}"
    named = was_public or (face_up and not target.private)
    return deed.tell(text, card=card.up if named else "a card", source=source, target=target)


def draw(deed: FreeDeed) -> None:
    pile, wanted = deed.pile(), deed.number("count", 1, MOST_AT_ONCE, 1)
    drawn = sum(_pass_top(deed, pile, deed.hand) for _ in range(wanted))
    if not drawn:
        raise Refusal("There is no card left there.", "empty")
    deed.tell("{seat} drew {cards} from {source}", cards=counted(drawn, "card"), source=pile)


def deal(deed: FreeDeed) -> None:
    pile, each, seats = deed.pile(), deed.number("count", 1, MOST_AT_ONCE), deed.game.seats
    hands = [deed.table[HAND, (deed.seat + 1 + n) % seats] for n in range(seats)]
    dealt = sum(_pass_top(deed, pile, hand) for hand in hands * each)
    if not dealt:
        raise Refusal("There is no card left there.", "empty")
    cards = f"{counted(each, 'card')} each" if dealt == each * seats else counted(dealt, "card")
    deed.tell("{seat} dealt {cards} from {source}", cards=cards, source=pile)


def _pass_top(deed: FreeDeed, pile: Stack, hand: Stack) -> bool:
    if not pile:
        deed.game.refill(deed, pile)
    if card := pile.pop():
        lay(card, hand, face_up=True)
    return card is not None


def take(deed: FreeDeed) -> None:
    hand = deed.target(filled=True)
    if not deed.is_anothers_hand(hand):
        raise Refusal("That is only for another player's hand.")
    card = deed.table.random.choice(hand.cards)
    carry(deed, hand, card, deed.hand, "{seat} took {card} at random from {source}")


def shuffle(deed: FreeDeed) -> None:
    stack = deed.target(filled=True)
    if stack is not deed.hand:
        face_up = deed.game.piles[deed.pile().name].face_up
        stack.cards = tuple(card.up if face_up else card.down for card in stack)
    _mix(deed, stack)
    deed.tell("{seat} shuffled {target}", target=stack)


def recycle(deed: FreeDeed) -> None:
    """Shuffle a discard pile into its deck's draw pile."""
    discards = deed.pile(filled=True)
    shuffle_back(deed, discards, deed.table[deed.game.partner_of(discards.name)])


def shuffle_back(deed: FreeDeed, discards: Stack, pile: Stack) -> None:
    pile.gather([discards])
    pile.cards = tuple(card.down for card in pile)
    _mix(deed, pile)
    deed.tell("{seat} shuffled {source} into {target}", source=discards, target=pile)


def _mix(deed: FreeDeed, stack: Stack) -> None:
    stack.shuffle()
    stack.flash()
    looking.end(deed.table, deed.seat, stack)


# Cards where they lie


def flip(deed: FreeDeed) -> None:
    stack, card = deed.card()
    if stack.private:
        raise Refusal("A card in a hand cannot be turned over.")
    stack.turn(card)
    side = "up" if card.face_down else "down"
    deed.tell("{seat} turned {card} face {side}", card=card.up, side=side)


def rotate(deed: FreeDeed) -> None:
    marks, name = _in_play(deed)
    marks["angle"] = (marks.get("angle", 0) + 90 * deed.number("quarters", -3, 3)) % 360
    deed.tell("{seat} rotated {card}", card=name)


def mark(deed: FreeDeed) -> None:
    marks, card = _in_play(deed)
    name = deed.text("name", COUNTER_NAME)
    counters = _counted(deed, marks.get("counters", {}), name)
    marks["counters"] = {each: number for each, number in counters.items() if number}
    text = "{seat} set {name} on {card} to {number}"
    deed.tell(text, name=name or "the counters", card=card, number=counters[name])


def _in_play(deed: FreeDeed) -> tuple[MutableMapping[str, Any], Card | str]:
    stack, card = deed.card()
    if not is_loose(stack):
        raise Refusal("Put the card on the table first.")
    return deed.table.vars_of(card), "a card" if card.face_down else card


# Looking and showing


def peek(deed: FreeDeed) -> None:
    stack, card = deed.card()
    _may_look(deed, stack)
    looking.begin(deed.table, deed.seat, stack, [card])
    deed.tell("{seat} peeked at a card from {source}", source=stack)


def look(deed: FreeDeed) -> None:
    """Search a stack, or with a `count` look at its top cards."""
    stack = deed.target(filled=True)
    _may_look(deed, stack)
    count = min(deed.number("count", 1, 1_000_000, len(stack)), len(stack))
    looking.begin(deed.table, deed.seat, stack, stack.last(count))
    text = "looked through" if count == len(stack) else "looked at the top {cards} of"
    deed.tell(f"{{seat}} {text} {{source}}", source=stack, cards=counted(count, "card"))


def _may_look(deed: FreeDeed, stack: Stack) -> None:
    if deed.is_anothers_hand(stack) and not deed.game.open_hands:
        raise Refusal("Only its holder can show a hand.", "not_yours")


def stop_looking(deed: FreeDeed) -> None:
    looking.end(deed.table, deed.seat)
    deed.tell("")


def reveal(deed: FreeDeed) -> None:
    """Show a card of one's hand, or all of it, to one player or to everyone."""
    hand, card = deed.card() if deed.move.card else (deed.hand, None)
    if hand is not deed.hand or not hand:
        raise Refusal("You can only show cards that are in your hand.", "not_yours")
    cards = [card] if card else hand.cards
    if "player" in deed.move.args:
        viewers = [deed.player()]
        what = counted(len(cards), "card")
        deed.tell("{seat} showed {cards} to {other_seat}", cards=what, other_seat=viewers[0])
    else:
        viewers = [seat for seat in range(deed.game.seats) if seat != deed.seat]
        deed.tell("{seat} revealed {cards}", cards=cards)
    for seat in viewers:
        looking.begin(deed.table, seat, hand, cards)


# Beside the cards


def score(deed: FreeDeed) -> None:
    player, name = deed.player(deed.seat), deed.text("name", COUNTER_NAME)
    if not name:
        raise Refusal("Give the counter a name.", "malformed")
    own = deed.table.vars_of(player)
    own["counters"] = _counted(deed, own.get("counters", {}), name)
    text = "{seat} set {name}" + " for {other_seat}" * (player != deed.seat) + " to {number}"
    deed.tell(text, name=name, other_seat=player, number=own["counters"][name])


def _counted(deed: FreeDeed, counters: Mapping[str, int], name: str) -> dict[str, int]:
    """A change is an amount to add, so that two made at once both count."""
    total = counters.get(name, 0) + deed.number("by", -LARGEST_COUNTER, LARGEST_COUNTER)
    if name not in counters and len(counters) >= MOST_COUNTERS:
        raise Refusal(f"There is room for only {MOST_COUNTERS} counters.", "full")
    return {**counters, name: min(max(total, -LARGEST_COUNTER), LARGEST_COUNTER)}


def roll(deed: FreeDeed) -> None:
    count, sides = deed.number("count", 1, MOST_DICE, 1), deed.number("sides", 2, MOST_SIDES, 6)
    values = [deed.table.random.randint(1, sides) for _ in range(count)]
    rolls = deed.table.vars.get("dice", {}).get("rolls", 0) + 1
    deed.table.vars["dice"] = {"values": values, "sides": sides, "rolls": rolls}
    shown = " + ".join(map(str, values)) + f" = {sum(values)}" * (count > 1)
    deed.tell("{seat} rolled {dice}: {shown}", dice=f"{count}d{sides}", shown=shown)


def declare_winner(deed: FreeDeed) -> None:
    deed.table.vars["winner"] = deed.player()
    deed.tell("{seat} declared {other_seat} the winner", other_seat=deed.player())


VERBS: Final[dict[str, Callable[[FreeDeed], None]]] = {
    verb.__name__: verb
    for verb in (
        *(place, discard, draw, deal, take, shuffle, recycle, flip, rotate, mark),
        *(peek, look, stop_looking, reveal, score, roll, declare_winner),
    )
}
