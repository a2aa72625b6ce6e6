"""Line breaking and hyphenation once the text has a language. Ten characters fit on a line."""

import random
import subprocess
import sys

import pytest

from cardloom.deck.runs import Run
from cardloom.typeset.text import FontBook
from tests.support import script, shape, write
from tests.text.made_fonts import make_font
from tests.text.setting import DIE, box, font_names, line, styled

SLOT, SOFT = "\ufffc", "\u00ad"


@pytest.mark.parametrize(
    ("parts", "language", "lines"),
    [
        (["aaaa well-known"], "en", ("aaaa well-", "known")),
        (["aaaa well-known"], "", ("aaaa", "well-known")),
        (["aaaaaa +1/+1"], "en", ("aaaaaa", "+1/+1")),
        (["aaaaaaa « oui » !"], "fr", ("aaaaaaa", "« oui » !")),
        (["aaaaaaa (", DIE, ")."], "en", ("aaaaaaa", f"({SLOT}).")),
        (["aaaaaaa (", DIE, ")."], "", ("aaaaaaa (", f"{SLOT}).")),
        (["aaaaaaa +2", DIE], "en", ("aaaaaaa", f"+2{SLOT}")),
        ([*[DIE] * 6, "."], "en", (SLOT * 5, f"{SLOT}.")),
        (["Verteidigung"], "de", ("Verteidi-", "gung")),
        (["Verteidigung"], "de-CH", ("Verteidi-", "gung")),
        (["Verteidigung"], "", ("Verteidigu", "ng")),
        (["(VERTEIDIGUNG)"], "de", ("(VERTEIDI-", "GUNG)")),
        (["Vertei", styled("digung", bold=True)], "de", ("Verteidi-", "gung")),
        (["die Karten", " alle Karten"], "de", ("die Karten", "alle", "Karten")),
        ([f"alle Kar{SOFT}ten"], "de", (f"alle Kar{SOFT}-", "ten")),
        (["  a  b  "], "en", ("  a  b  ",)),
    ],
)
def test_where_lines_break(parts, language, lines):
    assert box(*parts, language=language).lines == lines


def test_hyphenation_on_request_fills_lines():
    assert box("alle Karten", language="de", hyphenate=True).lines == ("alle Kar-", "ten")


@pytest.mark.parametrize(("language", "kinds"), [("de", []), ("", ["word"]), ("fi", ["word"])])
def test_only_a_word_cut_with_no_hyphen_is_a_bad_break(language, kinds):
    assert [each.kind for each in box("Verteidigung", language=language).bad_breaks] == kinds


@pytest.mark.parametrize(
    ("language", "region"),
    [("", "SC"), ("ja", "JP"), ("ko", "KR"), ("zh", "SC"), ("zh-Hant", "TC"), ("zh-HK", "HK")],
)
def test_the_language_chooses_the_han_forms(language, region):
    regions = "SC", "JP", "KR", "TC", "HK"
    fonts = FontBook({f"{r}.ttf": make_font(f"Noto Sans CJK {r}", letters="直") for r in regions})
    assert font_names(line("直", fonts=fonts, language=language)) == [
        f"NotoSansCJK{region}-Regular"
    ]


def test_no_text_is_lost_and_every_line_fits():
    rng = random.Random(4)
    pool = [" ", " ", "Verteidigungsanlage", "a", "(", ").", SOFT, "«", "»", "é", "שלום", DIE, "\n"]
    for _ in range(150):
        parts = rng.choices(pool, k=rng.randrange(1, 14))
        width = rng.uniform(4, 12)
        block = box(*parts, language="de", hyphenate=rng.random() < 0.5, width=width, height=999)
        written = "".join(SLOT if isinstance(part, Run) else part for part in parts)
        assert "".join("".join(block.lines).replace("-", "").split()) == "".join(written.split())
        if not any(each.startswith(" ") for each in block.lines):
            assert all(ink.right <= width + 0.2 for ink in block.ink)


def test_a_build_that_hyphenates_nothing_loads_no_dictionary(tmp_path):
    text = shape("TextBox", x=5, y=5, width=40, height=40, size=4, text='"Draw a card."')
    write(tmp_path, {"deck.goblin": script(text), "cardloom.toml": 'language = "en"'})
    code = "import cardloom, sys; cardloom.load('.').build(); print('pyphen' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True
    )
    assert done.stdout.split() == [b"False"]


def test_a_line_may_fill_its_box_only_with_a_language():
    assert box("aaaaa bbbb", width=6, language="en").lines == ("aaaaa bbbb",)
    assert box("aaaaa bbbb", width=6).lines == ("aaaaa", "bbbb")
