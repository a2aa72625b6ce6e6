"""A small project for each kit."""

from typing import NamedTuple

from tests.support import script, shape, write


class KitSheet(NamedTuple):
    kit: str
    header: str
    rows: list


DECK_BUILDER = KitSheet(
    "deck-builder",
    "name,kind,cost,start,rules,copies",
    [
        "Penny,Treasure,0,7,1 coin,24",
        "Smith,Action,2,1,Draw 2 cards.,8",
        "Castle,Land,5,,Worth 3 points.,6",
    ],
)
DRAFT = KitSheet(
    "draft",
    "name,kind,rules,copies",
    ["Shell,,Worth 2 points.,50", "Crab,,Each set of 2 is worth 5 points.,50", "Weed,,,50"],
)
BATTLER = KitSheet(
    "battler",
    "name,kind,cost,attack,health,rules,copies",
    [
        "Newt,Creature,1,1,2,,6",
        "Snail,Creature,2,1,4,Guard,6",
        "Spawn,Spell,0,,,Summon two 1/1 Tadpoles.,6",
    ],
)


def project(folder, sheet, *rows, settings="", files=None):
    title = shape("Text", x=5, y=5, size=5, text="[name]")
    deck = script(title, columns=["name: Text", "copies: Number"]) + "  count: [copies]\n"
    usual = {
        "deck.goblin": deck,
        "Cards.csv": "\n".join([sheet.header, *sheet.rows, *rows]) + "\n",
        "cardloom.toml": f'[rules]\nkit = "{sheet.kit}"\n{settings}\n',
    }
    write(folder, usual | (files or {}))
    return folder
