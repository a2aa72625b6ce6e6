"""One page's canvas. It writes nothing: the page saves the scripts, as if they had been typed."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from cardloom.deck.cards import Card
from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.server.studio.canvas.deck_checks import DeckCheck, likely_first
from cardloom.server.studio.canvas.gestures import Performed, perform, reaches
from cardloom.server.studio.canvas.inspector import property_states
from cardloom.server.studio.canvas.layout import FaceLayout, Revisions
from cardloom.server.studio.canvas.protocol import (
    CanvasScene,
    CanvasView,
    DeckChecks,
    Gesture,
    GestureOutcome,
)
from cardloom.server.studio.canvas.scene import layer_infos, shape_name
from cardloom.server.studio.connections import PageConnection
from cardloom.server.studio.workspace import Workspace
from cardloom.typeset.pictures import PictureError

_MAX_NAMED = 4


class CanvasEditor:
    def __init__(self, workspace: Workspace, page: PageConnection) -> None:
        self._workspace, self._page = workspace, page
        self._revisions = Revisions()
        self._last: tuple[object, FaceLayout] | None = None
        self._to_check: tuple[FaceLayout, list[str]] | None = None
        self._check: DeckCheck | None = None

    def scene(self, view: CanvasView) -> CanvasScene:
        try:
            return self._scene(self._start(view), view.selected, view)
        except ScriptEditError as error:
            self._to_check = self._check = None
            return CanvasScene({"items": [], "outlines": {}}, [], (1, 1), str(error), [], [])

    def perform(self, view: CanvasView, gesture: Gesture) -> GestureOutcome:
        before = self._start(view)
        done = perform(before, gesture, partial(self._lay_out, view), alone=view.alone)
        after, texts = done.layout, done.layout.revision.files.texts
        scripts = {file: text for file, text in texts.items() if text != view.scripts[file]}
        if done.selected is not None:
            return GestureOutcome(scripts, self._scene(after, done.selected, view), [], "")
        also = _also_changed(before, after, view.selected)
        scene = self._scene(after, view.selected, view, also)
        return GestureOutcome(scripts, scene, also, self._note(before, done, also))

    def check(self) -> DeckChecks:
        """Check the last scene's selection on a few more cards."""
        if self._to_check:
            (layout, keys), self._to_check = self._to_check, None
            shapes = [each.shape for key, each in layout.shapes.items() if _is_within(key, keys)]
            spans = {shape.origin.span for shape in shapes if shape.origin.span}
            columns = {name for shape in shapes for name in shape.origin.columns}
            workspace = self._workspace
            cards = likely_first(workspace.last_good.cards, layout.card, columns) if spans else []
            self._check = DeckCheck(layout.revision, cards, layout.side, spans, workspace.preview)
        return self._check.step() if self._check else DeckChecks([], 0, 0)

    def _start(self, view: CanvasView) -> FaceLayout:
        workspace = self._workspace
        workspace.read_changes()
        cards = workspace.last_good.cards
        if not 0 <= view.card < len(cards):
            raise ScriptEditError("this card is no longer in the deck")
        revision = self._revisions.of(workspace.latest, view.scripts)
        inputs = revision, cards[view.card], view.side, workspace.preview.materials
        if not self._last or self._last[0] != inputs:
            self._last = inputs, FaceLayout(*inputs)
        return self._last[1]

    def _lay_out(self, view: CanvasView, texts: Mapping[str, str]) -> FaceLayout:
        workspace = self._workspace
        revision, card = self._revisions.of(workspace.latest, texts), workspace.last_good.cards
        return FaceLayout(revision, card[view.card], view.side, workspace.preview.materials)

    def _scene(
        self, layout: FaceLayout, selected: list[str], view: CanvasView, also: Sequence[str] = ()
    ) -> CanvasScene:
        preview, page = self._workspace.preview, self._page
        selected = [key for key in selected if key in layout.trace.nodes]
        last = layout.shapes.get(selected[-1]) if selected else None
        properties = property_states(layout, last, reaches(view.alone)[0]) if last else []
        layers = layer_infos(layout)
        preview.limit_cache(1)
        drawing = preview.set(layout.card, layout.face, back=layout.side == "back").drawing
        try:
            strokes = page.encoder.encode(drawing, page.dpi, preview.put)
        except PictureError as error:
            raise ScriptEditError(str(error)) from None
        self._to_check = layout, [*selected, *also]
        unit = layout.to_mm.a, layout.to_mm.d
        return CanvasScene(strokes, layers, unit, "", selected, properties)

    def _note(self, before: FaceLayout, done: Performed, also: list[str]) -> str:
        via = list(dict.fromkeys(each.via[-1] for each in done.changed if each.via))
        cases = list(dict.fromkeys(case for each in done.changed for case in each.cases))
        names = [shape_name(done.layout.shapes[key].shape) for key in also]
        counted = [n if names.count(n) == 1 else f"{n} ×{names.count(n)}" for n in names]
        others = list(dict.fromkeys(counted))
        if len(others) > _MAX_NAMED:
            others[_MAX_NAMED - 1 :] = [f"{len(others) - _MAX_NAMED + 1} more"]
        others += self._other_faces(before, done.layout)
        sentences = [f"Changes {_joined(via)}."] if via else []
        formulas = dict.fromkeys(f"`{each.replaced}`" for each in done.changed if each.replaced)
        sentences += [f"Replaces {_joined(list(formulas))}."] if formulas else []
        only = "Only" if all(each.cases for each in done.changed) else "Part of this is only"
        sentences += [f"{only} for cards {' and '.join(cases)}."] if cases else []
        sentences += [f"Also changes {_joined(others)}."] if others else []
        return " ".join(sentences)

    def _other_faces(self, before: FaceLayout, after: FaceLayout) -> Iterator[str]:
        """The other side of this card and the other decks, where they change too."""
        if after is before:
            return
        own: Card = before.card
        other_side = "front" if before.side == "back" else "back"
        if getattr(own, other_side) != getattr(after.card, other_side):
            yield f"the {other_side}"
        for deck in self._workspace.last_good.decks:
            if deck.name != own.deck and deck.cards:
                old, new = before.revision.card(deck.cards[0]), after.revision.card(deck.cards[0])
                if old and new and (old.front, old.back) != (new.front, new.back):
                    yield f"the deck `{deck.name}`"


def _joined(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def _is_within(key: str, keys: Sequence[str]) -> bool:
    return any(key == each or key.startswith(f"{each}/") for each in keys)


def _also_changed(before: FaceLayout, after: FaceLayout, selected: list[str]) -> list[str]:
    return [
        key
        for key, now in after.shapes.items()
        if not (now.shape.has_body or _is_within(key, selected))
        and (old := before.shapes.get(key))
        and (old.shape != now.shape or old.matrix != now.matrix)
    ]
