"""The record of its cards that a PDF stores, and the diff against it for a reprint."""

from __future__ import annotations

import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from typing import Final, Literal, NamedTuple

from cardloom.deck.cards import Card
from cardloom.export.options import ExportError

VERSION: Final = 1
_MAX_NAME_LENGTH = 80
_MAX_CARDS = 1_000_000

Reason = Literal["new", "changed", "extra copy", "removed", "spare copy"]


class RecordedCard(NamedTuple):
    """One physical card. Its faces are fingerprints; a face that was not printed has none."""

    deck: str
    key: str
    name: str
    front: str = ""
    back: str = ""

    @staticmethod
    def of(card: Card, front: str = "", back: str = "") -> RecordedCard:
        return RecordedCard(card.deck, card.key, card.name[:_MAX_NAME_LENGTH], front, back)

    @property
    def identity(self) -> tuple[str, str]:
        return self.deck, self.key


class Change(NamedTuple):
    """Copies of one card to take out of a printed deck, or to put in."""

    deck: str
    name: str
    copies: int
    reason: Reason


class Reprint(NamedTuple):
    to_print: tuple[int, ...]
    """Indexes into the cards that were compared."""
    take_out: tuple[Change, ...]
    put_in: tuple[Change, ...]
    deck: tuple[RecordedCard, ...]
    """The whole physical deck, once those changes are made."""


def encode(entries: Iterable[RecordedCard]) -> bytes:
    cards = [[*entry, copies] for entry, copies in Counter(entries).items()]
    return json.dumps({"version": VERSION, "cards": cards}, separators=(",", ":")).encode()


def decode(data: bytes) -> list[RecordedCard]:
    """Raises ExportError."""
    try:
        record = json.loads(data)
    except (ValueError, RecursionError):
        record = None
    match record:
        case {"version": int(version)} if version > VERSION:
            raise ExportError("it was made by a later cardloom; upgrade cardloom")
        case {"version": 1, "cards": list(cards)} if (
            all(map(_is_card, cards)) and sum(card[-1] for card in cards) <= _MAX_CARDS
        ):
            return [each for *fields, copies in cards for each in [RecordedCard(*fields)] * copies]
    raise ExportError("its record of the cards is damaged; use another copy, or print them all")


def _is_card(card: object) -> bool:
    match card:
        case [str(), str(), str(), str(), str(), int(copies)]:
            return copies > 0
    return False


def compare(
    old: Sequence[RecordedCard], now: Sequence[RecordedCard], set_aside: Iterable[RecordedCard] = ()
) -> Reprint:
    """What turns the printed deck `old` into `now`.

    Cards `set_aside` are in the project but not in this build; their printed copies stay.
    """
    matches = _match_by_fingerprint(old, now)
    kept = set(matches.values())
    excluded = Counter(entry.identity for entry in set_aside)
    staying, leaving = [], []
    for entry in (entry for index, entry in enumerate(old) if index not in kept):
        if excluded[entry.identity]:
            excluded[entry.identity] -= 1
            staying.append(entry)
        else:
            leaving.append(entry)
    to_print = tuple(index for index in range(len(now)) if index not in matches)
    coming = [now[index] for index in to_print]
    unchanged = [now[new]._replace(back=old[index].back) for new, index in sorted(matches.items())]
    return Reprint(
        to_print,
        _changes(leaving, coming, unchanged + staying, "spare copy", "removed"),
        _changes(coming, leaving, unchanged + staying, "extra copy", "new"),
        (*unchanged, *staying, *coming),
    )


def _match_by_fingerprint(
    old: Sequence[RecordedCard], now: Sequence[RecordedCard]
) -> dict[int, int]:
    """For each card that is already on paper, its index in `old`.

    Fingerprints decide, so moving or renaming a row reprints nothing. Among cards that look
    alike, those of the same key match first. Backs count only if both builds have them.
    """
    with_backs = any(entry.back for entry in now)
    matches: dict[int, int] = {}
    for by_identity in (True, False):
        taken = set(matches.values())
        free: dict[object, deque[int]] = defaultdict(deque)
        for index, entry in enumerate(old):
            if index not in taken:
                back = entry.back if with_backs else ""
                free[entry.identity if by_identity else None, entry.front, back].append(index)
        for index, entry in enumerate(now):
            identity = entry.identity if by_identity else None
            found = free[identity, entry.front, entry.back] or free[identity, entry.front, ""]
            if found and index not in matches:
                matches[index] = found.popleft()
    return matches


def _changes(
    moving: Sequence[RecordedCard],
    opposite: Sequence[RecordedCard],
    unmoved: Sequence[RecordedCard],
    if_copy: Reason,
    otherwise: Reason,
) -> tuple[Change, ...]:
    swapped = {entry.identity for entry in opposite}
    copied = {entry.identity for entry in unmoved}

    def reason(entry: RecordedCard) -> Reason:
        if entry.identity in swapped:
            return "changed"
        return if_copy if entry.identity in copied else otherwise

    counts = Counter((entry.deck, _display_name(entry), reason(entry)) for entry in moving)
    return tuple(Change(deck, name, copies, why) for (deck, name, why), copies in counts.items())


def _display_name(entry: RecordedCard) -> str:
    """The name, with those loop cases from the key that tell it from its row's other cards."""
    name = " ".join(entry.name.split())
    cases = [case for case in entry.key.split("/")[1:] if case not in name]
    return f"{name} ({', '.join(cases)})" if cases else name
