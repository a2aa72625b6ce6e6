"""What a page sends. Each request has a handler in `handlers.py`."""

from typing import Annotated, Any

from msgspec import Meta, Struct, field

from cardloom.server.table.protocol.room import FileFormat
from cardloom.server.table.protocol.scene import MoveInfo, Spot

_Offset = Annotated[float, Meta(gt=-1000, lt=1000)]


def _tag(name: str) -> str:
    return name.removesuffix("Request").lower()


class Greeting(Struct, tag="hello"):
    """First on every connection."""

    room: Any = None
    """From the page's address; null for the list of games."""
    secret: Any = None
    """A newcomer has none, and `welcome` gives one to keep."""


class DragInfo(Struct):
    source: Spot = field(name="from")
    count: int
    near: str
    at: tuple[_Offset, _Offset]
    """The cards' corner, in cards from that of the stack `near`; in a loose one, a card's `at`."""


class DragUpdate(Struct, tag="carry"):
    """Not answered. Send at most 20 a second, and only with other people in the room."""

    carry: DragInfo | None = None
    """null puts the cards back."""


_Millimetres = Annotated[float, Meta(gt=-100_000, lt=100_000)]


class PointerInfo(Struct, omit_defaults=True):
    seat: int | None
    """The seat whose play area `at` is measured from, or null for the table's centre."""
    at: tuple[_Millimetres, _Millimetres]
    holds: Annotated[list[Spot], Meta(max_length=200)] = []
    """What it drags, with the centre of the first at `at`. The index -1 is a whole stack."""
    ping: bool = False
    """Whether to draw everyone's eye to the spot."""


class PointerUpdate(Struct, tag="pointer"):
    """For a surface. Not answered, and sent as sparingly as `carry`."""

    pointer: PointerInfo | None = None
    """null is off the table, as over one's own hand."""


class RequestId(Struct):
    """Part of every request. After reconnecting, resend those that have no answer."""

    id: Annotated[str, Meta(pattern=r"^[ -~]{1,40}\Z")]
    """Random text."""


class Request(Struct, tag=_tag, omit_defaults=True):
    """Answered by `done` or `refused`. `seen` is the version of the scene that was shown."""


class MoveRequest(Request):
    move: MoveInfo
    seen: int


class UndoRequest(Request):
    seen: int


class RedoRequest(Request):
    seen: int


class VoteRequest(Request):
    agree: bool


class NameRequest(Request):
    name: str


class ChatRequest(Request):
    text: str


class SitRequest(Request):
    seat: int | None = None
    """By default, the first open one."""
    name: str | None = None


class StandRequest(Request):
    pass


class NoteRequest(Request):
    seen: int
    text: str
    card: Any = None
    """As in a move."""
    picture: str | None = None
    """The card's, by which it is known if it has left the writer's sight meanwhile."""


class HintRequest(Request):
    """Answered with `hint`, unless there is no move or the table changes first."""


class WhyRequest(Request):
    """Refused with the reason that a card has no move to a place, if there is one to give."""

    seen: int
    card: Any
    onto: Any = None
    """Both are as in a move."""


class PreviewRequest(Request):
    """Answered with `preview`, whose picture lasts until the next one."""

    move: MoveInfo
    seen: int


class DealRequest(Request):
    """The host's, as are the rest. Once a game is over, any player may send it bare."""

    options: dict[str, Any] | None = None
    seed: str | None = None
    seats: int | None = None
    seen: int | None = None
    """If there has been a deal since, that one stands."""


class RestartRequest(Request):
    """The same deal again."""

    seen: int | None = None


class AssignRequest(Request):
    """Give a seat to a bot, or with none open it. Whoever sat there becomes a spectator."""

    seat: int
    bot: str | None = None


class SaveRequest(Request):
    """Answered with `file`."""


class SetupRequest(Request):
    """Write the table, as it is arranged, into the project's settings."""


class LoadRequest(Request):
    text: str


class DownloadRequest(Request):
    """Answered with `link`, which works once."""

    format: FileFormat


class OpenRequest(Request):
    """From the list of games; answered with `room`. With no options, its last game resumes."""

    game: str
    options: dict[str, Any] | None = None
    seed: str | None = None
    seats: int | None = None
