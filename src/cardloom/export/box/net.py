"""A tuck box laid flat and seen from its printed side, in mm from the first panel's top left.

```text
                          tongue
 dust           dust       lid
 left   front   right     back    glue
 dust   bottom  dust      glue
```
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from cardloom.deck.cuts import KAPPA
from cardloom.export.options import ExportOptions
from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.outlines import Outline, Segment, polygon, polyline, rectangle

CARD_THICKNESS: Final = 0.33
SLEEVED_THICKNESS: Final = 0.6
_SLEEVE = (3.5, 3.0)
"""What a sleeve adds to a card's width and height."""
_BOARD = 0.5
_PLAY = 1.5
"""Room to slide the cards in. The board's thickness is added on both sides of it."""
_MIN_DEPTH = 6.0
_MIN_FACE = 20.0
_MAX_GLUE = 12.0
_MAX_TUCK = 20.0

Point = tuple[float, float]
Line = tuple[Point, Point]


class BoxSize(NamedTuple):
    """From fold to fold."""

    width: float
    height: float
    depth: float

    @staticmethod
    def holding(card: tuple[float, float], count: int, options: ExportOptions) -> BoxSize:
        more = _SLEEVE if options.sleeves else (0.0, 0.0)
        thickness = SLEEVED_THICKNESS if options.sleeves else CARD_THICKNESS
        room = _PLAY + 2 * _BOARD
        width, height = (max(a + b + room, _MIN_FACE) for a, b in zip(card, more, strict=True))
        depth = max((options.stack or count * thickness) + room, _MIN_DEPTH)
        return BoxSize(round(width, 2), round(height, 2), round(depth, 2))


class Panel(NamedTuple):
    name: str
    outline: Outline
    parent: str = ""
    """The panel that it folds from, by a right angle away from the printed side."""
    hinge: Line | None = None
    box: Box | None = None
    """Given for the six faces of the box; the others are flaps."""
    turn: int = 0
    """How far clockwise its art is turned, to be upright on the folded box."""
    is_glued: bool = False

    @property
    def art_size(self) -> tuple[float, float]:
        assert self.box
        return self.box[:1:-1] if self.turn % 180 else self.box[2:]

    @property
    def art_to_net(self) -> Matrix:
        assert self.box
        turned = rotation(self.turn).box(Box(0, 0, *self.art_size))
        return rotation(self.turn).then(translation(self.box.x - turned.x, self.box.y - turned.y))


class Net(NamedTuple):
    """One piece of board. Parents come before their children."""

    panels: tuple[Panel, ...]
    edge: Outline
    slits: Outline
    """Cuts that go into the piece."""

    @property
    def folds(self) -> Outline:
        hinges = (polyline(panel.hinge) for panel in self.panels if panel.hinge)
        return Outline(segment for hinge in hinges for segment in hinge.segments)


def whole_net(size: BoxSize) -> Net:
    return _net(size, ("left", "front", "right", "back"))


def net_in_two(size: BoxSize) -> tuple[Net, Net]:
    """Each part has a side, a face, and a flap that is glued inside the other's side."""
    return _net(size, ("left", "front")), _net(size, ("right", "back"))


class _Wall(NamedTuple):
    """A panel of the row, with what hangs from it. Its edges run clockwise."""

    panels: list[Panel]
    top: list[Segment]
    bottom: list[Segment]
    slits: Outline = Outline(())


def _net(size: BoxSize, names: Sequence[str]) -> Net:
    walls: list[_Wall] = []
    x, parent, height = 0.0, "", size.height
    for name in names:
        is_side = name in ("left", "right")
        box = Box(x, 0.0, size.depth if is_side else size.width, height)
        hinge = ((x, 0.0), (x, height)) if parent else None
        # With the box lying face up, the sides read upright.
        turn = {"left": 90, "right": 270}.get(name, 0)
        panel = Panel(name, rectangle(box), parent, hinge, box, turn)
        walls.append({"front": _front, "back": _back}.get(name, _side)(panel, box, size))
        x, parent = box.right, name
    seam = _tapered((x, 0.0), (x, height), min(0.8 * size.depth, _MAX_GLUE))
    glue = Panel(f"{parent} seam", polygon(seam), parent, (seam[0], seam[-1]), is_glued=True)
    edge = [
        ("M", (0.0, 0.0)),
        *(segment for wall in walls for segment in wall.top),
        *_lines(seam),
        *(segment for wall in reversed(walls) for segment in wall.bottom),
        ("Z", ()),
    ]
    return Net(
        (*(panel for wall in walls for panel in wall.panels), glue),
        Outline(edge),
        Outline(segment for wall in walls for segment in wall.slits.segments),
    )


