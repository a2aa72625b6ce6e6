"""Keeps what an SVG shows and can be drawn, and notes what cannot."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from unicodedata import normalize
from xml.etree.ElementTree import Element, SubElement

from cardloom.typeset.pictures.art import Omission, PictureError
from cardloom.typeset.pictures.data_urls import data_in, data_url
from cardloom.typeset.pictures.raster import is_markup, read_raster, srgb_file
from cardloom.typeset.pictures.svg.cascade import Cascade
from cardloom.typeset.pictures.svg.fonts import TO_PATHS, SvgFonts
from cardloom.typeset.pictures.svg.gradients import add_blended_stops
from cardloom.typeset.pictures.svg.parsing import ids_in, link_of, parse_svg, references, serialized
from cardloom.workers import isolated

_MAX_NESTING = 4
_MAX_QUOTE_LENGTH = 60
_AS_PNG = "flatten that effect, or export the picture as PNG"
# These draw only where something refers to them.
_DEFINITIONS = set(
    """defs symbol clipPath mask pattern marker filter linearGradient radialGradient meshgradient
    hatch metadata title desc script""".split()
)
_TEXT = ("text", "tspan", "textPath", "a")
_UNDRAWN = {
    "foreignObject": "HTML (`foreignObject`)",
    "flowRoot": "flowed text",
    "meshgradient": "a mesh gradient",
    "hatch": "a hatch fill",
    **dict.fromkeys(("animate", "animateMotion", "animateTransform", "set"), "animation"),
}


class SvgCleaner:
    """Cleans one SVG and those inside it. `pixels` is its size on the card, in CSS pixels."""

    def __init__(self, fonts: SvgFonts, pixels: float) -> None:
        self.omissions: list[Omission] = []
        self.has_hairlines = False
        self.thinnest_stroke = math.inf
        """As a share of the picture's size."""
        self._fonts = fonts
        self._pixels = pixels

    def clean(self, data: bytes, nesting: int = 0) -> str:
        if nesting > _MAX_NESTING:
            raise PictureError("SVGs lie too deep inside each other; export it as PNG")
        root = parse_svg(data)
        if root.find(".//style") is not None:
            from cardloom.typeset.pictures.svg.stylesheets import inline_stylesheets

            root, sheet = isolated(inline_stylesheets, root)
            self._fonts.embed(sheet.font_faces)
            self._note_css(sheet.unsupported)
        cascade = Cascade(root, self._pixels)
        self.has_hairlines |= cascade.has_hairlines
        shown = _shown(root)
        for element in root.iter():
            context = cascade.contexts.get(element)
            seen = False
            if context and element in shown:
                seen = context.inherited["visibility"] == "visible" and not context.transparent
                if element.tag in _TEXT:
                    self._set_font(element, context.inherited, seen)
            if context and seen:
                self.thinnest_stroke = min(
                    self.thinnest_stroke, context.stroke_pixels / self._pixels
                )
                self._note_css(cascade.unsupported.get(element, []))
                self._note_undrawn(element)
            self._confine_link(element, seen, nesting)
        _prune(root, shown)
        for gradient in root.findall(".//stop/.."):
            add_blended_stops(gradient, cascade.stop_colors)
        for effect in root.iter("filter"):
            _keep_opaque(effect)
        return serialized(root).decode()

    def _set_font(self, element: Element, style: Mapping[str, str], seen: bool) -> None:
        # Many fonts have accented letters but no combining accents.
        text = element.text = normalize("NFC", element.text or "")
        for child in element:
            child.tail = normalize("NFC", child.tail or "")
            text += child.tail
        weight = int(style["font-weight"][:4]) if style["font-weight"].isdecimal() else 400
        italic = style["font-style"] != "normal"
        attributes, omissions = self._fonts.choose(style["font-family"], weight, italic, text)
        element.attrib.update(attributes)
        if seen:
            self.omissions += omissions

    def _note_css(self, unsupported: list[str]) -> None:
        for css in unsupported:
            self.omissions.append(Omission("P004", f"the style {_quote(css)} is ignored", _AS_PNG))

    def _note_undrawn(self, element: Element) -> None:
        if element.tag not in _UNDRAWN:
            return
        if (words := "".join(element.itertext())).strip():
            message = f"the text {_quote(words)} cannot be drawn"
            self.omissions.append(Omission("P003", message, TO_PATHS))
        elif element.tag != "flowRoot":
            message = f"{_UNDRAWN[element.tag]} cannot be drawn"
            self.omissions.append(Omission("P004", message, _AS_PNG))

    def _confine_link(self, element: Element, seen: bool, nesting: int) -> None:
        """Leave no link but to the SVG's own elements and to checked, embedded pictures."""
        link = link_of(element)
        if link.startswith("#") and element.tag != "image":
            return
        element.attrib.pop("href", None)
        if not (seen and link and element.tag in ("image", "feImage", "use")):
            return
        if link.lower().startswith("data:") and element.tag != "use":
            try:
                element.set("href", data_url(*self._embedded(data_in(link), nesting)))
            except (PictureError, ValueError) as error:
                raise PictureError(f"a picture inside the SVG cannot be used: {error}") from None
        else:
            message = f"the linked file {_quote(link[-_MAX_QUOTE_LENGTH:])} is left out"
            fix = "links are not followed: export the SVG with its images embedded"
            self.omissions.append(Omission("P004", message, fix))

    def _embedded(self, data: bytes, nesting: int) -> tuple[str, bytes]:
        if is_markup(data):
            return "image/svg+xml", self.clean(data, nesting + 1).encode()
        art = read_raster(data)
        # `Tinter` takes Typst's pictures for RGB.
        return srgb_file(art, art.pixels, rgb=True)


