from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.playtest.sheets import FAIR, STRONG, project
from tests.support import script, shape

RULES = """
from cardloom.table import Game, Move, Result, Stack

class Highest(Game):
    min_seats, opponent = 2, "random"

    def stacks(self):
        yield Stack("deck", private=True)
        yield from (Stack("hand", owner=seat, private=True) for seat in (0, 1))

    def deal(self, table):
        table["deck"].push(*self.cards)
        table["deck"].shuffle()
        for seat in (0, 1):
            table["deck"].move(table["hand", seat])

    def result(self, table):
        return Result([max((0, 1), key=lambda seat: table["hand", seat].top["power"])])
"""
FILES = {
    "deck.goblin": script(
        shape("Text", x=9, y=9, size=5, text='"[name] [power]"'),
        columns=("name: Text", "power: Number"),
    ),
    "Cards.csv": "name,power\nRat,1\nWolf,2\nDragon,3\n",
}


def start(designer, games):
    designer.button("Playtest").click()
    designer.page.get_by_label("Games").fill(str(games))
    designer.button("Start").click()


def test_each_figure_stands_beside_its_row_and_follows_it(studio, tmp_path):
    designer = studio(FILES | {"game.py": RULES}, tmp_path / "highest")
    start(designer, 200)
    with designer.page.expect_popup() as report:
        designer.page.get_by_text("Open the report").click()
    expect(report.value.locator("figure.strong")).to_contain_text("Dragon")
    designer.button("Close").click()
    expect(designer.cell(1, 4)).to_contain_text("weak -")
    expect(designer.cell(3, 4)).to_contain_text("strong +")
    designer.cell(3, 1).click()
    designer.button("Move the rows up").click()
    expect(designer.cell(2, 4)).to_contain_text("strong +")


def test_figures_outlast_a_restart_and_are_marked_after_an_edit(studio, server, tmp_path):
    folder = tmp_path / "highest"
    designer = studio(FILES | {"game.py": RULES}, folder)
    start(designer, 60)
    designer.sees("Open the report")
    designer.page.close()
    server.close()

    designer = studio(path=folder)
    expect(designer.cell(3, 4)).to_contain_text("+")
    assert "Dragon" in designer.page.request.get(urljoin(designer.page.url, "playtest")).text()
    old = designer.page.get_by_role("columnheader", name="old playtest")
    designer.enter(1, 2, "9")
    expect(old).to_be_visible()
    designer.press("ControlOrMeta+z")
    expect(old).to_be_hidden()


def test_stopping_keeps_the_figures_so_far(studio, tmp_path):
    designer = studio(FILES | {"game.py": RULES}, tmp_path / "highest")
    start(designer, 100_000_000)
    designer.sees("cards stand out")
    designer.button("Stop").click()
    expect(designer.button("Start")).to_be_visible()
    expect(designer.cell(3, 4)).to_contain_text("strong +")


def test_a_sweep_is_drawn_and_balancing_is_applied_by_a_click(studio, tmp_path):
    folder = project(tmp_path / "source", "market", [*FAIR["market"], STRONG["market"]])
    files = {file.name: file.read_text("utf-8") for file in folder.iterdir()}
    files["game.py"] = files["game.py"].replace("edge = Option(False)", "edge = Option(True)")
    designer = studio(files, tmp_path / "stall")
    page, sheet = designer.page, tmp_path / "stall" / "Cards.csv"
    designer.button("Playtest").click()
    page.get_by_label("Games").fill("45")
    designer.button("Sweep").click()
    page.get_by_label("Values").fill("Giant.points=3,9")
    designer.button("Start").click()
    expect(page.locator("dialog figure circle")).to_have_count(2, timeout=180_000)
    designer.button("Balance").click()
    designer.button("Start").click()
    expect(designer.button("Apply the confirmed edits")).to_be_visible(timeout=180_000)
    assert "Giant,3,9," in sheet.read_text("utf-8")
    designer.button("Apply the confirmed edits").click()
    designer.sees("Changed 1 cell in Cards.csv")
    assert "Giant,3,9," not in sheet.read_text("utf-8")


def test_missing_or_broken_rules_are_explained(studio, tmp_path):
    designer = studio(FILES, tmp_path / "highest")
    start(designer, 5)
    designer.sees("need rules to play by")
    (tmp_path / "highest" / "game.py").write_text("def broken(:\n", "utf-8")
    designer.button("Start").click()
    designer.sees("game.py, line 1")
    (tmp_path / "highest" / "game.py").write_text("import os\nos._exit(7)\n", "utf-8")
    designer.button("Start").click()
    designer.sees("the playtest stopped (exit code 7)")


def test_the_figures_never_cover_the_chosen_cell(studio, tmp_path):
    sheet = f"name,remark,power\nRat,{'long ' * 20},1\nWolf,,2\nDragon,,3\n"
    designer = studio(FILES | {"game.py": RULES, "Cards.csv": sheet}, tmp_path / "highest")
    start(designer, 100)
    designer.sees("Open the report")
    designer.button("Close").click()
    designer.page.set_viewport_size({"width": 800, "height": 700})
    designer.cell(1, 1).click()
    for _ in range(2):
        designer.page.keyboard.press("ArrowRight")
    chosen, figure = (designer.cell(1, column).bounding_box() for column in (3, 5))
    assert chosen["x"] + chosen["width"] <= figure["x"] + 1
