"""Finds the cards and players that an effect acts on, and asks where there is a choice."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cardloom.games.kits.definitions import CHOICES, CHOSEN_PLAYERS
from cardloom.games.kits.interpreter.purposes import Aim, Purpose, aim_of, prompt_for
from cardloom.games.kits.interpreter.resolution import Resolution, Thing, includes, without
from cardloom.games.kits.interpreter.scores import Scores
from cardloom.games.kits.interpreter.zones import KitGame
from cardloom.sentences import tree
from cardloom.table import Card, Seat, Stack, Table


class Chooser(Scores):
    def __init__(self, game: KitGame, table: Table) -> None:
        super().__init__(game, table)
        self.table = table
        self.questions_asked = 0

    def stack(self, zone: str, seat: int) -> Stack:
        return self.table[zone] if zone in self.shared else self.table[zone, seat]

    def restock(self, seat: int, wanted: int) -> None:
        """If a deck has fewer cards than that, shuffle the discard pile and put it underneath."""
        deck, discard = self.stack("deck", seat), self.stack("discard", seat)
        if len(deck) < wanted and discard.cards:
            top, deck.cards, discard.cards = deck.cards, discard.cards, ()
            deck.shuffle()
            deck.cards += top

    def affected(self, who: tree.Who, now: Resolution) -> list[int]:
        return [seat for seat in self.players(who, now) if seat not in now.spared]

    def choose_players(self, who: tree.Who, effect: tree.Effect, now: Resolution) -> list[int]:
        seats = self.affected(who, now)
        if who in CHOSEN_PLAYERS and len(seats) > 1:
            source = self.definition(now.card)
            aim = aim_of(effect, source)
            prompt = prompt_for(source.name, "player", 1, 1, aim._replace(words=""))
            about = self.purpose(aim, effect, now)
            seats = [int(self.ask(now.you, prompt, list(map(Seat, seats)), now, about)[0])]
        if who in CHOSEN_PLAYERS and seats:
            now.that_player = seats[0]
        return seats

    def purpose(self, aim: Aim, effect: object, now: Resolution, amount: int = 0) -> Purpose:
        source = self.definition(now.card)
        return Purpose(aim.verb, aim.outcome, source.card, amount, source.index(effect))

    def select(
        self,
        target: tree.Target,
        effect: tree.Effect,
        now: Resolution,
        *,
        amount: int | None = None,
        optional: bool = False,
    ) -> tuple[list[Thing], bool]:
        """What the effect acts on, and whether that is all that it asked for."""
        if now.picked and now.picked[0] is target:
            found, now.picked = now.picked[1], None
            return found, True
        if isinstance(target, tree.Earlier):
            found = list(self.earlier(target.which, now))
            return found, bool(found)
        if isinstance(target, tree.Players):
            found = [Seat(seat) for seat in self.choose_players(target.who, effect, now)]
            return found, bool(found)
        wanted, pick = self.count(target.count, now), target.pick
        seats = self._whose(target, wanted, effect, now)
        if pick in ("top", "bottom"):
            found = [*self._from_an_end(target, seats, wanted, now)]
        elif pick in CHOICES:
            found = self._choose(target, seats, wanted, effect, now, amount, optional)
        else:
            found = [*self.fitting(self.pool(target, seats, now), target.filters, now)]
            found += self._as_targets(target, seats, now)
            if pick == "random":
                draws = range(min(wanted, len(found)))
                found = [found.pop(self.table.random.randint(0, len(found) - 1)) for _ in draws]
        if target.zone == "them":
            now.rest = without(now.rest, found)
        if pick in ("all", "up to", "any number"):
            return found, bool(found)
        return found, pick == "all but" or len(found) >= wanted

    def _whose(
        self, cards: tree.CardSet, wanted: int, effect: tree.Effect, now: Resolution
    ) -> list[int]:
        if cards.zone in self.shared or cards.zone == "them":
            return [now.you]
        if cards.zone == "play" and cards.pick == "chosen" and wanted == 1:
            return self.affected(cards.whose, now)  # To choose the card is to choose its player.
        return self.choose_players(cards.whose, effect, now)

    def _as_targets(self, cards: tree.CardSet, seats: Sequence[int], now: Resolution) -> list[Seat]:
        players = map(Seat, seats if cards.players else ())
        return [each for each in players if self.player_fits(each, cards.filters, now)]

    def _from_an_end(
        self, cards: tree.CardSet, seats: Sequence[int], wanted: int, now: Resolution
    ) -> list[Card]:
        found = []
        for seat in seats:
            if cards.zone == "deck":
                self.restock(seat, wanted)
            fitting = self.fitting(self.pool(cards, [seat], now), cards.filters, now)
            found += (fitting[::-1] if cards.pick == "top" else fitting)[:wanted]
        return found

    def can_be_chosen(self, card: Card) -> bool:
        return True

    def _choose(
        self,
        cards: tree.CardSet,
        seats: Sequence[int],
        wanted: int,
        effect: tree.Effect,
        now: Resolution,
        amount: int | None,
        optional: bool,
    ) -> list[Thing]:
        seat = now.controller if cards.chooser == "controller" else now.you
        source, pool = self.definition(now.card), self.pool(cards, seats, now)
        aim, fitting = aim_of(effect, source, amount), self.fitting(pool, cards.filters, now)
        if cards.zone == "play" and aim.verb != "sacrifice":
            fitting = list(filter(self.can_be_chosen, fitting))
        if aim.verb in ("damage", "heal"):
            fitting = [card for card in fitting if "health" in self.definition(card).numbers]
        if cards.pick == "all but":
            wanted = max(len(fitting) - wanted, 0)
        least = 0 if optional or cards.pick in ("up to", "any number") else wanted
        most = None if cards.pick == "any number" else wanted
        if cards.zone in ("discard", "trash") and most == 1:
            fitting = list({card.key: card for card in fitting}.values())
        is_search = cards.zone in ("deck", "owned")
        # In a hidden zone the engine must see the filter, or a skipped question would tell on it.
        offered = pool if is_search or cards.zone in ("hand", "them") else fitting
        options: list[Thing] = [*offered, *self._as_targets(cards, seats, now)]
        refused = set(map(id, offered)).difference(map(id, fitting))
        picked: list[Thing] = self.ask(
            seat,
            prompt_for(source.name, "target" if cards.players else "card", least, most, aim),
            sorted(pool, key=lambda card: card.key) if is_search else options,
            now,
            self.purpose(aim, effect, now, amount or 0),
            count=(least, len(options) if most is None else most),
            where=(lambda option: id(option) not in refused) if refused else None,
            blind=not cards.filters,
        )
        for each in seats if is_search else ():
            self.stack("deck", each).shuffle()
        if picked and len(seats) > 1:
            now.that_player = self.holder(picked[-1], now.that_player)
        return picked

    def ask(
        self,
        seat: int,
        prompt: str,
        options: Sequence[Any],
        now: Resolution,
        about: Purpose,
        *,
        count: tuple[int, int] = (1, 1),
        where: Callable[[Any], object] | None = None,
        ordered: bool = False,
        blind: bool = True,
    ) -> list[Any]:
        """Ask, with the cards in question laid out. With `blind`, another's hand stays hidden."""
        if not count[1] or not options:
            return []
        self.questions_asked += 1
        before = self._lay_out(seat, options, now, blind)
        picked = self.table.ask(
            seat, prompt, options, count=count, ordered=ordered, where=where, about=about
        )
        # No `finally`: while the question is open, the table must stay as it is laid out.
        for stack, cards in before.items():
            stack.cards = cards
        return picked

    def _lay_out(
        self, seat: int, options: Sequence[Any], now: Resolution, blind: bool
    ) -> dict[Stack, tuple[Card, ...]]:
        """Move to `shown` or to the seat's `look` what it could not see. Gives what was where."""
        table, before = self.table, dict[Stack, tuple[Card, ...]]()
        in_hand = set(map(id, table["hand", seat].cards))
        cards = {id(card): card for card, viewer in now.seen.values() if viewer in (None, seat)}
        cards.update({id(each): each for each in options if isinstance(each, Card)})
        for key, card in cards.items():
            stack = None if key in in_hand else table.stack_of(card)
            viewer = now.seen[key][1] if key in now.seen else -1
            if stack is None or stack.role not in ("deck", "hand", "discard", "trash"):
                continue
            if stack.role == "hand" and blind and viewer not in (None, seat):
                continue
            place = table["look", seat] if stack.private and viewer is not None else table["shown"]
            before.setdefault(stack, stack.cards)
            before.setdefault(place, place.cards)
            stack.move_card(card, place)
        return before

    def can_pay(self, price: tree.Effect, now: Resolution) -> bool:
        """Whether an effect could be done in full."""
        match price:
            case tree.InOrder(effects):
                return all(self.can_pay(each, now) for each in effects)
            case tree.ChooseAmong(options, count):
                return sum(self.can_pay(each, now) for each in options) >= count
            case tree.GainResource(resource, amount, lose=True):
                return self.resource(now.you, resource) >= self.count(amount, now)
            case tree.MoveCards(_, tree.Earlier(which), to) if to != "deck":
                things, there = self.earlier(which, now), self.cards_in(to, [now.you])
                return any(not includes(there, each) for each in things)
            case tree.MoveCards(_, tree.CardSet() as cards) | tree.RevealCards(
                tree.CardSet() as cards
            ):
                return self._has_enough(cards, now)
        return True

    def _has_enough(self, cards: tree.CardSet, now: Resolution) -> bool:
        seats = self.affected(cards.whose, now)
        pool = [*self.pool(cards, seats, now)]
        if cards.zone == "deck" and cards.pick in ("top", "bottom"):
            pool += self.refill_of(seats)
        is_exact = cards.pick in ("chosen", "random", "top", "bottom") and cards.zone != "supply"
        wanted = self.count(cards.count, now) if is_exact else 1
        return len(self.fitting(pool, cards.filters, now)) >= wanted

    def refill_of(self, seats: Sequence[int]) -> Sequence[Card]:
        """The cards that `restock` would add to these seats' decks."""
        return self.cards_in("discard", seats)
