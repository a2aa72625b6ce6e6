"""Whole prototypes at the free table, with a mouse, a phone and a keyboard."""

import math
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import DESKTOP, UPRIGHT, Fingers
from tests.free.projects import BUILDER, BUILDER_ROWS, project
from tests.support import run

COUNT_ACTIONS = """() => {
  const count = () => window.actions++;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, count, true);
}"""


def item(screen, name):
    return screen.page.get_by_role("menuitem", name=name, exact=True)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(screen, start, end):
    screen.mouse.move(*start)
    screen.mouse.down()
    screen.mouse.move(*end)
    screen.mouse.up()


def settled(screen):
    """A dropped piece is pinned until the server has answered."""
    expect(screen.page.locator(".pinned, .dragged")).to_have_count(0)


@pytest.fixture
def gather(serve, visit):
    """A host with a mouse, and guests with the given devices."""

    def gather(folder, *devices):
        address, invitation = serve(str(folder), seed="1")
        screens = [visit(address)]
        for name, device in zip(["South", "West"], devices, strict=False):
            screens.append(guest := visit(invitation, device))
            guest.page.get_by_label("Your name").fill(name)
            guest.button("Take a seat").click()
            expect(guest.button("More")).to_be_visible()
            expect(guest.page.get_by_role("dialog")).to_have_count(0)
        screens[0].button("Close").click()
        for screen in screens:
            screen.wait_for_layout()
            screen.button("My seat").click()
        return screens

    return gather


def test_three_play_four_rounds_of_a_deck_builder_in_two_actions_a_turn(gather, tmp_path):
    screens = gather(project(tmp_path / "deck", BUILDER_ROWS, BUILDER), UPRIGHT, DESKTOP)
    phone, fingers = screens[1], Fingers(screens[1].page)
    labels = phone.boxes("[data-stack^=pile-]:not([data-stack$='0'], [data-stack$='2']) > .label")
    assert all(0 <= box["left"] < box["right"] <= 390 and box["height"] > 12 for box in labels)

    bought = [Counter() for _ in screens]
    for screen in screens:
        screen.page.evaluate(COUNT_ACTIONS)
    for turn in range(12):
        seat, screen = turn % 3, screens[turn % 3]
        slide = fingers.drag if screen is phone else lambda *ends, s=screen: drag(s, *ends)
        expect(screen.page.locator(".status b")).to_have_text("Your turn")
        expect(screen.cards(f"hand{seat}")).to_have_count(5)
        slide(middle(screen.cards(f"hand{seat}").last), screen.centre(f"area{seat}"))
        expect(screen.cards(f"area{seat}")).to_have_count(1)
        screen.page.evaluate("() => { window.actions = 0 }")

        ware = screen.cards("pile-Market").nth(turn % 4)
        bought[seat][ware.get_attribute("aria-label")] += 1
        slide(middle(ware), screen.centre(f"pile-Discard{seat}"))
        screen.button("End turn").click()
        expect(screen.cards(f"area{seat}")).to_have_count(0)
        assert screen.page.evaluate("() => window.actions") == 2

    expect(screens[0].page.locator(".status b")).to_have_text("Your turn")
    log = screens[0].page.get_by_role("complementary").get_by_role("listitem")
    expect(log.filter(has_text="from the Market row")).to_have_count(12)
    for seat, screen in enumerate(screens):
        expect(screen.cards("pile-Stock")).to_have_count(4)
        screen.stack(f"pile-Deck{seat}").locator(".label").click()
        item(screen, "Search").click()
        expect(screen.page.locator(".tray img").first).to_be_attached()
        piles = screen.piles()
        deck = screen.page.locator(".tray img").evaluate_all("all => all.map((img) => img.alt)")
        own = Counter([*deck, *piles[f"hand{seat}"], *piles[f"pile-Discard{seat}"]])
        assert own == Counter(Copper=7, Estate=3) + bought[seat]
        assert (len(piles["pile-Market"]), piles[f"hand{(seat + 1) % 3}"]) == (4, ["face down"] * 5)


