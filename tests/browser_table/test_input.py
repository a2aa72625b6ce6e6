import re

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import UPRIGHT, Fingers
from tests.browser_table.games import Ladder, Skirmish

DEALT = ["ace of spades", "3 of spades", "2 of spades"]


def marked(name):
    return re.compile(rf"\b{name}\b")


def test_a_drag_lights_targets_and_holds_the_table_still(play):
    screen = play(Ladder)
    stacks, (x, y) = screen.boxes("[data-stack]"), screen.grip("left", 1)
    screen.lift("left", (x + 300, y + 20), depth=1)
    assert screen.grip("left", 1) == (x + 300, y + 20)
    assert screen.boxes("[data-stack]") == stacks
    expect(screen.page.locator(".target")).to_have_attribute("data-stack", "right")
    screen.mouse.move(*screen.centre("home"))
    expect(screen.page.locator(".barred")).to_have_attribute("aria-label", "3 of spades")
    screen.mouse.move(*screen.centre("right"))
    expect(screen.stack("right")).to_have_class(marked("hovered"))
    expect(screen.page.locator(".barred")).to_have_count(0)


def test_every_way_of_ending_a_drag_badly_puts_the_cards_back(play):
    screen = play(Ladder, wired=True)
    page, before = screen.page, screen.boxes("[data-card]")
    endings = [
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate("dispatchEvent(new Event('blur'))"),
        lambda: page.evaluate("document.querySelector('.board').releasePointerCapture(1)"),
        lambda: screen.mouse.move(*screen.centre("home")),
        lambda: screen.mouse.move(2, 700),
    ]
    for end in endings:
        screen.lift("left", "right")
        end()
        screen.mouse.up()
        assert screen.boxes("[data-card]") == before
    screen.drag("left", "right", depth=2)
    screen.drag("left", "right")
    screen.expect_moves(1)
    changes = [each for each in screen.wire.sent[1:] if each["type"] != "why"]
    assert [each["move"]["args"] for each in changes] == [{"source": "left", "count": 1}]


def test_with_nothing_under_the_pointer_the_most_overlapped_stack_takes_the_card(play):
    screen = play(Ladder)
    [right] = screen.boxes('[data-stack="right"]')
    screen.drag("left", (right["x"] - 3, right["y"] + 60))
    screen.expect_cards("right", ["2 of spades"])


def test_a_second_finger_does_not_disturb_the_first(play):
    screen = play(Ladder, UPRIGHT)
    touch = screen.page.context.new_cdp_session(screen.page)

    def fingers(kind, **points):
        touches = [{"x": x, "y": y, "id": len(name)} for name, (x, y) in points.items()]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    card, felt, right = screen.grip("left"), (300, 650), screen.centre("right")
    fingers("touchStart", one=card)
    fingers("touchStart", one=card, other=felt)
    fingers("touchEnd", one=card)
    fingers("touchCancel")
    fingers("touchStart", one=card)
    fingers("touchMove", one=right)
    fingers("touchCancel")
    assert screen.piles()["left"] == DEALT
    fingers("touchStart", one=screen.grip("left", 1))
    fingers("touchMove", one=right)
    fingers("touchEnd")
    screen.expect_cards("right", DEALT[1:])
    screen.expect_moves(1)


def test_a_brief_tap_counts_though_a_busy_phone_hears_its_end_late(play):
    screen = play(Ladder, UPRIGHT)
    fingers = Fingers(screen.page)
    fingers.down(screen.grip("left", 1))
    expect(screen.page.get_by_alt_text("A close look at")).to_be_visible()
    fingers.up()
    expect(screen.page.locator(".held")).to_have_count(2)


def test_undo_has_its_shortcut_on_a_russian_keyboard(play):
    screen = play(Ladder)
    screen.drag("left", "right")
    screen.expect_moves(1)
    screen.stack("left").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    screen.expect_moves(0)


def test_moves_made_before_the_server_answers_land_at_once_and_all_count(play):
    screen = play(Ladder, wired=True)
    screen.wire.hold()
    screen.drag("left", "right", depth=1)
    screen.drag("left", "home")
    screen.drag("right", "wall")
    screen.mouse.click(*screen.centre("stock"))
    piles = screen.piles()
    assert (piles["home"], piles["left"]) == (["ace of spades"], [])
    screen.wire.release()
    screen.expect_moves(3)
    piles = screen.piles()
    assert (piles["right"], piles["wall"], piles["left"]) == (DEALT[1:], [], ["4 of spades"])


