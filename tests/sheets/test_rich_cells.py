"""Rich text and pictures in a workbook's cells, from the file to the card."""

import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from cardloom.deck.runs import Run, Style
from cardloom.goblin import Names
from cardloom.goblin.eval.formatted import runs_as_markup
from cardloom.goblin.syntax.markup import read_runs
from cardloom.sheets.reader import read_tabs
from tests.sheets.reading import places, read, written
from tests.support import page_images, run, script, shape, stripes, write

COLUMNS = ["name: Text", "rules: Text"]
BOLD, STRUCK = {"bold": True}, {"font_strikeout": True}
RED, BLUE = stripes("red"), stripes("blue")


def rich(*parts, cell=None, header=("name", "rules"), column=1):
    def fill(book, tab):
        tab.write_row(0, 0, header, book.add_format(BOLD))
        tab.write_row(1, 0, ["Spark", "Plain"])
        styled = [book.add_format(part) if isinstance(part, dict) else part for part in parts]
        tab.write_rich_string(1, column, *styled, book.add_format(cell or {}))

    return written(fill)


def loaded(folder, data, text="[rules]", file="Cards.xlsx"):
    code = script(
        shape("TextBox", x=5, y=5, width=50, height=70, size=5, text=text), columns=COLUMNS
    )
    return cardloom.load(write(folder, {"deck.goblin": code, file: data}))


def printed(project):
    return project.cards[0].front[0].text


def ods(cells, styles="", **files):
    names = {name: name for name in ("office", "style", "table", "text")}
    names |= {"draw": "drawing", "fo": "xsl-fo-compatible"}
    spaces = " ".join(
        f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in names.items()
    )
    rows = [["<text:p>name</text:p>", "<text:p>rules</text:p>"], cells]
    table = "".join(
        "<table:table-row>"
        + "".join(f"<table:table-cell>{cell}</table:table-cell>" for cell in row)
        + "</table:table-row>"
        for row in rows
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces} xmlns:xlink="http://www.w3.org/1999/xlink">'
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            f'<office:body><office:spreadsheet><table:table table:name="Cards">{table}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
        for name, data in files.items():
            archive.writestr(f"Pictures/{name}.png", data)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ((BOLD, "Swift.", " Deal ", STRUCK, "3", "2"), "{b}Swift.{/b} Deal {s}3{/s}2"),
        (("a", {"italic": True, "underline": 1}, "b"), "a{u}{i}b{/i}{/u}"),
        (("x", {"font_script": 1}, "2", {"font_script": 2}, "n"), "x{sup}2{/sup}{sub}n{/sub}"),
        (("a", {"font_color": "#CC0000"}, "b"), "a{color:#cc0000}b{/color}"),
        (("a", {"theme": 4}, "b"), "a{color:#4f81bd}b{/color}"),
        (("a", {"font_color": "#202122", "font_size": 20}, "b"), "ab"),
        (("Pay {HEA", BOLD, "RTS} {", "now"), "Pay {HEARTS}{b} {{{/b}now"),
    ],
)
def test_formatting_is_printed(tmp_path, parts, expected):
    project = loaded(tmp_path, rich(*parts))
    assert (printed(project), project.problems) == (expected, ())


def test_a_style_of_the_whole_cell_is_not_printed(tmp_path):
    data = rich("All ", BOLD | {"italic": True}, "bold", cell=BOLD)
    assert printed(loaded(tmp_path, data)) == "All {i}bold{/i}"
    # Excel gives the cell the style of its first word.
    data = rich("Swift.", {"bold": False}, " Go.", cell=BOLD)
    assert printed(loaded(tmp_path, data)) == "{b}Swift.{/b} Go."


@pytest.mark.parametrize("struck", ['style="solid"', 'type="single"'])
def test_formatting_in_ods(tmp_path, struck):
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {properties}/></style:style>'
        for name, properties in {
            "T1": f"style:text-line-through-{struck}",
            "T2": 'fo:font-weight="bold" fo:color="#C9211E" style:text-position="super 58%"',
        }.items()
    )
    rules = (
        '<text:p>Deal <text:span text:style-name="T1">3</text:span>2</text:p>'
        '<text:p><text:span text:style-name="T2">x</text:span></text:p>'
    )
    project = loaded(tmp_path, ods(["<text:p>Spark</text:p>", rules], styles), file="Cards.ods")
    assert printed(project) == "Deal {s}3{/s}2\n{color:#c9211e}{sup}{b}x{/b}{/sup}{/color}"


