"""Editions, translations and keywords, through the commands and the Python interface."""

import json
from io import BytesIO

import pypdfium2
import pytest
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

import cardloom
from cardloom.catalog import find_game
from cardloom.project.files.templates import TEMPLATES_FOLDER, template_names
from cardloom.project.loading import load_contents
from cardloom.project.network.downloads import NoDownloads
from cardloom.project.variants import Variant
from tests.goblin.scripts import box, label, script, shape
from tests.support import run, write

COLUMNS = "column name: Text\ncolumn rules: Text\ncolumn kind: Kind = Spell"
KIND = "Enum: Kind\n  case Spell\n  case Item\n"
ROWS = (
    "name,rules,name (de),Rules_de\nOak,Draw a card.,Eiche,Ziehe eine Karte.\nOwl,Burn it.,Eule,\n"
)
LETS = 'let n: 1\nlet ink: #000000\nlet word: "a"\nlet on: false\nlet sort: Spell\n'
EDITIONS = """title = "Wood"
[editions.pnp]
set = { n = 2, on = true }
print = { paper = "letter" }
[editions.german]
language = "de"
"""


@pytest.fixture
def project(tmp_path):
    def make(face, top="", settings='language = "en"\n', **files):
        files = {"Rows.csv": ROWS} | {f"{name}.csv": text for name, text in files.items()}
        deck = script(face, COLUMNS, top=KIND + top)
        write(tmp_path, {"deck.goblin": deck, "cardloom.toml": settings, **files})
        return tmp_path

    return make


def texts(folder, **choices):
    return [card.front[0].text for card in cardloom.load(folder, **choices).cards]


def found(folder, **choices):
    return [each for each in cardloom.load(folder, **choices).problems if each.code != "W002"]


def test_set_gives_each_type_of_let_another_value(project):
    face = label('if [on] then "[n] [word] [sort]" else "off"', color="[ink]")
    values = ["n=6.35mm", "ink=Teal", "word=x=y", "on=yes", "sort=item"]
    result = run("dump", project(face, LETS), *(f"--set={each}" for each in values))
    drawn = json.loads(result.stdout)["decks"][0]["cards"][0]["front"][0]
    assert (drawn["text"], drawn["color"]) == ("2 x=y Item", "#008080")


@pytest.mark.parametrize(
    ("choices", "code", "place", "said"),
    [
        ({"set": {"n": "two"}}, "F011", "deck.goblin:", "`n` is a Number"),
        ({"set": {"n": "1e999"}}, "F011", "deck.goblin:", "`n` is a Number"),
        ({"set": {"sort": "Itme"}}, "F011", "deck.goblin:", "did you mean `Item`?"),
        ({"set": {"ink": "tael"}}, "F011", "deck.goblin:", "did you mean `teal`?"),
        ({"set": {"wrd": "b"}}, "F011", "deck.goblin", "did you mean `word`?"),
        ({"edition": "pmp"}, "F011", "cardloom.toml", "did you mean `pnp`?"),
        ({"edition": "bad"}, "F011", "cardloom.toml:8", "`on` is a Bool"),
        ({"lang": "deu"}, "L003", "deck.goblin", "did you mean `de`?"),
        ({"lang": "German"}, "L003", "None", "not a language code"),
    ],
)
def test_a_wrong_choice_makes_no_cards_and_names_the_cure(project, choices, code, place, said):
    folder = project(label("[n]"), LETS, EDITIONS + "[editions.bad]\nset.on = 7\n")
    (problem,) = found(folder, **choices)
    assert (problem.code, str(problem.span)[: len(place)]) == (code, place)
    assert said in f"{problem.message} {problem.fix}"
    assert cardloom.load(folder, **choices).cards == ()


def test_set_wins_over_the_edition(project):
    folder = project(label("[n]"), LETS, EDITIONS)
    assert texts(folder, edition="pnp") == ["2", "2"]
    assert texts(folder, edition="pnp", set={"n": 3}) == ["3", "3"]


