"""Shaped pieces and tiled boards, read back from the files that a build writes."""

import json
import math
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps

import cardloom
from cardloom import catalog
from cardloom.api.building import draw
from cardloom.export.options import ExportOptions
from cardloom.export.pages import impose
from cardloom.goblin import Names, Source
from cardloom.goblin.editor.completion import Completer
from cardloom.images.renderer import CardRenderer
from cardloom.typeset.geometry import Box
from cardloom.typeset.outlines import Outline, rectangle
from cardloom.typeset.path_ops import area, bounds, intersection, offset
from tests.support import page_images, page_texts, run, shape, stripes, write

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
GROUND = shape("Rectangle", box="0, 0, full, full", color="#ff0000")
SPECKS = "".join(f'<path d="M{n % 11 * 4} {n // 11 * 4}h2v2z"/>' for n in range(110))
SCRIBBLE = f'<path d="M0 0{"".join(f"L{n * 37 % 47} {n * n % 43}" for n in range(4_900))}Z"/>'
FLAG = '<path d="M0 0H30V10H10V30H0Z"/>'
"""Like no mirror image of itself, left to right or top to bottom."""


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 60 60">{body}</svg>'


def block(name, cut, size=(30, 30), count=1, front=GROUND, back=GROUND):
    def template(side, body):
        return f"Template: {name}{side}\n  " + body.replace("\n", "\n  ") + "\n"

    return (
        f"{template('F', front)}{template('B', back)}Card: {name}\n  sheet: Rows\n  cut: {cut}\n"
        f"  width_mm: {size[0]}\n  height_mm: {size[1]}\n  x_units: {round(size[0])}\n"
        f"  y_units: auto\n  count: {count}\n  Front: {name}F\n  Back: {name}B\n"
    )


def project(folder, *blocks, die=FLAG, files=None):
    files = {"Rows.csv": "name\nOne\n", "assets/die.svg": svg(die), **(files or {})}
    script = "Sheet: Rows\n  column name: Text\n" + "".join(blocks)
    return cardloom.load(write(folder, {"deck.goblin": script, **files}))


def png(made, side="front", **options):
    files = made.build(format="png", dpi=254, **options).files
    return Image.open(next(file for file in files if file.name.endswith(f"{side}.png")))


def inked(image):
    return image.getchannel("G").point(lambda green: 255 * (green < 128))


def differs(one, other):
    """By more than the edge pixels that rendering rounds either way."""
    return ImageChops.difference(one, other).filter(ImageFilter.MinFilter(3)).getbbox()


@pytest.mark.parametrize(
    ("cut", "size", "square_mm"),
    [
        ("circle", (30, 30), math.pi * 15**2),
        ("circle", (30, 50), math.pi * 15**2),
        ("hexagon", (40, 40), 1.5 * math.sqrt(3) * 20**2),
        ("hexagon", (34.65, 40), 1.5 * math.sqrt(3) * 20**2),
        ("10mm", (30, 40), 1200 - (4 - math.pi) * 100),
        ('"asset:die"', (30, 30), 500),
    ],
)
def test_a_png_is_transparent_outside_the_cut(tmp_path, cut, size, square_mm):
    image = png(project(tmp_path, block("A", cut, size)))
    alpha = image.getchannel("A")
    assert sum(alpha.tobytes()) / 255 / 100 == pytest.approx(square_mm, rel=0.015)


def test_a_white_piece_is_opaque_and_a_plain_card_stays_rgb(tmp_path):
    blank = shape("Rectangle", box="0, 0, 1, 1", color="red")
    assert png(project(tmp_path, block("A", "circle", front=blank))).getpixel((150, 150))[3] == 255
    assert png(project(tmp_path, block("A", "rectangle"))).mode == "RGB"


@pytest.mark.parametrize(
    ("front", "color"),
    [
        (GROUND, RED),
        (shape("Ellipse", box="0, 0, full, full", color="#ff0000"), RED),
        (shape("Ellipse", box="1, 1, 28, 28", color="red", stroke="blue", stroke_width=2), BLUE),
    ],
)
def test_the_bleed_follows_the_cut(tmp_path, front, color):
    made = project(tmp_path, block("A", "circle", front=front))
    image = png(made, bleed=3)
    for degrees in range(0, 360, 15):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        assert image.getpixel((180 + 175 * x, 180 + 175 * y)) == (*color, 255)
    assert image.getpixel((45, 45))[3] == 0
    assert not made.check(bleed=3)


