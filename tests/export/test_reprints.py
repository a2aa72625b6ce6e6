import json
import shutil
from collections import Counter
from pathlib import Path

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardloom
from cardloom.export import record
from cardloom.export.pdf.record import read_record
from cardloom.typeset.fonts.font import BUNDLED_FONTS
from tests.support import page_texts, run, script, shape, stripes, write

SAMPLES = Path(__file__).with_name("samples")
TEXT = shape("Text", x=5, y=5, size=5, text='"[name]:[cost]"')
COLUMNS = ["name: Text", "cost: Number", "copies: Number"]
COUNT = "  count: [copies]\n"


def rows(*lines):
    return {"Cards.csv": "\n".join(["name,cost,copies", *lines])}


@pytest.fixture
def deck(tmp_path, monkeypatch):
    """A project, and `old.pdf` printed from it."""
    monkeypatch.chdir(tmp_path)
    files = {"deck.goblin": script(TEXT, columns=COLUMNS) + COUNT, "cardloom.toml": 'title = "T"'}
    write(tmp_path, files | rows("Ant,1,2", "Bee,2,3", "Cat,3,1", "Dog,4,1"))
    assert run("build", "-o", "old.pdf").exit_code == 0
    return tmp_path


def reprint(since="old.pdf", **options):
    return cardloom.load().build(since=since, **options)


def changes(listed):
    return [change[1:] for change in listed]


def test_only_what_changed_is_printed_and_listed(deck):
    write(deck, rows("Eel,5,1", "Bee,2,2", "Ant,1,4", "Cat,9,1"))
    result = run("build", "--since", "old.pdf")
    assert page_texts(deck / "T-reprint-1.pdf")[0].split() == ["Eel:5", "Ant:1", "Ant:1", "Cat:9"]
    assert result.stdout.splitlines()[1:] == [
        "",
        "Take out 3 cards:",
        "  1 x Bee (spare copy)",
        "  1 x Cat (changed)",
        "  1 x Dog (removed)",
        "",
        "Put in 4 cards:",
        "  1 x Eel (new)",
        "  2 x Ant (extra copy)",
        "  1 x Cat (changed)",
    ]


def test_reprints_chain(deck):
    write(deck, rows("Ant,1,2", "Bee,7,3"))
    first = reprint()
    write(deck, rows("Ant,1,2", "Bee,7,3", "Fox,1,1"))
    second = reprint(first.path)
    assert (changes(second.put_in), second.take_out) == ([("Fox", 1, "new")], ())
    assert second.path.name == "T-reprint-2.pdf"
    assert not reprint(second.path).files


@pytest.mark.parametrize(
    "flags", [[], ["--bleed", 3], ["--shop", "mpc"], ["--backs", "none"], ["--ink-saver"]]
)
def test_moved_rows_and_other_options_are_no_change(deck, flags):
    write(deck, rows("Dog,4,1", "", "Cat,3,1", "Bee,2,3", "Ant,1,2"))
    result = run("build", "--since", "old.pdf", "-o", "new.pdf", *flags)
    assert (result.exit_code, result.stdout) == (0, "Nothing to print: no card is new or changed\n")
    assert not (deck / "new.pdf").exists()


def test_new_art_or_a_new_font_under_the_old_name_is_a_change(deck):
    art = shape("Image", x=5, y=20, width=9, height=9, src='"asset:[name]"')
    text = shape("Text", x=5, y=5, size=5, text='"[name]"', font='"Mine"')
    write(deck, {"deck.goblin": script(art, text, columns=COLUMNS), **rows("Ant,1,1", "Bee,1,1")})
    write(deck, {f"assets/{name}.png": stripes("red") for name in ("Ant", "Bee")})
    write(deck, {"fonts/Mine.ttf": (BUNDLED_FONTS / "Geist_400Regular.ttf").read_bytes()})
    assert not cardloom.load().build("old.pdf").problems
    write(deck, {"assets/Bee.png": stripes("blue")})
    assert changes(reprint().put_in) == [("Bee", 1, "changed")]
    shutil.copy(BUNDLED_FONTS / "CourierPrime_400Regular.ttf", deck / "fonts" / "Mine.ttf")
    assert len(reprint().cards) == 2


def test_a_new_back_counts_only_when_backs_are_printed(deck):
    write(deck, {"deck.goblin": script(TEXT, columns=COLUMNS, back=[TEXT]) + COUNT})
    assert [len(reprint(backs=backs).cards) for backs in ("duplex", "none")] == [7, 0]


def test_a_row_with_an_error_stays_in_the_printed_deck(deck):
    write(deck, rows("Ant,1,two", "Bee,x,3", "Cat,3,1", "Dog,5,1"))
    built = reprint()
    assert changes(built.take_out) == [("Dog", 1, "changed")]
    write(deck, rows("Ant,1,2", "Bee,2,3", "Cat,3,1", "Dog,5,1"))
    assert not reprint(built.path).cards


def test_a_few_changes_can_be_printed_now_and_the_rest_later(deck):
    write(deck, rows("Ant,1,2", "Bee,2,3", "Cat,8,1", "Dog,8,1"))
    built = reprint(cards="6")
    assert changes(built.take_out) == [("Cat", 1, "changed")]
    assert changes(reprint(built.path).take_out) == [("Dog", 1, "changed")]


def test_the_pdf_compared_with_is_never_replaced(deck):
    before = (deck / "old.pdf").read_bytes()
    write(deck, rows("Eel,1,1"))
    assert run("build", "--since", "old.pdf", "-o", "old.pdf").exit_code == 2
    assert (deck / "old.pdf").read_bytes() == before


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        (None, "no record"),
        (b'{"version": 2}', "upgrade"),
        (b"{", "damaged"),
        (b'{"version": 1, "cards": [[1]]}', "damaged"),
        (b'{"version": 1, "cards": [["", "", "", "", "", 99999999999]]}', "damaged"),
    ],
)
def test_a_record_that_cannot_be_used(deck, stored, said):
    with pikepdf.open("old.pdf") as pdf:
        if stored:
            pdf.Root.PieceInfo.cardloom.Private.write(stored)
        else:
            del pdf.Root.PieceInfo
        pdf.save("other.pdf")
    result = run("build", "--since", "other.pdf")
    assert result.exit_code == 2
    assert "other.pdf" in result.stderr
    assert said in result.stderr


def test_a_file_that_is_no_pdf(deck):
    assert "not a PDF" in run("build", "--since", "Cards.csv").stderr


def test_a_record_of_version_1_is_read_and_its_fingerprints_still_hold(deck):
    sample = SAMPLES / "record-v1.pdf"
    assert Counter(e.name for e in read_record(sample)) == {"Ant": 2, "Bee": 3, "Cat": 1, "Dog": 1}
    assert not reprint(sample).cards


entries = st.lists(
    st.builds(record.RecordedCard, *map(st.sampled_from, ("D", "abc", "n", "123", "xy"))),
    max_size=12,
)


@settings(derandomize=True, max_examples=150)
@given(entries, entries)
def test_a_reprint_is_the_least_that_makes_the_new_deck(old, now):
    def looks(cards):
        return Counter((card.front, card.back) for card in cards)

    result = record.compare(old, now)
    assert looks(now[index] for index in result.to_print) == looks(now) - looks(old)
    assert sum(each.copies for each in result.take_out) == (looks(old) - looks(now)).total()
    assert Counter(record.decode(record.encode(result.deck))) == Counter(now)
    assert json.loads(record.encode(result.deck))["version"] == 1