def test_one_command_builds_every_edition_with_its_own_options(project):
    folder = project(label('"[name] [n]"'), LETS, EDITIONS + '[print]\npaper = "a4"\n')
    assert run("build", folder, "--all-editions", "-o", folder / "out").exit_code == 0
    pages = {}
    for file in (folder / "out").iterdir():
        page = pypdfium2.PdfDocument(file.read_bytes())[0]
        pages[file.name] = round(min(page.get_size())), page.get_textpage().get_text_range()
    assert {name: width for name, (width, _) in pages.items()} == {
        "Wood.pdf": 595,
        "Wood-pnp.pdf": 612,
        "Wood-german.pdf": 595,
    }
    assert "Oak 2" in pages["Wood-pnp.pdf"][1]
    assert "Eiche 1" in pages["Wood-german.pdf"][1]
    built = cardloom.load(folder).build_editions(folder / "pictures", format="svg")
    assert [each.path.name for each in built] == ["Wood-svg", "Wood-pnp-svg", "Wood-german-svg"]


def test_check_finds_a_mistake_in_an_edition_that_was_not_chosen(project):
    folder = project(box(), settings='[editions.pnp.print]\npapr = "a4"\n')
    (problem,) = (each for each in cardloom.load(folder).check() if each.code == "F003")
    assert problem.span.line == 2
    assert problem.message.startswith("in the edition `pnp`, unknown option")


def test_a_missing_translation_falls_back_and_names_its_cell(project):
    folder = project(label('"[name]: [rules]"'))
    assert texts(folder, lang="de-AT") == ["Eiche: Ziehe eine Karte.", "Eule: Burn it."]
    assert texts(folder) == texts(folder, lang="en-GB") == ["Oak: Draw a card.", "Owl: Burn it."]
    assert [(p.code, str(p.cell)) for p in found(folder, lang="de")] == [
        ("L001", "Rows.csv row 3, Rules_de")
    ]
    assert "Rows.csv row 3, Rules_de" in run("check", folder, "--lang", "de").stderr
    assert "L001" not in run("check", folder).stderr


def test_a_language_changes_what_is_printed_and_nothing_else(project):
    face = label('if [name] == "Oak" then upper([name]) else "{icon:[rules]}"', size="len([name])")
    face += shape("Image", box="1, 1, 5, 5", src='"asset:[name]"')
    rows = "name,rules,name (de),rules (de)\nOak,,Eiche,\nOwl,broadsword,Eule,Schwert\n"
    folder = project(face, Rows=rows)
    write(folder, {f"assets/{name}.svg": "<svg/>" for name in ("Oak", "Owl", "Eule")})
    cards = cardloom.load(folder, lang="de").cards
    assert [(c.front[0].text, c.front[0].size, c.front[1].src) for c in cards] == [
        ("EICHE", 5, "asset:Oak"),
        ("{icon:broadsword}", 4, "asset:Eule"),
    ]
    assert (cards[0].key, cards[0].cells["name"], cards[0].data["name"]) == ("Oak", "Oak", "Eiche")


