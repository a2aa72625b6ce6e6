"""Pictures and fonts that are dropped on the page."""

from __future__ import annotations

import unicodedata
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

from cardloom.project.files.assets import FONT_SUFFIXES, PICTURE_SUFFIXES
from cardloom.project.files.reading import Folder, file_error
from cardloom.project.files.writing import portable_name, write_atomically
from cardloom.typeset.fonts.font_files import UnreadableFontError, read_faces
from cardloom.typeset.pictures import PictureError, load_art

IfTaken = Literal["ask", "replace", "keep"]


class NameTakenError(Exception):
    """A different file has the name. The message is its path."""


def add_file(folder: Folder, name: str, data: bytes, if_taken: IfTaken) -> str:
    """Put a picture or a font where it belongs, under its own name, and say how to use it."""
    given = PurePosixPath(name.replace("\\", "/"))
    suffix, stem = given.suffix.lower(), portable_name(given.stem)
    if suffix not in (*PICTURE_SUFFIXES, *FONT_SUFFIXES):
        raise file_error(given.name, "this is not a picture or a font; add a PNG, JPEG, SVG or TTF")
    is_font = suffix in FONT_SUFFIXES
    try:
        (read_faces if is_font else load_art)(data)
    except (PictureError, UnreadableFontError) as error:
        raise file_error(given.name, str(error)) from None
    home, suffixes = ("fonts", FONT_SUFFIXES) if is_font else ("assets", PICTURE_SUFFIXES)
    paths = [PurePosixPath(file) for file in folder.walk(home) if file.lower().endswith(suffixes)]
    # Of several with one name, the least deep is the one that the name means.
    files = {_key(path.stem): path for path in sorted(paths, key=lambda path: -len(path.parts))}
    existing = files.get(_key(stem))
    if existing and folder.read(str(existing)) != data:
        if if_taken == "ask":
            raise NameTakenError(str(existing))
        if if_taken == "replace":
            path = existing if existing.suffix.lower() == suffix else existing.with_suffix(suffix)
            write_atomically(folder.resolve(str(path)), data)
            if path != existing:
                folder.resolve(str(existing)).unlink()
            return f"Replaced `{existing}`"
        names = (f"{stem}-{number}" for number in count(2))
        stem, existing = next(name for name in names if _key(name) not in files), None
    path = existing or PurePosixPath(home, stem + suffix)
    if not existing:
        write_atomically(folder.resolve(str(path)), data)
    use = f'font: "{stem}"' if is_font else f'src: "asset:{stem}"'
    return f"Added `{path}`. Use it with `{use}`"


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
