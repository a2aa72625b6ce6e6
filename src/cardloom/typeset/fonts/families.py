"""Faces gathered into families, found by name and matched to a style."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import uharfbuzz as hb

from cardloom.typeset.fonts.characters import needs_ink
from cardloom.typeset.fonts.font import Font, is_colored

_SUFFIX = re.compile(r"\.(ttf|otf|ttc|otc|woff2?)\s*$", re.IGNORECASE)
_STYLED = re.compile(r"(.+?)(?:regular|(bold)?(italic|oblique)?)")
_MIN_BOLD_WEIGHT = 600
_Name = hb.OTNameIdPredefined


def name_key(name: str) -> str:
    """What is left of a name without its folder, suffix, case, spaces and punctuation."""
    stem = _SUFFIX.sub("", re.split(r"[/\\]", name)[-1])
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", stem).casefold()))


class FontStyle(NamedTuple):
    """A style within a family."""

    weight: float = 400
    italic: bool = False
    width: float = 100
    axes: tuple[tuple[str, float], ...] = ()
    """A named instance's place on the variable axes."""

    def styled(self, bold: bool, italic: bool) -> FontStyle:
        weight = (700 if self.weight < _MIN_BOLD_WEIGHT else 900) if bold else self.weight
        return self._replace(weight=weight, italic=italic or self.italic)


class FontFace:
    """One face, static or variable."""

    def __init__(self, face: hb.Face, file_name: str = "") -> None:
        self.face = face
        self.file_name = file_name
        self.family_name: str = (
            face.get_name(_Name.TYPOGRAPHIC_FAMILY) or face.get_name(_Name.FONT_FAMILY) or file_name
        )
        self.colored = is_colored(face)
        self._hb_font = hb.Font(face)
        self._axes = {axis.tag: axis for axis in face.axis_infos}
        self._fonts: dict[FontStyle, Font] = {}
        style = self._hb_font.get_style_value
        self._default = FontStyle(
            style(hb.StyleTag.WEIGHT),
            bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE)),
            style(hb.StyleTag.WIDTH),
        )

    def has(self, characters: str) -> bool:
        if not all(self._hb_font.get_nominal_glyph(ord(character)) for character in characters):
            return False
        # HarfBuzz composes a letter and its accent if the font maps the result, even to a blank.
        return not any(
            map(self.maps_to_blank, characters + unicodedata.normalize("NFC", characters))
        )

    def maps_to_blank(self, character: str) -> bool:
        """Whether it maps a visible character to a glyph that draws nothing."""
        glyph = self._hb_font.get_nominal_glyph(ord(character))
        if not glyph or self.face.get_glyph_color_layers(glyph):
            return False
        if (self.face.has_color_paint or self.face.has_color_svg) and not self.colored:
            # The extents are those of COLRv1 or SVG art, which cannot be drawn.
            return not self.font(FontStyle()).outline(glyph).segments and needs_ink(character)
        _, _, width, height = self._hb_font.get_glyph_extents(glyph) or (0, 0, 0, 0)
        return not (width and height) and needs_ink(character)

    def nearest(self, wanted: FontStyle) -> FontStyle:
        """The closest that this face comes to a style."""
        has_italic_axis = "ital" in self._axes or "slnt" in self._axes
        return FontStyle(
            self._clamped("wght", wanted.weight, self._default.weight),
            wanted.italic if has_italic_axis else self._default.italic,
            self._clamped("wdth", wanted.width, self._default.width),
        )

    def _clamped(self, tag: str, wanted: float, fixed: float) -> float:
        axis = self._axes.get(tag)
        return min(max(wanted, axis.min_value), axis.max_value) if axis else fixed

    def font(self, wanted: FontStyle, *, synthesise: bool = False) -> Font:
        """With `synthesise`, a bold or italic that the face cannot give is synthesised."""
        real = self.nearest(wanted)._replace(axes=wanted.axes)
        made = synthesise and not self.colored
        embolden = made and real.weight < _MIN_BOLD_WEIGHT <= wanted.weight
        slant = made and wanted.italic and not real.italic
        key = real._replace(axes=(*real.axes, ("embolden", embolden), ("slant", slant)))
        if key not in self._fonts:
            self._fonts[key] = Font(
                self.face, self._axis_values(real), embolden=embolden, slant=slant
            )
        return self._fonts[key]

    def _axis_values(self, font_style: FontStyle) -> dict[str, float]:
        asked = {**dict(font_style.axes), "wght": font_style.weight, "wdth": font_style.width}
        asked |= {"ital": float(font_style.italic), "slnt": -12.0 * font_style.italic}
        return {
            tag: self._clamped(tag, asked.get(tag, axis.default_value), 0)
            for tag, axis in self._axes.items()
        }

    def named_styles(self) -> Iterator[tuple[str, FontStyle]]:
        """The names that pick out one style of this face, such as `Inter SemiBold`."""
        for instance in self.face.named_instances:
            at = dict(zip(self._axes, instance.design_coords, strict=False))
            italic = bool(at.get("ital") or at.get("slnt"))
            font_style = self.nearest(FontStyle(at.get("wght", 400), italic, at.get("wdth", 100)))
            style = self.face.get_name(instance.subfamily_name_id) or ""
            yield self.family_name + style, font_style._replace(axes=tuple(at.items()))
        font_style = self.nearest(FontStyle())
        yield self.file_name, font_style
        for entry in self.face.list_names():
            if entry.name_id in (_Name.FULL_NAME, _Name.POSTSCRIPT_NAME):
                yield self.face.get_name(entry.name_id, entry.language) or "", font_style

    def other_family_names(self) -> Iterator[str]:
        """Its family in other languages, and as older programs list it (`Lato Light`)."""
        for entry in self.face.list_names():
            if entry.name_id in (_Name.FONT_FAMILY, _Name.TYPOGRAPHIC_FAMILY):
                yield self.face.get_name(entry.name_id, entry.language) or ""


