"""How a shape declares the properties that a script may give it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, field, fields
from enum import Enum
from functools import cache
from typing import Any, NamedTuple


class Takes(Enum):
    """What a script writes for a property."""

    NUMBER = "Number"
    ACROSS = "Number, where `full` is the card's width"
    DOWN = "Number, where `full` is the card's height"
    LITERAL = "Number above 0"
    BOOL = "Bool"
    TEXT = "Text"
    MARKUP = "Text with markers"
    COLOR = "Color"
    PAINT = "Color or `none`"
    WORD = "one word"
    FONT = "a font word, or Text naming a font"


class Property(NamedTuple):
    name: str
    takes: Takes
    doc: str
    default: Any
    required: bool
    words: tuple[str, ...]
    may_be_auto: bool
    """The word `auto` is allowed, and is held as None."""
    extension: bool
    """CardGoblin does not have it."""
    least: float | None = None
    """A smaller number is an error."""


def prop(
    takes: Takes,
    doc: str,
    default: Any = MISSING,
    *,
    words: tuple[str, ...] = (),
    auto: bool = False,
    extension: bool = False,
    least: float | None = None,
) -> Any:
    """Declare a shape's field as a property."""
    declared = Property("", takes, doc, default, default is MISSING, words, auto, extension, least)
    return field(default=default, metadata={"property": declared})


def _properties(shape: type) -> dict[str, Property]:
    return {
        each.name: each.metadata["property"]._replace(name=each.name)
        for each in fields(shape)
        if "property" in each.metadata
    }


properties: Callable[[type], dict[str, Property]] = cache(_properties)
"""The properties of a shape class, by name."""
