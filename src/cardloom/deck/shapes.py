"""The shapes of a card face. This one table feeds the checker, the dump and the reference.

Lengths are grid units and angles are degrees clockwise. A paint of None draws nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Final, NamedTuple, Self, cast

from cardloom.deck.colors import BLACK, WHITE
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Span
from cardloom.deck.properties import Takes, prop
from cardloom.deck.runs import Run

PIVOTS: Final = {
    f"{vertical}_{horizontal}": (across / 2, down / 2)
    for down, vertical in enumerate(("top", "center", "bottom"))
    for across, horizontal in enumerate(("left", "center", "right"))
}
"""Each pivot's share of the way across and down its shape's box."""

FONTS: Final = tuple(
    family + style
    for family in ("geist", "garamond", "courier")
    for style in ("", "_bold", "_italic", "_bold_italic")
)
UNLISTED_ICONS: Final = ("ROCK", "PAPER", "SCISSORS")
"""Dicier draws these, and so do we, but the language does not list them: they warn."""
ICON_STYLES: Final = (
    *(
        f"{form}_{weight}"
        for form in ("flat", "block", "round")
        for weight in ("dark", "light", "heavy")
    ),
    "pixel",
)


class Origin(NamedTuple):
    """Where a shape comes from, for messages."""

    span: Span | None = None
    label: str = ""
    columns: tuple[str, ...] = ()
    """The columns that feed its `text`, `code`, `src` or `data`, the main one first."""
    styled_by: str = ""
    """The first column that feeds any of its properties."""


class Obstacle(NamedTuple):
    """A polygon, in a TextBox's own coordinates, that its lines stay `gap` away from."""

    corners: tuple[tuple[float, float], ...]
    gap: float


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Shape:
    """Shapes share their methods where they can, since generating each one slows start-up."""

    kind: ClassVar[str]
    extension: ClassVar[bool] = False
    has_body: ClassVar[bool] = False
    """Whether a script writes other shapes inside it."""

    x: float = prop(Takes.ACROSS, "Where the pivot lands, from the left")
    y: float = prop(Takes.DOWN, "Where the pivot lands, from the top")
    rotate: float = prop(Takes.NUMBER, "Degrees clockwise about (x, y)", 0.0)
    opacity: float = prop(Takes.NUMBER, "From 0 (unseen) to 1", 1.0, extension=True)
    shadow: str | None = prop(Takes.PAINT, "The colour of its shadow", None, extension=True)
    shadow_x: float = prop(Takes.NUMBER, "How far right the shadow falls", 0.15, extension=True)
    shadow_y: float = prop(Takes.NUMBER, "How far down the shadow falls", 0.15, extension=True)
    shadow_blur: float = prop(
        Takes.NUMBER, "How far the shadow's edge fades", 0.0, extension=True, least=0
    )
    shadow_opacity: float = prop(Takes.NUMBER, "From 0 (unseen) to 1", 0.6, extension=True)
    keep_clear: float | None = prop(
        Takes.NUMBER, "A TextBox flows round it, this far away", None, extension=True, least=0
    )
    origin: Origin = field(default=Origin(), compare=False, repr=False)

    @classmethod
    def from_checked(cls, values: dict[str, Any]) -> Self:
        """Far quicker than a frozen `__init__`, since the class supplies the defaults."""
        shape = object.__new__(cls)
        vars(shape).update(values)
        return shape

    def __eq__(self, other: object) -> bool:
        values_of = _values_of(type(self))
        return type(other) is type(self) and values_of(self) == values_of(other)

    def __hash__(self) -> int:
        return hash(_values_of(type(self))(self))

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"


def _compared_fields(shape: type) -> Callable[[object], object]:
    return attrgetter(*(each.name for each in fields(shape) if each.compare))


