"""One face of one card, under scripts that may not be saved yet: each shape's lines and place."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardloom.deck.cards import Card
from cardloom.deck.problems import errors_among
from cardloom.deck.shapes import Face, Group, Shape
from cardloom.goblin import Source, compile_script, generate
from cardloom.goblin.editor.incremental import copies_of, reevaluate
from cardloom.goblin.editor.script_text import ScriptEditError, ScriptFiles
from cardloom.goblin.editor.tracing import FaceTrace, Traced, drawn
from cardloom.goblin.generate.other_rows import RowIndex
from cardloom.project.contents import Contents
from cardloom.project.loading import prepare
from cardloom.server.studio.protocol import Side
from cardloom.server.studio.serializers import placeholder_reason
from cardloom.typeset.flow import flowed, has_obstacle
from cardloom.typeset.geometry import Matrix, scaling
from cardloom.typeset.pieces import Materials, Piece, Placed
from cardloom.typeset.shapes import place

_MAX_KEPT = 3


class Revision:
    """The project as it would be with these scripts. Raises ScriptEditError if they have errors."""

    def __init__(self, contents: Contents, texts: Mapping[str, str], script_of: Revision | None):
        sources, saved = contents.sources, contents.script
        if not contents.format.has_data_files:
            raise ScriptEditError(
                "a Dvorak deck is drawn by a layout that cardloom ships, so it has no script of "
                "its own to edit; choose another look with `layout` in cardloom.toml"
            )
        if not (sources and saved and sources.main_file in texts):
            raise ScriptEditError("mend the project's errors first")

        def include(path: str, including: str) -> Source:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(including), path))
            return Source(file, texts[file]) if file in texts else sources.include(path, including)

        main, sheets = Source(sources.main_file, texts[sources.main_file]), contents.sheets
        if script_of:
            script = script_of.rows.script
        else:
            script = compile_script(main, saved.names, include, saved.options)
        if errors := errors_among(script.problems):
            raise ScriptEditError("; ".join(filter(None, (errors[0].message, errors[0].fix))))
        if script.schemas != saved.schemas or not script.used_sheets <= sheets.keys():
            revised = replace(sources, script=main, include=include)
            sheets = prepare(contents.folder, contents.downloader, revised).sheets
        self.contents = contents
        self.files: ScriptFiles = script_of.files if script_of else ScriptFiles(texts)
        self.rows: RowIndex = RowIndex(script, sheets)
        if script.reads_decks:
            generate(script, sheets, sources.settings.cards_per_deck, self.rows)

    def card(self, card: Card) -> Card | None:
        return reevaluate(card, self.rows)


class Revisions:
    """Keeps the last few, since a drag starts from the same scripts at every step."""

    def __init__(self) -> None:
        self._kept: list[Revision] = []

    def of(self, contents: Contents, texts: Mapping[str, str]) -> Revision:
        same = next((each for each in self._kept if each.files.texts == texts), None)
        if same:
            self._kept.remove(same)
        if same is None or same.contents is not contents:
            has_script = same and same.contents.script is contents.script
            same = Revision(contents, texts, same if has_script else None)
        self._kept = [same, *self._kept[: _MAX_KEPT - 1]]
        return same


class Located(NamedTuple):
    """A shape on the card."""

    traced: Traced
    shape: Shape
    piece: Piece
    matrix: Matrix
    """From its own coordinates to mm."""
    outer: Matrix
    """From its container's."""
    item: tuple[int, ...]
    """The path to its layer among the drawing's items."""

    def point(self, across: float, down: float) -> tuple[float, float]:
        """Where a point of its box lies on the card, given as shares of its width and height."""
        box = self.piece.box
        return self.matrix.point(box.x + across * box.width, box.y + down * box.height)

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [self.matrix.point(*corner) for corner in self.piece.box.corners()]


class FaceLayout:
    def __init__(self, revision: Revision, card: Card, side: Side, materials: Materials) -> None:
        revised, group = revision.card(card), copies_of(card, revision.rows)
        if not (revised and group):
            raise ScriptEditError("this card is no longer in the deck")
        if revised.error:
            raise ScriptEditError(placeholder_reason(revised))
        self.revision, self.card, self.side, self.materials = revision, revised, side, materials
        self.face = revised.back if side == "back" else revised.front
        self.trace = FaceTrace(group.plan, side, group.frame(card.copy - 1))
        grid = revised.grid
        self.to_mm = scaling(grid.width_mm / grid.x_units, grid.height_mm / grid.y_units)
        self.shapes = self._located(self.face if self.trace.call else ())

    def node(self, key: str) -> Traced:
        if key not in self.trace.nodes:
            raise ScriptEditError("that layer is no longer on this card")
        return self.trace.nodes[key]

    def shape(self, key: str) -> Located:
        if self.node(key).id not in self.shapes:
            raise ScriptEditError("choose one of the shapes in that layer")
        return self.shapes[key]

    def imagine(self, key: str, values: Mapping[str, object]) -> Located:
        """Where a shape would be if it had these values."""

        def changed(nodes: Iterable[Traced], face: Face) -> Face:
            return tuple(map(one, drawn(nodes), face))

        def one(traced: Traced, shape: Shape) -> Shape:
            if traced.id == key:
                return type(shape).from_checked({**vars(shape), **values})
            if key.startswith(f"{traced.id}/"):
                children = changed(traced.children, vars(shape)["children"])
                return type(shape).from_checked({**vars(shape), "children": children})
            return shape

        return self._located(changed(self.trace.roots, self.face))[key]

    def _located(self, face: Face) -> dict[str, Located]:
        if any(map(has_obstacle, face)):
            face = flowed(face, self.materials)
        found: dict[str, Located] = {}
        top = (0, 0) if self.card.cut else (0,)

        def add(traced: Traced, placed: Placed, outer: Matrix, item: tuple[int, ...]) -> None:
            shape, piece, matrix = placed
            found[traced.id] = Located(traced, shape, piece, matrix.then(outer), outer, item)
            item += (1,) if shape.shadow is not None else ()
            clips = isinstance(shape, Group) and shape.clip
            for index, (child, inner) in enumerate(_paired(traced, placed)):
                step = (1, index - 1) if clips and index else (index,)
                add(child, inner, matrix.then(outer), item + step)

        for index, (traced, shape) in enumerate(zip(drawn(self.trace.roots), face, strict=True)):
            add(traced, place(shape, self.materials), self.to_mm, (*top, index))
        return found


def _paired(traced: Traced, container: Placed) -> Iterable[tuple[Traced, Placed]]:
    """A container's children with their nodes. A Row or a Column leaves out the blank ones."""
    if not container.shape.has_body:
        return
    shapes: Sequence[Shape] = vars(container.shape)["children"]
    pairs = zip(drawn(traced.children), shapes, strict=True)
    for placed in container.piece.children:
        yield next(node for node, shape in pairs if shape is placed.shape), placed
