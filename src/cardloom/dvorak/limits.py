"""How much a deck may ask for."""

from __future__ import annotations

from typing import Final

from cardloom.deck.problems import Problem, ProblemError, Span

MAX_FILE: Final = 8 * 2**20
MAX_IMPORTS: Final = 200
MAX_LAYOUTS: Final = 100
MAX_COUNT: Final = 9_999
MAX_CARDS: Final = 50_000
MAX_VALUE: Final = 200_000
"""Characters in one value, once expanded."""
MAX_TAGS: Final = 4_000
"""HTML tags in one value."""
MAX_NESTING: Final = 64
MAX_RULE_CARDS: Final = 200
MAX_REFERENCE_DEPTH: Final = 100
MAX_PROBLEMS: Final = 50
MAX_WORK: Final = 100_000_000
"""Characters expanded in the whole deck, with each other step counted as `STEP_COST` of them."""
STEP_COST: Final = 20


def limit_error(message: str, fix: str, span: Span) -> ProblemError:
    return ProblemError(Problem("V006", message, fix, span))


class WorkBudget:
    """Stops `^`, references, groups and parents from multiplying a small file without end."""

    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int, span: Span) -> None:
        self._left -= work
        if self._left < 0:
            fix = "split it into smaller decks, or use fewer `^`, references and parents"
            raise limit_error("the deck takes too much work to expand", fix, span)

    def spend_on_value(self, length: int, span: Span) -> None:
        if length > MAX_VALUE:
            fix = "shorten it, or look for a `^` or a reference that repeats at each level"
            raise limit_error(f"this value grows past {MAX_VALUE:,} characters", fix, span)
        self.spend(length, span)
