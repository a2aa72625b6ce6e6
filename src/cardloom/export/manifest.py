"""The CSV manifest: a record for each physical card."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Final

from cardloom.deck.cards import Card

_OWN_COLUMNS = ("@card", "@sheet", "@row", "@card_number", "@project_card", "@copy")
OPENING: Final = ",".join(_OWN_COLUMNS).encode()
"""How every manifest begins."""

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]\s*\S")
_NUMBER = re.compile(r"\s*[+-]([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]+)?%?\s*")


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
        **{_as_text(name): text for name, text in card.data.items()},
    }
    return {name: _as_text(str(value)) for name, value in fields.items()}


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
