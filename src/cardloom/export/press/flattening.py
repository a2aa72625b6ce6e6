"""Leaves back to items for the press: black overprinted and, for X-1a, transparency flattened.

A see-through leaf is replaced by an opaque patch of how it looks over what lies beneath: a flat
colour where that is enough, else pixels clipped to its outline. Whatever is painted later is
untouched. Text beneath a patch is painted again through its own outlines, so no letter's edge is
ever made of pixels.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from PIL import Image

from cardloom.deck.colors import Cmyk, Inks
from cardloom.export.pdf.images import MAX_DPI
from cardloom.export.pdf.spool import Spool
from cardloom.export.press.compositing import Window, composite, dpi_of, mask_of
from cardloom.export.press.inks import BLACK_INK, Press
from cardloom.export.press.leaves import (
    Fade,
    Leaf,
    Node,
    flat_inks,
    leaves_of,
    most_color,
    visible,
)
from cardloom.export.press.pictures import CmykArt
from cardloom.typeset.drawing import Glyphs, Item, Layer, Path, Picture
from cardloom.typeset.geometry import IDENTITY, Box
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.text.glyph_art import outline_of, word_paths

MIN_DPI: Final = 300
_MARGIN = 0.1
"""In mm. A patch's pixels reach past its outline, so that the outline alone is its edge."""

_Scene = Callable[[Sequence[Node]], Sequence[Node]]
"""Puts some nodes on top of all that has been painted, within the groups that are open."""


class Overprint(Layer):
    """Its inks leave the other plates as they are."""

    __slots__ = ()


