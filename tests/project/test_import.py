"""`cardloom import` of a spreadsheet: the cards that a build then reads, and what is said."""

import csv
import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as PlacedImage
from PIL import Image

import cardloom
from cardloom.project.importing.choices import LAYOUTS
from tests.sheets.reading import saved, workbook
from tests.support import page_texts, run, write

HEADER = "Name,Cost,Rules\n"
ANT, BEE, CROW = "Ant,1,Dig one tunnel.\n", "Bee,2,Sting a rival.\n", "Crow,4,Steal a coin.\n"
CARDS = HEADER + ANT + BEE + CROW
NAMES = ["Ant", "Bee", "Crow"]
TABLE = list(csv.reader(io.StringIO(CARDS)))


def xlsx(**tabs):
    return saved(workbook(**tabs))


def png(color, side=900):
    stream = io.BytesIO()
    Image.new("RGB", (side, side), color).save(stream, "PNG")
    return stream.getvalue()


def imported(folder, data, *options, name=None):
    name = name or ("a.csv" if isinstance(data, str) else "a.xlsx")
    write(folder, {name: data})
    result = run("import", folder / name, folder / "game", *options)
    assert result.exit_code == 0, result.stderr
    return cardloom.load(folder / "game"), result.stdout


def names(project):
    return [card.name for card in project.cards]


def printed(project):
    pages = page_texts(project.build(paper="card", backs="none").path)
    return [" ".join(page.split()) for page in pages]


def test_each_tab_becomes_a_deck_that_prints(tmp_path):
    goods = [
        ["Caravan, third draft"],
        [],
        ["Type", "Card Name", "Coût (€)", "Code", "Rules Text", "Qty", "Notes", "Flavor"],
        ["Tool", "Kettle", 3, "007", "Draw two.", 2, "too strong", "It sings."],
        ["Spice", "Salt", None, "008", "Gain one.", None, None],
    ]
    data = xlsx(Empty=[], Goods=goods, Événements=[["Title"], ["Storm"]], Scratch=[["ideas"]])
    project, said = imported(tmp_path, data, name="my cards.xlsx")
    assert (tmp_path / "game/my cards.xlsx").read_bytes() == data
    assert [len(deck.cards) for deck in project.decks] == [3, 1]
    assert project.check(shop="gamecrafter") == ()
    kettle, _, salt, storm = printed(project)
    assert sorted(kettle.split()) == sorted(
        "Kettle Coût (€) 3 Tool Draw two. It sings. Code 007".split()
    )
    assert (salt, storm) == ("Salt Spice Gain one. Code 008", "Storm")
    assert "Tab `Goods`: 2 cards, 3 with copies, from rows 4-5\n  Header: row 3" in said
    assert "Not on the card (notes): `Notes`" in said


