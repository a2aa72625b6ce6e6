"""Bundles and settings, in every version that has been written."""

import base64
import json
from importlib import resources
from pathlib import Path

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from tests.support import page_images, run, script, shape, stripes, write

SAMPLES = Path(__file__).parent / "samples"
CODE = script(
    shape("Image", x=0, y=0, width=60, height=80, src='"asset:[art]"'), columns=["art: Text"]
)
ART = {"mime": "image/png", "bytes": base64.b64encode(stripes("red")).decode()}
ROWS = {"rows": [{"art": "a"}], "editedRows": []}
BUNDLE = {"version": 2, "code": CODE, "sheets": {"Cards": ROWS}, "assets": {"a": ART}}


def load(folder, bundle):
    text = bundle if isinstance(bundle, str) else json.dumps(bundle)
    return cardloom.load(write(folder, {"x.cardgoblin.json": text}) / "x.cardgoblin.json")


def test_settings_version_1(tmp_path):
    files = {
        "deck.goblin": script(shape("Text", x=5, y=5, size=1, text="[a]"), columns=["a: Text"]),
        "stalls.csv": "a\nDye House",
        "cardloom.toml": (SAMPLES / "settings-v1/cardloom.toml").read_bytes(),
    }
    built = cardloom.load(write(tmp_path, files)).build()
    (page,) = page_images(built.path, pixels_per_mm=1)
    assert (built.path.name, built.problems, page.size) == ("Night-Market.pdf", (), (216, 280))


def test_settings_version_1_with_editions(tmp_path):
    text = shape("Text", x=5, y=5, size=4, text='if [sale] then "[a] [word] [price]" else [a]')
    files = {
        "deck.goblin": script(text, columns=["a: Text"])
        + '\nlet price: 5\nlet sale: false\nlet word: ""\n',
        "stalls.csv": "a,a (de)\nDye House,Färberei",
        "cardloom.toml": (SAMPLES / "settings-v1-editions/cardloom.toml").read_bytes(),
    }
    built = cardloom.load(write(tmp_path, files)).build_editions()
    assert [
        (b.path.name, b.cards[0].front[0].text, page_images(b.path, 1)[0].size) for b in built
    ] == [
        ("Night-Market-retail.pdf", "Dye House", (210, 298)),
        ("Night-Market-home.pdf", "Färberei Rabatt 2", (216, 280)),
    ]


def test_settings_version_1_for_a_press_and_a_shop(tmp_path):
    files = {
        "deck.goblin": script(shape("Text", x=5, y=5, size=4, text="[a]"), columns=["a: Text"]),
        "stalls.csv": "Stalls\na\nDraft\nDye House\nIdeas\nBakery",
        "press.icc": (
            resources.files("cardloom") / "export/press/FOGRA39L_coated.icc"
        ).read_bytes(),
        "cardloom.toml": (SAMPLES / "settings-v1-press/cardloom.toml").read_bytes(),
    }
    project = cardloom.load(write(tmp_path, files))
    with pikepdf.open(project.build().path) as pdf:
        assert pdf.open_metadata()["pdfxid:GTS_PDFXVersion"] == "PDF/X-4"
        page = pdf.pages[0]
        assert float(page.TrimBox[0] - page.BleedBox[0]) == pytest.approx(2 / 25.4 * 72, abs=0.01)
    assert "Dye House[face,1].png" in [file.name for file in project.build(format="png").files]


@pytest.mark.parametrize(
    "change",
    [
        {"sheets": {"Cards": ROWS, "\ud800": {"rows": [{"\ud800": "a"}], "editedRows": []}}},
        {"cardloom": {"script": "../deck.goblin"}},
    ],
)
def test_a_bundle_with_odd_names_is_imported_as_a_project(tmp_path, change):
    write(tmp_path, {"x.cardgoblin.json": json.dumps(BUNDLE | change)})
    assert run("import", tmp_path / "x.cardgoblin.json", tmp_path / "deck").exit_code == 0
    assert len(cardloom.load(tmp_path / "deck").cards) == 1


def test_a_bundle_prints_its_art(tmp_path):
    built = load(tmp_path, BUNDLE).build(paper="card")
    assert page_images(built.path)[0].getpixel((300, 400)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("bundle", "said"),
    [
        (json.dumps(BUNDLE)[:200], "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        (BUNDLE | {"version": 3}, "must be 1 or 2"),
        (BUNDLE | {"assets": None}, "`assets` must be an object"),
        (BUNDLE | {"sheets": {"Cards": ROWS | {"rows": [{"art": 3}]}}}, "`art` in row 1"),
        (BUNDLE | {"assets": {"a b": ART}}, "letters, digits"),
        (BUNDLE | {"assets": {"a": ART | {"mime": "text/html"}}}, "must be an image"),
        (BUNDLE | {"assets": {"a": ART | {"bytes": "?"}}}, "not base64"),
        (BUNDLE | {"assets": {"a": ART | {"bytes": "AAAA" * 700_000}}}, "2 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_bundle_is_refused_with_its_reason(tmp_path, bundle, said):
    (problem,) = load(tmp_path, bundle).problems
    assert problem.code == "F001"
    assert said in problem.message


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["Cards", "rows", "editedRows", "mime", "bytes"]), inner)
    ),
    max_leaves=6,
)


@given(key=st.sampled_from(sorted(BUNDLE)), value=JSON)
def test_any_json_gives_cards_or_an_error(tmp_path_factory, key, value):
    project = load(tmp_path_factory.mktemp("bundle"), BUNDLE | {key: value})
    spoiled = any(problem.severity == "error" for problem in project.check())
    assert spoiled or key == "code" or len(project.decks) == 1
