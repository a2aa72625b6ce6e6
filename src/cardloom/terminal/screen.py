"""The screen of any game, drawn from its view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Final, NamedTuple

from cardloom.table import Gravity, StackView, View, Widget
from cardloom.terminal.card_text import is_custom
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.labels import Labels
from cardloom.terminal.listing import heading, listing, owners, placed, stack_line
from cardloom.terminal.stacks import StackRenderer, runs_across
from cardloom.terminal.text import columns, wrapped

_CARD_HEIGHTS: Final = (5, 3, 1)
_BOX_HEIGHTS: Final = (7, 6, 5, 4)


class _Laid(NamedTuple):
    row: int
    column: int
    block: Grid


def screen(
    view: View,
    header: str,
    footer: str,
    display: Display,
    widgets: Sequence[Widget],
    labels: Labels,
) -> Grid:
    """Cards are as tall as the window allows. If none would fit, the stacks are listed."""
    boxes = any(is_custom(card) for stack in view.stacks.values() for card in stack)
    for height in _BOX_HEIGHTS if boxes else _CARD_HEIGHTS:
        laid = _lay_out(
            StackRenderer(view, labels, display.picked, boxes, height), widgets, display
        )
        spare = display.height - 2 - _bottom(laid)
        if spare >= 0 and all(each.column + each.block.width <= display.width for each in laid):
            grid = display.grid()
            for row, column, block in laid:
                grid.lay(row + 1 + (spare > 0 and view.seats > 1), column, block)
            grid.band(0, header)
            grid.band(grid.height - 1, footer)
            return grid
    return listed(listing(view, widgets, labels, display), header, footer, display)


def listed(paragraphs: Sequence[str], header: str, footer: str, display: Display) -> Grid:
    lines = page_lines(paragraphs, display)
    if len(lines) > display.height - 2:
        lines[display.height - 3 :] = ["Type :table for the rest."]
    return page(lines, header, footer, display)


def page_lines(paragraphs: Sequence[str], display: Display) -> list[str]:
    return [line for each in paragraphs for line in wrapped(each, max(1, display.width - 2))]


def page(lines: Sequence[str], header: str, footer: str, display: Display) -> Grid:
    grid = display.grid()
    for row, line in enumerate(lines, 1 + (len(lines) < display.height - 2)):
        grid.put(row, 1, line)
    grid.band(0, header)
    grid.band(grid.height - 1, footer)
    return grid


def _lay_out(artist: StackRenderer, widgets: Sequence[Widget], display: Display) -> list[_Laid]:
    view, laid = artist.view, list[_Laid]()
    for owner in owners(view):
        stacks = placed(view, owner)
        shut = [s for s in stacks if s.private and owner not in (None, view.seat)]
        counts = [stack_line(stack, artist.labels) for stack in shut]
        if words := "   ".join(filter(None, [heading(widgets, owner, display), *counts])):
            lines = page_lines([words], display)
            block = Grid(max(map(columns, lines)), len(lines))
            for row, line in enumerate(lines):
                block.put(row, 0, line)
            if owner is not None and owner == view.turn and view.seats > 1 and not view.result:
                block.put(0, 0, lines[0].partition("   ")[0], "pick")
            laid.append(_Laid(_bottom(laid), 1, block))
        hand = [stack for stack in stacks if stack.name == artist.labels.hand]
        others = [stack for stack in stacks if stack not in shut and stack not in hand]
        for area in (others, [_spread_out(stack) for stack in hand]):
            top = _bottom(laid)
            found = _area(artist, area, display.width, centred=view.seats == 1)
            laid += [each._replace(row=top + each.row) for each in found]
    return laid


def _spread_out(hand: StackView) -> StackView:
    return replace(hand, spread=hand.spread._replace(gravity=Gravity.WEST))


def _area(artist: StackRenderer, stacks: list[StackView], width: int, centred: bool) -> list[_Laid]:
    """Stacks keep their order across and down. Each row starts below all that it would cover."""
    if not stacks:
        return []
    left = min(_at(stack)[0] for stack in stacks)
    span = max(_at(stack)[0] for stack in stacks) - left
    unit = min(artist.width + 2 * (not artist.boxes), (width - artist.width) / max(span, 1))
    unit = int(unit) if unit >= artist.width else unit
    margin = int(width - artist.width - span * unit) // 2 if centred else 1
    laid: list[_Laid] = []
    top = 0
    in_order = sorted(stacks, key=lambda stack: _at(stack)[::-1])
    for _, level in groupby(in_order, key=lambda stack: _at(stack)[1]):
        row = list(level)
        wanted = [margin + int((_at(stack)[0] - left) * unit + 0.5) for stack in row]
        for line in _lines(_blocks(artist, row, width - 2), wanted, width):
            top = max(top, _bottom([old for old in laid if any(_meet(old, new) for new in line)]))
            laid += [each._replace(row=top) for each in line]
    return laid


def _blocks(artist: StackRenderer, row: list[StackView], width: int) -> list[Grid]:
    """Rows of cards share the room that the other stacks leave."""
    cards = sum(len(stack) for stack in row if runs_across(stack))
    room = width - sum(artist.width for stack in row if not (stack and runs_across(stack)))
    return [
        artist.block(stack, room * len(stack) // cards if stack and runs_across(stack) else width)
        for stack in row
    ]


def _lines(blocks: list[Grid], wanted: list[int], width: int) -> Iterator[list[_Laid]]:
    """Each block where it is wanted, unless that crowds its neighbours. Too many wrap."""
    line: list[_Laid] = []
    end = 0
    for n, block in enumerate(blocks):
        if line and end + block.width > width:
            yield line
            line, end = [], 0
        column = max(end, min(wanted[n], width - sum(each.width for each in blocks[n:])))
        line.append(_Laid(0, column, block))
        end = column + block.width
    yield line


def _at(stack: StackView) -> tuple[float, float]:
    return stack.at or (0, 0)


def _meet(one: _Laid, other: _Laid) -> bool:
    return -one.block.width < one.column - other.column < other.block.width


def _bottom(laid: list[_Laid]) -> int:
    return max((each.row + each.block.height for each in laid), default=0)
