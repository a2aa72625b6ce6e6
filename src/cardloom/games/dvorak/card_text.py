"""What a card says, and the `.ddd` text of a deck with the players' amendments made."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Final, NamedTuple

from cardloom.dvorak import DddRecord, DvorakCard, DvorakDeck, as_plain, write_ddd
from cardloom.dvorak.attributes import PICTURES
from cardloom.dvorak.imports import resolve_relative
from cardloom.dvorak.markup import reworded
from cardloom.dvorak.records import Assignment, Reference
from cardloom.table import Card

KINDS: Final = {"thing": "Thing", "action": "Action", "rule": "Special rule"}

_BARS: Final = {"thing": "#006", "action": "#600"}
_BLANK_DECK: Final = DddRecord.of("deck", {"name": "Dvorak", "layout": "gallery"})


class Wording(NamedTuple):
    """A card's record, in plain text. One with no copies is repealed."""

    tag: str
    name: str
    text: str
    kind: str
    copies: int = 1

    @classmethod
    def printed(cls, card: DvorakCard) -> Wording:
        name, text = (as_plain(card.attributes[part]) for part in ("name", "text"))
        return cls(card.tag, name, text, card.plays_as, card.count)

    @classmethod
    def written(cls, card: Card) -> Wording:
        return cls(card["tag"], card.name, card["text"], card["kind"])

    def card(self) -> Card:
        return Card.named(self.name, tag=self.tag, text=self.text, kind=self.kind)


def amended_ddd(deck: DvorakDeck | None, amendments: Iterable[Wording], *, alone: bool) -> str:
    """With `alone`, the cards that no amendment names are left out."""
    records = {
        each.tag: _with_root_paths(each) for each in (deck.records if deck else [_BLANK_DECK])
    }
    cards = {card.tag: card for card in deck.cards} if deck else {}
    categories = records.keys() - cards.keys()
    amender, kept = _Amender(records), set() if alone else set(cards)
    for wording in amendments:
        kept.discard(wording.tag)
        if wording.copies:
            kept.add(wording.tag)
            amender.write(wording, cards.get(wording.tag))
    for tag in cards.keys() - kept - _parents(records):
        del records[tag]
    # These would otherwise be printed as cards.
    childless = categories - _parents(records) - {"deck", *_BARS}
    for tag in childless | ((cards.keys() - kept) & records.keys()):
        records[tag] = _with(records[tag], {"role": Assignment(("category",))})
    return write_ddd(records.values())


class _Amender:
    def __init__(self, records: dict[str, DddRecord]) -> None:
        self._records = records
        settings = [pair for record in records.values() for pair in record.settings.items()]
        self._set = {name for name, _ in settings}
        self._important = {name for name, setting in settings if setting.important}
        self._derived = _derived_from({"name", "text"}, settings)

    def write(self, wording: Wording, card: DvorakCard | None) -> None:
        before = Wording.printed(card) if card else None
        values = {}
        if not before or before.kind != wording.kind:
            values["parent"] = self._category(wording.kind)
            if "plays-as" in self._set:
                values["plays-as"] = wording.kind
        # Words that stay as they were keep their formatting.
        for part, words in (("name", wording.name), ("text", wording.text)):
            if not before or getattr(before, part) != words:
                values[part] = reworded(card.attributes[part] if card else "", words)
        if wording.copies != 1 or "count" in self._set:
            values["count"] = str(wording.copies)
        # With `picture: "art/${name}.png"` in the deck, a guest's words would name a file.
        for name in sorted(self._derived - values.keys()):
            values[name] = card.attributes.get(name, "") if card else ""
        settings = {
            name: Assignment((text,) if text else (), name in self._important)
            for name, text in values.items()
        }
        record = self._records.get(wording.tag, DddRecord(wording.tag, {}))
        self._records[wording.tag] = _with(record, settings)

    def _category(self, kind: str) -> str:
        if kind not in _BARS:
            return "deck"
        values = {"name": KINDS[kind], "bar-background-colour": _BARS[kind]}
        self._records.setdefault(kind, DddRecord.of(kind, values))
        return kind


def _derived_from(names: set[str], settings: list[tuple[str, Assignment]]) -> set[str]:
    """The attributes that some record builds from these of the same card."""
    links = {
        (name, part.attribute)
        for name, setting in settings
        for part in setting.parts
        if isinstance(part, Reference) and not part.steps
    }
    derived: set[str] = set()
    while more := {name for name, source in links if source in names | derived} - derived:
        derived |= more
    return derived


def _with_root_paths(record: DddRecord) -> DddRecord:
    """An imported file's paths start from its own folder, and the one file's from the top."""
    moved = {
        name: replace(
            setting, parts=(resolve_relative(setting.span.file, first), *setting.parts[1:])
        )
        for name, setting in record.settings.items()
        if "/" in setting.span.file
        and (name in PICTURES or (name == "layout" and setting.literal.endswith(".goblin")))
        and setting.parts
        and isinstance(first := setting.parts[0], str)
    }
    return _with(record, moved)


def _parents(records: Mapping[str, DddRecord]) -> set[str]:
    named = (each.settings["parent"] for each in records.values() if "parent" in each.settings)
    return {tag.strip().lower() for setting in named for tag in setting.literal.split(",")}


def _with(record: DddRecord, settings: Mapping[str, Assignment]) -> DddRecord:
    return replace(record, settings={**record.settings, **settings})
