"""Cut and safe lines over a face, to check it before paying for a print run."""

from __future__ import annotations

from dataclasses import replace

from cardloom.deck.colors import WHITE
from cardloom.typeset.drawing import Drawing, Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import rectangle

CUT_COLOR, SAFE_COLOR = "#e6002e", "#0066ff"
_LINE = 0.2


def proof(drawing: Drawing, cut_size: tuple[float, float], safe_margin: float) -> Drawing:
    """A red line on the cut, a dashed blue one round the safe zone, and a tint over the bleed."""
    width, height = cut_size
    card = Box((drawing.width - width) / 2, (drawing.height - height) / 2, width, height)
    overlay: list[Item] = []
    if drawing.bleed:
        waste = Path(rectangle(drawing.extent) + rectangle(card), WHITE, even_odd=True)
        overlay.append(Layer((waste,), opacity=0.4))
    # With no bleed, half of a line on the cut would fall off the face.
    cut = card if drawing.bleed else card.grown(-_LINE / 2)
    lines = (
        (cut, Stroke(CUT_COLOR, _LINE)),
        (card.grown(-safe_margin), Stroke(SAFE_COLOR, _LINE, dash=1.5, gap=1.0)),
    )
    for box, stroke in lines:
        if not box.is_empty:
            halo = stroke._replace(paint=WHITE, width=2 * _LINE)
            overlay += Path(rectangle(box), None, halo), Path(rectangle(box), None, stroke)
    return replace(drawing, items=(*drawing.items, *overlay))