def test_names_keys_and_comparisons_see_plain_text(tmp_path):
    data = rich(BOLD, "Night", " Owl", column=0)
    project = loaded(tmp_path, data, 'if [name] == "Night Owl" then "Hi [name]" else "no"')
    (card,) = project.cards
    assert (card.name, card.key, card.cells["name"]) == ("Night Owl",) * 3
    assert printed(project) == "Hi {b}Night{/b} Owl"


@pytest.mark.parametrize(
    ("text", "expected", "codes"),
    [
        ("upper([rules])", "DEAL {s}3{/s}2", []),
        ('replace([rules], "Deal", "Do")', "Do {s}3{/s}2", []),
        ('replace([rules], "32", "x")', "Deal x", ["S004"]),
        ('replace("X!", "X", [rules])', "Deal 32!", ["S004"]),
    ],
)
def test_functions_keep_formatting_or_say_so(tmp_path, text, expected, codes):
    project = loaded(tmp_path, rich("Deal ", STRUCK, "3", "2"), text)
    assert (printed(project), [p.code for p in project.problems]) == (expected, codes)


def test_a_number_leaves_out_what_is_struck_and_ignores_the_rest():
    header = ("name", "mana_cost")
    rows, problems = read(rich(STRUCK, "3", "2", header=header))
    assert (rows, places(problems)) == ([("Spark", "2")], [("S004", 2, "mana_cost")])
    assert read(rich(BOLD, "1", "2", header=header)) == ([("Spark", "12")], ())


@given(st.lists(st.tuples(st.text("{}ab/ ", max_size=5), st.booleans()), max_size=5))
def test_formatting_changes_no_letter(pieces):
    def letters(text):
        return "".join(each.value for each in read_runs(text, (), Names((), ()))[0])

    pieces = [*pieces, (".}", False)]
    runs = [Run("text", text, Style(italic=italic)) for text, italic in pieces]
    assert letters(runs_as_markup(runs)) == letters("".join(text for text, _ in pieces))


def with_art(place):
    def fill(_, tab):
        tab.write_row(0, 0, ["name", "rules"])
        tab.set_column(1, 1, 20)
        for row, (name, data) in enumerate({"Fire": RED, "Ice": BLUE}.items(), 1):
            tab.write(row, 0, name)
            tab.set_row(row, 60)
            place(tab, row, {"image_data": io.BytesIO(data), "x_scale": 0.1, "y_scale": 0.1})

    return written(fill)


def in_cell(tab, row, image):
    tab.embed_image(row, 1, "art.png", image)


def over_cell(tab, row, image):
    tab.insert_image(row, 1, "art.png", image)


def by_hand(tab, row, image):
    """Starting a little above and to the left of its cell."""
    offsets = {"x_offset": 62, "y_offset": 18 if row == 1 else 78}
    tab.insert_image(row - 1, 0, "art.png", image | offsets)


def art_project(folder, data, src="[rules]", file="Cards.xlsx"):
    code = script(shape("Image", x=0, y=0, width=60, height=60, src=src), columns=COLUMNS)
    return write(folder, {"deck.goblin": code, file: data})


def colors(path):
    built = cardloom.load(path).build(paper="card", backs="none", bleed=0)
    assert [p for p in built.problems if p.code[0] in "SDF" or p.code == "P004"] == []
    return [page.getpixel((300, 300)) for page in page_images(built.path)]


@pytest.mark.parametrize("place", [in_cell, over_cell, by_hand])
def test_pictures_are_printed(tmp_path, place):
    assert colors(art_project(tmp_path, with_art(place))) == [(255, 0, 0), (0, 0, 255)]


def test_a_picture_in_ods(tmp_path):
    frame = '<draw:frame><draw:image xlink:href="Pictures/red.png"/></draw:frame>'
    data = ods(["<text:p>Fire</text:p>", frame], red=RED)
    assert colors(art_project(tmp_path, data, '"asset:[rules]"', "Cards.ods")) == [(255, 0, 0)]


