from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar, Final

from cardloom.games.capabilities import Capabilities
from cardloom.games.durak import bouts, messages, screen
from cardloom.games.durak.bots import Careful, Cheap, careful
from cardloom.games.durak.pack import BEATERS, HAND, PACK, PLACE, SIX, VALUE, shuffled
from cardloom.games.durak.position import PAIRS, Vars, holds_six, room_to_transfer
from cardloom.games.durak.refusals import SetupRefusal, explain
from cardloom.table import (
    Card,
    Event,
    Game,
    Gravity,
    Look,
    Move,
    Option,
    Refusal,
    Result,
    Stack,
    Table,
    View,
    Widget,
)

TAKE: Final = Move("take")
DONE: Final = Move("done")
SWAP: Final = Move("swap")


# Making a move costs more than listing it, so those of the pack's own cards are kept.
_ATTACKS: Final = [{id(card): Move("attack", card, pair) for card in PACK}.get for pair in PAIRS]
_BEATS: Final = [{id(card): Move("beat", card, pair) for card in PACK}.get for pair in PAIRS]
_ANY_RANK: Final = -1


def _place_of_pair(number: int, pair: Stack) -> tuple[float, float]:
    """The pairs in play keep to the middle, and the empty ones fill the places around them."""
    first = (HAND - max(1, pair.table.vars["attacks"])) // 2
    return 1.7 + (first + number) % HAND, 0


