"""What an export may keep between builds, and the keys that it is kept under."""

from __future__ import annotations

import functools
import hashlib
from pathlib import Path
from typing import Protocol

from cardloom.typeset.pictures import Art, VectorArt

_PACKAGE = Path(__file__).parents[1]
_PICTURE_CODE = "export", "export/pdf", "export/raster", "typeset", "typeset/pictures"


class Cache(Protocol):
    """Bytes by key. Several threads may use it at once."""

    def has(self, key: str) -> bool:
        """Whether `get` is worth a try."""

    def get(self, key: str) -> bytes | None: ...

    def put(self, key: str, data: bytes) -> None: ...


class NoCache:
    """A Cache that keeps nothing."""

    def has(self, key: str) -> bool:
        return False

    def get(self, key: str) -> None:
        return None

    def put(self, key: str, data: bytes) -> None:
        pass


NO_CACHE: Cache = NoCache()


def cache_key(*inputs: object) -> str:
    """The inputs' `repr` must hold all that the result depends on, apart from the code."""
    return hashlib.sha256(repr((_code_version(), inputs)).encode()).hexdigest()


def art_digest(art: Art) -> str:
    """An SVG's look depends on more than its file: on its fonts, its colour and its size."""
    if isinstance(art, VectorArt):
        return f"{hashlib.sha256(art.pdf).hexdigest()} {art.thinnest_stroke}"
    return art.digest


@functools.cache
def _code_version() -> str:
    """From the source itself, since two installs from git can share a version number."""
    import isal
    import PIL
    import pypdfium2

    digest = hashlib.sha256(
        f"{isal.__version__} {PIL.__version__} {pypdfium2.PDFIUM_INFO}".encode()
    )
    for folder in _PICTURE_CODE:
        for file in sorted((_PACKAGE / folder).glob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()
