"""What the server sends."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from cardloom.server.table.protocol.requests import DragInfo, PointerInfo
from cardloom.server.table.protocol.room import GameInfo, RoomInfo, UnfinishedInfo
from cardloom.server.table.protocol.scene import MoveInfo, Partial, SceneInfo, StackInfo, Value

Cause = Literal["join", "deal", "move", "undo", "redo", "edit"]
StackChanges = dict[str, Partial[StackInfo]]
"""Only the stacks that changed, and of those only the fields that changed."""
IdChanges = dict[str, Sequence[tuple[int, int | None]]]
"""For the stacks whose ids changed, each card's `[id, was]`, bottom first.

An id is the viewer's own. It is reissued when the card is shuffled or leaves sight, and `was` is
then the one that it replaces.
"""


def _tag(name: str) -> str:
    return name.removesuffix("Message").lower()


class ServerMessage(Struct, tag=_tag, omit_defaults=True):
    pass


class WelcomeMessage(ServerMessage):
    """Followed by `room` and a fresh `scene`, or by `games`."""

    secret: str


class GamesMessage(ServerMessage):
    games: list[GameInfo]
    unfinished: list[UnfinishedInfo]
    """The latest first."""


class RoomMessage(ServerMessage):
    room: RoomInfo


class FlashInfo(Struct):
    stack: str
    count: int


class SceneMessage(ServerMessage):
    cause: Cause
    stacks: StackChanges
    """Builds on the last frame."""
    changes: Partial[SceneInfo]
    ids: list[IdChanges]
    """One for each of `frames`, and the last for `stacks`."""
    seat: int | None = None
    """Who caused it."""
    fresh: bool = False
    """Forget the scene and the log first: everything follows."""
    frames: list[StackChanges] | None = None
    """Steps on the way, to animate in order. Each builds on the one before."""
    names: list[list[str] | None] | None = None
    """Like `ids`, if stacks come or go: the names of all that there now are, in order."""
    log: list[str] | None = None
    """Lines to add."""
    flashes: list[FlashInfo] | None = None


class FileInfo(Struct):
    name: str
    text: str


class LinkInfo(Struct):
    name: str
    address: str


class PreviewInfo(Struct):
    picture: str
    values: dict[str, Value]


class DoneMessage(ServerMessage):
    """It comes after the scene that the request caused."""

    id: str
    room: str | None = None
    file: FileInfo | None = None
    link: LinkInfo | None = None
    preview: PreviewInfo | None = None
    hint: MoveInfo | None = None
    """The move of one of the scene's choices."""
    unsaved: list[str] | None = None
    """What an opening setup was saved without."""


class RefusedMessage(ServerMessage):
    id: Any
    """As it was sent."""
    reason: str
    code: str
    detail: str = ""
    """For a programmer: the part of the request that does not fit its type."""


class DragMessage(ServerMessage, tag="carry"):
    """Another seat's drag, of the cards in one's own scene. That seat's next move ends it too."""

    seat: int
    carry: DragInfo | None


class PointerMessage(ServerMessage):
    """Another seat's pointer. That seat's next move lets go of what it holds."""

    seat: int
    pointer: PointerInfo | None


class ChatMessage(ServerMessage):
    """It is in the log too."""

    name: str
    text: str


class FaultMessage(ServerMessage):
    """The game's code raised. Only the host is told the file and line."""

    text: str


class GoodbyeMessage(ServerMessage):
    """Show the reason and do not reconnect. After any other close, reconnect."""

    reason: str
