"""Aliases and markers: the `{...}` forms in the text of a Text or TextBox."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import Final, NamedTuple

from cardloom.deck.colors import parse_color
from cardloom.deck.runs import Inline, Run, Style
from cardloom.goblin.inputs import Names
from cardloom.goblin.syntax.lexer import NAME
from cardloom.goblin.syntax.value_parser import UNITS

STYLE_TAGS: Final = {
    "b": "bold",
    "i": "italic",
    "u": "underlined",
    "s": "struck through",
    "sup": "raised",
    "sub": "lowered",
    "sc": "in small capitals",
}
VALUE_TAGS: Final = {"color": "coloured", "size": "larger or smaller", "font": "in another font"}
MAX_SCALE: Final = 100.0
"""The most that a marker's length may be, as a multiple of the shape's size."""

_ALIAS = re.compile(rf"\{{\{{|\{{alias:({NAME})\}}")
_NAMED = re.compile(r"\{\{|\{(?:alias|asset):([^{}]+)\}")
_BRACE = re.compile(r"\{\{|\{(?:([^{}]*)\})?")
_ICON_CODE = re.compile(r"[A-Z0-9_ ]+")
_NAME = re.compile(NAME)
_LENGTH = r"(\d{1,6}(?:\.\d+)?|\.\d+) ?(%|pt|mm|cm|in)?"
_SIZE = re.compile(rf" *(?=[0.]*[1-9]){_LENGTH} *", re.ASCII)
_OPTION = re.compile(rf" (size=(?=[0.]*[1-9])|d[xy]=[-+]?){_LENGTH}(?= |$)", re.ASCII)


class Marker(NamedTuple):
    """`kind` is `brace`, `icon`, `asset`, or a tag's name with `/` before it if it closes."""

    start: int
    end: int
    kind: str
    value: str


class TextScale(NamedTuple):
    """What the lengths in a shape's markers are measured against."""

    size: float = 1.0
    """The shape's, in grid units."""
    mm_per_unit: float = 1.0

    def multiple(self, number: str, unit: str, around: float) -> float:
        """A length as a multiple of the shape's size. A percentage is of `around`."""
        if unit == "%":
            multiple = float(number) / 100 * around
        else:
            units = float(number) * (UNITS[unit] / self.mm_per_unit if unit else 1.0)
            multiple = units / self.size if self.size > 0 else 1.0
        return min(multiple, MAX_SCALE)


_UNIT_SCALE = TextScale()


def aliases(text: str) -> Iterator[re.Match[str]]:
    """Each `{alias:NAME}`, with the name as its group."""
    return (match for match in _ALIAS.finditer(text) if match[1])


def markers(text: str, names: Names) -> list[Marker]:
    """The markers that take effect, in order. Tags without a partner are left out."""
    found: list[Marker] = []
    unclosed: dict[str, list[Marker]] = {tag: [] for tag in VALUE_TAGS | STYLE_TAGS}
    last_close = text.rfind("}")
    for match in _BRACE.finditer(text):
        if match[0] == "{" and match.start() > last_close:
            break
        form = ("brace", "{") if match[0] == "{{" else _form(match[1] or "", names)
        if form is None:
            continue
        marker = Marker(match.start(), match.end(), *form)
        if marker.kind in unclosed:
            unclosed[marker.kind].append(marker)
        elif marker.kind[0] != "/":
            found.append(marker)
        elif opened := unclosed[marker.kind[1:]]:
            found += (opened.pop(), marker)
    return sorted(found)


def _form(inside: str, names: Names) -> tuple[str, str] | None:
    prefix, _, rest = inside.partition(":")
    if inside.removeprefix("/") in STYLE_TAGS or (inside[:1] == "/" and inside[1:] in VALUE_TAGS):
        return inside, ""
    if _ICON_CODE.fullmatch(inside) or (prefix == "icon" and names.has_icon(icon_code(inside))):
        return "icon", inside
    if prefix == "asset" and (_NAME.fullmatch(rest) or names.has_asset(rest)):
        return "asset", rest
    if prefix == "color" and (color := parse_color(rest)):
        return "color", color
    if (prefix == "size" and _SIZE.fullmatch(rest)) or (prefix == "font" and rest.strip()):
        return prefix, rest.strip()
    return None


def icon_code(marker: str) -> str:
    """What is inside an icon's marker, without its size and offsets."""
    return _OPTION.sub("", marker).rstrip() if "=" in marker else marker


