"""Colours, which are lowercase `#rrggbb` strings throughout."""

from __future__ import annotations

import operator
import re
from functools import lru_cache
from typing import Final

WHITE: Final = "#ffffff"
BLACK: Final = "#000000"

# Goblin's colour words. Nearly every script has one, so they must not wait for a library to load.
_CSS_NAMES = """
    aliceblue:f0f8ff antiquewhite:faebd7 aqua:00ffff aquamarine:7fffd4 azure:f0ffff beige:f5f5dc
    bisque:ffe4c4 black:000000 blanchedalmond:ffebcd blue:0000ff blueviolet:8a2be2 brown:a52a2a
    burlywood:deb887 cadetblue:5f9ea0 chartreuse:7fff00 chocolate:d2691e coral:ff7f50
    cornflowerblue:6495ed cornsilk:fff8dc crimson:dc143c cyan:00ffff darkblue:00008b
    darkcyan:008b8b darkgoldenrod:b8860b darkgray:a9a9a9 darkgreen:006400 darkgrey:a9a9a9
    darkkhaki:bdb76b darkmagenta:8b008b darkolivegreen:556b2f darkorange:ff8c00
    darkorchid:9932cc darkred:8b0000 darksalmon:e9967a darkseagreen:8fbc8f darkslateblue:483d8b
    darkslategray:2f4f4f darkslategrey:2f4f4f darkturquoise:00ced1 darkviolet:9400d3
    deeppink:ff1493 deepskyblue:00bfff dimgray:696969 dimgrey:696969 dodgerblue:1e90ff
    firebrick:b22222 floralwhite:fffaf0 forestgreen:228b22 fuchsia:ff00ff gainsboro:dcdcdc
    ghostwhite:f8f8ff gold:ffd700 goldenrod:daa520 gray:808080 green:008000 greenyellow:adff2f
    grey:808080 honeydew:f0fff0 hotpink:ff69b4 indianred:cd5c5c indigo:4b0082 ivory:fffff0
    khaki:f0e68c lavender:e6e6fa lavenderblush:fff0f5 lawngreen:7cfc00 lemonchiffon:fffacd
    lightblue:add8e6 lightcoral:f08080 lightcyan:e0ffff lightgoldenrodyellow:fafad2
    lightgray:d3d3d3 lightgreen:90ee90 lightgrey:d3d3d3 lightpink:ffb6c1 lightsalmon:ffa07a
    lightseagreen:20b2aa lightskyblue:87cefa lightslategray:778899 lightslategrey:778899
    lightsteelblue:b0c4de lightyellow:ffffe0 lime:00ff00 limegreen:32cd32 linen:faf0e6
    magenta:ff00ff maroon:800000 mediumaquamarine:66cdaa mediumblue:0000cd mediumorchid:ba55d3
    mediumpurple:9370db mediumseagreen:3cb371 mediumslateblue:7b68ee mediumspringgreen:00fa9a
    mediumturquoise:48d1cc mediumvioletred:c71585 midnightblue:191970 mintcream:f5fffa
    mistyrose:ffe4e1 moccasin:ffe4b5 navajowhite:ffdead navy:000080 oldlace:fdf5e6 olive:808000
    olivedrab:6b8e23 orange:ffa500 orangered:ff4500 orchid:da70d6 palegoldenrod:eee8aa
    palegreen:98fb98 paleturquoise:afeeee palevioletred:db7093 papayawhip:ffefd5
    peachpuff:ffdab9 peru:cd853f pink:ffc0cb plum:dda0dd powderblue:b0e0e6 purple:800080
    rebeccapurple:663399 red:ff0000 rosybrown:bc8f8f royalblue:4169e1 saddlebrown:8b4513
    salmon:fa8072 sandybrown:f4a460 seagreen:2e8b57 seashell:fff5ee sienna:a0522d silver:c0c0c0
    skyblue:87ceeb slateblue:6a5acd slategray:708090 slategrey:708090 snow:fffafa
    springgreen:00ff7f steelblue:4682b4 tan:d2b48c teal:008080 thistle:d8bfd8 tomato:ff6347
    turquoise:40e0d0 violet:ee82ee wheat:f5deb3 white:ffffff whitesmoke:f5f5f5 yellow:ffff00
    yellowgreen:9acd32
"""
NAMED_COLORS: Final = dict(entry.replace(":", ":#").split(":") for entry in _CSS_NAMES.split())
_HEX = re.compile(r"#[0-9a-f]{6}")
_CMYK = re.compile(r"cmyk\(" + ",".join([r" *(\d{1,3}(?:\.\d{1,9})?) *"] * 4) + r"\)", re.ASCII)