class Family(NamedTuple):
    """Faces of one design, and the style that plain text takes. Ties go to the first member."""

    members: tuple[FontFace, ...]
    font_style: FontStyle = FontStyle()

    def ranked(self, bold: bool, italic: bool) -> list[FontFace]:
        wanted = self.font_style.styled(bold, italic)
        return sorted(self.members, key=lambda member: _distance(member, wanted))

    def font(self, characters: str, bold: bool = False, italic: bool = False) -> Font | None:
        """The font nearest to the style among those that have the characters."""
        for member in self.ranked(bold, italic):
            if member.has(characters):
                return member.font(self.font_style.styled(bold, italic), synthesise=True)
        return None

    def substituted(self, word: str, bold: bool, italic: bool) -> dict[str, Font]:
        """The characters that are blank alone but drawn in this word, as in an icon's ligature."""
        member = self.ranked(bold, italic)[0]
        blanks = set(filter(member.maps_to_blank, set(word)))
        if not blanks:
            return {}
        font = member.font(self.font_style.styled(bold, italic), synthesise=True)
        drawn = (glyph.text for glyph in font.shape(word).glyphs if font.bounds(glyph.id))
        return dict.fromkeys(blanks.intersection("".join(drawn)), font)


def _distance(member: FontFace, wanted: FontStyle) -> tuple[float, bool, float, float]:
    real = member.nearest(wanted)
    return (
        abs(real.width - wanted.width),
        real.italic != wanted.italic,
        abs(real.weight - wanted.weight),
        -real.weight if wanted.weight > 400 else real.weight,
    )


class FontCollection:
    """The fonts from one source: the project, cardloom or the system."""

    def __init__(self, members: Iterable[FontFace]) -> None:
        self._members = tuple(members)
        grouped: dict[str, list[FontFace]] = {}
        for member in self._members:
            grouped.setdefault(name_key(member.family_name), []).append(member)
        self.families: Mapping[str, Family] = {
            key: Family(tuple(group)) for key, group in grouped.items()
        }

    def find(self, name: str) -> Family | None:
        """By family, file, or family and style. A suffix says that a file is meant."""
        key = name_key(name)
        if not key:
            return None
        if _SUFFIX.search(name):
            for member in self._members:
                if name_key(member.file_name) == key:
                    return self._family_of(member, member.nearest(FontStyle()))
        if found := self.families.get(key) or self._by_other_name.get(key):
            return found
        styled = _STYLED.fullmatch(key)
        if styled and (family := self.families.get(styled[1])):
            return family._replace(
                font_style=family.font_style.styled(bool(styled[2]), bool(styled[3]))
            )
        return None

    def _family_of(self, member: FontFace, font_style: FontStyle) -> Family:
        family = self.families[name_key(member.family_name)]
        return Family(
            (member, *(other for other in family.members if other is not member)), font_style
        )

    @cached_property
    def _by_other_name(self) -> dict[str, Family]:
        found: dict[str, Family] = {}
        for member in self._members:
            for name, font_style in member.named_styles():
                found.setdefault(name_key(name), self._family_of(member, font_style))
        for member in sorted(self._members, key=lambda member: _distance(member, FontStyle())):
            for name in member.other_family_names():
                found.setdefault(
                    name_key(name), self._family_of(member, member.nearest(FontStyle()))
                )
        return found
