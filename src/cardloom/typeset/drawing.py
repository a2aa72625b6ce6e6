"""A laid-out face. Writers place these items and measure nothing."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from cardloom.deck.colors import WHITE
from cardloom.typeset.geometry import IDENTITY, Box, Matrix
from cardloom.typeset.outlines import Outline, rectangle

if TYPE_CHECKING:
    from cardloom.typeset.fonts.font import Word
    from cardloom.typeset.pictures import Art


class Gradient(NamedTuple):
    """A linear fade between two points, constant beyond them."""

    start_color: str
    end_color: str
    start: tuple[float, float]
    end: tuple[float, float]


Paint = str | Gradient


class Stroke(NamedTuple):
    """A line centred on an outline. A `dash` of zero is solid."""

    paint: Paint
    width: float
    dash: float = 0.0
    round: bool = False
    """Round joins and ends, rather than mitred joins and square-cut ends."""
    gap: float | None = None
    """The space between dashes, if it is not as long as they are."""


class Path(NamedTuple):
    """An outline, filled and then stroked."""

    outline: Outline
    fill: Paint | None
    stroke: Stroke | None = None
    even_odd: bool = False


class Glyphs(NamedTuple):
    """Words of one font set end to end, left to right, from (x, y) on the baseline.

    With no fill they are invisible, but a reader can still select and search them.
    """

    words: tuple[Word, ...]
    x: float
    y: float
    size: float
    fill: str | None


class Picture(NamedTuple):
    """The whole of a picture, stretched over a box. The tint multiplies its channels."""

    art: Art
    box: Box
    tint: str = "#ffffff"


class Layer(NamedTuple):
    """Items in coordinates of their own, which `clip` is in too. They fade as one."""

    items: tuple[Item, ...]
    matrix: Matrix = IDENTITY
    clip: Outline | None = None
    opacity: float = 1.0


class Decoration(Layer):
    """A layer that a print which saves ink leaves out."""

    __slots__ = ()


class Shadow(Decoration):
    """It casts no shadow of its own."""

    __slots__ = ()


class DieLine(Layer):
    """Stroked paths that show where to cut or fold. A press file has them as a spot colour."""

    __slots__ = ()
    kind = "cut"


class FoldLine(DieLine):
    __slots__ = ()
    kind = "fold"


Item = Path | Glyphs | Picture | Layer


_MAY_HOLD_ART = frozenset({Picture, Layer, Decoration, Shadow})


def may_hold_art(layer: Layer) -> bool:
    """A quick test, which spares a search for pictures most layers."""
    return not _MAY_HOLD_ART.isdisjoint(map(type, layer.items))


def is_blank(items: Iterable[Item]) -> bool:
    """Whether they put no ink on the paper."""
    return all(
        is_blank(item.items)
        if isinstance(item, Layer)
        else isinstance(item, Path) and item.fill in (None, WHITE) and not item.stroke
        for item in items
    )


@dataclass(frozen=True, eq=False)
class Drawing:
    """A face in mm from the cut card's top left. Equal faces share one Drawing object.

    Writers show it on white, clipped to the card grown by `bleed`.
    """

    width: float
    height: float
    items: tuple[Item, ...]
    bleed: float = 0.0
    cut: Outline | None = None
    """A shaped piece's edge, as this side sees it. The items are already clipped to `paper`."""

    @property
    def extent(self) -> Box:
        return Box(0.0, 0.0, self.width, self.height).grown(self.bleed)

    @property
    def paper(self) -> Outline:
        """The edge of the piece with its bleed."""
        if self.cut is None:
            return rectangle(self.extent)
        from cardloom.typeset.path_ops import grown

        return grown(self.cut, self.bleed)
