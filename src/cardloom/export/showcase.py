"""Cards cut out on a transparent ground, alone or fanned, for rule books and campaign pages."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator, Sequence

from PIL import Image, ImageChops, ImageFilter

from cardloom.deck.cards import Card
from cardloom.deck.colors import BLACK
from cardloom.export.job import Job
from cardloom.export.options import MM_PER_INCH, ExportError, ExportOptions
from cardloom.export.pages import Page
from cardloom.export.pdf import write_pdf
from cardloom.export.raster.pixels import coverage
from cardloom.export.raster.png_encoder import png
from cardloom.export.raster.rendering import MAX_PIXELS, render
from cardloom.export.raster.scenes import Scene
from cardloom.typeset.drawing import Drawing, Layer, Path
from cardloom.typeset.geometry import Box, Matrix, rotation, scaling, translation
from cardloom.typeset.outlines import rectangle

_SHADOW_SIGMA, _SHADOW_DROP, _SHADOW_OPACITY = 1.1, 0.7, 0.45
"""The lengths are in mm."""
_MAX_STEP, _MAX_SPREAD = 11.0, 80.0
"""Degrees between neighbours, and between the outermost cards."""
_PIVOT = 1.9
"""How far below a card's top the fan turns, in card heights."""


def write_showcase(job: Job) -> Iterator[tuple[str, bytes]]:
    pictures = showcase_hands(job)
    job.progress("Writing", 0, len(pictures))
    for done, (stem, hand) in enumerate(pictures.items(), 1):
        yield f"{stem}.png", fanned(hand, job.options)
        job.progress("Writing", done, len(pictures))


def showcase_hands(job: Job) -> dict[str, Sequence[Drawing]]:
    """The faces of each picture, by its name: every distinct front, then every distinct back."""
    size = job.options.fan
    hands: dict[str, Sequence[Drawing]] = {}
    for deck in job.decks:
        fronts: dict[Drawing, Card] = {}
        backs: dict[Drawing, Card] = {}
        for card, front, back in deck:
            fronts.setdefault(front, card)
            if card.back:
                backs.setdefault(back, card)
        faces = list(fronts)
        for start in range(0, len(faces), size):
            stem = f"{job.stem(fronts[faces[start]])}-{'fan' if size > 1 else 'front'}"
            hands[stem] = faces[start : start + size]
        for back, card in backs.items():
            stem = job.deck_stem(card) if len(backs) == 1 else job.stem(card)
            hands[f"{stem}-back"] = [back]
    return hands


def fanned(hand: Sequence[Drawing], options: ExportOptions) -> bytes:
    """A PNG of faces of one size, the first at the left and lowest."""
    density = options.dpi / MM_PER_INCH
    width, height = (max(1, round(side * density)) for side in (hand[0].width, hand[0].height))
    step = min(_MAX_STEP, _MAX_SPREAD / max(len(hand) - 1, 1))
    to_pivot = translation(-(width // 2), -round(max(width, height) * _PIVOT))
    turns = [to_pivot.then(rotation((n - (len(hand) - 1) / 2) * step)) for n in range(len(hand))]
    margin = math.ceil((3 * _SHADOW_SIGMA + _SHADOW_DROP) * density) if options.shadow else 0
    boxes = [_whole(turn.box(Box(0, 0, width, height))).grown(margin) for turn in turns]
    ground = Box.around(corner for box in boxes for corner in box.corners())
    if ground.width * ground.height > MAX_PIXELS:
        raise ExportError(
            f"at {options.dpi} dpi a picture would be {ground.width:,.0f} x {ground.height:,.0f} "
            f"pixels, over the limit of {MAX_PIXELS // 10**6} million; use a lower `dpi`"
        )
    canvas = Image.new("RGBA", _size(ground))
    files = render([Scene.of(_uncut(face), (width, height), options.dpi) for face in hand])
    for face, file, turn, box in zip(hand, files, turns, boxes, strict=True):
        card = _cut_out(face, file, turn.then(translation(-box.x, -box.y)), _size(box), options)
        place = round(box.x - ground.x), round(box.y - ground.y)
        if options.shadow:
            canvas.alpha_composite(_shadow(card.getchannel("A"), density), place)
        canvas.alpha_composite(card, place)
    return png(canvas.tobytes(), canvas.size, options.dpi)


def _uncut(face: Drawing) -> Drawing:
    """A shaped face with its colours carried past the cut, which `_cut_out` draws anew."""
    items = face.items
    if face.cut:
        items = tuple(i._replace(clip=None) if isinstance(i, Layer) else i for i in items)
    return Drawing(face.width, face.height, items)


def _cut_out(
    face: Drawing, file: bytes, placing: Matrix, size: tuple[int, int], options: ExportOptions
) -> Image.Image:
    upright = Image.open(io.BytesIO(file))
    # The edge is drawn anew, over colours that reach past it, so that it has no pale fringe.
    grown = Image.new("RGB", (upright.width + 4, upright.height + 4))
    grown.paste(upright.resize(grown.size, Image.Resampling.NEAREST))
    grown.paste(upright, (2, 2))
    a, b, c, d, e, f = placing.inverse() or placing
    numbers = a, c, e + 2, b, d, f + 2
    card = grown.transform(size, Image.Transform.AFFINE, numbers, Image.Resampling.BICUBIC)
    edge = face.cut or rectangle(Box(0, 0, face.width, face.height), options.corners)
    to_pixels = scaling(upright.width / face.width, upright.height / face.height).then(placing)
    page = Page(*size, marks=(Layer((Path(edge, BLACK),), to_pixels),))
    card.putalpha(coverage(write_pdf([page], for_pixels=True), size))
    return card


def _shadow(alpha: Image.Image, density: float) -> Image.Image:
    dropped = ImageChops.offset(alpha, 0, round(_SHADOW_DROP * density))
    blurred = dropped.filter(ImageFilter.GaussianBlur(_SHADOW_SIGMA * density))
    shadow = Image.new("RGBA", alpha.size)
    shadow.putalpha(blurred.point([round(level * _SHADOW_OPACITY) for level in range(256)]))
    return shadow


def _whole(box: Box) -> Box:
    left, top = math.floor(box.x), math.floor(box.y)
    return Box(left, top, math.ceil(box.right) - left, math.ceil(box.bottom) - top)


def _size(box: Box) -> tuple[int, int]:
    return round(box.width), round(box.height)