_values_of: Callable[[type], Callable[[object], object]] = cache(_compared_fields)


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Boxed(Shape):
    """A shape that is placed by a point of its box."""

    pivot: str = prop(Takes.WORD, "The point put at (x, y)", "top_left", words=tuple(PIVOTS))


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Outlined(Shape):
    """A shape that may have a stroke."""

    stroke: str | None = prop(Takes.PAINT, "The outline's colour", None, extension=True)
    stroke_width: float = prop(Takes.NUMBER, "The outline's thickness", 0.1, extension=True)
    dash: float = prop(Takes.NUMBER, "Length of dashes and gaps; 0 is solid", 0.0, extension=True)


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Painted(Outlined):
    """A shape with a fill."""

    color: str | None = prop(Takes.PAINT, "The fill")
    gradient_to: str | None = prop(Takes.COLOR, "Fade `color` into this", None, extension=True)
    gradient_angle: float = prop(
        Takes.NUMBER, "The fade's direction: 0 is rightward, 90 downward", 90.0, extension=True
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rectangle(Painted, Boxed):
    """A box."""

    kind = "rectangle"
    width: float = prop(Takes.ACROSS, "Its width")
    height: float = prop(Takes.DOWN, "Its height")
    radius: float = prop(Takes.NUMBER, "Rounds the corners", 0.0, extension=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Ellipse(Painted, Boxed):
    """An oval or circle that fills its box."""

    kind = "ellipse"
    extension = True
    width: float = prop(Takes.ACROSS, "Its width")
    height: float = prop(Takes.DOWN, "Its height")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Line(Painted):
    """A straight line from (x, y)."""

    kind = "line"
    extension = True
    to_x: float = prop(Takes.ACROSS, "Where it ends, from the left")
    to_y: float = prop(Takes.DOWN, "Where it ends, from the top")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Polygon(Painted, Boxed):
    """A regular polygon or a star, with a corner at the top."""

    kind = "polygon"
    extension = True
    size: float = prop(Takes.ACROSS, "The diameter of the circle through its corners")
    sides: float = prop(Takes.NUMBER, "How many sides, or a star's points: 3 to 360")
    inner: float | None = prop(Takes.NUMBER, "Makes a star: its inner radius, 0 to 1", None)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class FreePath(Painted):
    """A polygon through any points, or an SVG path."""

    kind = "path"
    extension = True
    x: float = prop(Takes.ACROSS, "Where its origin lands, from the left", 0.0)
    y: float = prop(Takes.DOWN, "Where its origin lands, from the top", 0.0)
    points: str = prop(Takes.TEXT, "Corners, as `0,0 4,0 2,3`, or SVG path data")
    width: float | None = prop(Takes.ACROSS, "Scales it to this width", None, least=0)
    height: float | None = prop(Takes.DOWN, "Scales it to this height", None, least=0)


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Lettering(Boxed):
    """A shape that shows text."""

    size: float = prop(Takes.ACROSS, "The font size (its em)")
    text: str = prop(Takes.MARKUP, "What it says")
    runs: tuple[Run, ...]
    font: str = prop(Takes.FONT, "The typeface", "geist", words=FONTS)
    letter_spacing: float = prop(Takes.NUMBER, "Added after each letter", 0.0, extension=True)
    small_caps: bool = prop(Takes.BOOL, "Sets it in small capitals", False, extension=True)
    curly_quotes: bool = prop(Takes.BOOL, "Curls straight quotation marks", False, extension=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Text(Lettering, Painted):
    """One line of text."""

    kind = "text"
    color: str | None = prop(Takes.PAINT, "The letters' colour", BLACK)
    max_width: float | None = prop(Takes.ACROSS, "Shrinks it to fit this", None, extension=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TextBox(Lettering, Outlined):
    """Text wrapped into a box."""

    kind = "text_box"
    width: float = prop(Takes.ACROSS, "Its width")
    height: float | None = prop(Takes.DOWN, "Its height; `auto` in a Row or Column", auto=True)
    color: str | None = prop(Takes.PAINT, "The letters' colour", BLACK)
    align: str = prop(
        Takes.WORD, "Lines' alignment", "left", words=("left", "middle", "right", "justify")
    )
    valign: str = prop(
        Takes.WORD, "Where the lines sit", "top", words=("top", "middle", "bottom"), extension=True
    )
    line_height: float = prop(Takes.LITERAL, "Baseline to baseline, in sizes", 1.3)
    overflow: str = prop(Takes.WORD, "What too much text does", "clip", words=("clip", "shrink"))
    min_size: float | None = prop(
        Takes.NUMBER, "How far `shrink` may go, if not to 60%", None, extension=True
    )
    paragraph_spacing: float = prop(Takes.NUMBER, "Added between paragraphs", 0.0, extension=True)
    hanging_indent: float = prop(
        Takes.NUMBER, "Indents a paragraph's later lines", 0.0, extension=True, least=0
    )
    bullet: str = prop(
        Takes.TEXT, "Makes a list of the lines that start with `- ` or `1. `", "", extension=True
    )
    bullet_runs: tuple[Run, ...] = ()
    hyphenate: bool = prop(Takes.BOOL, "Hyphenates to fill each line", False, extension=True)
    obstacles: tuple[Obstacle, ...] = ()
    """What its lines flow round. The typesetter fills this in."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Icon(Painted, Boxed):
    """A die, suit or other symbol."""

    kind = "icon"
    size: float = prop(Takes.ACROSS, "Its height")
    code: str = prop(Takes.TEXT, "An icon code, or `icon:NAME`")
    color: str | None = prop(Takes.PAINT, "Its colour", BLACK)
    style: str = prop(Takes.WORD, "How it is drawn", "flat_dark", words=ICON_STYLES)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Image(Outlined, Boxed):
    """A picture."""

    kind = "image"
    width: float | None = prop(Takes.ACROSS, "Its width; `auto` follows the picture", auto=True)
    height: float | None = prop(Takes.DOWN, "Its height; `auto` follows the picture", auto=True)
    src: str = prop(Takes.TEXT, "`asset:NAME` or a web address")
    fit: str = prop(
        Takes.WORD, "How it fills the box", "contain", words=("contain", "cover", "stretch")
    )
    color: str = prop(Takes.COLOR, "A tint; white leaves it as it is", WHITE)
    radius: float = prop(Takes.NUMBER, "Rounds the corners", 0.0, extension=True)
    focus_x: float = prop(Takes.NUMBER, "What cropping keeps: 0 left, 1 right", 0.5, extension=True)
    focus_y: float = prop(Takes.NUMBER, "What cropping keeps: 0 top, 1 bottom", 0.5, extension=True)
    zoom: float = prop(Takes.NUMBER, "Enlarges it about its focus", 1.0, extension=True, least=0.01)
    trim: bool = prop(Takes.BOOL, "Cuts off its blank margins first", False, extension=True)
    fallback: str = prop(Takes.TEXT, "Shown if `src` is empty or missing", "", extension=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Qr(Boxed):
    """A QR code, with its quiet zone."""

    kind = "qr"
    size: float = prop(Takes.ACROSS, "Its side")
    data: str = prop(Takes.TEXT, "What it encodes")
    color: str = prop(Takes.COLOR, "The dark squares", BLACK)
    background: str = prop(Takes.COLOR, "The light squares", WHITE)
    level: str = prop(Takes.WORD, "Error correction, least to most", "m", words=tuple("lmqh"))


@dataclass(frozen=True, kw_only=True, init=False, eq=False, repr=False)
class Container(Shape):
    """A shape that holds others."""

    extension = True
    has_body = True
    children: tuple[Shape, ...]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Group(Container):
    """Moves, turns, scales and fades its children as one. Their origin is its (x, y)."""

    kind = "group"
    x: float = prop(Takes.ACROSS, "Where its origin lands, from the left", 0.0)
    y: float = prop(Takes.DOWN, "Where its origin lands, from the top", 0.0)
    scale: float = prop(Takes.NUMBER, "Enlarges it about (x, y)", 1.0)
    clip: bool = prop(Takes.BOOL, "Cuts its children to the first one", False, extension=True)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Row(Container, Boxed):
    """Sets its children side by side. A child needs no `x` or `y`; given, they nudge it."""

    kind = "row"
    gap: float = prop(Takes.NUMBER, "The space between children", 0.0)
    align: str = prop(Takes.WORD, "How they line up", "top", words=("top", "middle", "bottom"))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Column(Container, Boxed):
    """Sets its children one under another. A child needs no `x` or `y`; given, they nudge it."""

    kind = "column"
    gap: float = prop(Takes.NUMBER, "The space between children", 0.0)
    align: str = prop(Takes.WORD, "How they line up", "left", words=("left", "middle", "right"))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class BlankCard(Rectangle):
    """What a Miniature's face is drawn on."""

    cut: Cut | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Miniature(Container, Boxed):
    """A face of another card, as a picture."""

    kind = "miniature"
    has_body = False
    width: float = prop(Takes.ACROSS, "Its width; its height follows the card")
    key: str = prop(Takes.TEXT, "That card's key, which is usually its name")
    deck: str = prop(Takes.TEXT, "The name of its Card block, if not this one", "")
    side: str = prop(Takes.WORD, "Which face", "front", words=("front", "back"))
    radius: float = prop(Takes.NUMBER, "Rounds the corners", 0.0)

    @property
    def paper(self) -> BlankCard:
        """Its first child: the blank card, in that card's own units."""
        return cast(BlankCard, self.children[0])


def word_for(shape: type[Shape]) -> str:
    """What a script calls it."""
    return shape.kind.title().replace("_", "")


SHAPES: Final[dict[str, type[Shape]]] = {
    word_for(shape): shape
    for shape in (
        *(Rectangle, Ellipse, Line, Polygon, FreePath, Text, TextBox, Icon, Image, Qr),
        *(Group, Row, Column, Miniature),
    )
}
"""Shapes by the word that a script uses."""

Face = tuple[Shape, ...]
