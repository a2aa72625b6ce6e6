"""The attributes that a record may set."""

from __future__ import annotations

import re
from typing import Final

from cardloom.deck.colors import BLACK, WHITE

MARKUP: Final = ("name", "text", "flavour", "corner", "acknowledgement")
PICTURES: Final = (
    "picture",
    "card-background-picture",
    "bar-background-picture",
    "text-background-picture",
)
COLOURS: Final = {
    # Each has its default and the colour that it lies on, which is listed before it.
    "card-background-colour": (WHITE, ""),
    "title-colour": (BLACK, "card-background-colour"),
    "bar-background-colour": ("#666666", "card-background-colour"),
    "bar-text-colour": (WHITE, "bar-background-colour"),
    "picture-background-colour": ("transparent", "card-background-colour"),
    "text-background-colour": (WHITE, "card-background-colour"),
    "text-colour": (BLACK, "text-background-colour"),
}
DEFAULTS: Final = {
    **dict.fromkeys((*MARKUP, *PICTURES), ""),
    **{name: default for name, (default, _) in COLOURS.items()},
    "layout": "classic",
}
METADATA: Final = ("authors", "date", "players", "rating", "status")
NAMES: Final = (*DEFAULTS, *METADATA, "parent", "count", "plays-as", "role", "rules", "include")

_SPELLINGS = {"color": "colour", "acknowledgment": "acknowledgement", "flavor": "flavour"}
_CUSTOM = re.compile(r"x-[\w-]+")


def canonical(word: str) -> str | None:
    """The attribute that a word names, in any case and either spelling."""
    name = "-".join(_SPELLINGS.get(piece, piece) for piece in word.lower().split("-"))
    return name if name in NAMES or _CUSTOM.fullmatch(name) else None
