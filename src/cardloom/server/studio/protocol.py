"""What the studio's server and its page say to each other: JSON on one WebSocket.

The page sends a `CallRequest` for a method of `calls.Calls`, and is answered with `{id, result}` or
`{id, error}`. The server also pushes `{topic, value}` for each of the `Topics`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct

from cardloom.deck.rows import ColumnType
from cardloom.export.options import Kind
from cardloom.typeset.drawing import Paint

Integer = Annotated[int, Meta(gt=-(2**53), lt=2**53)]
Coordinate = Annotated[float, Meta(gt=-(2**53), lt=2**53)]
Rows = Sequence[Sequence[str]]
"""A file's rows of cells. A script has one cell to a line."""
Side = Literal["front", "back"]
Point = tuple[float, float]
OptionValue = str | int | float | bool | list[int | float]


class CallRequest(Struct):
    id: int
    call: str
    given: dict[str, Any]


# The project


class SpanInfo(Struct):
    file: str
    line: int
    column: int
    length: int


class CellInfo(Struct):
    sheet: str
    row: int
    """From 1 under the header."""
    column: str


class SourcePlace(Struct):
    span: SpanInfo | None
    cell: CellInfo | None


class ShapeInfo(SourcePlace):
    corners: list[Point]


class ProblemInfo(SourcePlace):
    code: str
    severity: Literal["error", "warning"]
    message: str
    fix: str
    where: str
    card: int | None
    cards: int
    word: str
    """For R001, where reading stopped. The cards that share it are listed as one."""
    glossary: tuple[str, str] | None
    """For R001, a glossary line to offer: the words and their meaning."""


class ColumnInfo(Struct, omit_defaults=True):
    name: str
    type: ColumnType
    cases: Sequence[str]
    position: int | None
    """Where it is in the file's rows, if it is there."""
    heading: str = ""
    """What the script's `from` gives."""


class SheetInfo(Struct):
    name: str
    file: str
    locked: str
    """Why it cannot be edited, if it cannot."""
    header: int
    titles: Sequence[str]
    """The header's cells."""
    offset: int
    """What to add to a row's index for the number that a spreadsheet shows."""
    columns: list[ColumnInfo]


class AssetInfo(Struct):
    name: str
    picture: str


class EditionsInfo(Struct):
    """What may be chosen, and what is. An empty choice is the project's own."""

    editions: list[str]
    edition: str
    own_language: str
    translations: list[str]
    language: str


class ProjectInfo(Struct):
    title: str
    folder: str
    texts: list[str]
    sheets: list[SheetInfo]
    assets: list[AssetInfo]
    fonts: list[str]
    editions: EditionsInfo


class WelcomeInfo(Struct):
    folder: str
    templates: list[str]
    bundle: str
    spreadsheets: list[str]
    """Those that were dropped, or else those in the folder."""
    suffixes: Sequence[str]
    """Of the files in a dropped folder that are of use."""


class TabChoice(Struct):
    """What the designer has said of a tab. None leaves the guess."""

    file: str
    tab: str
    used: bool | None
    header: Integer | None
    roles: dict[str, str]
    printed: dict[str, bool]


class ImportChoices(Struct):
    tabs: list[TabChoice]
    layout: str
    size: str


class FoundTab(Struct):
    file: str
    tab: str
    cards: int
    """0 if it is left out."""
    header: int
    rows: Rows
    """The first few, cut short."""
    card_rows: list[int]
    columns: list[str]
    roles: dict[str, str]
    printed: dict[str, bool]
    """For each column that has no role, whether it is on the card."""


class ImportForm(Struct):
    tabs: list[FoundTab]
    layouts: dict[str, str]
    sizes: list[SizeInfo]
    report: list[str]
    problems: list[str]


class CutInfo(Struct):
    """A shaped piece's outlines as SVG path data, in mm and seen from the front."""

    edge: str
    bleed: str
    safe: str


class DeckInfo(Struct, rename="camel"):
    name: str
    sheet: str
    width: float
    height: float
    bleed: float
    safe: float
    cut: CutInfo | None
    cut_short: bool
    cards: list[tuple[str, int, str]]
    """Each one's name, row and key."""


class FileContents(Struct):
    file: str
    version: str
    rows: Rows
    outside: bool
    """Whether another program may have written it, and not a page of the studio."""


class FileChange(Struct):
    file: str
    before: Rows
    after: Rows


class DeckForm(Struct):
    """A Card block's properties, as they are written."""

    name: str
    sheet: str
    size: str
    landscape: bool
    copies: str


class SizeInfo(Struct):
    name: str
    width: float
    height: float