def test_the_advice_for_a_lone_spreadsheet_works(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"Card.csv": "name;cost\nOx;1,5\n", "assets/ox.png": png(0)}))
    for arguments in ([], ["Card.csv"]):
        assert "`cardloom import Card.csv .`" in run("build", *arguments).stderr
    assert run("import", "Card.csv", ".").exit_code == 0
    assert run("check").stdout == "1 card, no problems\n"
    assert run("import", "Card.csv", ".").exit_code == 2


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (f"Name,Cost,Rules,\n{ANT}Bee,2,Sting a rival.,too strong?\n{CROW}", "column D"),
        (f"{HEADER}{ANT}Bee,2,Sting a rival.,too strong?\n{CROW}", "column D"),
        (ANT + BEE + CROW, "Header: none"),
        ("2,Ant,Dig one tunnel.\n1,Bee,Sting a rival.\n3,Crow,Steal one coin.\n", "Header: none"),
        ((ANT + BEE + CROW).replace(",", ";"), "Header: none"),
        ("Ant\nBee\nCrow\n", "Header: none"),
        ("Zoo\n\n" + ANT + BEE + CROW, "row 1 (`Zoo`)"),
        ("Zoo\nAuthor,Me\nVersion,3\n\n" + CARDS, "(above the header): rows 1-3"),
        ("note\n" * 60 + CARDS, "Header: row 61"),
        (HEADER + ",$,-\n" + ANT + BEE + CROW, "(no title or rules): row 2"),
        (HEADER + "string,int,string\n" + ANT + BEE + CROW, "(more headings): row 2"),
        (CARDS + "Total,7,coins in all\n", "(totals): row 5"),
        (f"{HEADER}Bugs\n{ANT}Subtotal,1\nMore\n{BEE}{CROW}", "rows 2, 5"),
        ("Ant,Card,1\nBee,Token,2\nCrow,Card,4\n", "Header: none"),
        ("Ant,Bug,Attack\nBee,Wasp,Power\nCrow,Bird,Defense\n", "Header: none"),
        ("Name,Type,Text\nAnt,Bug,Dig\nBee,Action,Power\nCrow,Bird,Hop\n", "rows 2-4"),
        ("Name,Cost,,Name\nAnt,1,,Sun\nBee,2,,Fog\nCrow,4,,Ice\n", "table): `Name (2)`"),
        (CARDS + "Total,7\n", "(totals): row 5"),
        (CARDS + "\nSum:,7\nAverage,2.33\nHighest,4\n", "(totals): rows 6-8"),
        ("Qty,Name,Wood\n1,Ant,4\n1,Bee,4\n1,Crow,4\n5,,20\n", "(totals): row 5"),
        (CARDS + ",7,\n", "(totals): row 5"),
        (CARDS + "\nAsk about the crow.\n", "(a heading or note): row 6"),
        (f"{HEADER}BUGS\n{ANT}{BEE}BIRDS\n{CROW}", "(a heading or note): rows 2, 5"),
        (f"{HEADER}Bugs\n{ANT}{BEE}Birds\n{CROW}", "(a heading or note): rows 2, 5"),
        (f"{HEADER}{ANT}{BEE}\nBirds\n{HEADER}{CROW}", "(the header again): row 6"),
        (f"{HEADER}{ANT}Bee\n{CROW}", "Kept, with only a title: row 3"),
        ("Id,Name,Cost\n1,Ant,1\n2,Bee,1\n3,Crow,1\n4,,\n5,,\n", "(no title or rules): rows 5-6"),
        (
            "Name,Cost,,Kind,Sum\nAnt,1,,Bug,2\nBee,2,,Bird,1\nCrow,4,,Fish,0\n,,,All,3\n",
            "(apart from the table): `Kind`, `Sum`",
        ),
        ("Name,,Attack,Health\nAnt,,1,2\nBee,,2,1\nCrow,,,\n", "on the card: `Attack`, `Health`"),
        ("Name,Cost,,,\nAnt,1,,a,b\nBee,2,,,\nCrow,4,,,\n", "the table): columns D-E"),
        ("2,Ant,Dig a pit.\n2,Bee,Sting one.\n1,Crow,Steal one.\n", "If column A says how many"),
        ("Name,#\nAnt,3\nBee,1\nCrow,3\n", "If `#` says how many, give it to --copies"),
        ("Name,,Cost\nAnt,,1\nBee,,2\nCrow,,4\n", "Also on the card: `Cost`"),
        ("Zwierzak,Moc\nAnt,1\nBee,2\nCrow,4\n", "Title: `Zwierzak`"),
        ("Type,Count\nBug,2\nBird,1\n\nName,Type\nAnt,Bug\nBee,Bug\nCrow,Bird", "rows 1-3 of"),
    ],
)
def test_the_cards_are_found_among_whatever_else(tmp_path, text, told):
    project, said = imported(tmp_path, text)
    assert (names(project), project.check()) == (NAMES, ())
    assert "3 cards" in said
    assert told in said


@pytest.mark.parametrize("name", ["Total War", "Count", "Count Orlok", "Name Day", "Power"])
def test_a_card_is_not_taken_for_a_total_or_a_header(tmp_path, name):
    project, _ = imported(tmp_path, f"Name,Cost\nAnt,1\nBee,3\n{name},4\nOx,1\n")
    assert names(project) == ["Ant", "Bee", name, "Ox"]


