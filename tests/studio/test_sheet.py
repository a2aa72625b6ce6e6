from playwright.sync_api import expect

from cardloom.sheets.cells import _TRUE
from tests.studio.small_deck import BLUE, ROWS, SCRIPT

HEADER, WOLF, BEAR, BOLT = ROWS.splitlines(keepends=True)


def test_the_keyboard_moves_chooses_cases_and_breaks_lines(studio, folder):
    designer = studio()
    designer.cell(1, 1).click()
    designer.press("ArrowDown")
    designer.type("Big")
    designer.press("Shift+Enter")
    for text, key in [("Bear", "Tab"), ("sp", "Tab"), ("7", "Enter")]:
        designer.type(text)
        designer.press(key)
    row = '"Big\nBear",Spell,7,#006600\n'
    designer.sees_file(folder / "Cards.csv", HEADER + WOLF + row + BOLT)


def test_an_enum_has_a_drop_down(studio, folder):
    designer = studio()
    designer.cell(1, 2).locator(".opens").click()
    expect(designer.page.get_by_role("option")).to_have_text(["Beast", "Spell"])
    designer.page.get_by_role("option", name="Spell").click()
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf,Beast", "Wolf,Spell"))


def test_a_bad_cell_is_marked_and_spoils_only_its_card(studio):
    designer = studio()
    designer.enter(2, 3, "lots")
    expect(designer.cell(2, 3)).to_have_attribute("aria-invalid", "true")
    designer.cell(2, 3).click()
    expect(designer.page.locator(".sheet .reason")).to_contain_text("lots")
    expect(designer.page.locator(".placeholder")).to_contain_text(["lots"])
    expect(designer.status).to_contain_text("1 error")
    designer.sees_color("Bolt", BLUE)


def test_rows_are_moved_copied_removed_and_restored(studio, folder):
    designer = studio()
    designer.cell(1, 1).click()
    for button, rows in [
        ("Move the rows down", [BEAR, WOLF, BOLT]),
        ("Duplicate the rows", [BEAR, WOLF, WOLF, BOLT]),
        ("Undo", [BEAR, WOLF, BOLT]),
        ("Remove the rows", [BEAR, WOLF]),
        ("Undo", [BEAR, WOLF, BOLT]),
        ("Undo", [WOLF, BEAR, BOLT]),
        ("Redo", [BEAR, WOLF, BOLT]),
    ]:
        designer.button(button).click()
        designer.sees_file(folder / "Cards.csv", "".join([HEADER, *rows]))

    numbers = designer.page.get_by_role("rowheader")
    numbers.nth(2).drag_to(numbers.nth(0))
    designer.sees_file(folder / "Cards.csv", HEADER + BOLT + BEAR + WOLF)
    designer.button("Add a row").click()
    designer.type("Mist\n")
    designer.sees_file(folder / "Cards.csv", HEADER + BOLT + "Mist,,,\n" + BEAR + WOLF)


def test_cells_go_to_and_from_a_spreadsheet(studio, folder):
    designer = studio()
    block = '"Draw 2, then\nsay ""go"""\tSpell\t007\n<b>&\tBeast\t5'
    designer.cell(2, 1).click()
    designer.paste(f"name\tkind\tcost\n{block}\n".replace("\n", "\r\n"))
    rows = '"Draw 2, then\nsay ""go""",Spell,007,#006600\n<b>&,Beast,5,#0000aa\n'
    designer.sees_file(folder / "Cards.csv", HEADER + WOLF + rows)
    expect(designer.cell(3, 1)).to_have_text("<b>&")
    assert designer.copy() == block
    designer.press("ControlOrMeta+z")
    designer.sees_file(folder / "Cards.csv", ROWS)


def test_a_sheet_with_no_file_gets_one(studio, folder):
    (folder / "Cards.csv").unlink()
    designer = studio()
    designer.cell(1, 1).click()
    designer.paste("Bolt\tSpell\t3\t#0000aa")
    designer.sees_color("Bolt", BLUE)
    assert (folder / "Cards.csv").read_text("utf-8-sig").split() == (HEADER + BOLT).split()


def test_a_box_is_ticked_for_each_word_that_prints_as_true(studio):
    words = _TRUE.upper().split()
    designer = studio(
        {
            "deck.goblin": SCRIPT.replace("cost: Number", "cost: Bool").replace(" [cost]", ""),
            "Cards.csv": HEADER + "".join(f"Imp,Beast,{word},red\n" for word in ["no", *words]),
        }
    )
    designer.page.get_by_role("group", name="Panes").get_by_text("Cards").click()
    expect(designer.page.locator(".tick")).to_have_count(len(words) + 1)
    expect(designer.page.locator(".tick.ticked")).to_have_count(len(words))


def test_escape_takes_back_only_the_typing(studio, folder):
    designer = studio()
    designer.enter(1, 1, "Lynx")
    for typed in "2", "77":
        designer.cell(2, 3).click()
        designer.type(typed)
        designer.press("Escape")
    designer.enter(3, 1, "Zap")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "Lynx").replace("Bolt", "Zap"))
