"""A room's game and people."""

from collections.abc import Sequence
from typing import Literal

from cardloom.server.table.protocol.scene import Value, _Info

FileFormat = Literal["ddd", "pdf", "csv"]


class OptionInfo(_Info):
    name: str
    help: str
    choices: Sequence[Value]
    """Empty for a switch, or for any number or text: see the type of `value`."""
    value: Value


class GameInfo(_Info):
    name: str
    """For `open`."""
    title: str
    rules: str
    """Blank lines separate its paragraphs."""
    seats: tuple[int, int]
    """The least and the most."""
    options: list[OptionInfo]
    bots: list[str]
    hints: bool
    takes_notes: bool
    free: bool
    """The opposite of `hints`, for older clients."""


class UnfinishedInfo(_Info):
    room: str
    title: str
    details: str
    """Its seats and options."""
    changed: float
    """In seconds since 1970."""


class SeatInfo(_Info):
    kind: Literal["open", "person", "bot"]
    name: str
    present: bool
    """False for a person with no connection."""


class VoteInfo(_Info):
    """A request to undo, which needs everyone's consent."""

    text: str
    waiting_for: list[int]
    asker: int
    """Their `no` withdraws it."""


class ViewerInfo(_Info):
    name: str
    seat: int | None
    """A guest arrives with none."""
    host: bool


class InvitationInfo(_Info):
    url: str
    qr: str
    """A picture's address."""
    local: bool
    """It works only on this machine."""


class RoomInfo(_Info):
    game: GameInfo
    """Its options hold this game's values."""
    seats: list[SeatInfo]
    """The cards are dealt already; play waits for an open seat when its turn comes."""
    spectators: list[str]
    you: ViewerInfo
    invitation: InvitationInfo
    vote: VoteInfo | None
    can_grow: bool
    """Whether `sit` adds a seat when all are taken."""
    has_log: bool
    downloads: list[FileFormat]
    mistake: str = ""
    """For the host: the first error in the project as it is now saved."""