# How SWOP press inks look, alone and overprinted: bits 8, 4, 2 and 1 of the index are C, M, Y, K.
OVERPRINTS: Final = """
    #ffffff #231f20 #fff200 #1c1a00 #ec008c #240000 #ed1c24 #220000
    #00adef #000f24 #00a650 #001300 #2e3192 #000002 #363639 #000000
""".split()

Inks = tuple[float, float, float, float]
"""Cyan, magenta, yellow and black, each from 0 to 1."""


class Cmyk(str):
    """Exact inks. As text it is how they look on a screen, so only a press's writer need know."""

    inks: Inks

    def __new__(cls, inks: Inks) -> Cmyk:
        color = super().__new__(cls, _on_screen(inks))
        color.inks = inks
        return color

    def __getnewargs__(self) -> tuple[Inks]:  # type: ignore[override]
        return (self.inks,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cmyk) and self.inks == other.inks

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.inks)

    def __repr__(self) -> str:
        return f"cmyk({', '.join(f'{ink * 100:.4g}' for ink in self.inks)})"


@lru_cache(maxsize=1024)
def _on_screen(inks: Inks) -> str:
    """By the Neugebauer equations, as PDF readers show CMYK."""
    weights = [1.0]
    for ink in inks:
        weights = [weight * share for weight in weights for share in (1 - ink, ink)]
    return "#" + "".join(
        f"{round(sum(map(operator.mul, weights, levels))):02x}"
        for levels in zip(*map(channels, OVERPRINTS), strict=True)
    )


def cmyk(cyan: float, magenta: float, yellow: float, black: float) -> Cmyk:
    """From percentages. Raises ValueError for one outside 0 to 100."""
    if not all(0 <= ink <= 100 for ink in (cyan, magenta, yellow, black)):
        raise ValueError
    return Cmyk((cyan / 100, magenta / 100, yellow / 100, black / 100))


def parse_color(text: str) -> str | None:
    """Read a CSS colour name, `#rrggbb` or `cmyk(c, m, y, k)`, in any letter case."""
    lowered = text.lower()
    if inks := _CMYK.fullmatch(lowered):
        percentages = [float(ink) for ink in inks.groups()]
        return cmyk(*percentages) if max(percentages) <= 100 else None
    return lowered if _HEX.fullmatch(lowered) else NAMED_COLORS.get(lowered)


@lru_cache(maxsize=1024)
def channels(color: str) -> tuple[int, int, int]:
    return int(color[1:3], 16), int(color[3:5], 16), int(color[5:7], 16)


def mix(first: str, second: str, share: float) -> str:
    """Blend in sRGB: a share of 0 gives `first` and 1 gives `second`. Exact inks stay exact."""
    share = min(max(share, 0.0), 1.0)
    if isinstance(first, Cmyk) and isinstance(second, Cmyk):
        c, m, y, k = (a + (b - a) * share for a, b in zip(first.inks, second.inks, strict=True))
        return Cmyk((c, m, y, k))
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + "".join(f"{int(a + (b - a) * share + 0.5):02x}" for a, b in pairs)


@lru_cache(maxsize=1024)
def contrast(first: str, second: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(first), _luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(color: str) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in channels(color))
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