def test_a_text_shows_a_picture_in_its_line(tmp_path):
    project = loaded(tmp_path, with_art(in_cell), '"Pay [rules]"')
    assert [each.kind for each in project.cards[0].front[0].runs] == ["text", "asset"]


def test_pictures_and_formatting_survive_a_bundle(tmp_path):
    art, words = art_project(tmp_path / "art", with_art(in_cell)), tmp_path / "words"
    loaded(words, rich("Deal ", STRUCK, "3", "2"))
    for folder in (art, words):
        assert run("build", folder, "-o", f"{folder}.cardgoblin.json").exit_code == 0
        assert run("import", f"{folder}.cardgoblin.json", f"{folder}-again").exit_code == 0
    for ending in (".cardgoblin.json", "-again"):
        assert colors(f"{art}{ending}") == [(255, 0, 0), (0, 0, 255)]
        assert printed(cardloom.load(f"{words}{ending}")) == "Deal {s}3{/s}2"


def test_a_picture_over_text_is_left_out_with_a_warning():
    def fill(_, tab):
        tab.write_row(0, 0, ["name", "mana_cost"])
        tab.write_row(1, 0, ["Imp", 1])
        for row in (1, 9):
            tab.insert_image(row, 0, "art.png", {"image_data": io.BytesIO(RED)})

    rows, problems = read(written(fill))
    assert (rows, places(problems)) == ([("Imp", "1")], [("S004", 2, "name")])


@pytest.mark.parametrize(
    ("formula", "source"),
    [
        ('_xlfn.IMAGE("https://example.com/a.png", "Imp")', "https://example.com/a.png"),
        (
            'IFERROR(__xludf.DUMMYFUNCTION("IMAGE(""https://example.com/a"")"),"")',
            "https://example.com/a",
        ),
        ("IMAGE($C2)", "https://example.com/c.png"),
        ('IMAGE("https://example.com/" & B2)', ""),
    ],
)
def test_the_image_function_gives_its_address_or_a_reason(formula, source):
    def fill(_, tab):
        tab.write_row(0, 0, ["name", "mana_cost"])
        tab.write_formula(1, 0, formula, None, "#VALUE!")
        tab.write_row(1, 1, [1, "https://example.com/c.png"])

    rows, problems = read(written(fill))
    assert rows == [(source, "1")]
    assert ["shows a picture" in p.message for p in problems] == ([] if source else [True])


def test_an_imported_draft_prints_cells_as_they_are_shown(tmp_path):
    def fill(book, tab):
        tab.write_row(0, 0, ["Name", "Bonus", "Rules", "Art"])
        for row, data in enumerate((RED, BLUE), 1):
            tab.write(row, 0, f"Imp {row}")
            tab.write(row, 1, row - 1, book.add_format({"num_format": "0;-0;;@"}))
            tab.write_rich_string(row, 2, "Deal ", book.add_format(STRUCK), "3", "2 damage.")
            tab.embed_image(row, 3, "art.png", {"image_data": io.BytesIO(data)})

    write(tmp_path, {"cards.xlsx": written(fill)})
    assert run("import", tmp_path / "cards.xlsx", tmp_path / "draft").exit_code == 0
    project = cardloom.load(tmp_path / "draft")
    assert [card.cells["bonus"] for card in project.cards] == ["", "1"]
    page = page_images(project.build(paper="card", backs="none").path)[0]
    assert (255, 0, 0) in {color for _, color in page.getcolors(2**24)}
    assert "Deal {s}3{/s}2 damage." in repr(project.cards[0].front)


def test_pictures_that_are_centred_in_tall_rows_stay_in_them():
    def fill(_, tab):
        tab.write_row(0, 0, ["name", "art"])
        for row, data in enumerate([RED, BLUE, RED], 1):
            tab.write(row, 0, f"Imp {row}")
            tab.set_row(row, 150)
            image = {"image_data": io.BytesIO(data), "x_scale": 0.1, "y_scale": 0.1}
            tab.insert_image(row, 1, "art.png", image | {"y_offset": 70})

    ((_, _, grid),) = read_tabs(written(fill), "Cards.xlsx")
    first, second, third = grid.column(1, 1)
    assert first.startswith("asset:")
    assert first == third != second
