import json
import re

from playwright.sync_api import expect

from cardloom.games.klondike import Klondike
from cardloom.table import Table
from tests.browser_table.driving import UPRIGHT


def test_no_face_down_card_reaches_the_browser(serve, visit):
    heard, fetched = [], set()

    def hear(frame):
        heard.append(frame)

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", hear))
        page.on("request", lambda request: fetched.add(request.url))

    screen = visit(serve("klondike", seed="7")[0], prepare=listen)
    screen.mouse.click(*screen.centre("stock"))
    screen.expect_moves(1)
    screen.button("Undo").click()
    screen.expect_moves(0)
    screen.page.reload()
    screen.expect_moves(0)
    table = Table(Klondike(), "7")
    seen = {stack.top.name for stack in table.stacks if stack}
    everything = "".join(heard) + screen.page.content()
    assert set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", everything)) == seen
    # Besides those faces: one back, five placeholders, and at most the invitation's code.
    assert len({url for url in fetched if "/pictures/" in url}) <= len(seen) + 6
    assert len(set(re.findall(r"pictures/\w+", everything))) <= len(seen) + 7
    assert screen.piles()["column3"][:2] == ["face down"] * 2


def test_a_reload_resumes_and_a_saved_game_loads(play, tmp_path):
    screen = play("golf")
    screen.mouse.click(*screen.centre("stock"))
    screen.expect_moves(1)
    piles = screen.piles()
    assert "#" not in screen.page.url
    screen.page.reload()
    screen.expect_moves(1)
    assert screen.piles() == piles
    screen.button("New game").click()
    with screen.page.expect_download() as download:
        screen.button("Save").click()
    download.value.save_as(saved := tmp_path / "golf.json")
    screen.button("New game").click()
    screen.button("Deal").click()
    screen.expect_moves(0)
    screen.button("New game").click()
    screen.page.locator("[type=file]").set_input_files(saved)
    screen.expect_moves(1)
    assert screen.piles() == piles
    assert json.loads(saved.read_bytes())


def test_the_list_of_games_gives_rules_and_options(serve, visit):
    screen = visit(serve("golf", "klondike")[0])
    screen.expect_text("Only a king fills an empty column")
    screen.page.get_by_role("radio", name="3").check()
    screen.button("Play Klondike").click()
    screen.stack("stock").click()
    expect(screen.cards("waste")).to_have_count(3)
    screen.button("Rules").click()
    screen.expect_text("Only a king fills an empty column")


def test_two_people_play_durak_while_a_third_watches(serve, visit):
    address, invitation = serve("durak", players=["human", "human"], seed="cardloom")
    host = visit(address)
    expect(host.page.get_by_label("Invitation link")).to_have_value(invitation)
    guest = visit(invitation, UPRIGHT)
    guest.page.get_by_label("Your name").fill("<b>Guest</b>")
    guest.button("Take a seat").click()
    expect(host.page.get_by_role("dialog")).to_contain_text("<b>Guest</b>")
    host.button("Close").click()
    watcher = visit(invitation)
    guest.expect_text("Waiting for Host")
    host.expect_text("Your turn")
    assert guest.piles()["hand0"] == watcher.piles()["hand1"] == ["face down"] * 6

    led = host.piles()["hand0"][1]
    host.lift("hand0", "pair4", depth=4)
    expect(guest.page.locator(".remote")).to_have_attribute("aria-label", "face down")
    host.mouse.up()
    for screen in host, guest, watcher:
        screen.expect_cards("pair1", [led])
    expect(guest.page.locator(".remote")).to_have_count(0)
    expect(watcher.page.get_by_role("complementary")).to_contain_text(led)
    expect(guest.page.locator(".dimmed").first).to_be_visible()

    host.button("Undo").click()
    guest.button("Allow").click()
    for screen in host, guest, watcher:
        screen.expect_cards("pair1", [])
    host.mouse.dblclick(*host.grip("hand0", 4))
    guest.expect_cards("pair1", [led])
    hand = guest.piles()["hand1"]
    guest.page.reload()
    guest.page.locator(".playable").first.tap(position={"x": 6, "y": 6})
    guest.stack("pair1").tap()
    expect(host.cards("hand1")).not_to_have_count(6)
    assert host.piles()["hand1"][0] == "face down" != hand[0]


def test_a_wrong_invitation_says_so(serve, visit):
    invitation = serve("durak", players=["human", "human"])[1]
    visit(invitation[:-4] + "0000").expect_text("There is no such table here")
