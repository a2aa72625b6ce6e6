import pytest

from cardloom.project.files.installed_fonts import SystemFonts
from cardloom.typeset.drawing import Path, Picture
from cardloom.typeset.text import FontBook
from tests.text.made_fonts import make_font
from tests.text.setting import DIE, as_seen, box, font_names, glyph_ids, items, line, styled, words

SEQUENCES = ["😀", "👨\u200d👩\u200d👧", "🇫🇷", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3"]
INSTALLED = FontBook({}, SystemFonts())


def needs(family):
    if line("a", font=family, fonts=INSTALLED).unknown_fonts:
        pytest.skip(f"{family} is not installed")


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("ab אבג 12 דה cd", "ab הד 12 גבא cd"),
        ("אב cd ef!", "!cd ef בא"),
        ("אב cd (ef)", "cd (ef) בא"),
        ("ab אב (גד)", "ab )דג( בא"),
        ("levels: Level(3) אב", "levels: Level(3) בא"),
    ],
)
def test_bidi_order(text, seen):
    assert as_seen(line(text)) == seen


def test_brackets_are_mirrored():
    assert glyph_ids(line("א(ב)"))[0] == glyph_ids(line("("))[0]


def test_right_to_left_text_wraps_in_reading_order_and_places_slots():
    block = box("אבגד ", DIE, " הוזח טיכל", width=4.5, align="justify")
    assert block.lines[0] == "אבגד \ufffc"
    assert block.slots[0].box.x == pytest.approx(0)
    assert block.ink[-1].right == pytest.approx(4.5, abs=0.15)


def test_arabic_joins_across_a_colour_change():
    joined = glyph_ids(line("ببب"))
    assert len(set(joined)) == 3
    assert glyph_ids(line("ب", styled("ب", color="#ff0000"), "ب")) == joined


def test_fallback_keeps_the_style_and_keeps_accents_with_their_letters():
    assert font_names(line("a", styled("♥", bold=True))) == ["Geist-Regular", "DejaVuSans-Bold"]
    assert glyph_ids(line("e\u0301")) == glyph_ids(line("é"))
    assert font_names(line("a\u0333", font="courier")) == ["DejaVuSans"]


def test_a_missing_character_is_a_box_and_is_reported():
    block = line("漢\x01漢")
    assert block.missing == "漢\x01"
    assert as_seen(block) == "▯▯▯"
    assert block.ink


def test_tabs_are_spaces_and_format_characters_are_unseen():
    block = line("\ufeffa\tb\xad\u200b\u2028c", font="courier")
    assert (block.width, block.missing) == (pytest.approx(line("a b c", font="courier").width), "")


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_an_emoji_sequence_is_one_bundled_picture(emoji):
    block = line(emoji)
    assert font_names(block) == ["NotoEmoji-Regular"]
    assert sum(glyph.advance > 0 for glyph in words(block)[0].glyphs) == 1


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_an_installed_colour_font_draws_emoji(emoji):
    needs("Noto Color Emoji")
    block = line(emoji, fonts=INSTALLED)
    if not items(block, Picture):
        pytest.skip("this Noto Color Emoji has no bitmaps")
    assert [picture.box for picture in items(block, Picture)] == [pytest.approx(block.ink[0])]
    assert (as_seen(block), items(block)[0].fill) == (emoji, None)
    assert not items(line("♥ 1", fonts=INSTALLED), Picture)


def test_colour_layers_become_paths():
    fonts = FontBook({"faces.ttf": make_font("Faces", letters="😀", kind="color")})
    block = line("😀", fonts=fonts, color="#123456")
    assert [path.fill for path in items(block, Path)] == ["#ff0000", "#0000ff", "#123456"]
    assert as_seen(block) == "😀"


@pytest.mark.parametrize(("text", "region"), [("直", "sc"), ("直す", "jp"), ("直한", "kr")])
def test_han_characters_take_the_forms_of_their_language(text, region):
    needs("Noto Sans CJK JP")
    assert set(font_names(line(text, fonts=INSTALLED))) == {f"NotoSansCJK{region}-Regular"}
