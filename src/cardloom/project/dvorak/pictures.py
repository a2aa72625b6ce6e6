"""The pictures that a `.ddd` file names, as assets that a layout can show."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, partial
from pathlib import PurePosixPath
from urllib.parse import unquote

from cardloom.deck.problems import Problem, ProblemError, Span
from cardloom.project.files.assets import Assets, Reader
from cardloom.project.files.reading import Folder
from cardloom.project.network.downloads import Downloader, DownloadError
from cardloom.project.sources.art import is_address
from cardloom.typeset.pictures import PictureError, load_art
from cardloom.typeset.pictures.data_urls import data_in

_MAX_QUOTE_LENGTH = 80


class PictureFiles:
    """Reads what a `.ddd` file may give for a picture: a path, an address or a `data:` URL."""

    def __init__(self, folder: Folder, downloader: Downloader) -> None:
        self._folder = folder
        self._downloader = downloader
        self._names_in = cache(folder.names)

    def prefetch(self, sources: Iterable[str]) -> None:
        self._downloader.prefetch(filter(is_address, sources))

    def read(self, source: str) -> bytes:
        """Raises ProblemError or PictureError."""
        if file := self.file(source):
            return self._folder.read(file)
        try:
            return self._downloader.get(source) if is_address(source) else _embedded(source)
        except DownloadError as error:
            raise PictureError(str(error)) from None

    def file(self, source: str) -> str:
        """The path in the folder, if the source is one."""
        if is_address(source) or source.lower().startswith("data:"):
            return ""
        siblings = self._names_in(PurePosixPath(source).parent.as_posix())
        if source in siblings:
            return source
        # A browser reads `my%20owl.png` as `my owl.png`, and Windows ignores letter case.
        wanted = unquote(source)
        return next((name for name in siblings if name.casefold() == wanted.casefold()), wanted)


class DddPictures:
    def __init__(self, source: PictureFiles, assets: Assets) -> None:
        self.problems: list[Problem] = []
        self._source = source
        self._own = assets
        self._readers: dict[str, Reader] = {}
        self._files: dict[str, str] = {}
        self._names = {file: name for name, file in assets.files.items()}

    @property
    def assets(self) -> Assets:
        return self._own.joined(self._readers, self._files)

    def name_of(self, source: str, span: Span, *, decode: bool = False) -> str:
        """The asset's name; nothing, with a warning, if it cannot be read.

        With `decode`, a damaged picture counts as unread too, and so covers nothing with a cross.
        """
        if not source:
            return ""
        if source not in self._names:
            try:
                self._names[source] = self._add(source, decode)
            except (ProblemError, PictureError) as error:
                self._names[source] = ""
                reason = str(error)
                if isinstance(error, ProblemError):
                    reason = "; ".join(filter(None, [error.problem.message, error.problem.fix]))
                message = f"the picture `{source[:_MAX_QUOTE_LENGTH]}` cannot be shown"
                self.problems.append(Problem("P004", message, reason, span))
        return self._names[source]

    def _add(self, source: str, decode: bool) -> str:
        data = self._source.read(source)
        if decode:
            load_art(data)
        stem = re.sub(r"[\W_]+", "_", PurePosixPath(source[-_MAX_QUOTE_LENGTH:]).stem)
        name = stem if stem and stem not in self._own and stem not in self._readers else ""
        name = name or f"{stem}-{len(self._readers)}"
        self._readers[name] = partial(self._source.read, source)
        if file := self._source.file(source):
            self._files[name] = file
        return name


def _embedded(address: str) -> bytes:
    try:
        return data_in(address)
    except ValueError:
        raise PictureError("its data is not base64; save the picture as a file") from None
