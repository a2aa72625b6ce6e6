import pathlib
import re

import pytest

from cardloom.project.files.installed_fonts import SystemFonts
from cardloom.typeset.drawing import Path
from cardloom.typeset.text import FontBook
from tests.text.made_fonts import collection, make_font
from tests.text.setting import font_names, glyph_ids, items, line, styled, words

FAMILY = FontBook(
    {
        "1.ttf": make_font("Old Oak", 700),
        "OldOak-Light.ttf": make_font("Old Oak", 300),
        "oak text.ttf": make_font("Old Oak"),
        "2.otf": make_font("Old Oak", italic=True, kind="otf"),
    }
)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("Old Oak", "OldOak-Regular"),
        (" old_oak ", "OldOak-Regular"),
        ("Oak Text", "OldOak-Regular"),
        ("fonts/oldoak-light.TTF", "OldOak-Light"),
        ("Old Oak Bold", "OldOak-Bold"),
        ("old_oak_italic", "OldOak-RegularItalic"),
        ("Garamond Bold", "CormorantGaramond-Bold"),
        ("Courier Prime", "CourierPrime-Regular"),
        ("DejaVu Sans", "DejaVuSans"),
    ],
)
def test_names_are_forgiving(name, found):
    block = line("a", font=name, fonts=FAMILY)
    assert (font_names(block), block.unknown_fonts) == ([found], ())


@pytest.mark.parametrize("name", ["Old Elm", "", "?", "bold"])
def test_an_unknown_font_is_geist_and_is_reported(name):
    block = line("a", font=name, fonts=FAMILY)
    assert (font_names(block), block.unknown_fonts) == (["Geist-Regular"], (name,))


def test_styles_come_from_the_family_of_a_named_file():
    block = line(
        styled("a", bold=True), styled("a", italic=True), font="oak text.ttf", fonts=FAMILY
    )
    assert font_names(block) == ["OldOak-Bold", "OldOak-RegularItalic"]
    assert not items(block, Path)


@pytest.mark.parametrize("style", ["bold", "italic"])
def test_a_style_that_the_family_lacks_is_made_up(style):
    font = {"font": "Elm", "fonts": FontBook({"elm.ttf": make_font("Elm")})}
    block = line(styled("a", **{style: True}), **font)
    assert block.ink[0].width > line("a", **font).ink[0].width
    assert ([path.fill for path in items(block, Path)], items(block)[0].fill) == (["#000000"], None)


@pytest.mark.parametrize("kind", ["ttf", "otf", "woff", "woff2", "variable"])
def test_formats(kind):
    block = line("ab", font="Elm", fonts=FontBook({"x": make_font("Elm", kind=kind)}))
    assert block.ink == (pytest.approx((0.05, 0.05, 0.85, 0.7)),)


def test_a_collection_gives_all_its_faces():
    fonts = FontBook({"trees.ttc": collection(make_font("Elm"), make_font("Ash"))})
    assert font_names(line("a", font="Ash", fonts=fonts)) == ["Ash-Regular"]


@pytest.mark.parametrize(
    ("name", "style", "axes"),
    [
        ("Elm", {}, {"wght": 400, "ital": 0}),
        ("Elm[wght].ttf", {}, {"wght": 400, "ital": 0}),
        ("Elm", {"bold": True, "italic": True}, {"wght": 700, "ital": 1}),
        ("Elm SemiBold", {}, {"wght": 600, "ital": 0}),
    ],
)
def test_variable_axes_are_pinned(name, style, axes):
    fonts = FontBook({"Elm[wght].ttf": make_font("Elm", 300, kind="variable")})
    block = line(styled("a", **style), font=name, fonts=fonts)
    assert words(block)[0].font.variations == axes
    assert block.width == pytest.approx((axes["wght"] + 100) / 1000)
    assert not items(block, Path)


