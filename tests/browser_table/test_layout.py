from itertools import combinations

import pytest
from playwright.sync_api import expect

from cardloom.games.durak import Durak
from cardloom.project.files.templates import TEMPLATES_FOLDER
from cardloom.table import Table
from tests.browser_table.driving import DESKTOP, SIDEWAYS, UPRIGHT
from tests.browser_table.games import Spreads
from tests.free.projects import project
from tests.rooms.test_changing_stacks import MELDS


class Hoarder(Durak):
    def deal(self, table):
        super().deal(table)
        for stack in table.stacks:
            if stack.name not in ("hand0", "turnup"):
                stack.move(table["hand0"], max(0, len(stack) - stack.name.startswith("hand")))


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0 and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


def test_cards_lie_where_the_engine_says_to_the_pixel(play):
    screen = play(Spreads, {"viewport": {"width": 1500, "height": 900}})
    card = screen.boxes("[data-card]")[0]
    for stack in Table(Spreads()).stacks:
        layout = stack.layout(card["width"], card["height"])
        selector = f'[data-stack="{stack.name}"]'
        box, *cards = screen.boxes(f"{selector}, {selector} [data-card]")
        drawn = [box["width"], box["height"], *(c[x] - box[x] for c in cards for x in "xy")]
        wanted = [layout.width, layout.height, *(n for corner in layout.corners for n in corner)]
        assert drawn == pytest.approx(wanted, abs=0.05), stack.name


@pytest.mark.parametrize(
    ("game", "players"), [("spider", []), (Hoarder, ["human"] * 2), (Hoarder, ["human"] * 6)]
)
def test_the_table_fits_every_screen(play, game, players):
    screen = play(game, UPRIGHT, players=players, seed="1")
    for device in UPRIGHT, SIDEWAYS, DESKTOP:
        size = device["viewport"]
        screen.page.set_viewport_size(size)
        screen.wait_for_layout()
        [felt] = screen.boxes(".board")
        assert felt["right"] <= size["width"]
        assert felt["bottom"] <= size["height"]
        assert all(within(box, felt) for box in screen.boxes("[data-card]"))
        parts = screen.boxes('[data-stack]:not([data-stack="turnup"]), .plate')
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        hand = screen.boxes('[data-stack="hand0"] [data-card]')
        for a, b in combinations(hand, 2):
            assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= 19


def within(box, felt):
    across = felt["left"] <= box["left"] < box["right"] <= felt["right"]
    return across and felt["top"] <= box["top"] < box["bottom"] <= felt["bottom"]


@pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS, DESKTOP])
def test_a_duel_is_laid_face_to_face_above_a_large_hand(serve, visit, device):
    addresses = serve(str(TEMPLATES_FOLDER / "duel"), players=["human", "greedy"], seed="1")
    player, watcher = (visit(address, device) for address in addresses)
    for screen in player, watcher:
        [felt] = screen.boxes(".board")
        parts = screen.boxes("[data-stack], .plates .plate")
        assert all(within(box, felt) for box in parts)
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        heights = [screen.centre(name)[1] for name in ("hand1", "board1", "board0", "hand0")]
        assert heights == sorted(heights)
    [felt] = player.boxes(".board")
    assert player.centre("hand0")[0] == pytest.approx(felt["x"] + felt["width"] / 2, abs=12)
    held = player.boxes('[data-stack="hand0"] [data-card]')[0]
    assert held["height"] > felt["height"] / 5


def test_a_guest_who_sits_down_on_a_phone_sees_the_whole_hand(serve, visit, tmp_path):
    guest = visit(serve(str(project(tmp_path / "deck")))[1], UPRIGHT)
    guest.button("Take a seat").tap()
    guest.button("Roll a die").tap()
    guest.page.get_by_role("contentinfo").get_by_text("rolled").wait_for()
    guest.wait_for_layout()
    [felt] = guest.boxes(".board")
    assert all(within(box, felt) for box in guest.boxes("[data-stack]"))


def test_stacks_come_and_go_and_leave_no_gap(play, tmp_path):
    (tmp_path / "melds.py").write_text(MELDS, encoding="utf-8")
    screen = play(str(tmp_path / "melds.py"))
    start = screen.boxes("[data-stack]")
    screen.button("Meld").click()
    expect(screen.cards("meld1")).to_have_count(1)
    screen.button("Take back").click()
    expect(screen.stack("meld1")).to_have_count(0)
    assert screen.boxes("[data-stack]") == start
    screen.button("Tidy").click()
    expect(screen.stack("spare")).to_have_count(0)
    screen.button("Undo").click()
    screen.button("Undo").click()
    expect(screen.cards("meld1")).to_have_count(1)
    assert list(screen.piles()) == ["spare", "hand0", "meld1"]
