import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from PIL import ImageDraw, ImageOps

from cardloom.deck.shapes import ICON_STYLES, UNLISTED_ICONS
from cardloom.typeset.drawing import Gradient, Stroke
from cardloom.typeset.icons import CREDIT, ICON_NAMES, draw_icon, search, uses_game_icons
from cardloom.typeset.icons.codes import CANONICAL_CODES
from tests.icons.raster import contact_sheet

CODES = (Path(__file__).parent / "dicier-codes.txt").read_text(encoding="utf-8").splitlines()
GAME_ICONS = sorted(set(ICON_NAMES) - set(CODES))
# One of each kind of body and mark, for checks that would be slow over every code.
KINDS = """
5 D6 D20 H_BARREL 20_ON_D20 4_ON_D4 ANY_ON_D8 NO_AND FIRE CHECK 9_9 DOMINO TEN_CLUBS RED_JOKER
HUNTER_ACORNS_CLUBS HEARTS WINTER HEADS ON_EDGE Z_WAVES DREIDEL SHIN icon:broadsword
"""


def outline(code, style="flat_dark"):
    return draw_icon(code, style, "#000000").items[0].outline


def assert_inked_in_its_box(code, style):
    size = 40
    advance = draw_icon(code, style, "#000000").advance
    left, top, right, bottom = ImageOps.invert(
        contact_sheet([[(code, style)]], size, 0.5)
    ).getbbox()
    margins = left - size / 2, top - size / 2, size * (advance + 0.5) - right, size * 1.5 - bottom
    assert min(margins) >= -1, (code, style)
    assert max(right - left, bottom - top) >= 0.6 * size, (code, style)
    return margins


