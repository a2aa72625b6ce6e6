"""A small battler, written the way a designer's own sheet is."""

from tests.support import script, shape, write

COLUMNS = ["name: Text", "kind: Text", "cost: Number", "attack: Number", "health: Number"]
HEADER = "name,kind,cost,attack,health,rules"
ROWS = [
    "Newt,Creature,1,1,2,",
    "Snail,Creature,2,1,4,Guard",
    "Ember Fox,Creature,2,3,1,",
    "Rain,Spell,0,,,Draw 2 cards.",
    "Stone,Spell,1,,,Deal 2 damage to any target.",
]
UNREAD = [
    "Otter,Creature,3,3,3,Splash: Draw a card.",
    "Heron,Creature,4,4,4,Splash: Gain 2 life.",
    "Mist,Spell,1,,,Frobnicate the moon.",
]
KIT = '[rules]\nkit = "battler"\n'


def deck_script(columns=(*COLUMNS, "rules: Text"), copies=4):
    title = shape("Text", x=5, y=5, size=5, text=f"[{columns[0].partition(':')[0]}]")
    return script(title, columns=columns) + f"  count: {copies}\n"


def sheet(rows=ROWS, header=HEADER):
    return "\n".join([header, *rows]) + "\n"


def pond(folder, rows=ROWS, settings=KIT, files=None):
    usual = {"deck.goblin": deck_script(), "Cards.csv": sheet(rows), "cardloom.toml": settings}
    return write(folder / "pond", usual | (files or {}))