def text_at(x, y):
    return shape("Text", at=f"{x}, {y}", pivot="center", size=3, text='"Hi"', color="black")


@pytest.mark.parametrize(
    ("front", "codes"),
    [
        (text_at(15, 15), []),
        (text_at(7, 7), ["P006"]),
        (text_at(4.5, 4.5), ["P001"]),
        (text_at(9000, 15), ["P001"]),
        (shape("Icon", at="7, 7", pivot="center", size=5, code='"HEARTS"', color="red"), ["P006"]),
        (shape("Path", points='"15,15 15,-0.2 22,1.5 27,5.5 30,12"', color="red"), ["P009"]),
        (shape("Image", box="0, 0, full, full", src='"asset:disc"'), ["P009"]),
    ],
)
def test_the_checks_measure_from_the_cut(tmp_path, front, codes):
    disc = {"assets/disc.svg": svg('<circle cx="25" cy="25" r="30" fill="red"/>')}
    made = project(tmp_path, block("A", "circle", front=front), files=disc)
    assert [problem.code for problem in made.check(bleed=3)] == codes


@pytest.mark.parametrize(("flip", "landscape"), list(product(["long", "short"], [False, True])))
@pytest.mark.parametrize(("cut", "size"), [('"asset:die"', (30, 36)), ('"asset:die"', (330, 330))])
def test_backs_lie_behind_their_fronts(tmp_path, cut, size, flip, landscape):
    made = project(tmp_path, block("A", cut, size, count=1 if size[0] > 99 else 7))
    built = made.build(flip=flip, landscape=landscape, cut_lines="off", bleed=1)
    pages = page_images(built.path, 2)
    turn = ImageOps.mirror if (flip == "long") != landscape else ImageOps.flip
    for front, back in zip(pages[::2], pages[1::2], strict=True):
        red = [ImageChops.subtract(*page.split()[:2]) for page in (front, turn(back))]
        masks = [each.point(lambda value: 255 * (value > 128)) for each in red]
        assert masks[0].getbbox()
        # Joining arrows are printed over the front alone.
        assert not ImageChops.difference(*masks).filter(ImageFilter.MinFilter(7)).getbbox()


@pytest.mark.parametrize("backs", ["duplex", "fold"])
@pytest.mark.parametrize(("bleed", "spacing"), [(0, 0), (2, 0), (0, 3)])
@pytest.mark.parametrize(
    ("cut", "size"),
    [("circle", (25, 25)), ("hexagon", (44, 44)), ("hexagon", (30, 40)), ('"asset:die"', (30, 30))],
)
def test_packed_pieces_keep_apart_and_within_the_margin(tmp_path, cut, size, bleed, spacing, backs):
    made = project(tmp_path, block("A", cut, size, count=200))
    options = ExportOptions(bleed=bleed, spacing=spacing, backs=backs)
    finisher, _ = draw(made._contents, made.cards, options)
    page = impose([[finisher.finished(card) for card in made.cards]], options)[0]
    cuts = [place.cut for place in page.placements]
    for box in map(bounds, cuts):
        assert min(box.x, box.y, 210 - box.right, 297 - box.bottom) > 5 + bleed - 0.01
    # Packing measures curves as straight lines, which lie up to 0.02 mm inside them.
    grown = [offset(each, bleed + spacing / 2 - 0.03) for each in cuts]
    for (one, a), (other, b) in combinations([(each, bounds(each)) for each in grown], 2):
        assert not a.meets(b) or area(intersection(one, other)) < 1e-3


@pytest.mark.parametrize(
    ("cut", "size", "fit"), [("circle", (25, 25), 98), ("hexagon", (44, 38.11), 35)]
)
def test_close_packing_saves_paper(tmp_path, cut, size, fit):
    def pages(cut):
        made = project(tmp_path, block("A", cut, size, count=fit))
        return len(page_texts(made.build(backs="none").path))

    assert (pages(cut), pages("rectangle")) == (1, 2)


