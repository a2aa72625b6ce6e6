"""Small projects for the free table."""

from cardloom.project.files.writing import write_atomically
from tests.support import script, shape, write

SPELLS = [f"Spell {n},Spell,{n}" for n in range(10)]
DEAL_THREE = "[[table.deal]]\ncount = 3\n"

HARBOUR = """\
deck { name: Harbour }
thing { name: Thing; bar-background-colour: #006 }
action { name: Action; bar-background-colour: #600 }
boat { parent: thing; name: Boat }
tug { parent: boat; name: Tug; text: "Pulls <b>hard</b>."; count: 10 }
storm { parent: action; name: Storm; count: 10 }
tide { name: Tide; text: Three boats win. }
"""


def project(folder, rows=SPELLS, toml=DEAL_THREE, **files):
    title = shape("Text", x=5, y=5, size=8, text='"[name] costs [cost]"')
    deck = script(title, columns=["name: Text", "kind: Text", "cost: Number"])
    write(folder, {"deck.goblin": deck, "cardloom.toml": toml, **files})
    save_rows(folder, rows)
    return folder


def save_rows(folder, rows):
    write_atomically(folder / "Cards.csv", "\n".join(["name,kind,cost", *rows]).encode())


BUILDER_ROWS = [
    *(f"{name},Start,0" for name in ("Copper", "Estate")),
    *(f"Ware {n},Ware,{n % 5}" for n in range(20)),
    *(f"Kingdom {n},Kingdom,{n}" for n in range(6)),
]
BUILDER = """\
[table]
seats = 3
turn_marker = true
counters = { Coins = 0 }

[[table.piles]]
name = "Deck"
each_seat = true
cards = { Copper = 7, Estate = 3 }
refill = "Discard"

[[table.piles]]
name = "Discard"
each_seat = true

[[table.piles]]
name = "Stock"
where = { kind = "Ware" }

[[table.piles]]
name = "Market"
row = 4
refill = "Stock"

[[table.piles]]
name = "Kingdom"
where = { kind = "Kingdom" }
each_card = true

[[table.deal]]
from = "Deck"
count = 5

[[table.buttons]]
name = "End turn"
steps = ["discard my hand and play area", "draw 5", "set Coins to 0", "pass turn"]
"""
