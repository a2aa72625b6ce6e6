"""The table as one viewer sees it."""

from collections.abc import Sequence
from typing import Any, Generic, Literal, NotRequired, TypedDict, TypeVar

from msgspec import Struct, field

from cardloom.games import controls

_T = TypeVar("_T")

Pair = tuple[float, float]
"""Across and down."""
Spot = tuple[str, int]
"""A stack's name, and an index from its bottom card."""
Value = str | float | bool
Side = Literal["north", "south", "west", "east", "center"]
Zone = controls.Zone
"""A part of the screen. It is named here so that the page has the type."""


class _Info(Struct, omit_defaults=True, rename="camel"):
    pass


class Partial(dict[str, Any], Generic[_T]):
    """Some of a Struct's fields, by their names in JSON."""


class MoveInfo(TypedDict):
    """Send it back as it came. A card is `{stack, index}`."""

    kind: str
    card: NotRequired[Any]
    onto: NotRequired[Any]
    args: NotRequired[dict[str, Any]]


class NoteInfo(_Info):
    by: str
    text: str


class NumberInfo(_Info):
    name: str
    value: int
    printed: int | None = None
    """Present only if it differs."""


class CardInfo(_Info):
    picture: str
    """The relative address of an SVG of its face, or of its back. What it shows never changes."""
    label: str | None = None
    """Absent for a hidden card."""
    notes: list[NoteInfo] | None = None
    vars: dict[str, Any] | None = None
    """Its public variables, such as damage."""
    numbers: list[NumberInfo] | None = None
    """Its cost, attack and so on, as they now are."""
    at: Pair | None = None
    """In a loose stack: its place, from 0 to 1."""
    mm: Pair | None = None
    """Instead of `at`: its centre, measured as its stack's `placement` is."""
    shape: int = 0
    """Among the surface's `shapes`."""
    angle: int | None = None
    """Degrees clockwise."""


class FanInfo(_Info):
    cards: int
    gravity: Side
    step: float


class SpreadInfo(_Info):
    """As `Spread` in Python. Lengths are in cards."""

    gravity: Side
    size: Pair
    step: Pair
    """The least and the most."""
    fan: FanInfo | None = None
    compact: bool = False
    locked: bool = False
    margin: Pair | None = None


class LookInfo(_Info):
    picture: str | None = None
    """Inside an empty stack's outline. An icon is white on clear."""
    word: str | None = None
    """Instead of a picture."""
    bare: bool = False
    """No outline when empty."""
    ink: str | None = None
    """A CSS colour, as is `highlight`."""
    highlight: str | None = None


class StackInfo(_Info):
    title: str
    """For a screen reader: `column 3`, `hand`."""
    owner: int | None
    private: bool
    at: Pair | None
    """In cards, within the middle or the owner's area. null is not drawn."""
    spread: SpreadInfo
    look: LookInfo
    cards: list[CardInfo]
    """Bottom first."""
    label: str
    lit: bool
    lifts: Sequence[int]
    """The counts of top cards that may be picked up, whether or not they have a target."""
    double_click: bool
    """Whether to send `{kind: "double_click", onto: NAME}`."""
    loose: bool = False
    """Its cards lie anywhere within it."""
    zooms: bool = False
    """A mouse that rests on a card enlarges it."""
    zone: Zone | None = None
    """If stacks have zones, those place them instead of `at`."""
    placement: controls.PlacementInfo | None = None
    """On a surface, a stack without one is not drawn."""


class SeatTarget(_Info):
    seat: int


class ChoiceInfo(_Info):
    """A listed move. With `from` and `to` it is a drag, with one a click, with neither a button."""

    move: MoveInfo
    text: str
    source: Spot | None = field(default=None, name="from")
    count: int = 1
    """How many cards move, from `from` upward; 1 if absent."""
    to: Spot | str | SeatTarget | None = None


