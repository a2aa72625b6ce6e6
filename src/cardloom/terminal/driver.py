"""All of the terminal's input and output: a screen redrawn in place, or a plain transcript."""

from __future__ import annotations

import asyncio
import contextlib
import io
import locale
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Final, NamedTuple, TextIO

from cardloom.table import View
from cardloom.table.model.history import is_sealed
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.keyboard import Keyboard, header
from cardloom.terminal.match import Match
from cardloom.terminal.text import inert
from cardloom.terminal.turn import Reply, Turn
from cardloom.threads import in_background

if TYPE_CHECKING:
    from prompt_toolkit.key_binding import KeyPressEvent

_BOT_SECONDS: Final = 0.7
_AUTOMATIC_SECONDS: Final = 0.08
_STRAY_ENTER_SECONDS: Final = 0.5
"""An Enter this soon after a letter that has already acted was meant for that letter."""
_MAX_LINE_LENGTH: Final = 1_000
_KEYS: Final = {
    **dict.fromkeys(("right", "down", "c-i"), "next"),
    **dict.fromkeys(("left", "up", "s-tab"), "previous"),
    **dict.fromkeys(("c-m", "c-j"), "enter"),
    **{name: name for name in ("home", "end", "pageup", "pagedown", "escape")},
    "c-h": "backspace",
}


class TerminalSettings(NamedTuple):
    ascii: bool = False
    color: bool = True
    plain: bool = False
    lines: bool = False
    width: int | None = None
    height: int | None = None
    greeting: str = ""


def play(match: Match, settings: TerminalSettings, stdin: TextIO, stdout: TextIO) -> None:
    """Play until the game ends, the input ends or the player quits."""
    color = settings.color and not os.environ.get("NO_COLOR")
    settings = settings._replace(ascii=settings.ascii or not takes_unicode(stdout), color=color)
    capable = stdin.isatty() and stdout.isatty() and os.environ.get("TERM") != "dumb"
    transcript = _Transcript(match, settings, stdin, stdout, capable)
    if capable and not settings.plain:
        _FullScreen(match, settings, stdin, stdout).run()
    else:
        transcript.run()
    transcript.say(*match.ending())


def takes_unicode(stream: TextIO) -> bool:
    encodings = [getattr(stream, "encoding", None) or "utf-8"]
    # Python writes UTF-8 in the C locale, whatever the terminal makes of it.
    if stream is sys.__stdout__ and os.name == "posix" and "PYTHONIOENCODING" not in os.environ:
        encodings.append(locale.getencoding())
    return all(name.lower().startswith("utf") for name in encodings)


