import csv

import pytest
from PIL import Image

import cardloom
from tests.support import script, shape, write

COLORS = {"Ox": (255, 0, 0), "Bee": (255, 255, 0), "Elk": (0, 0, 255)}
ROWS = "name,tone,copies\nOx,red,2\nBee,yellow,1\nElk,blue,3\n"


def project(folder, rows=ROWS, settings=""):
    front = shape("Rectangle", x=0, y=0, width="full", height="full", color="[tone]")
    back = shape("Rectangle", x=0, y=0, width="full", height="full", color="green")
    source = script(front, columns=["name: Text", "tone: Color", "copies: Number"], back=[back])
    source = source.replace("  x_units", "  count: [copies]\n  x_units")
    files = {"deck.goblin": source, "Cards.csv": rows, "cardloom.toml": f"version = 1\n{settings}"}
    return cardloom.load(write(folder, files))


def names(built):
    return sorted(path.name for path in built.files)


def listed(built):
    with (built.path / "quantities.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def opened(path):
    with Image.open(path) as image:
        return image.copy()


def test_distinct_pictures_come_once_with_their_quantities(tmp_path):
    built = project(tmp_path).build(format="png", distinct=True, dpi=30)
    assert len(built.files) == 5
    rows = listed(built)
    assert [(row["name"], row["quantity"]) for row in rows] == [
        ("Ox", "2"),
        ("Bee", "1"),
        ("Elk", "3"),
    ]
    assert {row["back"] for row in rows} == {"Deck-back.png"}
    for row in rows:
        assert opened(built.path / row["front"]).getpixel((9, 9)) == COLORS[row["name"]]


def test_a_pattern_names_files_as_the_game_crafter_reads_them(tmp_path):
    rows = 'name,tone,copies\nFire Bolt,red,2\n"../A[1], b?",blue,1\nfire bolt,tan,3\n'
    built = project(tmp_path, rows).build(format="png", names="{name}[{face},{count}]", dpi=30)
    assert names(built) == [
        "A 1 b[back,1].png",
        "A 1 b[face,1].png",
        "Fire Bolt[back,2].png",
        "Fire Bolt[face,2].png",
        "fire bolt~2[back,3].png",
        "fire bolt~2[face,3].png",
    ]


def test_a_pattern_without_a_count_gives_every_copy_its_files(tmp_path):
    built = project(tmp_path).build(format="svg", names="{number}{side}")
    assert names(built) == [f"{n}{side}.svg" for n in range(1, 7) for side in ("back", "front")]


@pytest.mark.parametrize(
    ("pattern", "cure"),
    [
        ("{name}", "add {side} or {face}"),
        ("{title}-{side}", "there is no {title}"),
        ("{name.__class__}", "there is no"),
        ("../{name}-{side}", "remove it"),
        ("{name}-{side", "remove it"),
        ("é" * 130 + "{name}{side}", "shorten it"),
        ("{side}", "tell the cards apart"),
    ],
)
def test_a_bad_pattern_names_the_cure_and_changes_nothing(tmp_path, pattern, cure):
    earlier = project(tmp_path).build(format="svg")
    with pytest.raises(cardloom.ExportError) as error:
        project(tmp_path).build(format="svg", names=pattern)
    assert cure in str(error.value)
    assert all(path.exists() for path in earlier.files)


def test_one_repeated_name_changes_only_its_own_files_and_no_key(tmp_path):
    loaded = project(tmp_path, "name,tone,copies\nOx,red,1\nBee,tan,1\nOx,blue,1\n,tan,1\n")
    assert [card.key for card in loaded.cards] == ["row 1", "row 2", "row 3", "row 4"]
    fronts = [name for name in names(loaded.build(format="svg")) if "front" in name]
    stems = "Bee", "Ox-row-1", "Ox-row-3", "row-4"
    assert fronts == [f"Deck-{stem}-front.svg" for stem in stems]


def test_a_grid_has_no_gaps_and_its_name_gives_its_shape(tmp_path):
    built = project(tmp_path).build(format="grid", columns=4, dpi=127)
    assert names(built) == ["Deck-1-4x2-back.png", "Deck-1-4x2-front.png", "quantities.csv"]
    sheet = opened(built.path / "Deck-1-4x2-front.png")
    assert sheet.size == (1200, 800)
    for row in listed(built):
        y, x = divmod(int(row["cell"]) - 1, 4)
        cell = sheet.crop((x * 300, y * 400, x * 300 + 300, y * 400 + 400))
        assert cell.getcolors() == [(300 * 400, COLORS[row["name"]])]
    assert opened(built.path / "Deck-1-4x2-back.png").size == (300, 400)


def test_a_large_deck_goes_on_over_several_grids(tmp_path):
    built = project(tmp_path, "name,tone,copies\nOx,red,23\n").build(format="grid")
    assert [n for n in names(built) if "front" in n] == [
        "Deck-1-5x4-front.png",
        "Deck-2-3x1-front.png",
    ]
    assert len(listed(built)) == 23


def test_a_showcase_card_has_round_corners_and_a_shadow_on_nothing(tmp_path):
    loaded = project(tmp_path)
    bare = opened(loaded.build(format="showcase", shadow=False, dpi=254).path / "Deck-Ox-front.png")
    assert bare.size == (600, 800)
    assert [bare.getpixel(at)[3] for at in [(0, 0), (5, 5), (30, 0), (599, 400)]] == [
        0,
        0,
        255,
        255,
    ]
    assert {color[:3] for _, color in bare.getcolors() if color[3]} == {(255, 0, 0)}

    built = loaded.build(format="showcase", dpi=254)
    assert len(built.files) == 4
    shaded = opened(built.path / "Deck-Ox-front.png")
    *color, alpha = shaded.getpixel((shaded.width // 2, (shaded.height + 800) // 2 + 5))
    assert color == [0, 0, 0]
    assert 20 < alpha < 120
    assert shaded.getchannel("A").crop((0, shaded.height - 1, *shaded.size)).getextrema()[1] <= 1


def test_a_shaped_piece_keeps_its_cut_in_a_showcase_and_a_grid(tmp_path):
    project(tmp_path)
    source = (tmp_path / "deck.goblin").read_text("utf-8")
    write(tmp_path, {"deck.goblin": source.replace("  x_units", "  cut: circle\n  x_units")})
    built = cardloom.load(tmp_path).build(format="showcase", shadow=False, dpi=254)
    token = opened(built.path / "Deck-Ox-front.png")
    assert [token.getpixel(at)[3] for at in [(60, 160), (3, 400)]] == [0, 255]
    assert {color[:3] for _, color in token.getcolors(10**6) if color[3]} == {(255, 0, 0)}
    built = cardloom.load(tmp_path).build(format="grid", dpi=127)
    sheet = opened(built.path / "Deck-1-6x1-front.png")
    assert [sheet.getpixel(at)[3] for at in [(300, 20), (450, 200)]] == [0, 255]


def test_a_fan_shows_each_card_from_left_to_right(tmp_path):
    built = project(tmp_path).build(format="showcase", fan=3, shadow=False, dpi=50)
    fan = opened(built.path / "Deck-Ox-fan.png")
    across = [fan.getpixel((x, fan.height // 3)) for x in range(fan.width)]
    solid = [pixel[:3] for pixel in across if pixel[3] == 255 and pixel[:3] in COLORS.values()]
    assert list(dict.fromkeys(solid)) == list(COLORS.values())
    assert fan.getpixel((0, 0))[3] == 0


def test_a_formats_own_settings_change_no_other_format(tmp_path):
    loaded = project(tmp_path, settings='[print]\npaper = "a4"\n[print.png]\nshop = "mpc"\n')
    assert loaded.build(format="png").path.name.endswith("-mpc-png")
    assert "A4" in loaded.build().summary
    (problem,) = project(tmp_path, settings='[print.png]\ndpi = 50\nshop = "acme"\n').check()
    assert (problem.code, problem.span.line) == ("F003", 4)
