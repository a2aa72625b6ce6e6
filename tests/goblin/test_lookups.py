"""Cards that read other rows, other sheets and other cards."""

from textwrap import indent

import pytest
from PIL import Image

import cardloom
from cardloom.goblin import Source
from cardloom.goblin.editor.completion import Completer
from cardloom.goblin.editor.renaming import rename_column, rename_sheet
from tests.goblin.scripts import NAMES, box, compiled, label, script, shape
from tests.support import write

COLUMNS = "column name: Text\ncolumn guild: Text\ncolumn parent: Text\ncolumn cost: Number = 1"
GUILDS = "Sheet: Guilds\n  column name: Text\n  column color: Color\n  column rank: Number\n"
ROWS = "name,guild,parent,cost\nEgg,Sky,,1\nChick, Sky ,Egg,2\n,,,\nHen,Soil,Chick,3\n"


@pytest.fixture
def load(tmp_path):
    def load(face, card="", top="", rows=ROWS, guilds="Sky,blue,1\nSoil,tan,2\n"):
        files = {"Rows.csv": rows, "Guilds.csv": f"name,color,rank\n{guilds}"}
        write(tmp_path, {"deck.goblin": script(face, COLUMNS, card, GUILDS + top), **files})
        return cardloom.load(tmp_path)

    return load


def errors(project):
    return [each for each in project.problems if each.severity == "error"]


def miniature(key, **more):
    return shape("Miniature", at="2, 2", width=10, key=key, **more)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("lookup(Guilds.rank, [guild])", ["1", "1", "2"]),
        ("lookup(Rows.name, Rows.cost, 4 - [cost])", ["Hen", "Chick", "Egg"]),
        ("if exists(Rows.name, [parent]) then lookup(Rows.cost, [parent]) else 0", ["0", "1", "2"]),
        ("rows(Rows) * 10 + rows(Guilds)", ["32", "32", "32"]),
        ("if lookup(Guilds.rank, [guild]) == 1 then 7 else 8", ["7", "7", "8"]),
    ],
)
def test_a_card_reads_another_row(load, value, expected):
    assert [card.front[0].text for card in load(label(value)).cards] == expected


def test_a_lookup_has_its_columns_type(load):
    project = load(box(color="lookup(Guilds.color, [guild])"))
    assert [card.front[0].color for card in project.cards] == ["#0000ff", "#0000ff", "#d2b48c"]
    assert project.problems == ()


def test_where_chooses_rows_and_total_counts_the_cards_that_are_left(load):
    face = "let all: total()\n" + label('"[name] [card]/[all]"')
    project = load(face, 'where: [guild] != "Soil"\ncount: [cost]')
    assert [c.front[0].text for c in project.cards] == ["Egg 1/3", "Chick 2/3", "Chick 3/3"]


def test_a_count_cannot_read_its_own_total(load):
    assert "cannot be counted yet" in errors(load(box(), "count: total()"))[0].message


@pytest.mark.parametrize(
    ("guilds", "code", "cell", "said"),
    [
        ("Sky,blue,1\nSoils,tan,2\n", "D013", "Rows.csv row 5, guild", "did you mean `Soils`?"),
        ("Sky,red,1\nSoil,tan,2\nSoil,red,3\n", "D013", "Rows.csv row 5, guild", "rows 3 and 4"),
        ("Sky,blue,1\nSoil,tan,\n", "D003", "Guilds.csv row 3, rank", "is empty"),
    ],
)
def test_a_failed_lookup_spoils_only_its_card(load, guilds, code, cell, said):
    project = load(label("lookup(Guilds.rank, [guild])"), guilds=guilds)
    (problem,) = errors(project)
    assert (problem.code, str(problem.cell)) == (code, cell)
    assert said in f"{problem.message} {problem.fix}"
    assert [card.error for card in project.cards] == [(), (), (code,)]


@pytest.mark.parametrize(
    ("face", "said"),
    [
        (label("lookup(Gilds.rank, 1)"), "did you mean `Guilds`?"),
        (label("lookup(Guilds.rnk, 1)"), "did you mean `rank`?"),
        (label("lookup(Guilds.name, Guilds.rank, [name])"), "needs a Number"),
        (label("lookup(Guilds.name, Rows.name, [name])"), "a column of `Guilds` too"),
        (label("lookup([name], 1)"), "must name a column"),
        (label("lookup(Guilds.name)"), "too few"),
        (label("total(Dek)"), "did you mean `Deck`?"),
        (miniature('"Egg"', deck='"Dek"'), "did you mean `Deck`?"),
    ],
)
def test_a_mistake_in_a_lookup_is_found_before_any_card(face, said):
    problems = compiled(script(face, COLUMNS, top=GUILDS)).problems
    assert [said in f"{each.message} {each.fix}" for each in problems] == [True]