class _Transcript:
    def __init__(
        self,
        match: Match,
        settings: TerminalSettings,
        stdin: TextIO,
        stdout: TextIO,
        can_clear: bool,
    ) -> None:
        self._match, self._ascii, self._in, self._out = match, settings.ascii, stdin, stdout
        self._clear = "\x1b[H\x1b[2J\x1b[3J" if can_clear and os.name == "posix" else "\n" * 200
        self._heard: dict[int | None, int] = {}
        self._greeting = settings.greeting

    def run(self) -> None:
        match, last = self._match, None
        if isinstance(self._in, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                self._in.reconfigure(errors="replace")
        self.say(match.game.title, *filter(None, [self._greeting]))
        while (seat := match.due()) is not None:
            if seat in match.bots:
                match.move(seat, match.bot_move(seat))
                continue
            handing_over = seat != last and self._in.isatty() and match.has_secrets(seat)
            if handing_over and last is not None:
                self._out.write(self._clear)
            self._tell(None)
            if handing_over and self._ask(f"{match.names[seat]}, press Enter to look.") is None:
                return
            last = seat
            self._tell(seat)
            if not self._decide(Turn(match, seat)):
                return
        self._tell(None)
        self._tell(match.onlooker)

    def say(self, *paragraphs: str) -> None:
        for line in (line for each in paragraphs for line in each.split("\n")):
            self._out.write(inert(line, ascii=self._ascii).rstrip() + "\n")
        self._out.flush()

    def _tell(self, seat: int | None) -> None:
        """What is new for everyone, or for one seat alone."""
        events = self._match.table.events
        new = [event for event in events[self._heard.get(seat, 0) :] if event.to == seat]
        self.say(*self._match.told(new, seat))
        self._heard[seat] = len(events)

    def _decide(self, turn: Turn) -> bool:
        """Whether play goes on."""
        if not (turn.view.question and turn.view.question.picked):
            self.say("", *self._match.lines(turn.view))
        reply, table = Reply(), self._match.table
        while not reply.changed:
            if (line := self._ask(turn.prompt())) is None or (reply := turn.answer(line)).leave:
                return False
            if reply.on_yes:
                agreed = (self._ask(f"{reply.message} (y/n)") or "").strip().lower() in ("y", "yes")
                reply = reply.on_yes() if agreed else Reply()
            self.say(*filter(None, [reply.message]), *reply.page)
        count = len(table.events) if table is self._match.table else 0
        self._heard = {seat: min(heard, count) for seat, heard in self._heard.items()}
        return True

    def _ask(self, prompt: str) -> str | None:
        self.say(prompt)
        echoed = self._in.isatty() and self._out.isatty()
        if echoed:
            self._out.write("> ")
            self._out.flush()
        line = rest = self._in.readline(_MAX_LINE_LENGTH)
        while rest and not rest.endswith("\n"):
            rest = self._in.readline(_MAX_LINE_LENGTH)
        if echoed and not line:
            self.say("")
        elif line and not echoed:
            self.say(f"> {line.strip()[:80]}")
        return line or None


class _Leaving(Exception):  # noqa: N818
    """The player has quit."""


class _FullScreen:
    """prompt_toolkit reads keys, redraws what changed, follows resizes and restores the modes."""

    def __init__(
        self, match: Match, settings: TerminalSettings, stdin: TextIO, stdout: TextIO
    ) -> None:
        from prompt_toolkit import ANSI, Application
        from prompt_toolkit.input import create_input
        from prompt_toolkit.key_binding import KeyBindings
        from prompt_toolkit.layout import FormattedTextControl, Layout, Window
        from prompt_toolkit.output import ColorDepth, create_output

        self._match, self._settings = match, settings
        self._keys: list[str] = []
        self._pressed = asyncio.Event()
        self._acted_at = float("-inf")
        self._grid = Grid(0, 0)
        self._last_code = ""
        self._draw: Callable[[Display], Grid] = Display.grid
        bindings = KeyBindings()
        bindings.add("<any>")(self._on_key)
        control = FormattedTextControl(lambda: ANSI("\n".join(self._painted())), show_cursor=False)
        self._app: Application[None] = Application(
            Layout(Window(control, always_hide_cursor=True)),
            key_bindings=bindings,
            full_screen=True,
            color_depth=None if settings.color else ColorDepth.MONOCHROME,
            input=create_input(stdin),
            output=create_output(stdout),
        )
        self._app.ttimeoutlen = self._app.timeoutlen = 0.05
        for name in (*_KEYS, "c-c", "c-d", "c-z", "<bracketed-paste>", "<sigint>"):
            bindings.add(name, eager=True)(self._on_key)

    def run(self) -> None:
        from prompt_toolkit import ANSI, print_formatted_text

        with contextlib.suppress(EOFError, _Leaving):
            self._app.run(pre_run=self._start, set_exception_handler=False)
        if self._match.table.result:
            self._show_table(self._match.table.view(self._match.onlooker))
            print_formatted_text(
                ANSI("\n".join(self._painted()[:-1])),
                output=self._app.output,
                color_depth=self._app.color_depth,
            )

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        if os.name == "posix" and threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                loop.add_signal_handler(number, self._stop, SystemExit(128 + number))
        self._app.create_background_task(self._guarded())

    def _stop(self, reason: BaseException) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(exception=reason)

    async def _guarded(self) -> None:
        try:
            await self._play()
            raise _Leaving
        except Exception as error:
            self._stop(error)

    # Drawing

    def _painted(self) -> list[str]:
        size, settings = self._app.output.get_size(), self._settings
        width = min(settings.width or size.columns, size.columns)
        height = min(settings.height or size.rows, size.rows)
        try:
            self._grid = self._draw(Display(width, height, settings.ascii))
        except Exception as error:
            self._stop(error)
        return self._grid.painted(color=settings.color)

    def _show_table(self, view: View, footer: str = "") -> None:
        match = self._match
        self._draw = lambda display: match.screen(
            view, header(match, view, display.width), footer, display
        )

    # Keys

    def _on_key(self, event: KeyPressEvent) -> None:
        pressed = event.key_sequence[0].key
        name = getattr(pressed, "value", pressed)
        if name in ("c-c", "<sigint>"):
            self._stop(KeyboardInterrupt())
        elif name == "c-d":
            self._stop(_Leaving())
        elif name == "c-z":
            self._app.suspend_to_background()
        elif name == "<bracketed-paste>":
            # A second Enter for one line's end would play the move at the cursor.
            pasted = event.data.replace("\r\n", "\n")
            self._keys += ["enter" if each in "\r\n" else each for each in pasted]
        elif name in _KEYS or len(name) == 1:
            self._keys.append(_KEYS.get(name, name))
        self._pressed.set()

    async def _key(self) -> str:
        while not self._keys:
            self._app.invalidate()
            self._pressed.clear()
            await self._pressed.wait()
        return self._keys.pop(0)

    async def _pause(self, seconds: float) -> None:
        """Any key hurries all pauses until the next decision."""
        self._app.invalidate()
        self._pressed.clear()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._pressed.wait(), 0 if self._keys else seconds)
        letters = [key for key in self._keys if _is_typing(key)]
        if self._match.people:
            letters = [] if self._settings.lines else letters[:1]
        if "q" in letters:
            raise _Leaving

    # The game

    async def _play(self) -> None:
        match, last, message = self._match, None, self._settings.greeting
        while (seat := match.due()) is not None:
            before = match.table.move_count
            if seat in match.bots:
                await self._bot_turn(seat)
            else:
                if seat != last and match.has_secrets(seat):
                    await self._hand_over(seat)
                last, message = seat, await self._person_turn(seat, message)
            if match.table.move_count > before and not is_sealed(match.table.steps[-1]):
                await self._replay(last if seat == last else match.onlooker)

    async def _bot_turn(self, seat: int) -> None:
        match, table = self._match, self._match.table.copy(history=True)
        view = table.view(match.onlooker)
        waiting = ", ".join(match.names[each] for each in view.asked if each in match.bots)
        self._show_table(
            view, f"Waiting for {waiting}" if waiting else f"{match.names[seat]} is thinking"
        )
        thought = in_background(lambda: match.bot_move(seat, table))
        await self._pause(_BOT_SECONDS if match.is_worth_a_pause(seat) else 0)
        while not thought.done():
            await asyncio.sleep(0.005)
            await self._pause(0)
        match.move(seat, thought.result())

    async def _replay(self, seat: int | None) -> None:
        """Show the moments within a move, such as a bout before it is cleared away."""
        table = self._match.table
        final = [stack.cards for stack in table.view(seat).stacks.values()]
        for view in table.frames(seat):
            if [stack.cards for stack in view.stacks.values()] != final:
                self._show_table(view)
                await self._pause(_BOT_SECONDS if table.game.seats > 1 else _AUTOMATIC_SECONDS)

    async def _hand_over(self, seat: int) -> None:
        match = self._match
        words = f"{match.names[seat]}, press Enter when the others are not looking"
        self._keys.clear()
        self._show_table(match.table.view(None), words)
        while (key := await self._key()) not in ("enter", " "):
            if key == "q":
                raise _Leaving

    async def _person_turn(self, seat: int, message: str) -> str:
        match = self._match
        steps = match.table.steps
        code = self._last_code if steps and is_sealed(steps[-1]) and steps[-1].seat == seat else ""
        keyboard = Keyboard(match, seat, lines=self._settings.lines, message=message, code=code)
        self._draw = keyboard.screen
        # Keys pressed to hurry the others along must not play a card unseen; typed lines may.
        while not code and match.game.seats > 1 and self._keys and not _is_typing(self._keys[0]):
            self._keys.pop(0)
        while True:
            key = await self._key()
            acted_at, self._acted_at = self._acted_at, float("-inf")
            if key == "enter" and time.monotonic() - acted_at < _STRAY_ENTER_SECONDS:
                continue
            if keyboard.acts_at_once(key):
                self._acted_at = time.monotonic()
            reply = keyboard.press(key)
            if reply.leave:
                raise _Leaving
            if reply.changed:
                self._last_code = keyboard.code
                return reply.message


def _is_typing(key: str) -> bool:
    return len(key) == 1 and key != " "
