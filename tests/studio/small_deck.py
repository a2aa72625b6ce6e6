"""Three cards, each filled with its row's colour and headed by its name."""

SCRIPT = """\
Enum: Kind
  case Beast
  case Spell

Sheet: Cards
  column name: Text
  column kind: Kind
  column cost: Number
  column paint: Color

Card: Deck
  sheet: Cards
  size: poker
  x_units: 20
  y_units: auto
  Front: Face

Template: Face
  Rectangle: "Ground"
    x: 0
    y: 0
    width: full
    height: full
    color: [paint]
  Text: "Title"
    x: 2
    y: 2
    size: 2
    color: white
    text: "[name] [cost]"
"""
ROWS = "name,kind,cost,paint\nWolf,Beast,1,#aa0000\nBear,Beast,2,#006600\nBolt,Spell,3,#0000aa\n"
FILES = {"deck.goblin": SCRIPT, "Cards.csv": ROWS}
RED, GREEN, BLUE = (170, 0, 0), (0, 102, 0), (0, 0, 170)