def test_a_card_shows_the_face_of_another(load):
    face = label("[name]") + "If: not empty([parent])\n" + indent(miniature("[parent]"), "  ")
    egg, chick, hen = load(face).cards
    assert chick.front[1].children[1:] == egg.front
    assert hen.front[1].children[1:] == chick.front


def test_a_miniature_shows_either_side_of_a_card_of_a_later_deck(load):
    other = "Card: Banner\n  sheet: Guilds\n  size: square\n  x_units: 7\n  y_units: auto\n"
    other += "  Front: Flag\n  Back: Flag\n    n: 2\nTemplate: Flag\n  param n: Number = 1\n"
    other += indent(label('"[name] [n]"'), "  ")
    face = miniature("[guild]", deck='"Banner"', side="if [cost] > 2 then back else front")
    drawn = [card.front[0] for card in load(face, top=other).decks[0].cards]
    assert [each.children[1].text for each in drawn] == ["Sky 1", "Sky 1", "Soil 2"]
    assert (drawn[0].paper.width, drawn[0].paper.height) == (7, 7)


def test_a_back_may_show_its_own_front_and_it_is_drawn_to_scale(load, tmp_path):
    top = "Template: Reverse\n" + indent(miniature("[name]"), "  ")
    project = load(box(x=10, y=14, width=30, height=30), "Back: Reverse", top)
    files = project.build(tmp_path / "out", format="png", cards="1", dpi=80).files
    (back,) = (file for file in files if "back" in file.name)
    with Image.open(back) as picture:
        red = picture.convert("RGB").getchannel("G").point(lambda g: 255 * (g < 128)).getbbox()
    # Ten pixels to a unit: the lower right quarter of a card of half the size, cut at its edge.
    assert red == pytest.approx((70, 90, 120, 160), abs=1)


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("A,,A", "`A` → `A`"),
        ("A,,B\nB,,A", "show each other: `B` → `A` → `B`"),
        ("\n".join(f"C{n},,C{(n + 1) % 9}" for n in range(9)), "more than 4 deep"),
        ("Apple,,Aple", "did you mean `Apple`?"),
    ],
)
def test_cards_that_show_each_other_are_refused(load, rows, said):
    project = load(miniature("[parent]"), rows=f"name,guild,parent\n{rows}\n")
    assert all(card.error == ("D013",) for card in project.cards)
    first = project.cards[0].problems[0]
    assert said in f"{first.message} {first.fix}"


def test_renaming_follows_a_sheet_and_a_column_into_lookups():
    text = script(label("lookup(Guilds.rank, [guild]) + rows(Guilds)"), COLUMNS, top=GUILDS)
    sources = rename_sheet([Source("deck.goblin", text)], "Guilds", "Clans")
    (renamed,) = rename_column(sources, "rank", "tier")
    assert renamed.text == text.replace("Guilds", "Clans").replace("rank", "tier")


@pytest.mark.parametrize(
    ("typed", "offered"), [("loo", "lookup"), ("lookup(", "Guilds"), ("lookup(Guilds.", "rank")]
)
def test_completion_leads_through_a_lookup(typed, offered):
    completer = Completer([Source("deck.goblin", GUILDS)], NAMES, ())
    _, choices = completer.complete(f"Template: T\n  Text:\n    text: {typed}")
    assert offered in {each.label for each in choices}


@pytest.mark.parametrize(
    ("typed", "replaced", "offered"),
    [
        ('Text:\n    text: keywords(replace([a], "(", ","), Te', 2, ["Terms"]),
        ('Text:\n    text: "{icon:coin size=2 d', 1, ["size", "dx", "dy"]),
        ('Miniature:\n    deck: "D', 1, ["Deck"]),
    ],
)
def test_completion_offers_tables_decks_and_an_icons_options(typed, replaced, offered):
    text = script(box(), COLUMNS, top="Keywords: Terms\n")
    found = Completer([Source("deck.goblin", text)], NAMES, ()).complete(f"Template: T\n  {typed}")
    assert (found[0], [each.label for each in found[1]]) == (replaced, offered)


def test_a_table_of_keywords_is_renamed_wherever_it_stands_among_others():
    text = 'Keywords: A\nKeywords: B\nlet a: keywords("x", A, B)\nlet b: keywords("x", B, A)'
    assert rename_sheet([Source("a", text)], "A", "C")[0].text == text.replace("A", "C")