def test_a_sheet_translates_strings_cases_and_cells_by_key(project):
    words = (
        'key,fr\n"A [kind] called\n[name]: [rules]","[name], un [kind] : [rules]"\nSpell,sort\n'
        "Oak.name,Chêne\nOwl,Hibou\nRows.Oak.rules,Piochez.\nBurn it.,Brûlez.\n"
    )
    folder = project(
        label('"A [kind] called\\n[name]: [rules]"'), "Translations: Words", Words=words
    )
    assert texts(folder, lang="fr") == ["Chêne, un sort : Piochez.", "Hibou, un sort : Brûlez."]
    assert found(folder, lang="fr") == []
    assert cardloom.load(folder).translations == ("de", "fr")
    assert {p.message for p in found(folder, lang="de") if p.span} == {
        "`A [kind] called [name]: [rules]` is not translated into `de`",
        "`Spell` is not translated into `de`",
    }


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Hello [name],Hallo [nme]", "Words.csv row 2, de is not used"),
        ("Hello [name],Hallo [na me]", "does not insert a value"),
        ("Helo [name],Hallo", "did you mean `Hello [name]`?"),
        ("Oka.rules,Zieh", "did you mean `Oak.rules`?"),
        ("Owl,Eule\nOwl,Kauz", "already the key of row 2"),
    ],
)
def test_a_translation_that_cannot_be_used_is_reported(project, row, said):
    folder = project(label('"Hello [name]"'), "Translations: Words", Words=f"key,de\n{row}\n")
    (problem,) = (each for each in found(folder, lang="de") if each.code == "L002")
    assert said in f"{problem.message} {problem.fix}"
    assert texts(folder, lang="de")[0] == "Hello Eiche"


def test_a_key_that_fits_two_different_cells_is_reported(project):
    rows, words = "name,rules\nOak,Draw.\nOak,Burn.\n", "key,de\nOak.rules,Zieh.\n"
    folder = project(label("[rules]"), "Translations: Words", Rows=rows, Words=words)
    assert [each.message for each in found(folder, lang="de")] == [
        "`Oak.rules` is the key of `Burn.` and `Draw.`"
    ]
    assert found(folder) == []


def test_check_finds_text_that_overflows_in_another_language_only(project):
    face = shape("TextBox", box="2, 2, 8, 1.5", size=1, text="[rules]")
    folder = project(
        face, Rows="name,rules,rules (de),card_id\nOak,Draw.,Ziehe eine neue Karte.,1\n"
    )
    (problem,) = cardloom.load(folder).check()
    assert (problem.code, problem.message[:9]) == ("P001", "in `de`, ")
    assert str(problem.cell) == "Rows.csv row 2, rules (de)"
    assert cardloom.load(folder, lang="en").check() == ()


def test_a_translation_keeps_a_workbooks_bold(project):
    folder, book, file = project(label("[rules]")), Workbook(), BytesIO()
    book.active.append(["name", "rules", "rules (de)"])
    book.active.append(
        ["Oak", "Draw", CellRichText("Zieh ", TextBlock(InlineFont(b=True), "zwei"))]
    )
    book.save(file)
    (folder / "Rows.csv").unlink()
    (folder / "Rows.xlsx").write_bytes(file.getvalue())
    assert texts(folder, lang="de") == ["Zieh {b}zwei{/b}"]


KEYWORDS = """Keywords: Terms
  "Burn": "{b}Burn{/b}"
  "Burn out": "<Burn out>"
  "[gold]": "{COIN}"
  ":fist:": if [kind] == Spell then "F" else "f"
  "火": "{HEARTS}"
  "color": "hue"
"""


@pytest.mark.parametrize(
    ("cell", "printed"),
    [
        ("Burn, Burnt, reBurn, burn, Burné", "{b}Burn{/b}, Burnt, reBurn, burn, Burné"),
        ("Burn  out; Burn outer", "<Burn out>; {b}Burn{/b} outer"),
        ("2[gold][gold]x:fist:", "2{COIN}{COIN}xF"),
        ("大火とBurnする", "大{HEARTS}と{b}Burn{/b}する"),
        ("{color:red}color{/color}", "{color:red}hue{/color}"),
    ],
)
def test_keywords_match_whole_words_and_tags_once(project, cell, printed):
    folder = project(label("keywords([rules])"), KEYWORDS, Rows=f'name,rules\nA,"{cell}"\n')
    assert texts(folder) == [printed]


