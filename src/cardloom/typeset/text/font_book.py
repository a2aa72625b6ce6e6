"""Every font that a project can use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Protocol

import uharfbuzz as hb

from cardloom.deck.problems import Speller
from cardloom.deck.shapes import FONTS
from cardloom.typeset.fonts.bundled import bundled_collection, bundled_family
from cardloom.typeset.fonts.characters import Region
from cardloom.typeset.fonts.fallback import Fallback
from cardloom.typeset.fonts.families import Family, FontCollection, FontFace, FontStyle, name_key
from cardloom.typeset.fonts.font import PLAIN, Shaping, Word
from cardloom.typeset.fonts.font_files import UnreadableFontError, read_faces
from cardloom.typeset.text.typeface import Typeface


class InstalledFonts(Protocol):
    def faces(self) -> Iterable[tuple[str, hb.Face]]:
        """Each face on this machine with its file's name, always in the same order."""


class FontBook:
    """The project's font files by name, with the bundled and the installed fonts behind them."""

    def __init__(
        self, project_fonts: Mapping[str, bytes], installed: InstalledFonts | None = None
    ) -> None:
        self._installed = installed
        self._speller = Speller()
        self._nearest: dict[str, str] = {}
        self._typefaces: dict[tuple[str, Region, Shaping], Typeface] = {}
        self._fallbacks: dict[tuple[Family, Region], Fallback] = {}
        members: list[FontFace] = []
        unreadable = {}
        for name, data in sorted(project_fonts.items()):
            try:
                members += (FontFace(face, name) for face in read_faces(data))
            except UnreadableFontError as error:
                unreadable[name] = str(error)
        self.unreadable: Mapping[str, str] = unreadable
        """Why each file that is not a usable font was passed over."""
        self.project = FontCollection(members)
        self._dicier = {
            key: member
            for member in members
            if (key := name_key(member.file_name)).startswith("dicier")
        }

    def dicier(self, code: str, style: str) -> Word | None:
        """An icon code in the project's Dicier font: of that style if it is there, else any."""
        if not self._dicier:
            return None
        member = self._dicier.get(name_key(f"dicier {style}")) or next(iter(self._dicier.values()))
        return member.font(FontStyle()).ligature(code)

    def typeface(self, name: str, region: Region, shaping: Shaping = PLAIN) -> Typeface:
        typeface = self._typefaces.get((name, region, shaping))
        if typeface is None:
            found = self._family(name)
            family = found or bundled_family("geist")
            fallback = self._fallbacks.setdefault(
                (family, region), Fallback(family, region, self._collections)
            )
            others = partial(self.typeface, region=region, shaping=shaping)
            typeface = Typeface(family, fallback, shaping, others, unknown=found is None)
            self._typefaces[name, region, shaping] = typeface
        return typeface

    def nearest(self, name: str) -> str:
        """The project's or the built-in font that an unknown name may mean, if any."""
        if name not in self._nearest:
            own = (family.members[0].family_name for family in self.project.families.values())
            self._nearest[name] = self._speller.nearest(name, [*own, *FONTS]) or ""
        return self._nearest[name]

    def _family(self, name: str) -> Family | None:
        if name in FONTS:
            return _built_in(name)
        if found := self.project.find(name):
            return found
        if word := next((word for word in FONTS if name_key(word) == name_key(name)), None):
            return _built_in(word)
        return bundled_collection().find(name) or self._system.find(name)

    def _collections(self) -> Iterator[FontCollection]:
        yield self.project
        yield self._system

    @cached_property
    def _system(self) -> FontCollection:
        faces = self._installed.faces() if self._installed else ()
        return FontCollection(FontFace(face, name) for name, face in faces)


def _built_in(word: str) -> Family:
    family, *styles = word.split("_")
    return bundled_family(family)._replace(
        font_style=FontStyle().styled("bold" in styles, "italic" in styles)
    )
