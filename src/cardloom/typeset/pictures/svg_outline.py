"""The one closed outline that an SVG draws, for a cut. Import this on use.

It is read from the PDF that the SVG is drawn to, where shapes, units, `use`, styles and transforms
have all become plain paths.
"""

from __future__ import annotations

import io
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product
from typing import Final

import pikepdf

from cardloom.deck.cuts import Segment, TracedOutline
from cardloom.typeset import path_ops
from cardloom.typeset.geometry import IDENTITY, Box, Matrix, scaling, translation
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.pictures.art import PictureError
from cardloom.typeset.pictures.raster import is_markup
from cardloom.typeset.pictures.svg.parsing import parse_svg
from cardloom.typeset.pictures.svg_parts import read_svg_part
from cardloom.typeset.pictures.vector import read_svg

MAX_CUT_SEGMENTS: Final = 5000
MAX_CUT_SHAPES: Final = 100
_MAX_CONTENT = 500 * MAX_CUT_SEGMENTS
"""Bytes of PDF operators: ten times what the most nodes take."""
_MAX_CROSSINGS = 10_000
_SIZE = 1000.0
"""Outlines are compared with the page scaled to this."""
_MAX_REACH = 1000 * _SIZE
_GAP = 0.005
"""Ends this near, as a share of the drawing's size, are joined."""
_SLIVER = 0.001
"""A smaller share of the area is rounding, or a kink too small to cut."""
_SHAPES = frozenset(("path", "rect", "circle", "ellipse", "polygon", "polyline", "use"))
_PAINTS = frozenset(("f", "F", "f*", "S", "s", "B", "B*", "b", "b*"))


@lru_cache(maxsize=32)
def trace_svg(data: bytes, element: str | None) -> TracedOutline:
    """Of the whole SVG, or of one element. Raises PictureError with the reason and the cure."""
    if not is_markup(data):
        raise PictureError("it is not an SVG; draw the outline in Inkscape, and save it as SVG")
    art = read_svg(data, None) if element is None else read_svg_part(data, element, None)
    page = Box(0, 0, _SIZE * min(art.aspect, 1), _SIZE / max(art.aspect, 1))
    drawn = _drawn_on(page, art.pdf)
    if not drawn:
        raise PictureError(
            "it draws no outline; draw a shape with a fill or a stroke, and turn text into paths"
        )
    if any(map(_is_scribble, drawn)):
        raise _crosses_itself()
    whole = path_ops.bounds(Outline(s for each in drawn for s in each.segments))
    gap = _GAP * max(whole.width, whole.height)
    contours = sorted(_joined(drawn, gap), key=lambda each: -math.prod(path_ops.bounds(each)[2:]))
    outline, inside = _closed(contours[0], gap), 0
    for number, contour in enumerate(contours[1:], 2):
        if not path_ops.difference(
            path_ops.stroked(contour, gap), path_ops.grown(outline, gap)
        ).segments:
            inside += 1
        elif number - inside > MAX_CUT_SHAPES:
            cure = _one_shape_cure(data)
            raise PictureError(f"it draws over {MAX_CUT_SHAPES} shapes, and a piece is one; {cure}")
        else:
            outline = path_ops.union(outline, _closed(contour, gap))
    parts = list(_subpaths(outline))
    pieces = [part for part in parts if len(parts) == 1 or path_ops.area(part) > 0]
    piece = max(pieces, key=path_ops.area)
    # What lies in a hole of the piece is within its edge, and a speck is no piece.
    least = _SLIVER * abs(path_ops.area(piece))
    if others := sum(path_ops.area(path_ops.difference(each, piece)) > least for each in pieces):
        raise PictureError(
            f"it draws {others + 1} separate shapes, and a piece is one; {_one_shape_cure(data)}"
        )
    box = path_ops.bounds(piece)
    at_origin = piece.transformed(translation(-box.x, -box.y))
    return TracedOutline(at_origin.segments, box.width, box.height, inside + len(parts) - 1)


def _one_shape_cure(data: bytes) -> str:
    shapes = (each for each in parse_svg(data).iter() if each.tag.rpartition("}")[2] in _SHAPES)
    ids = [f"`#{name}`" for each in shapes if (name := each.get("id"))]
    choose = "give one an id and add `#ID` to the name"
    if len(ids) > 1:
        choose = f"choose one by adding its id to the name, such as {' or '.join(ids[:3])}"
    return f"draw one outline round them all, or {choose}"


def _drawn_on(page: Box, pdf: bytes) -> list[Outline]:
    """Each distinct subpath that shows on the page, but for a background that fills it."""
    found: dict[Outline, Box] = {}
    segments = 0
    with pikepdf.open(io.BytesIO(pdf)) as document:
        first = document.pages[0]
        side = float(first.mediabox[2])
        to_page = scaling(page.width / side, -page.height / side).then(translation(0, page.height))
        for path in _painted(first.obj, to_page):
            for each in _subpaths(path):
                if each in found or len(each.segments) < 2:
                    continue
                segments += len(each.segments)
                if segments > MAX_CUT_SEGMENTS:
                    raise _too_many_nodes()
                if not all(abs(number) < _MAX_REACH for number in each.hull()):
                    raise _too_far()
                found[each] = path_ops.bounds(each)
    shown = [each for each, box in found.items() if box.meets(page) and max(box[2:]) > 0]
    return [each for each in shown if not _fills(each, page)] or shown


