import pytest

from cardloom.deck.problems import Cell
from tests.goblin.scripts import box, cards, codes, compiled, generated, label, script, shape

COLUMNS = "column title: Text\ncolumn cost: Number"
SUITS = "Enum: Suit\n  case Hearts\n  case Spades"


@pytest.mark.parametrize(
    ("face", "code", "marked", "fix"),
    [
        (label('"Cost [cots]"'), "E002", "[cots]", "`cost`"),
        (label("title"), "E002", "title", "`[title]`"),
        (label("Hello"), "E002", "Hello", '`"Hello"`'),
        (label("Suit.Heats"), "E002", "Heats", "`Hearts`"),
        (label("uper([title])"), "E002", "uper", "`upper`"),
        (label("min(1)"), "E008", "min(1)", "`min(a, b, ...)`"),
        (label("[title] + 1"), "E003", "[title]", "one string"),
        (label("“Hi”"), "E001", "“", "straight"),
        (label('"Hi'), "E001", '"Hi', '`"`'),
        (label('"a\\tb"'), "E001", "\\t", "`\\n`"),
        (label("[my title]"), "E001", "[my title]", "no spaces"),
        (label("if [cost] = 1 then 1 else 2"), "E001", "=", "`==`"),
        (label('"{HEART}"'), "W004", "HEART", "`HEARTS`"),
        (label('"{asset:lanter}"'), "W005", "lanter", "`lantern`"),
        (label(1, pivot="centre"), "E008", "centre", "`center`"),
        (box(x="3mn"), "E001", "mn", "`mm`"),
        (box(x="3inch"), "E001", "inch", "`in`"),
        (box(x="3px"), "E001", "px", "no pixels"),
        (box(rotate="3mm"), "E003", "3mm", "plain number"),
        (box(rotate="90deg"), "E001", "deg", "degrees"),
        (box(x="0,5"), "E001", ",", "with a point"),
        (box(x=".5"), "E001", ".", "a zero"),
        (box(x="50%"), "E001", "", "`full * 0.5`"),
        (label(1, font="Futura"), "E008", "Futura", '`"Futura"`'),
        (label(1, font="garamnd"), "E008", "garamnd", "`garamond`"),
        (box(color="crimsn"), "E002", "crimsn", "`crimson`"),
        (box(color="#abc"), "E001", " ", "six hex digits"),
        (box(x="(1 < 2) * 3"), "E003", "1 < 2", ""),
        (box().replace("color", "colour"), "E008", "colour", "`color`"),
        (box().replace("Rectangle", "Rectangel"), "E002", "Rectangel", "`Rectangle`"),
        (box().replace("  y:", "y:").replace("  width: 2\n", "width: 2\n"), "E001", "y", "indent"),
        (shape("Rectangle", x=1, y=1, color="red"), "E008", "Rectangle", "`width: ...`"),
    ],
)
def test_the_first_problem_marks_the_mistake_and_offers_the_cure(face, code, marked, fix):
    problem = compiled(script(face, COLUMNS, "loop: Suit as suit", SUITS)).problems[0]
    span = problem.span
    assert problem.code == code
    assert span.source_line[span.column - 1 :][: span.length] == marked
    assert fix in problem.fix


def test_one_run_reports_several_mistakes_of_several_kinds_in_order():
    face = box(x="[nope]") + box(y="1 +") + box(color=3) + "Else:\n"
    assert codes(script(face)) == [("E002", 3), ("E001", 10), ("E003", 19), ("E001", 20)]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("column cost: Number", "column cost Number"),
        ("column cost: Number", "column cost: Nmber"),
        ("Sheet: Rows", "Sheet Rows"),
        ("sheet: Rows", "sheet: Rws"),
        ("loop: Suit as suit", "loop: Suit"),
        ("loop: Suit as suit", "loop: Sut as suit"),
        ("case Hearts", "Hearts"),
        ("let gap: 1", "let gap 1"),
        ("let gap: 1", "let gap: 1 +"),
        ("Front: Face", "Front Face"),
        ("    y: 1", "      y: 1"),
        ("    y: 1", "    Y: 1"),
    ],
)
def test_one_mistake_gives_one_error_on_its_own_line(good, bad):
    face = label("if [suit] == Hearts then [cost] else [gap]")
    text = script(face, COLUMNS, "loop: Suit as suit", SUITS + "\nlet gap: 1")
    line = text[: text.index(good)].count("\n") + 1
    assert codes(text) == []
    assert [found for _, found in codes(text.replace(good, bad))] == [line]


def test_a_mistake_reached_by_two_cards_is_reported_once():
    text = script(box(x="[nope]"))
    assert codes(text + text[text.index("Card:") :].replace("Deck", "Other")) == [("E002", 3)]


def test_schemas_survive_errors():
    result = compiled(script(box(x="1 +"), COLUMNS))
    assert [column.name for column in result.schemas[0].columns] == ["title", "cost"]
    assert result.used_sheets == {"Rows"}


def test_a_bad_cell_is_placed_as_the_spreadsheet_shows_it_and_reported_alike_by_its_card():
    text = script(label("[suit]"), "column suit: Suit", top=SUITS)
    result = generated(text, [{"suit": "Hearts"}, {"suit": "Spads"}])
    (problem,) = result.problems
    assert problem.cell == Cell("Rows.csv", "Rows", 2, 3, "suit")
    assert problem.fix == "did you mean `Spades`?"
    assert [card.problems for card in result.decks[0].cards] == [(), (problem,)]


def test_a_fault_names_the_expression_the_card_and_the_cell():
    text = script("let each: 6 / [cost]\n" + box(x="[each]"), COLUMNS, "count: 2")
    (problem,) = cards(text, [{"cost": "1"}, {"cost": "0"}])[3].problems
    assert (problem.code, problem.message) == ("D008", "`6 / 0` divides by zero")
    assert (problem.span.line, problem.deck, problem.deck_card) == (2, "Deck", 3)
    assert problem.cell == Cell("Rows.csv", "Rows", 2, 3, "cost")