def test_two_lay_tiles_and_tokens_on_a_board(gather, tmp_path):
    assert run("new", tmp_path / "box", "--template", "boxed-game").exit_code == 0
    host, phone = gather(tmp_path / "box", UPRIGHT)
    fingers = Fingers(phone.page)

    def on_board(screen, x, y):
        [board] = screen.boxes("[data-stack=board-1]")
        return board["x"] + x * board["width"] / 248, board["y"] + y * board["height"] / 255

    def millimetres(screen, index):
        """A loose piece's centre on the board, and its width."""
        [board] = screen.boxes("[data-stack=board-1]")
        box, scale = screen.boxes("[data-stack=table] > [data-card]")[index], 248 / board["width"]
        x, y = box["x"] + box["width"] / 2 - board["x"], box["y"] + box["height"] / 2 - board["y"]
        return pytest.approx((x * scale, y * scale, box["width"] * scale), abs=0.5)

    def bees(screen, colour):
        return screen.centre(f"pile-Bees/Bee:{colour} bee")

    def wait_for(count):
        for screen in host, phone:
            expect(screen.cards("table")).to_have_count(count)
            settled(screen)

    drag(host, host.centre("pile-Tiles"), on_board(host, 130, 85))
    wait_for(1)
    drag(host, bees(host, "Blue"), on_board(host, 130, 95))
    wait_for(2)
    fingers.drag(phone.centre("pile-Tiles"), on_board(phone, 150, 145))
    wait_for(3)
    fingers.drag(bees(phone, "Teal"), on_board(phone, 24, 226))
    wait_for(4)
    for screen in host, phone:
        lying = [(124, 91, 44), (130, 95, 22), (157.8, 149.5, 44), (19, 231, 22)]
        assert lying == [millimetres(screen, index) for index in range(4)]
        assert "face down" not in screen.piles()["table"]

    # The bee rides on its tile, a hexagon turns by a sixth, and the board stays put.
    drag(host, on_board(host, 110, 88), on_board(host, 76, 107))
    host.page.keyboard.press("e")
    expect(phone.cards("table").nth(2).locator(".body")).to_have_css("rotate", "60deg")
    settled(phone)
    assert [millimetres(phone, n) for n in (2, 3)] == [(90.2, 110.5, 44), (96.2, 114.5, 22)]
    before = host.boxes("[data-stack=board-1]")
    drag(host, on_board(host, 60, 60), on_board(host, 200, 200))
    expect(host.page.get_by_role("toolbar", name="Selection")).to_contain_text("3 selected")
    assert host.boxes("[data-stack=board-1]") == before
    host.page.keyboard.press("g")
    expect(phone.cards("hand0")).to_have_count(5)
    host.page.keyboard.press("u")
    expect(phone.cards("table")).to_have_count(4)

    width = phone.boxes("[data-stack=board-1]")[0]["width"]
    fingers.down((150, 250), (200, 250))
    fingers.move((125, 250), (225, 250))
    fingers.up()
    phone.page.wait_for_function(
        "(least) => document.querySelector('[data-stack=board-1]').getBoundingClientRect().width"
        " > least",
        arg=width * 1.9,
    )


