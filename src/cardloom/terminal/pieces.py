"""Playing cards as small grids. Laid on an ASCII grid, they turn to ASCII."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Final

from cardloom.table import Card, Color, Suit, View
from cardloom.terminal.grid import Grid, Paint
from cardloom.terminal.text import columns, inert, shortened

WIDTH: Final = 7
HEIGHT: Final = 5
SLIVER: Final = 4
WEAVE: Final = "░"

_GLYPHS: Final = {Suit.SPADES: "♠", Suit.HEARTS: "♥", Suit.DIAMONDS: "♦", Suit.CLUBS: "♣"}


def glyph(suit: Suit | str, *, ascii: bool = False) -> str:
    return inert(_GLYPHS.get(Suit(suit), "★"), ascii=ascii)


def ink(card: Card) -> Paint:
    return "red" if card.color is Color.RED else "black"


def index(card: Card, *, ascii: bool = False) -> str:
    """Rank and suit, as a corner shows them: `10♠`."""
    return inert(_rank(card) + glyph(card.suit), ascii=ascii)


def _rank(card: Card) -> str:
    return card.index or ("Jo" if card.color else shortened(card.name, 2))


def box(width: int, height: int, paint: Paint, *, fill: str = " ", double: bool = False) -> Grid:
    """An empty frame. One row high, it is a pair of brackets."""
    top, middle, bottom = ("╔═╗", f"║{fill}║", "╚═╝") if double else ("┌─┐", f"│{fill}│", "└─┘")
    rows = [f"[{fill}]"] if height == 1 else [top, *[middle] * (height - 2), bottom]
    grid = Grid(width, height)
    for row, parts in enumerate(rows):
        grid.put(row, 0, parts[0] + parts[1] * (width - 2) + parts[2], paint)
    return grid


def card(card: Card, paint: Paint | None = None, *, double: bool = False) -> Grid:
    """A face of 5 rows and 7 columns, in its own ink unless a paint is given."""
    paint, corner = paint or ink(card), index(card)
    grid = box(WIDTH, HEIGHT, paint, double=double)
    grid.put(1, 1, corner, paint)
    grid.put(2, 3, glyph(card.suit), paint)
    grid.put(3, WIDTH - 1 - columns(corner), corner, paint)
    return grid


def back(paint: Paint = "back") -> Grid:
    return box(WIDTH, HEIGHT, paint, fill=WEAVE)


def sliver(card: Card, paint: Paint | None = None, *, width: int = SLIVER) -> Grid:
    """What shows of a card in a fan: rank above suit. Below 3 columns it drops the border."""
    paint, left = paint or ink(card), int(width > 2)
    grid = Grid(width, HEIGHT)
    grid.lay(0, left - 1, box(WIDTH, HEIGHT, paint))
    rank = [_rank(card)] if width > 1 else list(_rank(card))
    for row, text in enumerate([*rank, glyph(card.suit)], 1):
        grid.put(row, left, text, paint)
    return grid


def back_sliver(paint: Paint = "back", *, width: int = SLIVER) -> Grid:
    grid = Grid(width, HEIGHT)
    grid.lay(0, 0, back(paint))
    return grid


def pitch(count: int, column: int = 2, width: int = 80) -> int:
    """The columns from one card to the next, in a fan that starts at `column`."""
    return max(1, min(SLIVER, (width - column - WIDTH) // (count - 1))) if count > 1 else SLIVER


def fan(
    grid: Grid,
    row: int,
    column: int,
    cards: Sequence[Card],
    *,
    lit: Collection[int] = (),
    picked: Collection[int] = (),
) -> int:
    """Draw a sliver of each card and the last one whole, and give the column after them.

    Face-down cards show their backs. If any positions are `lit`, the others turn grey.
    """
    step = pitch(len(cards), column, grid.width)
    for place, each in enumerate(cards):
        whole = place == len(cards) - 1
        if each.face_down:
            paint: Paint = "pick" if place in picked else "back"
            piece = back(paint) if whole else back_sliver(paint, width=step)
        else:
            paint = "pick" if place in picked else ink(each) if place in lit or not lit else "grey"
            piece = card(each, paint) if whole else sliver(each, paint, width=step)
        grid.lay(row, column, piece)
        column += piece.width
    return column


def lit_positions(view: View, stack: str) -> list[int]:
    """The places in a stack, from 0, of the cards that a legal move picks up."""
    sources = (view.gesture(move).source for move in view.legal)
    return sorted({source[1] for source in sources if source and source[0] == stack})
