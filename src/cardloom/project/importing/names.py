"""A designer's words as names of a script."""

from __future__ import annotations

from itertools import count

from cardloom.deck.shapes import SHAPES
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.eval.values import TYPES
from cardloom.goblin.syntax.lexer import KEYWORDS
from cardloom.goblin.syntax.parser import RESERVED
from cardloom.sheets.names import as_name, fold


class Namespace:
    """Hands out names that differ from each other, and from the language's, even as headings."""

    def __init__(self, *taken: str) -> None:
        self._taken = set(map(fold, (*KEYWORDS, *taken)))

    def new(self, wanted: str, otherwise: str = "value") -> str:
        stem = name if (name := as_name(wanted))[:1].isalpha() else otherwise
        names = (f"{stem}_{n}" if n > 1 else stem for n in count(1))
        name = next(name for name in names if fold(name) not in self._taken)
        self._taken.add(fold(name))
        return name


def block_names(*taken: str) -> Namespace:
    return Namespace(*RESERVED, *TYPES, *SHAPES, "If", "Else", *taken)


def value_names(*taken: str) -> Namespace:
    return Namespace(*BUILTINS, *taken)
