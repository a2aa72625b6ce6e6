"""Typst blends a gradient in sRGB. More stops make it follow a browser's other colour spaces."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from itertools import pairwise
from xml.etree.ElementTree import Element

from cardloom.deck.css_colors import parse_css_color

_STEPS = 16
_MODERN_COLOR = re.compile(r"(color|color-mix|(ok)?l(ab|ch))\(")
_NUMBER = re.compile(r"\s*([-+]?\d*\.?\d+(?:e-?\d+)?)(%?)")


def add_blended_stops(gradient: Element, colors: Mapping[Element, str]) -> None:
    """`colors` gives the stops' colours as they were written."""
    stops = gradient.findall("stop")
    if gradient.attrib.pop("color-interpolation", "").lower() == "linearrgb":
        space = "srgb-linear"
    elif any(_MODERN_COLOR.match(colors.get(stop, "")) for stop in stops):
        space = "oklab"
    else:
        return
    gradient[:], start = stops[:1], 0.0
    for first, second in pairwise(stops):
        start = max(start, _fraction(first.get("offset", "0")))
        length = _fraction(second.get("offset", "0")) - start
        opacities = [_fraction(stop.get("stop-opacity", "1")) for stop in (first, second)]
        ends = ", ".join(colors.get(stop, "black") for stop in (first, second))
        steps = math.ceil(length * _STEPS)
        for share in (step / steps for step in range(1, steps)):
            if color := parse_css_color(f"color-mix(in {space}, {ends} {share:%})"):
                opacity = color.alpha * (opacities[0] * (1 - share) + opacities[1] * share)
                style = {"stop-color": color.rgb, "stop-opacity": f"{opacity:f}"}
                gradient.append(Element("stop", style, offset=f"{start + length * share:f}"))
        gradient.append(second)


def _fraction(text: str) -> float:
    found = _NUMBER.match(text)
    return min(max(float(found[1]) / (100 if found[2] else 1), 0), 1) if found else 1