class AnswerInfo(_Info):
    """One of a question's options."""

    move: MoveInfo
    """Picks it, or takes the pick back."""
    text: str
    to: Spot | str | SeatTarget | None = None
    """The card, pile or seat. A word or a number has none."""
    picked: int = 0
    """Its place among the picks, from 1."""
    card: CardInfo | None = None
    """A card that lies on no stack."""


class QuestionInfo(_Info):
    """The viewer's own open question."""

    prompt: str
    progress: str
    """`Pick 3`, `1 of up to 2 picked`."""
    ordered: bool
    answers: list[AnswerInfo]
    about: CardInfo | None
    """The card that it is asked for."""
    has_done: bool
    """Whether it may end before the most are picked."""
    done: MoveInfo | None
    """Given once enough are."""


class LabelWidget(_Info, tag="label"):
    text: str
    owner: int | None = None


class CounterWidget(_Info, tag="counter"):
    name: str
    value: str | int
    owner: int | None = None


class ButtonWidget(_Info, tag="button"):
    label: str
    move: MoveInfo
    enabled: bool
    confirm: str = ""


WidgetInfo = LabelWidget | CounterWidget | ButtonWidget
"""A choice with no gesture is among the buttons as well."""


class ScoreInfo(_Info):
    """A seat, or a team."""

    seats: Sequence[int]
    score: str
    won: bool


class ResultInfo(_Info):
    headline: str
    outcome: Literal["won", "lost", "draw", "watched", "stuck"]
    """A solitaire that is `stuck` still takes moves."""
    reason: str
    scores: list[ScoreInfo] | None = None
    """The winners first."""


class ActionInfo(_Info):
    """A move, or `more` actions."""

    label: str
    move: MoveInfo | None = None
    key: str = ""
    fields: Sequence[controls.FormField] | None = None
    more: "list[ActionInfo] | None" = None
    only: controls.Condition | None = None
    preview: bool = False
    """Whether to ask for a `preview` as its fields change."""


class StackMenuInfo(_Info):
    cards: list[ActionInfo]
    """Add the `card` to the move, or for the top of a pile the argument `source`."""
    stack: list[ActionInfo]
    click: MoveInfo | None = None
    drop: MoveInfo | None = None
    """Add the card, and the argument `at` or `index`."""


class MenusInfo(_Info):
    """Moves that are not listed."""

    stacks: dict[str, StackMenuInfo]
    table: list[ActionInfo]
    buttons: list[ActionInfo]
    score: MoveInfo
    """Changes one's own counter, given its `name` and `by`."""
    selection: list[ActionInfo]
    """Add the arguments `cards` and `stacks`. Among `cards`, a stack's name is its top one."""
    felt: list[ActionInfo]
    """Add a loose stack as `onto`, and the argument `mm`."""
    carry: MoveInfo | None
    """A drop. Add as for a selection, and `onto` or the argument `points`: `[stack, x, y]` each."""


class TrayCardInfo(_Info):
    card: CardInfo
    caption: str = ""
    spot: Spot | None = None
    """Where it lies, if that stack's actions apply to it."""


class TrayInfo(_Info):
    """Cards shown apart from the table: a search, a revealed hand, a vote."""

    title: str
    text: str
    exhibits: list[TrayCardInfo]
    buttons: list[ActionInfo]


class DiceInfo(_Info):
    values: Sequence[int]
    sides: int
    rolls: int
    """How many there have been."""


class SceneInfo(_Info):
    """All but the stacks."""

    version: int
    """Quote it as `seen`. It grows with every change."""
    card_size: Pair
    """In millimetres."""
    choices: list[ChoiceInfo]
    """In the order to give them as hints."""
    widgets: list[WidgetInfo]
    question: QuestionInfo | None
    waiting_for: list[int]
    move_count: int
    can_undo: bool
    can_redo: bool
    result: ResultInfo | None
    seed: str | None
    """Given only in a one-seat game, or once the game is over."""
    menus: MenusInfo | None
    tray: TrayInfo | None
    dice: DiceInfo | None
    surface: controls.SurfaceInfo | None