def test_rows_that_are_added_later_are_cards(tmp_path):
    imported(tmp_path, f"Zoo\n{HEADER}BUGS\n{ANT}{BEE}BIRDS\n{CROW}Total,7\n")
    later = f"Zoo\nby me\n{HEADER}BUGS\nAphid,5,\n{ANT}{BEE}BIRDS\n{CROW}Total,12\nEel,1,Zap.\n"
    project = cardloom.load(write(tmp_path / "game", {"a.csv": later}))
    assert (names(project), project.check()) == (["Aphid", *NAMES, "Eel"], ())


def test_a_second_table_is_a_second_deck_even_when_the_first_grows(tmp_path):
    events = "\nEvents\nName,Effect\nStorm,Discard a card.\nCalm,Draw a card.\n"
    project, _ = imported(tmp_path, CARDS + events)
    assert (names(project), project.check()) == ([*NAMES, "Storm", "Calm"], ())
    project = cardloom.load(write(tmp_path / "game", {"a.csv": CARDS + ANT * 9 + events}))
    assert ([len(deck.cards) for deck in project.decks], project.check()) == ([12, 2], ())


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("Name,Cost 💰,Cost 🔨,Cost\nMill,1,4,5\n", {"Cost 💰": "1", "Cost 🔨": "4", "Cost": "5"}),
        ("Name,1,2,1-action\nMill,Run,Pick,Hop\n", {"1": "Run", "2": "Pick", "1-action": "Hop"}),
        ("Name,⚔️,❤️\nMill,3,2\n", {"⚔️": "3", "❤️": "2"}),
        ("Name,Wood,Wood,WOOD\nMill,1,2,3\n", {"Wood (1)": "1", "Wood (2)": "2", "WOOD": "3"}),
        ("Название,Цена,Вес\nMill,2,7\n", {"Цена": "2", "Вес": "7"}),
        ('Name,a [b] {c},"x ""y"""\nMill,2,7\n', {"a [b] {c}": "2", "x “y”": "7"}),
    ],
)
def test_every_value_is_under_its_own_heading(tmp_path, text, card):
    project, _ = imported(tmp_path, text)
    assert (names(project), project.check()) == (["Mill"], ())
    assert list(project.cards[0].data.values()) == text.splitlines()[1].split(",")
    script = (tmp_path / "game/deck.goblin").read_text(encoding="utf-8")
    for label, value in card.items():
        call = script.split(f'label: "{label.replace("[", "[[").replace("{", "{{")}"')[1]
        assert project.cards[0].data[call.split('shown: "[')[1].split("]")[0]] == value


@pytest.mark.parametrize(
    ("text", "roles"),
    [
        (
            "Set,Card,Cost,Rules,Clarification\nBase,Lantern,2,Draw two.,Shuffle the deck first.",
            "Title: `Card`. Rules: `Rules`. Copies: none",
        ),
        (
            "名前,コスト,効果,枚数\n火の玉,3,敵に2ダメージ。,2\n",
            "Title: `名前`. Rules: `効果`. Copies: `枚数`",
        ),
        (
            "Set Name,CardName,Description,Effect,# in deck\nA,Ox,A slow old beast.,Pull a cart.,2",
            "Title: `CardName`. Rules: `Effect`. Copies: `# in deck`",
        ),
        (
            "Suit,Beast,Does,Wound count\nRed,Ox,Pull a heavy cart.,2\nRed,Yak,Climb a hill.,3\n",
            "Title: `Beast`. Rules: `Does`. Copies: none",
        ),
        ("Front,Back\nHund,dog\nKatze,cat\n", "Title: `Front`. Rules: `Back`"),
        ("Name,Back\nOx,red\nYak,red\n", "Title: `Name`. Rules: none"),
        ("Prompt,Points\nSing a song.,2\nTell a joke.,1\n", "Title: none. Rules: `Prompt`"),
        ("Name,Text,Prompt\nOx,Pull a cart.,An ox at dawn in oils\n", "(notes): `Prompt`"),
        (
            "Question,A,B,Answer\nWhich of these can fly?,Owl,Eel,A\nWhich one has fins?,Ox,Cod,B",
            "Title: none. Rules: `Question`",
        ),
        ("Who let the dogs out?\nMy cat, my hat and I.\nA tall tale.\n", "Title: none"),
    ],
)
def test_columns_get_their_roles(tmp_path, text, roles):
    assert roles in imported(tmp_path, text)[1]


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER}{ANT}{BEE}\nBirds\nBird,Mana,Does\n{CROW}",
        "Qty,Name,Wood,Text\n1,Ant,1,Dig.\n1,Bee,2,Sting.\n\nQty,Name,Art,Wood,Text\n1,Crow,,4,Hop.",
    ],
)
def test_each_of_two_tables_has_its_own_header(tmp_path, text):
    project, _ = imported(tmp_path, text)
    assert (names(project), len(project.decks), project.check()) == (NAMES, 2, ())


