"""The CSV manifest: a record for each physical card."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Final

from cardloom.deck.cards import Card
from cardloom.deck.formula_escape import guarded

_OWN_COLUMNS = ("@card", "@sheet", "@row", "@card_number", "@project_card", "@copy")
OPENING: Final = ",".join(_OWN_COLUMNS).encode()
"""How every manifest begins."""


def write_manifest(cards: Sequence[Card], sheets: Mapping[str, str]) -> bytes:
    """`sheets` names the sheet of each deck."""
    records = [_record(card, sheets[card.deck]) for card in cards]
    columns = dict.fromkeys([*_OWN_COLUMNS, *(name for record in records for name in record)])
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue().encode("utf-8", "replace")


def _record(card: Card, sheet: str) -> dict[str, str]:
    own = card.deck, sheet, card.row, card.deck_card, card.project_card, card.copy
    fields = {
        **dict(zip(_OWN_COLUMNS, own, strict=True)),
        **{f"@loop.{name}": case for name, case in card.loop.items()},
        **{guarded(name): text for name, text in card.data.items()},
    }
    return {name: guarded(str(value)) for name, value in fields.items()}
