"""The runtime state of evaluating one card."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Final, NamedTuple, Protocol, cast

from cardloom.deck.problems import Cell, Problem, Span
from cardloom.deck.shapes import Shape
from cardloom.goblin.eval.values import NUMBER, TEXT, Type
from cardloom.goblin.limits import MAX_CARD_TEXT, MAX_DECK_CARDS, MAX_STEPS_PER_CARD, MAX_TEXT


class Finding(NamedTuple):
    """A problem that is not yet tied to a card. `inputs` are what the failing value reads."""

    code: str
    message: str
    fix: str
    span: Span
    inputs: tuple[str, ...] = ()
    cell: Cell | None = None
    """Set if the cause lies in another row."""


class EvaluationError(Exception):
    """Stops the evaluation of a card."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class CellError(Exception):
    """An empty or invalid cell was read."""

    def __init__(self, column: str) -> None:
        self.column = column


class RowValues(NamedTuple):
    """A row. A cell with no usable value is None in `values`."""

    number: int
    texts: Mapping[str, str]
    values: Mapping[str, float | str | bool | None]


class Budget:
    """The evaluation steps left to a whole project. It bounds repeats times cards."""

    __slots__ = ("left",)

    def __init__(self, max_cards: int = MAX_DECK_CARDS) -> None:
        self.left = MAX_STEPS_PER_CARD * max(max_cards, MAX_DECK_CARDS)

    def spend(self, steps: int, span: Span) -> None:
        self.left -= steps
        if self.left < 0:
            message = "the project's cards take too much work to draw; the rest are left out"
            fix = "repeat less, or raise `cards_per_deck` in cardloom.toml"
            raise EvaluationError(Finding("D010", message, fix, span))


class LookupFailedError(Exception):
    """A lookup failed. `cell` is set if the fault is not with the key."""

    def __init__(
        self, message: str, fix: str, code: str = "D013", cell: Cell | None = None
    ) -> None:
        self.message, self.fix, self.code, self.cell = message, fix, code, cell

    def at(self, span: Span, inputs: tuple[str, ...]) -> EvaluationError:
        return EvaluationError(Finding(self.code, self.message, self.fix, span, inputs, self.cell))


class OtherRows(Protocol):
    """What a card can see beyond its own row. The methods raise LookupFailedError."""

    memo: dict[object, Any]
    """For what is worked out once from whole sheets."""

    def rows(self, sheet: str) -> Sequence[tuple[RowValues, Cell]]: ...
    def has(self, sheet: str, key_column: str, key: object) -> bool: ...
    def value(self, sheet: str, column: str, key_column: str, key: Any) -> Any: ...
    def total(self, deck: str) -> int: ...
    def face(self, deck: str, key: str, side: str, frame: Frame) -> Sequence[Shape]: ...


class Frame:
    """One card's inputs, and the work spent on it so far."""

    __slots__ = (
        "budget",
        "characters",
        "copy",
        "deck",
        "deck_card",
        "face_depth",
        "interned",
        "iterations",
        "loop",
        "memo",
        "others",
        "project_card",
        "reads_position",
        "record",
        "shown_on",
        "visits",
        "warnings",
    )

    def __init__(
        self,
        deck: str,
        record: RowValues,
        loop: Mapping[str, str],
        position: tuple[int, int, int],
        interned: dict[Hashable, Any],
        budget: Budget,
        others: OtherRows,
    ) -> None:
        self.others = others
        self.shown_on: tuple[tuple[str, str, str], ...] = ()
        """The deck, key and side of each face that is being drawn for a Miniature."""
        self.face_depth = 0
        """How deep the cards that this one shows lie within each other."""
        self.budget = budget
        self.deck = deck
        self.record = record
        self.loop = loop
        self.copy, self.deck_card, self.project_card = position
        self.interned = interned
        """Interned shapes and faces, so that equal ones are one object."""
        self.memo: dict[object, Any] = {}
        """Repeat variables, and the lets and arguments evaluated so far."""
        self.reads_position = False
        """Whether a position was read, so that other copies may differ from this one."""
        self.warnings: dict[Finding | Problem, None] = {}
        self.iterations = self.visits = self.characters = 0

    @classmethod
    def blank(cls) -> Frame:
        """A frame for code that reads nothing."""
        return cls("", RowValues(0, {}, {}), {}, (0, 0, 0), {}, Budget(), cast(OtherRows, None))

    def position(self, number: int) -> float:
        self.reads_position = True
        return float(number)

    def spend_text(self, characters: int, span: Span, inputs: tuple[str, ...]) -> None:
        """Account for a text that is about to be built or drawn."""
        self.characters += characters
        if characters > MAX_TEXT:
            message = f"this text is longer than {MAX_TEXT:,} characters"
        elif self.characters > MAX_CARD_TEXT:
            message = f"this card handles more than {MAX_CARD_TEXT:,} characters of text"
        else:
            return
        raise EvaluationError(Finding("D010", message, "use less text", span, inputs))


Run = Callable[[Frame], Any]
Paint = Callable[[Frame, list[Shape]], None]
"""Adds a node's shapes to a list."""


class Builtin(NamedTuple):
    type: Type
    doc: str
    run: Run


BUILTINS: Final = {
    "row": Builtin(NUMBER, "The row's position in its sheet", lambda f: float(f.record.number)),
    "copy": Builtin(NUMBER, "Which copy this card is", lambda f: f.position(f.copy)),
    "card": Builtin(NUMBER, "The card's position in its deck", lambda f: f.position(f.deck_card)),
    "deck_card": Builtin(NUMBER, "The same as `[card]`", lambda f: f.position(f.deck_card)),
    "project_card": Builtin(
        NUMBER, "The card's position across all decks", lambda f: f.position(f.project_card)
    ),
    "deck": Builtin(TEXT, "The name of the Card block", lambda f: f.deck),
}