def test_keywords_come_from_a_sheet_in_each_language(project):
    terms = "keyword,text,keyword（de）,text (de)\nDie, <Die> ,Würfel,<Würfel>\nDie,x\n:a:,{COIN}\n"
    rows = "name,rules,rules (de)\nA,One Die :a:,Die Würfel :a:\nB,No Die,\n"
    folder = project(label("keywords([rules])"), "Keywords: Terms", Terms=terms, Rows=rows)
    assert texts(folder) == ["One <Die> {COIN}", "No <Die>"]
    assert texts(folder, lang="de") == ["Die <Würfel> {COIN}", "No <Würfel>"]
    assert [(p.code, str(p.cell)) for p in found(folder)] == [("D014", "Terms.csv row 3, keyword")]


@pytest.mark.parametrize(
    ("top", "code"),
    [
        ("", "E002"),
        ('Keywords: Terms\n  "A": keywords("A")', "E009"),
        ('Keywords: Terms\n  "A": "a"\n  "A": "b"', "E005"),
        ('Keywords: Terms\n  "A": #ff0000', "E003"),
        ('Keywords: Terms\n  Burn: "a"\n  "B": "b"', "E001"),
    ],
)
def test_a_mistake_in_the_keywords_is_an_error(project, top, code):
    assert [each.code for each in found(project(label("keywords([rules])"), top))] == [code]


def test_a_bundle_keeps_every_edition_language_and_keyword(project):
    top = LETS + "Translations: Words\nKeywords: Terms"
    face = label('keywords("Use [name] [n]")')
    words, terms = (
        "key,de\nUse [name] [n],Nimm [name] [n]\n",
        "keyword,text,keyword (de)\nOak,!,Eiche\n",
    )
    folder = project(face, top, EDITIONS, Words=words, Terms=terms)
    bundle = cardloom.load(folder, lang="de").build(folder / "out" / "a.cardgoblin.json").path
    assert run("import", bundle, folder / "again").exit_code == 0
    for source in (folder, bundle, folder / "again"):
        assert texts(source) == ["Use ! 1", "Use Owl 1"]
        assert texts(source, edition="pnp", lang="de") == ["Nimm ! 2", "Nimm Eule 2"]


def test_a_kit_plays_by_the_written_rules_and_the_table_shows_the_translation(tmp_path):
    rows = "name,rules,copies,rules (de)\nShell,Worth 2 points.,60,Bringt 2 Punkte.\n"
    columns = "column name: Text\ncolumn rules: Text\ncolumn copies: Number"
    deck = script(label("keywords([rules])"), columns, "count: [copies]", "Keywords: Terms")
    files = {"deck.goblin": deck, "Rows.csv": rows, "Terms.csv": "keyword,text\nPunkte,{COIN}\n"}
    write(tmp_path, files | {"cardloom.toml": '[rules]\nkit = "draft"\n'})
    entry = find_game(
        str(tmp_path),
        lambda path: load_contents(path, (), NoDownloads(offline=True), Variant(language="de")),
    )
    assert [(row.name, row.read) for row in entry.kit.rows] == [("Shell", True)]
    card = entry.cards[0]
    assert (card["rules"], card.printed.front[0].text) == ("Worth 2 points.", "Bringt 2 {COIN}.")
    assert run("rules", tmp_path, "--lang", "de").stdout == run("rules", tmp_path).stdout


@pytest.mark.parametrize(
    ("language", "call", "printed"),
    [
        ("tr", 'upper("ılık iksir")', "ILIK İKSİR"),
        ("tr", 'lower("ILIK İKSİR")', "ılık iksir"),
        ("el", 'upper("Νεράιδα, παίζω, ταΐζω é")', "ΝΕΡΑΪΔΑ, ΠΑΙΖΩ, ΤΑΪΖΩ É"),
        ("en", 'upper("iksir")', "IKSIR"),
    ],
)
def test_capitals_follow_the_language(project, language, call, printed):
    assert texts(project(label(call), settings=f'language = "{language}"\n'))[0] == printed


