import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardloom
from tests.sheets.reading import saved, workbook
from tests.support import page_texts, run, write


def xlsx(**tabs):
    return saved(workbook(Sheet=[], **tabs))


def imported(folder, name, data):
    write(folder, {name: data})
    result = run("import", folder / name, folder / "game")
    assert result.exit_code == 0, result.stderr
    return cardloom.load(folder / "game"), result.stderr


def test_each_tab_becomes_a_deck_that_prints(tmp_path):
    goods = [
        ["Caravan, third draft"],
        [],
        ["Type", "Card Name", "Coût (€)", "Code", "Rules Text", "Qty", "Notes"],
        ["Tool", "Kettle", 3, "007", "Draw two.", 2, "too strong"],
        ["Spice", "Salt", None, "008", "Gain one.", None, None],
    ]
    data = xlsx(Goods=goods, Événements=[["Title"], ["Storm"]], Scratch=[["ideas"]])
    project, _ = imported(tmp_path, "my cards.xlsx", data)
    assert (tmp_path / "game/my cards.xlsx").read_bytes() == data
    assert [len(deck.cards) for deck in project.decks] == [3, 1]
    assert project.check(shop="gamecrafter") == ()
    pages = page_texts(project.build(paper="card", backs="none").path)
    assert " ".join(pages[0].split()) == "Kettle Type Tool Coût (€) 3 Code 007 Draw two."
    assert " ".join(pages[2].split()) == "Salt Type Spice Code 008 Gain one."
    assert pages[3].strip() == "Storm"


def test_the_advice_for_a_lone_spreadsheet_works(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"Card.csv": "name;cost\nOx;1,5\n"}))
    for arguments in ([], ["Card.csv"]):
        assert "`cardloom import Card.csv .`" in run("build", *arguments).stderr
    assert run("import", "Card.csv", ".").exit_code == 0
    assert run("check").stdout == "1 card, no problems\n"
    assert run("import", "Card.csv", ".").exit_code == 2


def test_tabs_with_the_same_columns_stay_apart_whatever_their_names(tmp_path):
    data = xlsx(**{"2024": [["name"], ["Ox"]], "Карты": [["name"], ["Yak"]]})
    assert [card.name for card in imported(tmp_path, "a.xlsx", data)[0].cards] == ["Ox", "Yak"]


def test_a_column_that_no_script_can_name_is_reported(tmp_path):
    project, said = imported(tmp_path, "a.csv", "name,Цена,#\nOx,1,2\n")
    assert "`Цена` is left out" in said
    assert "`#` is left out" in said
    assert [card.name for card in project.cards] == ["Ox"]


@pytest.mark.parametrize("text", ["", "name,cost\n"])
def test_a_spreadsheet_with_no_cards_is_refused(tmp_path, text):
    write(tmp_path, {"a.csv": text})
    result = run("import", tmp_path / "a.csv", tmp_path / "game")
    assert (result.exit_code, "no cards" in result.stderr) == (1, True)
    assert not (tmp_path / "game").exists()


HEADINGS = 'if,case,row,card,ink,line,label,Text,full,true,Größe,a "b" [c] {d},x\\y,HP,Size,Flavour'


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["Card", "Frame", "Fact", "Row", "Number", "2024", "Sheet 1", "if", "Карты"]),
    st.dictionaries(
        st.sampled_from(HEADINGS.split(",")), st.sampled_from([1, 2.5, "word", None]), max_size=9
    ),
)
def test_any_names_give_a_script_with_no_problems(tmp_path_factory, tab, columns):
    rows = [["Name", *columns], ["Ox", *columns.values()], ["Yak", *[7] * len(columns)]]
    project, _ = imported(tmp_path_factory.mktemp("draft"), "a.xlsx", xlsx(**{tab: rows}))
    assert project.check() == ()
    assert len(project.cards) == 2