@pytest.mark.parametrize(
    "die",
    [
        FLAG,
        '<polygon points="0,0 3,0 3,1 1,1 1,3 0,3" transform="scale(9)" fill="none" stroke="red"/>',
        '<rect width="30" height="10"/><rect width="10" height="30"/>',
        '<rect x="-5" y="-5" width="60" height="60"/><path d="M0 0H30V10H10V30H0V0" fill="#fff"/>',
        '<defs><path id="p" d="M0 0H30V10H10V30H0Z"/></defs><use href="#p" x="9" opacity=".5"/>',
        '<path fill="none" stroke="red" d="M0 0H30M10 10H30V0M0 30H10V10M0 0V30"/>',
        FLAG + '<circle cx="200" r="9"/><circle cx="45" cy="45" r="4" display="none"/>',
    ],
)
def test_one_outline_drawn_in_many_ways(tmp_path, die):
    made = project(tmp_path, block("A", '"asset:die"'), die=die)
    assert not made.problems
    flag = Outline(
        [("M", (0, 0)), *(("L", p) for p in [(30, 0), (30, 10), (10, 10), (10, 30), (0, 30)])]
    )
    cut = Outline(made.decks[0].cut.outline)
    assert abs(area(cut)) == pytest.approx(500, abs=0.1)
    assert area(intersection(cut, flag)) == pytest.approx(500, abs=0.1)


def test_an_element_is_chosen_by_id_and_a_hole_is_reported(tmp_path):
    die = '<path id="a" d="M0 0H30V10H10V30H0Z M2 2V6H6V2Z"/><circle cx="45" cy="45" r="4"/>'
    made = project(tmp_path, block("A", '"asset:die#a"'), die=die)
    assert [problem.code for problem in made.problems] == ["W006"]
    assert abs(area(Outline(made.decks[0].cut.outline))) == pytest.approx(500, abs=0.1)


@pytest.mark.parametrize(
    ("cut", "die", "said"),
    [
        ('"asset:die"', '<path d="M0 0H30V30H9"/>', ["is open", "join the two ends"]),
        ('"asset:die"', '<path d="M0 0L30 30V0L0 30Z"/>', ["crosses itself", "Union"]),
        ('"asset:die"', '<path d="M25 0L40 45L2 17H48L10 45Z"/>', ["crosses itself"]),
        ('"asset:die"', FLAG + '<circle cx="45" cy="45" r="4"/>', ["2 separate shapes", "#ID"]),
        ('"asset:die"', '<path id="a" d="M0 0H9V9Z"/><path id="b" d="M20 0H29V9Z"/>', ["`#b`"]),
        ('"asset:die"', '<path d="M0 0H30Z" stroke="red"/>', ["encloses nothing"]),
        ('"asset:die"', '<path d="M1e30 0L0 30" stroke="red"/>', ["far off its page"]),
        ('"asset:die"', '<path d="M16 5A99 18 0 1 1 99 1e20Z" opacity=".5"/>', ["far off"]),
        pytest.param('"asset:die"', SPECKS, ["over 100 shapes"], id="specks"),
        pytest.param('"asset:die"', SCRIBBLE, ["crosses itself"], id="scribble"),
        ('"asset:die"', "", ["draws no outline"]),
        ('"asset:die"', "<path", ["SVG"]),
        ('"asset:dye"', FLAG, ["did you mean `die`"]),
        ('"asset:photo"', FLAG, ["not an SVG"]),
        ('"asset:[name]"', FLAG, ["the same for every card"]),
        ("circel", FLAG, ["did you mean `circle`"]),
        ("16mm", FLAG, ["at most 15mm"]),
        ("3", FLAG, ["`cut: 3mm`"]),
    ],
)
def test_a_bad_cut_names_its_cure_and_leaves_the_earlier_pdf(tmp_path, cut, die, said):
    files = {"assets/photo.png": stripes("red"), "out.pdf": "earlier"}
    project(tmp_path, block("A", cut), die=die, files=files)
    result = run("build", tmp_path, "-o", tmp_path / "out.pdf")
    assert result.exit_code == 1
    assert all(words in " ".join(result.stderr.split()) for words in ["deck.goblin:", *said])
    assert (tmp_path / "out.pdf").read_text(encoding="utf-8") == "earlier"


