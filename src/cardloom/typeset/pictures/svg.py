"""Rewrites an SVG as markup that is safe to draw: self-contained, bounded, in fonts we have."""

from __future__ import annotations

import re
from collections.abc import Callable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from cardloom.typeset.pictures.art import PictureError
from cardloom.typeset.pictures.data_urls import data_in, data_url

MAX_BYTES = 64 << 20
MAX_ELEMENTS = 500_000
MAX_DEPTH = 100

_SVG = "http://www.w3.org/2000/svg"
_LOCAL_REFERENCE = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")
_FONT_DECLARATION = re.compile(r"(?<![\w-])(font(?:-family)?\s*:)([^;}!]+)")
_MONOSPACE = re.compile(r"mono|courier|consol|menlo", re.IGNORECASE)
_SERIF = re.compile(r"(?<!sans.)serif|times|georgia|garamond|palatino|cambria", re.IGNORECASE)

LoadEmbedded = Callable[[bytes], tuple[str, bytes]]


def clean_svg(data: bytes, load_embedded: LoadEmbedded) -> str:
    """`load_embedded` checks a picture held inside the SVG, and gives its MIME type and file."""
    root = _parse(data)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
    if root.tag.lower().endswith("html"):
        raise PictureError("the file is a web page, not a picture; save the picture itself")
    if root.tag != "svg":
        raise PictureError("the file is XML but not SVG; export it as SVG or PNG")
    _check_complexity(root)
    root.set("xmlns", _SVG)
    root.set("font-family", root.get("font-family", "sans-serif"))
    for element in root.iter():
        _confine_links(element, load_embedded)
        _add_fallback_fonts(element)
    return ElementTree.tostring(root, encoding="unicode")


def _parse(data: bytes) -> Element:
    if len(data) > MAX_BYTES:
        raise PictureError(f"the SVG is over {MAX_BYTES >> 20} MB; export it as PNG")
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.lstrip()
    try:
        _check_entities(data)
        return ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, ValueError, LookupError) as error:
        if re.search(rb"<(!doctype\s+)?html", data[:256], re.IGNORECASE):
            return Element("html")
        raise PictureError(f"the SVG cannot be read ({error}); export it again") from None


def _check_entities(data: bytes) -> None:
    """Illustrator names its namespaces with entities, so plain short ones are allowed."""
    uses = data.count(b"&")

    def declared(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        if is_parameter or value is None or "&" in value or len(value) * uses > MAX_BYTES:
            raise PictureError(
                f"the SVG's entity `{name}` reads another file or expands too far; "
                "export it as plain SVG"
            )

    def defaulted(element: str, name: str, kind: str, value: str | None, required: int) -> None:
        if len(value or "") * elements > MAX_BYTES:
            raise PictureError("the SVG's DOCTYPE expands too far; export it as plain SVG")

    elements = data.count(b"<")
    parser = expat.ParserCreate()
    parser.EntityDeclHandler = declared
    parser.AttlistDeclHandler = defaulted
    parser.Parse(data, True)


def _links(element: Element) -> dict[str, str]:
    return {name: link.strip() for name, link in element.items() if name.endswith("href")}


def _check_complexity(root: Element) -> None:
    """Count elements as they will be drawn: a reference counts as all that it refers to."""
    by_id: dict[str, list[Element]] = {}
    for element in root.iter():
        by_id.setdefault(element.get("id", ""), []).append(element)
    measured: dict[Element, tuple[int, int]] = {}

    def measure(element: Element, depth: int) -> tuple[int, int]:
        if element not in measured and depth <= MAX_DEPTH:
            measured[element] = (0, 0)  # The renderer drops a circular reference.
            names = _LOCAL_REFERENCE.findall(" ".join(element.attrib.values()))
            names += [link[1:] for link in _links(element).values()]
            # Pasted art often repeats an id; the renderer takes the first or the last.
            referred = {
                by_id[name][end] for name in names if name and name in by_id for end in (0, -1)
            }
            parts = [measure(part, depth + 1) for part in (*element, *referred)]
            measured[element] = (
                1 + sum(count for count, _ in parts),
                1 + max((height for _, height in parts), default=0),
            )
        count, height = measured.get(element, (0, 0))
        if count > MAX_ELEMENTS or depth + height > MAX_DEPTH:
            raise PictureError(
                f"the SVG draws over {MAX_ELEMENTS:,} elements, or nests them over "
                f"{MAX_DEPTH} deep; simplify it or export it as PNG"
            )
        return count, height

    measure(root, 0)


def _confine_links(element: Element, load_embedded: LoadEmbedded) -> None:
    for name, link in _links(element).items():
        if link.startswith("#") and element.tag != "image":
            continue
        del element.attrib[name]
        if not link or element.tag not in ("image", "feImage", "use"):
            continue
        if not link.lower().startswith("data:"):
            raise PictureError(
                f"the SVG links to `{link[:80]}`, and links are not followed; "
                "export it with its images embedded"
            )
        element.set(name, _checked_data_url(link, load_embedded))


def _checked_data_url(link: str, load_embedded: LoadEmbedded) -> str:
    try:
        kind, data = load_embedded(data_in(link))
    except (PictureError, ValueError) as error:
        raise PictureError(f"a picture inside the SVG cannot be used: {error}") from None
    return data_url(kind, data)


def _add_fallback_fonts(element: Element) -> None:
    """The renderer drops text unless it has one of the families named."""

    def in_css(css: str) -> str:
        return _FONT_DECLARATION.sub(declaration, css)

    def declaration(found: re.Match[str]) -> str:
        return found[1] + _with_fallback(_quoted(found[2]) if "family" in found[1] else found[2])

    if (families := element.get("font-family")) is not None:
        element.set("font-family", _with_fallback(_quoted(families)))
    if style := element.get("style"):
        element.set("style", in_css(style))
    if element.tag == "style" and element.text:
        element.text = in_css(element.text)


def _quoted(families: str) -> str:
    """Editors write names like Source Sans 3 bare, which makes the whole list invalid."""
    names = (name.strip(" \t\r\n'\"").replace("'", "") for name in families.split(","))
    return ", ".join(name if name == "inherit" else f"'{name}'" for name in names if name)


def _with_fallback(families: str) -> str:
    if families.strip() == "inherit":
        return families
    if _MONOSPACE.search(families):
        fallback = "Courier Prime"
    else:
        fallback = "Cormorant Garamond" if _SERIF.search(families) else "Geist"
    return f"{families.strip()}, '{fallback}'".lstrip(", ")
