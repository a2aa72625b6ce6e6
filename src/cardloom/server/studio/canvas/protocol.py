"""What the canvas and the server say to each other. Lengths on the card are in mm."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cardloom.server.studio.protocol import DisplayList, Integer, Point, Side, SpanInfo

Amount = Annotated[float, Meta(ge=-1e6, le=1e6)]
Factor = Annotated[float, Meta(ge=1e-4, le=1e4)]
Transform = tuple[float, float, float, float, float, float]
Control = Literal["number", "share", "switch", "color", "choice", "font", "text", "picture", "icon"]


class CanvasView(Struct):
    """What the page is looking at."""

    scripts: dict[str, str]
    """As the page has them, saved or not."""
    card: Integer
    side: Side
    selected: list[str]
    alone: bool = False
    """Whether edits must leave lets and styles as they are."""


class MoveShapes(Struct, tag="move"):
    by: dict[str, tuple[Amount, Amount]]


class ResizeShape(Struct, tag="resize"):
    id: str
    factors: tuple[Factor, Factor]
    fixed: tuple[Amount, Amount]
    """The point that stays, as shares of the way across and down the shape's box."""


class RotateShape(Struct, tag="rotate"):
    id: str
    degrees: Amount
    """Clockwise about its middle."""


class MoveLineEnd(Struct, tag="end"):
    id: str
    end: Literal[0, 1]
    by: tuple[Amount, Amount]


class SetProperty(Struct, tag="set"):
    ids: list[str]
    name: str
    to: Literal["value", "column", "formula", "default"]
    value: bool | Amount | str = ""


class AddShape(Struct, tag="add"):
    kind: str
    """A shape's word; or with a `column`, empty for the shape that suits it."""
    at: tuple[Amount, Amount]
    content: str = ""
    column: str = ""
    on_dark: bool = False


class DuplicateLayers(Struct, tag="duplicate"):
    ids: list[str]


class GroupLayers(Struct, tag="group"):
    ids: list[str]
    kind: Literal["Group", "Row", "Column"]


class DeleteLayers(Struct, tag="delete"):
    ids: list[str]


class ReorderLayer(Struct, tag="reorder"):
    id: str
    target: str
    in_front: bool


class RenameLayer(Struct, tag="label"):
    id: str
    label: str


Transformation = MoveShapes | ResizeShape | RotateShape | MoveLineEnd
Gesture = (
    Transformation
    | SetProperty
    | AddShape
    | DuplicateLayers
    | GroupLayers
    | DeleteLayers
    | ReorderLayer
    | RenameLayer
)


class ShapeGeometry(Struct):
    matrix: Transform
    """From the shape's own coordinates to the card."""
    outer: Transform
    """From its container's."""
    box: tuple[float, float, float, float]
    rotate: float
    item: list[int]
    """The path to its layer in the display list."""
    hit: Literal["box", "oval", "edge", "ring", "line", "none"]
    """The part of its box that a press selects it by."""
    resize: Literal["free", "width", "even", "ends", "none"]
    ends: list[Point]
    """A Line's, in its own coordinates."""
    clips: bool


class LayerInfo(Struct):
    id: str
    parent: str
    kind: str
    """A shape's word, or `Template`, `Repeat` or `If`."""
    name: str
    span: SpanInfo
    repetition: bool
    column: str
    """The one whose cell it prints, if there is one."""
    text: str | None
    """What it prints, if that is written out in the script."""
    shape: ShapeGeometry | None


class PropertyState(Struct):
    name: str
    control: Control
    doc: str
    words: list[str]
    columns: list[str]
    """Those that can feed it."""
    can_be_none: bool
    value: bool | float | str | None
    unit: str
    """What `value` is in, if the script gives it in a unit."""
    measure: str
    """A length in the script's units as it prints, such as `9 pt`."""
    step: float
    formula: str
    """As it is written; empty if it is not."""
    column: str
    """The one that it reads, if that is all it does."""
    origin: str
    """Where a change would be made, if not in a plain value of its own."""
    is_worked_out: bool
    removable: bool


class CanvasScene(Struct):
    strokes: DisplayList
    layers: list[LayerInfo]
    """Back to front, each before those inside it."""
    unit: Point
    """The size of the script's unit."""
    locked: str
    """Why the card cannot be edited by hand, if it cannot."""
    selected: list[str]
    properties: list[PropertyState]
    """Of the last shape that is selected."""


class GestureOutcome(Struct):
    scripts: dict[str, str]
    """Those that change. The page saves them."""
    scene: CanvasScene
    also: list[str]
    """The other shapes of this face that change."""
    note: str
    """What is changed beyond the shape's own lines, and what else that affects."""


class DeckFinding(Struct):
    code: str
    summary: str
    message: str
    """Of the worst card."""
    worst: int
    name: str
    layer: SpanInfo | None


class DeckChecks(Struct):
    findings: list[DeckFinding]
    done: int
    total: int
