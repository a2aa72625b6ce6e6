"""The `draft` kit: its options, checks, table and result."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from operator import attrgetter
from typing import Any

from cardloom.deck.problems import Problem, counted
from cardloom.games.controls import StackStyle
from cardloom.games.kits.definitions import Library
from cardloom.games.kits.draft.bot import Drafter
from cardloom.games.kits.draft.rounds import (
    DraftReader,
    DraftRounds,
    hand_size,
    passes_left,
    wanted_hand,
)
from cardloom.games.kits.kit import Kit, Options, idle_sentence, row
from cardloom.games.kits.options import NumberOption, NumbersOption, items
from cardloom.games.kits.reading import SheetRules
from cardloom.games.kits.review import Locate
from cardloom.games.kits.support import Support
from cardloom.table import (
    Card,
    Counter,
    Gravity,
    Label,
    Look,
    Move,
    Option,
    Result,
    Stack,
    StackView,
    Table,
    View,
    Widget,
)


class Draft(Kit):
    """Pick a card, pass the rest, and score what you have picked."""

    kit, max_seats = "draft", 6
    rounds = NumberOption(3, 1, 20, help="Rounds in a game")
    hand = NumbersOption("8", 1, 50, help="Cards in a hand, or a list for 2, 3, ... players")
    direction = Option("left", ("left", "right", "alternate"), help="Which way hands pass")
    bots, adviser = {"quick": Drafter}, "quick"

    _sheet = SheetRules(
        "draft", Support(("points",), (), has_picks=True), {"rules": "each card's sentences"}
    )
    _reader, _interpreter = DraftReader, DraftRounds

    @classmethod
    def _check(
        cls, library: Library, options: Options, seats: int | None, locate: Locate
    ) -> Iterator[Problem]:
        cards, rounds = sum(map(library.copies, library.playable)), options["rounds"]
        span = locate(("rules", "hand")) or locate(("rules", "kit"))
        listed, least = len(items(options["hand"])), seats or cls.min_seats
        most = min(listed + 1, cls.max_seats) if listed > 1 else cls.max_seats
        counts = range(cls.min_seats, most + 1)
        sizes = {n: hand_size(options, n, cards) for n in counts}
        short = [n for n in counts if sizes[n] < wanted_hand(options, n)]
        if not hand_size(options, least, cards):
            message = f"{counted(cards, 'card')} cannot be dealt to {least} players for "
            fix = f"a draft needs at least {least * rounds}; add copies, or lower `rounds`"
            yield Problem("R004", message + counted(rounds, "round"), fix, span)
        elif short:
            told = ", ".join(f"{sizes[n]} for {n} players" for n in short)
            needed = max(n * rounds * wanted_hand(options, n) for n in short)
            hands = [size for size in sizes.values() if size]
            fix = f"add copies to make {needed} cards, or write `hand = {hands}`"
            yield Problem(
                "R009", f"with {counted(cards, 'card')}, hands shrink to {told}", fix, span
            )
        for card in library.playable:
            if any(getattr(node, "stat", "") == "cost" for node in card.nodes):
                message = f"{card.name} speaks of cost, but nothing in a draft has one"
                yield idle_sentence(card, message, "reword or remove the sentence")

    def stacks(self) -> Iterator[Stack]:
        cards = sum(map(self.library.copies, self.library.playable))
        width = max(hand_size(self.options, self.seats, cards), 3)
        yield Stack("deck", hidden=True, at=None)
        yield Stack("trash", at=None)
        yield Stack("shown", at=None, gravity=Gravity.WEST)
        for seat in range(self.seats):
            yield from self._own_stacks(seat, width, width, order=attrgetter("name"))
            yield row("chosen", seat, (width + 0.2, 1.2), 1, private=True, look=Look(None))
            yield Stack("discard", owner=seat, at=None)

    def result(self, table: Table) -> Result | None:
        if not table.vars["over"]:
            return None
        return Result(scores=[table.vars_of(seat)["points"] for seat in range(self.seats)])

    # The screen

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        """Another's secret pick is only a back, so it is drawn as small as their hand."""
        style = super().stack_style(view, stack)
        is_secret = stack.role == "chosen" and stack.owner != view.seat
        return style._replace(zone="hand") if is_secret else style

    def _badges(self, view: View, card: Card, own: Mapping[str, Any]) -> dict[str, Any]:
        names = [
            f"×{own['times']}" if own.get("times", 1) != 1 else "",
            f"{own['plus']:+}" if own.get("plus") else "",
            *(name for name in ("used", "kept") if name in own),
            "to pass" if "passed" in own else "",
        ]
        return super()._badges(view, card, own) | dict.fromkeys(filter(None, names), True)

    def describe(self, view: View, move: Move) -> str:
        extra = self.library.of(move.card).extra_pick if move.kind == "use" and move.card else None
        if extra:
            return f"Take {extra.count} cards, and pass {move.card} on"
        return super().describe(view, move)

    def widgets(self, view: View) -> Iterator[Widget]:
        reader, number = DraftReader(self, view), view.vars["round"]
        lines = [] if view.result else reader.round_lines()
        for seat in range(self.seats):
            points = view.vars_of(seat)["points"]
            coming = sum(line.points for line in lines if line.seat == seat)
            sign = "+" if coming > 0 else "−"
            yield Counter("Points", f"{points} {sign} {abs(coming)}" if coming else points, seat)
        if not view.result:
            side = "left" if passes_left(self.options, number) else "right"
            passing = f", passing {side}" if self.seats > 2 else ""
            yield Label(f"Round {number} of {self.rounds}{passing}")
        yield from self._notices()

    @classmethod
    def _teach(cls, options: Options) -> Iterator[str]:
        sizes = items(options["hand"])[: cls.max_seats - 1]
        by_seats = ", ".join(f"{size} for {n} players" for n, size in enumerate(sizes, 2))
        hand = f"a hand: {by_seats}" if len(sizes) > 1 else counted(int(sizes[0]), "card")
        yield (
            f"A game has {counted(options['rounds'], 'round')}. For each, everyone is dealt "
            f"{hand}. With too few cards, hands are smaller."
        )
        way = options["direction"]
        if way == "alternate":
            way = "left in the first round, right in the next, and so on"
        yield (
            "Everyone picks a card in secret. When all have picked, the cards are shown and do "
            f"what they say. Then hands pass {way}. "
            "Pick again, until the hands are empty."
        )
        yield (
            "Then the round's picks score, and are discarded. A card that scores at the end of the "
            "game stays until then. The most points win."
        )
        yield (
            "A set, a scale or a majority scores once for each player, and “these” are cards of "
            "the same name. Past a scale's end, its last value holds. Players who tie for a "
            "majority split its points, rounded down."
        )
