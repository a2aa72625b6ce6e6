"""Draws the narrow font of the playing cards' indices. Run it after changing a letter."""

from pathlib import Path
from typing import NamedTuple

import pyclipper
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.bezierTools import segmentPointAtT
from fontTools.pens.recordingPen import RecordingPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

TARGET = Path(__file__).parents[1] / "src/cardloom/templates/playing-cards/fonts/CardIndex.ttf"
HEIGHT, BASELINE = 42, 41
SCALE = 100
STEPS_PER_CURVE = 32


class Letter(NamedTuple):
    """An SVG path for a round pen to follow, in a box that is `HEIGHT` high."""

    path: str
    width: float = 30
    pen: float = 6.8


LETTERS = {
    "A": Letter("M4 38L14 4H16L26 38M8 29H22"),
    "2": Letter("M5 12C5 1 25 1 25 13C25 23 5 26 5 38H25"),
    "3": Letter("M6 4H24L14 17C29 16 29 38 14.5 38Q7 38 4.5 32"),
    "4": Letter("M21 38V4H19L4 29H26"),
    "5": Letter("M24 4H8L6 19C28 9 31 38 14.5 38Q7 38 4.5 32"),
    "6": Letter("M21 4Q5 6 5 26C5 42 25 42 25 27S7 13 5 26"),
    "7": Letter("M5 4H25Q13 20 12 38"),
    "8": Letter("M15 19.5C3 19.5 3 4 15 4S27 19.5 15 19.5C1 19.5 1 38 15 38S29 19.5 15 19.5"),
    "9": Letter("M9 38Q25 36 25 16C25 0 5 0 5 15S23 29 25 16"),
    "J": Letter("M23 4V28C23 41 5 41 5 29"),
    "Q": Letter("M4.5 14C4.5 .7 24 .7 24 14V26C24 40 4.5 40 4.5 26ZM15 27L26 38.5"),
    "K": Letter("M5.5 4V38M24 4L6 24M13 18L25 38"),
    # Together these two are as wide as any other.
    "1": Letter("M3.1 4V38", 8, 6),
    "0": Letter("M5.4 12C5.4 1.3 18.8 1.3 18.8 12V30C18.8 40.7 5.4 40.7 5.4 30Z", 22, 6),
}


def strokes(path):
    """Each stroke of the pen as points in font units."""
    recording = RecordingPen()
    parse_path(path, recording)
    lines = []
    for verb, points in recording.value:
        if verb == "moveTo":
            lines.append([*points])
        elif points:
            segment = lines[-1][-1], *points
            steps = 1 if verb == "lineTo" else STEPS_PER_CURVE
            lines[-1] += [segmentPointAtT(segment, (n + 1) / steps) for n in range(steps)]
    return [[(round(x * SCALE), round((BASELINE - y) * SCALE)) for x, y in line] for line in lines]


def glyph(letter):
    offset = pyclipper.PyclipperOffset(arc_tolerance=1)
    offset.AddPaths(strokes(letter.path), pyclipper.JT_ROUND, pyclipper.ET_OPENROUND)
    pen = TTGlyphPen(None)
    for contour in offset.Execute(letter.pen * SCALE / 2):
        first, *rest = map(tuple, reversed(contour))
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main():
    names = {ord(character): f"uni{ord(character):04X}" for character in LETTERS}
    letters = {".notdef": Letter(""), **dict(zip(names.values(), LETTERS.values(), strict=True))}
    glyphs = {name: glyph(letter) for name, letter in letters.items()}
    above, below = BASELINE * SCALE, (HEIGHT - BASELINE) * SCALE
    font = FontBuilder(HEIGHT * SCALE)
    font.setupGlyphOrder(list(letters))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(
        {name: (letter.width * SCALE, glyphs[name].xMin) for name, letter in letters.items()}
    )
    font.setupHorizontalHeader(ascent=above, descent=-below)
    font.setupNameTable({"familyName": "Card Index", "styleName": "Regular", "psName": "CardIndex"})
    font.setupOS2(usWinAscent=above, usWinDescent=below, sCapHeight=above, fsType=0)
    font.setupPost()
    TARGET.parent.mkdir(exist_ok=True)
    font.save(TARGET)


if __name__ == "__main__":
    main()
