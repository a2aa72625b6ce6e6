"""Which Tabletop Simulator object a deck becomes, and the tiles, tokens and boards among them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, Literal

from cardloom.export.drawn import DrawnCard
from cardloom.export.options import MM_PER_INCH, PAPERS
from cardloom.export.raster.scenes import Scene
from cardloom.typeset.cut_edge import cut_bounds
from cardloom.typeset.drawing import Drawing, Layer
from cardloom.typeset.geometry import Box, rotation, translation

ObjectKind = Literal["Card", "Custom_Tile", "Custom_Token", "Custom_Board"]

MAX_SIDE: Final = 4096
MM_PER_UNIT: Final = 28.0
ROUND_CARD: Final = 4
"""The `Type` of a CustomDeck."""
_TILE_TYPES: Final = {"hexagon": 1, "circle": 2, "rounded": 3}
_MIN_CARD = {"circle": 70.0, "rounded": 40.0}
"""From this width in mm, a deck of such pieces is held in the hand."""
_UNITS_AT_SCALE_1: Final = {"Custom_Tile": 2.0, "Custom_Token": 3.5, "Custom_Board": 16.0}
_CLEAR_BORDER = 0.03
"""The game traces a token's edge from the transparency round it."""


def object_kind(deck: Sequence[DrawnCard]) -> ObjectKind:
    card = deck[0].card
    short, long = sorted(card.grid[:2])
    cut = card.cut.kind if card.cut else None
    if cut in (None, "rounded") and (short > PAPERS["a4"][0] or long > PAPERS["a4"][1]):
        return "Custom_Board"
    if cut is None or (len(deck) > 1 and cut in _MIN_CARD and short >= _MIN_CARD[cut]):
        return "Card"
    return "Custom_Token" if cut == "outline" else "Custom_Tile"


def piece_scenes(drawn: DrawnCard, kind: ObjectKind, dpi: int) -> tuple[Scene, ...]:
    """The front and, for a tile, the back. The game gives the others one picture."""
    faces = (drawn.front, drawn.back) if kind == "Custom_Tile" else (drawn.front,)
    return tuple(_scene(_framed(face, drawn, kind), dpi) for face in faces)


def _frame(drawn: DrawnCard, kind: ObjectKind) -> tuple[Box, int]:
    """What the picture shows, once it is turned by so many degrees."""
    face, cut = drawn.front, drawn.card.cut
    box = cut_bounds(face.cut) if face.cut else face.extent
    if kind == "Custom_Token":
        return box.grown(_CLEAR_BORDER * max(box[2:])), 0
    if cut and cut.kind == "hexagon":
        # The game's hexagon has its points at the sides of a square picture.
        turn, side = (90 if box.height > box.width else 0), max(box[2:])
        x, y = rotation(turn).point(face.width / 2, face.height / 2)
        return Box(x - side / 2, y - side / 2, side, side), turn
    return box, 0


def _framed(face: Drawing, drawn: DrawnCard, kind: ObjectKind) -> Drawing:
    box, turn = _frame(drawn, kind)
    matrix = rotation(turn).then(translation(-box.x, -box.y))
    cut = face.cut and face.cut.transformed(matrix)
    return Drawing(box.width, box.height, (Layer(face.items, matrix),), cut=cut)


def _scene(face: Drawing, dpi: int) -> Scene:
    density = min(dpi / MM_PER_INCH, MAX_SIDE / max(face.width, face.height))
    width, height = (max(1, round(side * density)) for side in (face.width, face.height))
    return Scene.of(face, (width, height), round(density * MM_PER_INCH))


def piece_scale(drawn: DrawnCard, kind: ObjectKind) -> float:
    box, _ = _frame(drawn, kind)
    side = box.height if kind == "Custom_Board" else min(box[2:])
    return side / MM_PER_UNIT / _UNITS_AT_SCALE_1[kind]


def custom_image(drawn: DrawnCard, kind: ObjectKind, addresses: Sequence[str]) -> dict[str, Any]:
    image: dict[str, Any] = {"ImageURL": addresses[0], "ImageScalar": 1.0, "WidthScale": 0.0}
    if kind == "Custom_Board":
        image["WidthScale"] = round(drawn.front.width / drawn.front.height, 4)
    elif kind == "Custom_Token":
        image["CustomToken"] = {"Thickness": 0.2, "MergeDistancePixels": 5.0, "Stackable": False}
    elif cut := drawn.card.cut:
        image["ImageSecondaryURL"] = addresses[1]
        shape = _TILE_TYPES[cut.kind]
        image["CustomTile"] = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
    return {"CustomImage": image, "Locked": kind == "Custom_Board"}
