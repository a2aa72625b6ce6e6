"""PNG, JPEG and SVG files."""

import base64
import math
import random
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from isal import isal_zlib
from PIL import Image, ImageChops

import cardloom
from cardloom.export.options import ExportError
from cardloom.export.page_text import text_line
from cardloom.export.raster import rendering, scenes
from cardloom.export.raster.png_encoder import PngEncoder, png, stacked, stored_png
from cardloom.export.raster.scenes import Scene
from cardloom.export.svg import svg_document
from cardloom.typeset.drawing import Drawing, Layer, Picture
from cardloom.typeset.geometry import Box, scaling
from cardloom.typeset.pictures import load_art
from cardloom.typeset.pictures.png import PngArt
from tests.export.pictures import opened, rastered
from tests.export.printing import block, face
from tests.support import picture, script, shape, stripes, write

POKER = script(shape("Rectangle", x=0, y=0, width="full", height="full", color="red")).replace(
    "  width_mm: 60\n  height_mm: 80\n", "  size: poker\n"
)


@pytest.fixture
def poker(tmp_path):
    return cardloom.load(write(tmp_path, {"deck.goblin": POKER, "Cards.csv": "a\n1\n2\n"}))


@pytest.fixture
def three_workers(monkeypatch):
    monkeypatch.setattr(rendering, "cores", lambda: 3)
    monkeypatch.setattr(rendering, "_PIXELS_PER_WORKER", 1)


def with_art(color):
    art = load_art(stripes(color, size=(40, 40)))
    return Scene.of(Drawing(10, 10, (Picture(art, Box(0, 0, 10, 10)),)), (20, 20), 50)


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({}, (750, 1050)),
        ({"dpi": 72}, (180, 252)),
        ({"bleed": 3.175}, (825, 1125)),
        ({"shop": "mpc"}, (822, 1122)),
        ({"shop": "gamecrafter", "jpeg": True}, (825, 1125)),
    ],
)
def test_pictures_have_their_exact_size_and_dpi_and_no_white_edge(poker, options, size):
    folder = poker.build(format="png", **options).path
    suffix, kind = ("jpg", "JPEG") if "jpeg" in options else ("png", "PNG")
    fronts, backs = (list(folder.glob(f"*-{side}.{suffix}")) for side in ("front", "back"))
    assert (len(fronts), len(backs)) == (2, 2)
    image = opened(fronts[0].read_bytes())
    assert (image.format, image.mode, image.size) == (kind, "RGB", size)
    assert image.info["dpi"] == pytest.approx([options.get("dpi", 300)] * 2, abs=0.02)
    assert image.getchannel("G").getextrema()[1] < 3


def test_a_picture_too_large_to_make_is_refused():
    with pytest.raises(ExportError, match="lower `dpi`"):
        next(rendering.render([Scene.of(face(), (20_000, 20_000), 2400)]))


@given(st.integers(1, 9), st.integers(1, 9), st.sampled_from(["RGB", "RGBA"]), st.data())
def test_the_png_encoder_loses_nothing(width, height, mode, data):
    length = width * height * len(mode)
    pixels = data.draw(st.binary(min_size=length, max_size=length))
    for encode in png, stored_png:
        assert opened(encode(pixels, (width, height))).tobytes() == pixels


def test_a_png_does_not_depend_on_those_encoded_before_it():
    rng, encoder = random.Random(1), PngEncoder()
    pixels = bytearray(rng.randbytes(3 * 5 * 200))
    for _ in range(50):
        pixels[rng.randrange(len(pixels))] = rng.randrange(256)
        file = encoder.encode(pixels, (5, 200))
        assert file == png(pixels, (5, 200))
        assert opened(file).tobytes() == pixels


