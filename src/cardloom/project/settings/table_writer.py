"""Writes an arranged table into `cardloom.toml`, leaving the rest of the file as it is."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from typing import Any, Final

import tomlkit
from tomlkit.items import AoT, InlineTable, Table

from cardloom.deck.setup import OpeningPiece, OpeningPile, Point, Setup

_Entry = MutableMapping[str, Any]
_LISTS: Final = {"board": "boards", "die": "dice", "counter": "shared_counters", "label": "labels"}


def with_setup(text: str, before: Setup, after: Setup) -> str:
    """`before` was read from the text. `after` has the same items in order, and perhaps more."""
    document = tomlkit.parse(text)
    if "table" not in document:
        document["table"] = tomlkit.table(is_super_table=True)
    table: Any = document["table"]
    for old, new in zip(before.piles, after.piles, strict=False):
        entry = table[old.entry[0]][old.entry[1]]
        _update(entry, _item(old), _item(new))
        if old.face_up and not new.face_up and new.kind == "pile":
            entry["face_up"] = False  # A discard pile's default is true.
    for item in after.piles[len(before.piles) :]:
        _append(table, _LISTS.get(item.kind, "piles"), _item(item))
    for index, piece in enumerate(after.pieces):
        if index < len(before.pieces):
            _update(table["pieces"][index], _piece(before.pieces[index]), _piece(piece))
        else:
            _append(table, "pieces", _piece(piece))
    for index in reversed(range(len(after.pieces), len(before.pieces))):
        del table["pieces"][index]
    if after.counters != before.counters:
        if "counters" not in table:
            table["counters"] = tomlkit.inline_table()
        table["counters"].update(after.counters)
    if after.size != before.size:
        table["size"] = _point(after.size)
    if after.at and "at" not in table:
        table["at"] = tomlkit.inline_table() if isinstance(table, InlineTable) else tomlkit.table()
    for name, point in after.at.items():
        if before.at.get(name) != point:
            table["at"][name] = _point(point)
    return tomlkit.dumps(document)


def _item(item: OpeningPile) -> dict[str, Any]:
    """The settings that arranging can change. None stands for a default."""
    is_plain = item.kind == "pile" and not item.each_card
    return {
        "text" if item.kind == "label" else "name": item.name or None,
        "deck": item.cards.deck if item.is_default and item.cards else None,
        "each_card": (item.is_default and item.each_card) or None,
        "each_seat": item.each_seat or None,
        "cards": dict(item.listed) or None,
        "bag": item.kind == "bag" or None,
        "face_up": (is_plain and item.face_up) or None,
        "sides": item.number if item.kind == "die" else None,
        "value": item.number if item.kind == "counter" else None,
        "at": item.at and _point(item.at),
        "angle": item.angle or None,
        "locked": None if item.locked == (item.kind == "board") else item.locked,
    }


def _piece(piece: OpeningPiece) -> dict[str, Any]:
    return {
        "card": piece.card,
        "each_seat": piece.each_seat or None,
        "at": _point(piece.at),
        "angle": piece.angle or None,
        "face_up": None if piece.face_up else False,
    }


def _point(point: Point) -> list[float]:
    return [int(length) if length == int(length) else length for length in point]


def _update(entry: _Entry, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    for key, value in new.items():
        if value == old.get(key):
            continue
        if value is None:
            entry.pop(key, None)
        elif isinstance(value, dict):
            inline = tomlkit.inline_table()
            inline.update(value)
            entry[key] = inline
        else:
            entry[key] = value


def _append(table: _Entry, name: str, values: Mapping[str, Any]) -> None:
    if name not in table:
        table[name] = tomlkit.array() if isinstance(table, InlineTable) else tomlkit.aot()
    entry = tomlkit.table() if isinstance(table[name], AoT) else tomlkit.inline_table()
    _update(entry, {}, values)
    if isinstance(entry, Table):
        entry.trivia.indent = "\n"
    table[name].append(entry)
