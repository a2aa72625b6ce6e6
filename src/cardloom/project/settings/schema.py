"""What `cardloom.toml` may hold. A new setting is a field here, and is then checked and placed."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from cardloom.deck.setup import MAX_COUNTER, MAX_COUNTERS, MAX_SEATS, Setup
from cardloom.goblin.limits import MAX_DECK_CARDS

MAX_CARDS_PER_DECK = 100_000
MAX_DEALT = 200
MAX_ENTRIES = 24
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


class PileSection(Section):
    name: str = ""
    shuffle: bool = True
    deck: str | None = None
    where: dict[str, _CellValues] | None = None
    face_up: bool = False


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
