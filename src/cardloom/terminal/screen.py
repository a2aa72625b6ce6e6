"""The screen of any game, drawn from its view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate, groupby, product
from typing import Final, NamedTuple

from cardloom.table import Gravity, StackView
from cardloom.terminal.card_text import is_custom
from cardloom.terminal.grid import Display, Grid
from cardloom.terminal.listing import heading, listing, owners, placed, stack_line
from cardloom.terminal.shown import Shown
from cardloom.terminal.stacks import StackRenderer, runs_across
from cardloom.terminal.text import wrapped
from cardloom.terminal.text_rows import Lines, Phrase, flowed, is_pile, stack_phrases, text_block

_CARD_HEIGHTS: Final = (5, 3, 1)
_BOX_HEIGHTS: Final = (7, 6, 5, 4)


class _PlacedOnScreen(NamedTuple):
    row: int
    column: int
    block: Grid


class _Density(IntEnum):
    """What is written as text, to leave room for the other cards. Each includes those before."""

    NOTHING = 0
    SEATS_PILES = 1
    OTHERS_ROWS = 2
    OWN_ROWS = 3
    MIDDLE = 4
    HAND = 5


def screen(shown: Shown, header: str, footer: str, display: Display) -> Grid:
    """Cards are as tall as the window allows. If none would fit, more and more stacks are text."""
    view = shown.view
    boxes = any(is_custom(card) for stack in view.stacks.values() for card in stack)
    for density, height in _attempts(boxes, view.seats):
        layout = _lay_out(StackRenderer(shown, display.picked, boxes, height), density, display)
        spare = display.height - 2 - _bottom(layout)
        if spare >= 0 and all(each.column + each.block.width <= display.width for each in layout):
            grid = display.grid()
            for row, column, block in layout:
                grid.lay(row + 1 + (spare > 0 and view.seats > 1), column, block)
            grid.band(0, header)
            grid.band(grid.height - 1, footer)
            return grid
    paragraphs = listing(shown, display)
    if len(page_lines(paragraphs, display)) > display.height - 2:
        paragraphs = listing(shown, display, short=True)
    return listed(paragraphs, header, footer, display)


def _attempts(boxes: bool, seats: int) -> Iterator[tuple[_Density, int]]:
    """The least height shows little of a card, so it is the last resort."""
    *heights, least = _BOX_HEIGHTS if boxes else _CARD_HEIGHTS
    densities = list(_Density) if boxes or seats > 1 else [_Density.NOTHING, _Density.HAND]
    yield from product(densities[:-1], heights)
    yield from product(densities[-2:], [least])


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


def _lay_out(renderer: StackRenderer, density: _Density, display: Display) -> list[_PlacedOnScreen]:
    shown, layout = renderer.shown, list[_PlacedOnScreen]()
    view, width = shown.view, display.width - 2
    for owner in owners(view):
        stacks = placed(view, owner)
        written = [stack for stack in stacks if _is_text(shown, stack, density)]
        if lines := _text_lines(shown, owner, written, density, display):
            layout.append(_PlacedOnScreen(_bottom(layout), 1, text_block(lines, width)))
        drawn = [stack for stack in stacks if stack not in written]
        hand = [stack for stack in drawn if stack.name == shown.labels.hand]
        others = [stack for stack in drawn if stack not in hand]
        for area in (others, [_spread_out(stack) for stack in hand]):
            top = _bottom(layout)
            found = _area(renderer, area, display.width, centred=view.seats == 1)
            layout += [each._replace(row=top + each.row) for each in found]
    return layout


def _is_text(shown: Shown, stack: StackView, density: _Density) -> bool:
    is_own = stack.owner == shown.view.seat
    if stack.name == shown.labels.hand:
        return density >= _Density.HAND
    if stack.owner is None:
        is_idle = not stack or (is_pile(stack) and all(card.hidden for card in stack))
        return density >= (_Density.SEATS_PILES if is_idle else _Density.MIDDLE)
    if stack.private and not is_own:
        return True
    if is_pile(stack) or not stack:
        return density >= _Density.SEATS_PILES
    return density >= (_Density.OWN_ROWS if is_own else _Density.OTHERS_ROWS)


def _text_lines(
    shown: Shown, owner: int | None, stacks: list[StackView], density: _Density, display: Display
) -> Lines:
    """A seat's heading with its written stacks. Shared piles stand in columns below theirs."""
    view, width = shown.view, display.width - 2
    phrases = [Phrase(f"{part} ") for part in heading(shown, owner, display)]
    if phrases and owner is not None and view.seats > 1:
        is_due = owner in (view.asked or [view.turn]) and not view.result
        aiming = any(isinstance(place, int) for place in display.picked)
        lit = owner in display.picked if aiming else is_due
        phrases[0] = Phrase(phrases[0].text.rstrip(), "pick" if lit else "label")
    if density is _Density.NOTHING:
        return flowed([*phrases, *(Phrase(stack_line(shown, s)) for s in stacks)], width)
    gridded = [s for s in stacks if owner is None and is_pile(s) and s.top and not s.top.hidden]
    hands = [stack for stack in stacks if stack.name == shown.labels.hand and stack]
    rest = sorted((s for s in stacks if s not in (*gridded, *hands)), key=_is_open_row)

    def of(some: list[StackView]) -> list[Phrase]:
        return [each for stack in some for each in stack_phrases(shown, stack, display.picked)]

    return [
        *flowed([*phrases, *of(rest)], width),
        *flowed(of(gridded), width, even=True),
        *flowed(of([_spread_out(hand) for hand in hands]), width),
    ]


def _is_open_row(stack: StackView) -> bool:
    return not is_pile(stack) and not all(card.hidden for card in stack)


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
    gap = 0 if renderer.boxes else 2
    unit = min(renderer.width + gap, (width - renderer.width) / max(span, 1))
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
    while blocks:
        count = max(1, sum(end <= width for end in accumulate(each.width for each in blocks)))
        line, end = list[_PlacedOnScreen](), 0
        for n, block in enumerate(blocks[:count]):
            column = max(end, min(wanted[n], width - sum(each.width for each in blocks[n:count])))
            line.append(_PlacedOnScreen(0, column, block))
            end = column + block.width
        yield line
        blocks = blocks[count:]


def _at(stack: StackView) -> tuple[float, float]:
    return stack.at or (0, 0)


def _overlap(one: _PlacedOnScreen, other: _PlacedOnScreen) -> bool:
    return -one.block.width < one.column - other.column < other.block.width


def _bottom(layout: list[_PlacedOnScreen]) -> int:
    return max((each.row + each.block.height for each in layout), default=0)
