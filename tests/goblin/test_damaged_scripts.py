"""However the newer forms are mistyped, the result is cards or problems, never a crash."""

import random
import re

import pytest

from cardloom.api.building import check
from cardloom.export.dump import dump
from cardloom.project.loading import contents_of_files, with_variants
from cardloom.project.variants import Variant

SCRIPT = """\
Enum: Kind
  case Spell, Item
Sheet: Cards
  column name: Text
  column kind: Kind = Spell
  column parent: Text
  column cost: Number = 1
Card: Deck
  sheet: Cards, size: if [large] then tarot else poker, x_units: 10 * 2, y_units: auto
  where: [cost] < rows(Cards) + 1
  Front: Face
    gap: 1mm
let large: false
let all: total(Deck)
Keywords: Terms
  "Oak": if language() == "de" then "{b}Baum{/b}" else "[kind]"
Translations: Words
Style: Body
  size: 9pt, align: if [cost] > 1 then middle else left
Style: Big
  style: Body, size: 0.2in
Template: Face
  param gap: Number, ink: Color = red
  TextBox:
    box: 2, 2 + [gap], full - 4, 9, style: if [kind] == Item then Big else Body
    text: keywords(upper("A [kind] [name] [all]"), Terms), line_height: [cost]
  Repeat: split([name], "a") as piece
    Dot: len([piece]), [ink]
  If: exists(Cards.name, [parent])
    Miniature:
      at: 3, 14, width: lookup(Cards.cost, Cards.name, [parent]), key: [parent], side: front
Template: Dot
  param x: Number, ink: Color
  Line:
    at: [x], 1, to: 3mm, half, color: [ink]
"""
SHEETS = {
    "Cards.csv": "name,kind,parent,cost,name (de)\nOak,,,2,Eiche\nAsh,Item,Oak,,\n",
    "Words.csv": "key,de\nA [kind] [name] [all],[name] ([kind])\nSpell,Zauber\nOak,Eiche\n",
}
PARTS = re.findall(r'"[^"\n]*"|\[\w+\]|[\w.]+|\s+|.', SCRIPT)


def german(script):
    files = {name: text.encode() for name, text in {**SHEETS, "deck.goblin": script}.items()}
    variant = Variant(language="de", values={"large": "yes"})
    return next(with_variants(contents_of_files(files, "deck.goblin"), [variant]))


def test_the_undamaged_script_makes_its_cards():
    assert [card.front[0].text for card in german(SCRIPT).cards] == ["EICHE (ZAUBER)", "ASH (ITEM)"]


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_script_gives_cards_or_placed_errors(seed):
    rng = random.Random(seed)
    for _ in range(40):
        parts = list(PARTS)
        for _ in range(rng.randint(1, 2)):
            parts[rng.randrange(len(parts))] = rng.choice([*PARTS, "", "0", "-1"])
        contents = german("".join(parts))
        problems = check(contents, {}, lambda *_: None)
        dump(contents.decks, problems, contents.materials)
        assert all(problem.span or problem.cell for problem in problems), "".join(parts)
