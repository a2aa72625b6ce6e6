"""Write the reference project that cardloom's benchmarks build.

    python benchmarks/make_deck.py OUTDIR --cards N [--seed S] [--bundle | --own-art]

OUTDIR receives deck.goblin, one <SheetName>.csv per sheet and
assets/art_01.jpg ... art_20.jpg. With --bundle it also receives
deck.cardgoblin.json, the same project as one file that CardGoblin imports.
With --own-art each card has a 1500 x 2100 picture of its own instead: half are
JPEGs, and half are PNGs, of which one in three has transparency.

Every front is different and all cards share one back. The same arguments give
the same bytes (the pictures: under the same Pillow build), and a smaller deck
is the beginning of a larger one. Needs only Pillow.
"""

from __future__ import annotations

import argparse
import base64
import csv
import io
import json
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Row = dict[str, str]

BLOCK_LIMIT = 2000  # CardGoblin truncates a Card block beyond this many cards.
ART_COUNT = 20
ART_SIZE = (1024, 768)
OWN_ART_SIZE = (1500, 2100)
JPEG_QUALITY = 88

COLUMNS = {
    "name": "Text",
    "cost": "Number",
    "art": "Text",
    "kind": "Text",
    "rules": "Text",
    "health": "Number",
    "number": "Number",
}

ADJECTIVES = """Ashen Bold Brass Cinder Dusk Elder Feral Frost Gilded Hollow Iron Jade
    Lunar Mossy Pale Quiet Rusty Storm Thorn Wild""".split()
NOUNS = """Archer Badger Drake Envoy Falcon Golem Heron Jackal Knight Lynx Moth Nomad
    Oracle Piper Raven Scout Tinker Viper Warden Wisp""".split()
TYPES = "Creature Ally Relic Spell Omen".split()
CLANS = "Forest Harbour Mountain Marsh Desert Sky".split()
TRIGGERS = (
    "When this enters play,",
    "At the start of your turn,",
    "If you hold no cards,",
    "Once per round,",
    "After you attack,",
    "When an ally falls,",
)
EFFECTS = (
    "draw {n} cards and discard one.",
    "deal {n} damage to a foe.",
    "gain {n} gold.",
    "look at the top {n} cards of any deck.",
    "heal {n} wounds.",
    "move an ally up to {n} spaces.",
    "each rival loses {n} gold.",
)

TEMPLATES = """\
Template: CardFront
  Rectangle: "Background"
    x: 0
    y: 0
    width: full
    height: full
    color: #f4ecd8
  Rectangle: "Banner"
    x: 0
    y: 0
    width: full
    height: 3
    color: #24505a
  Text: "Title"
    x: 1
    y: 0.8
    size: 1.4
    color: white
    text: [name]
  Text: "Cost"
    x: 19
    y: 0.6
    size: 1.8
    color: gold
    pivot: top_right
    text: "[cost]"
  Image: "Art"
    x: 2
    y: 3.5
    width: 16
    height: 12
    fit: cover
    src: "asset:[art]"
  Text: "Type line"
    x: 1
    y: 16
    size: 1
    color: #24505a
    text: [kind]
  TextBox: "Rules"
    x: 1
    y: 17.5
    width: 18
    height: 7.8
    size: 0.8
    text: [rules]
  Repeat: [health] as i
    Icon:
      x: 1 + [i] * 1.8
      y: 25.7
      size: 1.5
      color: crimson
      code: "HEARTS"
  Text: "Number"
    x: 19
    y: 26.2
    size: 0.8
    pivot: top_right
    text: "No. [number:04]"

Template: CardBack
  Rectangle: "Background"
    x: 0
    y: 0
    width: full
    height: full
    color: #24505a
  Rectangle: "Panel"
    x: 2
    y: 2
    width: 16
    height: 24
    color: #16333a
  Text: "Logo"
    x: half
    y: half
    size: 2.2
    color: gold
    pivot: center
    text: "REFERENCE"
"""

CARD_BLOCK = """\
Card: {sheet}Deck
  sheet: {sheet}
  size: poker
  x_units: 20
  y_units: auto
  Front: CardFront
  Back: CardBack
"""


def art_name(index: int) -> str:
    """Name the picture used at a zero-based position."""
    return f"art_{index % ART_COUNT + 1:02}"


