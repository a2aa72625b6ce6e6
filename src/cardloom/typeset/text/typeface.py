"""A family with its fallbacks: styled text to shaped pieces."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import uharfbuzz as hb

from cardloom.deck.runs import Run, Style
from cardloom.typeset.fonts import characters
from cardloom.typeset.fonts.bundled import BASELINES
from cardloom.typeset.fonts.fallback import Fallback
from cardloom.typeset.fonts.families import Family
from cardloom.typeset.fonts.font import Font, Word, bundled_font
from cardloom.typeset.text.pieces import SCRIPTS, SLOT, Paragraph, TextPiece, TextStyle, Unit

_GAP_AND_WORD = re.compile(r" *[^ ]+| +")
_ASCII = bytes(range(32, 127)).decode()
_MISSING_BOX = "▯"
_MAX_CACHED_UNITS = 50_000
# As many characters as HarfBuzz looks at on either side to join letters.
_CONTEXT = 5


class TextSpan(NamedTuple):
    """Text of one style and direction, not yet shaped."""

    text: str
    style: Style
    level: int


class Typeface:
    def __init__(self, family: Family, fallback: Fallback, *, unknown: bool) -> None:
        self.unknown = unknown
        """Whether this stands in for a name that no font has."""
        self._family = family
        self._fallback = fallback
        self._plain_units: dict[Style, _UnitCache] = {}
        self._ascii_fonts: dict[tuple[bool, bool], Font | None] = {}
        self._interned_styles: dict[TextStyle, TextStyle] = {}

    @cached_property
    def regular(self) -> Font:
        return self._family.ranked(bold=False, italic=False)[0].font(self._family.font_style)

    @cached_property
    def baseline(self) -> float:
        """How far the baseline lies below the top of the em box."""
        if fixed := BASELINES.get(self._family.members[0].family_name):
            return fixed
        above = self.regular.metric(hb.OTMetricsTag.HORIZONTAL_ASCENDER)
        below = abs(self.regular.metric(hb.OTMetricsTag.HORIZONTAL_DESCENDER))
        return above / (above + below) if above > 0 else 0.8

    def paragraph(self, runs: Sequence[Run]) -> Paragraph:
        """Shapes runs that hold no line feed."""
        if len(runs) == 1 and runs[0].kind == "text" and characters.is_simple(runs[0].value):
            _, text, style = runs[0]
            return Paragraph(list(map(self._plain(style).__getitem__, _GAP_AND_WORD.findall(text))))
        texts = [run.value if run.kind == "text" else SLOT for run in runs]
        text = "".join(texts)
        base, levels = characters.direction_levels(text)
        owners = [run for run, part in zip(runs, texts, strict=True) for _ in part]
        units = [
            self._unit(text[start:end], owners[start:end], levels[start:end])
            for start, end in pairwise(_breaks(text, owners))
        ]
        return Paragraph(units, base)

    def _plain(self, style: Style) -> _UnitCache:
        if style not in self._plain_units:
            self._plain_units[style] = _UnitCache(self, style)
        return self._plain_units[style]

    def _unit(self, text: str, owners: list[Run], levels: list[int]) -> Unit:
        last = owners[-1]
        if owners[0] is last and last.kind == "text" and not any(levels):
            return self._plain(last.style)[text]
        start = len(text) - len(text.lstrip(" "))
        spans = [
            TextSpan(character, owner.style, level)
            for character, owner, level in zip(text, owners, levels, strict=True)
        ]
        if last.kind == "text":
            return Unit.of(self.shape(spans[:start]), self.shape(spans[start:]))
        slot = TextPiece(
            SLOT, TextStyle(last, last.style, levels[-1]), None, SCRIPTS[last.style.script][0]
        )
        return Unit.of(self.shape(spans[:start]), (slot,))

    def shape(self, spans: Sequence[TextSpan]) -> tuple[TextPiece, ...]:
        """Shapes one word or gap. Its letters join across changes of style and font."""
        if len(spans) == 1 and (font := self._ascii_font(*spans[0][:2])):
            text, style, level = spans[0]
            word = font.shape(text, right_to_left=level % 2 == 1)
            return (self._piece(text, TextStyle(font, style, level), word),)
        whole = "".join(span.text for span in spans)
        pieces = []
        start = 0
        for (style, level), alike in groupby(spans, key=lambda span: span[1:]):
            for font, text, drawn in self._by_font("".join(span.text for span in alike), style):
                end = start + len(text)
                word = (font or bundled_font("DejaVuSans.ttf")).shape(
                    drawn,
                    right_to_left=level % 2 == 1,
                    before=whole[max(start - _CONTEXT, 0) : start],
                    after=whole[end : end + _CONTEXT],
                )
                text_style = TextStyle(word.font, style, level, missing=font is None)
                pieces.append(self._piece(text, text_style, word))
                start = end
        return tuple(pieces)

    def _ascii_font(self, text: str, style: Style) -> Font | None:
        """A fast path: the family's own font has all of printable ASCII."""
        if not (text.isascii() and text.isprintable()):
            return None
        key = style.bold, style.italic
        if key not in self._ascii_fonts:
            whole = self._family.ranked(*key)[0].has(_ASCII)
            self._ascii_fonts[key] = self._family.font(_ASCII, *key) if whole else None
        return self._ascii_fonts[key]

    def _piece(self, text: str, text_style: TextStyle, word: Word) -> TextPiece:
        text_style = self._interned_styles.setdefault(text_style, text_style)  # for fast equality
        extent = (word.ink.y, word.ink.bottom) if word.ink else ()
        return TextPiece(
            text, text_style, word, word.advance * SCRIPTS[text_style.style.script][0], *extent
        )

    def _by_font(self, text: str, style: Style) -> Iterator[tuple[Font | None, str, str]]:
        """Stretches of one font and script: the font, the text, and what is drawn for it."""
        for (font, _), alike in groupby(self._choices(text, style), key=lambda choice: choice[:2]):
            _, _, texts, drawn = zip(*alike, strict=True)
            yield font, "".join(texts), "".join(drawn)

    def _choices(self, text: str, style: Style) -> Iterator[tuple[Font | None, str, str, str]]:
        substituted = self._family.substituted(text, style.bold, style.italic)

        def font_of(cluster: str) -> Font | None:
            return substituted.get(cluster) or self._fallback.font(
                cluster, style.bold, style.italic
            )

        font = None
        script = next(filter(None, map(characters.script_of, text)), "")
        for cluster in characters.graphemes_of(text):
            script = characters.script_of(cluster) or script
            if not font or characters.without_ignorables(cluster):
                font = font_of(cluster)
            if font:
                yield font, script, cluster, cluster
            else:
                for part in cluster:
                    # Tabs and their kin have no glyph, but mean a space.
                    drawn = " " if part.isspace() else part
                    font = font_of(drawn)
                    yield font, script, part, drawn if font else _MISSING_BOX


class _UnitCache(dict[str, Unit]):
    """Left-to-right units of one style by their text, shaped on first use."""

    def __init__(self, typeface: Typeface, style: Style) -> None:
        self._typeface = typeface
        self._style = style

    def __missing__(self, text: str) -> Unit:
        if len(self) >= _MAX_CACHED_UNITS:
            self.clear()
        word = text.lstrip(" ")
        if word and word != text:
            unit = Unit.of(self[text[: -len(word)]].gap, self[word].body)
        else:
            pieces = self._typeface.shape([TextSpan(text, self._style, 0)])
            unit = Unit.of((), pieces) if word else Unit.of(pieces, ())
        self[text] = unit
        return unit


def _breaks(text: str, owners: list[Run]) -> list[int]:
    """Where each unit starts, and where the last one ends."""
    # Only real slots part words: the same character may also be typed as text.
    marked = "".join(
        "?" if character == SLOT and owner.kind == "text" else character
        for character, owner in zip(text, owners, strict=True)
    )
    breaks = [0]
    for found in re.finditer(f" *({SLOT}|[^ {SLOT}]+)| +", marked):
        breaks += (found.start(1) + at for at in characters.cjk_breaks(found[1] or ""))
        breaks.append(found.end())
    return breaks