def patches(code, style, shade):
    """How many separate black (0) or white (255) regions a rendering has."""
    image = contact_sheet([[(code, style)]], 51, 0.1).point(lambda value: 255 * (value > 127))
    count = 0
    while (index := image.tobytes().find(shade)) >= 0:
        ImageDraw.floodfill(image, (index % image.width, index // image.width), 128)
        count += 1
    return count


def test_the_names_are_the_dicier_codes_and_the_game_icons():
    assert len(CODES) == 887
    assert all(code in ICON_NAMES for code in CODES)
    assert len(GAME_ICONS) == len(ICON_NAMES) - 887 > 4000
    assert all(code.startswith("icon:") for code in GAME_ICONS)


@pytest.mark.parametrize("code", ["", "WIBBLE", "hearts", "21_ON_D20", "DROP", "icon:", "icon:zz"])
def test_an_unknown_code_has_no_drawing(code):
    assert code not in ICON_NAMES
    assert draw_icon(code, "flat_dark", "#000000") is None
    assert not uses_game_icons(code)


def test_every_code_is_inked_and_centred_in_its_box():
    for code in {outline(code): code for code in CODES}.values():
        left, top, right, bottom = assert_inked_in_its_box(code, "flat_dark")
        assert abs(left - right) <= 3, code
        assert abs(top - bottom) <= 3, code


@pytest.mark.parametrize("style", ICON_STYLES)
def test_every_style_stays_in_the_box(style):
    for code in KINDS.split():
        assert_inked_in_its_box(code, style)


def test_game_icons_are_inked_in_their_box():
    for code in GAME_ICONS[::100]:
        assert_inked_in_its_box(code, "flat_dark")


@pytest.mark.parametrize("code", ["5", "3_6", "D20", "KING_CLUBS", "SPADES", "icon:broadsword"])
def test_the_ten_styles_differ(code):
    assert len({outline(code, style) for style in ICON_STYLES}) == 10


@pytest.mark.parametrize(
    "words",
    [
        "HEARTS CŒUR CORAZÓN COPAS_ HERC HERZ",
        "DIAMONDS CARREAU ROMBOS OUROS KARO",
        "CLUBS TRÈFLE TRÉBOLES PAUS TREF KREUZ",
        "SPADES PIQUE PICAS ESPADAS_ PIK",
        "CUPS COPAS GOBLETS",
        "BUT MAIS MAS_ ALI ABER",
        "PLUS MÁS MAIS_",
        "YES_AND SÍ_Y DA_E JA_UND",
        "TAILS PILE CRUZ COROA REP ZAHL",
        "EIGHT HUIT OCHO OITO OSAMICA ACHT",
        "3_ON_D6 3_SUR_D6 3_EN_D6 3_EM_D6 3_OD_D6 3_AUF_D6",
        "ANY_4 TOUT_4 ALGÚN_4 SVE_4 BEL_4",
        "4_ANY 4_TOUT 4_ALGUMA",
        "GIMEL ג",
    ],
)
def test_synonyms_draw_their_original(words):
    assert len({outline(code) for code in words.split()}) == 1


@pytest.mark.parametrize("style", ["flat_dark", "pixel"])
def test_different_meanings_look_different(style):
    meanings = defaultdict(set)
    for code in set(CANONICAL_CODES.values()):
        meanings[outline(code, style)].add(code)
    assert [codes for codes in meanings.values() if len(codes) > 1] == []


@pytest.mark.parametrize("count", range(10))
def test_pips_are_counted_right_and_are_holes(count):
    paper = frame = divider = 1
    for style in ("flat_dark", "round_dark", "pixel"):
        assert patches(str(count), style, 255) == paper + count
    assert patches(str(count), "block_heavy", 0) == frame + count
    assert patches(f"{count}_3", "flat_dark", 255) == paper + divider + count + 3


@pytest.mark.parametrize(("code", "bars"), [("HEAVEN", 3), ("FIRE", 4), ("WATER", 5), ("EARTH", 6)])
def test_trigrams_have_their_bars(code, bars):
    assert patches(code, "flat_light", 0) == 1 + bars


def test_a_plus_and_a_cross_have_four_arms():
    for code in ("PLUS", "CROSS", "Z_PLUS"):
        image = contact_sheet([[(code, "flat_dark")]], 60).crop((12, 12, 48, 48))
        turned = image.rotate(90)
        assert max(abs(a - b) for a, b in zip(image.tobytes(), turned.tobytes(), strict=True)) < 64


def test_the_stroke_lies_under_the_fill():
    fade, stroke = Gradient("#ff0000", "#0000ff", (0, 0), (0, 1)), Stroke("#ffffff", 0.1)
    under, over = draw_icon("D20", "flat_dark", fade, stroke).items
    assert (under.fill, under.stroke, over.fill, over.stroke) == (None, stroke, fade, None)
    assert draw_icon("D20", "flat_dark", None, stroke).items == (under,)


def test_only_game_icons_need_the_credit():
    assert uses_game_icons("icon:broadsword")
    assert not any(map(uses_game_icons, CODES))
    assert "game-icons.net" in CREDIT


def test_geometric_icons_load_no_font_and_no_icon_set():
    script = """
import sys
from cardloom.typeset.icons import draw_icon, game_icons
for code in ("HEARTS", "5", "D20", "3_6", "CROWN"):
    assert draw_icon(code, "flat_dark", "#000000")
print(sorted({"fontTools", "uharfbuzz"} & set(sys.modules)), end=" ")
print(game_icons.svg_paths.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[] 0"


@pytest.mark.parametrize(
    ("word", "among_the_first"),
    [
        ("heart", "HEARTS"),
        ("Broadsword", "icon:broadsword"),
        ("broad sword", "icon:broadsword"),
        ("icon:wolf-head", "icon:wolf-head"),
        ("wolves", "icon:wolf-head"),
        ("torches", "icon:torch"),
        ("swrod", "SWORDS"),
        ("sheild", "icon:shield"),
        ("queen spades", "QUEEN_SPADES"),
        ("konig", "KÖNIG"),
    ],
)
def test_search_finds(word, among_the_first):
    assert among_the_first in search(word)[:4]


@pytest.mark.parametrize("word", ["", " -- ", "qzxqzx"])
def test_search_may_find_nothing(word):
    assert search(word) == []


def test_the_manual_is_true():
    manual = (Path(__file__).parents[2] / "docs" / "icons.md").read_text(encoding="utf-8")
    assert CREDIT in manual
    assert f"{len(GAME_ICONS):,} pictures" in manual
    assert set(re.findall(r"`([A-Z0-9_]+)`", manual)) <= {*CODES, *UNLISTED_ICONS}
    pairs = re.findall(r"\| `([A-Z_]+)` \| `([A-Z_]+)` ", manual)
    assert len(pairs) == 12
    assert all(outline(code) == outline(meaning) for code, meaning in pairs)


@pytest.mark.parametrize("code", ["D2", "D4", "D6", "D8", "D10", "D12", "D20", "BARREL", "COIN"])
def test_dice_and_the_coin_are_blank_where_a_number_goes(code):
    middle = contact_sheet([[(code, "flat_dark")]], 100).crop((38, 35, 62, 70))
    assert middle.getextrema() == (0, 0)


@pytest.mark.parametrize("code", ["ROCK", "PAPER", "SCISSORS"])
def test_unlisted_codes_that_dicier_knows_are_pictures(code):
    assert code not in ICON_NAMES
    for style in ICON_STYLES:
        assert_inked_in_its_box(code, style)
