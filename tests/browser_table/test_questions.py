import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import DESKTOP, SIDEWAYS, UPRIGHT
from tests.browser_table.games import Catalogue
from tests.table.council import Council


def question(screen):
    return screen.page.get_by_role("region", name="Question")


def expect_lit(screen, mark, names):
    """The marks follow the server's answer, which comes after its scene."""
    lit = screen.page.locator(f".board .{mark}")
    expect(lit).to_have_count(len(names))
    assert lit.evaluate_all("all => all.map((each) => each.ariaLabel)") == names


@pytest.mark.parametrize("device", [DESKTOP, UPRIGHT], ids=["desktop", "phone"])
def test_cards_are_lit_picked_and_taken_back(play, device):
    screen = play(Council, device, players=["human", "human"])
    screen.button("Close").click()
    first, second, third = screen.piles()["hand0"]
    screen.button("Swap").click()
    expect(question(screen)).to_have_text("Give two, wwwwww Pick 2")
    expect_lit(screen, "offered", [first, second, third])
    screen.cards("hand0").nth(1).click()
    expect(question(screen)).to_contain_text("1 of 2 picked")
    expect_lit(screen, "picked", [second])
    screen.cards("hand0").nth(1).click()
    expect(question(screen)).to_contain_text("Pick 2")
    screen.cards("hand0").nth(0).focus()
    screen.page.keyboard.press("Enter")
    screen.cards("hand0").nth(2).click()
    screen.expect_text("Waiting for someone to join")
    expect_lit(screen, "offered", [])


def test_covered_and_undrawn_cards_are_picked_in_order_from_a_tray(play):
    screen = play(Council, UPRIGHT, players=["human", "random"])
    screen.button("Dig").click()
    expect(screen.button("Done")).to_be_disabled()
    tray = screen.page.get_by_role("region", name="Cards to pick from")
    for number, name in enumerate(["10 of clubs", "jack of clubs"], 1):
        tray.get_by_role("button", name=name).click()
        expect(tray.get_by_role("button", name=name)).to_have_attribute("data-pick", str(number))
    screen.button("See the table").click()
    expect(tray.locator("img")).to_have_count(0)
    screen.page.reload()
    expect(question(screen)).to_contain_text("2 of 1 to 3 picked")
    screen.button("Done").click()
    screen.expect_text("Got 10 of clubs, jack of clubs")


@pytest.mark.parametrize(
    "device", [DESKTOP, UPRIGHT, SIDEWAYS], ids=["desktop", "phone", "sideways"]
)
def test_a_long_list_scrolls_and_cards_on_no_stack_are_pictured(play, device):
    screen = play(Catalogue, device)
    screen.button("Order").click()
    expect(question(screen)).to_contain_text("120 options")
    for name in ("Item 1", "Item 120"):
        screen.button(name).scroll_into_view_if_needed()
        expect(screen.button(name)).to_be_in_viewport(ratio=0.9)
        expect(screen.button("Done")).to_be_in_viewport(ratio=0.9)
    screen.button("Item 120").click()
    screen.button("Done").click()
    tray = screen.page.get_by_role("region", name="Cards to pick from")
    expect(tray.get_by_role("img", name="jack of clubs")).to_be_visible()
    tray.get_by_role("button", name="queen of hearts").click()
    screen.expect_text("Got Item 120, queen of hearts")


def test_numbers_seats_words_and_piles(play):
    screen = play(Council, players=["human", "random", "random"])
    screen.button("Count").click()
    expect(screen.button("Look at Knight")).to_be_visible()
    # Its second click lands on the next question.
    screen.button("10").dblclick(delay=150)
    expect(question(screen)).to_contain_text("For whom?")
    screen.button("Choose Random bot 3").click()
    screen.button("No").click()
    screen.expect_text("Got 10, 2, False")
    screen.button("Pile").click()
    expect(screen.button("Vault")).to_be_visible()
    expect_lit(screen, "offered", ["heap"])
    screen.stack("heap").click()
    screen.expect_text("Got heap")


def test_a_player_is_a_target_and_changed_numbers_are_marked(play):
    screen = play(Council, players=["human", "random", "random"])
    knight = screen.cards("guard")
    expect(knight.locator(".numbers span")).to_have_text(["2", "3"])
    expect(knight.locator(".lowered, .raised")).to_have_count(0)
    [plate] = screen.boxes('.plate[data-seat="2"]')
    screen.lift("guard", (plate["x"] + 20, plate["y"] + 10))
    expect(screen.page.locator('.plate[data-seat="2"] .hovered')).to_be_visible()
    screen.mouse.up()
    screen.expect_text("Got struck 2")
    expect(knight.locator(".lowered")).to_have_text("2")
    expect(knight).to_have_attribute("aria-description", "attack 2, health 2 (printed 3)")
    knight.click()
    screen.button("Choose Random bot 2").click()
    screen.expect_text("Got struck 1")
    screen.drag("guard", "hand2")
    screen.expect_text("Got struck 2")
    assert screen.piles()["deck0"] == ["face down"]


def test_the_ending_has_each_teams_score(play):
    screen = play(Council, players=["human", "random", "random", "random"])
    screen.button("End").click()
    rows = screen.page.get_by_role("list", name="Scores").get_by_role("listitem")
    expect(rows).to_contain_text(["Host and Random bot 310", "Random bot 2 and Random bot 49"])


def test_a_hand_of_hearts(play):
    screen = play("hearts", seed="1", options={"target": 1})
    for picks in range(3):
        expect(screen.page.locator(".picked")).to_have_count(picks)
        screen.mouse.click(*screen.grip("hand0", picks * 2))
    expect(question(screen)).to_have_count(0)
    for left in range(13, 0, -1):
        expect(screen.cards("hand0")).to_have_count(left)
        screen.page.locator(".board[aria-busy=false] .playable").last.press("Enter")
    scores = screen.page.locator(".scores b")
    expect(scores).to_have_count(4)
    assert sum(map(int, scores.all_inner_texts())) in (26, 78)