def test_the_words_of_a_cut_are_not_reserved(tmp_path):
    front = shape("Rectangle", box="0, 0, [cut], [circle]", color="red")
    script = "let cut: 30\nlet circle: 30\n" + block("A", "circle", front=front)
    assert not project(tmp_path, script.replace("AF", "BoxFront")).problems


def test_a_cut_survives_a_bundle_and_reaches_the_tables_pictures(tmp_path):
    made = project(tmp_path / "game", block("A", '"asset:die"'))
    bundled = cardloom.load(made.build(tmp_path / "a.cardgoblin.json").path)
    assert bundled.decks[0].cut == made.decks[0].cut
    entry = catalog.find_game(str(tmp_path / "game"))
    renderer = CardRenderer(entry)
    front, back = renderer.face(entry.cards[0]), renderer.back(entry.cards[0].back)
    corner = rectangle(Box(0, 20, 10, 10))
    assert [round(area(intersection(each.paper, corner))) for each in (front, back)] == [100, 0]


def test_the_box_is_for_the_cards_and_says_what_it_leaves_out(tmp_path):
    cards = block("Spell", "rounded", (60, 80), count=10)
    built = project(tmp_path, block("Coin", "circle", count=50), cards).box()
    assert "for 10 cards" in built.summary
    assert "no room for `Coin`" in built.notes[0]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("cut: ", "hexagon"), ('cut: "asset:', "die"), ("Box", "BoxSide"), ("BoxTop: ", "AF")],
)
def test_completion(typed, offered):
    completer = Completer([Source("deck.goblin", block("A", "circle"))], Names((), ["die"]), ())
    _, choices = completer.complete(f"Card: B\n  {typed}")
    assert any(choice.label.endswith(offered) for choice in choices)


def test_die_lines(tmp_path):
    made = project(tmp_path, block("A", "circle"))
    front, back = page_images(made.build(paper="card", bleed=3).path)
    assert front.getpixel((180, 30))[2] > 40
    assert back.getpixel((180, 30)) == RED
    [die] = [file for file in made.build(format="svg").files if file.name == "A-die.svg"]
    assert 'width="30mm"' in die.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("size", "pages"), [((280, 190), 1), ((380, 280), 2), ((280, 380), 2), ((560, 380), 4)]
)
def test_a_board_takes_the_fewest_pages_and_stops_no_other_deck(tmp_path, size, pages):
    made = project(tmp_path, block("Map", "rectangle", size), block("Coin", "circle"))
    texts = page_texts(made.build(backs="none").path)
    assert len(texts) == pages + 1
    assert pages == 1 or f"page {pages} of {pages}" in texts[-2]


def test_trimmed_tiles_join_into_the_board(tmp_path):
    front = "\n".join(
        shape("Ellipse", box=f"{x}, {y}, 150, 170", color="#ff0000")
        for x, y in [(90, 40), (9, 230)]
    )
    made = project(tmp_path, block("Map", "rectangle", (300, 410), front=front))
    whole = page_images(made.build(paper="card", backs="none").path, 2)[0]

    options = ExportOptions(backs="none", cut_lines="off")
    finisher, _ = draw(made._contents, made.cards, options)
    boxes = [p.placements[0].box for p in impose([[finisher.finished(made.cards[0])]], options)]
    pages = page_images(made.build(backs="none", cut_lines="off").path, 2)
    joined = Image.new("RGB", whole.size, WHITE)
    for (row, column), page, box in zip(product((0, 1), (0, 1)), pages, boxes, strict=True):
        left, top = box.x + 5 * column, box.y + 5 * row
        kept = page.crop([round(2 * mm) for mm in (left, top, left + 150, top + 205)])
        joined.paste(kept, (300 * column, 410 * row))
    assert not differs(inked(joined), inked(whole))


