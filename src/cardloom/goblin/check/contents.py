"""The properties that hold what a shape shows: its text, icon code, picture or QR data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from cardloom.deck.paths import read_path
from cardloom.deck.problems import Span, did_you_mean
from cardloom.deck.properties import Property
from cardloom.deck.shapes import UNLISTED_ICONS
from cardloom.goblin.eval import formatted
from cardloom.goblin.eval.code import Code, derived
from cardloom.goblin.eval.runtime import EvaluationError, Finding, Frame, Run
from cardloom.goblin.eval.shown import ShownText, shown
from cardloom.goblin.inputs import Names
from cardloom.goblin.limits import MAX_QR_BYTES, MAX_TEXT
from cardloom.goblin.messages import quoted
from cardloom.goblin.report import Report
from cardloom.goblin.syntax import markup

_ICON_FIX = "`cardloom icons WORD` searches the icons"
_UNLISTED_FIX = "it is drawn, except by a marker that comes from a cell or is computed"
# Searching thousands of names is slow.
_MAX_SUGGESTIONS = 10


class Expanded(NamedTuple):
    """A text with its aliases put in."""

    text: str
    computed: tuple[tuple[int, int], ...]
    """The stretches that were not written out in the property itself."""
    inputs: tuple[str, ...]


def check_literal(
    name: str, text: str, span: Span, names: Names, report: Report, *, one_line: bool
) -> None:
    """Warn of the unknown icons and assets in a property that is written out in full."""
    used = []
    if name in ("text", "bullet"):
        markers = markup.markers(_with_line_ends(text, one_line), names)
        used = [(marker.kind, markup.icon_code(marker.value)) for marker in markers]
    elif name == "code":
        used = [("icon", text)]
        if text.startswith("icon:"):
            report.extension("`icon:` codes", span)
    elif name in ("src", "fallback") and text.startswith("asset:"):
        used = [("asset", text.removeprefix("asset:"))]
        if "#" in text and used[0][1] not in names.assets:
            report.extension("one element of an SVG", span)
    for kind, word in used:
        if kind == "icon" and word in UNLISTED_ICONS:
            report.add("W004", _narrowed(span, word), _unlisted(word), _UNLISTED_FIX)
        elif kind == "icon" and not names.has_icon(word):
            message = f"there is no icon {quoted(word)}"
            place = _narrowed(span, word)
            report.add("W004", place, message, _ICON_FIX, word=word, among=names.all_icons())
        elif kind == "asset" and not names.has_asset(word):
            message, fix = f"there is no asset {quoted(word)}", "put its picture in `assets/`"
            report.add("W005", _narrowed(span, word), message, fix, word=word, among=names.assets)


def _unlisted(code: str) -> str:
    return f"{quoted(code)} is not one of the listed icon codes"


def _with_line_ends(text: str, one_line: bool) -> str:
    """Every line end as a line feed, or as a space in a Text."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n", " ") if one_line else text


def _narrowed(span: Span, word: str) -> Span:
    for ending in ("}", '"'):
        start = span.source_line.find(word + ending, span.column)
        if word and start >= 0:
            return span._replace(column=start + 1, length=len(word))
    return span


def expanding(
    code: Code, span: Span, aliases: Mapping[str, Code], *, literal: bool, one_line: bool
) -> Run:
    """Wrap a `text` property so that it gives an `Expanded`."""
    run = code.run

    def expand(frame: Frame) -> Expanded:
        text, inputs = _with_line_ends(_printed(run(frame), frame), one_line), code.inputs
        inserted = []
        if "{alias:" in text:
            written, text, position = text, "", 0
            for match in markup.aliases(written):
                if not (alias := aliases.get(match[1])):
                    frame.warnings[_bad_alias(match[1], span, code.inputs)] = None
                    continue
                value = _with_line_ends(_printed(alias.run(frame), frame), one_line)
                text += written[position : match.start()]
                inserted.append((len(text), len(text) + len(value)))
                text, position = text + value, match.end()
                inputs = tuple(dict.fromkeys(inputs + alias.inputs))
                if len(text) > MAX_TEXT:
                    break
            text += written[position:]
        frame.spend_text(len(text), span, inputs)
        return Expanded(text, tuple(inserted) if literal else ((0, len(text)),), inputs)

    return expand


def _printed(text: str, frame: Frame) -> str:
    if type(text) is ShownText:
        frame.warnings.update(dict.fromkeys(text.missing))
        text = text.shown
    return formatted.markup(text)


def translated_name(name: str, code: Code, names: Names) -> Code:
    """A picture or an icon follows the language only if its translation names one too."""

    def run(frame: Frame) -> str:
        written = code.run(frame)
        text = shown(written)
        if name == "code":
            return str(text if names.has_icon(text) else written)
        if name in ("src", "fallback") and "://" not in text:
            return str(text if names.has_asset(text.removeprefix("asset:")) else written)
        return str(written if name in ("key", "deck") else text)

    return derived(code.type, run, [code])


def _bad_alias(name: str, span: Span, inputs: tuple[str, ...]) -> Finding:
    message = f"{quoted(f'{{alias:{name}}}')} names no top-level let that gives Text"
    return Finding("D011", message, f'declare it: `let {name}: "..."`', span, inputs)


class UnknownIcons:
    """Warns of one property's computed icon codes, with the nearest name for the first few."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._fixes: dict[str, str] = {}

    def warning(self, code: str, span: Span, inputs: tuple[str, ...]) -> Finding:
        if code in UNLISTED_ICONS:
            return Finding("D005", _unlisted(code), _UNLISTED_FIX, span, inputs)
        if code not in self._fixes and len(self._fixes) < _MAX_SUGGESTIONS:
            self._fixes[code] = did_you_mean(code, self._names.all_icons(), _ICON_FIX)
        fix = self._fixes.get(code, _ICON_FIX)
        return Finding("D005", f"there is no icon {quoted(code)}", fix, span, inputs)


def checked(declared: Property, code: Code, span: Span, report: Report) -> Code:
    """Refuse a value that cannot be drawn: at once if it is fixed, or else for its card."""
    if declared.least is None and declared.name != "points":
        return code
    if code.is_constant:
        if code.value is not None and (fault := _fault(declared, code.value)):
            report.add("E008", span, *fault)
        return code

    def run(frame: Frame) -> Any:
        value = code.run(frame)
        if fault := _fault(declared, value):
            raise EvaluationError(Finding("D015", *fault, span, code.inputs))
        return value

    return Code(code.type, run, inputs=code.inputs, steps=code.steps)


def _fault(declared: Property, value: Any) -> tuple[str, str] | None:
    """The message and its fix."""
    if declared.least is not None:
        if value >= declared.least:
            return None
        return f"`{declared.name}` cannot be {value:g}", f"make it {declared.least:g} or more"
    try:
        read_path(str(value))
    except ValueError as error:
        fix = "write corners, as `0,0 4,0 2,3`, or SVG path data, which starts with `M`"
        return f"`points` cannot be read: {error}", fix
    return None


def check_qr(data: str, level: str, span: Span, inputs: tuple[str, ...]) -> None:
    size = len(data.encode("utf-8", "surrogatepass"))
    if size > MAX_QR_BYTES[level]:
        message = f"a QR code of level `{level}` holds {MAX_QR_BYTES[level]:,} bytes, not {size:,}"
        fix = "shorten the data" if level == "l" else "shorten the data, or set `level: l`"
        raise EvaluationError(Finding("D009", message, fix, span, inputs))
