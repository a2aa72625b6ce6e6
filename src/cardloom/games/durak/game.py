from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Final

from cardloom.games.durak import bouts, words
from cardloom.games.durak.bots import Careful, Cheap, careful
from cardloom.games.durak.pack import BEATERS, HAND, PACK, PLACE, SIX, VALUE, shuffled
from cardloom.games.durak.position import PAIRS, may_swap, open_attack, room_to_transfer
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


class _Plays:
    """One kind of move onto one pair. Making a move costs more than listing it, so keep them."""

    def __init__(self, kind: str, pair: str) -> None:
        self._kind, self._pair = kind, pair
        self._made = {id(card): Move(kind, card, pair) for card in PACK}

    def of(self, cards: Iterable[Card]) -> list[Move]:
        made = self._made.get
        return [made(id(card)) or Move(self._kind, card, self._pair) for card in cards]


_ATTACKS: Final = [_Plays("attack", pair) for pair in PAIRS]
_BEATS: Final = [_Plays("beat", pair) for pair in PAIRS]


class Durak(Game):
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
        # The talon comes second, so that it lies over the turn-up.
        yield Stack("turnup", at=(0.4, 0.15), look=unmarked)
        yield Stack("talon", at=(0, 0.15), private=True, look=unmarked)
        for number, name in enumerate(PAIRS):
            at = (1.7 + number, 0)
            yield Stack(name, at=at, gravity=Gravity.NORTH, size=(1, 1.3), step=0.3, look=unmarked)
        yield Stack("heap", at=(8, 0.15), private=True, look=Look(placeholder="Heap"))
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
        table.announce("deal", card=shown, seat=first)
        bouts.begin(table, first)

    def moves(self, table: Table, seat: int) -> list[Move]:
        now, hand = table.vars, table["hand", seat].cards
        attacks, ranks = now["attacks"], now["ranks"]
        if seat == now["defender"]:
            moves = self._answers(table, hand)
            moves.append(TAKE)
        elif attacks:
            moves = _ATTACKS[attacks].of([card for card in hand if ranks >> card.rank & 1])
            moves.append(DONE)
        else:
            moves = _ATTACKS[0].of(hand)
        if may_swap(table, seat):
            moves.append(SWAP)
        return moves

    def _answers(self, table: Table, hand: Sequence[Card]) -> list[Move]:
        now, attack = table.vars, open_attack(table)
        beaters = BEATERS[now["trump"]][attack.key]
        moves = _BEATS[now["beaten"]].of([card for card in hand if card.key in beaters])
        if self._transfers and not now["beaten"]:
            moves += self._ways_to_transfer(table, [c for c in hand if c.rank == attack.rank])
            moves.sort(key=lambda move: PLACE[move.card.key] if move.card else 0)
        return moves

    def _ways_to_transfer(self, table: Table, cards: Iterable[Card]) -> Iterator[Move]:
        now = table.vars
        for card in cards:
            if room_to_transfer(table, now["attacks"] + 1):
                yield Move("transfer", card, PAIRS[now["attacks"]])
            showable = self.show_trump and card.suit == now["trump"] and not now["shown"]
            if showable and room_to_transfer(table, now["attacks"]):
                yield Move("show", card)

    def play(self, table: Table, seat: int, move: Move) -> None:
        now, kind, card = table.vars, move.kind, move.card
        if card is None or kind == "resign":
            self._declare(table, seat, kind)
        elif kind == "beat":
            table.announce(kind, seat=seat, card=card, attack=open_attack(table))
            self._lay(table, seat, card, now["beaten"])
            now["beaten"] += 1
            self._go_on(table)
        elif kind == "attack":
            table.announce(kind, seat=seat, card=card, piling_on=now["taken"])
            self._lay(table, seat, card, now["attacks"])
            now["attacks"] += 1
            if now["taken"]:
                bouts.offer(table, seat)
            else:
                self._go_on(table)
        else:
            table.announce(kind, seat=seat, card=card)
            if kind == "show":
                now["shown"] = True
            else:
                self._lay(table, seat, card, now["attacks"])
                now["attacks"] += 1
            bouts.face(table, seat)
            self._go_on(table)

    def _lay(self, table: Table, seat: int, card: Card, pair: int) -> None:
        now = table.vars
        table["hand", seat].move_card(card, table[PAIRS[pair]], animate=True)
        if not now["ranks"] >> card.rank & 1:
            now["ranks"] |= 1 << card.rank
        if card.rank == 6 and card.suit == now["trump"]:
            now["six_from"] = seat

    def _declare(self, table: Table, seat: int, kind: str) -> None:
        now = table.vars
        if kind == "swap":
            hand, turnup, six = table["hand", seat], table["turnup"], SIX[now["trump"]]
            table.announce(kind, seat=seat, card=six, turnup=turnup.top)
            turnup.move(hand)
            hand.move_card(six, turnup, animate=True)
            if seat == now["defender"]:
                self._go_on(table)
            elif now["attacks"]:
                bouts.offer(table, seat)
            return
        if seat in now["out"]:
            raise Refusal("You are already out.")
        table.announce(kind, seat=seat)
        if kind == "take":
            now["taken"] = True
            bouts.offer(table, now["attacker"])
        elif kind == "done":
            bouts.offer(table, seat, passed=True)
        else:
            bouts.finish(table, "resign", seat)

    def _go_on(self, table: Table) -> None:
        """The defender is on turn while an attack is open and there is a choice."""
        now = table.vars
        if now["beaten"] < now["attacks"]:
            defender = now["defender"]
            if self._answers(table, table["hand", defender].cards) or may_swap(table, defender):
                table.turn = defender
                return
            now["taken"] = True
        bouts.offer(table, now["attacker"])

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
        return words.widgets(view)

    def describe(self, view: View, move: Move) -> str:
        return words.describe(view, move)

    def narrate(self, event: Event, names: Sequence[str]) -> str:
        return words.narrate(event, names)
