"""Faces to drawings, with a cache of each distinct shape and face."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.cards import Grid
from cardloom.deck.shapes import (
    Ellipse,
    Face,
    FreePath,
    Group,
    Image,
    Miniature,
    Origin,
    Polygon,
    Rectangle,
    Shape,
)
from cardloom.typeset.bleed import edge_in_bleed, extend_into_bleed
from cardloom.typeset.checks import Mark, PrintFinding, Standards, check_legibility, check_shape
from cardloom.typeset.drawing import Drawing, Item, Layer, Path, Picture
from cardloom.typeset.flow import flowed, has_obstacle
from cardloom.typeset.geometry import IDENTITY, Box, Matrix, scaling
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.paint import stroke_of
from cardloom.typeset.pictures import VectorArt
from cardloom.typeset.pieces import Materials, Placed
from cardloom.typeset.shapes import place
from cardloom.typeset.shapes.figures import edge_of

if TYPE_CHECKING:
    from cardloom.typeset.checks.bleed import Coverage


class SetFace(NamedTuple):
    drawing: Drawing
    findings: tuple[PrintFinding, ...]


class _ShapeLayout(NamedTuple):
    layer: Layer
    marks: list[Mark]
    coverages: list[Coverage]
    findings: list[PrintFinding]


class Typesetter:
    """Draws and checks the faces of cards that share a grid and a cut."""

    def __init__(
        self,
        grid: Grid,
        materials: Materials,
        bleed: float,
        standards: Standards,
        cut: Outline | None = None,
    ) -> None:
        self._card = Box(0.0, 0.0, grid.width_mm, grid.height_mm)
        self._cut, self._edges = cut, self._card
        if cut:
            from cardloom.typeset.cut_edge import cut_bounds

            self._edges = cut_bounds(cut)
        self._to_mm = scaling(grid.width_mm / grid.x_units, grid.height_mm / grid.y_units)
        self._materials = materials
        self._bleed = bleed
        self._standards = standards
        self._shapes: dict[tuple[Shape, Origin], _ShapeLayout] = {}
        self._by_id: dict[int, tuple[Shape, _ShapeLayout]] = {}
        self._has_obstacles = False
        self._faces: dict[tuple[int, ...], SetFace] = {}

    def set(self, face: Face) -> SetFace:
        shapes = [self._set_shape(shape) for shape in face]
        # Equal shapes share one _ShapeLayout, which `_shapes` keeps alive.
        key = tuple(map(id, shapes))
        if key not in self._faces:
            if self._has_obstacles and any(map(has_obstacle, face)):
                shapes = [self._set_shape(shape) for shape in flowed(face, self._materials)]
            layer = Layer(tuple(shape.layer for shape in shapes), self._to_mm)
            drawing = Drawing(self._card.width, self._card.height, (layer,), self._bleed, self._cut)
            if self._cut:
                drawing = replace(drawing, items=(Layer((layer,), clip=drawing.paper),))
            findings = [finding for shape in shapes for finding in shape.findings]
            findings += check_legibility([mark for shape in shapes for mark in shape.marks])
            if coverages := [each for shape in shapes for each in shape.coverages]:
                from cardloom.typeset.checks.bleed import check_bleed

                findings += check_bleed(coverages)
            self._faces[key] = SetFace(drawing, tuple(findings))
        return self._faces[key]

    def _set_shape(self, shape: Shape) -> _ShapeLayout:
        # Cards mostly hold the very same shapes, and an id is far quicker to hash.
        if known := self._by_id.get(id(shape)):
            return known[1]
        key = shape, shape.origin
        done = self._shapes.get(key)
        if done is None:
            self._has_obstacles = self._has_obstacles or has_obstacle(shape)
            marks: list[Mark] = []
            layer = self._layer(place(shape, self._materials), self._to_mm, 1.0, marks)
            findings = [
                f
                for mark in marks
                for f in check_shape(mark, self._card, self._standards, self._cut)
            ]
            done = self._shapes[key] = _ShapeLayout(layer, marks, self._coverages(marks), findings)
        self._by_id[id(shape)] = shape, done
        return done

    def _miniature(self, shape: Miniature, box: Box, to_card: Matrix) -> tuple[Item, ...]:
        """Set as a small card, with no bleed. The card itself is where its faults are reported."""
        across, down = to_card.stretch
        grid = Grid(box.width * across, box.height * down, shape.paper.width, shape.paper.height)
        if min(grid) <= 0:
            return ()
        small = Typesetter(grid, self._materials, 0.0, self._standards).set(shape.children)
        in_units = Layer(small.drawing.items, scaling(1 / across, 1 / down))
        if cut := shape.paper.cut:
            to_box = scaling(box.width / cut.width_mm, box.height / cut.height_mm)
            in_units = Layer((in_units,), clip=Outline(cut.outline).transformed(to_box))
        return (Layer((in_units,), clip=rectangle(box, shape.radius)),)

    def _coverages(self, marks: list[Mark]) -> list[Coverage]:
        thumbnail = self._standards.thumbnail
        if not (self._bleed and thumbnail):
            return []
        from cardloom.typeset.checks.bleed import coverage

        found = (coverage(mark, self._card, self._bleed, thumbnail, self._cut) for mark in marks)
        return list(filter(None, found))

    def _layer(
        self,
        placed: Placed,
        outer: Matrix,
        outer_opacity: float,
        marks: list[Mark],
        window: Box | None = None,
    ) -> Layer:
        """Turn a placed shape into a layer, adding what it shows to `marks`.

        `window` is the box, on the card, that the groups round it clip it to.
        """
        shape, piece, matrix = placed
        to_card = matrix.then(outer)
        opacity = min(max(shape.opacity, 0.0), 1.0)
        total_opacity = opacity * outer_opacity
        items = (
            self._miniature(shape, piece.box, to_card)
            if isinstance(shape, Miniature)
            else piece.items
        )
        if self._bleed and isinstance(shape, Rectangle | Image):
            items = extend_into_bleed(shape, piece, to_card, self._edges, self._bleed)
        elif self._bleed and self._cut and isinstance(shape, Ellipse | Polygon | FreePath):
            from cardloom.typeset.cut_edge import extend_past_cut

            items = extend_past_cut(items, to_card, self._cut, self._bleed)
        if any(isinstance(use.art, VectorArt) and use.art.redraw for use in piece.pictures):
            items = tuple(_with_hairlines(item, to_card) for item in items)
        if piece.children and isinstance(shape, Group) and shape.clip:
            items = self._clipped(piece.children, to_card, total_opacity, marks, window)
        elif piece.children:
            items = tuple(
                self._layer(child, to_card, total_opacity, marks, window)
                for child in piece.children
            )
        elif total_opacity > 0 and (items or piece.text):
            marks.append(Mark.of(shape, piece, items, to_card, total_opacity, window))
        if shape.shadow is None:
            return Layer(items, matrix, None, opacity)
        from cardloom.typeset.shadows import shadow_of

        body = Layer(items, matrix)
        shadow = shadow_of(shape, body, outer, self._card.grown(self._bleed))
        return Layer((shadow, body), IDENTITY, None, opacity)

    def _clipped(
        self,
        children: tuple[Placed, ...],
        to_card: Matrix,
        opacity: float,
        marks: list[Mark],
        window: Box | None,
    ) -> tuple[Item, ...]:
        """The first child, the others cut to its edge, and its outline again over them."""
        first, *others = children
        shape, piece, matrix = first
        clip = edge = edge_of(shape, piece.box)
        if self._bleed and isinstance(shape, Rectangle | Image):
            clip = edge_in_bleed(shape, piece.box, matrix.then(to_card), self._edges, self._bleed)
        clip = clip.transformed(matrix)
        inner = to_card.box(clip.hull())
        inner = window.overlap(inner) if window else inner
        items: list[Item] = [self._layer(first, to_card, opacity, marks, window)]
        inside = tuple(self._layer(each, to_card, opacity, marks, inner) for each in others)
        items.append(Layer(inside, clip=clip))
        if isinstance(shape, Rectangle | Ellipse | Polygon | FreePath) and (
            stroke := stroke_of(shape)
        ):
            items.append(Layer((Path(edge, None, stroke),), matrix, None, min(shape.opacity, 1.0)))
        return tuple(items)


def _with_hairlines(item: Item, to_mm: Matrix) -> Item:
    """Draw SVGs for their size on the card, which strokes that do not scale depend on."""
    if isinstance(item, Layer):
        inside = item.matrix.then(to_mm)
        return item._replace(items=tuple(_with_hairlines(each, inside) for each in item.items))
    if isinstance(item, Picture) and isinstance(item.art, VectorArt):
        across, down = to_mm.stretch
        return item._replace(art=item.art.at_size(across * item.box.width, down * item.box.height))
    return item
