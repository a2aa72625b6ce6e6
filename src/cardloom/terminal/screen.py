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


class _PlacedOnScreen(NamedTuple):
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
        layout = _lay_out(
            StackRenderer(view, labels, display.picked, boxes, height), widgets, display
        )
        spare = display.height - 2 - _bottom(layout)
        if spare >= 0 and all(each.column + each.block.width <= display.width for each in layout):
            grid = display.grid()
            for row, column, block in layout:
                grid.lay(row + 1 + (spare > 0 and view.seats > 1), column, block)
            grid.band(0, header)
            grid.band(grid.height - 1, footer)
            return grid
    paragraphs = listing(view, widgets, labels, display)
    if len(page_lines(paragraphs, display)) > display.height - 2:
        paragraphs = listing(view, widgets, labels, display, short=True)
    return listed(paragraphs, header, footer, display)


def listed(paragraphs: Sequence[str], header: str, footer: str, display: Display) -> Grid:
    """What does not fit is cut from before the last paragraph, which is the player's hand."""
    lines, room = page_lines(paragraphs, display), display.height - 2
    if len(lines) > room:
        last = page_lines(paragraphs[-1:], display)[: max(room - 1, 0)]
        lines[max(room - 1 - len(last), 0) :] = ["Type :table for the rest.", *last]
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


def _lay_out(
    renderer: StackRenderer, widgets: Sequence[Widget], display: Display
) -> list[_PlacedOnScreen]:
    view, layout = renderer.view, list[_PlacedOnScreen]()
    for owner in owners(view):
        stacks = placed(view, owner)
        shut = [s for s in stacks if s.private and owner not in (None, view.seat)]
        counts = [stack_line(stack, renderer.labels) for stack in shut]
        if words := "   ".join(filter(None, [heading(widgets, owner, display), *counts])):
            lines = page_lines([words], display)
            block = Grid(max(map(columns, lines)), len(lines))
            for row, line in enumerate(lines):
                block.put(row, 0, line)
            if owner is not None and owner == view.turn and view.seats > 1 and not view.result:
                block.put(0, 0, lines[0].partition("   ")[0], "pick")
            layout.append(_PlacedOnScreen(_bottom(layout), 1, block))
        hand = [stack for stack in stacks if stack.name == renderer.labels.hand]
        others = [stack for stack in stacks if stack not in shut and stack not in hand]
        for area in (others, [_spread_out(stack) for stack in hand]):
            top = _bottom(layout)
            found = _area(renderer, area, display.width, centred=view.seats == 1)
            layout += [each._replace(row=top + each.row) for each in found]
    return layout


def _spread_out(hand: StackView) -> StackView:
    return replace(hand, spread=hand.spread._replace(gravity=Gravity.WEST))


def _area(
    renderer: StackRenderer, stacks: list[StackView], width: int, centred: bool
) -> list[_PlacedOnScreen]:
    """Stacks keep their order across and down. Each row starts below all that it would cover."""
    if not stacks:
        return []
    left = min(_at(stack)[0] for stack in stacks)
    span = max(_at(stack)[0] for stack in stacks) - left
    unit = min(renderer.width + 2 * (not renderer.boxes), (width - renderer.width) / max(span, 1))
    unit = int(unit) if unit >= renderer.width else unit
    margin = int(width - renderer.width - span * unit) // 2 if centred else 1
    layout: list[_PlacedOnScreen] = []
    top = 0
    in_order = sorted(stacks, key=lambda stack: _at(stack)[::-1])
    for _, level in groupby(in_order, key=lambda stack: _at(stack)[1]):
        row = list(level)
        wanted = [margin + int((_at(stack)[0] - left) * unit + 0.5) for stack in row]
        for line in _lines(_blocks(renderer, row, width - 2), wanted, width):
            top = max(
                top, _bottom([old for old in layout if any(_overlap(old, new) for new in line)])
            )
            layout += [each._replace(row=top) for each in line]
    return layout


def _blocks(renderer: StackRenderer, row: list[StackView], width: int) -> list[Grid]:
    """Rows of cards share the room that the other stacks leave."""
    cards = sum(len(stack) for stack in row if runs_across(stack))
    room = width - sum(renderer.width for stack in row if not (stack and runs_across(stack)))
    return [
        renderer.block(stack, room * len(stack) // cards if stack and runs_across(stack) else width)
        for stack in row
    ]


def _lines(blocks: list[Grid], wanted: list[int], width: int) -> Iterator[list[_PlacedOnScreen]]:
    """Each block where it is wanted, unless that crowds its neighbours. Too many wrap."""
    line: list[_PlacedOnScreen] = []
    end = 0
    for n, block in enumerate(blocks):
        if line and end + block.width > width:
            yield line
            line, end = [], 0
        column = max(end, min(wanted[n], width - sum(each.width for each in blocks[n:])))
        line.append(_PlacedOnScreen(0, column, block))
        end = column + block.width
    yield line


def _at(stack: StackView) -> tuple[float, float]:
    return stack.at or (0, 0)


def _overlap(one: _PlacedOnScreen, other: _PlacedOnScreen) -> bool:
    return -one.block.width < one.column - other.column < other.block.width


def _bottom(layout: list[_PlacedOnScreen]) -> int:
    return max((each.row + each.block.height for each in layout), default=0)
