"""CSS colours."""

from __future__ import annotations

import colorsys
import re
from functools import lru_cache
from typing import NamedTuple

from cardloom.deck.colors import NAMED_COLORS, WHITE

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_FUNCTION = re.compile(r"(rgba?|hsla?|hwb)\(([^()]{1,100})\)")
_NUMBER = re.compile(r"([+-]?(?:\d+\.?\d*|\.\d+))(%|deg|turn|rad|grad|)")
_TURNS = {"": 360, "deg": 360, "turn": 1, "rad": 6.283185307, "grad": 400}


class Colour(NamedTuple):
    rgb: str
    """`#rrggbb`"""
    alpha: float = 1.0


@lru_cache(maxsize=1024)
def parse_css_colour(text: str) -> Colour | None:
    """Read a name, `transparent`, hex digits, `rgb()`, `hsl()` or `hwb()`."""
    text = text.strip().lower()
    if text == "transparent":
        return Colour(WHITE, 0)
    if found := _HEX.fullmatch(NAMED_COLORS.get(text, text)):
        digits = found[1] if len(found[1]) > 4 else "".join(digit * 2 for digit in found[1])
        return Colour("#" + digits[:6], int(digits[6:] or "ff", 16) / 255)
    if found := _FUNCTION.fullmatch(text):
        words = re.split(r"[\s,/]+", found[2].strip())
        numbers = [(float(each[1]), each[2]) for each in map(_NUMBER.fullmatch, words) if each]
        if len(numbers) == len(words) in (3, 4):
            return _from_function(found[1][:3], numbers)
    return None


def _from_function(name: str, numbers: list[tuple[float, str]]) -> Colour | None:
    def share(index: int, whole: float) -> float:
        value, unit = numbers[index]
        return min(max(value / (100 if unit == "%" else whole), 0), 1)

    if any(unit not in ("", "%") for _, unit in numbers[name != "rgb" :]):
        return None
    if name == "rgb":
        levels = [share(index, 255) for index in range(3)]
    elif numbers[0][1] not in _TURNS:
        return None
    else:
        hue, second, third = numbers[0][0] / _TURNS[numbers[0][1]] % 1, share(1, 100), share(2, 100)
        if name == "hsl":
            levels = list(colorsys.hls_to_rgb(hue, third, second))
        else:
            total = max(second + third, 1)
            pure = colorsys.hls_to_rgb(hue, 0.5, 1)
            levels = [(level * (total - second - third) + second) / total for level in pure]
    rgb = "#" + "".join(f"{int(level * 255 + 0.5):02x}" for level in levels)
    return Colour(rgb, share(3, 1) if len(numbers) == 4 else 1)
