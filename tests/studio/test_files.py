"""The files are the truth, and no edit is lost."""

import threading
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.pictures.test_downloads import Handler, reply
from tests.sheets.reading import saved, workbook
from tests.studio.designer import Designer, serving
from tests.studio.small_deck import BLUE, GREEN, RED, ROWS, SCRIPT
from tests.support import stripes, write


def xlsx(rows):
    return saved(workbook(Cards=[line.split(",") for line in rows.splitlines()]))


def stop(server, designer):
    server.close()
    designer.sees("The studio is not running.")


def test_saves_in_other_programs_show(studio, folder):
    designer = studio()
    designer.sees_color("Wolf", RED)
    write(folder, {"Cards.csv": ROWS.replace("#aa0000", "#0000aa")})
    expect(designer.cell(1, 4)).to_have_text("#0000aa")
    designer.sees_color("Wolf", BLUE)

    image = '  Image:\n    x: 5\n    y: 9\n    width: 10\n    height: 10\n    src: "asset:art"\n'
    write(folder, {"assets/art.png": stripes(GREEN), "deck.goblin": SCRIPT + image})
    designer.sees_color("Wolf", GREEN)
    expect(designer.script).to_contain_text("asset:art")
    write(folder, {"assets/art.png": stripes(RED)})
    designer.sees_color("Wolf", RED)


@pytest.mark.parametrize(
    ("encoding", "separator", "ending"),
    [("cp1252", ";", "\r\n"), ("utf-16", "\t", "\r\n"), ("utf-8-sig", ",", "\n")],
)
def test_a_csv_keeps_its_form_and_its_other_columns(studio, folder, encoding, separator, ending):
    def saved(name):
        lines = [
            "Ma première série||||",
            "notes|Cost|name|kind|paint",
            f"déjà vu|1|{name}|Beast|#aa0000",
            "007|2|Château|Spell|#006600",
        ]
        return "".join(line.replace("|", separator) + ending for line in lines).encode(encoding)

    designer = studio({"Cards.csv": saved("Épée")})
    designer.enter(1, 3, "Bête")
    designer.sees_file(folder / "Cards.csv", saved("Bête"))


def test_text_that_the_encoding_cannot_hold_is_kept_as_utf8(studio, folder):
    rows = ROWS.replace("Bear", "Bête à cornes")
    designer = studio({"Cards.csv": rows.encode("cp1252")})
    designer.enter(1, 1, "Волк")
    designer.sees("is now UTF-8")
    designer.sees_file(folder / "Cards.csv", rows.replace("Wolf", "Волк").encode("utf-8-sig"))


def test_a_script_keeps_its_line_endings(studio, folder):
    script = SCRIPT.replace("\n", "\r\n")
    designer = studio({"deck.goblin": script})
    designer.replace("size: 2", "size: 3")
    designer.sees_file(folder / "deck.goblin", script.replace("size: 2", "size: 3"))


def test_a_workbook_is_read_only_and_followed(studio, folder):
    (folder / "Cards.csv").unlink()
    designer = studio({"Cards.xlsx": xlsx(ROWS)})
    designer.sees("Follows Cards.xlsx")
    designer.enter(1, 1, "Cat")
    designer.paste("Cat")
    designer.press("Delete")
    expect(designer.cell(1, 1)).to_have_text("Wolf")
    write(folder, {"Cards.xlsx": xlsx(ROWS.replace("Wolf", "Lynx"))})
    expect(designer.cell(1, 1)).to_have_text("Lynx")
    expect(designer.card("Lynx")).to_be_visible()
    assert sorted(path.name for path in folder.iterdir()) == ["Cards.xlsx", "deck.goblin"]


def test_an_online_sheet_is_read_only_and_followed(studio, monkeypatch):
    monkeypatch.setattr("cardloom.server.studio.studio.ONLINE_SHEET_SECONDS", 0.2)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as site:
        site.asked, site.answers = [], {"/rows": reply(ROWS.replace("Wolf", "Lynx").encode())}
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        settings = f'[sheets]\nCards = "http://127.0.0.1:{site.server_port}/rows"'
        designer = studio({"cardloom.toml": settings}, allow_private_hosts=True)
        designer.sees("Follows the online sheet")
        expect(designer.cell(1, 1)).to_have_text("Lynx")
        site.answers["/rows"] = reply(ROWS.replace("Wolf", "Puma").encode())
        designer.sees_color("Puma", RED)

        site.answers["/rows"] = reply(status="403 Forbidden")
        expect(designer.status).not_to_contain_text("No problems")
        expect(designer.cell(1, 1)).to_have_text("Puma")
        site.shutdown()


def test_typing_while_the_studio_is_down_merges_with_an_outside_save(studio, server, folder):
    designer = studio()
    stop(server, designer)
    designer.enter(1, 1, "Lynx")
    designer.replace("size: 2", "size: 3")
    expect(designer.status).to_contain_text("Not saved")
    theirs = ROWS.replace("Beast,1", "Beast,9") + "Mist,Spell,4,#000000\n"
    write(folder, {"Cards.csv": theirs})

    server.enter_context(serving(folder))
    designer.sees_file(folder / "Cards.csv", theirs.replace("Wolf", "Lynx"))
    designer.sees_file(folder / "deck.goblin", SCRIPT.replace("size: 2", "size: 3"))
    designer.sees_color("Lynx", RED)


