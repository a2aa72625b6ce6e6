"""The `battler` kit: its options, table and result."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from cardloom.deck.problems import Problem, counted
from cardloom.games.kits.battler.bot import Fighter
from cardloom.games.kits.battler.decks import check_battler
from cardloom.games.kits.battler.turn import BattlerReader, BattlerTurn
from cardloom.games.kits.definitions import Library
from cardloom.games.kits.kit import Kit, Options, shown_with_cards
from cardloom.games.kits.options import ListOption, NumberOption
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
    Table,
    View,
    Widget,
)

KEYWORDS: Final = {
    "Swift": "attacks at once",
    "Guard": "must be attacked first",
    "Flying": "passes Guard, and only Flying attacks it",
    "Twice": "has two attacks a turn",
    "Hidden": "cannot be chosen or attacked until it attacks",
    "Shield": "ignores the first damage",
    "Venom": "kills what it damages",
    "Pierce": "sends excess damage to the opponent",
    "Drain": "gives you its damage as life",
}


class Battler(Kit):
    """Play creatures and spells, and bring your opponent's life to 0."""

    kit, separate_decks = "battler", True
    life = NumberOption(20, 1, 9999, help="Starting life")
    hand = NumberOption(4, 0, 50, help="Cards in the first hand")
    hand_limit = NumberOption(10, 1, 99, help="The most cards in a hand")
    energy = NumberOption(10, 1, 99, help="The most energy in a turn")
    board = NumberOption(6, 1, 20, help="The most creatures on each side")
    heals = Option(False, help="Damage on creatures clears each turn")
    decks = ListOption("", help="The deck lists of the first and the second player")
    bots, adviser = {"quick": Fighter}, "quick"

    _sheet = SheetRules(
        "battler",
        Support(
            ("life", "energy", "max energy"),
            (
                *("attack", "attacked", "damaged", "healed", "gain life"),
                *("deal damage", "damage player", "damage creature", "kill"),
            ),
            has_creatures=True,
        ),
        {
            "kind": "`Creature` or `Spell`",
            "cost": "the energy that each card takes to play",
            "attack": "the damage that each creature deals",
            "health": "the damage that kills each creature",
            "rules": "each card's sentences",
        },
        ("cost", "attack", "health"),
    )
    _reader, _interpreter = BattlerReader, BattlerTurn
    _play_zone = "field"

    @classmethod
    def _check(
        cls, library: Library, options: Options, seats: int | None, locate: Locate
    ) -> Iterator[Problem]:
        return check_battler(library, cls.deck_lists, options, locate)

    def stacks(self) -> Iterator[Stack]:
        yield Stack("trash", at=None)
        yield Stack("shown", at=None, gravity=Gravity.WEST)
        for seat in range(2):
            yield from self._own_stacks(seat, 5, self.board)
            yield Stack("deck", owner=seat, hidden=True, at=(6.4, 1.2), look=Look("Deck"))
            yield Stack("discard", owner=seat, at=(7.6, 1.2), look=Look("Discard"))
            yield Stack("cast", owner=seat, at=shown_with_cards((8.8, 1.2)))

    def result(self, table: Table) -> Result | None:
        lives = [table.vars_of(0)["life"], table.vars_of(1)["life"]]
        if all(lives) and not table.vars["over"]:
            return None
        return Result(reason=table.vars["over"], scores=lives)

    def figures(self, table: Table) -> dict[str, float]:
        return {"turns each": table.vars["turn"] // 2 + 1, **super().figures(table)}

    def why_not(self, table: Table, seat: int, move: Move) -> Refusal | None:
        card, reader = move.card, BattlerReader(self, table)
        if table.turn != seat or card is None:
            return None
        if move.kind == "play" and card in table["hand", seat]:
            cost, energy = reader.stat(card, "cost"), table.vars_of(seat)["energy"]
            if cost > energy:
                return Refusal(f"{card} costs {cost}, and you have {energy} energy.")
            if Move("play", card) in table.legal(seat):
                return None
            return Refusal(f"You can have only {counted(self.board, 'creature')}.")
        if move.kind == "attack" and reader.attacks_left(card, reader.traits(card)) <= 0:
            return Refusal(f"{card} cannot attack now.")
        return None

    # Edits during a game

    def add_cards(self, table: Table, cards: Iterable[Card]) -> None:
        """They wait for a new deal, since one copy cannot go to both decks."""

    def after_reload(self, table: Table, new_seats: Sequence[int]) -> None:
        BattlerTurn(self, table).publish()

    # The screen

    def numbers(self, view: View, card: Card) -> dict[str, int]:
        """A changed creature shows both attack and health, each in its usual corner."""
        changed = super().numbers(view, card)
        if changed.keys().isdisjoint(("attack", "health")):
            return changed
        reader = BattlerReader(self, view)
        return {stat: reader.stat(card, stat) for stat in ("attack", "health")} | changed

    def _badges(self, view: View, card: Card, own: Mapping[str, Any]) -> dict[str, Any]:
        if "entered" not in own:
            return {}
        printed, now = self.library.of(card).keywords, BattlerReader(self, view).traits(card)
        badges = super()._badges(view, card, own)
        lost = () if badges else sorted(printed - now)
        names = [
            *(trait if trait in KEYWORDS else f"cannot {trait}" for trait in sorted(now - printed)),
            *(f"no {keyword}" for keyword in lost),
        ]
        if own["entered"] == view.vars["turn"] and "Swift" not in now:
            names.append("waits")
        return badges | dict.fromkeys(names, True)

    def widgets(self, view: View) -> Iterator[Widget]:
        for seat in range(2):
            own = view.vars_of(seat)
            yield Counter("Life", own["life"], seat)
            yield Counter("Energy", f"{own['energy']}/{own['max energy']}", seat)
        yield Button("End turn", END_TURN)
        yield from self._notices()

    @classmethod
    def _teach(cls, options: Options) -> Iterator[str]:
        yield (
            f"Each player starts with {options['life']} life and "
            f"{counted(options['hand'], 'card')}. "
            f"On your turn your energy grows by one, up to {options['energy']}, and refills. "
            "You draw a card. Then play cards and attack, in any order."
        )
        yield (
            "A card takes its cost in energy. A spell does what it says and is discarded. "
            f"A creature stays, and you can have {options['board']} at once."
        )
        yield (
            "A creature waits a turn, and can then attack once a turn: drag it onto your opponent "
            "or onto an enemy creature, which hits back. It deals its attack as damage, and dies "
            "when its health is gone. "
            + ("Damage clears after each turn." if options["heals"] else "Damage stays.")
        )
        yield (
            f"A hand holds {counted(options['hand_limit'], 'card')}, and any more are discarded. "
            "Drawing from an empty deck costs 1 life, then 2, and so on."
        )
        yield " ".join(f"{keyword} {meaning}." for keyword, meaning in KEYWORDS.items())
