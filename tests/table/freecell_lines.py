"""Microsoft FreeCell's numbered deals, and lines that win them."""

import json
from pathlib import Path

from cardloom.games.freecell import FreeCell
from cardloom.table import Move, Table

DEALS = json.loads((Path(__file__).parents[1] / "conformance" / "freecell.json").read_bytes())[
    "deals"
]
WINNABLE = [deal for deal in DEALS if deal.get("moves")]


def stack_name(letter):
    return f"column{letter}" if letter.isdigit() else f"cell{'abcd'.index(letter) + 1}"


def drags(deal):
    """A winning line as (source, target) stack names."""
    table = Table(FreeCell(autoplay=False), deal["deal"])
    for start, end in deal["moves"].split():
        source = stack_name(start)
        target = table[source].top.suit.value if end == "h" else stack_name(end)
        table.apply(0, Move.drag(source, target))
        yield source, target