def test_unsaved_typing_outlives_its_tab(studio, server, folder):
    designer = studio()
    stop(server, designer)
    designer.enter(1, 1, "Lynx")
    designer.page.close()
    studio().sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "Lynx"))


@pytest.mark.parametrize(("choice", "name"), [("Keep mine", "Lynx"), ("Take the file's", "Puma")])
def test_a_clash_with_an_outside_save_is_the_designers_to_settle(
    studio, server, folder, choice, name
):
    designer = studio()
    stop(server, designer)
    designer.enter(1, 1, "Lynx")
    designer.enter(3, 1, "Zap")
    write(folder, {"Cards.csv": ROWS.replace("Wolf", "Puma")})
    server.enter_context(serving(folder))

    banner = designer.page.get_by_role("alert")
    expect(banner).to_contain_text("You have Lynx where the file has Puma")
    assert (folder / "Cards.csv").read_text("utf-8") == ROWS.replace("Wolf", "Puma")
    designer.button(choice).click()
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", name).replace("Bolt", "Zap"))
    expect(banner).to_be_hidden()


def test_each_of_several_clashes_has_its_own_answer(studio, server, folder):
    designer = studio()
    stop(server, designer)
    designer.enter(1, 3, "7")
    designer.enter(2, 3, "8")
    write(folder, {"Cards.csv": ROWS.replace(",1,", ",4,").replace(",2,", ",5,")})
    server.enter_context(serving(folder))
    designer.sees("(cost of Wolf). 1 more difference")
    designer.button("Keep mine").click()
    designer.sees("You have 8 where the file has 5 (cost of Bear).")
    designer.button("Take the file's").click()
    designer.sees_file(folder / "Cards.csv", ROWS.replace(",1,", ",7,").replace(",2,", ",5,"))


def test_two_tabs_share_edits_and_report_a_clash(studio, context, server, folder):
    first = studio()
    second = Designer(context, first.page.url)
    first.enter(2, 1, "Boar")
    expect(second.cell(2, 1)).to_have_text("Boar")

    stop(server, first)
    second.sees("The studio is not running.")
    first.replace("size: 2", "size: 3")
    second.replace("size: 2", "size: 4")
    server.enter_context(serving(folder))
    first.until(lambda: any(each.button("Keep mine").is_visible() for each in (first, second)))
    late, size = (first, 3) if first.button("Keep mine").is_visible() else (second, 4)
    late.button("Keep mine").click()
    late.sees_file(folder / "deck.goblin", SCRIPT.replace("size: 2", f"size: {size}"))
    for each in (first, second):
        expect(each.script).to_contain_text(f"size: {size}")


def test_typing_stays_with_its_row_and_escape_spares_an_outside_save(studio, folder):
    designer = studio()
    designer.cell(2, 1).click()
    designer.type("Bo")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Bear", "Bo"))
    theirs = ROWS.replace("Wolf", "Mist,Spell,4,#000000\nWolf")
    write(folder, {"Cards.csv": theirs.replace("Bear", "Bo")})
    expect(designer.cell(1, 1)).to_have_text("Mist")
    designer.type("ar")
    designer.sees_file(folder / "Cards.csv", theirs.replace("Bear", "Boar"))
    designer.press("Escape")
    designer.sees_file(folder / "Cards.csv", theirs)


def rename(designer, name):
    designer.page.get_by_label("New name").fill(name)
    designer.press("Enter")


def test_renaming_in_the_sheet_changes_the_script_and_the_data(studio, folder):
    designer = studio()
    designer.page.get_by_role("columnheader", name="cost").dblclick()
    rename(designer, "kind")
    designer.sees("already means something")
    rename(designer, "price")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("cost", "price"))

    designer.button("Rename the sheet").click()
    rename(designer, "Beasts")
    designer.sees_file(folder / "Beasts.csv", ROWS.replace("cost", "price"))
    script = SCRIPT.replace("cost", "price").replace("Cards", "Beasts")
    designer.sees_file(folder / "deck.goblin", script)
    assert not (folder / "Cards.csv").exists()
    designer.enter(1, 1, "Lynx")
    expect(designer.card("Lynx")).to_be_visible()


def test_data_follows_a_rename_that_is_typed_but_not_one_from_outside(studio, folder):
    designer = studio()
    designer.replace("column cost", "column price")
    designer.sees("Stale")
    designer.replace("[cost]", "[price]")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("cost", "price"))
    expect(designer.status).to_contain_text("No problems")

    write(folder, {"deck.goblin": SCRIPT.replace("cost", "power")})
    expect(designer.page.get_by_role("columnheader", name="power")).to_be_visible()
    assert (folder / "Cards.csv").read_text("utf-8") == ROWS.replace("cost", "price")
