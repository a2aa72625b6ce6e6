"""Font fallback: which font draws a character."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Final

from cardloom.typeset.fonts.bundled import FALLBACKS, bundled_family
from cardloom.typeset.fonts.characters import EMOJI_STYLE, Region, is_emoji, without_ignorables
from cardloom.typeset.fonts.families import Family, FontCollection, FontStyle, name_key
from cardloom.typeset.fonts.font import Font

_BY_REGION: Final[dict[Region, str]] = {
    "chinese": "Noto Sans CJK SC, Noto Sans SC, Source Han Sans SC, PingFang SC, "
    "Hiragino Sans GB, Microsoft YaHei",
    "japanese": "Noto Sans CJK JP, Noto Sans JP, Source Han Sans, Hiragino Sans, Yu Gothic, Meiryo",
    "korean": "Noto Sans CJK KR, Noto Sans KR, Source Han Sans K, Apple SD Gothic Neo, "
    "Malgun Gothic",
    "traditional": "Noto Sans CJK TC, Noto Sans TC, Source Han Sans TC, PingFang TC, "
    "Microsoft JhengHei",
    "hong kong": "Noto Sans CJK HK, Noto Sans HK, Source Han Sans HC, PingFang HK, "
    "Noto Sans CJK TC, Noto Sans TC, Microsoft JhengHei",
}
_PREFERRED: Final = "Noto Color Emoji, Apple Color Emoji, Segoe UI, Nirmala UI, Leelawadee UI"
# These answer for every character, with a blank or a placeholder.
_LAST_RESORT_FONTS: Final = ("lastresort", "adobeblank", "adobenotdef")


class Fallback:
    """Looks in the chosen family, the bundled fonts, the project's and the installed ones."""

    def __init__(
        self, family: Family, region: Region, collections: Callable[[], Iterable[FontCollection]]
    ) -> None:
        self._family = family
        self._region = region
        self._collections = collections
        self._ordered: dict[FontCollection, list[Family]] = {}
        self._chosen: dict[tuple[str, bool, bool], Font | None] = {}

    def font(self, cluster: str, bold: bool, italic: bool) -> Font | None:
        key = cluster, bold, italic
        if key not in self._chosen:
            emoji = self._emoji_font(cluster) if is_emoji(cluster) else None
            self._chosen[key] = emoji or self._text_font(without_ignorables(cluster), bold, italic)
        return self._chosen[key]

    def _text_font(self, characters: str, bold: bool, italic: bool) -> Font | None:
        if characters and unicodedata.category(characters[0]) in ("Cc", "Zl", "Zp"):
            return None
        # HarfBuzz composes and decomposes accents to suit the font.
        spellings = dict.fromkeys(
            (characters, *(unicodedata.normalize(form, characters) for form in ("NFC", "NFD")))
        )
        for family in self._text_families():
            for spelling in spellings:
                if font := family.font(spelling, bold, italic):
                    return font
        return None

    def _text_families(self) -> Iterator[Family]:
        yield self._family
        yield from map(bundled_family, FALLBACKS)
        yield from self._others()

    def _emoji_font(self, cluster: str) -> Font | None:
        """The first font to draw a sequence as one picture, else the first to have its parts."""
        in_parts = None
        for family in self._emoji_families(cluster):
            for member in family.ranked(bold=False, italic=False):
                if member.has(without_ignorables(cluster)):
                    font = member.font(FontStyle())
                    if sum(glyph.advance > 0 for glyph in font.shape(cluster).glyphs) == 1:
                        return font
                    in_parts = in_parts or font
        return in_parts

    def _emoji_families(self, cluster: str) -> Iterator[Family]:
        lead = self._family.members[0]
        if EMOJI_STYLE not in cluster or "emoji" in name_key(lead.family_name):
            yield self._family
        yield from (family for family in self._others() if family.members[0].colored)
        yield bundled_family("emoji")

    def _others(self) -> Iterator[Family]:
        for collection in self._collections():
            if collection not in self._ordered:
                self._ordered[collection] = self._in_order(collection)
            yield from self._ordered[collection]

    def _in_order(self, collection: FontCollection) -> list[Family]:
        names = ",".join((_BY_REGION[self._region], _PREFERRED, *_BY_REGION.values()))
        preferred = [name_key(name) for name in names.split(",")]

        def rank(key: str) -> tuple[int, bool, str]:
            return (
                preferred.index(key) if key in preferred else len(preferred),
                "sans" not in key,
                key,
            )

        keys = sorted(
            (key for key in collection.families if not key.startswith(_LAST_RESORT_FONTS)), key=rank
        )
        return [collection.families[key] for key in keys]
