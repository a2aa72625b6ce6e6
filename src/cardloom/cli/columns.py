"""Rows of text as aligned columns."""

from __future__ import annotations

from collections.abc import Sequence

import click
from wcwidth import wcswidth

from cardloom.cli.report import inert

_MAX_CELL_LENGTH = 40


def show_columns(rows: Sequence[Sequence[str]], aligns: str, *, header: bool = True) -> None:
    """`aligns` has a `<` or `>` for each column."""
    cells = [[_shortened(inert(cell)) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (
            cell + pad if align == "<" else pad + cell
            for cell, width, align in zip(row, widths, aligns, strict=True)
            for pad in [" " * (width - wcswidth(cell))]
        )
        click.secho("  ".join(padded).rstrip(), bold=True if header and not number else None)


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_CELL_LENGTH else text[: _MAX_CELL_LENGTH - 3] + "..."
