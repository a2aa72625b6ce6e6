"""An element's CSS properties, as values that SVG 1.1 has."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Final, NamedTuple
from xml.etree.ElementTree import Element

import tinycss2

from cardloom.deck.css_colors import parse_css_color

_PAINTS = {"fill", "stroke"}
_COLORS = {*_PAINTS, "color", "stop-color", "flood-color", "lighting-color", "background-color"}
_GEOMETRY = set("x y cx cy r rx ry width height d".split())
_PRESENTATION = _COLORS | set(
    """alignment-baseline baseline-shift clip-path clip-rule color-interpolation
    color-interpolation-filters direction display dominant-baseline fill-opacity fill-rule filter
    flood-opacity font-family font-size font-stretch font-style font-variant font-weight
    image-rendering letter-spacing marker-end marker-mid marker-start mask mask-type opacity
    overflow paint-order shape-rendering stop-opacity stroke-dasharray stroke-dashoffset
    stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity stroke-width text-anchor
    text-decoration text-rendering transform transform-origin vector-effect visibility word-spacing
    writing-mode""".split()
)
STYLE_ONLY: Final = {"background-color", "font-kerning", "isolation", "mix-blend-mode"}
_APPLIED = _PRESENTATION | _GEOMETRY | STYLE_ONLY | {"white-space", "text-transform"}
# What a browser draws and Typst does not.
_UNSUPPORTED = re.compile(
    r"""(animation(-name)?|backdrop-filter|background-image|font-feature-settings|mask-image
        |offset-path|rotate|scale|text-shadow|translate|font-variant-(caps|numeric|ligatures))
        :(?!none|normal)
    |transform-box:(?!view-box) |clip-path:(?!url).*(\(|-box) |mix-blend-mode:plus |direction:rtl
    |font-variation-settings:(?!normal) |transform:.*(%|3d|e[xyz]\(|turn|rad\b|em\b)
    |(stroke-width|(\w+-)?opacity):(?![-+.\d])
    |.*\b(calc|min|max|clamp)\( |.*\dv([wh]|min|max)$ |.*url\((?!\s*["']?\#)""",
    re.VERBOSE,
)
_ALIASES = {"background": "background-color", "text-decoration-line": "text-decoration"}
_INITIAL = {"fill": "#000000", "color": "#000000", "stroke": "none", "stroke-width": "1"}
_FONT_SIZES = {"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18"}
_FONT_SIZES |= {"x-large": "24", "xx-large": "32"}
_KEYWORDS = {"none": "none", "currentcolor": "currentColor"}
_KEYWORDS |= {word: word for word in ("context-fill", "context-stroke")}
_FONT = re.compile(
    r"(.*?)(?<!\S)([\d.]+(?:[a-z]+|%)|[\w-]*(?:small|large)r?|medium)(?:\s*/\s*\S+)?\s+(.+)", re.S
)
_CSS_LENGTH = re.compile(r"\(|\d(rem|v[wh]|vmin|vmax)")
_SIMPLE_STYLE = re.compile(r"(?:[a-z-]++:[\w#.]++(?:;|$))*+")
_MAX_VALUE_LENGTH = 10_000


class ComputedStyle(NamedTuple):
    values: dict[str, str]
    variables: Mapping[str, str | None]
    unsupported: list[str]
    colors: dict[str, str]
    """As they were written, before they were clipped to sRGB."""


def take_style(element: Element, variables: Mapping[str, str | None], color: str) -> ComputedStyle:
    """Remove the element's properties and resolve them, given its parent's variables and colour."""
    declared = [
        (name, value)
        for name, value in element.items()
        if name in _PRESENTATION or (name in _GEOMETRY and _CSS_LENGTH.search(value))
    ]
    for name, _ in declared:
        del element.attrib[name]
    declared += _declarations(element.attrib.pop("style", ""))
    if own := {name: value for name, value in declared if name.startswith("--")}:
        variables = _resolved(own, variables)
    style = ComputedStyle({}, variables, [], {})
    # The last valid declaration wins, and other colours may refer to `color`.
    for name, written in sorted(declared, key=lambda pair: pair[0] != "color"):
        if not name.startswith("--"):
            value = _substituted(written, variables.get) or "unset"
            for longhand, part in _longhands(name, value.strip()):
                current = color if longhand == "color" else style.values.get("color", color)
                _apply(style, longhand, part, current)
    return style


@lru_cache(maxsize=4096)
def _declarations(css: str) -> list[tuple[str, str]]:
    if _SIMPLE_STYLE.fullmatch(css):
        # Traced art has a style for each of its many paths, and tokenizing them all is slow.
        return re.findall(r"([^;:]+):([^;]+)", css)
    found = [d for d in tinycss2.parse_blocks_contents(css, True) if d.type == "declaration"]
    return [
        (d.name if d.name.startswith("--") else d.lower_name, tinycss2.serialize(d.value).strip())
        for d in sorted(found, key=lambda d: d.important)
    ]


def _resolved(own: dict[str, str], inherited: Mapping[str, str | None]) -> dict[str, str | None]:
    variables = dict(inherited) | dict.fromkeys(own)

    def value_of(name: str) -> str | None:
        if name in own:
            variables[name] = _substituted(own.pop(name), value_of)
        return variables.get(name)

    for name in list(own):
        value_of(name)
    return variables


def _substituted(value: str, value_of: Callable[[str], str | None]) -> str | None:
    """The value with each `var()` replaced; None if one has neither a value nor a fallback."""
    if "var(" not in value.lower():
        return value
    text = ""
    for token in tinycss2.parse_component_value_list(value, skip_comments=True):
        part: str | None = token.serialize()
        if token.type == "function":
            arguments = tinycss2.serialize(token.arguments)
            if token.lower_name == "var":
                name, _, fallback = arguments.partition(",")
                part = value_of(name.strip()) or _substituted(fallback, value_of)
            elif part := _substituted(arguments, value_of):
                part = f"{token.name}({part})"
        if not part or len(text) > _MAX_VALUE_LENGTH:
            return None
        text += part
    return text


def _longhands(name: str, value: str) -> Iterator[tuple[str, str]]:
    if name == "marker":
        yield from ((f"marker-{place}", value) for place in ("start", "mid", "end"))
    elif name == "font" and (font := _FONT.fullmatch(value[:_MAX_VALUE_LENGTH])):
        weight = re.search(r"bold(er)?|lighter|\d{3}\b", font[1])
        yield "font-weight", weight[0] if weight else "normal"
        yield "font-style", "italic" if re.search("italic|oblique", font[1]) else "normal"
        yield "font-variant", "small-caps" if "small-caps" in font[1] else "normal"
        yield "font-size", font[2]
        yield "font-family", font[3]
    elif name == "font-variation-settings" and (axis := re.fullmatch(r".wght.\s*(\d+)", value)):
        yield "font-weight", axis[1]
    else:
        yield _ALIASES.get(name, name), value


def _apply(style: ComputedStyle, name: str, value: str, color: str) -> None:
    word = value.lower()
    if word == "initial" and name in _INITIAL:
        style.values[name] = _INITIAL[name]
    elif word in ("initial", "unset", "revert", "") or (name, word) == ("color", "currentcolor"):
        style.values.pop(name, None)
    elif word == "inherit":
        if name in _APPLIED:
            style.values[name] = word
    elif (plain := _plain(name, value, color)) is None:
        style.unsupported.append(f"{name}: {value}")
    elif name in _APPLIED:
        style.values[name] = plain
        if name in _COLORS:
            style.colors[name] = word.replace("currentcolor", color)


@lru_cache(maxsize=4096)
def _plain(name: str, value: str, color: str) -> str | None:
    """None for a value that cannot be drawn."""
    if name == "transform":
        value = re.sub(r"(?<=\d)(px|deg)", "", value)
        value = re.sub(r"translateX\(", "translate(", value.replace("translateY(", "translate(0,"))
        value = re.sub(r"scaleX\(([^()]*)\)", r"scale(\1,1)", value.replace("scaleY(", "scale(1,"))
    if _UNSUPPORTED.match(f"{name}:{value.lower()}"):
        return None
    if name in _COLORS:
        return _paint(value, color)
    if name == "font-size" and value in _FONT_SIZES:
        return _FONT_SIZES[value]
    if name == "d":
        return value.removeprefix("path(").strip("\"' )")
    if name == "filter" and "drop-shadow(" in value:
        return "".join(_shadow(t, color) for t in tinycss2.parse_component_value_list(value))
    if name in ("font-family", "transform") or "(" in value:
        return value
    if re.fullmatch(r"[A-Z-]+", value):
        return value.lower()
    return re.sub(r"^(\d*\.?\d+)rem$", lambda rem: f"{float(rem[1]) * 16}", value)


def _paint(value: str, current: str) -> str | None:
    if server := re.match(r"url\([^)]*\)", value):
        fallback = _paint(value[server.end() :].strip() or "none", current)
        return f"{server[0]} {fallback or 'none'}"
    # SVG 1.1 lets a printer's colour follow the sRGB one.
    value = re.split(r" (?:icc-color|device-cmyk)\(", value.lower())[0]
    if value in _KEYWORDS:
        return _KEYWORDS[value]
    color = parse_css_color(value.replace("currentcolor", current))
    return color and color.rgb + ("" if color.alpha == 1 else f"{round(color.alpha * 255):02x}")


def _shadow(token: Any, current: str) -> str:
    """One of a `filter`'s functions, with any colour in it made plain."""
    if token.type != "function" or token.lower_name != "drop-shadow":
        return str(token.serialize())
    parts = (argument.serialize() for argument in token.arguments)
    return f"drop-shadow({''.join(_paint(part, current) or part for part in parts)})"
