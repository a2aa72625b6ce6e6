"""Forms, endings and messages: each acts once, says why not, and leaves a way on."""

from playwright.sync_api import expect

from cardloom.bots import hint
from cardloom.games.durak import Durak
from cardloom.table import Game, Option, Stack, Table
from tests.browser_table.driving import UPRIGHT
from tests.free.projects import project
from tests.rooms.test_advice import Circles


class Numbered(Game):
    deal_number = Option(1)

    def stacks(self):
        yield Stack("pile")


def sent(screen, kind):
    return [message for message in screen.wire.sent if message["type"] == kind]


def record_notices(screen):
    """A notice goes after a moment, so each one is kept as it comes."""
    screen.page.evaluate(
        """() => new MutationObserver((changes) => document.body.dataset.said +=
            changes.map((each) => each.target.textContent)
        ).observe(document.querySelector(".notices"), { childList: true })"""
    )


def expect_notice(screen, words):
    screen.page.wait_for_function(
        "(words) => document.body.dataset.said?.includes(words)", arg=words
    )


def test_a_note_is_pinned_once_however_it_is_pressed(play, tmp_path):
    screen = play(
        str(project(tmp_path / "deck", toml="[table]\nseats = 1\n[[table.deal]]")), wired=True
    )
    screen.button("Note").click()
    screen.page.get_by_role("textbox", name="Note").fill("Dull")
    screen.wire.hold()
    screen.button("Pin it").dblclick()
    screen.button("Pin it").press("Enter")
    screen.wire.release()
    expect(screen.page.get_by_role("dialog")).to_have_count(0)
    assert len(sent(screen, "note")) == 1


def test_a_bad_deal_number_leaves_the_form_open(play):
    screen = play(Numbered, wired=True)
    screen.button("New game").click()
    screen.page.get_by_label("Deal number").fill("ten")
    screen.button("Deal").click()
    form = screen.page.get_by_role("dialog")
    expect(form).to_contain_text("Deal number must be a whole number, not “ten”.")
    screen.page.get_by_label("Deal number").fill("10")
    screen.button("Deal").dblclick()
    expect(form).to_have_count(0)
    assert len(sent(screen, "deal")) == 2


def test_a_stuck_solitaire_ends_and_the_list_opens_what_is_chosen(serve, visit):
    screen = visit(serve(Circles, "klondike")[0])
    screen.button("Play Circles").click()
    for count in (1, 2):
        screen.stack("stock").click()
        screen.expect_moves(count)
    screen.expect_text("No way on")
    screen.button("Replay this deal").click()
    screen.expect_moves(0)

    games = screen.page.url.partition("?")[0]
    for draw in (3, 1):
        screen.page.goto(games)
        screen.page.get_by_role("radio", name=str(draw)).check()
        screen.button("Play Klondike").click()
        screen.stack("stock").click()
        expect(screen.cards("waste")).to_have_count(draw)
    screen.page.goto(games)
    screen.page.get_by_role("link").filter(has_text="Draw 3").click()
    expect(screen.cards("waste")).to_have_count(3)


def test_a_guest_is_asked_again_told_why_and_offered_another_game(serve, visit):
    address, invitation = serve("durak", players=["human", "human"], seed="cardloom")
    host, guest = visit(address), visit(invitation, UPRIGHT)
    table = Table(Durak(), "cardloom")
    host.button("Close").click()
    guest.page.get_by_label("Your name").fill("Host")
    guest.button("Take a seat").click()
    expect(guest.page.get_by_role("dialog")).to_contain_text("Someone here is already called Host.")
    guest.page.get_by_label("Your name").fill("South")
    guest.button("Take a seat").click()
    guest.expect_text("Waiting for Host")

    record_notices(host)
    host.button("Hint").click()
    expect_notice(host, table.game.describe(table.view(0), hint(table, 0)))
    host.drag("hand0", "pair4", depth=4)
    host.expect_text("Waiting for South")
    record_notices(guest)
    guest.page.locator(".dimmed").last.tap(position={"x": 6, "y": 6})
    expect_notice(guest, "does not beat")

    guest.button("Resign").click()
    guest.button("Yes").click()
    guest.expect_text("You resigned, and are the fool.")
    host.button("Undo").click()
    expect(guest.button("Allow")).to_be_visible()
    host.button("Withdraw").click()
    expect(guest.page.locator(".vote")).to_have_count(0)
    guest.button("Close").click()
    guest.button("Play again").click()
    expect(host.page.locator(".ending")).to_have_count(0)
