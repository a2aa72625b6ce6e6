"""Gives each element its own plain properties, working out whatever needs its ancestors'."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from copy import deepcopy
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from cardloom.typeset.pictures.svg.parsing import MAX_DEPTH, MAX_ELEMENTS, link_of, too_complex
from cardloom.typeset.pictures.svg.properties import STYLE_ONLY, take_style

_INITIAL = {
    "color": "#000000",
    "font-family": "",
    "font-style": "normal",
    "font-weight": "400",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "stroke-width": "1",
    "text-transform": "none",
    "visibility": "visible",
}
_WEIGHTS = {"normal": "400", "bold": "700", "bolder": "700", "lighter": "300"}
_CASES = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.title}
_PIXELS = {"pt": 4 / 3, "pc": 16, "in": 96, "mm": 96 / 25.4, "cm": 96 / 2.54}
_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)", re.IGNORECASE)
_NEEDS_CONTEXT = re.compile(r"var\(|non-scaling|color-mix", re.IGNORECASE)
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Context(NamedTuple):
    """What an element passes to its children."""

    inherited: Mapping[str, str]
    variables: Mapping[str, str | None]
    scale: float
    """CSS pixels on the card to a user unit."""
    transparent: bool = False

    @property
    def stroke_pixels(self) -> float:
        """How wide a stroke is, in CSS pixels; infinite if there is none."""
        widths = (
            _lengths(self.inherited["stroke-width"]) if self.inherited["stroke"] != "none" else []
        )
        return abs(widths[0]) * self.scale if widths and widths[0] else math.inf


class Cascade:
    """Rewrites the tree in place. `pixels` is the picture's size on the card, in CSS pixels."""

    def __init__(self, root: Element, pixels: float) -> None:
        self.contexts: dict[Element, Context] = {}
        self.unsupported: dict[Element, list[str]] = {}
        self.stop_colors: dict[Element, str] = {}
        self.has_hairlines = False
        self._originals = {e.get("id"): e for e in reversed(list(deepcopy(root).iter()))}
        self._needs_context: dict[str, bool] = {}
        self._copies = Element("defs")
        root.attrib.setdefault("font-size", "16")
        size = _lengths(root.get("viewBox", ""))[2:] or _size(root) or [pixels]
        self._visit(root, Context(_INITIAL, {}, pixels / (_mean(size) or pixels)), ())
        root.append(self._copies)

    def _visit(self, element: Element, parent: Context, path: tuple[str, ...]) -> None:
        if len(path) > MAX_DEPTH or len(self.contexts) > MAX_ELEMENTS:
            raise too_complex()
        values, variables, unsupported, colors = take_style(
            element, parent.variables, parent.inherited["color"]
        )
        if "stop-color" in colors:
            self.stop_colors[element] = colors["stop-color"]
        if not path:
            # Such sizes are for the web page that the picture came from.
            values = {n: v for n, v in values.items() if n not in ("width", "height")}
            unsupported = [css for css in unsupported if not css.startswith(("width", "height"))]
        if weight := values.get("font-weight"):
            values["font-weight"] = _WEIGHTS.get(weight, weight)
        own = {n: v for n, v in values.items() if n in _INITIAL and v != "inherit"}
        context = self.contexts[element] = Context(
            {**parent.inherited, **own} if own else parent.inherited,
            variables,
            parent.scale * _scale(values.get("transform", "")) * (_zoom(element) if path else 1),
            parent.transparent or _lengths(values.get("opacity", "")) == [0],
        )
        if "pathLength" in element.attrib and context.inherited["stroke-dasharray"] != "none":
            unsupported.append(f"pathLength: {element.attrib.pop('pathLength')}")
        if element.tag == "radialGradient" and element.get("spreadMethod", "pad") != "pad":
            unsupported.append(f"spreadMethod: {element.attrib.pop('spreadMethod')}")
        if unsupported:
            self.unsupported[element] = unsupported
        if values.pop("vector-effect", "") == "non-scaling-stroke" and context.scale > 0:
            self.has_hairlines = True
            self.contexts[element] = context._replace(scale=1)
            for name in ("stroke-width", "stroke-dasharray", "stroke-dashoffset"):
                lengths = _lengths(context.inherited[name])
                values[name] = " ".join(f"{n / context.scale:g}" for n in lengths) or "none"
        _write(element, values)
        if change_case := _CASES.get(context.inherited["text-transform"]):
            element.text = change_case(element.text or "")
            for child in element:
                child.tail = change_case(child.tail or "")
        for child in element:
            self._visit(child, context, (*path, ""))
        if element.tag == "use":
            self._instantiate(element, context, path)

    def _instantiate(self, use: Element, context: Context, path: tuple[str, ...]) -> None:
        """Point a `use` at a copy of its own, if how that is rewritten depends on the place."""
        link = link_of(use)
        if link in path or not self._depends_on_context(link):
            return
        copy = deepcopy(self._originals[link[1:]])
        for element in copy.iter():
            element.attrib.pop("id", None)
        if copy.tag in ("symbol", "svg"):
            copy.attrib |= {n: v for n, v in use.items() if n in ("width", "height")}
        name = f"cardloom-use-{len(self._copies)}"
        copy.set("id", name)
        use.set("href", f"#{name}")
        SubElement(self._copies, "g").append(copy)
        self._visit(copy, context, (*path, link))

    def _depends_on_context(self, link: str) -> bool:
        if link not in self._needs_context:
            self._needs_context[link] = False
            original = self._originals.get(link[1:]) if link.startswith("#") else None
            self._needs_context[link] = original is not None and any(
                element.tag == "text"
                or _NEEDS_CONTEXT.search(" ".join(element.attrib.values()))
                or (element.tag == "use" and self._depends_on_context(link_of(element)))
                for element in original.iter()
            )
        return self._needs_context[link]


def _write(element: Element, values: dict[str, str]) -> None:
    values.pop("text-transform", None)
    if values.pop("white-space", "") in ("pre", "pre-wrap", "break-spaces"):
        element.set(_XML_SPACE, "preserve")
    if style := ";".join(f"{name}:{values.pop(name)}" for name in sorted(STYLE_ONLY & set(values))):
        element.set("style", style)
    element.attrib.update(values)


def _lengths(text: str) -> list[float]:
    found = _LENGTH.findall(text)
    return [float(number) * _PIXELS.get(unit, 1) for number, unit in found if unit != "%"]


def _size(element: Element) -> list[float]:
    return _lengths(f"{element.get('width', '')} {element.get('height', '')}")


def _mean(sides: list[float]) -> float:
    return float(abs(math.prod(sides)) ** (1 / len(sides)))


def _scale(transform: str) -> float:
    """How much a transform enlarges, on average over all directions."""
    area = 1.0
    for name, arguments in re.findall(r"(matrix|scale)\s*\(([^()]*)\)", transform):
        if n := _lengths(arguments):
            area *= n[0] * n[3] - n[1] * n[2] if name == "matrix" and n[3:] else n[0] * n[-1]
    return math.sqrt(abs(area))


def _zoom(element: Element) -> float:
    """How much a nested viewport enlarges."""
    if element.tag not in ("svg", "symbol"):
        return 1
    box = _lengths(element.get("viewBox", ""))[2:]
    return min((side / of for side, of in zip(_size(element), box, strict=False) if of), default=1)
