"""Text after its markers are read."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Style(NamedTuple):
    """What the enclosing markers ask for. No colour means the shape's own."""

    color: str | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: Literal["normal", "sup", "sub"] = "normal"


class Run(NamedTuple):
    """Text in one style, or one inline icon or picture: `value` is the text, code or name."""

    kind: Literal["text", "icon", "asset"]
    value: str
    style: Style = Style()
