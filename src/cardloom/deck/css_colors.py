"""Colours as CSS and HTML write them. The libraries load only for a function such as `oklch()`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from cardloom.deck.colors import parse_color

if TYPE_CHECKING:
    from coloraide import Color

_MAX_LENGTH = 500
_LEGACY = re.compile(r"(rgb|hsl|hwb)a?\(([^()]*)\)")


class CssColor(NamedTuple):
    rgb: str
    """`#rrggbb`"""
    alpha: float = 1.0


@lru_cache(maxsize=4096)
def parse_css_color(text: str) -> CssColor | None:
    """Read any CSS Color 4 value, `color-mix()` or `light-dark()`, clipped to sRGB."""
    text = text.strip().lower()
    if rgb := parse_color(re.sub(r"^#(.)(.)(.)$", r"#\1\1\2\2\3\3", text)):
        return CssColor(rgb)
    if len(text) > _MAX_LENGTH or not (text[:1] == "#" or "(" in text or text == "transparent"):
        return None
    try:
        color = _color(text).convert("srgb").clip()
        return CssColor(color.to_string(hex=True, alpha=False), color.alpha(nans=False))
    except (ValueError, LookupError, ArithmeticError):
        return None


def parse_html_color(text: str) -> CssColor | None:
    """Read an attribute such as `<font color>`, by HTML's rules for a legacy colour value."""
    text = text.strip()
    if not text or text.lower() == "transparent":
        return None
    if color := parse_css_color(text):
        return color
    digits = re.sub(r"[^0-9a-f]", "0", text[:128].lower().removeprefix("#"))
    length = -(-len(digits) // 3)
    parts = [digits[n * length : (n + 1) * length].ljust(length, "0")[-8:] for n in range(3)]
    while len(parts[0]) > 2 and all(part[0] == "0" for part in parts):
        parts = [part[1:] for part in parts]
    return CssColor("#" + "".join(part[:2].zfill(2) for part in parts))


def _color(text: str) -> Color:
    from coloraide import Color

    name = text.partition("(")[0]
    if name == "light-dark":
        return _color(_arguments(text)[0][0].serialize())
    if name == "color-mix":
        return _mixed(_arguments(text))
    if legacy := _LEGACY.fullmatch(text):
        # The syntax without commas allows any mix of numbers and percentages.
        values = re.split(r"[\s,/]+", legacy[2].strip())
        text = f"{legacy[1]}({' '.join(values[:3])} / {' '.join(values[3:]) or 1})"
        return Color(text).clip()
    return Color(text)


def _arguments(function: str) -> list[list[Any]]:
    """The tokens between a function's commas."""
    import tinycss2

    arguments: list[list[Any]] = [[]]
    for token in getattr(tinycss2.parse_one_component_value(function), "arguments", ()):
        if token == ",":
            arguments.append([])
        elif token.type not in ("whitespace", "comment"):
            arguments[-1].append(token)
    return arguments


def _mixed(arguments: list[list[Any]]) -> Color:
    method = [token.serialize() for token in arguments[0]] if len(arguments) == 3 else []
    space, hue, *_ = [*(method[1:3] or ["oklab"]), "shorter"]
    colors, shares = [], []
    for tokens in arguments[bool(method) :]:
        [color] = (token for token in tokens if token.type != "percentage")
        colors.append(_color(color.serialize()))
        shares.append(next((token.value / 100 for token in tokens if token is not color), None))
    first, second = shares
    if first is None:
        first = 0.5 if second is None else 1 - second
    total = 1 if second is None else first + second
    space = "xyz-d65" if space == "xyz" else space
    mixed = colors[0].mix(colors[1], 1 - first / total, space=space, hue=hue)
    return mixed.set("alpha", mixed.alpha() * min(total, 1))