def test_damaged_files_are_named_and_spoil_nothing_else():
    good = make_font("Elm")
    damaged = {
        "empty.ttf": b"",
        "page.ttf": b"<html>",
        "half.ttf": good[: len(good) // 2],
        "half.woff2": make_font("Ash", kind="woff2")[:90],
        "hollow.ttf": good[:4] + bytes(40),
    }
    fonts = FontBook({"elm.ttf": good, **damaged})
    assert set(fonts.unreadable) == set(damaged)
    assert fonts.unreadable["half.ttf"] == "the file is cut short"
    assert not line("a", font="elm", fonts=fonts).unknown_fonts


def test_fallback_tries_bundled_then_project_then_installed_fonts(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "ASH.TTF").write_bytes(make_font("Ash", letters="c山川"))
    (tmp_path / "broken.ttf").write_bytes(b"broken")
    (tmp_path / "empty.otf").touch()
    project = {"elm.ttf": make_font("Elm"), "fir.ttf": make_font("Fir", letters="c山")}
    fonts = FontBook(project, SystemFonts([tmp_path, tmp_path / "absent"]))
    names = font_names(line("ac山川", font="Elm", fonts=fonts))
    assert names == [f"{name}-Regular" for name in ("Elm", "Geist", "Fir", "Ash")]
    assert font_names(line("c", font="ash", fonts=fonts)) == ["Ash-Regular"]


def test_installed_fonts_are_not_scanned_until_needed(tmp_path):
    fonts = FontBook({}, SystemFonts([tmp_path]))
    line("Plain text, Ελληνικά, עברית ♥", fonts=fonts)
    (tmp_path / "ash.ttf").write_bytes(make_font("Ash"))
    assert not line("a", font="Ash", fonts=fonts).unknown_fonts


def test_dicier_is_found_by_style():
    styles = {"Flat-Dark": 400, "Round-Heavy": 700}
    files = {f"Dicier-{s}.otf": make_font("Dicier", w, letters="D6") for s, w in styles.items()}
    advances = [
        FontBook(files).dicier("D6", s).advance for s in ("flat_dark", "round_heavy", "pixel")
    ]
    assert advances == pytest.approx([1.0, 1.6, 1.0])
    assert FAMILY.dicier("D6", "flat_dark") is None


def test_the_names_in_the_manual_find_their_files():
    manual = (pathlib.Path(__file__).parents[2] / "docs" / "fonts.md").read_text(encoding="utf-8")
    examples = re.findall(r'\| `font: "(.+)"` \|.+\| `(.+)\.ttf` \|', manual)
    weights = {"Regular": 400, "Light": 300, "Bold": 700}
    fonts = FontBook({f"OldOak-{s}.ttf": make_font("Old Oak", w) for s, w in weights.items()})
    assert examples
    for name, file in examples:
        assert font_names(line("a", font=name, fonts=fonts)) == [file]


@pytest.mark.parametrize("kind", ["ttf", "otf", "woff2"])
@pytest.mark.parametrize("character", ["×", "č", "c\u030c", "7"])
def test_a_character_mapped_to_an_empty_outline_comes_from_a_fallback(kind, character):
    font = make_font("Hollow", letters="abc\u030c ×č7", blanks=" ×č7", kind=kind)
    block = line(f"a{character} b", font="Hollow", fonts=FontBook({"h.ttf": font}))
    assert font_names(block) == ["Hollow-Regular", "Geist-Regular", "Hollow-Regular"]
    assert block.missing == ""


def test_an_empty_outline_with_no_fallback_is_reported_and_a_blank_by_design_is_kept():
    blanks = "\U0010fffc\u2800\u00a0"
    fonts = FontBook({"h.ttf": make_font("Hollow", letters="a" + blanks, blanks=blanks)})
    assert line("a\U0010fffc", font="Hollow", fonts=fonts).missing == "\U0010fffc"
    assert font_names(line("a\u2800\u00a0a", font="Hollow", fonts=fonts)) == ["Hollow-Regular"]


def test_an_icon_fonts_empty_letters_still_make_their_ligature():
    features = "feature liga { sub u0061 u0062 by u0063; } liga;"
    fonts = FontBook({"i.ttf": make_font("Icons", letters="abc", blanks="ab", features=features)})
    assert glyph_ids(line("ab", font="Icons", fonts=fonts)) == [3]
    assert font_names(line("ba", font="Icons", fonts=fonts)) == ["Geist-Regular"]
