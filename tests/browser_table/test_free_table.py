import itertools

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import DESKTOP, SIDEWAYS, UPRIGHT
from tests.free.projects import SPELLS, project, save_rows
from tests.support import page_texts


def item(screen, name):
    return screen.page.get_by_role("menuitem", name=name, exact=True)


@pytest.fixture
def pair(serve, visit):
    """A host with a mouse, and a guest with a phone."""

    def pair(game):
        address, invitation = serve(str(game), seed="1")
        host, guest = visit(address), visit(invitation, UPRIGHT)
        guest.page.get_by_label("Your name").fill("South")
        guest.button("Take a seat").click()
        expect(guest.button("More")).to_be_visible()
        host.button("Close").click()
        return host, guest

    return pair


def share_across(screen):
    [table], [card] = (
        screen.boxes("[data-stack=table]"),
        screen.boxes("[data-stack=table] > [data-card]"),
    )
    return (card["x"] - table["x"]) / (table["width"] - card["width"])


def test_two_browsers_play_edit_and_pin_a_note(pair, tmp_path):
    folder = project(tmp_path / "deck")
    host, guest = pair(folder)
    name = host.piles()["hand0"][-1]
    [table] = host.boxes("[data-stack=table]")
    host.lift("hand0", (table["right"] - 30, table["y"] + 20))
    expect(guest.page.locator(".remote")).to_have_attribute("aria-label", "face down")
    expect(guest.page.locator(".remote")).to_have_attribute("data-dragger", "Host")
    host.mouse.up()
    for screen in host, guest:
        screen.expect_cards("table", [name])
    assert min(share_across(host), share_across(guest)) > 0.9

    guest.stack("draw").tap(position={"x": 20, "y": 20})
    host.expect_cards("hand1", ["face down"] * 4)
    guest.cards("table").tap()
    item(guest, "Rotate right").tap()
    expect(host.cards("table").locator(".body")).to_have_css("rotate", "90deg")
    guest.button("Raise Score").tap()
    expect(host.page.get_by_role("group", name="South").locator("dd")).to_have_text("1")

    guest.cards("table").tap()
    item(guest, "Pin a note…").tap()
    guest.page.get_by_role("textbox").fill("<i>Too cheap</i>")
    guest.button("Pin it").tap()
    host.page.locator(".noted").click()
    expect(host.page.locator(".notes")).to_have_text("South <i>Too cheap</i>")
    host.page.keyboard.press("Escape")

    save_rows(folder, [row.replace(name, "Renamed") for row in SPELLS])
    guest.expect_cards("table", ["Renamed"])
    expect(host.page.get_by_role("complementary")).to_contain_text("is now called Renamed")
    expect(host.page.locator(".noted")).to_have_attribute("aria-label", "Renamed")

    host.stack("draw").locator(".label").click()
    item(host, "Search").click()
    found = host.page.locator(".tray img").nth(1)
    wanted = found.get_attribute("alt")
    found.click()
    item(host, "Take into your hand").click()
    expect(host.cards("hand0").last).to_have_attribute("aria-label", wanted)
    expect(host.page.locator(".tray img")).to_have_count(2)
    assert wanted not in guest.page.content()


def test_a_dragged_card_stays_itself_while_another_is_moved(pair, tmp_path):
    host, guest = pair(project(tmp_path / "deck"))
    names = guest.piles()["hand1"]
    for count in 1, 2:
        guest.cards("hand1").first.tap(position={"x": 6, "y": 6})
        item(guest, "Play face down").tap()
        for screen in host, guest:
            expect(screen.cards("area1")).to_have_count(count)
    host.lift("area1", "hand0")
    guest.drag("area1", "area1", depth=1)
    expect(host.page.locator("[data-stack=area1] > [data-card]").first).to_contain_class("held")
    host.mouse.up()
    expect(host.stack("hand0").get_by_label(names[1])).to_be_visible()


def test_the_keyboard_alone_is_enough(play, tmp_path):
    screen = play(str(project(tmp_path / "deck")), players=["human"])
    press = screen.page.keyboard.press
    screen.stack("draw").focus()
    press("Enter")
    expect(screen.cards("hand0")).to_have_count(4)
    screen.stack("hand0").focus()
    press("ArrowLeft")
    name = screen.piles()["hand0"][2]
    press("Enter")
    for key in ["ArrowDown"] * 4 + ["ArrowRight", "Enter"]:
        press(key)
    screen.expect_cards("table", [name])
    screen.stack("table").focus()
    before = share_across(screen)
    for key in "Shift+ArrowRight", "+", "+", "f":
        press(key)
    screen.expect_cards("table", ["face down"])
    expect(screen.cards("table")).to_have_text("× 2")
    assert share_across(screen) > before
    press("u")
    screen.expect_cards("table", [name])
    press("x")
    screen.expect_cards("discard", [name])


def test_two_browsers_write_dvorak_from_nothing(pair, tmp_path):
    host, guest = pair("dvorak")
    guest.button("Propose a card").tap()
    guest.page.get_by_label("Name").fill("Moon")
    guest.page.get_by_label("Type").select_option("Special rule")
    guest.page.get_by_label("Text").fill("It <b>rises</b>.")
    guest.page.wait_for_function(
        "async () => { const img = document.querySelector('.drafting img');"
        " return img && (await (await fetch(img.src)).text()).includes('rises') }"
    )
    guest.button("Put it to the vote").tap()
    expect(host.page.locator(".tray img")).to_have_attribute("alt", "Moon")
    expect(guest.page.locator(".status b")).to_have_text("Waiting for Host")
    expect(host.page.locator(".status b")).to_have_text("Your turn")
    host.button("Accept").click()
    guest.expect_cards("table", ["Moon"])

    host.cards("table").click()
    item(host, "Propose to").click()
    item(host, "Reword…").click()
    expect(host.page.get_by_label("Text")).to_have_value("It <b>rises</b>.")
    host.page.get_by_label("Name").fill("Sun")
    host.button("Put it to the vote").click()
    guest.button("Accept").tap()
    host.expect_cards("table", ["Sun"])
    host.button("Download").click()
    with host.page.expect_download() as download:
        host.button("Deck as PDF").click()
    download.value.save_as(tmp_path / "deck.pdf")
    assert "It <b>rises</b>." in page_texts(tmp_path / "deck.pdf")[0]


@pytest.mark.parametrize("seats", [2, 8])
def test_no_place_overlaps_another_on_any_screen(serve, visit, tmp_path, seats):
    piles = "".join(f"[[table.piles]]\nname = 'Pile {n}'\n" for n in range(3))
    address = serve(str(project(tmp_path / "deck", toml=piles)), players=["human"] * seats)[0]
    for device in DESKTOP, UPRIGHT, SIDEWAYS:
        screen = visit(address, device)
        screen.button("Fit all").dispatch_event("click")
        screen.page.wait_for_function(
            "() => document.querySelector('[data-stack=hand0]').getBoundingClientRect().bottom"
            " <= document.querySelector('.actions').getBoundingClientRect().top + 1"
        )
        boxes = screen.boxes("[data-stack]:not([data-stack=table])")
        assert all(box["right"] <= device["viewport"]["width"] for box in boxes)
        for a, b in itertools.combinations(boxes, 2):
            apart = [a["left"] - b["right"], b["left"] - a["right"]]
            assert max(*apart, a["top"] - b["bottom"], b["top"] - a["bottom"]) >= 0
