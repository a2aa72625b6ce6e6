"""`[rules]`, and the columns that a kit finds."""

import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import cardloom
from tests.project_rules.ponds import COLUMNS, HEADER, KIT, ROWS, deck_script, pond, sheet
from tests.support import run, write

SAMPLES = Path(__file__).parents[1] / "project/samples"


def readings(folder):
    cards = json.loads(run("rules", folder, "--json").stdout)["cards"]
    return {card["name"]: card["meaning"] for card in cards if card["read"]}


@pytest.mark.parametrize(
    ("settings", "line", "said", "cure"),
    [
        ('[rules]\nkit = "batler"', 2, "no kit `batler`", "did you mean `battler`?"),
        ('[rules]\nkit = "poker"', 2, "no kit `poker`", '"deck-builder" or "draft"'),
        ("[rules]\nkit = 3", 2, "text in quotes", '"battler"'),
        ("\n[rules]\nlife = 3", 2, "names no kit", "kit = "),
        (KIT + "\nlief = 3", 4, "no option `lief`", "did you mean `life`?"),
        (KIT + 'life = "lots"', 3, "a whole number", "20"),
        (KIT + "hand-limit = 0", 3, "from 1 to", "10"),
        (KIT + "glossary = 3", 3, "must be a table", "[rules.glossary]"),
        (KIT + "[rules.glossary]\nlife = 30", 4, "text in quotes", "move it above"),
    ],
)
def test_a_mistake_has_its_line_and_cure_and_holds_up_no_printing(
    tmp_path, settings, line, said, cure
):
    folder = pond(tmp_path, settings=settings)
    (problem,) = cardloom.load(folder).problems
    assert (problem.code, problem.span[:2]) == ("F003", ("cardloom.toml", line))
    assert said in problem.message
    assert cure in problem.fix
    for command in (["check"], ["rules"], ["playtest"], ["play", "--terminal"]):
        result = run(*command, folder)
        assert (result.exit_code, said in result.stderr) == (1, True)
    assert cardloom.load(folder).build().problems == ()


def test_a_build_loads_neither_the_kits_nor_the_reader(tmp_path):
    code = (
        "import sys, cardloom; cardloom.load(sys.argv[1]).build();"
        "print([name for name in sys.modules if 'sentences' in name or 'kits' in name])"
    )
    command = [sys.executable, "-c", code, pond(tmp_path)]
    assert subprocess.check_output(command, text=True).strip() == "[]"


def test_options_come_from_the_file_unless_they_are_given(tmp_path):
    folder = pond(tmp_path, settings='[rules]\nkit = "Battler"\nlife = 7\nhand-limit = 5')
    assert cardloom.load_game(folder).options.items() >= {("life", 7), ("hand_limit", 5)}
    assert cardloom.load_game(folder / "deck.goblin", life="9").life == 9
    assert cardloom.load_game(folder).title == "pond"


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        (HEADER, ["name: Text"]),
        ("Card,Type,Mana,ATK,HP,Text", ["card: Text", "type: Text", "mana: Text", "text: Text"]),
        ("Name,Kind,Cost,Power,Toughness,Effect", ["kind: Text", "name: Text"]),
        ("Name,Kind,Cost,Attack,Health,Rules Text", [*COLUMNS, 'body: Text from "Rules Text"']),
    ],
)
def test_columns_are_found_by_their_usual_headings_declared_or_not(tmp_path, header, columns):
    def numbers(folder):
        cards = cardloom.load_game(folder).cards
        return {card.name: [card[each] for each in ("kind", "cost", "attack")] for card in cards}

    plain = pond(tmp_path / "plain")
    files = {"deck.goblin": deck_script(columns), "Cards.csv": sheet(header=header)}
    folder = pond(tmp_path, files=files)
    cardloom.load(folder).build(bundle := tmp_path / "pond.cardgoblin.json")
    for project in (folder, bundle):
        assert (readings(project), numbers(project)) == (readings(plain), numbers(plain))
    assert len(readings(plain)) == len(ROWS)


def test_a_problem_names_the_column_as_the_project_does(tmp_path):
    rows = [*ROWS, "Mist,Spell,1,,,Frobnicate the moon."]
    files = {"deck.goblin": deck_script(COLUMNS), "Cards.csv": sheet(rows, HEADER[:-5] + "Text")}
    folder = pond(tmp_path, files=files)
    assert [str(each.cell) for each in cardloom.load(folder).problems] == ["Cards.csv row 7, Text"]
    assert "reads `Text` as `rules`" in run("rules", folder).stderr


