"""Small pictures of icons, assets and templates, and the files that are dropped on the page."""

from __future__ import annotations

from functools import lru_cache
from itertools import count
from pathlib import PurePosixPath

from cardloom.deck.colors import BLACK
from cardloom.export.svg import svg_document
from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.project.files.writing import safe_name, write_atomically
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import Downloader
from cardloom.typeset.cards import CardSetter
from cardloom.typeset.drawing import Drawing, Layer, Picture
from cardloom.typeset.geometry import Box, scaling
from cardloom.typeset.icons import draw_icon
from cardloom.typeset.pictures import Art, PictureError, load_art
from cardloom.typeset.text.font_files import UnreadableFontError, read_faces

_THUMBNAIL_MM = 30.0
_DPI = 150


def icon_picture(code: str) -> str | None:
    icon = draw_icon(code, "flat_dark", BLACK)
    if icon is None:
        return None
    side = _THUMBNAIL_MM
    layer = Layer(icon.items, scaling(side, side))
    return svg_document(Drawing(icon.advance * side, side, (layer,), side / 12))


def thumbnail(art: Art) -> str:
    box = Box(0, 0, _THUMBNAIL_MM * min(art.aspect, 1), _THUMBNAIL_MM / max(art.aspect, 1))
    return svg_document(Drawing(box.width, box.height, (Picture(art, box),)), dpi=_DPI)


@lru_cache
def template_pictures(name: str) -> list[str]:
    """Three cards from across a template's deck."""
    contents = load_contents(TEMPLATES_FOLDER / name, (), Downloader(offline=True))
    cards = [contents.cards[len(contents.cards) * tenths // 10] for tenths in (2, 7, 4)]
    setter = CardSetter(contents.materials)
    return [svg_document(setter.set(card, card.front).drawing, dpi=_DPI) for card in cards]


def add_file(folder: Folder, name: str, data: bytes) -> str:
    """Put a picture or a font where it belongs, replacing nothing, and say how to use it."""
    given = PurePosixPath(name.replace("\\", "/"))
    suffix, stem = given.suffix.lower(), safe_name(given.stem, "file")
    if suffix not in (*PICTURE_SUFFIXES, *FONT_SUFFIXES):
        raise file_error(given.name, "this is not a picture or a font; add a PNG, JPEG, SVG or TTF")
    is_font = suffix in FONT_SUFFIXES
    try:
        (read_faces if is_font else load_art)(data)
    except (PictureError, UnreadableFontError) as error:
        raise file_error(given.name, str(error)) from None
    home = "fonts" if is_font else "assets"
    files = {PurePosixPath(file).stem.casefold(): file for file in folder.walk(home)}
    for number in count(1):
        chosen = stem if number == 1 else f"{stem}-{number}"
        namesake = files.get(chosen.casefold())
        if namesake is None:
            write_atomically(folder.resolve(f"{home}/{chosen}{suffix}"), data)
        if namesake is None or folder.read(namesake) == data:
            break
    use = f'font: "{chosen}"' if is_font else f'src: "asset:{chosen}"'
    taken = f", as `{stem}` was taken" * (chosen != stem)
    return f"Added `{home}/{chosen}{suffix}`{taken}. Use it with `{use}`"
