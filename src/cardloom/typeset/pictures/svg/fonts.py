"""Chooses the fonts for an SVG's text: embedded, the project's or bundled, never installed."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

import uharfbuzz as hb

from cardloom.typeset.fonts.bundled import FALLBACKS, bundled_collection, bundled_family
from cardloom.typeset.fonts.characters import without_ignorables
from cardloom.typeset.fonts.families import Family, FontCollection, FontFace, FontStyle, name_key
from cardloom.typeset.fonts.font import Font
from cardloom.typeset.fonts.font_files import UnreadableFontError, read_faces
from cardloom.typeset.pictures.art import Omission, PictureError
from cardloom.typeset.pictures.data_urls import data_in

TO_PATHS = "convert the SVG's text to paths (outlines) and export it again"

_GENERIC = re.compile(r"sans|(ui-)?((sans[- ])?serif|monospace)|system-ui", re.IGNORECASE)
_MONOSPACE = re.compile(r"mono|courier|consol|menlo", re.IGNORECASE)
_SERIF = re.compile(r"(?<!sans.)serif|times|georgia|garamond|palatino|cambria", re.IGNORECASE)


class SvgFonts:
    def __init__(self, project: FontCollection) -> None:
        self._project = project
        self._embedded: dict[str, Family] = {}
        self._used: dict[Font, set[str]] = {}

    def embed(self, font_faces: Iterable[tuple[str, str]]) -> None:
        for name, url in font_faces:
            # Text that needs a broken one is warned of.
            with suppress(UnreadableFontError, ValueError):
                others = self._embedded.get(name_key(name), Family(())).members
                faces = map(FontFace, read_faces(data_in(url)))
                self._embedded[name_key(name)] = Family((*others, *faces))

    def choose(
        self, families: str, weight: float, italic: bool, text: str
    ) -> tuple[dict[str, str], list[Omission]]:
        """The attributes that make Typst use the right face, and how the text falls short."""
        names = [re.sub(r"""["'\\]""", "", name).strip() for name in families.split(",")]
        found = next(filter(None, map(self._find, names)), None)
        family = found or _substitute(families)
        # A name such as `Lato-Bold` has a style of its own.
        font_style = family.font_style._replace(italic=italic or family.font_style.italic)
        if weight != 400:
            font_style = font_style._replace(weight=weight)
        member = family._replace(font_style=font_style).ranked(False, False)[0]
        real = member.nearest(font_style)
        is_bundled = any(member in each.members for each in bundled_collection().families.values())
        chosen = member.family_name if is_bundled else self._use(member.font(font_style), text)
        omissions = list(self._fall_back(member, font_style, text))
        if not found and names[0] and not _GENERIC.fullmatch(names[0]):
            message = f"the font `{names[0]}` is not found, so {member.family_name} is used"
            omissions.append(Omission("P003", message, f"put its file in fonts/, or {TO_PATHS}"))
        elif (font_style.italic and not real.italic) or real.weight < 600 <= font_style.weight:
            style = "italic" if font_style.italic and not real.italic else "bold"
            message = f"the font `{member.family_name}` has no {style}"
            omissions.append(Omission("P003", message, f"put its {style} in fonts/, or {TO_PATHS}"))
        attributes = {
            # Quoted, as a bare name such as Source Sans 3 makes the whole list invalid.
            "font-family": ", ".join(f"'{name}'" for name in (chosen, *names) if name),
            "font-weight": str(min(max(round(real.weight / 100), 1), 9) * 100),
            "font-style": "italic" if real.italic else "normal",
        }
        return attributes, omissions if text.strip() else []

    def files(self) -> list[bytes]:
        """Each font that is not bundled, cut down to its text and named as `choose` named it."""
        return [
            _font_file(font, text, _name(n)) for n, (font, text) in enumerate(self._used.items())
        ]

    def _find(self, name: str) -> Family | None:
        if _GENERIC.fullmatch(name):
            return None
        own = self._embedded.get(name_key(name)) or self._project.find(name)
        return own or bundled_collection().find(name)

    def _use(self, font: Font, text: str) -> str:
        self._used.setdefault(font, {" "}).update(text)
        return _name(list(self._used).index(font))

    def _fall_back(self, member: FontFace, font_style: FontStyle, text: str) -> Iterator[Omission]:
        """Typst looks for a missing character in every font that it is given."""
        missing = [
            c
            for c in sorted(set(without_ignorables(text)))
            if not (member.has(c) or _is_bundled(c))
        ]
        for character in missing:
            families = (
                family._replace(font_style=font_style) for family in self._project.families.values()
            )
            if font := next(filter(None, (family.font(character) for family in families)), None):
                self._use(font, character)
            elif not character.isspace():
                message = f"no font has `{character}`"
                yield Omission("P003", message, f"put a font that has it in fonts/, or {TO_PATHS}")


def _name(number: int) -> str:
    return f"cardloom{number}"


def _substitute(families: str) -> Family:
    if _MONOSPACE.search(families):
        family = bundled_family("courier")
    else:
        family = bundled_family("garamond" if _SERIF.search(families) else "geist")
    return family._replace(font_style=FontStyle().styled("Bold" in families, "Italic" in families))


@cache
def _is_bundled(character: str) -> bool:
    members = (member for word in FALLBACKS for member in bundled_family(word).members)
    return any(member.has(character) for member in members)


def _font_file(font: Font, characters: set[str], family: str) -> bytes:
    """A static font, alone in its family, so that Typst's own matching has no choice to make."""
    from fontTools.ttLib import TTFont, newTable

    request = hb.SubsetInput()
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.DOWNGRADE_CFF2
    request.unicode_set.update(set(map(ord, characters)))
    request.layout_feature_tag_set.add(int.from_bytes(b"smcp"))
    for tag, location in font.variations.items():
        request.pin_axis_location(font.face, tag, location)
    original = font.face.get_name(hb.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
    try:
        subset = hb.subset(font.face, request).blob.data
    except (RuntimeError, MemoryError):
        raise PictureError(f"its font `{original}` is damaged; {TO_PATHS}") from None
    renamed, file = TTFont(io.BytesIO(subset), recalcTimestamp=False), io.BytesIO()
    renamed["name"] = names = newTable("name")
    for name_id, name in {1: family, 6: f"{original}-{family}"}.items():
        names.setName(name, name_id, 3, 1, 0x409)
    renamed.save(file)
    return file.getvalue()