def test_piles_selections_pointers_labels_and_chat(gather, tmp_path):
    host, phone = gather(project(tmp_path / "deck"), UPRIGHT)
    fingers, hand = Fingers(phone.page), phone.piles()["hand1"]
    fingers.drag(middle(phone.cards("hand1").last), phone.grip("hand1", 2))
    phone.expect_cards("hand1", [hand[2], *hand[:2]])
    settled(phone)
    fingers.down(middle(phone.cards("hand1").first))
    expect(phone.page.locator(".selected")).to_have_count(1)
    fingers.up(after=1)
    phone.cards("hand1").last.tap()
    phone.button("Actions").tap()
    item(phone, "Play").tap()
    host.expect_cards("area1", [hand[2], hand[1]])

    host.button("Fit all").click()
    drag(host, middle(host.cards("area1").last), middle(host.cards("area1").first))
    phone.expect_cards("made-1", [hand[2], hand[1]])
    settled(host)
    drag(host, middle(host.stack("made-1").locator(".label")), host.centre("discard"))
    phone.expect_cards("discard", [hand[2], hand[1]])
    expect(phone.stack("made-1")).to_have_count(0)

    host.mouse.click(*host.centre("table"), button="right")
    item(host, "Add a label…").click()
    host.page.get_by_role("dialog").get_by_role("textbox").fill("<i>Trash</i>")
    host.button("Add a label").click()
    expect(phone.stack("made-2")).to_have_text("<i>Trash</i>")
    expect(host.page.get_by_role("dialog")).to_have_count(0)
    host.mouse.move(*host.centre("draw"))
    expect(phone.page.locator(".pointer")).to_have_attribute("data-name", "Host")
    phone.page.evaluate(
        "() => new MutationObserver(() => { window.pinged ||= !!document.querySelector('.ping') })"
        ".observe(document.body, { childList: true, subtree: true })"
    )
    host.page.keyboard.press("i")
    phone.page.wait_for_function("() => window.pinged")
    host.page.get_by_label("Chat").fill("<b>Your go</b>")
    host.page.keyboard.press("Enter")
    phone.button("Log").tap()
    expect(phone.page.get_by_role("complementary")).to_contain_text("Host: “<b>Your go</b>”")


def test_a_key_plays_from_a_bag_and_a_loose_piece_shows_that_it_will_pile(play, tmp_path):
    bag = "[[table.piles]]\nname = 'Bag'\nwhere = { kind = 'Spell' }\nbag = true"
    screen = play(str(project(tmp_path / "deck", toml=bag)), players=["human"])
    for count in 1, 2:
        screen.stack("pile-Bag").focus()
        screen.page.keyboard.press("p")
        expect(screen.cards("area0")).to_have_count(count)
    screen.mouse.move(*middle(screen.cards("area0").last))
    screen.mouse.down()
    screen.mouse.move(*middle(screen.cards("area0").first))
    expect(screen.page.locator(".snap.piling")).to_be_visible()
    screen.mouse.up()
    expect(screen.cards("made-1")).to_have_count(2)


def test_input_that_outruns_the_server_all_counts(play, tmp_path):
    screen = play(str(project(tmp_path / "deck")), players=["human"], wired=True)
    screen.button("Fit all").click()
    hand, press = screen.piles()["hand0"], screen.page.keyboard.press
    x, y = screen.centre("table")
    screen.wire.hold()
    drag(screen, middle(screen.cards("hand0").last), (x, y))
    drag(screen, middle(screen.cards("hand0").first), (x, y))
    for place in -150, 150:
        drag(screen, screen.centre("draw"), (x + place, y))
    press("f")
    screen.wire.release()
    screen.expect_cards("made-1", [hand[2], hand[0]])
    expect(screen.cards("table")).to_have_count(2)
    expect(screen.cards("table").last).not_to_have_attribute("aria-label", "face down")
    assert screen.piles()["table"][0] == "face down"

    # Keys alone: select the pile and a card, slide both, and zoom.
    for stack in "made-1", "table":
        screen.stack(stack).focus()
        screen.mouse.move(0, 0)
        press(" ")
    before = [screen.centre("made-1"), middle(screen.cards("table").last)]
    press("Shift+ArrowDown")
    expect(screen.page.locator(".pinned")).to_have_count(0)
    after = [screen.centre("made-1"), middle(screen.cards("table").last)]
    pile, card = (now[1] - then[1] for then, now in zip(before, after, strict=True))
    assert pile == pytest.approx(card, abs=0.5)
    assert pile > 5
    press("z")
    zoomed = math.dist(screen.centre("made-1"), middle(screen.cards("table").last))
    assert zoomed == pytest.approx(1.3 * math.dist(*after), abs=1)