def _too_many_nodes() -> PictureError:
    return PictureError(
        f"it has over {MAX_CUT_SEGMENTS:,} nodes; keep only the outline, and "
        "simplify it (in Inkscape, Path > Simplify)"
    )


def _too_far() -> PictureError:
    return PictureError("it reaches far off its page; fit the page to the drawing")


def _fills(outline: Outline, page: Box) -> bool:
    is_large = path_ops.bounds(outline).holds(page.grown(-1))
    if not is_large or not abs(path_ops.area(outline)):
        return False
    return not path_ops.difference(rectangle(page.grown(-1)), outline).segments


def _painted(content: pikepdf.Object, outer: Matrix) -> Iterator[Outline]:
    matrices = [outer]
    path: list[Segment] = []
    if len(content.get("/Contents", content).read_bytes()) > _MAX_CONTENT:
        raise _too_many_nodes()
    for instruction in pikepdf.parse_content_stream(content):
        operator, operands = str(instruction.operator), instruction.operands
        # A number too large for PDF is read as nothing, and so is a form that has one.
        if any(each is None for each in operands):
            raise _too_far()
        if operator == "q":
            matrices.append(matrices[-1])
        elif operator == "Q":
            matrices.pop()
        elif operator == "cm":
            matrices[-1] = Matrix(*map(float, operands)).then(matrices[-1])
        elif operator in ("m", "l", "c", "h"):
            path.append(("Z" if operator == "h" else operator.upper(), tuple(map(float, operands))))
        elif operator == "re":
            path += rectangle(Box(*map(float, operands))).segments
        elif operator in _PAINTS or operator == "n":
            if operator != "n":
                yield Outline(path).transformed(matrices[-1])
            path = []
        elif operator == "Do":
            if (form := content.Resources.XObject.get(str(operands[0]))) is None:
                raise _too_far()
            if form.Subtype == "/Form":
                matrix = Matrix(*map(float, form.Matrix)) if "/Matrix" in form else IDENTITY
                yield from _painted(form, matrix.then(matrices[-1]))


def _subpaths(outline: Outline) -> Iterator[Outline]:
    starts = [at for at, (command, _) in enumerate(outline.segments) if command == "M"]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield Outline(outline.segments[start:end])


def _is_closed(contour: Outline, gap: float) -> bool:
    (_, start), *_, (command, end) = contour.segments
    return command == "Z" or (len(contour.segments) > 2 and math.dist(start, end[-2:]) <= gap)


def _joined(contours: list[Outline], gap: float) -> Iterator[Outline]:
    """CAD programs export an outline as loose lines and arcs, in any order and direction."""
    yield from (each for each in contours if _is_closed(each, gap))
    loose = dict(enumerate(each for each in contours if not _is_closed(each, gap)))
    # Ends by squares as wide as the gap, so that only those nearby are compared.
    squares = defaultdict(list)
    for index, each in loose.items():
        for at in (0, -1):
            x, y = point = each.segments[at][1][-2:]
            squares[x // gap, y // gap].append((point, index, at))
    while loose:
        chain = loose.popitem()[1]
        for _ in ("one end", "the other"):
            while loose:
                x, y = end = chain.segments[-1][1][-2:]
                near = (
                    (math.dist(end, point), index, at)
                    for across, down in product((-1, 0, 1), repeat=2)
                    for point, index, at in squares[x // gap + across, y // gap + down]
                    if index in loose
                )
                distance, index, at = min(near, default=(math.inf, 0, 0))
                if distance > gap or distance > math.dist(end, chain.segments[0][1]):
                    break
                following = loose.pop(index).reversed() if at else loose.pop(index)
                chain += Outline(following.segments[1:])
            chain = chain.reversed()
        yield chain


def _closed(contour: Outline, gap: float) -> Outline:
    if not _is_closed(contour, gap):
        raise PictureError(
            "its outline is open; join the two ends (in Inkscape, select both nodes and press "
            "Shift+J), or end the path with Z"
        )
    if contour.segments[-1][0] != "Z":
        contour += Outline([("Z", ())])
    enclosed = path_ops.even_odd_area(contour)
    if enclosed < gap**2:
        raise PictureError("its outline encloses nothing; draw a shape, not a line")
    if abs(abs(path_ops.area(contour)) - enclosed) > _SLIVER * enclosed:
        raise _crosses_itself()
    return contour


def _is_scribble(contour: Outline) -> bool:
    """Clipper's work grows with the crossings, of which a few thousand nodes can make millions."""
    points = [complex(*numbers[-2:]) for _, numbers in contour.segments if numbers]
    if math.comb(len(points), 2) <= _MAX_CROSSINGS:
        return False
    import numpy as np

    nodes, crossings = np.array(points), 0
    for index, (start, end) in enumerate(pairwise(points)):
        # Seen from this line, which then runs along the real axis from 0 to `length`.
        later = (nodes[index + 2 :] - start) * (end - start).conjugate()
        length = abs(end - start) ** 2
        (at,) = np.nonzero(later.imag[:-1] * later.imag[1:] < 0)
        a, b = later[at], later[at + 1]
        meets = (a.real * b.imag - b.real * a.imag) / (b.imag - a.imag)
        crossings += int(np.count_nonzero((meets > 0) & (meets < length)))
        if crossings > _MAX_CROSSINGS:
            return True
    return False


def _crosses_itself() -> PictureError:
    return PictureError(
        "its outline crosses itself; move the nodes apart, or merge it into one shape "
        "(in Inkscape, Path > Union)"
    )
