"""Finds the text in an SVG that will not be drawn."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cardloom.typeset.text.bundled import FALLBACKS, bundled_family
from cardloom.typeset.text.characters import seen

# Inkscape's flowed text, and HTML.
_NEVER_DRAWN = ("flowRoot", "foreignObject")


def lost_text(markup: str) -> str:
    """The first such text in cleaned markup, or nothing."""
    if not any(f"<{tag}" in markup for tag in ("text", *_NEVER_DRAWN)):
        return ""
    return next(_losses(ElementTree.fromstring(markup)), "")


def _losses(parent: Element) -> Iterator[str]:
    # Diagram editors put HTML in a switch, with plain text to fall back on.
    has_fallback = _tag(parent) == "switch" and len(parent) > 1
    for element in parent:
        tag = _tag(element)
        if _is_hidden(element) or (has_fallback and tag in _NEVER_DRAWN):
            continue
        if tag == "text" or tag in _NEVER_DRAWN:
            words = " ".join("".join(element.itertext()).split())
            if words and (tag != "text" or not all(map(_has_glyph, set(seen(words))))):
                yield words
        else:
            yield from _losses(element)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_hidden(element: Element) -> bool:
    style = element.get("style", "").replace(" ", "")
    return element.get("display") == "none" or "display:none" in style


def _has_glyph(character: str) -> bool:
    members = (member for word in FALLBACKS for member in bundled_family(word).members)
    return any(member.has(character) for member in members)
