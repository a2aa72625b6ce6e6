"""A session at one keyboard: who is asked next, and what each player may be shown."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final, TypeVar

from cardloom.bots import Bot
from cardloom.session import Session
from cardloom.table import Card, Event, Move, StackView, Table, View, Widget
from cardloom.table.engine.numbers import CurrentNumber, current_numbers
from cardloom.table.model.errors import blame
from cardloom.table.model.events import capitalised
from cardloom.table.model.widgets import checked_widgets
from cardloom.table.view.messages import standings, with_names
from cardloom.terminal.choices import Choices
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.labels import Labels
from cardloom.terminal.listing import listing
from cardloom.terminal.screen import listed, screen
from cardloom.terminal.shown import Shown

T = TypeVar("T")

MAX_BOT_MOVES: Final = 5_000
"""In a row. Bots that play alone may never finish."""


def ask(question: Callable[[], T]) -> T:
    """Run a game's own code."""
    try:
        return question()
    except Exception as error:
        raise blame(error) from error


class Match(Session):
    def __init__(
        self,
        table: Table,
        players: Sequence[type[Bot] | None],
        save: Callable[[Table], None] | None = None,
    ) -> None:
        """`players` has a bot's class for each seat, or None for a person."""
        super().__init__(table, {seat: bot for seat, bot in enumerate(players) if bot}, save=save)
        self.game = table.game
        self.names = [self._name(seat, players) for seat in range(len(players))]
        self.keys: Mapping[str, str] = getattr(self.game, "terminal_keys", {})
        self._given_keys: dict[str, str] = {}
        self._bot_moves = 0

    def _name(self, seat: int, players: Sequence[type[Bot] | None]) -> str:
        if (bot := players[seat]) is None:
            return "you" if len(self.people) == 1 else f"Player {seat + 1}"
        name = bot.__name__.removesuffix("Bot") or "Bot"
        namesakes = sum(each.__name__ == bot.__name__ for each in players if each)
        return f"{name} {seat + 1}" if namesakes > 1 else name

    @property
    def onlooker(self) -> int | None:
        """Whose view all those at the keyboard may see."""
        return self.people[0] if len(self.people) == 1 else None

    def has_secrets(self, seat: int) -> bool:
        """Whether the other people must look away while this one plays."""
        table = self.table
        last = table.steps[-1] if table.steps else None
        return len(self.people) > 1 and bool(
            any(stack.private and stack.owner == seat for stack in table.stacks)
            or table.secrets(seat)
            or table.question(seat)
            or (last and last.before.pending and last.seat in self.people)
            or any(event.to == seat for event in table.events)
        )

    def due(self) -> int | None:
        """The seat to move, or None at the end. When nobody can move, a person may still undo."""
        table = self.table
        if table.result or self._bot_moves >= MAX_BOT_MOVES:
            return None
        if asked := [seat for seat in range(self.game.seats) if table.question(seat)]:
            # Bots answer first, and then each person finishes before the keyboard is passed on.
            last = next(
                (step.seat for step in reversed(table.steps) if step.seat in self.people), 0
            )
            return min(
                asked, key=lambda seat: (seat not in self.bots, (seat - last) % self.game.seats)
            )
        if (seat := self.next_seat()) is not None:
            return seat
        first = table.steps[-1].seat + 1 if table.steps else 0
        return min(self.people, key=lambda seat: (seat - first) % self.game.seats, default=None)

    def move(self, seat: int, move: Move) -> None:
        super().move(seat, move)
        self._bot_moves = self._bot_moves + 1 if seat in self.bots else 0

    # What is shown

    def choices(self, seat: int) -> Choices:
        view = self.table.view(seat)
        widgets, open_kinds = self._widgets(view), self.game.open_kinds
        return Choices(view, widgets, open_kinds, self.keys, self._given_keys, self.names)

    def shown(self, view: View) -> Shown:
        # A stack that comes in play must not take a letter that a button already has.
        labels = Labels(view, [*self.keys.values(), *self._given_keys.values()])

        def numbers(card: Card) -> list[CurrentNumber]:
            return ask(lambda: current_numbers(self.game, view, card))

        def badges(stack: StackView, index: int) -> Mapping[str, Any]:
            return ask(lambda: self.game._badges(view, stack[index], stack.card_vars[index]))

        return Shown(view, self._widgets(view), labels, numbers, badges)

    def describe(self, view: View, move: Move) -> str:
        return with_names(ask(lambda: str(self.game.describe(view, move))), move, view, self.names)

    def told(self, events: Sequence[Event], seat: int | None) -> list[str]:
        heard = [event for event in events if event.to in (None, seat)]
        return ask(lambda: [str(s) for e in heard if (s := self.game.narrate(e, self.names))])

    def screen(self, view: View, header: str, footer: str, display: Display) -> Grid:
        display = display._replace(names=self.names)
        if own := getattr(self.game, "terminal_screen", None):
            grid: Grid | None = ask(lambda: own(view, header, footer, display))
            return grid or listed(self.lines(view), header, footer, display)
        return screen(self.shown(view), header, footer, display)

    def lines(self, view: View) -> list[str]:
        display = Display(names=self.names)
        if own := getattr(self.game, "terminal_lines", None):
            return ask(lambda: list(map(str, own(view, display))))
        return listing(self.shown(view), display)

    def ending(self) -> list[str]:
        """The last lines printed. The very last gives the result."""
        table = self.table
        if result := table.result:
            last = result.headline(self.onlooker, self.names)
        elif self._bot_moves >= MAX_BOT_MOVES:
            last = f"Stopped: the bots made {MAX_BOT_MOVES:,} moves without finishing"
        else:
            last = "Left unfinished" if table.waiting_for else "No moves left"
        # A reason of one word is a code for programs.
        reason = [result.reason] if result and " " in result.reason else []
        rows = (
            standings(result, self.game.seats) if result and (result.scores or result.teams) else []
        )
        sides = [(" and ".join(self.names[n] for n in seats), score) for seats, score, _ in rows]
        scores = [f"{capitalised(names)}: {score}".removesuffix(": ") for names, score in sides]
        return [*reason, *scores, f"Seed: {table.seed}", last]

    def _widgets(self, view: View) -> list[Widget]:
        return ask(lambda: checked_widgets(self.game.widgets(view)))
