"""Build make_deck.py's reference project with protograf 0.6.0, the fastest peer measured.

Run it in the project's folder, with a Python 3.13 that has protograf installed:

    python protograf_deck.py pdf|png

The first run builds a font cache; do not time that one.
"""

import sys
from pathlib import Path

import protograf as pg

UNIT_CM = 0.3175  # one grid unit of a poker card 20 units wide


def box(x, y, width, height, colour):
    x, y, width, height = (n * UNIT_CM for n in (x, y, width, height))
    return pg.rectangle(x=x, y=y, width=width, height=height, fill=colour, stroke=colour)


def line(text, x, y, size, colour, align="left", font="Helvetica"):
    x, baseline = x * UNIT_CM, (y + 0.8 * size) * UNIT_CM
    return pg.text(
        text=text, x=x, y=baseline, font_size=size * 9, font_name=font, stroke=colour, align=align
    )


def hearts(count):
    return [
        line("\u2665", 1 + i * 1.8, 25.7, 1.5, "crimson", font="DejaVu Sans")
        for i in range(int(count))
    ]


mode = sys.argv.pop()  # protograf parses whatever arguments remain
here = Path.cwd()
out = here / f"protograf-{mode}"
out.mkdir(exist_ok=True)

pg.Create(filename="deck.pdf", paper="A4", margin=0.97)
pg.Data(filename=str(here / "Cards.csv"))
pg.Deck(card_size="poker", grid_marks=True)
pg.Card(
    "*",
    box(0, 0, 20, 28, "#f4ecd8"),
    box(0, 0, 20, 3, "#24505a"),
    line(pg.T("{{name}}"), 1, 0.8, 1.4, "white"),
    line(pg.T("{{cost}}"), 19, 0.6, 1.8, "gold", "right"),
    pg.image(
        pg.T(f"{here}/assets/{{{{art if '.' in art else art ~ '.jpg'}}}}"),
        x=2 * UNIT_CM,
        y=3.5 * UNIT_CM,
        width=16 * UNIT_CM,
        height=12 * UNIT_CM,
    ),
    line(pg.T("{{kind}}"), 1, 16, 1, "#24505a"),
    pg.text(
        text=pg.T("{{rules}}"),
        wrap=True,
        align="left",
        font_size=7.2,
        font_name="Helvetica",
        stroke="black",
        x=UNIT_CM,
        y=17.5 * UNIT_CM,
        width=18 * UNIT_CM,
        height=7.8 * UNIT_CM,
    ),
    line(pg.T("No. {{ (number|string).zfill(4) }}"), 19, 26.2, 0.8, "black", "right"),
)
pg.Card("*", pg.T("{{health}}", function=hearts))
if mode == "pdf":
    pg.CardBack(
        "*",
        box(0, 0, 20, 28, "#24505a"),
        box(2, 2, 16, 24, "#16333a"),
        line("REFERENCE", 10, 13, 2.2, "gold", "centre"),
    )
    pg.Save(directory=str(out))
else:
    pg.Save(directory=str(out), cards=True, dpi=300)
