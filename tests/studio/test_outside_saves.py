"""Nothing typed is lost, whatever another program or tab does to the file meanwhile."""

import csv
import random

from playwright.sync_api import expect

from tests.studio.designer import Designer, serving
from tests.studio.small_deck import ROWS, SCRIPT
from tests.support import write


def begin_typing(designer, folder):
    designer.cell(2, 1).click()
    designer.type("Bo")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Bear", "Bo"))
    designer.saved()


def test_typing_outlasts_an_emptied_file_and_a_new_column(studio, folder):
    designer = studio()
    begin_typing(designer, folder)
    write(folder, {"Cards.csv": ""})
    designer.sees("was emptied")
    designer.type("a")
    header, *rows = (f"{n or 'id'},{line}\n" for n, line in enumerate(ROWS.splitlines()))
    theirs = "".join([header, *reversed(rows), "4,Mist,Spell,4,#000000\n"])
    write(folder, {"Cards.csv": theirs.replace("Bear", "Bo")})
    expect(designer.cell(4, 2)).to_have_text("Mist")
    designer.type("r")
    designer.sees_file(folder / "Cards.csv", theirs.replace("Bear", "Boar"))


def test_an_older_copy_is_merged_amid_typing_and_asked_about_after_it(studio, folder):
    designer = studio()
    begin_typing(designer, folder)
    older = ROWS.replace("Spell,3", "Spell,8")
    write(folder, {"Cards.csv": older})
    expect(designer.cell(3, 3)).to_have_text("8")
    designer.type("ar\n")
    designer.sees_file(folder / "Cards.csv", older.replace("Bear", "Boar"))
    designer.saved()

    older = older.replace("Beast,1", "Beast,5")
    write(folder, {"Cards.csv": older})
    designer.button("Put my edits back").click()
    designer.sees_file(folder / "Cards.csv", older.replace("Bear", "Boar"))


def test_undo_takes_back_the_last_act_whole_and_spares_outside_saves(studio, folder):
    designer = studio()
    designer.enter(1, 1, "Lynx")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "Lynx"))
    designer.saved()
    theirs, script = ROWS + "Mist,Spell,4,#000000\n", SCRIPT.replace("size: 2", "size: 3")
    write(folder, {"Cards.csv": theirs.replace("Wolf", "Lynx")})
    expect(designer.cell(4, 1)).to_have_text("Mist")
    designer.page.get_by_role("columnheader", name="cost").dblclick()
    designer.page.get_by_label("New name").fill("price")
    designer.press("Enter")
    expect(designer.page.get_by_role("dialog")).to_be_hidden()
    write(folder, {"deck.goblin": script.replace("cost", "price")})
    expect(designer.script).to_contain_text("size: 3")

    designer.script.press("ControlOrMeta+z")
    designer.sees_file(folder / "deck.goblin", script)
    designer.sees_file(folder / "Cards.csv", theirs.replace("Wolf", "Lynx"))
    designer.script.press("ControlOrMeta+z")
    designer.sees_file(folder / "Cards.csv", theirs)


def test_two_tabs_and_a_program_across_a_restart(studio, context, server, folder):
    """`web/studio/syncing.test.ts` tries far more orders, message by message."""
    chance, path = random.Random(1), folder / "Cards.csv"
    first = studio()
    tabs = [first, Designer(context, first.page.url)]
    typed = {}
    for tab, (row, name) in zip(
        tabs, chance.sample([(1, "Wolf"), (2, "Bear"), (3, "Bolt")], 2), strict=True
    ):
        tab.cell(row, 3).click()
        typed[name] = ""

    def read():
        return list(csv.reader(path.read_text("utf-8").splitlines()))

    def costs():
        header, *rows = read()
        return {row[header.index("name")]: row[header.index("cost")] for row in rows}

    def type_in_both():
        for tab, name in chance.sample(list(zip(tabs, typed, strict=True)), 2):
            tab.type(digit := chance.choice("456789"))
            typed[name] += digit

    expected = costs()
    for turn in range(4):
        type_in_both()
        # A program that writes over a newer file loses what no page can know of.
        first.until(lambda: costs() == expected | typed)
        if turn == 2:
            server.close()
            type_in_both()
        header, *rows = read()
        rows.append([{"name": f"New {turn}", "cost": "0"}.get(title, "") for title in header])
        expected[f"New {turn}"] = "0"
        chance.shuffle(rows)
        at = chance.randrange(len(header))
        lines = ([*row[:at], f"memo{turn}" * (row is header), *row[at:]] for row in (header, *rows))
        write(folder, {"next.txt": "".join(",".join(line) + "\n" for line in lines)})
        (folder / "next.txt").replace(path)
        if turn == 2:
            server.enter_context(serving(folder))
        for tab in tabs:
            expect(tab.page.get_by_role("columnheader", name=f"memo{turn}")).to_be_attached()
    type_in_both()
    first.until(lambda: costs() == expected | typed)


def test_cards_added_in_two_tabs_and_on_disk_while_stopped_are_all_kept(
    studio, context, server, folder
):
    first = studio()
    second = Designer(context, first.page.url)
    expect(second.cell(3, 1)).to_have_text("Bolt")
    server.close()
    for tab, name in (first, "Ant"), (second, "Bee"):
        tab.sees("The studio is not running.")
        tab.enter(4, 1, name)
    write(folder, {"Cards.csv": ROWS + "Mist,Spell,4,#000000\n"})
    server.enter_context(serving(folder))
    lines = sorted([*ROWS.split(), "Ant,,,", "Bee,,,", "Mist,Spell,4,#000000"])
    first.until(lambda: sorted((folder / "Cards.csv").read_text("utf-8").split()) == lines)