class Durak(Game, Capabilities):
    """Get rid of your cards. The last player who holds any is the fool.

    The attacker leads any card. The defender beats it with a higher card of its suit or with a
    trump, or else takes. Attackers may add cards of any rank on the table, up to six in all and
    never more than the defender held, and may still pile them on after a take.

    A defender who beats them all attacks next; one who takes picks up everything and misses that
    turn. Then everyone draws up to six cards while the talon lasts.

    If you were dealt the six of trumps or drew it, you may exchange it for the turn-up. With
    transfers, a defender who has beaten nothing yet may add a card of the attack's rank and pass
    the whole attack to the next player.
    """

    min_seats, max_seats = 2, 6
    open_kinds = ("resign",)
    bots: ClassVar = {"cheap": Cheap, "careful": Careful}
    opponent = "careful"
    terminal_screen = staticmethod(screen.screen)
    terminal_lines = staticmethod(screen.lines)
    terminal_keys = screen.KEYS

    transfer = Option(False, help="A defender may pass the attack on with a card of its rank")
    show_trump = Option(False, help="Transfers, and showing the trump of that rank is enough")
    deal_number = Option(1, help="Which of the seed's deals to play")

    def __init__(self, **given: Any) -> None:
        super().__init__(**given)
        if self.deal_number < 1:
            raise SetupRefusal("the option `deal_number` counts from 1", "bad_deal")
        self._transfers = self.transfer or self.show_trump

    def stacks(self) -> Iterator[Stack]:
        unmarked = Look(placeholder=None)
        for seat in range(self.seats):
            yield Stack(
                "hand",
                owner=seat,
                private=True,
                order=lambda card: PLACE[card.key],
                gravity=Gravity.WEST,
                size=(8, 1),
                step=(0.2, 0.8),
                compact=True,
                look=unmarked,
            )
        for number, name in enumerate(PAIRS):
            at = partial(_place_of_pair, number)
            yield Stack(name, at=at, gravity=Gravity.NORTH, size=(1, 1.3), step=0.3, look=unmarked)
        # The talon comes later, so that it lies over the turn-up.
        yield Stack("turnup", at=(0.4, 0.15), look=unmarked)
        yield Stack("talon", at=(0, 0.15), private=True, look=unmarked)
        yield Stack("heap", at=(8, 0.15), private=True, look=Look(placeholder="Heap"))

    def deal(self, table: Table) -> None:
        if not table.seed:
            raise SetupRefusal("a deal needs a seed that is not empty", "no_seed")
        cards, dealt = shuffled(table.seed, self.deal_number), HAND * self.seats
        for seat in range(self.seats):
            table["hand", seat].push(*cards[seat : dealt : self.seats])
        table["turnup"].push(*cards[dealt : dealt + 1])
        table["talon"].push(*cards[:dealt:-1])
        shown = cards[min(dealt, len(cards) - 1)]
        trumps = [
            (VALUE[card.rank], place % self.seats)
            for place, card in enumerate(cards[:dealt])
            if card.suit == shown.suit
        ]
        _, first = min(trumps, default=(0, 0))
        table.vars.update(trump=shown.suit.value, six_passed=False, out=(), ending=None, fool=None)
        table.vars["six_in_play"] = dealt < len(cards) and shown.rank != 6
        table.announce("deal", card=shown, seat=first)
        bouts.begin(table, first)

    def moves(self, table: Table, seat: int) -> list[Move]:
        now, hand, moves = table.vars, table.stacks[seat].cards, []
        if seat == now["defender"]:
            pair = now["beaten"]
            attack = table.stacks[self.seats + pair].cards[0]
            beaters, kept = BEATERS[now["trump"]][attack.key], _BEATS[pair]
            for card in hand:
                if card.key in beaters:
                    moves.append(kept(id(card)) or Move("beat", card, PAIRS[pair]))
                if card.rank == attack.rank and self._transfers:
                    moves += self._transfers_with(table, card)
            moves.append(TAKE)
        else:
            pair = now["attacks"]
            ranks, kept = now["ranks"] or _ANY_RANK, _ATTACKS[pair]
            for card in hand:
                if ranks >> card.rank & 1:
                    moves.append(kept(id(card)) or Move("attack", card, PAIRS[pair]))
            if pair:
                moves.append(DONE)
        if now["six_in_play"] and holds_six(hand, now["trump"]):
            moves.append(SWAP)
        return moves

    def _transfers_with(self, table: Table, card: Card) -> Iterator[Move]:
        """For a card of the attack's rank."""
        now = table.vars
        if now["beaten"]:
            return
        if room_to_transfer(table, now["attacks"] + 1):
            yield Move("transfer", card, PAIRS[now["attacks"]])
        showable = self.show_trump and card.suit == now["trump"] and not now["shown"]
        if showable and room_to_transfer(table, now["attacks"]):
            yield Move("show", card)

    def play(self, table: Table, seat: int, move: Move) -> None:
        now, kind, card = table.vars, move.kind, move.card
        if card is None or kind == "resign":
            self._declare(table, now, seat, kind)
            return
        if kind == "show":
            table.announce(kind, seat=seat, card=card)
            bouts.face(table, now, seat, {"shown": True})
            self._go_on(table, now)
            return
        counter = "beaten" if kind == "beat" else "attacks"
        count = now[counter]
        pair = table.stacks[self.seats + count]
        if kind == "beat":
            table.announce(kind, seat=seat, card=card, attack=pair.cards[0])
        else:
            table.announce(kind, seat=seat, card=card, piling_on=now["taken"])
        table.stacks[seat].move_card(card, pair, animate=True)
        now[counter] = count + 1
        if not now["ranks"] >> card.rank & 1:
            now["ranks"] |= 1 << card.rank
        if card.rank == 6 and card.suit == now["trump"]:
            now["six_from"] = seat
        if kind == "transfer":
            bouts.face(table, now, seat, {})
        if now["taken"]:
            bouts.offer(table, now, seat)
        else:
            self._go_on(table, now)

    def _declare(self, table: Table, now: Vars, seat: int, kind: str) -> None:
        if kind == "swap":
            hand, turnup, six = table["hand", seat], table["turnup"], SIX[now["trump"]]
            table.announce(kind, seat=seat, card=six, turnup=turnup.top)
            now["six_in_play"] = False
            turnup.move(hand)
            hand.move_card(six, turnup, animate=True)
            if seat == now["defender"]:
                self._go_on(table, now)
            elif now["attacks"]:
                bouts.offer(table, now, seat)
            return
        if seat in now["out"]:
            raise Refusal("You are already out.")
        table.announce(kind, seat=seat)
        if kind == "take":
            now["taken"] = True
            bouts.offer(table, now, now["attacker"])
        elif kind == "done":
            bouts.offer(table, now, seat, passed=True)
        else:
            bouts.finish(table, "resign", seat)

    def _go_on(self, table: Table, now: Vars) -> None:
        """The defender is on turn while an attack is open and there is a choice."""
        if (pair := now["beaten"]) < now["attacks"]:
            table.turn = defender = now["defender"]
            beaters = BEATERS[now["trump"]][table.stacks[self.seats + pair].cards[0].key]
            for card in table.stacks[defender].cards:
                if card.key in beaters:
                    return
            if (self._transfers or now["six_in_play"]) and len(self.moves(table, defender)) > 1:
                return
            now["taken"] = True
        bouts.offer(table, now, now["attacker"])

    def result(self, table: Table) -> Result | None:
        if not (ending := table.vars["ending"]):
            return None
        return Result(losers=() if ending == "draw" else [table.vars["fool"]], reason=ending)

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        offered = {"transfer": self._transfers, "show": self.show_trump}
        return explain(table, seat, move, {kind for kind in offered if not offered[kind]})

    def playout(self, table: Table, seat: int, moves: Sequence[Move]) -> Move:
        return careful(table, seat, moves)

    def widgets(self, view: View) -> Iterable[Widget]:
        return messages.widgets(view)

    def describe(self, view: View, move: Move) -> str:
        return messages.describe(view, move)

    def ending(self, view: View, names: Sequence[str]) -> str:
        return messages.ending_sentence(view, names)

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        return messages.narrate(event, names)
