"""Bounds far above real play. docs/limits.md lists them."""

from typing import Final

ROOMS: Final = 500
SEATS: Final = 16
MOVES_IN_A_GAME: Final = 50_000
NAME_LENGTH: Final = 24
LOG_LINES: Final = 200
NOTES: Final = 2_000
NOTE_LENGTH: Final = 500

CONNECTIONS: Final = 2_500
SPECTATOR_CONNECTIONS: Final = 50
CONNECTIONS_OF_A_PERSON: Final = 8
HELLO_SECONDS: Final = 10

MESSAGE_BYTES: Final = 16 * 1024
HOST_MESSAGE_BYTES: Final = 8 * 1024 * 1024
MESSAGES_A_SECOND: Final = 50
MESSAGES_IN_A_BURST: Final = 200
UNREAD_BYTES: Final = 2 * 1024 * 1024
