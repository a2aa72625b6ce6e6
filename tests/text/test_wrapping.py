import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.typeset.text import FontBook
from tests.text.made_fonts import make_font
from tests.text.setting import COURIER, DIE, box, items, line, styled, words

approx = pytest.approx


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("load the salt barge at dawn", 6.5, ("load the", "salt barge", "at dawn")),
        ("", 6.5, ("",)),
        ("\none\n\ntwo\n", 6.5, ("", "one", "", "two", "")),
        ("  in   set     next row  ", 6.5, ("  in   set", "next row  ")),
        ("abcdefghij     ", 6.5, ("abcdefghij     ",)),
        ("     abcdefgh", 6.5, ("     abcde", "fgh")),
        ("a abcdefghijklmnopqrstuvw xy z", 6.5, ("a", "abcdefghij", "klmnopqrst", "uvw xy z")),
        ("ab c", 0.25, ("a", "b", "c")),
        ("e\u0301e\u0301", 0.25, ("e\u0301", "e\u0301")),
        ("go north-by-west", 6.5, ("go", "north-by-w", "est")),
        ("aa bbbb\xa0cccc", 6.5, ("aa", "bbbb\xa0cccc")),
        ("abcde fghi", 6.05, ("abcde", "fghi")),
        ("abcde fghi", 6.2, ("abcde fghi",)),
    ],
)
def test_lines_fill_greedily(text, width, lines):
    assert box(text, width=width).lines == lines


def test_a_colour_change_is_no_break_but_a_slot_is():
    assert box("aaaa bb", styled("bbbb", color="#ff0000"), "bb").lines == ("aaaa", "bbbbbbbb")
    assert box("abcdefghij", DIE, "klm", width=6.7).lines == ("abcdefghij", "\ufffcklm")
    assert box(DIE, DIE, width=0.75).lines == ("\ufffc", "\ufffc")
    assert len(box(DIE, DIE, DIE, size=0.1, width=0.3).lines) == 1


@pytest.mark.parametrize(("height", "kept"), [(4.5, 3), (4.4, 2), (1.5, 1), (1.4, 0), (-1, 0)])
def test_clipping_counts_the_lost_lines(height, kept):
    block = box("first row second row third row", height=height, line_height=1.5)
    assert (len(block.lines), block.lost_lines, block.clipped) == (kept, 3 - kept, kept < 3)
    assert len(block.ink) == kept


@pytest.mark.parametrize(
    ("text", "min_size", "size", "clipped"),
    [
        ("fits as it is", None, 1, False),
        ("three short rows of text", None, 0.85, False),
        ("three short rows of text", 0.88, 0.88, False),
        ("three short rows of text", 0.92, 0.92, True),
        ("three short rows of text", 2, 1, True),
        ("word " * 16, None, 0.6, True),
        ("word " * 16, 0.2, 0.5, False),
    ],
)
def test_shrinking(text, min_size, size, clipped):
    block = box(text, height=2.7, overflow="shrink", min_size=min_size)
    assert (block.size, block.clipped, block.shrunk) == (approx(size), clipped, size < 1)


def test_blank_text_never_overflows():
    block = box("\n \n\n", height=1.5, overflow="shrink")
    assert (block.lines, block.clipped, block.shrunk, block.ink) == (("",), False, False, ())


def test_auto_height_is_the_least_that_holds_the_lines():
    height = box("one\ntwo\nthree", height=None).height
    assert not box("one\ntwo\nthree", height=height).clipped
    assert box("one\ntwo\nthree", height=height - 1e-6).clipped
    assert box(height=None).height == 0


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("middle", 0.5), ("right", 1)])
def test_lines_align_by_true_advances(align, share):
    first, second = items(box("ab  c\nd", align=align, size=0.5))
    assert first.x == approx((6.5 - 2.5 * COURIER) * share)
    assert (first.y, second.y) == approx((0.78125 / 2, 0.78125 / 2 + 0.65))


def test_justify_fills_all_lines_but_a_paragraphs_last():
    block = box("a b cd efghij\nk l", align="justify")
    widths = [sum(word.advance for word in item.words) for item in items(block)]
    assert widths == approx([6.5, 6 * COURIER, 3 * COURIER])


def test_valign():
    top, middle, bottom = (box("Hg", valign=v).ink[0] for v in ("top", "middle", "bottom"))
    assert top.y < 0.3
    assert middle.y + middle.height / 2 == approx(10, abs=0.1)
    assert 19.8 < bottom.bottom <= 20


def test_cjk_breaks_between_characters_but_not_around_its_punctuation():
    text = "山札の上から「四枚」を見る。その中から、一枚選ぶ。"
    for tenths in range(42, 90, 4):
        lines = box(text, width=tenths / 10, height=None, font="geist").lines
        assert "".join(lines) == text
        assert not any(row[0] in "」。、" or row[-1] == "「" for row in lines)
    assert box("山札山札山札 abc山", width=5.5).lines[-1] == "abc山"