def test_a_sentence_in_italics_in_a_workbook_is_a_reminder(tmp_path):
    from openpyxl.cell.rich_text import CellRichText, TextBlock
    from openpyxl.cell.text import InlineFont

    folder, book = pond(tmp_path), openpyxl.Workbook()
    for row in [HEADER, *ROWS]:
        book.active.append(row.split(","))
    book.active["F5"] = CellRichText("Draw 2 cards. ", TextBlock(InlineFont(i=True), "It pours."))
    (folder / "Cards.csv").unlink()
    book.save(folder / "Cards.xlsx")
    assert "Rain" in readings(folder)


def test_a_column_of_points_is_not_ignored_in_silence(tmp_path):
    files = {
        "deck.goblin": deck_script(["name: Text"], copies=80),
        "Cards.csv": "name,kind,rules,VP\nPlum,Fruit,Worth 1 point.,1\nPear,Fruit,,2\n",
    }
    folder = pond(tmp_path, settings='[rules]\nkit = "draft"', files=files)
    (problem,) = cardloom.load(folder).problems
    assert (problem.code, str(problem.cell)) == ("R009", "Cards.csv row 3, VP")


def test_stored_settings_and_bundles_with_rules_still_open(tmp_path):
    sample = SAMPLES / "bundle-rules-v1.cardgoblin.json"
    assert run("import", sample, tmp_path / "again").exit_code == 0
    settings = (SAMPLES / "settings-v1-rules/cardloom.toml").read_bytes()
    run("import", sample, tmp_path / "other")
    for project in (
        sample,
        tmp_path / "again",
        write(tmp_path / "other", {"cardloom.toml": settings}),
    ):
        game = cardloom.load_game(project)
        assert (game.life, game.decks) == (15, "Slow, Fast")
        assert game.deck_lists["Slow"] == {"Snail": 6, "Otter": 6}
        assert "Otter" in readings(project)


def test_a_bundle_carries_the_rules_and_the_deck_lists(tmp_path):
    folder = pond(tmp_path, settings=KIT + "life = 9", files={"decks/Slow.txt": "12 Snail"})
    game = cardloom.load_game(cardloom.load(folder).build(tmp_path / "a.cardgoblin.json").path)
    assert (game.life, game.deck_lists) == (9, {"Slow": {"Snail": 12}})


@pytest.mark.parametrize("flags", [["--kit", "battler"], []])
def test_an_imported_sheet_is_a_game(tmp_path, flags):
    write(tmp_path, {"mine.csv": sheet(header="Card,Type,Cost,Attack,Health,Text")})
    result = run("import", tmp_path / "mine.csv", tmp_path / "game", *flags)
    assert ("reads all 5 cards" in result.stdout, "cardloom play" in result.stderr) == (
        bool(flags),
    ) * 2
    if not flags:
        with (tmp_path / "game/cardloom.toml").open("a", encoding="utf-8") as settings:
            settings.write(KIT)
    assert readings(tmp_path / "game") == readings(pond(tmp_path))


def test_import_prints_the_text_and_not_the_effect_that_stands_for_it(tmp_path):
    rows = [
        "Coin,Treasure,0,7,2 coins,Zwei Münzen.,30",
        "Hut,Land,2,3,Worth 1 point.,Ein Punkt.,12",
    ]
    write(tmp_path, {"mine.csv": sheet(rows, "Name,Type,Cost,Start,Effect,Text,Copies")})
    result = run("import", tmp_path / "mine.csv", tmp_path / "game", "--kit", "deck-builder")
    assert "Not on the card (for the kit): `Start`, `Effect`" in result.stdout
    assert readings(tmp_path / "game").keys() == {"Coin", "Hut"}


@pytest.mark.parametrize(
    ("flags", "said"),
    [(["--kit", "battler"], "20 cards, no problems\n"), ([], "5 cards, 1 warning\n")],
)
def test_copies_that_are_added_after_an_import_count_or_are_reported(tmp_path, flags, said):
    write(tmp_path, {"mine.csv": sheet()})
    run("import", tmp_path / "mine.csv", folder := tmp_path / "game", *flags)
    copies = sheet([f"{row},4" for row in ROWS], HEADER + ",Copies")
    result = run("check", write(folder, {"mine.csv": copies, "cardloom.toml": KIT}))
    assert (result.stdout, "`count: [copies]`" in result.stderr) == (said, not flags)
