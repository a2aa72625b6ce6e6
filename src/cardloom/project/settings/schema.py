"""What `cardloom.toml` may hold. A new setting is a field here, and is then checked and placed."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from cardloom.deck.setup import (
    MAX_COUNTER,
    MAX_COUNTERS,
    MAX_LABEL,
    MAX_MILLIMETRES,
    MAX_SEATS,
    MAX_SIDES,
    Setup,
)
from cardloom.goblin.limits import MAX_DECK_CARDS

MAX_CARDS_PER_DECK = 100_000
MAX_DEALT = 200
MAX_ENTRIES = 100
MAX_PIECES = 1000
MAX_ROW = 20
MAX_STEPS = 20
MAX_EDITIONS = 50


def _must_be(description: str, fix: str) -> Meta:
    """Words for a type that is not plain. `{name}` in the fix is the key."""
    return Meta(extra={"description": description, "fix": fix})


SHEET_FIX = 'write {name} = "cards.csv", or {name} = {{ file = "game.xlsx", tab = "Cards" }}'
_CellValue = str | bool | int | float
_CellValues = Annotated[
    _CellValue | tuple[_CellValue, ...],
    _must_be("a value or a list of values", 'write {name} = "Sea", or {name} = [1, 2]'),
]
_LetValue = Annotated[
    _CellValue, _must_be("one value", 'write {name} = "Mono", {name} = 3 or {name} = true')
]
_ENTRIES = _must_be(f"a list of at most {MAX_ENTRIES} tables", "start each with [[table.{name}]]")
_Counter = Annotated[int, Meta(ge=-MAX_COUNTER, le=MAX_COUNTER)]
_Offset = Annotated[float, Meta(ge=-MAX_MILLIMETRES, le=MAX_MILLIMETRES)]
_Length = Annotated[
    float,
    Meta(ge=1, le=MAX_MILLIMETRES),
    _must_be(f"millimetres, from 1 to {MAX_MILLIMETRES:,}", "write {name} = 40"),
]
_Point = Annotated[
    tuple[_Offset, _Offset],
    _must_be(f"millimetres right and down, up to {MAX_MILLIMETRES:,}", "write {name} = [-120, 40]"),
]
_Size = Annotated[
    tuple[_Length, _Length],
    _must_be(f"a width and height, up to {MAX_MILLIMETRES:,} mm", "write {name} = [600, 400]"),
]
_Angle = Annotated[int, Meta(ge=-360, le=360)]


class Section(Struct, forbid_unknown_fields=True):
    pass


class SheetSection(Section):
    file: str | None = None
    url: str | None = None
    tab: str | None = None
    verbatim: bool = False
    header: Annotated[int, Meta(ge=0)] = 0
    skip: Annotated[
        tuple[str | int, ...], _must_be("a list of rows", 'write {name} = ["Total | #", 12]')
    ] = ()
    stop: str = ""


class LimitsSection(Section):
    cards_per_deck: Annotated[int, Meta(ge=1, le=MAX_CARDS_PER_DECK)] = MAX_DECK_CARDS


class ItemSection(Section):
    at: _Point | None = None
    each_seat: bool = False


class LockableSection(ItemSection):
    locked: bool | None = None


class CardsSection(LockableSection):
    name: str = ""
    deck: str | None = None
    where: dict[str, _CellValues] | None = None
    cards: dict[str, Annotated[int, Meta(ge=1, le=MAX_PIECES)]] = field(default_factory=dict)
    angle: _Angle = 0


class PileSection(CardsSection):
    shuffle: bool = True
    face_up: bool | None = None
    each_card: bool = False
    refill: str = ""
    row: Annotated[int, Meta(ge=1, le=MAX_ROW)] | None = None
    bag: bool = False
    endless: bool = False


class BoardSection(CardsSection):
    size: _Size | None = None
    grid: (
        Annotated[
            Literal["square", "hex", "hex-flat"],
            _must_be('"square", "hex" or "hex-flat"', 'write {name} = "square"'),
        ]
        | None
    ) = None
    cell: _Length | None = None
    origin: _Point | None = None
    places: Annotated[
        tuple[_Point, ...],
        Meta(max_length=MAX_PIECES),
        _must_be(f"a list of at most {MAX_PIECES:,} points", "write {name} = [[20, 20], [60, 20]]"),
    ] = ()


class DieSection(CardsSection):
    sides: Annotated[int, Meta(ge=2, le=MAX_SIDES)] | None = None


class CounterSection(LockableSection):
    name: str = ""
    value: _Counter = 0


class LabelSection(LockableSection):
    text: Annotated[
        str, Meta(max_length=MAX_LABEL), _must_be(f"text of at most {MAX_LABEL} characters", "")
    ] = ""


class PieceSection(ItemSection):
    card: str = ""
    angle: _Angle = 0
    face_up: bool = True


class ButtonSection(Section):
    name: str = ""
    steps: Annotated[
        tuple[str, ...],
        Meta(max_length=MAX_STEPS),
        _must_be(
            f"a list of at most {MAX_STEPS} steps", 'write {name} = ["discard hand", "draw 5"]'
        ),
    ] = ()


class DealSection(Section):
    count: Annotated[int, Meta(ge=0, le=MAX_DEALT)] = 1
    source: str = field(default="", name="from")
    to: str = "hand"
    deck: str = ""
    where: dict[str, _CellValues] = field(default_factory=dict)
    face_up: bool = True


class TableSection(Section):
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] = Setup().seats
    counters: Annotated[
        dict[str, _Counter],
        Meta(max_length=MAX_COUNTERS),
        _must_be(f"a table of at most {MAX_COUNTERS} counters", "write {name} = {{ Life = 20 }}"),
    ] = field(default_factory=lambda: dict(Setup().counters))
    piles: Annotated[tuple[PileSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    deal: Annotated[tuple[DealSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    boards: Annotated[tuple[BoardSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    dice: Annotated[tuple[DieSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    shared_counters: Annotated[
        tuple[CounterSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES
    ] = ()
    labels: Annotated[tuple[LabelSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    buttons: Annotated[tuple[ButtonSection, ...], Meta(max_length=MAX_ENTRIES), _ENTRIES] = ()
    pieces: Annotated[
        tuple[PieceSection, ...],
        Meta(max_length=MAX_PIECES),
        _must_be(f"a list of at most {MAX_PIECES:,} tables", "start each with [[table.{name}]]"),
    ] = ()
    at: dict[str, _Point] = field(default_factory=dict)
    size: _Size | None = None
    turn_marker: bool = False


class EditionSection(Section):
    language: str = ""
    values: dict[str, _LetValue] = field(default_factory=dict, name="set")
    print: dict[str, Any] = field(default_factory=dict)


class SettingsFile(Section):
    version: int = 1
    title: str = ""
    language: str = ""
    ignore: Annotated[
        tuple[str, ...], _must_be("a list of problem codes", 'write {name} = ["P007"]')
    ] = ()
    sheets: dict[
        str, Annotated[str | SheetSection, _must_be("one file or web address", SHEET_FIX)]
    ] = field(default_factory=dict)
    print: dict[str, Any] = field(default_factory=dict)
    editions: Annotated[
        dict[str, EditionSection],
        Meta(max_length=MAX_EDITIONS),
        _must_be(f"at most {MAX_EDITIONS} tables", "start each with [{name}.NAME]"),
    ] = field(default_factory=dict)
    limits: LimitsSection = field(default_factory=LimitsSection)
    rule_book: bool = False
    table: TableSection = field(default_factory=TableSection)
    rules: dict[str, Any] = field(default_factory=dict)
