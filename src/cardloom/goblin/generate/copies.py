"""The copies that one row makes with one combination of loop cases."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from cardloom.deck.cards import Outcome
from cardloom.deck.problems import Problem
from cardloom.deck.shapes import Face, Shape
from cardloom.goblin.check.card_blocks import DeckPlan
from cardloom.goblin.check.cells import UsedRow, cell_problem
from cardloom.goblin.eval.code import Code
from cardloom.goblin.eval.runtime import (
    Budget,
    CellError,
    EvaluationError,
    Finding,
    Frame,
    LookupFailedError,
    OtherRows,
    Paint,
)
from cardloom.goblin.eval.shown import shown
from cardloom.goblin.eval.values import number_text, value_text
from cardloom.goblin.limits import deep_stack


class CopyGroup:
    """Its copies are evaluated together, when one is first read: an error in one fails all."""

    def __init__(
        self,
        plan: DeckPlan,
        entry: UsedRow,
        loop: dict[str, str],
        first: tuple[int, int],
        interned: dict[Hashable, Any],
        budget: Budget,
        others: OtherRows,
    ) -> None:
        self.plan, self.entry, self.loop = plan, entry, loop
        self.deck_card, self.project_card = first
        self.copies = 1
        self.count_problems: tuple[Problem, ...] = ()
        self._interned, self._budget, self._others = interned, budget, others
        self._outcomes: list[Outcome] = []

    def count(self, limit: int) -> bool:
        """Evaluate how many copies there are, up to `limit`; return whether all of them fit."""
        wanted = 1.0
        try:
            if self.plan.row_filter and not self.value(self.plan.row_filter):
                wanted = 0.0
        except (EvaluationError, CellError) as error:
            self.count_problems = (self.explain(error),)
        if self.plan.count_formula and wanted and not self.count_problems:
            code, span = self.plan.count_formula
            try:
                wanted = self.value(code)
            except (EvaluationError, CellError) as error:
                finding = Finding("D006", "`count` cannot be worked out", "", span, code.inputs)
                self.count_problems = (self.explain(error), self.place(finding))
            if wanted < 0 or not wanted.is_integer():
                message = f"there cannot be {number_text(wanted)} copies of a card"
                fix = "`count` needs a whole number, 0 or more"
                self.count_problems = (
                    self.place(Finding("D006", message, fix, span, code.inputs)),
                )
                wanted = 1.0
        self.copies = int(min(wanted, limit))
        return wanted <= limit

    def value(self, code: Code, index: int = 0) -> Any:
        """Evaluate code outside the faces: a count, a key or a virtual column."""
        self._budget.spend(code.steps, self.plan.name.span)
        return code.run(self.frame(index))

    def frame(self, index: int) -> Frame:
        position = (index + 1, self.deck_card + index, self.project_card + index)
        deck, record = self.plan.name.text, self.entry.record
        return Frame(deck, record, self.loop, position, self._interned, self._budget, self._others)

    def place(self, finding: Finding | Problem, index: int = 0) -> Problem:
        """Attach a finding to a card of this group, and to the cell that it reads."""
        if isinstance(finding, Problem):
            return finding
        code, message, fix, span, inputs, cell = finding
        column = next((name for name in inputs if name not in self.loop), "")
        cell = cell or self.entry.place._replace(column=column)
        return Problem(code, message, fix, span, cell, self.plan.name.text, self.deck_card + index)

    def explain(self, error: EvaluationError | CellError, index: int = 0) -> Problem:
        if isinstance(error, CellError):
            return cell_problem(self.entry, error.column)
        return self.place(error.finding, index)

    def outcome(self, index: int) -> Outcome:
        if not self._outcomes:
            with deep_stack:
                self._outcomes = self._evaluate()
        return self._outcomes[index]

    def shown_face(self, side: str, shown_on: tuple[tuple[str, str, str], ...]) -> tuple[Face, int]:
        """One face of the first copy, for a Miniature. Its other face is left alone."""
        frame = self.frame(0)
        frame.shown_on = shown_on
        try:
            face = self._face(self.plan.back if side == "back" else self.plan.front, frame)
        except (EvaluationError, CellError) as error:
            problem = self.explain(error)
            raise LookupFailedError(
                problem.message, problem.fix, problem.code, problem.cell
            ) from None
        return face, frame.face_depth

    def _evaluate(self) -> list[Outcome]:
        errors = self.count_problems
        warnings: list[Problem] = []
        faces: list[tuple[Face, Face]] = [((), ())] * self.copies
        if not errors:
            try:
                faces, warnings = self._faces()
            except (EvaluationError, CellError) as error:
                errors = (self.explain(error),)
        failures: dict[str, Problem] = {}
        data = [self._data(index, failures) for index in range(self.copies)]
        codes = tuple([error.code for error in errors])
        problems = tuple(dict.fromkeys((*errors, *warnings, *failures.values())))
        return [
            Outcome(front, back, texts, codes, problems)
            for (front, back), texts in zip(faces, data, strict=True)
        ]

    def _faces(self) -> tuple[list[tuple[Face, Face]], list[Problem]]:
        faces = []
        warnings: dict[Finding | Problem, None] = {}
        for index in range(self.copies):
            frame = self.frame(index)
            faces.append((self._face(self.plan.front, frame), self._face(self.plan.back, frame)))
            warnings |= frame.warnings
            if index == 0 and not frame.reads_position:
                faces *= self.copies
                break
        return faces, [self.place(warning) for warning in warnings]

    def _face(self, paint: Paint, frame: Frame) -> Face:
        painted: list[Shape] = []
        frame.visits = 0
        paint(frame, painted)
        face: Face = self._interned.setdefault(tuple(map(id, painted)), tuple(painted))
        return face

    def _data(self, index: int, failures: dict[str, Problem]) -> dict[str, str]:
        texts = dict(self.entry.record.texts)
        texts.update((name, str(text)) for name, text in self.entry.translated.items())
        for name, code in self.plan.virtual.items():
            try:
                texts[name] = value_text(shown(self.value(code, index)))
            except (EvaluationError, CellError) as error:
                texts[name] = ""
                problem = self.explain(error, index)
                failures.setdefault(f"{name} {problem.code} {problem.cell}", problem)
        return texts
