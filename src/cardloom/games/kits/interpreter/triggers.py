"""Which abilities a happening sets off, and the effects that wait for one.

The table's variable `later` lists the waiting effects, and `happened` what this turn has seen of
the happenings that some card counts. Both name a real card by its `mark`, a number in its own
variables, so that they stay plain data and tell nobody what a hidden card is.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Final, NamedTuple

from cardloom.games.kits.definitions import THIS, UNSEEN
from cardloom.games.kits.interpreter.choosing import Chooser
from cardloom.games.kits.interpreter.continuous import FOREVER
from cardloom.games.kits.interpreter.purposes import Purpose
from cardloom.games.kits.interpreter.resolution import Resolution, cards_among, includes
from cardloom.games.kits.interpreter.zones import KitGame
from cardloom.sentences import tree
from cardloom.table import Card, Seat, Table

MAX_CHAIN: Final = 30
"""Abilities that set each other off, one within another."""
MAX_EFFECTS: Final = 2_000
"""All that one ability may lead to."""
MAX_QUESTIONS: Final = 50
"""Among those effects. Each answer runs the move again, and nobody wants to give more."""

_TO_CARD_OR_PLAYER: Final = ("attacked", "damaged", "healed")


class Occurrence(NamedTuple):
    happening: str
    seat: int
    card: Card | None
    amount: int
    after: bool = False
    """Whether it is for the cards in hands that wait for a played card's effect."""


class Due(NamedTuple):
    """An ability that has been set off and has yet to resolve."""

    order: int
    effect: tree.Effect
    now: Resolution
    after: bool = False
    """Whether it waits for the effect of the card that is being played."""


