"""How much a script may ask for."""

import sys
from threading import Lock
from typing import Final

from cardloom.deck.problems import Span

MAX_NESTING: Final = 500
"""Levels of blocks, or of brackets and `if`s in one value."""
MAX_VALUE_DEPTH: Final = 4_000
"""Steps from a value down to its furthest input, through lets and arguments."""
MAX_CONTAINER_DEPTH: Final = 32
MAX_CALL_DEPTH: Final = 64
MAX_VISITS: Final = 10_000
MAX_PASSES: Final = 500
MAX_FACE_DEPTH: Final = 4
"""Cards shown on cards."""
MAX_KEYWORDS: Final = 2_000
MAX_TOKENS: Final = 300_000
"""In a script and its includes. Line ends count, as do the values inserted in strings."""
MAX_INCLUDES: Final = 200
MAX_INCLUDED_TEXT: Final = 16 * 2**20
MAX_SYNTAX_ERRORS: Final = 200
"""Later lines are not read."""
MAX_CHECK_STEPS: Final = 500_000
"""Expressions and nodes checked, with templates counted at each call."""
MAX_TEXT: Final = 100_000
MAX_CARD_TEXT: Final = 2_000_000
MAX_DECK_CARDS: Final = 2_000
"""Unless the project's settings say otherwise."""
MAX_PROJECT_CARDS: Final = 200_000
MAX_EMPTY_GROUPS: Final = 300_000
"""Combinations of row and loop cases, in all decks, whose count is 0."""
MAX_STEPS_PER_CARD: Final = 25_000
"""A project may take this many for each card that one deck may have."""
# What things cost, where an operator costs 1. A new shape pays for being typeset too.
SHAPE_STEPS: Final = 10
NEW_SHAPE_STEPS: Final = 200
LETTER_STEPS: Final = 4
QR_CHARACTER_STEPS: Final = 200
MAX_MM: Final = 10_000
MAX_UNITS: Final = 1_000_000
MAX_QR_BYTES: Final = {"l": 2953, "m": 2331, "q": 1663, "h": 1273}


class TooLargeError(Exception):
    """Reading or checking the script would take too long."""

    def __init__(self, span: Span, message: str, fix: str) -> None:
        self.span, self.message, self.fix = span, message, fix


class _DeepStack:
    """Lifts Python's recursion limit above what the limits here can reach, while in use.

    Calls between Python functions use no C stack, so this is safe as long as the recursion
    passes through no generator, constructor or built-in.
    """

    _FRAMES: Final = 10 * (MAX_VALUE_DEPTH + MAX_VISITS + MAX_NESTING)

    def __init__(self) -> None:
        self._lock = Lock()
        self._users = 0
        self._usual = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._usual = sys.getrecursionlimit()
                sys.setrecursionlimit(self._usual + self._FRAMES)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                sys.setrecursionlimit(self._usual)


deep_stack: Final = _DeepStack()
