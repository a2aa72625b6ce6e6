"""What a build did."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem
from cardloom.export.record import Change


@dataclass(frozen=True, kw_only=True)
class Build:
    """What `Project.build` wrote."""

    path: Path
    """The file or folder."""
    files: tuple[Path, ...] = ()
    """Every file written: none if `since` left nothing to print."""
    summary: str
    cards: tuple[Card, ...] = ()
    left_out: tuple[Card, ...] = ()
    """Cards that a problem spoiled."""
    problems: tuple[Problem, ...] = ()
    notes: tuple[str, ...] = ()
    """What else the user should know, such as a credit that the art requires."""
    take_out: tuple[Change, ...] = ()
    """With `since`, the printed cards that no longer belong in the deck."""
    put_in: tuple[Change, ...] = ()
