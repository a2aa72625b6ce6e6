"""Any stack as a block of cells: a pile, a column or a row."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

from cardloom.table import SUITS, Gravity, StackView
from cardloom.table.model.events import spoken
from cardloom.terminal import pieces
from cardloom.terminal.card_text import figures, is_custom, main_wording
from cardloom.terminal.grid import Grid, Paint
from cardloom.terminal.labels import Place, has_own_name
from cardloom.terminal.shown import Shown
from cardloom.terminal.text import columns, shortened, wrapped

BOX_WIDTH: Final = 13
_NARROWEST_BOX: Final = 7
_LEADING_ICON: Final = re.compile(r"^\[[^]]*\] *")


def runs_across(stack: StackView) -> bool:
    return stack.spread.gravity in (Gravity.WEST, Gravity.EAST)


@dataclass
class StackRenderer:
    """Playing cards get a caption above them. Boxes for custom cards carry it in their borders."""

    shown: Shown
    picked: Collection[Place]
    boxes: bool
    height: int
    """A card's."""

    @property
    def width(self) -> int:
        return BOX_WIDTH if self.boxes else pieces.WIDTH

    def block(self, stack: StackView, room: int) -> Grid:
        """A row closes up to fit in `room` columns, if it can."""
        count, spread = len(stack), stack.spread
        if not stack:
            cards = self._placeholder(stack)
        elif spread.gravity in (Gravity.NORTH, Gravity.SOUTH):
            cards = self._column(stack)
        else:
            shown = range(count - spread.pickable(count), count)
            cards = self._row(stack, shown, room)
        return cards if self.boxes else self._captioned(stack, cards)

    def _captioned(self, stack: StackView, cards: Grid) -> Grid:
        name, count = stack.name, len(stack)
        caption = f"{self.shown.tag(name)} {_title(stack)}".rstrip()
        block = Grid(max(cards.width, min(columns(caption), 16)), cards.height + 1)
        block.lay(1, 0, cards)
        if stack and runs_across(stack) and (name == self.shown.labels.hand or self._offers(stack)):
            step = (cards.width - self.width) // max(1, count - 1)
            lit, end = pieces.lit_positions(self.shown.view, name), -1
            for place in range(count):
                if (column := place * step + (step != 2)) > end:
                    paint: Paint = "pick" if place in lit else "quiet"
                    end = block.put(0, column, self.shown.labels.of((name, place)), paint)
                if mark := self.shown.picks.get((name, place)):
                    block.put(block.height - 1, place * step + (step > 2), mark, "ask")
        else:
            start = max(0, self.width - columns(caption)) // 2
            block.put(0, start, shortened(caption, block.width), "quiet")
            lit_up = name in self.picked or stack.lit
            block.put(0, start, self.shown.tag(name), "pick" if lit_up else "label")
        return block

    def _offers(self, stack: StackView) -> bool:
        """Whether a legal move names one of its cards."""
        gestures = (
            self.shown.view.gesture(move) for move in self.shown.view.legal if move.kind != "drag"
        )
        places = (place for each in gestures for place in (each.source, each.target))
        named = (*places, *self.shown.picks)
        return any(isinstance(place, tuple) and place[0] == stack.name for place in named)

    def _placeholder(self, stack: StackView) -> Grid:
        paint: Paint = "pick" if stack.name in self.picked else "quiet"
        word = stack.look.placeholder
        if word is None and paint == "quiet":
            return Grid(self.width, self.height)
        word = "" if not word or ":" in word else word
        word = pieces.glyph(word.lower()) if word.lower() in SUITS else word
        grid = pieces.box(self.width, self.height, paint)
        if self.boxes:
            grid.put(0, 1, self.shown.tag(stack.name), paint)
        if self.height > 1 or not self.boxes:
            _centre(grid, self.height // 2, word or (_title(stack) if self.boxes else ""), paint)
        return grid

    def _column(self, stack: StackView) -> Grid:
        """Each covered card shows one row. Short of room, the face-down ones share a row."""
        last = len(stack) - 1
        hidden = next((n for n, card in enumerate(stack) if not card.hidden), last)
        first = max(0, hidden - 1) if self.height < pieces.HEIGHT else 0
        grid = Grid(self.width, last - first + self.height)
        for place in range(first, last):
            card, paint = stack.cards[place], self._paint(stack, place)
            grid.lay(place - first, 0, pieces.box(self.width, min(2, self.height), paint))
            if card.hidden:
                count = str(hidden) if first and place == first else ""
                words = count.center(self.width - 2, pieces.WEAVE)
            else:
                words = str(card) if is_custom(card) else pieces.index(card)
            grid.put(place - first, 1, shortened(words, self.width - 2), paint)
        grid.lay(last - first, 0, self._card(stack, last, self.width))
        for place in range(first + 1, last + 1) if self.height > 1 else ():
            for column, joint in ((0, "├"), (self.width - 1, "┤")):
                grid.put(place - first, column, joint, self._paint(stack, place))
        return grid

    def _row(self, stack: StackView, shown: range, room: int) -> Grid:
        gaps = len(shown) - 1
        if self.boxes:
            # Short of room, neighbours share a border.
            snug = max(_NARROWEST_BOX, min(BOX_WIDTH, (room - 1) // len(shown) + 1))
            width, step = (BOX_WIDTH,) * 2 if BOX_WIDTH * len(shown) <= room else (snug, snug - 1)
            width = width if gaps else BOX_WIDTH
        else:
            width, step = pieces.WIDTH, max(2, pieces.pitch(len(shown), 0, room))
            if self.height < pieces.HEIGHT:
                step = pieces.SLIVER
        grid = Grid(step * gaps + width, self.height)
        for n, place in enumerate(shown):
            card = stack.cards[place]
            if n < gaps and not self.boxes and not card.hidden and self.height == pieces.HEIGHT:
                piece = pieces.sliver(card, self._paint(stack, place), width=step)
            else:
                piece = self._card(stack, place, width)
            grid.lay(0, n * step, piece)
        return grid

    def _card(self, stack: StackView, place: int, width: int) -> Grid:
        card, paint = stack.cards[place], self._paint(stack, place)
        is_pile, middle = stack.spread.gravity is Gravity.CENTER, self.height // 2
        grid = pieces.box(width, self.height, paint, fill=pieces.WEAVE if card.hidden else " ")
        if card.hidden:
            if is_pile:
                _centre(grid, middle, f"{len(stack):^5}", paint)
        elif self.boxes:
            self._write_in(grid, stack, place, paint)
        elif self.height == pieces.HEIGHT:
            grid = pieces.card(card, paint)
        else:
            grid.put(middle, 1, pieces.index(card), paint)
        if self.boxes:
            playable = place in pieces.lit_positions(self.shown.view, stack.name)
            label = self.shown.tag((stack.name, place))
            grid.put(0, 1, label, "pick" if playable or stack.lit else paint)
        marks = figures(self.shown.badges(stack, place), width - 2)
        if self.height > 1 and (foot := marks or (stack.label if self.boxes and is_pile else "")):
            _centre(grid, self.height - 1, foot, "red" if marks and paint == "black" else paint)
        return grid

    def _write_in(self, grid: Grid, stack: StackView, place: int, paint: Paint) -> None:
        """Its name, then as much of its text as fits above its key cells."""
        card, width, rows = stack.cards[place], grid.width - 2, self.height - 2
        cells = figures(self.shown.key_cells(card), width)
        name = str(card) if is_custom(card) else pieces.index(card)
        rows -= bool(cells)
        lines = _fitted(name, width, rows)
        for row, line in enumerate(lines, 1):
            grid.put(row, 1, line, paint)
        text = _LEADING_ICON.sub("", main_wording(card))
        for row, line in enumerate(_fitted(text, width, rows - len(lines)), len(lines) + 1):
            grid.put(row, 1, line, "pick" if paint == "pick" else "grey")
        grid.put(self.height - 2, 1, shortened(cells, width), paint)

    def _paint(self, stack: StackView, place: int) -> Paint:
        card, name = stack.cards[place], stack.name
        on_top = place == len(stack) - 1 and not runs_across(stack)
        if (name, place) in self.picked or (on_top and name in self.picked):
            return "pick"
        if (name, place) in self.shown.picks or (on_top and name in self.shown.picks):
            return "ask"
        if card.hidden:
            return "back"
        lit = pieces.lit_positions(self.shown.view, name) if name == self.shown.labels.hand else []
        return "grey" if lit and place not in lit else pieces.ink(card)


def _fitted(text: str, width: int, rows: int) -> list[str]:
    lines = wrapped(text, width)
    if len(lines) > rows > 0:
        lines[rows - 1] = shortened(" ".join(lines[rows - 1 :]), width)
    return lines[:rows]


def _title(stack: StackView) -> str:
    return stack.label or (spoken(stack.role) if has_own_name(stack) else "")


def _centre(grid: Grid, row: int, text: str, paint: Paint) -> None:
    text = shortened(text, grid.width - 2)
    grid.put(row, (grid.width - columns(text)) // 2, text, paint)
