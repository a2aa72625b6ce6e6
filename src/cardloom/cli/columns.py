"""Rows of text as aligned columns."""

from __future__ import annotations

from collections.abc import Sequence

import click

from cardloom.cli.report import display_width, sanitize

_MAX_CELL_LENGTH = 40


def show_columns(rows: Sequence[Sequence[str]], aligns: str, *, header: bool = True) -> None:
    """`aligns` has a `<` or `>` for each column."""
    cells = [[_shortened(sanitize(cell)) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = map(_padded, row, widths, aligns)
        click.secho("  ".join(padded).rstrip(), bold=True if header and not number else None)


def _padded(cell: str, width: int, align: str) -> str:
    padding = " " * (width - display_width(cell))
    return cell + padding if align == "<" else padding + cell


def _shortened(text: str) -> str:
    return text if len(text) <= _MAX_CELL_LENGTH else text[: _MAX_CELL_LENGTH - 3] + "..."
