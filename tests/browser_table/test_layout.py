from itertools import combinations

import pytest

from cardloom.games.durak import Durak
from cardloom.table import Table
from tests.browser_table.driving import DESKTOP, SIDEWAYS, UPRIGHT
from tests.browser_table.games import Spreads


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
        screen.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        [felt] = screen.boxes(".board")
        assert felt["right"] <= size["width"]
        assert felt["bottom"] <= size["height"]
        for box in screen.boxes("[data-card]"):
            assert felt["left"] <= box["left"] < box["right"] <= felt["right"]
            assert felt["top"] <= box["top"] < box["bottom"] <= felt["bottom"]
        parts = screen.boxes('[data-stack]:not([data-stack="turnup"]), .plate')
        assert not any(overlap(a, b) for a, b in combinations(parts, 2))
        hand = screen.boxes('[data-stack="hand0"] [data-card]')
        for a, b in combinations(hand, 2):
            assert max(abs(a["x"] - b["x"]), abs(a["y"] - b["y"])) >= 19
