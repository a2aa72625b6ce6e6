"""Where things lie on a free table until someone moves them, in millimetres."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from cardloom.deck.setup import Point, Snapping
from cardloom.games.controls import SurfaceInfo

GAP: Final = 12
CARD_GAP: Final = 4
POKER: Final = (63.5, 88.9)

_LABEL_HEIGHT: Final = 14
_SMALL_HEIGHT: Final = 50
_MIN_ITEM_WIDTH: Final = 56
_ROW_WIDTH: Final = 540
_MAT_HEADER: Final = 24
_MAT_MARGIN: Final = 8
_AREA_CARDS: Final = 5


class Extent(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def at(cls, centre: Point, size: Point) -> Extent:
        return cls(centre[0] - size[0] / 2, centre[1] - size[1] / 2, *size)

    @classmethod
    def around(cls, boxes: Iterable[Extent]) -> Extent:
        boxes = list(boxes) or [cls(0, 0, 0, 0)]
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        right, bottom = max(box.right for box in boxes), max(box.bottom for box in boxes)
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return round(self.left + self.width / 2, 1), round(self.top + self.height / 2, 1)

    @property
    def size(self) -> Point:
        return self.width, self.height

    def shifted(self, right: float, down: float) -> Extent:
        return self._replace(left=self.left + right, top=self.top + down)

    def overlaps(self, other: Extent) -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Footprint(NamedTuple):
    """What the layout needs to know of an item."""

    size: Point
    at: Point | None
    is_board: bool


class TableLayout(NamedTuple):
    centres: Mapping[str, Point]
    """By role. Those of a seat's items are from the centre of its play area."""
    open_felt: Extent
    """Where the middle's cards go when no point is given."""
    area: Extent
    surface: SurfaceInfo


def lay_out(
    shared: Mapping[str, Footprint],
    own: Mapping[str, Footprint],
    unused: Collection[str],
    *,
    card: Point,
    seats: int,
    least: Sequence[Extent],
    needs_felt: bool,
) -> TableLayout:
    """The `unused` piles stand aside. The middle covers `least`, and has open felt if needed."""
    used = {name: each for name, each in shared.items() if name not in unused or each.at}
    boxes, felt = _middle(used, card, needs_felt=needs_felt)
    middle = Extent.around([*map(_with_label, boxes.values()), *least, *filter(None, [felt])])
    if felt is None:
        # Height is scarce on a screen, so felt that the setup does not use lies to the side.
        size = _AREA_CARDS * (card[0] + CARD_GAP), max(middle.height, card[1] + GAP)
        felt = Extent(middle.right + GAP, middle.top, *size)
    aside = _rows({name: each for name, each in shared.items() if name not in used}, 2 * card[0])
    boxes |= _shifted(aside, middle.left - GAP - _bounds(aside).right, middle.top)

    width = _AREA_CARDS * (card[0] + CARD_GAP) + CARD_GAP
    if seats < 3 and not own:
        width = max(width, min(middle.width, _ROW_WIDTH) - 2 * _MAT_MARGIN)
    area = Extent.at((0, 0), (width, card[1] + GAP))
    beside = _rows({name: each for name, each in own.items() if not each.at}, _ROW_WIDTH * 0.6)
    beside = _shifted(beside, area.left - GAP - _bounds(beside).right, area.top + GAP / 2)
    beside |= {name: Extent.at(each.at, each.size) for name, each in own.items() if each.at}
    inner = Extent.around([area, *map(_with_label, beside.values())])
    mat = Extent(
        inner.left - _MAT_MARGIN,
        inner.top - _MAT_HEADER,
        inner.width + 2 * _MAT_MARGIN,
        inner.height + _MAT_HEADER + _MAT_MARGIN,
    )
    centres = {name: box.centre for name, box in (boxes | beside).items()}
    return TableLayout(centres, felt, area, SurfaceInfo(_seats(seats, mat, middle), mat, middle))


def _middle(
    items: Mapping[str, Footprint], card: Point, *, needs_felt: bool
) -> tuple[dict[str, Extent], Extent | None]:
    boxes = {name: Extent.at(each.at, each.size) for name, each in items.items() if each.at}
    free = {name: each for name, each in items.items() if not each.at}
    boards = _rows({name: each for name, each in free.items() if each.is_board}, 2 * _ROW_WIDTH)
    top = _bounds(boxes).bottom + 2 * GAP if boxes else -_bounds(boards).height / 2
    boxes |= _shifted(boards, 0, top)
    rest = {name: each for name, each in free.items() if not each.is_board}
    taken, strip = _bounds(boxes), (_AREA_CARDS * (card[0] + CARD_GAP), card[1] + GAP)
    if any(each.is_board for each in items.values()):
        options = (_rows(rest, width) for width in range(_MIN_ITEM_WIDTH, _ROW_WIDTH, GAP))
        low = (rows for rows in options if _bounds(rows).height <= taken.height)
        block = next(low, _rows(rest, _ROW_WIDTH))
        right, down = taken.left - 2 * GAP - _bounds(block).right, -_bounds(block).height / 2
        boxes |= _shifted(block, right, taken.centre[1] + down)
    elif boxes:
        boxes |= _shifted(_rows(rest, _ROW_WIDTH), taken.centre[0], taken.bottom + 2 * GAP)
    elif (bounds := _bounds(block := _rows(rest, _ROW_WIDTH))).width < _ROW_WIDTH / 2:
        felt = Extent.at((bounds.width / 2 + GAP, 0), (strip[0], 1.5 * strip[1]))
        return _shifted(block, -strip[0] / 2 - GAP, -bounds.height / 2), felt
    else:
        boxes = _shifted(block, 0, -bounds.height / 2)
    taken = _bounds(boxes)
    below = taken.bottom + _LABEL_HEIGHT + strip[1] / 2
    return boxes, Extent.at((taken.centre[0], below), strip) if needs_felt else None