def test_a_card_named_like_a_heading_is_not_the_header(tmp_path):
    project, _ = imported(tmp_path, "Slot,Aura,Tag\n1,Luck,LK\n2,Health,HP\n3,Wit,WT\n")
    assert names(project) == ["Luck", "Health", "Wit"]


@pytest.mark.parametrize("header", ["Name,2,3,4", "Card,1,2,3"])
def test_headings_may_be_numbers_above_numbers(tmp_path, header):
    project, said = imported(tmp_path, f"{header}\nAnt,1,1,2\nBee,0,2,2\nCrow,5,5,6\n")
    assert (names(project), "Header: row 1" in said) == (NAMES, True)


def test_a_question_comes_before_its_answers(tmp_path):
    project, _ = imported(tmp_path, "Question,A,B\nWhich of these can fly?,Owl,Stickleback\n")
    assert printed(project) == ["Question Which of these can fly? A Owl B Stickleback"]


def test_a_repeated_heading_is_numbered_and_stays_beside_its_neighbour(tmp_path):
    project, _ = imported(tmp_path, "Name,Hit,Cost,Run,Cost\nAnt,1,2,3,4\n")
    assert printed(project) == ["Ant Hit 1 Cost (1) 2 Run 3 Cost (2) 4"]


def test_a_column_taken_for_notes_is_printed_if_it_is_asked_for(tmp_path):
    project, _ = imported(tmp_path, "Name,Status\nAnt,Fed\n", "--columns", "Name,Status")
    assert printed(project) == ["Ant Status Fed"]


def test_tags_for_bold_and_italic_are_obeyed(tmp_path):
    project, _ = imported(tmp_path, "Name,Rules\nAnt,<b>Dig</b> {2} <i>deep</i> if 1<2.\n")
    assert printed(project) == ["Ant Dig {2} deep if 1<2."]


def test_a_problem_names_its_tab(tmp_path):
    tabs = {tab: [*TABLE, ["Eel", 1, "#REF!"], ["Ox", 1, "龍\ue123"]] for tab in ("Zoo", "Sea 2")}
    project, _ = imported(tmp_path, xlsx(**tabs))
    places = {str(problem).partition(":")[0] for problem in project.check()}
    assert places == {f"a.xlsx tab `{tab}` row {row}, rules" for tab in tabs for row in (5, 6)}


def test_a_file_is_found_when_the_accents_in_its_name_are_composed_again(tmp_path):
    imported(tmp_path, "Zoo,,\n" + CARDS + "Total,7\n", name="be\u0302tes.csv")
    (tmp_path / "game/be\u0302tes.csv").rename(tmp_path / "game/bêtes.csv")
    assert names(cardloom.load(tmp_path / "game")) == NAMES


def test_copies_may_be_written_loosely(tmp_path):
    project, said = imported(tmp_path, "Name,Qty\nA,2x\nB,?\nC,\nD,0\nE,3\nF,1\n")
    assert ("".join(names(project)), project.check()) == ("AABCEEEF", ())
    assert "6 cards, 8 with copies" in said
    assert "(0 copies): row 5" in said
    assert "is no whole number: row 3" in said
    later = cardloom.load(write(tmp_path / "game", {"a.csv": "Name,Qty\nA,4x\nB,5\n"}))
    assert "".join(names(later)) == "AAAABBBBB"


