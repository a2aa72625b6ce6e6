"""What keys do during a person's turn, and the screen that results. No I/O."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from cardloom.table import View
from cardloom.table.model.events import capitalised
from cardloom.terminal.cursor import Cursor
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.match import Match
from cardloom.terminal.panel import panel
from cardloom.terminal.screen import page, page_lines
from cardloom.terminal.text import columns, inert, shortened
from cardloom.terminal.turn import LETTERS, Reply, Turn

_WALKING: Final = ("next", "previous", "home", "end")
_MAX_LINE_LENGTH: Final = 200
_KEYS_HELP: Final = (
    "Arrows, Tab, Home and End choose. Enter or Space plays. Esc goes back.",
    "The letters below act at once. To type a line that starts with one, press :",
)


def header(match: Match, view: View, width: int) -> str:
    """The title, then as many of the latest events as fit. They may take its place."""
    told = match.told(view.events[-6:], view.seat)
    if not told:
        return f"{match.game.title}   Move {match.public_move_count() + 1}"
    for first in range(len(told)):
        news = ". ".join(line.rstrip(".") for line in told[first:])
        if columns(news) <= width - 2:
            break
    titled = f"{match.game.title} │ {news}"
    return titled if columns(titled) <= width - 2 else shortened(news, width - 2)


class Keyboard:
    """With `lines`, no key acts until Enter is pressed."""

    def __init__(
        self, match: Match, seat: int, *, lines: bool, message: str = "", code: str = ""
    ) -> None:
        """After a pick, the cursor stays on the answer with that `code`."""
        self._turn = Turn(match, seat, () if lines else _KEYS_HELP)
        self._lines, self._message = lines, message
        self._cursor = Cursor(self._turn.choices)
        question = self._turn.view.question
        for choice in self._turn.choices.all:
            if question and choice.answer and choice.code == code:
                self._cursor.go_to(choice)
        self._typed = ""
        self._on_yes: Callable[[], Reply] | None = None
        self._page: Sequence[str] = ()
        self._scroll = 0
        self._reading: int | None = None
        """Which of the cards in sight the page is about."""

    @property
    def code(self) -> str:
        """Of the move at the cursor."""
        return "".join(each.code for each in self._cursor.options[:1])

    def acts_at_once(self, key: str) -> bool:
        if self._on_yes or self._typed or self._lines or self._page or len(key) > 1:
            return False
        letter, choices = key.lower(), self._turn.choices
        if choices.starts_answer(letter):
            return False
        return letter in LETTERS or choices.acts_alone(letter)

    def press(self, key: str) -> Reply:
        """`key` is a character, or a name such as `enter`."""
        self._message = ""
        reply = self._act(key) or Reply()
        self._message, self._on_yes = reply.message, reply.on_yes
        if reply.page:
            self._page, self._scroll = reply.page, 0
        if reply.hinted:
            self._cursor.go_to(reply.hinted)
        return reply

    def _act(self, key: str) -> Reply | None:
        turn, cursor = self._turn, self._cursor
        if self._on_yes:
            return self._on_yes() if key.lower() == "y" else None
        if self._page:
            self._scroll_page(key)
        elif self.acts_at_once(key):
            if key.lower() != "i" or not (spots := turn.readable()):
                return turn.answer(key, confirm=True)
            self._read(spots.index(cursor.card) if cursor.card in spots else 0)
        elif key == "enter" and self._typed:
            line, self._typed = self._typed, ""
            return turn.answer(line.removeprefix(":"))
        elif key in ("enter", " ") and not self._typed:
            if not self._lines and (choice := cursor.press()):
                return turn.play(choice.move, confirm=True)
        elif key in _WALKING:
            cursor.walk(key)
        elif key == "backspace" and self._typed:
            self._typed = self._typed[:-1]
        elif key in ("escape", "backspace"):
            self._typed = ""
            cursor.release()
        elif len(key) == 1:
            self._typed = (self._typed + key)[:_MAX_LINE_LENGTH]
        return None

    def _scroll_page(self, key: str) -> None:
        steps = {
            "next": 1,
            "previous": -1,
            "pagedown": 10,
            "pageup": -10,
            "home": -9999,
            "end": 9999,
        }
        if key not in steps:
            self._page, self._reading = (), None
        elif self._reading is not None and key in ("next", "previous"):
            self._read(self._reading + steps[key])
        else:
            self._scroll = max(0, self._scroll + steps[key])

    def _read(self, number: int) -> None:
        spots = self._turn.readable()
        self._reading, self._scroll = number % len(spots), 0
        self._page = ["\n\n".join(self._turn.text_of(spots[self._reading]))]

    def screen(self, display: Display) -> Grid:
        match, view = self._turn.match, self._turn.view
        if self._page:
            lines, room = page_lines(self._page, display), display.height - 2
            self._scroll = max(0, min(self._scroll, len(lines) - room))
            hints = ["Arrows show the other cards."] if self._reading is not None else []
            if self._scroll + room < len(lines):
                hints.append("Page Down shows more.")
            footer = " ".join([*hints, "Esc goes back."])
            return page(lines[self._scroll :][:room], match.game.title, footer, display)
        display = display._replace(picked=() if self._lines else self._cursor.picked())
        current = None if self._lines else next(iter(self._cursor.options), None)
        below = panel(self._turn, current, self._cursor.card, display)
        height = max(0, display.height - below.height)
        table = match.screen(
            view, header(match, view, display.width), "", display._replace(height=height)
        )
        grid = display.grid()
        grid.lay(0, 0, table)
        grid.lay(height - 1, 0, below)
        grid.band(grid.height - 1, self._footer(display))
        return grid

    def _footer(self, display: Display) -> str:
        width = display.width - 2
        if self._typed:
            return f"> {self._typed[-(width - 3) :]}_"
        if self._on_yes:
            return f"{shortened(self._message, width - 6)} (y/n)"
        if not self._message and (self._lines or not self._turn.view.legal):
            return shortened(self._turn.prompt(), width)
        said = shortened(inert(self._message or self._doing(width), ascii=display.ascii), width)
        keys = [*self._turn.buttons(), "? help", "h hint", "u undo", "q quit"]
        while keys and columns(said) + 3 + columns("  ".join(keys)) > width:
            keys.pop()
        return said + " " * (width - columns(said) - columns("  ".join(keys))) + "  ".join(keys)

    def _doing(self, width: int) -> str:
        options, view = self._cursor.options, self._turn.view
        said = ", or ".join(map(self._turn.describe, options[:2]))
        if len(options) == 1 or (len(options) == 2 and columns(said) <= width):
            return said
        lifted = view.lifted(options[0].move)
        name = lifted[0].name if lifted and not lifted[0].hidden else "here"
        return f"{capitalised(name)}: {len(options)} moves"