def _side(panel: Panel, box: Box, size: BoxSize) -> _Wall:
    """A dust flap at each end."""
    length = min(max(0.6 * size.depth, 8.0), 0.45 * size.width, _MAX_TUCK)
    top_left, top_right, bottom_right, bottom_left = box.corners()
    top, bottom = _tapered(top_left, top_right, length), _tapered(bottom_right, bottom_left, length)
    flaps = (
        Panel(f"{panel.name} {end} flap", polygon(flap), panel.name, (flap[0], flap[-1]))
        for end, flap in (("top", top), ("bottom", bottom))
    )
    return _Wall([panel, *flaps], _lines(top), _lines(bottom))


def _front(panel: Panel, box: Box, size: BoxSize) -> _Wall:
    """A thumb notch above, shallower than the tongue behind it, and the bottom below."""
    radius, middle = 0.65 * _tongue(size), box.x + box.width / 2
    left, right, handle = middle - radius, middle + radius, KAPPA * radius
    top: list[Segment] = [
        ("L", (left, 0.0)),
        ("C", (left, handle, middle - handle, radius, middle, radius)),
        ("C", (middle + handle, radius, right, handle, right, 0.0)),
        ("L", (box.right, 0.0)),
    ]
    corners = box.corners()
    outline = Outline([("M", corners[0]), *top, *_lines(corners[1:]), ("Z", ())])
    floor = Box(box.x, box.bottom, box.width, size.depth)
    bottom = Panel("bottom", rectangle(floor), panel.name, (corners[3], corners[2]), floor)
    edge = _lines([*floor.corners()[1:], corners[3]])
    return _Wall([panel._replace(outline=outline), bottom], top, edge)


def _back(panel: Panel, box: Box, size: BoxSize) -> _Wall:
    """The lid and its tongue above, and below the flap that the bottom is glued to."""
    roof = Box(box.x, -size.depth, box.width, size.depth)
    corners, y, depth = box.corners(), roof.y, _tongue(size)
    lid = Panel("lid", rectangle(roof), panel.name, (corners[0], corners[1]), roof, turn=180)
    # The tongue is narrower than the box by the board, and its slits catch the dust flaps.
    left, right, slit = box.x + _BOARD, box.right - _BOARD, min(5.0, box.width / 10)
    radius = 0.8 * depth
    tip, handle = y - depth, (1 - KAPPA) * radius
    round_end: list[Segment] = [
        ("L", (left, tip + radius)),
        ("C", (left, tip + handle, left + handle, tip, left + radius, tip)),
        ("L", (right - radius, tip)),
        ("C", (right - handle, tip, right, tip + handle, right, tip + radius)),
        ("L", (right, y)),
    ]
    hinge = (left + slit, y), (right - slit, y)
    tongue = Panel("tongue", Outline([("M", (left, y)), *round_end, ("Z", ())]), "lid", hinge)
    flap = _tapered(corners[2], corners[3], min(0.8 * size.depth, _MAX_TUCK))
    glued = Panel("bottom seam", polygon(flap), panel.name, (flap[0], flap[-1]), is_glued=True)
    top = [*_lines([corners[0], (box.x, y), (left, y)]), *round_end]
    top += _lines([(right, y), (box.right, y), corners[1]])
    slits = polyline([(left, y), hinge[0]]) + polyline([hinge[1], (right, y)])
    return _Wall([panel, lid, tongue, glued], top, _lines(flap), slits)


def _tongue(size: BoxSize) -> float:
    return min(0.2 * size.width, 0.4 * size.height, _MAX_TUCK)


def _tapered(start: Point, end: Point, depth: float) -> list[Point]:
    """A flap to the left of a line, narrowing so that it clears its neighbours."""
    a, b = complex(*start), complex(*end)
    along = (b - a) / abs(b - a)
    out, inset = along * -1j * depth, along * min(depth / 4, abs(b - a) / 5)
    return [start, *((p.real, p.imag) for p in (a + inset + out, b - inset + out)), end]


def _lines(points: Sequence[Point]) -> list[Segment]:
    """From the first point, where the pen already is."""
    return [("L", point) for point in points[1:]]