class SetupForm(Struct):
    decks: list[DeckForm]
    sizes: list[SizeInfo]


class SuggestionInfo(Struct):
    label: str
    kind: str
    detail: str
    doc: str
    after: str


class CompletionInfo(Struct):
    typed: int
    """How many characters before the cursor each choice replaces."""
    choices: list[SuggestionInfo]


# A display list: what `typeset.drawing` has, with each outline given by its number. There are many
# to a keystroke, so they are plain dicts.


class LayerItem(TypedDict):
    items: list[DisplayItem]
    matrix: tuple[float, float, float, float, float, float]
    clip: int | None
    opacity: float


class StrokeStyle(TypedDict):
    paint: Paint
    width: float
    dash: float
    round: bool
    gap: float | None


class PathItem(TypedDict):
    outline: int
    fill: Paint | None
    stroke: StrokeStyle | None
    evenOdd: bool


class TextItem(TypedDict):
    words: list[tuple[int, float]]
    """Each word's outline, and how far along the line it stands, in ems."""
    at: tuple[float, float, float]
    """The start of the baseline, and the size."""
    fill: str


class PictureItem(TypedDict):
    picture: str
    box: tuple[float, float, float, float]


DisplayItem = LayerItem | PathItem | TextItem | PictureItem
OutlineData = str | list[tuple[int, float, float]]
"""SVG path data, or other outlines, each moved across and down."""


class DisplayList(TypedDict):
    items: list[DisplayItem]
    outlines: dict[int, OutlineData]
    """Those that no earlier face has used."""


class FaceInfo(TypedDict):
    card: int
    """Its index in the whole project."""
    side: Side
    strokes: DisplayList
    reason: str
    """Why the card is a placeholder, if it is one."""


# Exporting


class FormatInfo(Struct):
    name: str
    help: str
    drawn: bool


class ExportOptionInfo(Struct):
    name: str
    kind: Kind
    help: str
    formats: Sequence[str]
    choices: Sequence[str]
    limits: tuple[float, float]
    sheets_only: bool


class ExportForm(Struct):
    formats: list[FormatInfo]
    options: list[ExportOptionInfo]
    printed: list[str]
    """PDFs that a reprint can be compared with."""


class ExportPreview(Struct):
    values: dict[str, OptionValue]
    idle: dict[str, str]
    """Options that have no effect, each with the reason."""
    picture: str
    printed: str
    """The same picture in the colours of the press, if there is one."""
    pages: int
    refusal: str


class ExportProgress(Struct):
    stage: str
    done: int
    total: int


class ExportResult(Struct):
    path: str
    summary: str
    notes: list[str]
    warnings: list[str]
    download: str


# Playing


class KitInfo(Struct):
    name: str
    help: str


class KitOptionInfo(Struct):
    name: str
    help: str
    choices: list[str]
    value: str | int | bool


class RulesInfo(Struct):
    kit: str
    summary: str
    options: list[KitOptionInfo]
    columns: dict[str, list[str]]
    """By sheet, those that hold sentences."""
    meanings: dict[str, dict[int, str]]
    """How each card that was read is understood, by sheet and then by row."""


class PinnedNote(Struct):
    """What a player pinned to a card."""

    card: str
    note: str
    player: str
    time: str
    deck: str
    key: str
    file: str
    row: str
    """As the spreadsheet numbered it then."""


PlaytestTask = Literal["playtest", "sweep", "decks", "balance"]


class PlaytestChart(TypedDict):
    title: str
    caption: str
    svg: str
    """Markup, in which all of the user's text is escaped."""


class ProposedEdit(TypedDict):
    name: str
    column: str
    before: str
    after: str
    result: str


class PlaytestStatus(TypedDict):
    running: bool
    task: PlaytestTask
    stage: str
    done: int
    total: int
    lines: list[str]
    cards: dict[str, tuple[float, Literal["strong", "weak"] | None]]
    """Each one's gap from fair and its flag, by `deck:key`."""
    charts: list[PlaytestChart]
    edits: list[ProposedEdit]
    canApply: bool
    error: str
    hasReport: bool
    stale: bool
    """Whether the cards or the rules have changed since."""


class Topics(TypedDict, total=False):
    welcome: WelcomeInfo | None
    project: ProjectInfo
    file: FileContents
    decks: list[DeckInfo]
    face: FaceInfo
    stale: bool
    problems: list[ProblemInfo]
    badges: dict[int, list[str]]
    """What the print checks say, by card."""
    checking: bool
    progress: ExportProgress
    notes: list[PinnedNote]
    rules: RulesInfo | None
    playtest: PlaytestStatus
    notice: str
    imported: list[str]
    """The report of an import, by line."""
