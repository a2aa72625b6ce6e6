"""Pictures and fonts that are dropped on the page."""

from __future__ import annotations

from itertools import count
from pathlib import PurePosixPath

from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.files.writing import safe_name, write_atomically
from cardloom.typeset.fonts.font_files import UnreadableFontError, read_faces
from cardloom.typeset.pictures import PictureError, load_art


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
        existing = files.get(chosen.casefold())
        if existing is None:
            write_atomically(folder.resolve(f"{home}/{chosen}{suffix}"), data)
        if existing is None or folder.read(existing) == data:
            break
    use = f'font: "{chosen}"' if is_font else f'src: "asset:{chosen}"'
    taken = "" if chosen == stem else f", as `{stem}` was taken"
    return f"Added `{home}/{chosen}{suffix}`{taken}. Use it with `{use}`"
