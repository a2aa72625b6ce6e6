"""What a loaded picture is, whatever its format."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Final, NamedTuple

from cardloom.typeset.geometry import MM_PER_INCH

MAX_PIXELS: Final = 150_000_000
MAX_SIDE: Final = 65_500
MAX_PIXELATED_DPI: Final = 100


class PictureError(Exception):
    """A picture cannot be used. The message says why, and gives the cure."""


def damaged(kind: str) -> PictureError:
    return PictureError(f"the {kind} file is damaged or cut short; export or copy it again")


def too_large() -> PictureError:
    return PictureError(
        f"the picture has over {MAX_PIXELS // 10**6} million pixels, or over {MAX_SIDE:,} "
        "on one side; export it smaller"
    )


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise too_large()


class Art:
    """A picture. Two are equal when they are made from the same bytes."""

    def __init__(self, data: bytes, aspect: float, pixels: tuple[int, int] | None) -> None:
        self.digest = hashlib.sha256(data).hexdigest()
        self.aspect = aspect
        self.pixels = pixels

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Art) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.digest[:12]}>"


class RasterArt(Art):
    """A grid of pixels. `stored_size` is the file's own; `pixels` is that grid turned upright."""

    pixels: tuple[int, int]

    def __init__(
        self, data: bytes, stored_size: tuple[int, int], orientation: int, profile: bytes | None
    ) -> None:
        self._read: Callable[[], bytes] = lambda: data
        self.stored_size = stored_size
        self.orientation = orientation
        self.profile = profile
        width, height = self.turned(stored_size)
        super().__init__(data, width / height, (width, height))

    @property
    def data(self) -> bytes:
        return self._read()

    def unload(self, read_again: Callable[[], bytes]) -> None:
        """Stop holding the file in memory."""
        self._read = read_again

    def turned(self, size: tuple[int, int]) -> tuple[int, int]:
        """Swap width and height if the picture is stored on its side."""
        return (size[1], size[0]) if self.orientation >= 5 else size

    def is_pixelated(self, width_mm: float, height_mm: float) -> bool:
        """Whether it is enlarged so far that PDF readers show its pixels as squares."""
        dpi = MAX_PIXELATED_DPI / MM_PER_INCH
        return self.pixels[0] <= width_mm * dpi and self.pixels[1] <= height_mm * dpi

    def decodable(self) -> bytes:
        """The file to give a decoder."""
        return self.data


class JpegArt(RasterArt):
    """A JPEG of a kind that every decoder reads, so its bytes can be passed on as they are."""

    def __init__(
        self,
        data: bytes,
        stored_size: tuple[int, int],
        orientation: int,
        profile: bytes | None,
        *,
        channels: int,
        inverted: bool,
        metadata: list[bytes],
    ) -> None:
        super().__init__(data, stored_size, orientation, profile)
        self.channels = channels
        self.inverted = inverted
        self._metadata = metadata

    def decodable(self) -> bytes:
        """The file without its metadata segments, which a browser would act on."""
        data, kept, start = self.data, [], 0
        for segment in self._metadata:
            if (found := data.find(segment, start)) >= 0:
                kept.append(data[start:found])
                start = found + len(segment)
        return b"".join([*kept, data[start:]])


class Omission(NamedTuple):
    """Something in an SVG that is not drawn as a browser would draw it."""

    code: str
    message: str
    fix: str


class VectorArt(Art):
    """An SVG: as markup that refers to no other file, and stretched over one PDF page."""

    def __init__(
        self, data: bytes, aspect: float, markup: str, pdf: bytes, omissions: tuple[Omission, ...]
    ) -> None:
        super().__init__(data, aspect, None)
        self.markup = markup
        self.pdf = pdf
        self.omissions = omissions
        self.thinnest_stroke = math.inf
        """As a share of the picture's size."""
        self.redraw: Callable[[float], VectorArt] | None = None
        """If it has strokes that do not scale, draws it for a size in CSS pixels."""
        self.in_color: Callable[[str], VectorArt] | None = None
        """If it uses `currentColor`, draws it with that set to a colour."""
        self.font_files: list[bytes] = []

    def at_size(self, width_mm: float, height_mm: float) -> VectorArt:
        pixels = math.sqrt(abs(width_mm * height_mm)) / MM_PER_INCH * 96
        if self.redraw and 1 <= pixels < MAX_SIDE:
            with suppress(PictureError):
                # Rounded, so that similar sizes share one drawing.
                return self.redraw(float(f"{pixels:.2g}"))
        return self