def test_turkish_capitals_change_no_code_comparison_or_untranslated_text(project):
    face = label('if upper("i") == "I" then upper([rules]) else "differs"')
    face += shape("Icon", x=1, y=5, size=2, code='upper("Diamonds")')
    folder = project(face, Rows="name,rules,rules (tr)\nOak,Dig in.,İyi.\nOwl,Burn it.,\n")
    assert texts(folder, lang="tr") == ["İYİ.", "BURN IT."]
    turkish = project(face, settings='language = "tr"\n')
    assert cardloom.load(turkish).cards[0].front[1].code == "DIAMONDS"


WORDS = "Translations: Words\n"


@pytest.mark.parametrize("heading", ["Rules DE", "rules-de", "Rules - DE", "RULES [de]"])
def test_a_language_follows_its_column_as_people_type_it(project, heading):
    folder = project(label("[rules]"), Rows=f"name,rules,{heading},Name No\nOak,Draw.,Zieh.,7\n")
    assert texts(folder, lang="de") == ["Zieh."]
    assert cardloom.load(folder).translations == ("de",)


@pytest.mark.parametrize("second", ["rules_de", "rules (de)"])
def test_two_headings_of_one_language_are_both_read_and_warned_of_if_they_differ(project, second):
    rows = f"name,rules,rules (de),{second}\nOak,A.,Eins,Zwei\nOwl,B.,,Drei\nElm,C.,Vier,Vier\n"
    folder = project(label("[rules]"), Rows=rows)
    assert texts(folder, lang="de") == ["Eins", "Drei", "Vier"]
    (problem,) = found(folder, lang="de")
    assert (problem.code, problem.cell.source_row) == ("L002", 2)
    assert problem.cell.column.startswith(second)


@pytest.mark.parametrize("second", ["de", "DE"])
def test_a_sheet_of_translations_with_a_language_twice_and_notes(project, second):
    words = f"key,notes (de),de,{second}\nDraw a card.,kurz,Eins,Zwei\nBurn it.,lang,,Drei\n"
    rows = "name,rules\nOak,Draw a card.\nOwl,Burn it.\n"
    folder = project(label("[rules]"), WORDS, Rows=rows, Words=words)
    assert texts(folder, lang="de") == ["Eins", "Drei"]
    (problem,) = found(folder, lang="de")
    assert (problem.code, problem.cell.file, problem.cell.source_row) == ("L002", "Words.csv", 2)


def test_a_misspelt_heading_is_told_the_nearest(project):
    rows = "name,rules,rulez (de),name (de),ruler,ruler (de)\nOak,Draw.,Zieh.,Eiche,Me,Ich\n"
    (problem,) = found(project(label("[name]"), Rows=rows), lang="de")
    assert (problem.code, problem.cell.column) == ("L002", "rulez (de)")
    assert problem.fix == "did you mean `rules (de)`?"


def test_a_sheet_of_translations_keeps_a_workbooks_bold_and_is_named_by_print_checks(project):
    face = label('"Do [rules]"')
    folder = project(face, WORDS, Rows="name,rules\nOak,Draw\n")
    book = Workbook()
    book.active.append(["key", "de"])
    book.active.append(
        ["Do [rules]", CellRichText(TextBlock(InlineFont(b=True), "Tu"), " [rules]")]
    )
    book.active.append(["Draw", CellRichText("<br>", TextBlock(InlineFont(i=True), "es"))])
    book.save(folder / "Words.xlsx")
    assert texts(folder, lang="de") == ["{b}Tu{/b} <br>{i}es{/i}"]
    (problem,) = (each for each in cardloom.load(folder).check() if each.code == "P010")
    assert str(problem.cell) == "Words.xlsx row 3, de"


@pytest.mark.parametrize("name", template_names())
def test_every_template_has_a_language(name):
    assert cardloom.load(TEMPLATES_FOLDER / name).language == "en"
