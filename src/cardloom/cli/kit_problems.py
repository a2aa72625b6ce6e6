"""What `play` and `playtest` say of a kit's cards before they deal."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardloom.cli.errors import DECK_ERROR
from cardloom.cli.report import show_problems
from cardloom.deck.problems import has_errors

if TYPE_CHECKING:
    from cardloom.catalog import Entry


def show_kit_problems(entry: Entry, options: Mapping[str, str]) -> None:
    """Exit if there are too few cards, unless `options` might make them enough."""
    if entry.kit:
        problems = [each for each in entry.kit.problems if not (options and each.code == "R004")]
        show_problems(entry.kit.grouped(problems), entry.kit.contents.cards)
        if has_errors(problems):
            sys.exit(DECK_ERROR)