class Triggers(Chooser):
    def __init__(self, game: KitGame, table: Table) -> None:
        super().__init__(game, table)
        self.effects_run = 0
        self._chain: list[Card] = []
        self._is_stopped = False
        self._runaways: set[str] = set()
        """The keys of the cards whose chain was stopped. They rest until the next move."""

    @abstractmethod
    def run(self, effect: tree.Effect, now: Resolution) -> None: ...

    @property
    def is_decided(self) -> bool:
        return bool(self.options.get("life")) and len(self.seats_from(0)) < 2

    # Resolving

    def resolve(self, effect: tree.Effect, now: Resolution) -> None:
        """Run one ability, unless it is part of a chain that has gone on too long."""
        chain = self._chain
        if now.card.key in self._runaways:
            return
        if not chain:
            self.effects_run, self.questions_asked, self._is_stopped = 0, 0, False
        if self.is_runaway(now) or self.is_decided:
            return
        chain.append(now.card)
        self.run(effect, now)
        chain.pop()

    def is_runaway(self, now: Resolution) -> bool:
        if not self._is_stopped and (limit := self._limit_reached()):
            self._is_stopped = True
            cards = {card.key: self.definition(card).card for card in (*self._chain, now.card)}
            self._runaways.update(cards)
            text = "{cards} went on and on, and stopped at the limit of " + limit
            self.table.announce("limit", text, cards=list(cards.values()))
            self.table.vars["runaways"] = self.vars.get("runaways", 0) + 1
        return self._is_stopped

    def _limit_reached(self) -> str:
        if len(self._chain) >= MAX_CHAIN:
            return f"{MAX_CHAIN} triggers in a row"
        if self.effects_run >= MAX_EFFECTS:
            return f"{MAX_EFFECTS:,} effects"
        return f"{MAX_QUESTIONS} questions" if self.questions_asked >= MAX_QUESTIONS else ""

    def resolve_all(self, due: Sequence[Due | Occurrence]) -> None:
        for each in due:
            if isinstance(each, Due):
                self.resolve(each.effect, each.now)
            else:
                self._react(each)

    def fire(self, happening: str, seat: int, card: Card | None = None, amount: int = 1) -> None:
        if happening in self.library.noticed:
            self.resolve_all(self.notice(happening, seat, card, amount))

    def fire_for_all(self, happening: str) -> None:
        for seat in self.seats_from(0) if happening in self.library.noticed else ():
            self.fire(happening, seat)

    # Finding what is set off

    def notice(
        self,
        happening: str,
        seat: int,
        card: Card | None = None,
        amount: int = 1,
        cause: Resolution | None = None,
        *,
        is_public: bool = True,
    ) -> list[Due | Occurrence]:
        """Record a happening, and give what it sets off, to resolve once its cause is complete."""
        library = self.library
        if happening not in library.noticed:
            return []
        if cause:
            cause.this_way.append((happening, seat, card))
        if happening in library.recorded:
            key = card and (card if is_public else UNSEEN.card).key
            entry = happening, seat, key, self.mark(card) if card and is_public else 0
            self.table.vars["happened"] = [*self.vars.get("happened", ()), entry]
        event = Occurrence(happening, seat, card, amount)
        due = sorted([*self._printed(event), *self._waiting(event)], key=lambda each: each.order)
        if happening not in library.heard_in_hand:
            return [*due]
        arrives = happening in ("play", "enter")
        return [*due, event, event._replace(after=True)] if arrives else [*due, event]

    def listeners(self, happening: str) -> list[tuple[Card, int]]:
        return self.in_play()

    def _printed(self, event: Occurrence) -> Iterator[Due]:
        listeners = [each for each in self.listeners(event.happening) if self._listens(each[0])]
        own = event.card
        is_elsewhere = own is not None and not includes([card for card, _ in listeners], own)
        if own and is_elsewhere and self._listens(own):
            listeners.append((own, event.seat))
        for card, seat in listeners:
            for ability in self.definition(card).triggered:
                is_on_this = ability.trigger.cards == THIS
                if not is_on_this and (ability.zone == "hand" or (is_elsewhere and card is own)):
                    continue
                now = Resolution(card, seat)
                if self._is_set_off(ability.trigger, event, now):
                    order = self.table.vars_of(card).get("order", FOREVER)
                    yield Due(order, ability.effect, _following(event, now), ability.trigger.after)

    def _listens(self, card: Card) -> bool:
        return bool(self.definition(card).triggered) and not self.is_silenced(card)

    def _is_set_off(self, trigger: tree.Trigger, event: Occurrence, now: Resolution) -> bool:
        if trigger.happening != event.happening:
            return False
        arrives = event.card is now.card and event.happening in ("play", "enter")
        if (arrives and trigger.cards != THIS) or not self._fits(trigger, *event[1:3], now):
            return False
        so_far = self.this_turn(event.happening) if trigger.first else ()
        return sum(self._fits(trigger, seat, card, now) for seat, card in so_far) <= 1

    def _fits(self, trigger: tree.Trigger, seat: int, card: Card | None, now: Resolution) -> bool:
        cards = trigger.cards
        if isinstance(cards, tree.Earlier):
            return includes(self.earlier(cards.which, now), card)
        if trigger.happening in ("round end", "game end"):  # These happen once for each seat.
            return seat == now.you
        if trigger.who != "everyone" and (seat == now.you) != (trigger.who == "you"):
            return False
        if cards is None:
            return card is None or trigger.happening not in _TO_CARD_OR_PLAYER
        return card is not None and bool(self.weight(card, cards, now))

    # From a hand

    def _react(self, event: Occurrence) -> None:
        """Whoever might hold such a card is asked, so that being asked gives nothing away."""
        for seat in self.seats_from(event.seat):
            hand = self.table["hand", seat].cards
            for due in [each for card in hand for each in self._reactions(card, seat, event)]:
                if not starts_with_may(due.effect):
                    self._resolve_from_hand(due)
            unseen = {card.key: card for card in self.might_hold(seat)}.values()
            possible = [each for card in unseen for each in self._reactions(card, seat, event)]
            if self._is_stopped or not any(starts_with_may(each.effect) for each in possible):
                continue
            hand = self.table["hand", seat].cards
            offers = [each for card in hand for each in self._reactions(card, seat, event)]
            offers = [each for each in offers if starts_with_may(each.effect)]
            offers = [each for each in offers if self.is_affordable(each.effect, each.now)]
            cause = self.definition(self.cause_of(event)).name
            self.questions_asked += 1
            fitting = partial(includes, [each.now.card for each in offers])
            picked = self.table.ask(
                seat,
                f"{cause}: you may answer with a card from your hand",
                hand,
                count=(0, len(hand)),
                where=fitting,
                about=Purpose("react", "good", None, 0, -1),
            )
            for due in [each for each in offers if includes(picked, each.now.card)]:
                due.now.agreed = True
                self._resolve_from_hand(due)

    def might_hold(self, seat: int) -> Sequence[Card]:
        """The cards that the others cannot rule out of a seat's hand."""
        return [card for zone in ("hand", "deck", "aside") for card in self.cards_in(zone, [seat])]

    def cause_of(self, event: Occurrence) -> Card:
        is_public = event.card is not None and event.happening != "draw"
        return event.card if event.card and is_public else UNSEEN.card

    def is_affordable(self, effect: tree.Effect, now: Resolution) -> bool:
        """Whether the price can be paid, if the effect has one."""
        inner = effect.effect if isinstance(effect, tree.May) else effect
        return not isinstance(inner, tree.Exchange) or self.can_pay(inner.price, now)

    def _reactions(self, card: Card, seat: int, event: Occurrence) -> Iterator[Due]:
        for ability in self.definition(card).triggered:
            if ability.zone == "hand" and ability.trigger.cards != THIS:
                now = Resolution(card, seat)
                is_now = ability.trigger.after == event.after
                if is_now and self._is_set_off(ability.trigger, event, now):
                    yield Due(0, ability.effect, _following(event, now))

    def _resolve_from_hand(self, due: Due) -> None:
        card, seat = due.now.card, due.now.you
        if includes(self.table["hand", seat].cards, card):
            self.table.announce("react", "{seat} answered with {card}", seat=seat, card=card)
            self.resolve(due.effect, due.now)

    # Effects that last

    def mark(self, card: Card) -> int:
        own = self.table.vars_of(card)
        if "mark" not in own:
            own["mark"] = self.next_number()
        return int(own["mark"])

    def next_number(self) -> int:
        number = self.table.vars["numbered"] = self.vars.get("numbered", 0) + 1
        return int(number)

    def last_turn(self, until: tree.Duration, seat: int, now: Resolution) -> int:
        """The last turn of a duration, for something of this seat's."""
        if until == "this turn":
            return int(self.vars["turn"])
        if until == "until your next turn":
            return self.next_turn_of(now.controller) - 1
        return self.next_turn_of(seat) if until == "next turn" else FOREVER

    def lasting(self, node: tree.Later | tree.Modify, now: Resolution) -> dict[str, Any]:
        """The entry that `recalled` reads. Its node is the card's nth of that type."""
        source = self.definition(now.card)
        alike = [id(each) for each in source.nodes if type(each) is type(node)]
        return {
            "card": source.card.key,
            "nth": alike.index(id(node)),
            "controller": now.controller,
            "you": now.you,
            "that_player": now.that_player,
            "many": now.many,
            "spared": sorted(now.spared),
            "until": self.last_turn(node.until, now.you, now),
        }

    def wait(self, later: tree.Later, now: Resolution) -> None:
        entry = {
            **self.lasting(later, now),
            "order": self.next_number(),
            "source": self.mark(now.card) if self.table.stack_of(now.card) is not None else 0,
            "it": [self.mark(card) for card in cards_among(now.it) if self._is_on_table(card)],
            "it_seats": [int(each) for each in now.it if isinstance(each, Seat)],
        }
        self.table.vars["later"] = [*self.vars.get("later", ()), entry]

    def _is_on_table(self, card: Card) -> bool:
        return self.table.stack_of(card) is not None

    def _waiting(self, event: Occurrence) -> Iterator[Due]:
        for entry in self.vars.get("later", ()):
            found = self.recalled(entry, tree.Later)
            if not found or found[0].trigger.happening != event.happening:
                continue
            later, now = found
            now.card = (entry["source"] and self.marked(entry["source"])) or now.card
            now.it = [*filter(None, map(self.marked, entry["it"])), *map(Seat, entry["it_seats"])]
            if self.is_alive(now.you) and self._is_set_off(later.trigger, event, now):
                if later.once:
                    self._keep("later", lambda each, gone=entry["order"]: each["order"] != gone)
                if event.card:
                    _following(event, now)
                yield Due(entry["order"], later.effect, now, later.trigger.after)

    def _keep(self, name: str, is_kept: Any) -> None:
        entries: Sequence[Mapping[str, Any]] = self.vars.get(name, ())
        if entries:
            self.table.vars[name] = list(filter(is_kept, entries))

    def expire(self, turn: int) -> None:
        """Drop all that ends before this turn."""
        for name in ("later", "cost_changes"):
            self._keep(name, lambda entry: entry["until"] >= turn)
        if self.vars.get("happened"):
            self.table.vars["happened"] = ()


def _following(event: Occurrence, now: Resolution) -> Resolution:
    now.that_player, now.many = event.seat, event.amount
    if event.card:
        now.it = (event.card,)
    return now


def starts_with_may(effect: tree.Effect) -> bool:
    while isinstance(effect, tree.InOrder) and effect.effects:
        effect = effect.effects[0]
    return isinstance(effect, tree.May)
