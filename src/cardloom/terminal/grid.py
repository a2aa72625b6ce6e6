"""Cells of one character and one paint, so that escapes never disturb widths."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Final, Literal, NamedTuple

from cardloom.terminal.text import inert, letter_width

Paint = Literal["baize", "label", "quiet", "bar", "red", "black", "grey", "back", "pick", "ask"]

# Text and background, of the 256 colours that themes leave alone.
_COLORS: Final[dict[Paint, tuple[int, int]]] = {
    "baize": (231, 22),
    "label": (231, 22),
    "quiet": (108, 22),
    "bar": (231, 16),
    "red": (160, 231),
    "black": (16, 231),
    "grey": (246, 231),
    "back": (231, 88),
    "pick": (16, 220),
    "ask": (16, 117),
}
_WITHOUT_COLOR: Final[dict[Paint, str]] = {
    "bar": ";7",
    "pick": ";7",
    "ask": ";1;4",
    "grey": ";2",
    "quiet": ";2",
}
_SECOND_HALF: Final = ""
"""What the cell after a wide character holds."""


class Grid:
    """Spaces in baize, until drawn on. Whatever crosses an edge is clipped."""

    def __init__(self, width: int = 80, height: int = 24, *, ascii: bool = False) -> None:
        self.width, self.height, self.ascii = max(0, width), max(0, height), ascii
        self._rows: list[list[tuple[str, Paint]]] = []
        self.blank()

    def __getitem__(self, place: tuple[int, int]) -> tuple[str, Paint]:
        """The character and paint at a row and column."""
        return self._rows[place[0]][place[1]]

    def blank(self, paint: Paint = "baize") -> None:
        self._rows = [[(" ", paint)] * self.width for _ in range(self.height)]

    def put(self, row: int, column: int, text: str, paint: Paint = "label") -> int:
        """Write a line of text, and give the column after it."""
        letters: list[str] = []
        for letter in inert(text, ascii=self.ascii):
            if letter_width(letter):
                letters.append(letter)
            elif letters:
                letters[-1] += letter
        for letter in letters:
            column += self._set(row, column, letter, paint)
        return column

    def band(self, row: int, text: str = "", paint: Paint = "bar") -> None:
        """Fill a row, with text from its second column."""
        self.put(row, 0, " " * self.width, paint)
        self.put(row, 1, text, paint)

    def lay(self, row: int, column: int, block: Grid) -> None:
        """Lay another grid over this one."""
        for down, cells in enumerate(block._rows):
            for across, (letter, paint) in enumerate(cells):
                if letter != _SECOND_HALF:
                    self.put(row + down, column + across, letter, paint)

    def lines(self) -> list[str]:
        return ["".join(letter for letter, _ in cells) for cells in self._rows]

    def painted(self, *, color: bool = True) -> list[str]:
        """The lines with ANSI escapes. Without `color`, they use only reverse and faint type."""

        def escape(paint: Paint) -> str:
            style = ";38;5;{};48;5;{}".format(*_COLORS[paint])
            return f"\x1b[0{style if color else _WITHOUT_COLOR.get(paint, '')}m"

        return [
            "".join(
                escape(paint) + "".join(letter for letter, _ in run)
                for paint, run in groupby(cells, key=lambda cell: cell[1])
            )
            + "\x1b[0m"
            for cells in self._rows
        ]

    def _set(self, row: int, column: int, letter: str, paint: Paint) -> int:
        width = letter_width(letter[0])
        covered = range(max(0, column), min(column + width, self.width))
        if covered and 0 <= row < self.height:
            cells = self._rows[row]
            # Half of a wide character cannot be shown, so it becomes a space.
            if cells[covered.start][0] == _SECOND_HALF:
                cells[covered.start - 1] = " ", cells[covered.start][1]
            if covered.stop < self.width and cells[covered.stop][0] == _SECOND_HALF:
                cells[covered.stop] = " ", cells[covered.stop][1]
            parts = (letter, _SECOND_HALF) if len(covered) == width else (" ",)
            for place, part in zip(covered, parts, strict=False):
                cells[place] = part, paint
        return width


class Display(NamedTuple):
    """What a screen needs to know besides the view."""

    width: int = 80
    height: int = 24
    ascii: bool = False
    names: Sequence[str] = ()
    """By seat. The reader's own is `you`."""
    picked: Collection[tuple[str, int] | str | int] = ()
    """What the cursor is on: cards as a stack's name and an index, stacks by name, and seats."""

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"seat {seat + 1}"

    def grid(self) -> Grid:
        return Grid(self.width, self.height, ascii=self.ascii)
