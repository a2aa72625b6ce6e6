"""What an editor can offer at a place in a text."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple


class Suggestion(NamedTuple):
    label: str
    kind: str
    """`keyword`, `shape`, `property`, `variable`, `word`, `function`, `color`, `icon`, `asset`."""
    detail: str = ""
    doc: str = ""
    after: str = ""
    """What is written after the label."""


class Completion(NamedTuple):
    typed: int
    """How many characters before the place each choice replaces."""
    choices: list[Suggestion]


Complete = Callable[[str], Completion]
"""Is given the text up to the place."""


def choice_at(text: str, at: int, complete: Complete) -> Suggestion | None:
    """The choice that was made where a word of the text starts."""
    for word in (r"\w*", r"[\w:-]*", r"[\w-]*"):
        rest = re.match(word, text[at:])
        before = text[:at] + (rest[0] if rest else "")
        typed, choices = complete(before)
        if found := next((c for c in choices if c.label == before[len(before) - typed :]), None):
            return found
    return None
