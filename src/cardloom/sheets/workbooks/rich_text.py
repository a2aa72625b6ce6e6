"""Formatting within a cell. What the whole cell has is the spreadsheet's look, not the card's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardloom.deck.runs import Run, Style
from cardloom.sheets.workbooks.builder import Value


def ink(color: str) -> str | None:
    """Near black and near white are ordinary text, which takes the card's own colour."""
    channels = bytes.fromhex(color[1:])
    return None if max(channels) < 0x40 or min(channels) > 0xEF else color.lower()


def rich_text(pieces: Sequence[tuple[str, Style]], whole: Style) -> Value:
    """`whole` is the cell's own style."""
    styles = {style for text, style in pieces if text.strip()}
    shared: dict[str, Any] = {
        name: default
        for name, default in Style._field_defaults.items()
        if all(getattr(style, name) == getattr(whole, name) for style in styles)
    }
    runs = tuple(Run("text", text, style._replace(**shared)) for text, style in pieces if text)
    is_plain = all(run.style == Style() for run in runs if run.value.strip())
    return Value("".join(run.value for run in runs), runs=() if is_plain else runs)