def test_a_cost_in_words_comes_before_the_effects(tmp_path):
    text = "Name,Cost,Effect 1,Effect 2\nAnt,Discard two of your cards.,Dig a pit.,Fill it in.\n"
    [card] = printed(imported(tmp_path, text)[0])
    assert card == "Ant Cost Discard two of your cards. Effect 1 Dig a pit. Effect 2 Fill it in."


def test_copies_may_be_in_full_width_digits(tmp_path):
    assert names(imported(tmp_path, "名前,枚数\n火,２\n水,１\n")[0]) == ["火", "火", "水"]


def test_a_sheet_with_a_card_in_each_column_is_pointed_out(tmp_path):
    assert "transpose" in imported(tmp_path, "Name,Ant,Bee\nCost,1,2\nText,Dig.,Sting.\n")[1]


def test_only_the_cards_own_type_goes_without_a_label(tmp_path):
    project, _ = imported(tmp_path, "Name,Prize type,Type\nAnt,Breadcrumbs,Bug\n")
    assert printed(project) == ["Ant Bug Prize type Breadcrumbs"]


def test_no_copies_are_reported_though_the_zero_is_hidden(tmp_path):
    book = workbook(Cards=[["Name", "Qty"], ["Ant", 0], ["Bee", 2]])
    book["Cards"]["B2"].number_format = "0;-0;;@"
    project, said = imported(tmp_path, saved(book))
    assert names(project) == ["Bee", "Bee"]
    assert "(0 copies): row 2" in said


def test_cells_stay_text(tmp_path):
    project, _ = imported(tmp_path, 'Name,Rules\n{T} [x],"Pay {2}{{G}, say ""{b}hi{/b}""%nDone"\n')
    (text,) = printed(project)
    # A line may end after a slash.
    assert text.replace("/ ", "/") == '{T} [x] Pay {2}{{G}, say "{b}hi{/b}" Done'
    assert project.check() == ()


def test_rich_text_and_pictures_in_cells_are_printed(tmp_path):
    rules = CellRichText("Pay {G} to ", TextBlock(InlineFont(b=True), "dig"))
    book = workbook(Cards=[["Name", "Look", "Rules"], ["Ant", None, rules]])
    picture = PlacedImage(io.BytesIO(png("red")))
    picture.width = picture.height = 15
    book["Cards"].add_image(picture, "B2")
    project, said = imported(tmp_path, saved(book))
    assert "Art: `Look`" in said
    assert (printed(project), project.check()) == (["Ant Pay {G} to dig"], ())


