"""The rows, totals and faces that one card may ask of the others, each indexed on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cardloom.deck.cards import Grid
from cardloom.deck.colors import WHITE
from cardloom.deck.cuts import Cut
from cardloom.deck.problems import Cell, Speller
from cardloom.deck.rows import Sheet
from cardloom.deck.shapes import BlankCard, Container, Face, Shape
from cardloom.goblin.check.cells import UsedRow, cell_problem, read_entries
from cardloom.goblin.check.script import Script
from cardloom.goblin.eval.runtime import Frame, LookupFailedError, RowValues
from cardloom.goblin.eval.values import value_text
from cardloom.goblin.limits import MAX_FACE_DEPTH, MAX_VISITS, SHAPE_STEPS
from cardloom.goblin.messages import quoted

DrawFace = Callable[[str, tuple[tuple[str, str, str], ...]], tuple[Face, int]]
"""Given a side and `Frame.shown_on`, draws it and gives its `Frame.face_depth`."""
# Each compares a key with every row.
_MAX_SUGGESTIONS = 10


class _ShownFace(NamedTuple):
    shapes: Face
    depth: int
    size: int


class RowIndex:
    def __init__(self, script: Script, sheets: Mapping[str, Sheet]) -> None:
        self.script, self.sheets = script, sheets
        self.memo: dict[object, Any] = {}
        self.totals: dict[str, int] = {}
        self._entries: dict[str, list[UsedRow]] = {}
        self._rows: dict[str, list[tuple[RowValues, Cell]]] = {}
        self._keys: dict[tuple[str, str], dict[object, list[UsedRow]]] = {}
        self._decks: dict[str, tuple[BlankCard, Mapping[str, DrawFace]]] = {}
        self._faces: dict[tuple[str, str, str], _ShownFace] = {}
        self._speller = Speller(_MAX_SUGGESTIONS)

    def add_deck(
        self, name: str, grid: Grid, cut: Cut | None, total: int, by_key: Mapping[str, DrawFace]
    ) -> None:
        paper = BlankCard(
            x=0.0, y=0.0, width=grid.x_units, height=grid.y_units, color=WHITE, cut=cut
        )
        self.totals[name], self._decks[name] = total, (paper, by_key)

    def entries(self, sheet: str) -> list[UsedRow]:
        if sheet not in self._entries:
            found = self.sheets.get(sheet)
            self._entries[sheet] = read_entries(self.script.sheets[sheet], found) if found else []
        return self._entries[sheet]

    def rows(self, sheet: str) -> Sequence[tuple[RowValues, Cell]]:
        if sheet not in self._rows:
            self._rows[sheet] = [(entry.record, entry.place) for entry in self.entries(sheet)]
        return self._rows[sheet]

    def has(self, sheet: str, key_column: str, key: object) -> bool:
        return _tidied(key) in self._by_key(sheet, key_column)

    def value(self, sheet: str, column: str, key_column: str, key: Any) -> Any:
        by_key, key = self._by_key(sheet, key_column), _tidied(key)
        found = by_key.get(key, ())
        if len(found) != 1:
            text = value_text(key)
            wanted = f"{quoted(text) if text else 'nothing'} for its `{key_column}`"
            if found:
                rows = " and ".join(str(entry.place.source_row) for entry in found[:2])
                message = f"rows {rows} of `{sheet}` both have {wanted}"
                raise LookupFailedError(message, "give each row a key of its own")
            fix = f"correct it, or test `exists({sheet}.{key_column}, ...)` first"
            fix = self._speller.did_you_mean(text, (k for k in by_key if isinstance(k, str)), fix)
            raise LookupFailedError(f"no row of `{sheet}` has {wanted}", fix)
        if (value := found[0].record.values[column]) is None:
            problem = cell_problem(found[0], column)
            fix = (
                problem.fix
                if column in found[0].problems
                else "fill it in, or give the column a default"
            )
            raise LookupFailedError(problem.message, fix, problem.code, problem.cell)
        return value

    def total(self, deck: str) -> int:
        if deck not in self.totals:
            message = f"the cards of `{deck}` cannot be counted yet"
            fix = "a `count`, `where` or `key` can read only the total of a Card above its own"
            raise LookupFailedError(message, fix)
        return self.totals[deck]

    def face(self, deck: str, key: str, side: str, frame: Frame) -> Sequence[Shape]:
        """A blank card of that deck, then the face's shapes."""
        if deck not in self._decks:
            fix = self._speller.did_you_mean(deck, self._decks, "name a Card block")
            raise LookupFailedError(f"there is no deck {quoted(deck)}", fix)
        (paper, by_key), key = self._decks[deck], key.strip()
        if key not in by_key:
            fix = self._speller.did_you_mean(key, by_key, "`cardloom dump` lists the cards' keys")
            raise LookupFailedError(f"no card of `{deck}` has the key {quoted(key)}", fix)
        wanted = deck, key, side
        if wanted in frame.shown_on:
            circle = (*frame.shown_on[frame.shown_on.index(wanted) :], wanted)
            names = " → ".join(quoted(key) for _, key, _ in circle)
            raise LookupFailedError(f"these cards show each other: {names}", "use `If` to end it")
        if wanted not in self._faces and len(frame.shown_on) < MAX_FACE_DEPTH:
            shapes, depth = by_key[key](side, (*frame.shown_on, wanted))
            if side == "back" and paper.cut:
                paper = replace(paper, cut=paper.cut.from_behind)
            self._faces[wanted] = _ShownFace((paper, *shapes), depth + 1, _size(shapes))
        face = self._faces.get(wanted)
        if face is None or len(frame.shown_on) + face.depth > MAX_FACE_DEPTH:
            message = f"cards show each other more than {MAX_FACE_DEPTH} deep, or in a circle"
            raise LookupFailedError(message, "use `If` to end it")
        frame.face_depth = max(frame.face_depth, face.depth)
        frame.visits += face.size
        frame.budget.left -= face.size * SHAPE_STEPS
        if frame.visits > MAX_VISITS:
            message = f"a face takes more than {MAX_VISITS:,} calls and shapes to draw"
            raise LookupFailedError(message, "show fewer cards", "D010")
        return face.shapes

    def _by_key(self, sheet: str, column: str) -> dict[object, list[UsedRow]]:
        if (sheet, column) not in self._keys:
            index: dict[object, list[UsedRow]] = {}
            for entry in self.entries(sheet):
                if (key := _tidied(entry.record.values[column])) not in (None, ""):
                    index.setdefault(key, []).append(entry)
            self._keys[sheet, column] = index
        return self._keys[sheet, column]


def _tidied(key: Any) -> Any:
    return " ".join(key.split()) if isinstance(key, str) else key


def _size(shapes: Sequence[Shape]) -> int:
    return len(shapes) + sum(_size(s.children) for s in shapes if isinstance(s, Container))
