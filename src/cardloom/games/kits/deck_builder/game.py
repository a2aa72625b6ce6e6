"""The `deck-builder` kit: its options, checks, table and result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from cardloom.deck.problems import Problem, counted
from cardloom.games.controls import StackStyle
from cardloom.games.kits.deck_builder.bot import Buyer
from cardloom.games.kits.deck_builder.checks import check_deck_builder
from cardloom.games.kits.deck_builder.supply import pile_name
from cardloom.games.kits.deck_builder.turn import (
    PLAY_TREASURES,
    DeckBuilderReader,
    DeckBuilderTurn,
)
from cardloom.games.kits.definitions import Library
from cardloom.games.kits.kit import Kit, Options, shown_with_cards
from cardloom.games.kits.options import ListOption, NumberOption, items
from cardloom.games.kits.reading import SheetRules
from cardloom.games.kits.review import Locate
from cardloom.games.kits.support import Support
from cardloom.games.kits.turns import END_TURN
from cardloom.table import (
    Button,
    Card,
    Counter,
    Gravity,
    Look,
    Move,
    Option,
    Refusal,
    Result,
    Stack,
    StackView,
    Table,
    View,
    Widget,
)


class DeckBuilder(Kit):
    """Everyone starts with the same small deck, and buys cards to make it better."""

    kit, max_seats, separate_decks = "deck-builder", 4, True
    hand = NumberOption(5, 1, 50, help="Cards drawn for each turn")
    actions = NumberOption(1, 0, 99, help="Actions each turn; 0 is no limit")
    buys = NumberOption(1, 0, 99, help="Buys each turn; 0 is no limit")
    market = NumberOption(0, 0, 20, help="Cards in a refilled row; 0 is a pile of each card")
    piles = NumberOption(0, 0, 100, help="Piles chosen at random; 0 is all")
    always = ListOption("", help="Cards whose piles are in every game")
    end_pile = Option("", help="The card whose pile ends the game when it runs out")
    empty_piles = NumberOption(3, 0, 100, help="Empty piles that end the game; 0 is never")
    life = NumberOption(0, 0, 9999, help="Starting life; above 0, the last alive wins")
    stays = ListOption("", help="Kinds of card that stay in play")
    bots, adviser = {"quick": Buyer}, "quick"

    _sheet = SheetRules(
        "deck-builder",
        Support(
            ("coins", "actions", "buys", "points", "life"),
            ("buy", "attack", "attacked", "damaged", "deal damage", "healed", "gain life"),
            has_supply=True,
        ),
        {
            "kind": "`Action`, `Treasure`, or any other word for a card that only counts",
            "rules": "each card's sentences",
            "cost": "each card's price in coins",
            "start": "the copies in each starting deck",
        },
        ("cost", "start"),
    )
    _reader, _interpreter = DeckBuilderReader, DeckBuilderTurn

    @classmethod
    def _check(
        cls, library: Library, options: Options, seats: int | None, locate: Locate
    ) -> Iterator[Problem]:
        return check_deck_builder(library, options, seats or cls.min_seats, locate)

    def stacks(self) -> Iterator[Stack]:
        """The deal adds the piles, since chance may choose them."""
        yield Stack("trash", at=shown_with_cards((7.9, 1.25)), look=Look("Trash"))
        yield Stack("stock", hidden=True, at=(7.9, 0) if self.market else None)
        yield Stack("shown", at=None, gravity=Gravity.WEST)
        for seat in range(self.seats):
            yield from self._own_stacks(seat, 5, 5)
            yield Stack("deck", owner=seat, hidden=True, at=(5.4, 1.2), look=Look("Deck"))
            yield Stack("discard", owner=seat, at=(6.6, 1.2), look=Look("Discard"))

    def result(self, table: Table) -> Result | None:
        if not (table.vars["over"] or self.life):
            return None
        reader = DeckBuilderReader(self, table)
        alive = reader.seats_from(0)
        if len(alive) < 2:
            lives = [table.vars_of(seat)["life"] for seat in range(self.seats)]
            return Result(alive, reason="The last one alive wins." if alive else "", scores=lives)
        if not table.vars["over"]:
            return None
        scores, own = reader.scores(), table.vars_of
        ranks = {n: (scores[n], own(n)["life"], -own(n)["turns"]) for n in alive}
        best = [seat for seat in alive if ranks[seat] == max(ranks.values())]
        return Result(best if len(best) < self.seats else (), (), table.vars["over"], scores)

    def figures(self, table: Table) -> dict[str, float]:
        return {"turns each": table.vars_of(0)["turns"], **super().figures(table)}

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        if table.turn != seat or move.card is None:
            return None
        if move.kind == "buy" and table.vars["phase"] == "action":
            return Refusal("Finish your actions first.")
        if move.kind == "buy" and "cost" in self.library.of(move.card).numbers:
            cost = DeckBuilderReader(self, table).stat(move.card, "cost")
            if cost > (coins := table.vars_of(seat)["coins"]):
                return Refusal(f"{move.card} costs {cost}, and you have {counted(coins, 'coin')}.")
        return None

    # Edits during a game

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """A card with no pile waits for a new deal, unless it can join the row."""
        for card in cards:
            found, pile = self.library.of(card), pile_name(card.name)
            if pile in table:
                table[pile].push(card)
            elif self.market and not (found.left_out or found.numbers.get("start")):
                table["stock"].push(card)
                table["stock"].shuffle()

    def after_reload(self, table: Table, new_seats: Sequence[int]) -> None:
        turn = DeckBuilderTurn(self, table)
        for name in table.vars["supply"]:
            turn.after_leaving(table[name])
        for seat in range(self.seats):
            turn.after_changing_hands(seat)
        turn.publish()

    # The screen

    def stack_style(self, view: View, stack: StackView) -> StackStyle:
        style = super().stack_style(view, stack)
        if stack.name in view.vars["supply"]:
            label = str(len(stack)) if stack.name in view.vars["piles"] else ""
            return style._replace(zone="market", label=label)
        if stack.name in ("trash", "stock"):
            return style._replace(label=f"{stack.name.title()} {len(stack)}")
        is_staged = stack.role == "play" and stack.owner == view.vars["active"]
        return style._replace(zone="stage") if is_staged else style

    def widgets(self, view: View) -> Iterator[Widget]:
        active, is_buying = view.vars["active"], view.vars["phase"] == "buy"
        scores, own = DeckBuilderReader(self, view).scores(), view.vars_of(active)
        for seat in range(self.seats):
            if self.life:
                yield Counter("Life", view.vars_of(seat)["life"], seat)
            if any(scores) or not self.life:
                yield Counter("Points", scores[seat], seat)
        if not view.result:
            if self.actions and not is_buying:
                yield Counter("Actions", own["actions"])
            if self.buys:
                yield Counter("Buys", own["buys"])
            yield Counter("Coins", own["coins"], active)
            yield Button("End turn", END_TURN) if is_buying else Button("Go to buy", PLAY_TREASURES)
        yield from self._notices()

    @classmethod
    def _teach(cls, options: Options) -> Iterator[str]:
        actions, buys = (
            counted(options[name], noun) if options[name] else f"any number of {noun}s"
            for name, noun in (("actions", "Action card"), ("buys", "card"))
        )
        yield (
            f"On your turn, first play {actions} from your hand, and do what is written there. "
            "Then your Treasures play themselves; one that asks something waits for you."
        )
        source = (
            f"the row of {options['market']}, which is refilled"
            if options["market"]
            else "the piles"
        )
        yield (
            f"With your coins, buy {buys} from {source}. What you buy goes to your discard pile."
            + (
                " Cards may give you more actions or buys."
                if options["actions"] or options["buys"]
                else ""
            )
        )
        stays = " and ".join(items(options["stays"]))
        yield (
            "At the end of your turn, unspent coins are lost. Discard your hand and all that you "
            f"played, and draw {counted(options['hand'], 'card')}. When your deck runs out, your "
            "discard pile is shuffled to make a new one."
            + (f" {stays} cards stay in play." if stays else "")
        )
        if options["life"]:
            yield f"Everyone starts with {options['life']} life. The last player alive wins."
        endings = [
            f"the {options['end_pile']} pile runs out" if options["end_pile"] else "",
            "the row cannot be refilled" if options["market"] else "",
        ]
        limit = options["empty_piles"]
        if limit and (not options["market"] or len(items(options["always"])) >= limit):
            endings.append(f"{counted(limit, 'pile')} {'are' if limit > 1 else 'is'} empty")
        if any(endings):
            yield (
                f"The game ends after the turn in which {' or '.join(filter(None, endings))}. "
                "Every card that you own counts, and the most points win. In a tie, "
                + (
                    "more life wins, and then fewer turns."
                    if options["life"]
                    else "fewer turns win."
                )
            )