def _quote(text: str) -> str:
    return f"`{' '.join(text.split())[:_MAX_QUOTE_LENGTH]}`"


def _keep_opaque(effect: Element) -> None:
    """Typst's blur loses a level of opacity, which Inkscape's Feather filter multiplies."""
    if len(effect.findall("feComposite[@operator='in']")) < 2:
        return
    for index, step in reversed(list(enumerate(effect))):
        if step.tag == "feGaussianBlur":
            restore = Element("feComponentTransfer", result=step.get("result", "blurred"))
            SubElement(restore, "feFuncA", type="linear", slope="1.01")
            effect.insert(index + 1, restore)


def _shown(root: Element) -> set[Element]:
    """The elements that are rendered, and all that those refer to."""
    by_id: dict[str, Element] = {}
    for element in root.iter():
        # Pasted art often repeats an id, and a browser takes the first.
        if by_id.setdefault(element.get("id", ""), element) is not element:
            element.attrib.pop("id", None)
    shown, waiting = set(), [root]
    while waiting:
        if (element := waiting.pop()) not in shown:
            shown.add(element)
            waiting += _rendered_children(element)
            # A browser ignores a filter that is gone; Typst would drop the element.
            effect = element.get("filter", "")
            if effect.startswith("url(") and by_id.keys().isdisjoint(ids_in(effect)):
                element.set("filter", effect.partition(")")[2].strip() or "none")
            waiting += (by_id[name] for name in references(element) if name in by_id)
    return shown


def _rendered_children(parent: Element) -> Iterator[Element]:
    if parent.tag in _UNDRAWN:
        return
    for child in parent:
        if child.tag.startswith("{") or child.tag in _DEFINITIONS:
            continue
        # Editors put their own formats in a switch, with plain SVG to fall back on.
        is_choice = parent.tag == "switch"
        if is_choice and child.tag in _UNDRAWN and child is not parent[-1]:
            continue
        if child.get("display") != "none":
            yield child
        if is_choice and not {"systemLanguage", "requiredExtensions"} & child.attrib.keys():
            return


def _prune(element: Element, shown: set[Element]) -> bool:
    """Remove what is not drawn, and say whether anything is left."""
    kept: list[Element] = []
    for child in element:
        if _prune(child, shown) or (child.tag == "style" and child.text):
            kept.append(child)
        elif element.tag in _TEXT and element in shown:
            kept.append(Element("tspan"))
            kept[-1].tail = child.tail
    element[:] = kept
    return element.tag not in _UNDRAWN and (element in shown or bool(kept))