def _inline(marker: str, scale: TextScale, around: float) -> Inline:
    options = {}
    for option, number, unit in _OPTION.findall(marker):
        name, sign = option.split("=")
        length = scale.multiple(number, unit, around) / around
        options[name] = -length if sign == "-" else length
    return Inline(**options)


def new_markers(text: str, names: Names) -> Iterator[str]:
    """The kinds of marker in a text that CardGoblin would print as they are written."""
    for marker in markers(text, names) if "{" in text else ():
        if marker.kind in STYLE_TAGS:
            yield f"{{{marker.kind}}}"
        elif marker.kind in ("size", "font"):
            yield f"{{{marker.kind}:...}}"
        elif marker.kind == "asset" and marker.value not in names.assets and "#" in marker.value:
            yield "{asset:...#...}"
        elif marker.value.startswith("icon:"):
            yield "{icon:...}"


def read_runs(
    text: str, computed: tuple[tuple[int, int], ...], names: Names, scale: TextScale = _UNIT_SCALE
) -> tuple[tuple[Run, ...], list[str]]:
    """Cut a text into runs, and list the unknown icon codes that were left as text.

    An unknown code is left as text if it touches one of the `computed` stretches.
    """
    if "{" not in text:
        return (Run("text", text),) if text else (), []
    runs = _Runs(scale)
    unknown = []
    position = 0
    for start, end, kind, value in markers(text, names):
        code = icon_code(value)
        if kind == "icon" and not names.has_icon(code) and _touches(computed, start, end):
            unknown.append(value)
            continue
        runs.write(text[position:start])
        position = end
        if kind == "brace":
            runs.write(value)
        elif kind == "asset":
            runs.place(Run("asset", value, runs.style))
        elif kind == "icon":
            runs.place(Run("icon", code, runs.style, _inline(value, scale, runs.style.size)))
        else:
            runs.restyle(kind, value)
    runs.write(text[position:])
    return runs.finish(), unknown


def plain_text(text: str, names: Names, *, spell_icons: bool) -> str:
    """A text on one line with no markers. Icons, pictures and aliases go, or become their names."""

    def word(name: str) -> str:
        name = name.removeprefix("icon:").replace("_", " ")
        return f" {name.capitalize() if name.isupper() else name} " if spell_icons else " "

    # An alias or a missing picture is no marker to `read_runs`.
    text = _NAMED.sub(lambda found: word(found[1]) if found[1] else found[0], text)
    runs, _ = read_runs(text, ((0, len(text)),), names)
    return " ".join("".join(r.value if r.kind == "text" else word(r.value) for r in runs).split())


def _touches(stretches: tuple[tuple[int, int], ...], start: int, end: int) -> bool:
    index = bisect_right(stretches, start, key=lambda stretch: stretch[1])
    return index < len(stretches) and stretches[index][0] < end


class _Runs:
    """Gathers runs, joining neighbouring text of one style."""

    def __init__(self, scale: TextScale) -> None:
        self.style = Style()
        self._scale = scale
        self._sizes = [1.0]
        self._runs: list[Run] = []
        self._open: dict[str, list[tuple[int, str]]] = {tag: [] for tag in VALUE_TAGS | STYLE_TAGS}
        self._tags_seen = 0

    def write(self, text: str) -> None:
        if not text:
            return
        if self._runs and self._runs[-1].kind == "text" and self._runs[-1].style == self.style:
            text = self._runs.pop().value + text
        self._runs.append(Run("text", text, self.style))

    def place(self, run: Run) -> None:
        self._runs.append(run)

    def restyle(self, tag: str, value: str) -> None:
        tags = self._open
        self._tags_seen += 1
        if tag[0] == "/":
            tags[tag[1:]].pop()
        else:
            tags[tag].append((self._tags_seen, value))
        if tag == "/size":
            self._sizes.pop()
        elif tag == "size" and (length := _SIZE.fullmatch(value)):
            size = self._scale.multiple(length[1], length[2], self._sizes[-1])
            self._sizes.append(max(size, 1 / MAX_SCALE))
        raised, lowered = tags["sup"][-1:], tags["sub"][-1:]
        self.style = Style(
            color=tags["color"][-1][1] if tags["color"] else None,
            bold=bool(tags["b"]),
            italic=bool(tags["i"]),
            underline=bool(tags["u"]),
            strike=bool(tags["s"]),
            script="sup" if raised > lowered else "sub" if lowered else "normal",
            size=self._sizes[-1],
            font=tags["font"][-1][1] if tags["font"] else "",
            small_caps=bool(tags["sc"]),
        )

    def finish(self) -> tuple[Run, ...]:
        return tuple(self._runs)