class Flattener:
    def __init__(self, press: Press, spool: Spool, *, keeps_transparency: bool) -> None:
        self._spool = spool
        self._press = press
        self._keeps_transparency = keeps_transparency
        self._patches: dict[tuple[Leaf, Box, tuple[Node, ...]], list[Item]] = {}
        self._overprints: dict[Leaf, Item] = {}
        self._floods: dict[Leaf, Leaf] = {}

    def items(self, nodes: Sequence[Node], extent: Box, *, on_paper: bool) -> tuple[Item, ...]:
        """Black overprints only `on_paper`, where nothing else lies under these nodes."""
        made: list[Item] = []
        for index, node in enumerate(nodes):
            if isinstance(node, Leaf) and not node.has_alpha:
                overprints = on_paper and self._may_overprint(node, nodes[:index])
                made.append(self._overprinted(node) if overprints else node.placed)
            elif self._keeps_transparency:
                made.append(_live(node))
            else:
                made += self._flattened(node, _above(nodes[:index]), extent)
        return tuple(made)

    def _may_overprint(self, leaf: Leaf, under: Sequence[Node]) -> bool:
        if not (leaf.is_fine and leaf.stops == [BLACK_INK]):
            return False
        return self._press.holds(1 + most_color(visible(under, leaf.box), leaf.box))

    def _overprinted(self, leaf: Leaf) -> Item:
        return self._overprints.setdefault(leaf, Overprint((leaf.placed,)))

    def _flattened(self, node: Node, scene: _Scene, extent: Box) -> Iterator[Item]:
        if isinstance(node, Fade):
            for index, inner in enumerate(node.nodes):
                yield from self._flattened(inner, _within(scene, node, index), extent)
            return
        box = node.box.grown(_MARGIN).overlap(extent.grown(_MARGIN))
        if box.is_empty or not (node.stops or node.art):
            yield from [node.placed] if isinstance(node.item, Glyphs) else []
            return
        # What is just outside the leaf does not matter, unless pixels have to be made.
        inside = node.box.overlap(extent)
        whole = scene([self._flooded(node) if _has_outline(node) or node.stops else node])
        if node.stops and (inks := flat_inks(visible(whole, inside), inside)):
            yield node.place(_recolored(node.item, inks))
            return
        key = node, box, visible(whole, inside)
        if key not in self._patches:
            self._patches[key] = list(self._patch(*key))
        yield from self._patches[key]

    def _patch(self, leaf: Leaf, box: Box, shown: tuple[Node, ...]) -> Iterator[Item]:
        texts = [each for each in leaves_of(shown) if isinstance(each.item, Glyphs)]
        for text in (None, *texts):
            part = text.box.grown(_MARGIN).overlap(box) if text else box
            if part.is_empty:
                continue
            nodes = visible(self._without_text(shown, text), part)
            patch = self._filled(leaf, part, nodes)
            if patch and text:
                patch = text.clip(Layer((patch,), IDENTITY, _outline(text)))
            if patch:
                yield patch
        if isinstance(leaf.item, Glyphs):
            yield leaf.place(leaf.item._replace(fill=None))

    def _filled(self, leaf: Leaf, box: Box, nodes: tuple[Node, ...]) -> Item | None:
        """The nodes' colours, in the part of a box that a leaf covers."""
        if leaf.stops and (inks := flat_inks(nodes, box.grown(-_MARGIN))):
            item = _recolored(leaf.item, inks)
            if isinstance(item, Glyphs):
                return leaf.place(Layer(tuple(word_paths(item, item.fill))))
            return leaf.place(item)
        sharpest = max((dpi_of(each) for each in leaves_of(nodes) if each.art), default=0)
        window = Window.over(box, min(max(sharpest, MIN_DPI), MAX_DPI))
        if _has_outline(leaf) and not leaf.has_alpha:
            mask = None
        else:
            edges = window if leaf.art else Window.over(box, 2 * MAX_DPI)
            covered = mask_of(leaf, edges) or Image.new("L", (1, 1), 255)
            mask = covered.point([0] + [255] * 255 if leaf.art else [0] * 128 + [255] * 128, "1")
            if not mask.getbbox():
                return None
        picture = Picture(CmykArt(composite(nodes, window), mask, self._spool), box)
        return leaf.clip(
            Layer((picture,), IDENTITY, _outline(leaf) if _has_outline(leaf) else None)
        )

    def _without_text(self, nodes: Sequence[Node], flooded: Leaf | None) -> tuple[Node, ...]:
        kept: list[Node] = []
        for node in nodes:
            if isinstance(node, Fade):
                kept.append(Fade(node.opacity, self._without_text(node.nodes, flooded)))
            elif node is flooded:
                kept.append(self._flooded(node))
            elif not isinstance(node.item, Glyphs):
                kept.append(node)
        return tuple(kept)

    def _flooded(self, leaf: Leaf) -> Leaf:
        """Its paint spread over all of its box, for a patch that is then cut to its shape."""
        if leaf not in self._floods:
            box, item = leaf.box.grown(2 * _MARGIN), leaf.item
            if not isinstance(item, Picture):
                paint = item.stroke.paint if isinstance(item, Path) and item.stroke else item.fill
                item = Path(rectangle(box).transformed(leaf.matrix.inverse() or IDENTITY), paint)
            self._floods[leaf] = replace(leaf, item=item, clips=(), box=box, is_fine=False)
        return self._floods[leaf]


def _above(painted: Sequence[Node]) -> _Scene:
    return lambda nodes: [*painted, *nodes]


def _within(scene: _Scene, fade: Fade, index: int) -> _Scene:
    return lambda nodes: scene([Fade(fade.opacity, (*fade.nodes[:index], *nodes))])


def _live(node: Node) -> Item:
    if isinstance(node, Leaf):
        return node.placed
    return Layer(tuple(map(_live, node.nodes)), opacity=node.opacity)


def _has_outline(leaf: Leaf) -> bool:
    """Whether a clip can take its shape. A stroke or an even-odd fill needs a stencil."""
    return not (isinstance(leaf.item, Path) and (leaf.item.stroke or leaf.item.even_odd))


def _outline(leaf: Leaf) -> Outline:
    item = leaf.item
    if isinstance(item, Glyphs):
        return outline_of(item).transformed(leaf.matrix)
    return (item.outline if isinstance(item, Path) else rectangle(item.box)).transformed(
        leaf.matrix
    )


def _recolored(item: Path | Glyphs | Picture, inks: Inks) -> Path | Glyphs:
    assert not isinstance(item, Picture)
    if isinstance(item, Path) and item.stroke:
        return item._replace(stroke=item.stroke._replace(paint=Cmyk(inks)))
    return item._replace(fill=Cmyk(inks))
