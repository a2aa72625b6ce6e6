"""The bytes of an SVG to a tree of bounded size."""

from __future__ import annotations

import re
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from cardloom.typeset.pictures.art import PictureError

MAX_BYTES = 64 << 20
MAX_ELEMENTS = 500_000
MAX_DEPTH = 100

NAMESPACE = "http://www.w3.org/2000/svg"
_LOCAL_REFERENCE = re.compile(r"""url\(\s*["']?#([^)"'\s]+)""")


def parse_svg(data: bytes) -> Element:
    """SVG's own tags lose their namespace, and each link is a plain `href`."""
    root = _parse(data)
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{NAMESPACE}}}")
        for name in [name for name in element.attrib if name.endswith("}href")]:
            element.attrib.setdefault("href", element.attrib.pop(name))
    if root.tag.lower().endswith("html"):
        raise PictureError("the file is a web page, not a picture; save the picture itself")
    if root.tag != "svg":
        raise PictureError("the file is XML but not SVG; export it as SVG or PNG")
    _check_complexity(root)
    return root


def serialized(root: Element) -> bytes:
    """The file of a tree that `parse_svg` gave."""
    root.set("xmlns", NAMESPACE)
    return ElementTree.tostring(root, encoding="unicode").encode()


def link_of(element: Element) -> str:
    return element.get("href", "").strip()


def ids_in(css: str) -> list[str]:
    return _LOCAL_REFERENCE.findall(css)


def references(element: Element) -> list[str]:
    """The ids that an element refers to."""
    names = ids_in(" ".join(element.attrib.values()))
    link = link_of(element)
    return [*names, link[1:]] if link.startswith("#") and link[1:] else names


def too_complex() -> PictureError:
    return PictureError(
        f"the SVG draws over {MAX_ELEMENTS:,} elements, or nests them over "
        f"{MAX_DEPTH} deep; simplify it or export it as PNG"
    )


def _parse(data: bytes) -> Element:
    if len(data) > MAX_BYTES:
        raise PictureError(f"the SVG is over {MAX_BYTES >> 20} MB; export it as PNG")
    if not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        data = data.lstrip()
    try:
        _check_size(data)
        return ElementTree.fromstring(data)
    except (expat.ExpatError, ElementTree.ParseError, ValueError, LookupError) as error:
        if re.search(rb"<(!doctype\s+)?html", data[:256], re.IGNORECASE):
            return Element("html")
        raise PictureError(f"the SVG cannot be read ({error}); export it again") from None


def _check_size(data: bytes) -> None:
    """Before a tree is built. Illustrator's namespaces are entities, so short ones are allowed."""
    uses, started = data.count(b"&"), count(1)

    def start(*_: object) -> None:
        if next(started) > MAX_ELEMENTS:
            raise too_complex()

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
    parser.StartElementHandler = start
    parser.Parse(data, True)


def _check_complexity(root: Element) -> None:
    """Count elements as they will be drawn: a reference counts as all that it refers to."""
    by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
    measured: dict[Element, tuple[int, int]] = {}

    def measure(element: Element, depth: int) -> tuple[int, int]:
        if element not in measured and depth <= MAX_DEPTH:
            measured[element] = (0, 0)  # The renderer drops a circular reference.
            referred = {by_id[name] for name in references(element) if name in by_id}
            parts = [measure(part, depth + 1) for part in (*element, *referred)]
            measured[element] = (
                1 + sum(size for size, _ in parts),
                1 + max((height for _, height in parts), default=0),
            )
        size, height = measured.get(element, (0, 0))
        if size > MAX_ELEMENTS or depth + height > MAX_DEPTH:
            raise too_complex()
        return size, height

    measure(root, 0)