def test_a_drag_begun_before_the_answer_goes_on_after_it(play):
    screen = play(Ladder, wired=True)
    screen.wire.hold()
    screen.drag("left", "right", depth=1)
    screen.lift("left", "home")
    screen.wire.release()
    expect(screen.stack("home")).to_have_class(marked("hovered"))
    screen.mouse.up()
    screen.expect_moves(2)


def test_a_move_whose_answer_is_lost_is_resent_and_applied_once(play):
    screen = play("klondike", wired=True)
    screen.wire.hold()
    screen.mouse.dblclick(*screen.centre("stock"))
    while not screen.wire.holding:
        screen.page.wait_for_timeout(10)
    screen.wire.cut()
    screen.expect_moves(2)
    first, resent, second = (each["id"] for each in screen.wire.sent if each["type"] == "move")
    assert first == resent != second
    expect(screen.cards("waste")).to_have_count(2)


def test_a_double_click_sends_a_card_home_and_a_right_click_looks(play):
    screen = play(Ladder)
    look = screen.page.get_by_alt_text("A close look at")
    for name, depth, shown in ("left", 2, 1), ("stock", 0, 0):
        screen.mouse.move(*screen.grip(name, depth))
        screen.mouse.down(button="right")
        expect(look).to_have_count(shown)
        screen.mouse.up(button="right")
        expect(look).to_have_count(0)
    screen.drag("left", "right", depth=1)
    screen.mouse.dblclick(*screen.grip("left"))
    screen.expect_cards("home", ["ace of spades"])
    screen.expect_moves(2)


def test_hints_and_the_game_flash_cards(play):
    screen = play(Ladder)
    flashing = screen.page.locator("[data-card].flashing")
    screen.mouse.click(*screen.centre("wall"))
    expect(flashing).to_have_count(2)
    screen.button("Hint").click()
    screen.expect_text("Click stock")
    expect(screen.cards("stock")).to_have_class(marked("flashing"))


@pytest.mark.parametrize("moving", [True, False])
def test_cards_travel_unless_motion_is_reduced(play, moving):
    screen = play(Ladder, moving=moving)
    screen.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.animated = new Set();
        Element.prototype.animate = function (...given) {
            animated.add(this.closest("[data-card]"));
            return animate.apply(this, given);
        };
        window.turned = document.querySelector("[data-stack=stock] [data-card]");
    }""")
    screen.mouse.click(*screen.centre("stock"))
    screen.expect_moves(1)
    assert screen.page.evaluate("turned.ariaLabel") == "4 of spades"
    assert screen.page.evaluate("[animated.size, animated.has(turned)]") == [moving, moving]


def test_a_games_own_moves_have_card_targets_menus_badges_and_buttons(play):
    screen = play(Skirmish)
    ogre, imp = screen.cards("enemies").all()
    screen.expect_text("<b>Them</b>")
    screen.drag("friends", screen.grip("enemies"), depth=1)
    expect(imp).to_have_text("damage 2")
    screen.mouse.click(*screen.grip("friends", 1))
    ogre.click()
    screen.page.get_by_role("menuitem", name="Heal").click()
    expect(ogre).to_have_accessible_description("damage -1")
    assert screen.piles()["friends"] == ["Knight", "Squire"]
    screen.stack("trap").click()
    expect(screen.page.get_by_role("alert")).to_contain_text("games.py")
    screen.button("Dismiss").click()
    screen.button("Give up").click()
    screen.expect_text("Really give up?")
    screen.button("Yes").click()
    screen.expect_text("You won")


def test_keys_typed_ahead_of_the_server_act_in_their_order(play):
    screen = play(Ladder, wired=True)
    screen.drag("left", "right", depth=1)
    screen.expect_moves(1)
    screen.stack("left").focus()
    screen.wire.hold()
    for key in "d", "ArrowRight", "Enter", "t", "Enter":
        screen.page.keyboard.press(key)
    screen.wire.release()
    screen.expect_cards("home", ["ace of spades", "2 of spades"])
