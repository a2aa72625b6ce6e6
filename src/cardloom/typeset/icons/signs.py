"""Suit signs, emblems and symbols, each drawn in a square of about 100."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from cardloom.typeset.geometry import Box
from cardloom.typeset.icons.construction import (
    bar,
    disc,
    line,
    path,
    polar_points,
    radial_copies,
    ring,
    rotated,
    rounded,
    symmetric,
    with_mirror_image,
)
from cardloom.typeset.outlines import Outline, ellipse, polygon
from cardloom.typeset.path_ops import difference, intersection, offset, union

DETAILED: Final = (
    "WINTER",
    "SUMMER",
    "COINS",
    "PLANETS",
    "ANCHOR",
    "EAGLES",
    "KNIVES",
    "SCISSORS",
)
_STEM: Final = "C53.2 82 57 92 66.5 96 L66.5 98 50 98"


def _star(radius: float = 50) -> Outline:
    return polygon(polar_points(10, radius, radius * 0.43))


def _plus(width: float) -> Outline:
    return radial_copies(bar(0, 50 - width / 2, 100, width, 3), 4)


def _maple_leaf() -> Outline:
    return symmetric(
        "M50 0 L59 17 68 13 64 42 77 29 80 37 95 34 90 51 97 55 72 75 75 84 53 80 53.5 100 50 100"
    )


def _snowflake() -> Outline:
    return radial_copies(line("M50 50 L50 3 M36 12 L50 25 64 12", 8), 6)


def _leaf() -> Outline:
    blade = symmetric("M50 -8 C60 8 80 24 80 50 C80 72 64 84 50 88")
    vein = symmetric("M50 22 L53.5 90 50 90")
    return rotated(union(difference(blade, vein), line("M50 78 L50 106", 7)), 40)


def _crown() -> Outline:
    points = symmetric("M50 18 L65 52 90 30 82 72 50 72")
    jewels = with_mirror_image(disc(91, 27, 7.5)), disc(50, 15, 8)
    return union(points, *jewels, bar(18, 78, 64, 11, 2))


def _anchor() -> Outline:
    arms = line("M50 24 L50 92 M32 36 L68 36 M14 66 C20 86 36 92 50 92 C64 92 80 86 86 66", 10)
    return union(arms, ring(50, 13, 13, 7), with_mirror_image(path("M90 51 L98 77 72 68 Z")))


def _castle() -> Outline:
    tower = symmetric(
        "M50 4 L58 4 58 17 68 17 68 4 84 4 84 30 74 40 77 82 86 86 86 97 50 97",
    )
    return difference(tower, bar(39, 62, 22, 60, 11))


def _eagle() -> Outline:
    body = symmetric(
        "M50 24 L57 24 C58 34 63 36 68 33 C76 28 80 18 96 10 C98 20 95 27 88 32 L98 31 "
        "C97 40 92 44 85 46 L94 49 C90 56 84 58 77 57 L82 64 C73 67 66 63 60 58 L58 68 "
        "76 78 70 85 57 77 65 94 56 92 50 100"
    )
    head = path("M43 34 L43 21 C38 19 34 20 31 23 C30 14 35 10 41 9 C46 2 58 3 58 14 L57 34 Z")
    return difference(union(body, head), disc(47, 12, 2.2))


def _bullet() -> Outline:
    tip = symmetric("M50 0 C61 8 67 22 67 36 L50 36")
    return union(tip, bar(31, 41, 38, 44, 2), bar(28, 90, 44, 10, 2))


def _wand() -> Outline:
    staff = symmetric("M50 -12 C59 -12 63 -6 62 2 C59 30 57 70 57 106 C57 111 54 114 50 114")
    bud = path("M55 52 C56 32 68 22 88 22 C88 42 76 52 55 52 Z")
    lower = path("M45 74 C44 54 32 44 12 44 C12 64 24 74 45 74 Z")
    return rotated(union(staff, bud, lower), 35)


def _cup() -> Outline:
    goblet = symmetric(
        "M50 3 L85 3 C86 32 76 50 56 57 L55 63 C62 65 62 72 55 74 C56 84 64 88 76 91 L76 98 50 98"
    )
    return difference(goblet, bar(0, 14, 100, 5))


def _sword() -> Outline:
    blade = symmetric("M50 -18 L61 -1 60 70 50 70")
    hilt = bar(26, 70, 48, 10, 5), bar(45, 76, 10, 26), disc(50, 105, 8.5)
    return rotated(union(blade, *hilt), 45)


def _knife() -> Outline:
    blade = path("M38 -14 C58 2 66 28 64 60 L38 60 Z")
    handle = difference(bar(38, 65, 18, 46, 5), disc(47, 78, 3), disc(47, 98, 3))
    return rotated(union(blade, handle), 45)


def _acorn() -> Outline:
    nut = symmetric("M50 50 L79 50 C80 74 68 88 55 94 L50 100")
    cap = symmetric("M50 14 C72 14 87 26 87 39 C87 43 85 44 82 44 L50 44")
    return union(nut, cap, line("M50 18 C50 10 52 6 57 3", 8))


def _planet() -> Outline:
    globe = disc(50, 50, 32)
    orbit = difference(ellipse(Box(-8, 31, 116, 38)), ellipse(Box(5, 37, 90, 23)))
    front = intersection(orbit, bar(-10, 50, 120, 50))
    return rotated(
        union(difference(globe, offset(front, 4.5)), front, difference(orbit, globe)), -28
    )


def _jester_hat() -> Outline:
    hat = symmetric("M50 14 C58 24 62 36 61 48 C70 30 90 30 93 54 C82 48 76 58 76 74 L50 74")
    return union(hat, disc(50, 12, 8), with_mirror_image(disc(93, 59, 8)), bar(22, 80, 56, 11, 3))


def _horse() -> Outline:
    head = path(
        "M26 82 C26 66 42 60 46 44 C40 50 32 50 27 57 C21 62 10 55 12 48 C18 36 24 22 36 14 "
        "L37 1 48 10 C76 12 86 46 80 82 Z"
    )
    return union(difference(head, disc(37, 27, 4)), bar(19, 87, 68, 12, 3))


def _paw() -> Outline:
    pad = symmetric("M50 48 C64 48 68 62 76 70 C86 82 76 96 64 93 C58 92 54 90 50 90")
    toes = ellipse(Box(53, 6, 23, 34)), ellipse(Box(77, 32, 21, 30))
    return union(pad, *map(with_mirror_image, toes))


def _arrow() -> Outline:
    return symmetric("M50 -14 L72 22 55 17 55 68 69 80 69 110 50 94")


def _bow() -> Outline:
    bow = line("M2 58 C14 58 18 30 50 30 C82 30 86 58 98 58", 10)
    string = line("M4 60 L50 84 96 60", 4)
    arrow = symmetric("M50 -6 L66 20 54 17 54 88 50 88")
    return rotated(union(bow, string, arrow), 45)


def _talisman() -> Outline:
    pendant = difference(disc(50, 66, 34), path("M50 45 L66 66 50 87 34 66 Z"))
    return union(pendant, line("M22 3 L50 36 78 3", 8))


def _witch_hat() -> Outline:
    cone = path("M28 62 C36 40 40 14 56 4 L82 20 63 21 C64 36 68 50 72 62 Z")
    return union(cone, symmetric("M50 69 L75 69 100 82 C86 92 66 94 50 94"))


def _eye() -> Outline:
    lids = symmetric("M50 18 C72 18 88 32 100 50 C88 68 72 82 50 82")
    return difference(lids, ring(50, 50, 23, 10))


def _gem() -> Outline:
    facets = line("M0 38 L100 38 M50 96 L30 38 50 6 70 38 Z", 5)
    return difference(symmetric("M50 10 L78 10 100 38 50 96"), facets)


def _profile() -> Outline:
    return path(
        "M52 2 C72 2 86 16 86 36 C86 52 74 60 74 72 C74 82 80 88 84 94 C68 100 50 100 38 96 "
        "L42 80 C34 82 24 82 23 74 L22 58 13 54 22 36 C22 14 34 2 52 2 Z"
    )


def _sofa() -> Outline:
    seat = union(
        with_mirror_image(bar(82, 42, 18, 36, 7)),
        bar(8, 60, 84, 18),
        with_mirror_image(bar(80, 76, 9, 10)),
    )
    return union(seat, difference(with_mirror_image(bar(52, 20, 38, 40, 9)), offset(seat, 4)))


def _waves() -> Outline:
    return union(
        *(
            line(f"M{x} 4 C{x + 22} 26 {x + 4} 42 {x} 50 C{x - 4} 58 {x - 22} 74 {x} 96", 12)
            for x in (20, 50, 80)
        )
    )


def _rock() -> Outline:
    boulder = rounded(path("M0 70 L10 36 36 12 68 16 90 40 100 74 82 90 16 90 Z"), 5)
    return difference(boulder, line("M36 10 L44 42 24 62 M44 42 L68 52 92 38 M68 52 L64 72", 5))


def _paper() -> Outline:
    sheet = rounded(path("M12 0 L60 0 88 28 88 100 12 100 Z"), 3)
    return difference(
        sheet, line("M56 -2 L56 32 90 32 M28 50 L72 50 M28 66 L72 66 M28 82 L56 82", 5.5)
    )


def _scissors() -> Outline:
    blade = path("M80 0 C82 22 66 46 54 60 L38 74 30 66 44 50 Z")
    return difference(with_mirror_image(union(blade, ring(24, 80, 19, 8))), disc(50, 52, 3))


SIGNS: Final[dict[str, Callable[[], Outline]]] = {
    "HEARTS": lambda: symmetric(
        "M50 25 C53.5 12 63 4 74.5 4 C88 4 97.5 15 97.5 30 C97.5 55 67 69 50 97"
    ),
    "DIAMONDS": lambda: symmetric("M50 0 C61 18 75 35 90 50 C75 65 61 82 50 100"),
    "CLUBS": lambda: symmetric(
        "M50 2 C62.5 2 72 11.5 72 23.5 C72 32 67.5 38.5 60 46 C65.5 42 70.5 39.5 76.5 39.5 "
        "C88.5 39.5 97.5 49 97.5 61.5 C97.5 74 88 83.5 76 83.5 "
        f"C65.5 83.5 57.5 77.5 52.8 68 {_STEM}"
    ),
    "SPADES": lambda: symmetric(
        f"M50 2 C64 27 93 41 93 62.5 C93 75 84 83.5 73.5 83.5 C64 83.5 57 78 52.8 69 {_STEM}"
    ),
    "SPRING": lambda: difference(
        radial_copies(symmetric("M50 0 C72 0 78 26 54 50 L50 50"), 5), ring(50, 50, 15, 5.5)
    ),
    "SUMMER": lambda: union(disc(50, 50, 25), radial_copies(symmetric("M50 0 L59 20 50 19"), 8)),
    "AUTUMN": _maple_leaf,
    "WINTER": _snowflake,
    "BULLETS": _bullet,
    "CROSSES": lambda: radial_copies(
        union(bar(41, 12, 18, 40), disc(50, 10, 10), with_mirror_image(disc(61, 21, 9))), 4
    ),
    "STARS": _star,
    "CROWN": _crown,
    "ANCHOR": _anchor,
    "CASTLES": _castle,
    "LEAVES": _leaf,
    "EAGLES": _eagle,
    "WANDS": _wand,
    "CUPS": _cup,
    "SWORDS": _sword,
    "COINS": lambda: union(ring(50, 50, 50, 7), difference(disc(50, 50, 38), _star(33))),
    "ACORNS": _acorn,
    "PLANETS": _planet,
    "CLOUDS": lambda: union(
        disc(20, 62, 20), disc(46, 42, 27), disc(78, 60, 22), bar(20, 56, 58, 26)
    ),
    "KNIVES": _knife,
    "DROP": lambda: symmetric("M50 0 C60 24 84 44 84 66 C84 86 68 100 50 100"),
    "JOKER": _jester_hat,
    "KNIGHT": _horse,
    "BEAST": _paw,
    "HUNTER": _bow,
    "TRAVEL": lambda: difference(
        union(polygon(polar_points(8, 52, 17)), rotated(polygon(polar_points(8, 38, 14)), 45)),
        disc(50, 50, 7),
    ),
    "ARROW": lambda: rotated(_arrow(), 45),
    "TALISMAN": _talisman,
    "CRONE": _witch_hat,
    "WATCHER": _eye,
    "DARKNESS": lambda: difference(disc(50, 50, 48), disc(70, 36, 40)),
    "OMNIHEDRON": _gem,
    "HEADS": _profile,
    "TAILS": _eagle,
    "IN_SOFA": _sofa,
    "ROCK": _rock,
    "PAPER": _paper,
    "SCISSORS": _scissors,
    "PLUS": lambda: _plus(26),
    "MINUS": lambda: bar(0, 37, 100, 26, 3),
    "SLASH": lambda: rotated(bar(40, -8, 20, 116, 3), 45),
    "CIRCLE": lambda: ring(50, 50, 50, 19),
    "CROSS": lambda: rotated(_plus(21), 45),
    "CHECK": lambda: rounded(path("M0 56 L15 41 36 62 85 10 100 25 36 92 Z"), 2),
    "ANY": lambda: radial_copies(symmetric("M50 0 C57 0 62 4 61 12 L55 50 50 50"), 6),
    "Z_CIRCLE": lambda: ring(50, 50, 50, 14),
    "Z_PLUS": lambda: _plus(16),
    "Z_WAVES": _waves,
    "Z_SQUARE": lambda: difference(bar(0, 0, 100, 100), bar(15, 15, 70, 70)),
    "Z_STAR": lambda: difference(_star(), offset(_star(), -9)),
}
