"""One element of an SVG as a picture of its own. Import this on use."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element, SubElement

from cardloom.deck.problems import did_you_mean
from cardloom.typeset.fonts.families import FontCollection
from cardloom.typeset.geometry import Box
from cardloom.typeset.pictures.art import PictureError, VectorArt
from cardloom.typeset.pictures.bitmaps import share_of, svg_bitmap
from cardloom.typeset.pictures.raster import is_markup
from cardloom.typeset.pictures.svg.parsing import parse_svg, serialized
from cardloom.typeset.pictures.vector import read_svg

_PIXELS = 600
_MAX_PASSES = 4
_SEARCHED_PAGES = 4
"""How far off the page an element may lie, in pages. Designers keep spare art there."""
_CSS_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"


def read_svg_part(data: bytes, name: str, fonts: FontCollection | None) -> VectorArt:
    """The element with this id, cropped to what it draws. A `symbol` keeps its own box."""
    if not is_markup(data):
        raise PictureError(f"only an SVG has elements; leave out `#{name}`")
    root = parse_svg(data)
    element = _find(root, name)
    if element is root:
        return read_svg(data, fonts)
    _isolate(root, element)
    if element.tag == "symbol" and (box := _view_box(element)):
        root[-1].attrib.update(zip(Box._fields, map(repr, box), strict=True))
        return read_svg(_framed(root, box), fonts)
    page = _page(root)
    around = page.grown(_SEARCHED_PAGES * max(page.width, page.height))
    box = _ink(read_svg(_framed(root, around), fonts), around, page)
    if box is None:
        raise PictureError(f"the element `{name}` draws nothing; give the id of a shape or a group")
    return read_svg(_framed(root, box), fonts)


def _find(root: Element, name: str) -> Element:
    for attribute in "id", _LABEL:
        for element in root.iter():
            if name and element.get(attribute) == name:
                return element
    ids = [element.get("id", "") for element in root.iter()]
    fix = did_you_mean(name, ids, "in Inkscape, set it in Object Properties")
    raise PictureError(f"the SVG has no element with the id `{name}`; {fix}")


def _isolate(root: Element, element: Element) -> None:
    """Make definitions of all else, so that the element's references still work."""
    parents = {child: parent for parent in root.iter() for child in parent}
    chain = [element]
    while chain[-1] is not root:
        chain.append(parents[chain[-1]])
    for each in chain:
        each.attrib.pop("display", None)
        each.attrib.pop("visibility", None)
        each.set("style", _HIDDEN.sub("", each.get("style", "")))
    if any(each.tag in ("defs", "symbol") for each in chain):
        _hide(root, None)
        SubElement(root, "use", href="#" + element.attrib.setdefault("id", "part"))
    else:
        for each in chain[:-1]:
            _hide(parents[each], each)


def _hide(parent: Element, kept: Element | None) -> None:
    definitions = Element("defs")
    definitions.extend([child for child in parent if child is not kept])
    parent[:] = [definitions] if kept is None else [definitions, kept]


def _view_box(element: Element) -> Box | None:
    numbers = [float(each) for each in re.findall(_NUMBER, element.get("viewBox", ""))]
    return Box(*numbers) if len(numbers) == 4 and not Box(*numbers).is_empty else None


def _page(root: Element) -> Box:
    def side(name: str) -> float:
        found = re.fullmatch(rf"({_NUMBER})(|px|pt|pc|mm|cm|in)", root.get(name, "").strip())
        return (found and abs(float(found[1])) * _CSS_PIXELS[found[2]]) or 500.0

    return _view_box(root) or Box(0.0, 0.0, side("width"), side("height"))


def _framed(root: Element, box: Box) -> bytes:
    root.set("viewBox", " ".join(f"{number:.7g}" for number in box))
    scale = 1000 / max(box.width, box.height)
    root.set("width", f"{box.width * scale:.7g}")
    root.set("height", f"{box.height * scale:.7g}")
    return serialized(root)


def _ink(art: VectorArt, *views: Box) -> Box | None:
    """Look in each view until something is seen, then closer until its box is exact."""
    root = parse_svg(art.markup.encode())

    def seen_in(view: Box) -> Box | None:
        image = svg_bitmap(_framed(root, view).decode(), art.font_files, _PIXELS)
        if (share := share_of(image.getchannel("A"))) is None:
            return None
        x, y, width, height = view
        return Box(
            x + share.x * width, y + share.y * height, share.width * width, share.height * height
        )

    for first in views:
        view, box = first, seen_in(first)
        for _ in range(_MAX_PASSES):
            if box is None or max(box.width / view.width, box.height / view.height) > 0.9:
                break
            # The margin takes in thin parts that were too faint to see from further off.
            view = box.grown(4 * max(view.width, view.height) / _PIXELS)
            box = seen_in(view)
        if box:
            return box
    return None