def _rows(items: Mapping[str, Footprint], width: float) -> dict[str, Extent]:
    """Rows that are centred on x = 0, from y = 0 down."""
    rows: list[dict[str, Extent]] = []
    used = math.inf
    for name, (size, _, _) in items.items():
        room = max(size[0], _MIN_ITEM_WIDTH)
        if used + room > width:
            rows.append({})
            used = 0
        rows[-1][name] = Extent.at((used + room / 2, 0), size)
        used += room + GAP
    boxes, top = dict[str, Extent](), 0.0
    for row in rows:
        bounds = _bounds(row)
        boxes |= _shifted(row, -bounds.centre[0], top - bounds.top)
        # A small item's label hangs wholly below it.
        top += bounds.height + _LABEL_HEIGHT + (GAP if bounds.height < _SMALL_HEIGHT else GAP / 2)
    return boxes


def _seats(seats: int, mat: Extent, middle: Extent) -> list[Point]:
    """Clockwise from the viewer's, which is right below the middle."""
    below = 1 if seats < 5 else 3

    def row(count: int, top: float) -> list[Point]:
        first = middle.centre[0] - (count * (mat.width + GAP) - GAP) / 2 - mat.left
        return [(round(first + n * (mat.width + GAP)), round(top - mat.top)) for n in range(count)]

    near, own = row(below, middle.bottom + GAP), below // 2
    far = row(seats - below, middle.top - 1.5 * GAP - mat.height)
    return [*near[own::-1], *far, *near[:own:-1]]


def _with_label(box: Extent) -> Extent:
    return box._replace(height=box.height + _LABEL_HEIGHT / 2)


def _bounds(boxes: Mapping[str, Extent]) -> Extent:
    return Extent.around(boxes.values())


def _shifted(boxes: Mapping[str, Extent], right: float, down: float) -> dict[str, Extent]:
    return {name: box.shifted(right, down) for name, box in boxes.items()}


def vacant_point(within: Extent, size: Point, taken: Sequence[Extent]) -> Point:
    """The first place from the top left that is clear. A full area is covered again, lower."""
    step = size[0] + CARD_GAP, size[1] + CARD_GAP
    columns, rows = (max(1, int(within.size[axis] // step[axis])) for axis in (0, 1))
    first = Extent(
        within.left + CARD_GAP, within.centre[1] - (rows * step[1] - CARD_GAP) / 2, *size
    )
    places = [first.shifted(x * step[0], y * step[1]) for y in range(rows) for x in range(columns)]
    for place in places:
        if not any(map(place.overlaps, taken)):
            return place.centre
    layer, index = divmod(len(taken), len(places))
    return places[index].shifted(layer % 4 * size[0] / 5, layer % 4 * size[1] / 12).centre


def snap_points(snapping: Snapping, size: Point) -> Iterator[Point]:
    """From the board's centre. A grid has the cells that lie wholly on the board."""
    for x, y in (*snapping.places, *(_cells(snapping, size) if snapping.grid else ())):
        yield round(x - size[0] / 2, 1), round(y - size[1] / 2, 1)


def _cells(snapping: Snapping, size: Point) -> Iterator[Point]:
    cell, is_square = snapping.cell, snapping.grid == "square"
    # A grid of flat-topped hexagons is one of pointed ones, transposed.
    order = -1 if snapping.grid == "hex-flat" else 1
    width, height = size[::order]
    centred = ((width % cell + cell) / 2, (height % cell + cell) / 2)
    usual = centred if is_square else (width / 2, height / 2)
    origin = snapping.origin[::order] if snapping.origin else usual
    pitch, margin = cell if is_square else cell * math.sqrt(3) / 2, cell / 2 - 1

    def steps(start: float, step: float, length: float) -> range:
        last = math.floor((length - margin - start) / step)
        return range(math.ceil((margin - start) / step), last + 1)

    for row in steps(origin[1], pitch, height):
        start = origin[0] + (0 if is_square else row % 2 * cell / 2)
        for column in steps(start, cell, width):
            x, y = start + column * cell, origin[1] + row * pitch
            yield (x, y) if order == 1 else (y, x)
