"""Text after its markers are read."""

from __future__ import annotations

from typing import Literal, NamedTuple

_TAGS = {"bold": "b", "italic": "i", "underline": "u", "strike": "s"}


class Style(NamedTuple):
    """What the enclosing markers ask for. No colour means the shape's own."""

    color: str | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    script: Literal["normal", "sup", "sub"] = "normal"
    size: float = 1.0
    """As a multiple of the shape's."""
    font: str = ""
    small_caps: bool = False


class Inline(NamedTuple):
    """How an icon sits in its line. Lengths are multiples of the size of the text round it."""

    size: float = 1.0
    dx: float = 0.0
    dy: float = 0.0
    aspect: float = 1.0
    """Its width over its height, which the typesetter fills in for a project's own icon."""


class Run(NamedTuple):
    """Text in one style, or one inline icon or picture: `value` is the text, code or name."""

    kind: Literal["text", "icon", "asset"]
    value: str
    style: Style = Style()
    inline: Inline = Inline()


def with_tags(text: str, style: Style) -> str:
    """The text inside the markers that give it a style."""
    tags = [tag for name, tag in _TAGS.items() if getattr(style, name)]
    for tag in tags if style.script == "normal" else [*tags, style.script]:
        text = f"{{{tag}}}{text}{{/{tag}}}"
    return f"{{color:{style.color}}}{text}{{/color}}" if style.color else text
