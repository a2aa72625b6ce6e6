"""Cut and safe lines over a face, to check it before paying for a print run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cardloom.deck.colors import WHITE
from cardloom.typeset.drawing import Drawing, Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, rectangle

CUT_COLOR, SAFE_COLOR = "#e6002e", "#0066ff"
_LINE = 0.2
_CUT, _SAFE = Stroke(CUT_COLOR, _LINE), Stroke(SAFE_COLOR, _LINE, dash=1.5, gap=1.0)


def proof(drawing: Drawing, cut_size: tuple[float, float], safe_margin: float) -> Drawing:
    """A red line on the cut, a dashed blue one round the safe zone, and a tint over the bleed."""
    width, height = cut_size
    card = Box((drawing.width - width) / 2, (drawing.height - height) / 2, width, height)
    if drawing.cut:
        return replace(drawing, items=(*drawing.items, *_round_cut(drawing, safe_margin)))
    overlay: list[Item] = []
    if drawing.bleed:
        waste = Path(rectangle(drawing.extent) + rectangle(card), WHITE, even_odd=True)
        overlay.append(Layer((waste,), opacity=0.4))
    # With no bleed, half of a line on the cut would fall off the face.
    cut = card if drawing.bleed else card.grown(-_LINE / 2)
    lines = ((cut, _CUT), (card.grown(-safe_margin), _SAFE))
    for box, stroke in lines:
        if not box.is_empty:
            overlay += _with_halo(rectangle(box), stroke)
    return replace(drawing, items=(*drawing.items, *overlay))


def _round_cut(drawing: Drawing, safe_margin: float) -> Iterator[Item]:
    from cardloom.typeset.path_ops import grown

    assert drawing.cut
    if drawing.bleed:
        yield Layer((Path(drawing.paper + drawing.cut, WHITE, even_odd=True),), opacity=0.4)
    yield from _with_halo(grown(drawing.cut, 0.0 if drawing.bleed else -_LINE / 2), _CUT)
    if (safe := grown(drawing.cut, -safe_margin)).segments:
        yield from _with_halo(safe, _SAFE)


def _with_halo(outline: Outline, stroke: Stroke) -> tuple[Item, Item]:
    halo = stroke._replace(paint=WHITE, width=2 * _LINE)
    return Path(outline, None, halo), Path(outline, None, stroke)