@pytest.mark.parametrize(("words", "size"), [(120, "poker"), (330, "jumbo")])
def test_long_text_fits(tmp_path, words, size):
    title = "Donaudampfschifffahrt"
    project, _ = imported(tmp_path, f"{CARDS}{title},1,{'Draw a_card ' * (words // 2)}End.\n")
    assert project.check() == ()
    assert f"size: {size}" in (tmp_path / "game/deck.goblin").read_text(encoding="utf-8")
    assert printed(project)[-1].endswith("End.")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("Art", ["ant.png", "BEE.png"]),
        ("Image", ["ant", "bee"]),
        ("Pic", ["img/bugs/ant.png", "img\\bee.png"]),
        ("Look", ["C:\\old\\ant.png", "C:\\old\\bee.png"]),
        ("Look", ["../img/bugs/ant.png", "../img/bee.png"]),
        ("Size", ["1", "2"]),
    ],
)
def test_art_beside_the_sheet_is_copied_in(tmp_path, heading, cells):
    pictures = {"img/bugs/ant.png": png("red"), "img/bee.png": png("blue")}
    write(tmp_path, pictures | {"img/unused.png": png(0)})
    project, _ = imported(tmp_path, "Name,{}\nAnt,{}\nBee,{}\n".format(heading, *cells))
    assert project.check() == ()
    copied = {path.read_bytes() for path in (tmp_path / "game/assets").rglob("*.png")}
    assert copied == set(pictures.values())
    project.build(tmp_path / "out", format="png", backs="none")
    fronts = [
        Image.open(path).convert("RGB") for path in sorted(tmp_path.glob("out/**/*front*.png"))
    ]
    colors = [each.getpixel((each.width // 2, each.height // 2)) for each in fronts]
    assert colors == [(255, 0, 0), (0, 0, 255)]


def test_no_picture_is_taken_from_outside_the_sheets_folder(tmp_path):
    write(tmp_path, {"private.png": png(0), "sheet/ant.png": png("red")})
    _, said = imported(tmp_path / "sheet", "Name,Art\nAnt,ant.png\nBee,../private.png\n")
    assert "Pictures not found: `../private.png`" in said
    assert [path.name for path in (tmp_path / "sheet/game/assets").iterdir()] == ["ant.png"]


def test_pictures_are_found_in_a_squib_project(tmp_path):
    write(tmp_path, {"img/ant.png": png("red")})
    project, _ = imported(tmp_path / "data", "Name,Art\nAnt,ant.png\n")
    assert project.check() == ()
    assert (tmp_path / "data/game/assets/ant.png").read_bytes() == png("red")


def test_columns_that_only_restate_another_are_left_off_and_named(tmp_path):
    kinds = [("Bug", "Inseto"), ("Bird", "Ave"), ("Fish", "Peixe")] * 2
    names = ["Ant", "Wren", "Trout", "Beetle", "Sparrow", "Mackerel"]
    rows = "Name,Name length,Type,TypePT,Cost,Cost symbol,Length,Rules\n" + "".join(
        f"{name},{len(name)},{kind},{other},{n},{'sun ' * n},{len(name)},Dig.\n"
        for n, (name, (kind, other)) in enumerate(zip(names, kinds, strict=True), 1)
    )
    project, said = imported(tmp_path, rows)
    assert "(worked out from another column): `Name length`, `TypePT`, `Cost symbol`" in said
    assert sorted(printed(project)[0].split()) == ["1", "3", "Ant", "Bug", "Dig.", "Length"]


def test_a_column_with_no_room_is_named(tmp_path):
    project, said = imported(tmp_path, f"Name,Rules,Essay\nAnt,Dig.,{'Ants dig well. ' * 900}\n")
    assert (printed(project), project.check()) == (["Ant Dig."], ())
    assert "Not on the card (no room): `Essay`" in said


@pytest.mark.parametrize(
    ("text", "code", "told"),
    [
        (CARDS + "Eel,1,Zap, then hide.\n", 1, "`then hide.` is extra"),
        (CARDS + "Eel,1,5,Zap.\n", 0, "`Zap.` is extra"),
        ("version https://git-lfs.example/spec/v1\noid 1\n", 1, "git lfs pull"),
    ],
)
def test_a_damaged_file_is_not_imported_in_silence(tmp_path, text, code, told):
    result = run("import", write(tmp_path, {"a.csv": text}) / "a.csv", tmp_path / "game")
    assert (result.exit_code, told in result.stderr) == (code, True)


def test_only_the_tabs_of_cards_become_decks(tmp_path):
    book = workbook(
        Overview=[["Zoo"], ["A game of beasts."]],
        Beasts=[["Name", "Type"], ["Ox", "Farm"], ["Yak", "Wild"]],
        Sheet3=[["Type", "How many"], ["Farm", 1], ["Wild", 1]],
        Sheet4=[["Turn", "Odds"], ["First", 0.125], ["Second", 0.375]],
        Bugs=TABLE,
        Sheet5=[["Name", "Picked", "Won"], *([name, 4, 3] for name in NAMES)],
        Keywords=[["Name", "Text"], ["Swift", "It may act at once."]],
        Secret=[["Name"], ["Eel"]],
        Huge=[["Name"]],
        **{"Bugs (2)": TABLE, "Ideas for later": [TABLE[0], ["Emu", 1, "Run away."]]},
    )
    book["Secret"].sheet_state = "hidden"
    book["Huge"]["A200000"] = "stray"
    project, said = imported(tmp_path, saved(book))
    assert (names(project), project.check()) == (["Ox", "Yak", *NAMES], ())
    for tab in ("Overview", "Sheet3", "Sheet4", "Secret", "Bugs (2)", "Ideas for later"):
        assert f"Left out tab `{tab}`" in said
    for tab in ("Sheet5", "Keywords"):
        assert f"Left out tab `{tab}`" in said
    options = "--tab", "secret", "--tab", "Ideas for later"
    assert names(imported(tmp_path / "again", saved(book), *options)[0]) == ["Eel", "Emu"]


def test_tabs_with_the_same_columns_stay_apart_whatever_their_names(tmp_path):
    data = xlsx(**{"2024": [["name"], ["Ox"]], "Карты": [["name"], ["Yak"]]})
    assert names(imported(tmp_path, data)[0]) == ["Ox", "Yak"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--header none", ["Name", *NAMES, "Total"]),
        ("--header 2", ["Bee", "Crow"]),
        ("--rows 2,4", ["Ant", "Crow"]),
        ("--rows 3-4", ["Bee", "Crow"]),
        ("--columns Rules", ["Dig one tunnel.", "Sting a rival.", "Steal a coin."]),
        ("--title cost --columns A-B", ["1", "2", "4"]),
        ("--copies B", ["Ant", "Bee", "Bee", *["Crow"] * 4]),
    ],
)
def test_options_overrule_it(tmp_path, options, expected):
    total = "Total\n" if "none" in options else ""
    more = ["--rows", "1-"] if total else []
    project, _ = imported(tmp_path, CARDS + total, *options.split(), *more)
    assert (names(project), project.check()) == (expected, ())


def test_rows_are_chosen_among_many(tmp_path):
    rows = "".join(f"Ox {n},1,Pull.\n" for n in range(3000))
    assert names(imported(tmp_path, HEADER + rows, "--rows", "3-4")[0]) == ["Ox 1", "Ox 2"]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--title Nmae", "did you mean `Name`?"),
        ("--columns A,Z", "no column `Z`"),
        ("--tab Cards", "only a workbook has tabs"),
        ("--rows 5-2", "2-20,25,30-"),
        ("--header top", "a row's number"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, options, told):
    write(tmp_path, {"a.csv": CARDS})
    result = run("import", tmp_path / "a.csv", tmp_path / "game", *options.split())
    assert (result.exit_code, told in result.stderr) == (2, True)
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize("text", ["", "name,cost\n"])
def test_a_spreadsheet_with_no_cards_is_refused(tmp_path, text):
    write(tmp_path, {"a.csv": text})
    result = run("import", tmp_path / "a.csv", tmp_path / "game")
    assert (result.exit_code, "no cards" in result.stderr) == (1, True)
    assert not (tmp_path / "game").exists()


HEADINGS = (
    'if,from,row,card,ink,tint,label,Text,full,Größe,a "b" [c] {d},x\\y,HP,Type,Flavour,1,#,Qty,'
)
CELLS = [1, 2.5, "word", None, "{X}", 'a "b"', "Draw two cards, then discard one of them.", "Total"]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["Card", "Frame", "Stat", "Row", "Number", "2024", "Sheet 1", "if", "Карты"]),
    st.lists(st.sampled_from(HEADINGS.split(",")), max_size=9),
    st.data(),
)
def test_a_build_reads_what_import_reported(tmp_path_factory, tab, headings, data):
    cells = st.lists(st.sampled_from(CELLS), min_size=len(headings), max_size=len(headings))
    rows = [["Name", *headings], *([name, *data.draw(cells)] for name in NAMES)]
    project, said = imported(tmp_path_factory.mktemp("draft"), xlsx(**{tab: rows}))
    assert (project.check(), list(dict.fromkeys(names(project)))) == ((), NAMES)
    assert ": 3 cards" in said


