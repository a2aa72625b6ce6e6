"""Durak in a terminal: the screen, and the same position as lines of text."""

from __future__ import annotations

from typing import Final

from cardloom.deck.problems import counted
from cardloom.games.durak.messages import role_line, role_of
from cardloom.games.durak.position import pairs, talon_size
from cardloom.table import View
from cardloom.terminal import (
    Display,
    Grid,
    Paint,
    back,
    card,
    fan,
    glyph,
    index,
    lit_positions,
    pitch,
)

KEYS: Final = {"take": "t", "done": "d", "swap": "x", "resign": "r", "transfer": "p", "show": "s"}

_LEFT: Final = 2
_OPPONENTS_ROW: Final = 2
_ROLE_ROW: Final = 8
_BOUT_ROW: Final = 9
_PAIRS_COLUMN: Final = 15
_PAIRS_APART: Final = 10
_LEAST_WIDTH: Final = 56
_LEAST_HEIGHT: Final = 23


def screen(view: View, header: str, footer: str, display: Display) -> Grid | None:
    """None if the window is too small for it."""
    needed = max(_LEAST_WIDTH, _PAIRS_COLUMN + _PAIRS_APART * len(pairs(view)))
    if display.width < needed or display.height < _LEAST_HEIGHT:
        return None
    grid = display.grid()
    others = _others(view)
    counts = _counts(view)
    grid.put(_OPPONENTS_ROW - (len(others) > 1), grid.width - _LEFT - len(counts), counts)
    _opponents(grid, view, others, display)
    grid.put(_ROLE_ROW, _LEFT, _roles(view, display))
    _bout(grid, view)
    if view.seat is not None:
        _hand(grid, view, f"hand{view.seat}", display)
    grid.band(0, header)
    grid.band(grid.height - 1, footer)
    return grid


def lines(view: View, display: Display) -> list[str]:
    held = (f"{display.name(s)}: {counted(len(view['hand', s]), 'card')}" for s in _others(view))
    turnup = [f"Turn-up {index(each)}" for each in view["turnup"]]
    bout = (f"{index(pair[0])}/{index(pair[1]) if pair[1:] else '--'}" for pair in pairs(view))
    hand = () if view.seat is None else view["hand", view.seat].cards
    return [
        "   ".join([_counts(view), *turnup, *held]),
        _roles(view, display),
        f"Table: {'  '.join(bout) or 'empty'}",
        "Hand: " + "  ".join(f"{n}:{index(each)}" for n, each in enumerate(hand, 1)),
    ]


def _others(view: View) -> list[int]:
    """Clockwise from the reader."""
    if view.seat is None:
        return list(range(view.seats))
    return [(view.seat + step) % view.seats for step in range(1, view.seats)]


def _counts(view: View) -> str:
    trump = glyph(view.vars["trump"])
    return f"Trump {trump}   Talon {talon_size(view)}   Heap {len(view['heap'])}"


def _roles(view: View, display: Display) -> str:
    return role_line(view, [display.name(seat) for seat in range(view.seats)])


def _opponents(grid: Grid, view: View, seats: list[int], display: Display) -> None:
    if len(seats) == 1:
        hand = view["hand", seats[0]]
        grid.put(_OPPONENTS_ROW, _LEFT, f"{display.name(seats[0])}: {counted(len(hand), 'card')}")
        fan(grid, _OPPONENTS_ROW + 1, _LEFT, hand.cards)
        return
    share = (grid.width - _LEFT) // len(seats)
    for place, seat in enumerate(seats):
        hand, block = view["hand", seat], Grid(share - 1, 6)
        end = block.put(0, 0, display.name(seat), "pick" if seat == view.turn else "label")
        block.put(0, min(end, block.width - 4), f": {len(hand):<2}")
        # The count is exact; the fan shows as many backs as look like cards.
        fan(block, 1, 0, hand.cards[: max(1, (block.width - 7) // 3 + 1)])
        if role := role_of(view, seat):
            block.put(5, 1, f" {role} ", "bar")
        grid.lay(_OPPONENTS_ROW, _LEFT + place * share, block)


def _bout(grid: Grid, view: View) -> None:
    for turnup in view["turnup"]:
        grid.lay(_BOUT_ROW, _LEFT, card(turnup))
    if view["talon"]:
        grid.lay(_BOUT_ROW + 2, _LEFT + 3, back())
    for place, (attack, *answers) in enumerate(pairs(view)):
        column = _PAIRS_COLUMN + place * _PAIRS_APART
        grid.lay(_BOUT_ROW, column, card(attack, double=not answers))
        for answer in answers:
            grid.lay(_BOUT_ROW + 2, column + 3, card(answer))


def _hand(grid: Grid, view: View, name: str, display: Display) -> None:
    cards, row, lit = view[name].cards, grid.height - 7, lit_positions(view, name)
    step = pitch(len(cards), _LEFT, grid.width)
    for place in range(len(cards)):
        # Two digits two columns apart would run together, so every other number goes a row up.
        raised, border = (0, 1) if step > 2 else (place % 2, 0)
        paint: Paint = "pick" if place in lit else "quiet"
        grid.put(row - raised, _LEFT + place * step + border, str(place + 1), paint)
    picked = [place for place in range(len(cards)) if (name, place) in display.picked]
    fan(grid, row + 1, _LEFT, cards, lit=lit, picked=picked)