@pytest.mark.parametrize("zeros", [20_000, 500], ids=["flat", "busy"])
def test_a_png_does_not_depend_on_where_memory_lies(zeros):
    pixels = bytes(random.Random(1).choices(range(256), [zeros] + [1] * 255, k=3 * 100 * 129))
    files, held = set(), []
    for _ in range(4000):
        files.add(png(pixels, (100, 129)))
        held.append(isal_zlib.compressobj(0))  # The next compressor gets another address.
    assert len(files) == 1


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_stacked_pngs_are_one_sound_png(mode):
    stride = 50 * len(mode)
    parts = [random.Random(1).randbytes(stride * 70), b"\xff" * stride * 900, b"\7" * stride]
    file = stacked([png(part, (50, len(part) // stride), 90) for part in parts], 90)
    image = opened(file)
    assert (image.mode, image.size, image.tobytes()) == (mode, (50, 971), b"".join(parts))
    # Pillow reads neither the rows' checksum nor their chunk's.
    assert len(zlib.decompress(PngArt(file).rows())) == 971 * (stride + 1)


def test_a_tall_picture_is_encoded_whole():
    pixels = random.Random(1).randbytes(3 * 2 * 1000)
    assert opened(png(pixels, (2, 1000))).tobytes() == pixels


def test_art_at_the_pictures_own_resolution_stays_sharp():
    noise = Image.frombytes("RGB", (50, 40), bytes(n * n % 251 for n in range(6000)))
    item = Picture(load_art(picture(noise)), Box(1.33, 2.07, 5, 4))
    shown = rastered(Drawing(10, 10, (item,))).crop((13, 21, 63, 61))
    assert max(most for _, most in ImageChops.difference(shown, noise).getextrema()) <= 1


@pytest.mark.parametrize("word", ["I", "Wig"])
def test_small_text_keeps_its_weight_wherever_it_lands(word):
    def ink(size, x):
        image = rastered(Drawing(30, 15, (text_line(word, x, 10 + x, size),))).convert("L")
        return sum(255 - level for level in image.tobytes()) / size**2

    assert [ink(1.5, x) for x in (1, 1.03, 1.07)] == pytest.approx([ink(10, 1)] * 3, rel=0.05)


def test_workers_give_the_same_files_in_order(monkeypatch, request):
    colors = [(25 * n, 0, 0) for n in range(8)]
    alone = list(rendering.render([with_art(color) for color in colors]))
    request.getfixturevalue("three_workers")
    monkeypatch.setattr(scenes, "_ART_PIXELS_PER_PDF", 2000)
    with ThreadPoolExecutor(1) as thread:
        shared = thread.submit(lambda: list(rendering.render([*map(with_art, colors)]))).result()
    assert shared == alone
    assert [opened(file).getpixel((9, 9)) for file in shared] == colors


def test_threads_may_render_at_once():
    colors = [(0, 10 * n, 0) for n in range(24)]
    with ThreadPoolExecutor(4) as threads:
        files = threads.map(lambda color: next(rendering.render([with_art(color)])), colors)
    assert [opened(file).getpixel((9, 9)) for file in files] == colors


@pytest.mark.usefixtures("three_workers")
def test_a_worker_that_dies_is_reported(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(write(tmp_path, {"isal.py": "raise SystemExit('no encoder')"}))
    with pytest.raises(ExportError, match=r"stopped \(no encoder\)"):
        list(rendering.render([with_art("red"), with_art("blue")]))


def test_workers_run_neither_the_callers_script_nor_the_decks_files(tmp_path):
    text = shape("Text", x=5, y=5, size=9, text='"[a]"')
    program = (
        "import cardloom\nprint('ran')\ncardloom.load().build('out', format='png', dpi=1200)\n"
    )
    files = {
        "deck/deck.goblin": script(text, columns=["a: Text"]),
        "deck/Cards.csv": "a\n1\n2\n",
        "deck/isal.py": "raise SystemExit('a file of the deck was run')",
        "unguarded.py": program,
    }
    write(tmp_path, files)
    command = [sys.executable, tmp_path / "unguarded.py"]
    done = subprocess.run(command, cwd=tmp_path / "deck", capture_output=True, check=True)
    assert done.stdout.split() == [b"ran"]
    assert len(list(tmp_path.glob("deck/out/*-front.png"))) == 2


def test_svg_has_its_true_size_and_equal_input_gives_equal_bytes(poker, tmp_path):
    first, second = (poker.build(tmp_path / name, format="svg", bleed=3).path for name in "ab")
    front = next(first.glob("*-front.svg"))
    root = ElementTree.parse(front).getroot()
    assert (root.get("width"), root.get("height")) == ("69.5mm", "94.9mm")
    assert front.read_bytes() == (second / front.name).read_bytes()


@given(st.text(st.sampled_from("ab <>&\"']]\x01\ufffeé"), min_size=1))
def test_svg_keeps_any_text_as_text(words):
    root = ElementTree.fromstring(svg_document(Drawing(60, 20, (text_line(words, 1, 9, 4),))))
    expected = words.replace("\x01", " ").replace("\ufffe", " ")
    assert "".join(root.itertext()).strip() == expected.strip()


def test_svg_holds_a_picture_once_and_no_larger_than_it_is_shown():
    art = load_art(stripes("red", "blue", size=(3000, 3000)))
    uses = Picture(art, Box(0, 0, 5, 5)), Layer((Picture(art, Box(3, 3, 5, 5)),), scaling(2, 2))
    root = ElementTree.fromstring(svg_document(Drawing(20, 20, uses), dpi=254))
    [image] = root.iter("{http://www.w3.org/2000/svg}image")
    data = image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2]
    assert opened(base64.b64decode(data)).size == (100, 100)


@pytest.mark.parametrize("size", [0, 1e-30, 1e30, math.inf])
def test_absurd_sizes_do_not_stop_either_writer(size):
    art = load_art(stripes("red", size=(8, 8)))
    items = Picture(art, Box(0, 0, size, size)), text_line("a", 0, 0, size)
    drawing = Drawing(
        10, 10, (*items, Layer(items, scaling(size, 1)), block(0, 0, 5, 5, "#0000ff"))
    )
    assert "nan" not in svg_document(drawing).partition("</defs>")[2]
    assert rastered(drawing).getpixel((20, 20)) == (0, 0, 255)
