"""Moves the rules of `<style>` into `style` attributes. A selector can be slow: use a worker."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from cardloom.typeset.pictures.svg.parsing import MAX_BYTES, too_complex

# Whether a browser showing the picture on a light screen applies the rules under a media query.
_MEDIA = {
    **dict.fromkeys(("", "all", "screen", "(prefers-color-scheme:light)"), True),
    **dict.fromkeys(("print", "(prefers-color-scheme:dark)"), False),
}
_DATA_URL = re.compile(r"""data:[^"')]*""")


class Stylesheet(NamedTuple):
    font_faces: list[tuple[str, str]]
    """The family and the `data:` URL of each embedded font."""
    unsupported: list[str]


def inline_stylesheets(root: Element) -> tuple[Element, Stylesheet]:
    sheet, matcher = Stylesheet([], []), cssselect2.Matcher()
    for style in root.iter("style"):
        font_faces = len(sheet.font_faces)
        for rule in _rules("".join(style.itertext()), style.get("media", ""), sheet):
            block = tinycss2.parse_blocks_contents(rule.content, True, True)
            declarations = ";".join(d.serialize() for d in block if d.type == "declaration")
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declarations)
            except cssselect2.SelectorError:
                sheet.unsupported.append(tinycss2.serialize(rule.prelude))
            sheet.unsupported.extend(d.serialize() for d in block if d.type.endswith("rule"))
        style.clear()
        style.text = "".join(
            f"@font-face {{ font-family: '{family}'; src: url('{url}') }}"
            for family, url in sheet.font_faces[font_faces:]
        )
    size = 0
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        if matched := [block for _, _, pseudo, block in matcher.match(wrapper) if not pseudo]:
            element = wrapper.etree_element
            element.set("style", ";".join([*matched, element.get("style", "")]))
            size += sum(map(len, matched))
            if size > 4 * MAX_BYTES:
                raise too_complex()
    return root, sheet


def _rules(css: Any, media: str, sheet: Stylesheet) -> Iterator[Any]:
    """The style rules that apply, in order."""
    queries = re.sub(r"\s|only |(screen|all) and", "", media.lower()).split(",")
    applies = {_MEDIA.get(query) for query in queries}
    if True not in applies:
        if None in applies:
            sheet.unsupported.append(f"@media {media}")
        return
    for rule in tinycss2.parse_stylesheet(css, True, True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            keyword, prelude = rule.lower_at_keyword, tinycss2.serialize(rule.prelude).strip()
            if keyword == "media":
                yield from _rules(rule.content or (), prelude, sheet)
            elif keyword == "font-face":
                _add_font_face(rule.content or (), sheet)
            # A browser fetches no web font for a picture, and text warns of a missing one.
            elif keyword not in ("charset", "namespace", "keyframes") and "font" not in prelude:
                sheet.unsupported.append(f"@{keyword} {prelude}")


def _add_font_face(content: Any, sheet: Stylesheet) -> None:
    block = tinycss2.parse_blocks_contents(content)
    values = {d.lower_name: tinycss2.serialize(d.value) for d in block if d.type == "declaration"}
    if url := _DATA_URL.search(values.get("src", "")):
        family = re.sub(r"""["'\\]""", "", values.get("font-family", "")).strip()
        sheet.font_faces.append((family, "".join(url[0].split())))
