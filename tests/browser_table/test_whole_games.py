from playwright.sync_api import expect

from tests.browser_table.driving import UPRIGHT
from tests.browser_table.games import Ladder
from tests.table.freecell_lines import WINNABLE, drags


def test_freecell_is_won_by_drags_that_wait_for_nothing(play):
    deal = min(WINNABLE, key=lambda deal: len(deal["moves"]))
    screen = play("freecell", seed=str(deal["deal"]), options={"autoplay": "off"}, moving=True)
    line = list(drags(deal))
    for source, target in line:
        screen.drag(source, target)
    screen.expect_text("You won")
    screen.expect_text(f"in {len(line)} moves")
    screen.button("Play again").click()
    expect(screen.cards("column1")).to_have_count(7)
    expect(screen.page.get_by_text("You won")).to_have_count(0)


def test_a_game_is_won_by_keys_alone(play):
    screen = play(Ladder)
    status = screen.page.locator("[aria-live]")

    def press(keys):
        for key in keys.split():
            screen.page.keyboard.press(key)

    press("ArrowDown ArrowDown ArrowUp Enter")
    expect(status).to_have_text("Picked up 3 of spades. It can go to right.")
    press("ArrowRight Space")
    screen.expect_cards("right", ["3 of spades", "2 of spades"])
    press("u")
    screen.expect_cards("right", [])
    press("Control+y ArrowLeft d")
    screen.expect_cards("home", ["ace of spades"])
    press("ArrowRight Enter t Enter")
    screen.expect_moves(3)
    press("Tab Tab Enter t Enter")
    screen.expect_moves(4)
    press("Shift+Tab Shift+Tab Enter ArrowDown d")
    screen.expect_text("You won")


def test_a_game_is_won_by_fingers_alone(play):
    screen = play(Ladder, UPRIGHT, moving=True)
    tap = screen.page.touchscreen.tap
    touch = screen.page.context.new_cdp_session(screen.page)

    def finger(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    finger("touchStart", screen.grip("left", 2))
    expect(screen.page.get_by_alt_text("A close look at ace of spades")).to_be_visible()
    finger("touchEnd")
    finger("touchStart", screen.grip("left", 1))
    finger("touchMove", screen.centre("right"))
    finger("touchEnd")
    for source in "left", "right", "right":
        tap(*screen.grip(source))
        tap(*screen.centre("home"))
        expect(screen.page.locator(".held")).to_have_count(0)
    tap(*screen.centre("stock"))
    screen.expect_cards("left", ["4 of spades"])
    tap(*screen.grip("left"))
    tap(*screen.centre("home"))
    screen.expect_text("You won")
