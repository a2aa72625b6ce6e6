"""Faces for cards that have no design of their own."""

from __future__ import annotations

from typing import Final

from cardloom.deck.cards import Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.runs import Run
from cardloom.deck.shapes import Face, Rectangle, TextBox

INK: Final = "#1a2238"
_GOLD: Final = "#e9cf8f"
_BACKS: Final = ("#27406e", "#7a2a35", "#4b3473", "#1f5560", "#6b4420")


def text_face(grid: Grid, title: str, text: str) -> Face:
    """For a card that the rules made up. The grid is 100 units across."""

    def box(words: str, top: float, height: float, size: float, font: str) -> TextBox:
        return TextBox(
            x=10,
            y=top,
            width=80,
            height=height,
            size=size,
            min_size=3,
            overflow="shrink",
            align="middle",
            font=font,
            color=INK,
            text=words,
            runs=(Run("text", words),),
        )

    height = grid.y_units
    frame = Rectangle(x=4, y=4, width=92, height=height - 8, radius=4, color="#f6efdf")
    return (
        frame,
        box(title, 9, height * 0.3, 14, "geist_bold"),
        box(text, height * 0.42, height * 0.5, 10, "geist"),
    )


def is_blank(back: Face) -> bool:
    return all(isinstance(shape, Rectangle) and shape.color == WHITE for shape in back)


def default_back(grid: Grid, number: int) -> Face:
    """For a deck with no back of its own, since white would pass for a face."""
    width, height = grid.x_units, grid.y_units
    fill, edge = _BACKS[number % len(_BACKS)], min(width, height) * 0.05

    def centred(across: float, down: float, color: str, rotate: float = 0) -> Rectangle:
        return Rectangle(
            x=width / 2,
            y=height / 2,
            pivot="center_center",
            width=across,
            height=down,
            radius=edge / 3,
            rotate=rotate,
            color=color,
        )

    frame = [(2 * edge, fill), (3.4 * edge, _GOLD), (3.7 * edge, fill)]
    diamonds = [(7 * edge, _GOLD), (6.6 * edge, fill), (3.4 * edge, _GOLD)]
    return (
        *(centred(width - less, height - less, color) for less, color in frame),
        *(centred(side, side, color, 45) for side, color in diamonds),
    )