@given(st.text("ab \n", max_size=60), st.integers(1, 12))
def test_courier_wraps_as_counting_characters_does(text, columns):
    block = box(text, width=(columns + 0.5) * COURIER * 1.02, height=None)
    assert "".join("".join(block.lines).split()) == "".join(text.split())
    assert all(len(row.rstrip()) <= columns or len(row.strip()) == 1 for row in block.lines)
    assert len(block.lines) >= text.count("\n") + 1


AWKWARD = "a \t\n\r\0\xad\u0301\u200d\u202e\u2067\u2069\u2029\ud800\ufffc\ufe0f(אب1漢。😀🇫"
NUMBERS = st.sampled_from([0, -1, 1e-320, 0.3, 1, 7, 1e308, math.inf, math.nan])


@given(st.lists(st.text(list(AWKWARD), max_size=12)), NUMBERS, NUMBERS, NUMBERS, NUMBERS)
def test_any_text_at_any_size_is_set_and_none_of_it_is_dropped(texts, size, width, height, other):
    parts = [part for n, text in enumerate(texts) for part in (styled(text, bold=n % 2), DIE)]
    parts = [part for part in parts if part.value]
    letters = sum(len(text.replace(" ", "").replace("\n", "")) + 1 for text in texts)
    whole = box(*parts, size=size, width=width, height=None, align="justify")
    assert len("".join(whole.lines).replace(" ", "")) == letters
    limits = {"width": width, "height": height, "line_height": other, "min_size": other}
    fitted = box(*parts, size=size, overflow="shrink", **limits)
    assert fitted.clipped == (fitted.lost_lines > 0)
    assert len(line(*parts, size=size, max_width=width).lines) == 1


@pytest.mark.parametrize("piece", ["word ", "x", "漢", "ب", "\u0301", "\n"])
def test_a_huge_cell_is_clipped(piece):
    block = box("a" + piece * (100_000 // len(piece.encode())), overflow="shrink")
    assert block.lines[0].startswith("a")
    assert block.clipped or piece == "\u0301"


def test_spaces_are_drawn_as_words():
    assert [word.text for word in words(box("a  b"))] == ["a", "  ", "b"]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["Thunderstorm"], ("word", "Thundersto", "rm")),
        (["Thundersto\u00adrm"], ("word", "Thundersto\u00ad", "rm")),
        (["brimstones-breath"], ("word", "brimstones", "-breath")),
        (["Достопримечательно"], ("word", "Достоприме", "чательно")),
        (["12345678901"], ("word", "1234567890", "1")),
        (["must pay (", DIE, ")"], ("opening", "(", "\ufffc)")),
        (['must pay "', DIE, '"'], ("opening", '"', '\ufffc"')),
        (["must pay ( a )"], ("opening", "(", "a")),
        (["must pay", DIE, "."], ("closing", "pay\ufffc", ".")),
        (["pay it (", DIE, ")"], ("closing", "(\ufffc", ")")),
        (["Brimstones."], ("closing", "Brimstones", ".")),
        (["Attentions !"], ("closing", "Attentions", "!")),
    ],
)
def test_a_bad_break_is_found(parts, expected):
    assert box(*parts).bad_breaks == (expected,)


@pytest.mark.parametrize(
    "parts",
    [
        ["a few short words, (and more)."],
        ["brimstone-breathing"],
        ["Thundersto\u200brm"],
        ["one\n.\n(\ntwo"],
        ["wait for it ... .5 more"],
        ["_" * 30],
        ["." * 30],
        ["★" * 30],
        [DIE] * 12,
    ],
)
def test_a_fair_break_is_not(parts):
    block = box(*parts)
    assert len(block.lines) > 1
    assert block.bad_breaks == ()


@pytest.mark.parametrize(
    "parts",
    [
        ["カードを2枚引く。「きゃっ」と言い、HPを3点失う（1ターンに1回）。"],
        ["抽两张牌，然后弃掉“火球术”。获得", DIE, "枚金币"],
        ["카드를 두 장 뽑습니다. 그리고 한 장을 버립니다."],
    ],
)
def test_cjk_text_breaks_fairly_at_any_width(parts):
    fonts = FontBook({"c.ttf": make_font("C", letters="".join(p for p in parts if p != DIE))})
    for width in range(2, 14):
        assert box(*parts, width=width * 0.52, height=99, font="C", fonts=fonts).bad_breaks == ()


def test_a_word_that_fits_after_shrinking_is_not_cut():
    assert box("Thunderstorm", height=1.3, overflow="shrink").bad_breaks == ()
