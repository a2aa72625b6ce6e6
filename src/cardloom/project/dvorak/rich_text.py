"""A card's HTML as styled runs, and runs as Goblin's markers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from html.parser import HTMLParser
from typing import Any, NamedTuple

from cardloom.deck.css_colors import parse_css_color, parse_html_color
from cardloom.deck.runs import Run, Style, with_tags

_STYLES: dict[str, dict[str, Any]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "th", "h1", "h2", "h3", "h4", "h5", "h6")},
    **{tag: {"italic": True} for tag in ("i", "em", "cite", "dfn", "var")},
    **{tag: {"underline": True} for tag in ("u", "ins")},
    **{tag: {"strike": True} for tag in ("s", "strike", "del")},
    **{tag: {"script": tag} for tag in ("sub", "sup")},
}
_SHOWN = {*_STYLES, "br", "p", "div", "ul", "ol", "li", "img", "span", "font"}
_LINES = "div ul ol li dl dt dd table caption tr hr center blockquote pre h1 h2 h3 h4 h5 h6"
_BREAKS = dict.fromkeys(_LINES.split(), 1) | {"p": 2}
_EMPTY = ("br", "hr", "img", "wbr", "col")
_SPACES = re.compile(r"[ \t\r\n\f]+")
_NO_BULLET = re.compile(r"list-style(-type)?\s*:\s*none")
_INDENT = "\xa0" * 3


class RichText(NamedTuple):
    runs: list[Run]
    lost_tags: list[str]
    """Those of which only the words are kept."""


def read_html(html: str, asset_for: Callable[[str], str]) -> RichText:
    """`asset_for` names the asset that shows an `img`'s address, or gives nothing."""
    reader = _HtmlReader(asset_for)
    reader.feed(html)
    reader.close()
    return RichText(reader.runs, list(reader.lost))


def as_markers(runs: Iterable[Run]) -> str:
    return "".join(map(_marked, runs))


def _marked(run: Run) -> str:
    if run.kind == "asset":
        return f"{{asset:{run.value}}}"
    return with_tags(run.value.replace("{", "{{"), run.style)


class _HtmlReader(HTMLParser):
    def __init__(self, asset_for: Callable[[str], str]) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.lost: dict[str, None] = {}
        self._asset_for = asset_for
        self._styles = [Style()]
        self._lists: list[int | None] = []
        """For each open list, its next number; None if it has bullets."""
        # White space waits for the next word, so that none starts or ends a line.
        self._breaks = 0
        self._space: Style | None = None
        self._bullet = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in reversed(attrs)}
        if tag not in _SHOWN:
            self.lost[tag] = None
        if tag not in _EMPTY:
            changes = _STYLES.get(tag, {}) | _inline_style(given)
            self._styles.append(self._styles[-1]._replace(**changes))
        self._separate(tag)
        if tag == "br":
            self._breaks += 1
        elif tag == "img":
            if name := self._asset_for(given.get("src", "")):
                self._add(Run("asset", name))
            else:
                self.handle_data(given.get("alt", ""))
        elif tag in ("ul", "ol"):
            start = re.fullmatch(r"[0-9]{1,6}", given.get("start", ""))
            self._lists.append(None if tag == "ul" else int(start[0]) if start else 1)
        elif tag == "li":
            number = self._lists[-1] if self._lists else None
            if number is not None:
                self._lists[-1] = number + 1
            mark = "•" if number is None else f"{number}."
            if not _NO_BULLET.search(given.get("style", "")):
                self._bullet = f"{_INDENT * (len(self._lists) - 1)}{mark}\xa0"

    def handle_endtag(self, tag: str) -> None:
        if tag not in _EMPTY and len(self._styles) > 1:
            self._styles.pop()
        if tag in ("ul", "ol") and self._lists:
            self._lists.pop()
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        text, style = _SPACES.sub(" ", data), self._styles[-1]
        if text.startswith(" "):
            self._space = self._space or style
        if words := text.strip(" "):
            self._add(Run("text", words, style))
            self._space = style if text.endswith(" ") else None

    def _separate(self, tag: str) -> None:
        self._breaks = max(self._breaks, _BREAKS.get(tag, 0))
        if tag in ("td", "th"):
            self._space = Style()

    def _add(self, run: Run) -> None:
        if self.runs and self._breaks:
            self._join(Run("text", "\n" * self._breaks))
        elif self.runs and self._space:
            self._join(Run("text", " ", self._space))
        if self._bullet:
            self._join(Run("text", self._bullet))
        self._breaks, self._space, self._bullet = 0, None, ""
        self._join(run)

    def _join(self, run: Run) -> None:
        last = self.runs[-1] if self.runs else None
        if last and last.kind == run.kind == "text" and last.style == run.style:
            self.runs[-1] = last._replace(value=last.value + run.value)
        else:
            self.runs.append(run)


def _inline_style(attributes: Mapping[str, str]) -> dict[str, Any]:
    rules = (rule.partition(":") for rule in attributes.get("style", "").lower().split(";"))
    css = {name.strip(): value.partition("!")[0].strip() for name, _, value in rules}
    changes: dict[str, Any] = {}
    color = parse_css_color(css.get("color", "")) or parse_html_color(attributes.get("color", ""))
    if color:
        changes["color"] = color.rgb
    if weight := css.get("font-weight"):
        changes["bold"] = weight in ("bold", "bolder", "600", "700", "800", "900")
    if slant := css.get("font-style"):
        changes["italic"] = slant != "normal"
    for line, name in (("underline", "underline"), ("line-through", "strike")):
        if line in css.get("text-decoration", ""):
            changes[name] = True
    return changes
