"""A face's layers, as the page selects, lists and outlines them."""

from __future__ import annotations

import math
from typing import Literal

from cardloom.deck import shapes
from cardloom.deck.cards import Card
from cardloom.goblin.editor.tracing import Traced
from cardloom.goblin.editor.value_edits import Reach, ValueEditor
from cardloom.goblin.syntax import tree
from cardloom.server.studio.canvas.layout import FaceLayout, Located
from cardloom.server.studio.canvas.protocol import LayerInfo, ShapeGeometry
from cardloom.server.studio.protocol import SpanInfo

_MAX_NAME = 40


def layer_infos(layout: FaceLayout) -> list[LayerInfo]:
    editor = ValueEditor(layout.revision.files, layout.trace, Reach.SHARED)
    layers = []
    for traced in layout.trace.nodes.values():
        located, span = layout.shapes.get(traced.id), traced.span
        behind = editor.behind(traced, "text")
        layer = LayerInfo(
            id=traced.id,
            parent=traced.parent.id if traced.parent else "",
            kind=_kind(traced.node),
            name=layer_name(layout, traced),
            span=SpanInfo(span.file, span.line, span.column, span.length),
            repetition=traced.is_repetition,
            column=_printed_column(layout.card, located.shape) if located else "",
            text=behind.expr.literal if behind and isinstance(behind.expr, tree.String) else None,
            shape=_geometry(located) if located else None,
        )
        layers.append(layer)
    return layers


def layer_name(layout: FaceLayout, traced: Traced) -> str:
    node = traced.node
    if isinstance(node, tree.If | tree.Repeat):
        value = node.condition if isinstance(node, tree.If) else node.over
        return f"{_kind(node)} {layout.revision.files.at(value.span).source(value)}"
    located = layout.shapes.get(traced.id)
    if located:
        return shape_name(located.shape)
    return (node.label if isinstance(node, tree.Draw) else "") or node.name.text


def shape_name(shape: shapes.Shape) -> str:
    """Its label, else its column, else what it shows, else its kind."""
    words = _content(shape).removeprefix("asset:").removeprefix("icon:").split()
    content = " ".join(words)[:_MAX_NAME]
    names = (shape.origin.label, *shape.origin.columns[:1], content, shapes.word_for(type(shape)))
    return str(next(filter(None, names)))


def _content(shape: shapes.Shape) -> str:
    values = vars(shape)
    return str(next((values[n] for n in ("text", "src", "code", "data") if n in values), ""))


def _printed_column(card: Card, shape: shapes.Shape) -> str:
    """Of the columns that a shape reads, the one whose cell is most of what it shows."""
    columns, content = shape.origin.columns, _content(shape)
    cells = {name: card.data.get(name, "").strip() for name in columns}
    shown = [name for name, cell in cells.items() if len(cells) == 1 or (cell and cell in content)]
    # Keywords and markers may change a long text on its way.
    shown += [name for name, cell in cells.items() if " " in cell and cell.split()[0] in content]
    column = max(shown, key=lambda name: len(cells[name]), default="")
    if translated := card.translated_at.get(column):
        return translated.column if translated.sheet == card.place.sheet else ""
    return column


def _kind(node: tree.Node) -> str:
    if isinstance(node, tree.Draw):
        return node.name.text
    return "Template" if isinstance(node, tree.Call) else type(node).__name__


def _geometry(located: Located) -> ShapeGeometry | None:
    """None for a shape too large to measure, since JSON has no infinity."""
    if not all(map(math.isfinite, (*located.matrix, *located.outer, *located.piece.box))):
        return None
    shape = located.shape
    is_line = isinstance(shape, shapes.Line)
    far = (shape.to_x - shape.x, shape.to_y - shape.y) if isinstance(shape, shapes.Line) else (0, 0)
    return ShapeGeometry(
        matrix=located.matrix,
        outer=located.outer,
        box=located.piece.box,
        rotate=shape.rotate,
        item=list(located.item),
        hit=_hit(located),
        resize=_resize(shape),
        ends=[(0.0, 0.0), far] if is_line else [],
        clips=isinstance(shape, shapes.Group) and shape.clip,
    )


def _hit(located: Located) -> Literal["box", "oval", "edge", "ring", "line", "none"]:
    shape, text = located.shape, located.piece.text
    if shape.has_body or shape.opacity <= 0 or (text and not text.ink):
        return "none"
    if isinstance(shape, shapes.Line):
        return "line"
    is_hollow = isinstance(shape, shapes.Painted) and shape.color is None and not text
    if isinstance(shape, shapes.Ellipse):
        return "ring" if is_hollow else "oval"
    return "oval" if isinstance(shape, shapes.Polygon) else "edge" if is_hollow else "box"


def _resize(shape: shapes.Shape) -> Literal["free", "width", "even", "ends", "none"]:
    match shape:
        case shapes.Line():
            return "ends"
        case shapes.Row() | shapes.Column():
            return "none"
        case shapes.TextBox() if shape.height is None:
            return "width"
        case shapes.Image() if None in (shape.width, shape.height):
            return "even"
        case shapes.Rectangle() | shapes.Ellipse() | shapes.TextBox() | shapes.Image():
            return "free"
    return "free" if isinstance(shape, shapes.FreePath) else "even"
