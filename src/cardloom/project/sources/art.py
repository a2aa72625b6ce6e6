"""A `src` to its picture, from the project's assets or the web."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from hashlib import sha256
from pathlib import PurePosixPath

from cardloom.deck.cuts import TracedOutline
from cardloom.deck.problems import ProblemError, Speller
from cardloom.project.files.assets import Assets
from cardloom.project.files.build_cache import BuildCache
from cardloom.project.files.reading import file_error
from cardloom.project.network.downloads import Downloader, DownloadError
from cardloom.typeset.pictures import Art, PictureError, RasterArt, load_art
from cardloom.typeset.text import FontBook

_ASSET = "asset:"
_MAX_BYTES_HELD = 16 << 20
"""Past this, a picture's file is read again whenever it is needed."""


def is_address(text: str) -> bool:
    return text.strip().lower().startswith(("http://", "https://"))


def _asset_name(src: str) -> str:
    # Twice, for `"asset:[art]"` where the cell holds a picture.
    return src.removeprefix(_ASSET).removeprefix(_ASSET)


class ArtLibrary:
    def __init__(self, assets: Assets, downloader: Downloader, fonts: FontBook) -> None:
        self._fonts = fonts
        self._assets = assets
        self._downloader = downloader
        self._loaded: dict[str, Art | str] = {}
        self._bytes_read = 0
        self._speller = Speller()

    def prefetch(self, sources: Iterable[str]) -> None:
        if addresses := sorted({src.strip() for src in sources if is_address(src)}):
            self._downloader.prefetch(addresses)

    def get(self, src: str) -> Art:
        """Return the picture, or raise PictureError with the reason and the cure."""
        src = src.strip()
        if src not in self._loaded:
            try:
                self._loaded[src] = self._load(src)
            except ProblemError as error:
                self._loaded[src] = "; ".join(filter(None, [str(error), error.problem.fix]))
            except (PictureError, DownloadError) as error:
                self._loaded[src] = str(error)
        found = self._loaded[src]
        if isinstance(found, str):
            raise PictureError(found)
        return found

    def trace(self, src: str) -> TracedOutline:
        """An SVG's outline. Raises ValueError with the reason and the cure."""
        from cardloom.typeset.pictures.svg_outline import trace_svg

        if is_address(src):
            raise ValueError("a cut is not downloaded; put the SVG in assets/")
        file, element = self._file_and_element(src.strip())
        try:
            return trace_svg(self._read(file), element)
        except ProblemError as error:
            raise ValueError(f"{error}; {error.problem.fix}") from None
        except PictureError as error:
            raise ValueError(str(error)) from None

    @property
    def names(self) -> Assets:
        return self._assets

    def _file_and_element(self, src: str) -> tuple[str, str | None]:
        file, has_id, element = src.rpartition("#")
        if has_id and src.startswith(_ASSET) and src.removeprefix(_ASSET) not in self._assets:
            return file, element
        return src, None

    def _load(self, src: str) -> Art:
        file, element = self._file_and_element(src)
        if element is not None:
            from cardloom.typeset.pictures.svg_parts import read_svg_part

            return read_svg_part(self._read(file), element, self._fonts.project)
        data = self._read(src)
        art = load_art(data, self._fonts.project, BuildCache())
        if isinstance(art, RasterArt) and not is_address(src):
            self._bytes_read += len(data)
            if self._bytes_read > _MAX_BYTES_HELD:
                art.unload(partial(self._read_again, src, art.digest))
        return art

    def _read_again(self, src: str, digest: str) -> bytes:
        data = self._read(src)
        if sha256(data).hexdigest() != digest:
            self._loaded.pop(src, None)
            name = self._assets.canonical(_asset_name(src)) or src
            file = self._assets.files.get(name, name)
            raise file_error(file, "the picture changed while it was in use", "try again")
        return data

    def _read(self, src: str) -> bytes:
        if is_address(src):
            return self._downloader.get(src)
        if not src.startswith(_ASSET):
            stem = PurePosixPath(src.replace("\\", "/")).stem
            guess = self._speller.nearest(stem, self._assets) or "NAME"
            raise PictureError(f"write `asset:{guess}` for a file in assets/, or a web address")
        name = _asset_name(src)
        if canonical := self._assets.canonical(name):
            return self._assets.read(canonical)
        if len(matches := self._assets.ambiguous_matches(name)) > 1:
            choices = " or ".join(f"`{each}`" for each in matches)
            raise PictureError(f"several folders have a picture of that name; write {choices}")
        if meant := self._speller.nearest(name, self._assets):
            raise PictureError(f"there is no such asset; did you mean `{meant}`?")
        raise PictureError("there is no such asset; put a PNG, JPEG, WebP or SVG file in assets/")
