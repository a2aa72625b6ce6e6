"""Card lists for the MUSH Dvorak engine, and its Dvorax dialect."""

from __future__ import annotations

import re

from cardloom.deck.problems import Span
from cardloom.dvorak.listing import BAR, ListedCard, Listing
from cardloom.dvorak.markup import as_markup
from cardloom.dvorak.source import DddSource

_COMMAND = re.compile(r"(?:loadcard|newcard)\s+", re.IGNORECASE)
_COLOUR_CODE = re.compile(r"h?([xrgybmcw])", re.IGNORECASE)
_KINDS = {"t": "Thing", "a": "Action", "thing": "Thing", "action": "Action"}
_BARS = {
    "x": "#222",
    "r": "#600",
    "g": "#060",
    "y": "#860",
    "b": "#006",
    "m": "#606",
    "c": "#066",
    "w": "#fff",
}


def read_mush(source: DddSource) -> Listing:
    listing = Listing()
    for number, written in enumerate(source.lines, 1):
        line = written.strip()
        if not line or line.startswith("@") or line.lower() == "cleardeck":
            continue
        if card := _card(line):
            listing.cards.append(card)
        else:
            span = Span(source.file, number, 1, len(written), written)
            fix = "a card is `loadcard Name/T/text`, with T for a Thing or A for an Action"
            listing.warn_skipped("this line is not a card", fix, span)
    return listing


def _card(line: str) -> ListedCard | None:
    command = _COMMAND.match(line)
    fields = line[command.end() if command else 0 :].split("/")
    if len(fields) < 3:
        return None
    code = _COLOUR_CODE.fullmatch(fields[0].strip())
    kind = _KINDS.get(fields[1].strip().lower())
    # `X/T/Draw and/or discard` is a card named X, not a black one named T.
    if code and len(fields) > 3 and (not kind or len(code[0]) == 2 or len(fields[1].strip()) > 1):
        _, name, kind, *text = fields
        bar = {BAR: _BARS[code[1].lower()]}
    elif kind:
        name, _, *text = fields
        bar = {}
    else:
        return None
    kind = _KINDS.get(kind.strip().lower(), kind)
    return ListedCard(
        _markup(kind), {"name": _markup(name), "text": _markup("/".join(text)), **bar}
    )


def _markup(text: str) -> str:
    return as_markup(re.sub("%[rR]", "\n", text.strip()))
