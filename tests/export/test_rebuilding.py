"""A build that reuses earlier pictures gives the bytes of a fresh one."""

import io
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pikepdf
import pytest
from PIL import Image

import cardloom
from cardloom.project.files.build_cache import BuildCache
from cardloom.typeset.pictures.png import PngArt

SCRIPT = """\
Sheet: Cards
  column name: Text
  column art: Text
Template: Face
  Rectangle:
    box: 0, 0, full, full
    color: gold
  Image:
    box: 0, 0, full, 10
    src: "asset:[art]"
  Text:
    x: 1
    y: 12
    size: 2
    color: black
    text: "[name] {icon:mark}"
Card: Deck
  sheet: Cards
  size: mini
  x_units: 20
  y_units: auto
  Front: Face
"""
MARK = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="{}"/></svg>'
KINDS = {
    "png": {"format": "png", "dpi": 72},
    "jpeg": {"format": "png", "dpi": 72, "jpeg": True},
    "tts": {"format": "tts", "dpi": 72, "base_url": "https://example.com/"},
    "grid": {"format": "grid", "dpi": 72},
    "pdf": {"format": "pdf"},
}


def noise(path, seed, size=(1300, 40), mode="RGB"):
    pixels = random.Random(seed).randbytes(size[0] * size[1] * len(mode))
    Image.frombytes(mode, size, pixels).save(path, compress_level=0)


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def deck(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLOOM_CACHE", str(tmp_path / "cache"))
    folder = tmp_path / "deck"
    (folder / "assets").mkdir(parents=True)
    (folder / "deck.goblin").write_text(SCRIPT, encoding="utf-8")
    (folder / "Cards.csv").write_text("name,art\nOx,a\nYak,b\nEwe,c\n", encoding="utf-8")
    (folder / "assets/mark.svg").write_text(MARK.format("currentColor"), encoding="utf-8")
    noise(folder / "assets/a.png", 1)
    noise(folder / "assets/b.png", 2, mode="RGBA")
    noise(folder / "assets/c.jpg", 3)
    return folder


def built(deck, kind="png", **options):
    out = deck.parent / (f"out.{kind}" if kind == "pdf" else kind)
    build = cardloom.load(deck).build(out, **KINDS[kind] | options)
    assert len(build.cards) == 3
    return {file.name: file.read_bytes() for file in build.files}


def kept(deck):
    return sorted((deck.parent / "cache/pictures-v1").iterdir())


EDITS = {
    "cell": lambda deck: replace(deck / "Cards.csv", "Yak", "Yam"),
    "place": lambda deck: replace(deck / "deck.goblin", "x: 1\n", "x: 1.05\n"),
    "color": lambda deck: replace(deck / "deck.goblin", "black", "red"),
    "picture": lambda deck: noise(deck / "assets/b.png", 4, mode="RGBA"),
    "picture's box": lambda deck: replace(deck / "deck.goblin", "full, 10", "half, 10"),
    "icon": lambda deck: replace(deck / "assets/mark.svg", 'r="9"', 'r="5"'),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_edit_gives_the_bytes_of_a_fresh_build(deck, kind, monkeypatch):
    before = built(deck, kind)
    for number, (name, edit) in enumerate(EDITS.items()):
        edit(deck)
        again = built(deck, kind)
        with monkeypatch.context() as patch:
            patch.setenv("CARDLOOM_CACHE", str(deck.parent / f"empty{number}"))
            assert again == built(deck, kind), name
        assert again != before, name
        before = again


@pytest.mark.parametrize(
    "options", [{"dpi": 73}, {"bleed": 3}, {"ink_saver": True}, {"proof": True}]
)
def test_an_option_is_never_served_from_a_build_without_it(deck, options, monkeypatch):
    plain, changed = built(deck), built(deck, **options)
    monkeypatch.setenv("CARDLOOM_CACHE", str(deck.parent / "empty"))
    assert changed == built(deck, **options) != plain


def test_one_edited_cell_draws_and_writes_one_picture(deck):
    built(deck)
    files = {file: file.stat().st_ino for file in (deck.parent / "png").glob("*.png")}
    before = kept(deck)
    replace(deck / "Cards.csv", "Yak,b", "Yak,a")
    built(deck)
    assert len(set(kept(deck)) - set(before)) == 1
    rewritten = [file.name for file, inode in files.items() if file.stat().st_ino != inode]
    assert rewritten == ["Deck-Yak-front.png"]


@pytest.mark.parametrize(("kind", "options"), [("tts", {}), ("grid", {"columns": 2})])
def test_one_edited_cell_draws_one_row_of_a_sheet(deck, kind, options):
    built(deck, kind, **options)
    before = kept(deck)
    replace(deck / "Cards.csv", "Yak", "Yam")
    files = built(deck, kind, **options)
    [row] = set(kept(deck)) - set(before)
    [sheet] = (data for name, data in files.items() if name.endswith("front.png"))
    heights = [Image.open(io.BytesIO(data)).height for data in (row.read_bytes()[4:], sheet)]
    assert 2 * heights[0] == heights[1]


@pytest.mark.parametrize("kind", ["png", "pdf"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"?"]
)
def test_a_damaged_cache_is_made_again(deck, kind, damage):
    first = built(deck, kind)
    sound = {file: file.read_bytes() for file in kept(deck)}
    for file, data in sound.items():
        file.write_bytes(damage(data))
    assert built(deck, kind) == first
    assert {file: file.read_bytes() for file in kept(deck)} == sound


def test_a_cache_that_cannot_be_written_stops_nothing(deck, monkeypatch):
    first = built(deck)
    monkeypatch.setenv("CARDLOOM_CACHE", str(deck / "Cards.csv"))
    assert built(deck) == first


def test_builds_at_once_share_a_cache(deck):
    def build(name):
        command = [sys.executable, "-m", "cardloom", "build", "--format", "png", "--dpi", "72"]
        subprocess.run([*command, "-o", f"../{name}"], cwd=deck, check=True, capture_output=True)
        return {file.name: file.read_bytes() for file in (deck.parent / name).glob("*.png")}

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(build, "xy")) == [built(deck)] * 2


def test_the_cache_keeps_the_latest_files_within_its_size(deck):
    for key in "abcdef":
        with BuildCache(max_bytes=350) as cache:
            cache.put(key, bytes(100))
            cache.put("huge", bytes(400))
        assert sum(file.stat().st_size for file in kept(deck)) <= 350
    assert len(kept(deck)) == 3


@pytest.fixture
def large_art(deck):
    """More than is held in memory, and than a PDF's pictures may take there."""
    replace(deck / "deck.goblin", "size: mini", "size: jumbo")
    replace(deck / "deck.goblin", "full, 10", "full, full\n    fit: stretch")
    (deck / "assets/c.jpg").unlink()
    for seed, name in enumerate("abc"):
        noise(deck / f"assets/{name}.png", seed, (1500, 2000))
    return deck


def test_large_pictures_reach_the_pdf_whole(large_art):
    [data] = built(large_art, "pdf").values()
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert not pdf.get_warnings()
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        pixels = {each.read_bytes() for each in streams if each.get("/Width") == 1500}
    assert pixels == {Image.open(large_art / f"assets/{name}.png").tobytes() for name in "abc"}


def test_a_large_png_is_inflated_for_its_check_only_once(deck, monkeypatch):
    noise(deck / "assets/a.png", 1, (700, 700))
    sound = (deck / "assets/a.png").read_bytes()
    verify, checked = PngArt.verify, []
    monkeypatch.setattr(PngArt, "verify", lambda art: (checked.append(art.pixels), verify(art)))
    assert built(deck) == built(deck)
    assert checked.count((700, 700)) == 1
    (deck / "assets/a.png").write_bytes(sound[: sound.rindex(b"IDAT") - 4] + sound[-12:])
    for _ in range(2):
        assert any("damaged" in each.fix for each in cardloom.load(deck).build().problems)


def test_a_picture_that_changes_during_a_build_is_named(large_art):
    def change(stage, done, total):
        if (stage, done) == ("Drawing", total):
            noise(large_art / "assets/c.png", 9)

    project, out = cardloom.load(large_art), large_art / "deck.pdf"
    with pytest.raises(cardloom.ProblemError, match="changed while it was in use") as raised:
        project.build(out, progress=change)
    assert raised.value.problem.span.file == "assets/c.png"
    assert not out.exists()
    assert project.build(out).files == (out,)