def test_tabletop_simulator_gets_tiles_tokens_boards_and_round_cards(tmp_path):
    made = project(
        tmp_path,
        block("Coin", "circle", count=3),
        block("Hex", "hexagon", (35, 40)),
        block("Flag", '"asset:die"'),
        block("Map", "rectangle", (400, 300)),
        block("Spot", "circle", (85, 85), count=2),
    )
    built = made.build(format="tts", dpi=50, jpeg=True, base_url="https://example.org/")
    [saved] = [file for file in built.files if file.suffix == ".json"]
    bag, tile, token, board, deck = json.loads(saved.read_bytes())["ObjectStates"]
    assert [each["CustomImage"]["CustomTile"]["Type"] for each in bag["ContainedObjects"]] == [
        2
    ] * 3
    assert (tile["Name"], tile["CustomImage"]["CustomTile"]["Type"]) == ("Custom_Tile", 1)
    assert (token["Name"], board["Name"]) == ("Custom_Token", "Custom_Board")
    assert [each["Type"] for each in deck["CustomDeck"].values()] == [4]

    def picture(each):
        return Image.open(built.path / each["CustomImage"]["ImageURL"].rpartition("/")[2])

    assert picture(token).getpixel((0, 0))[3] == 0
    hexagon = inked(picture(tile))
    assert hexagon.getpixel((3, hexagon.height // 2)) > hexagon.getpixel((hexagon.width // 2, 2))
    assert any("backs of `Flag` are left out" in note for note in built.notes)


@pytest.mark.parametrize(
    "more",
    ['<circle cx="45" cy="45" r=".2"/>', '<circle cx="20" cy="20" r="2"/>'],
    ids=["a speck beside it", "an island in its hole"],
)
def test_what_cannot_be_a_second_piece_is_only_reported(tmp_path, more):
    frame = FLAG + '<path d="M40 0V40H0V28H28V0Z"/>'
    made = project(tmp_path, block("A", '"asset:die"', (40, 40)), die=frame + more)
    assert [problem.code for problem in made.problems] == ["W006"]
    assert abs(area(Outline(made.decks[0].cut.outline))) == pytest.approx(1600, abs=1)


@pytest.mark.parametrize(("side", "foot"), [("front", 20), ("back", 280)])
def test_a_miniature_shows_a_piece_in_its_shape(tmp_path, side, foot):
    small = shape("Miniature", x=0, y=0, width=30, deck='"B"', key='"One"', side=side)
    ground = GROUND.replace("#ff0000", "#0000ff")
    shower = block("A", "rectangle", front=f"{ground}\n{small}")
    made = project(tmp_path, shower, block("B", '"asset:die"', (60, 60)))
    image = png(made, cards="A").convert("RGB")
    assert [image.getpixel((x, 280)) for x in (foot, 300 - foot)] == [RED, BLUE]


def test_an_outline_of_many_nodes_is_packed_like_a_circle(tmp_path):
    turns = (n * math.tau / 4_000 for n in range(4_000))
    points = " ".join(f"{25 + 25 * math.cos(t):.4f},{25 + 25 * math.sin(t):.4f}" for t in turns)
    pages = []
    for name, cut in ("traced", '"asset:die"'), ("round", "circle"):
        made = project(
            tmp_path / name, block("A", cut, count=117), die=f'<polygon points="{points}"/>'
        )
        pages.append(len(page_texts(made.build(backs="none").path)))
    assert pages == [2, 2]


@pytest.mark.parametrize("kind", ["png", "svg", "showcase", "tts"])
def test_decks_whose_names_differ_only_in_case_share_no_file(tmp_path, kind):
    made = project(tmp_path, block("Gem", "circle", count=2), block("GEM", "circle", count=2))
    names = [file.name.casefold() for file in made.build(format=kind, dpi=20).files]
    assert len(set(names)) == len(names)


def test_a_board_that_is_reduced_for_tabletop_simulator_says_so(tmp_path):
    notes = project(tmp_path, block("Road", "rounded", (800, 20))).build(format="tts").notes
    assert any("reduced to 130 dpi" in note for note in notes)
