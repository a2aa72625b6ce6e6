"""A family with its fallbacks: styled text to shaped pieces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise
from math import inf

import uharfbuzz as hb

from cardloom.deck.letter_case import own_rule
from cardloom.deck.runs import Run, Style
from cardloom.typeset.fonts import characters
from cardloom.typeset.fonts.bundled import BASELINES
from cardloom.typeset.fonts.fallback import Fallback
from cardloom.typeset.fonts.families import Family
from cardloom.typeset.fonts.font import SMALL_CAPS, Font, Shaping, Word, bundled_font
from cardloom.typeset.text.line_breaks import plain_breaks, unicode_breaks
from cardloom.typeset.text.pieces import (
    SAFETY_MARGIN,
    SCRIPTS,
    SLOT,
    Paragraph,
    TextPiece,
    TextSpan,
    TextStyle,
    Unit,
)

_GAP_AND_WORD = re.compile(r" *[^ ]+| +")
_ASCII = bytes(range(32, 127)).decode()
_MISSING_BOX = "▯"
_MAX_CACHED_UNITS = 50_000
# As many characters as HarfBuzz looks at on either side to join letters.
_CONTEXT = 5
_SMALL_CAPITAL = 0.78


class Typeface:
    def __init__(
        self,
        family: Family,
        fallback: Fallback,
        shaping: Shaping,
        others: Callable[[str], Typeface],
        *,
        unknown: bool,
    ) -> None:
        self.unknown = unknown
        """Whether this stands in for a name that no font has."""
        self.shaping = shaping
        self.other = others
        """Finds the typeface of a `{font:NAME}`."""
        self._margin = 1.0 if shaping.language else SAFETY_MARGIN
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

    def paragraph(self, runs: Sequence[Run], *, by_language: bool = False) -> Paragraph:
        """Shapes runs that hold no line feed."""
        if len(runs) == 1 and runs[0].kind == "text" and characters.is_simple(runs[0].value):
            text = runs[0].value
            if by_language:
                words = [text[start:end] for start, end in pairwise(unicode_breaks(text))]
            else:
                words = _GAP_AND_WORD.findall(text)
            return Paragraph(list(map(self._plain(runs[0].style).__getitem__, words)))
        texts = [run.value if run.kind == "text" else SLOT for run in runs]
        text = "".join(texts)
        base, levels = characters.direction_levels(text)
        owners = [run for run, part in zip(runs, texts, strict=True) for _ in part]
        # Only real slots part words: the same character may also be typed as text.
        marked = "".join([r.value.replace(SLOT, "?") if r.kind == "text" else SLOT for r in runs])
        units = [
            self._unit(text[start:end], owners[start:end], levels[start:end])
            for start, end in pairwise((unicode_breaks if by_language else plain_breaks)(marked))
        ]
        return Paragraph(units, base)

    def _plain(self, style: Style) -> _UnitCache:
        if style not in self._plain_units:
            self._plain_units[style] = _UnitCache(self, style)
        return self._plain_units[style]

    def _unit(self, text: str, owners: list[Run], levels: list[int]) -> Unit:
        last = owners[-1]
        if last.kind == "text" and owners.count(last) == len(owners) and not any(levels):
            return self._plain(last.style)[text]
        start = len(text) - len(text.lstrip(" "))
        spans = [
            TextSpan(character, owner.style, level, None if owner.kind == "text" else owner)
            for character, owner, level in zip(text, owners, levels, strict=True)
        ]
        return Unit.of(self.shape(spans[:start]), self.shape(spans[start:]))

    def shape(self, spans: Sequence[TextSpan]) -> tuple[TextPiece, ...]:
        """Shapes one word or gap. Its letters join across changes of style and font."""
        if len(spans) == 1 and (font := self._ascii_font(*spans[0][:2])):
            text, style, level, _ = spans[0]
            word = font.shape(text, self.shaping, right_to_left=level % 2 == 1)
            return (self._piece(text, TextStyle(font, style, level, False, _scale(style)), word),)
        whole = "".join(span.text for span in spans)
        pieces = []
        start = 0
        for (style, level, slot), alike in groupby(spans, key=lambda span: span[1:]):
            joined = "".join(span.text for span in alike)
            if slot:
                pieces += [self._slot(slot, level)] * len(joined)
                start += len(joined)
                continue
            shaping, typeface = self.shaping, self.other(style.font) if style.font else self
            if style.small_caps:
                shaping = shaping._replace(features=(SMALL_CAPS,))
            for font, text, drawn, scale in typeface._by_font(joined, style):
                end = start + len(text)
                word = (font or bundled_font("DejaVuSans.ttf")).shape(
                    drawn,
                    shaping,
                    right_to_left=level % 2 == 1,
                    before=whole[max(start - _CONTEXT, 0) : start],
                    after=whole[end : end + _CONTEXT],
                )
                text_style = TextStyle(word.font, style, level, font is None, scale * _scale(style))
                pieces.append(self._piece(text, text_style, word))
                start = end
        return tuple(pieces)

    def _slot(self, run: Run, level: int) -> TextPiece:
        scale = _scale(run.style)
        advance = scale * (run.inline.size * run.inline.aspect + self.shaping.spacing)
        return TextPiece(SLOT, TextStyle(run, run.style, level, False, scale), None, advance)

    def _ascii_font(self, text: str, style: Style) -> Font | None:
        """A fast path: the family's own font has all of printable ASCII."""
        if style.font or style.small_caps or not (text.isascii() and text.isprintable()):
            return None
        key = style.bold, style.italic
        if key not in self._ascii_fonts:
            whole = self._family.ranked(*key)[0].has(_ASCII)
            self._ascii_fonts[key] = self._family.font(_ASCII, *key) if whole else None
        return self._ascii_fonts[key]

    def _piece(self, text: str, text_style: TextStyle, word: Word) -> TextPiece:
        text_style = self._interned_styles.setdefault(text_style, text_style)  # for fast equality
        top, bottom = (word.ink.y, word.ink.bottom) if word.ink else (inf, -inf)
        advance = word.advance * text_style.scale
        return TextPiece(text, text_style, word, advance, top, bottom, self._margin)

    def _by_font(self, text: str, style: Style) -> Iterator[tuple[Font | None, str, str, float]]:
        """Stretches of one font and script: the font, the text, what is drawn, and its scale."""

        def key(choice: tuple[Font | None, str, str, str]) -> tuple[Font | None, str, bool]:
            font, script, _, drawn = choice
            is_small = style.small_caps and drawn != drawn.upper()
            return font, script, bool(is_small and font and not font.has_small_capital(drawn))

        for (font, _, is_made_up), alike in groupby(self._choices(text, style), key):
            _, _, texts, parts = zip(*alike, strict=True)
            drawn = "".join(parts)
            if is_made_up:
                yield font, "".join(texts), self._capitals(drawn), _SMALL_CAPITAL
            else:
                yield font, "".join(texts), drawn, 1.0

    def _capitals(self, text: str) -> str:
        return (own_rule("upper", self.shaping.language) or str.upper)(text)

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


def _scale(style: Style) -> float:
    return SCRIPTS[style.script][0] * style.size
