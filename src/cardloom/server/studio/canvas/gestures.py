"""A gesture to the smallest edit of the scripts that has its effect.

Each edit is tried: the scripts are compiled again and the card is laid out. If changing a let or a
style would put the shape somewhere else, a narrower edit is tried next.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from cardloom.goblin.editor import block_edits
from cardloom.goblin.editor.script_text import SAME_LINES, ScriptEditError, TextEdit, string_literal
from cardloom.goblin.editor.tracing import Traced, drawn
from cardloom.goblin.editor.value_edits import Behind, Reach, ValueEditor
from cardloom.goblin.syntax import tree
from cardloom.server.studio.canvas import protocol
from cardloom.server.studio.canvas.inspector import set_property
from cardloom.server.studio.canvas.layout import FaceLayout
from cardloom.server.studio.canvas.new_shapes import new_shape
from cardloom.server.studio.canvas.transforms import targets

LayOut = Callable[[Mapping[str, str]], FaceLayout]
"""Lays out the same face under other scripts, or raises ScriptEditError."""

_COPY_OFFSET_MM = 2.0


class Performed(NamedTuple):
    layout: FaceLayout
    selected: list[str] | None = None
    """If the selection changes."""
    changed: Sequence[Behind] = ()


def reaches(alone: bool) -> list[Reach]:
    """Those to try, in order."""
    return [Reach.ARGUMENTS, Reach.OWN] if alone else list(Reach)


def perform(
    layout: FaceLayout, gesture: protocol.Gesture, lay_out: LayOut, *, alone: bool = False
) -> Performed:
    """Raises ScriptEditError if no edit has the effect."""
    files = layout.revision.files
    match gesture:
        case protocol.SetProperty():
            return _set(layout, gesture, lay_out, alone)
        case protocol.AddShape():
            return _add(layout, gesture, lay_out)
        case protocol.DuplicateLayers():
            return _duplicate(layout, gesture.ids, lay_out)
        case protocol.GroupLayers():
            return _group(layout, gesture, lay_out)
        case protocol.DeleteLayers():
            edit = block_edits.delete(files, [layout.node(key) for key in gesture.ids])
            return _rearranged(layout, edit, lay_out)
        case protocol.ReorderLayer():
            return _reorder(layout, gesture, lay_out)
        case protocol.RenameLayer():
            return Performed(lay_out(files.edited([_label(layout, gesture)])))
    return _transform(layout, gesture, lay_out, reaches(alone))


def _first_that_works(
    layout: FaceLayout,
    lay_out: LayOut,
    tries: Iterable[Reach],
    edit: Callable[[ValueEditor], None],
    check: Callable[[FaceLayout], None],
) -> Performed:
    files = layout.revision.files
    failures: dict[tuple[TextEdit, ...], ScriptEditError] = {}
    for reach in tries:
        editor = ValueEditor(files, layout.trace, reach)
        edit(editor)
        if (edits := tuple(editor.edits)) in failures:
            continue
        try:
            after = lay_out(files.edited(edits)) if edits else layout
            check(after)
        except ScriptEditError as error:
            failures[edits] = error
        else:
            return Performed(after, changed=editor.changed)
    raise list(failures.values())[-1]


def _transform(
    layout: FaceLayout, gesture: protocol.Transformation, lay_out: LayOut, tries: Iterable[Reach]
) -> Performed:
    wanted = targets(layout, gesture)

    def edit(editor: ValueEditor) -> None:
        for located, values, *_ in wanted:
            for name, value in values.items():
                editor.set_number(located.traced, located.shape, name, value)

    def check(after: FaceLayout) -> None:
        for target in wanted:
            if target.is_met(after):
                continue
            traced = target.located.traced
            if sum(each.located.traced.span == traced.span for each in wanted) > 1:
                raise ScriptEditError(SAME_LINES)
            if any(each.in_flow for each in traced.ancestors()):
                raise ScriptEditError(
                    "a Row or a Column places the group that this is in, and would move it back; "
                    "move that group instead"
                )
            raise ScriptEditError(
                f"line {traced.span.line} draws this shape, and no change of one number there "
                "puts it in that place"
            )

    return _first_that_works(layout, lay_out, tries, edit, check)


def _set(
    layout: FaceLayout, gesture: protocol.SetProperty, lay_out: LayOut, alone: bool
) -> Performed:
    def values(face: FaceLayout) -> list[object]:
        shapes = (face.shapes.get(key) for key in gesture.ids)
        return [getattr(each.shape, gesture.name, None) if each else None for each in shapes]

    def check(after: FaceLayout) -> None:
        # An edition may give a let a value of its own, and then the script's counts for nothing.
        overridden = after.revision.rows.script.options.lets
        if overridden and after is not layout and values(after) == values(layout):
            raise ScriptEditError(f"that leaves `{gesture.name}` as it is")

    def edit(editor: ValueEditor) -> None:
        set_property(layout, editor, gesture)

    return _first_that_works(layout, lay_out, reaches(alone), edit, check)


def _rearranged(layout: FaceLayout, edit: block_edits.BlockEdit, lay_out: LayOut) -> Performed:
    """The nodes that it inserts are selected."""
    files = layout.revision.files
    after = lay_out(files.edited(edit.edits))
    nodes = reversed(after.trace.nodes.values())
    first = {(each.span.file, each.span.line): each.id for each in nodes}
    return Performed(after, [first[place] for place in edit.places(files) if place in first])


def _add(layout: FaceLayout, gesture: protocol.AddShape, lay_out: LayOut) -> Performed:
    column = gesture.column
    if column and column not in layout.trace.symbols.columns[layout.trace.plan.sheet]:
        files = layout.revision.files
        column, declaration = block_edits.declare_column(files, layout.trace, column)
        layout = lay_out(files.edited([declaration]))
    head, settings = new_shape(layout, gesture, column)
    edit = block_edits.add(layout.revision.files, layout.trace, head, settings)
    return _rearranged(layout, edit, lay_out)


def _duplicate(layout: FaceLayout, keys: list[str], lay_out: LayOut) -> Performed:
    """A copy of a shape is set a little aside, so that it can be seen."""
    edit = block_edits.duplicate(layout.revision.files, [layout.node(key) for key in keys])
    done = _rearranged(layout, edit, lay_out)
    copies = [done.layout.node(key) for key in done.selected or ()]
    own = drawn(each for each in copies if not isinstance(each.node, tree.Call))
    lines = {each.span: each.id for each in own if each.parent in (*copies, copies[0].parent)}
    free = (key for key in lines.values() if not done.layout.node(key).in_flow)
    # A round number of the script's units.
    across, down = (
        mm * 10 ** round(math.log10(_COPY_OFFSET_MM / mm)) for mm in layout.to_mm.stretch
    )
    return _then_moved(done, dict.fromkeys(free, (across, down)), lay_out)


def _group(layout: FaceLayout, gesture: protocol.GroupLayers, lay_out: LayOut) -> Performed:
    """A Group moves nothing. A Row or a Column lines its shapes up from their top left corner."""
    files, nodes = layout.revision.files, [layout.node(key) for key in gesture.ids]
    if gesture.kind == "Group":
        nodes.sort(key=lambda node: node.span.line)
        return _rearranged(layout, block_edits.wrap(files, nodes, "Group:"), lay_out)

    def corner(face: FaceLayout, parts: Iterable[Traced]) -> tuple[float, float]:
        points = [point for each in parts for point in face.shape(each.id).corners]
        return min(x for x, _ in points), min(y for _, y in points)

    if any(
        key not in layout.shapes or layout.shapes[key].shape.kind == "line" for key in gesture.ids
    ):
        raise ScriptEditError(
            f"put lines and folders in a Group first, and that in the {gesture.kind}"
        )
    nodes.sort(key=lambda node: corner(layout, [node])[gesture.kind == "Column"])
    edit = block_edits.wrap(files, nodes, f"{gesture.kind}:", "at: 0, 0")
    done = _rearranged(layout, edit, lay_out)
    key = (done.selected or [""])[0]
    # In there, a shape's own place would count as a nudge.
    editor = ValueEditor(done.layout.revision.files, done.layout.trace, Reach.OWN)
    for child in done.layout.node(key).children:
        for name in sorted(child.settings.keys() & {"x", "y"}):
            editor.set_formula(child, name, "0")
    lined_up = lay_out(done.layout.revision.files.edited(editor.edits))
    (x, y), (new_x, new_y) = corner(layout, nodes), corner(lined_up, [lined_up.node(key)])
    return _then_moved(done._replace(layout=lined_up), {key: (x - new_x, y - new_y)}, lay_out)


def _reorder(layout: FaceLayout, gesture: protocol.ReorderLayer, lay_out: LayOut) -> Performed:
    """A shape that goes into a Group, or out of one, keeps its place on the card."""
    node, target = layout.node(gesture.id), layout.node(gesture.target)
    edit = block_edits.reorder(layout.revision.files, node, target, in_front=gesture.in_front)
    try:
        done = _rearranged(layout, edit, lay_out)
    except ScriptEditError as error:
        # The script's own cure, such as to add a column, does not apply.
        raise ScriptEditError(f"it would not work there: {str(error).partition('; ')[0]}") from None
    was = layout.shapes.get(gesture.id)
    now = done.layout.shapes.get(done.selected[0]) if done.selected else None
    if was and now and not now.traced.in_flow:
        (x, y), (new_x, new_y) = was.point(0.5, 0.5), now.point(0.5, 0.5)
        return _then_moved(done, {now.traced.id: (x - new_x, y - new_y)}, lay_out)
    return done


def _then_moved(done: Performed, by: dict[str, tuple[float, float]], lay_out: LayOut) -> Performed:
    """With shapes moved by their own lines, if they can be."""
    with suppress(ScriptEditError):
        moved = _transform(done.layout, protocol.MoveShapes(by), lay_out, [Reach.OWN])
        return done._replace(layout=moved.layout)
    return done


def _label(layout: FaceLayout, gesture: protocol.RenameLayer) -> TextEdit:
    span = layout.shape(gesture.id).traced.span
    file = layout.revision.files.at(span)
    _, colon, *label = file.statements[span.line].tokens
    text = " ".join(gesture.label.split())
    end = file.end((label[-1] if label else colon).span)
    return TextEdit(file.name, file.end(colon.span), end, text and f" {string_literal(text)}")