@pytest.mark.parametrize(
    ("rules", "language"), [("Draw a card.", "en"), ("カードを1枚引く。", "ja")]
)
def test_an_import_sets_the_language_and_keeps_translations_for_lang(tmp_path, rules, language):
    rows = "".join(f"{name},{rules},Ziehe eine Karte.\n" for name in ("Oak", "Elm", "Ash"))
    write(tmp_path, {"Cards.csv": f"name,rules,rules (de)\n{rows}"})
    assert run("import", tmp_path / "Cards.csv", tmp_path / "game").exit_code == 0
    own, german = (cardloom.load(tmp_path / "game", lang=code) for code in ("", "de"))
    assert own.language == language
    assert ["Ziehe" in repr(each.cards[0].front) for each in (own, german)] == [False, True]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_prints_every_column_soundly_with_the_cost_at_the_top_left(tmp_path, layout):
    header = ["Name", "Type", "Cost", "Attack", "Rules", "Flavour", "Set"]
    cells = ["Bug", 7, 4, "Dig one tunnel.", "It never rests.", "Zoo"]
    tabs = {
        "Painted": [header, ["Ant", *cells]],
        "Drawn": [header, ["Bee", *cells]],
        "Bare": [header, ["Crow", *cells]],
        "Long": [header, ["The Most Honourable Duchess of Eels", *cells[:1], "2RR+X", *cells[2:]]],
        "Words": [["Name"], ["Owl"]],
    }
    bee = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>'
    write(tmp_path, {"art/ant.png": png("gray", 1100), "art/bee.svg": bee})
    project, said = imported(tmp_path, xlsx(**tabs), "--layout", layout)
    assert (project.check(shop="gamecrafter"), said.count("Art: `Name`")) == ((), 2)
    for name, text in zip(NAMES, printed(project), strict=False):
        assert sorted(text.split()) == sorted(
            f"{name} 7 Bug Attack 4 Dig one tunnel. It never rests. Set Zoo".split()
        )
    with pypdfium2.PdfDocument(project.build(paper="card", backs="none").path) as pdf:
        width, height = pdf[0].get_size()
        corner = pdf[0].get_textpage().get_text_bounded(0, height * 0.85, width * 0.22, height)
    assert corner.strip() == "7"