def noise(rng: random.Random, mode: str, cell: int, size: tuple[int, int]) -> Image.Image:
    """Return smooth RGB noise whose features are about `cell` pixels wide."""
    cells = (size[0] // cell, size[1] // cell)
    pixels = rng.randbytes(cells[0] * cells[1] * Image.getmodebands(mode))
    small = Image.frombytes(mode, cells, pixels)
    return small.resize(size, Image.Resampling.BICUBIC).convert("RGB")


def photograph(rng: random.Random, size: tuple[int, int]) -> Image.Image:
    """Return a photograph's mix of gradients, edges, texture and grain."""
    width, height = size
    picture = noise(rng, "RGB", 256, size)
    draw = ImageDraw.Draw(picture, "RGBA")
    for _ in range(40):
        x, y = rng.randrange(width), rng.randrange(height)
        radius = rng.randint(15, 140)
        red, green, blue = rng.randbytes(3)
        box = (x - radius, y - radius, x + radius, y + radius)
        draw.ellipse(box, fill=(red, green, blue, 130))
    picture = picture.filter(ImageFilter.GaussianBlur(1))
    grey = Image.new("RGB", size, (128, 128, 128))
    for cell, strength in ((64, 0.30), (16, 0.20), (4, 0.14), (2, 0.08), (1, 0.05)):
        layer = Image.blend(grey, noise(rng, "L", cell, size), strength)
        picture = ImageChops.add(picture, layer, offset=-128)
    return picture


def make_art(rng: random.Random) -> bytes:
    out = io.BytesIO()
    photograph(rng, ART_SIZE).save(out, "JPEG", quality=JPEG_QUALITY)
    return out.getvalue()


def write_own_art(folder: Path, rows: list[Row], rng: random.Random) -> None:
    """Give each row a large picture. They are a few photographs, each shifted differently."""
    photographs = [photograph(rng, OWN_ART_SIZE) for _ in range(5)]
    oval = Image.new("L", OWN_ART_SIZE)
    ImageDraw.Draw(oval).ellipse((0, 0, *OWN_ART_SIZE), fill=255)
    for index, row in enumerate(rows):
        picture = ImageChops.offset(photographs[index % len(photographs)], index, 2 * index)
        row["art"] = f"own_{index + 1:04}.{'png' if index % 2 else 'jpg'}"
        if index % 6 == 1:
            picture.putalpha(oval)
        picture.save(folder / row["art"], quality=JPEG_QUALITY, compress_level=1)


def make_rules(rng: random.Random) -> str:
    """Return whole sentences adding up to between 30 and 50 words."""
    target = rng.randint(30, 50)
    words: list[str] = []
    while len(words) < target:
        effect = rng.choice(EFFECTS).format(n=rng.randint(2, 9))
        sentence = f"{rng.choice(TRIGGERS)} {effect}".split()
        if len(words) + len(sentence) > 50:
            break  # A sentence has at most 15 words, so 30 is already reached.
        words += sentence
    return " ".join(words)


def make_row(rng: random.Random, index: int) -> Row:
    """Return the cells of the card at a zero-based position."""
    return {
        "name": f"{rng.choice(ADJECTIVES)} {rng.choice(NOUNS)}",
        "cost": str(rng.randint(0, 9)),
        "art": art_name(index),
        "kind": f"{rng.choice(TYPES)} - {rng.choice(CLANS)}",
        "rules": make_rules(rng),
        "health": str(rng.randint(1, 6)),
        "number": str(index + 1),
    }


def make_sheets(cards: int, seed: int) -> dict[str, list[Row]]:
    """Return the rows as sheets Cards, Cards2, ... of at most BLOCK_LIMIT each."""
    rng = random.Random(f"rows {seed}")
    rows = [make_row(rng, index) for index in range(cards)]
    sheets: dict[str, list[Row]] = {}
    for part, start in enumerate(range(0, cards, BLOCK_LIMIT), 1):
        name = "Cards" if part == 1 else f"Cards{part}"
        sheets[name] = rows[start : start + BLOCK_LIMIT]
    return sheets


def make_script(sheet_names: list[str]) -> str:
    """Return the Goblin script, with one Sheet and one Card block per name."""
    columns = "".join(f"  column {name}: {kind}\n" for name, kind in COLUMNS.items())
    return "\n".join(
        [
            "# Reference deck for benchmarks, written by make_deck.py.\n",
            *(f"Sheet: {name}\n{columns}" for name in sheet_names),
            TEMPLATES,
            *(CARD_BLOCK.format(sheet=name) for name in sheet_names),
        ]
    )


def make_bundle(script: str, sheets: dict[str, list[Row]], art: dict[str, bytes]) -> str:
    """Return the project in CardGoblin's project-file format, version 2."""
    return json.dumps(
        {
            "version": 2,
            "code": script,
            "sheets": {
                name: {"rows": rows, "editedRows": [True] * len(rows)}
                for name, rows in sheets.items()
            },
            "assets": {
                name: {"mime": "image/jpeg", "bytes": base64.b64encode(data).decode()}
                for name, data in art.items()
            },
        }
    )


def write_project(
    outdir: Path, cards: int, seed: int, *, bundle: bool, own_art: bool = False
) -> None:
    """Write the project's files into `outdir`, creating it if needed."""
    sheets = make_sheets(cards, seed)
    script = make_script(list(sheets))
    rng = random.Random(f"art {seed}")
    art = {art_name(index): make_art(rng) for index in range(ART_COUNT) if not own_art}

    (outdir / "assets").mkdir(parents=True, exist_ok=True)
    if own_art:
        write_own_art(outdir / "assets", [row for rows in sheets.values() for row in rows], rng)
    (outdir / "deck.goblin").write_bytes(script.encode())
    for name, rows in sheets.items():
        with (outdir / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(COLUMNS), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    for name, data in art.items():
        (outdir / "assets" / f"{name}.jpg").write_bytes(data)
    if bundle:
        text = make_bundle(script, sheets, art)
        (outdir / "deck.cardgoblin.json").write_bytes(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("outdir", type=Path, metavar="OUTDIR", help="folder to write into")
    parser.add_argument("--cards", type=int, required=True, metavar="N", help="number of cards")
    parser.add_argument("--seed", type=int, default=1, metavar="S", help="random seed (default 1)")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--bundle", action="store_true", help="also write deck.cardgoblin.json")
    kinds.add_argument("--own-art", action="store_true", help="a large picture for each card")
    args = parser.parse_args()
    if args.cards < 1:
        parser.error("--cards must be at least 1")
    try:
        write_project(args.outdir, args.cards, args.seed, bundle=args.bundle, own_art=args.own_art)
    except OSError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")


if __name__ == "__main__":
    main()
