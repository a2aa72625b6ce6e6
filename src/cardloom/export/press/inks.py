"""Colours and pixels as a press's four inks, held under its limit of total ink."""

from __future__ import annotations

import math
from functools import cache, cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageCms

from cardloom.deck.colors import Cmyk, Inks, channels, mix
from cardloom.export.press.profiles import Profile
from cardloom.typeset.checks.marks import ColorShift
from cardloom.typeset.drawing import Gradient
from cardloom.typeset.pictures import Art

PAPER: Final[Inks] = (0.0, 0.0, 0.0, 0.0)
BLACK_INK: Final[Inks] = (0.0, 0.0, 0.0, 1.0)
MAX_COLOR_SHIFT: Final = 8.0
"""In CIE94. Pure red stays under it; pure blue, green, cyan and magenta do not."""

_ROUNDING = 2
"""Levels of 255 left spare, so that blending and a RIP's rounding cannot pass the limit."""
_GRADIENT_STEPS = 32
_BAND_PIXELS = 1 << 20
_MAX_BLACK_LEVEL, _MAX_BLACK_SPREAD, _MAX_GREY_SPREAD = 52, 16, 3


class Press:
    def __init__(self, profile: Profile, ink_limit: int) -> None:
        self.profile = profile
        self.ink_limit = ink_limit
        self.reduced: dict[Cmyk, None] = {}
        """The exact colours that were over the limit."""
        self.lettered_pictures: set[Art] = set()
        """The SVGs with text that had to become pixels."""
        self._most = ink_limit * 255 // 100 - _ROUNDING
        self._inks: dict[str, Inks] = {}
        self._shifts: dict[str, ColorShift | None] = {}

    def holds(self, total: float) -> bool:
        """Whether so much ink, where 1 is one solid ink, is within the limit."""
        return total * 100 <= self.ink_limit + 1e-6

    def separate(self, image: Image.Image) -> Image.Image:
        """An sRGB image in CMYK. One that is CMYK already keeps its values, up to the limit."""
        pixels = np.array(image if image.mode == "CMYK" else self.profile.to_cmyk(image))
        rows = pixels.reshape(-1, 4)
        for start in range(0, len(rows), _BAND_PIXELS):
            _limit(rows[start : start + _BAND_PIXELS], self._most)
        return Image.frombytes("CMYK", image.size, pixels.tobytes())

    def inks(self, color: str) -> Inks:
        if isinstance(color, Cmyk) and self.holds(sum(color.inks)):
            return color.inks
        if color not in self._inks:
            if isinstance(color, Cmyk):
                self.reduced[color] = None
                pixel = Image.new("CMYK", (1, 1), levels(color.inks))
            else:
                pixel = Image.new("RGB", (1, 1), channels(color))
            cyan, magenta, yellow, black = (n / 255 for n in self.separate(pixel).tobytes())
            self._inks[color] = cyan, magenta, yellow, black
        return self._inks[color]

    def black_alone(self, color: str) -> Cmyk | None:
        """Black, near black or grey as a tint of the black ink, which cannot misregister."""
        if isinstance(color, Cmyk):
            return None
        low, *_, high = sorted(channels(color))
        if high <= _MAX_BLACK_LEVEL and high - low <= _MAX_BLACK_SPREAD:
            return Cmyk(BLACK_INK)
        if high - low > _MAX_GREY_SPREAD:
            return None
        tint = int(np.abs(self._black_tints - (low + high) / 2).argmin())
        return Cmyk((0.0, 0.0, 0.0, tint / 255))

    @cached_property
    def _black_tints(self) -> NDArray[np.uint8]:
        """The grey that each level of black ink looks like."""
        ramp = Image.frombytes("CMYK", (256, 1), bytes(n for k in range(256) for n in (0, 0, 0, k)))
        return np.frombuffer(self.profile.to_rgb(ramp).convert("L").tobytes(), np.uint8)

    def ramp(self, gradient: Gradient) -> list[Inks]:
        """Evenly spaced stops. Only a fade with an exact end is a straight line in CMYK."""
        start, end = gradient[:2]
        steps = 1 if Cmyk in (type(start), type(end)) else _GRADIENT_STEPS
        between = (mix(start, end, step / steps) for step in range(1, steps))
        return [self.inks(color) for color in (start, *between, end)]

    def shift(self, color: str) -> ColorShift | None:
        """How a colour prints, if that is far from how it looks on a screen."""
        if isinstance(color, Cmyk):
            return None
        if color not in self._shifts:
            pixel = Image.new("CMYK", (1, 1), levels(self.inks(color)))
            printed = "#" + self.profile.to_rgb(pixel).tobytes().hex()
            is_far = _delta_e(color, printed) > MAX_COLOR_SHIFT
            is_shifted = is_far and not self.black_alone(color)
            self._shifts[color] = ColorShift(printed, self.profile.name) if is_shifted else None
        return self._shifts[color]


def levels(inks: Inks) -> tuple[int, ...]:
    return tuple(round(ink * 255) for ink in inks)


def blend(under: Inks, over: Inks, opacity: float) -> Inks:
    cyan, magenta, yellow, black = (a + (b - a) * opacity for a, b in zip(under, over, strict=True))
    return cyan, magenta, yellow, black


@cache
def _to_lab() -> ImageCms.ImageCmsTransform:
    profiles = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    return ImageCms.buildTransform(*profiles, "RGB", "LAB", flags=ImageCms.Flags.NOOPTIMIZE)


def _delta_e(wanted: str, got: str) -> float:
    """CIE94, with the weights for graphic arts. `coloraide` would take a quarter second to load."""
    pair = Image.frombytes("RGB", (2, 1), bytes((*channels(wanted), *channels(got))))
    first, second = np.frombuffer(_to_lab().apply(pair).tobytes(), "u1,i1,i1").tolist()
    chroma, other = math.hypot(*first[1:]), math.hypot(*second[1:])
    hue = math.sqrt(max(math.dist(first[1:], second[1:]) ** 2 - (chroma - other) ** 2, 0))
    lightness = (first[0] - second[0]) / 2.55
    return math.hypot(
        lightness, (chroma - other) / (1 + 0.045 * chroma), hue / (1 + 0.015 * chroma)
    )


def _limit(pixels: NDArray[np.uint8], most: int) -> None:
    """Grey component replacement where there is too much ink, then less colour if need be."""
    totals = pixels[:, 0].astype(np.uint16) + pixels[:, 1] + pixels[:, 2] + pixels[:, 3]
    heavy = np.flatnonzero(totals > most)
    cyan, magenta, yellow, black = pixels[heavy].T.astype(np.float32)
    grey = np.minimum(np.minimum(cyan, magenta), yellow)
    removed = np.minimum(grey, (totals[heavy].astype(np.float32) - most) / 3)
    # Inks multiply: black takes up the light that the removed grey absorbed.
    black = np.rint(255 - (255 - black) * (300 - grey) / (300 - grey + removed))
    colors = np.stack([cyan, magenta, yellow]) - removed
    colors *= np.minimum(1, (most - black) / np.maximum(colors.sum(axis=0), 1))
    pixels[heavy] = np.vstack([colors, black[None]]).T.astype(np.uint8)