@pytest.mark.parametrize("size", ["tarot", "mini", "square"])
def test_a_size_may_be_chosen(tmp_path, size):
    write(tmp_path, {f"{name}.png": png("gray") for name in NAMES})
    project, _ = imported(tmp_path, CARDS, "--size", size)
    assert (project.check(), printed(project)[0]) == ((), "1 Ant Dig one tunnel.")
    assert f"size: {size}" in (tmp_path / "game/deck.goblin").read_text(encoding="utf-8")


def test_pictures_are_matched_to_titles_loosely_and_the_missing_are_named(tmp_path):
    write(tmp_path, {"art/fire_bolt.png": png("red"), "art/Ice-Wall.png": png("blue")})
    _, said = imported(tmp_path, "Name\nFire Bolt\nIce Wall!\nFog\n")
    assert "similar name: `Fire Bolt`, `Ice Wall!`\n  Pictures not found: `Fog`" in said
    assert (tmp_path / "game/assets/Ice Wall!.png").read_bytes() == png("blue")


def test_play_is_not_suggested_while_the_rules_have_errors(tmp_path):
    write(tmp_path, {"a.csv": "Name,Rules\nAnt,Dig one tunnel.\n"})
    result = run("import", tmp_path / "a.csv", tmp_path / "game", "--kit", "battler")
    assert (result.exit_code, "cardloom play" in result.stderr) == (1, False)
    assert "Next: mend the errors" in result.stderr


def test_decks_are_named_for_players(tmp_path):
    one, _ = imported(tmp_path / "one", CARDS, name="Cards.csv")
    assert [deck.name for deck in one.decks] == ["Deck"]
    two, _ = imported(tmp_path / "two", xlsx(Insects=TABLE[:3], Birds=[TABLE[0], TABLE[3]]))
    assert {deck.name: len(deck.cards) for deck in two.decks} == {"Insects": 2, "Birds": 1}


def test_a_png_with_a_broken_chunk_does_not_stop_an_import(tmp_path):
    stream = io.BytesIO()
    Image.new("RGBA", (200, 200), "red").save(stream, "PNG", compress_level=0)
    start, _, end = stream.getvalue().rpartition(b"IDAT")
    write(tmp_path, {"ant.png": start + bytes(4) + end})
    assert names(imported(tmp_path, "Name,Art\nAnt,ant.png\n")[0]) == ["Ant"]
