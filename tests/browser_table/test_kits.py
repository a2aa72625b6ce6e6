"""Each kit's moves, made as a person makes them, on a desktop and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser_table.driving import DESKTOP, UPRIGHT
from tests.kits.projects import BATTLER, DECK_BUILDER, DRAFT, project

PLAYERS = ["human", "quick"]
pytestmark = pytest.mark.parametrize("device", [DESKTOP, UPRIGHT], ids=["desktop", "phone"])


def test_a_card_is_bought_by_a_click(play, tmp_path, device):
    sheet = DECK_BUILDER._replace(rows=[DECK_BUILDER.rows[0], DECK_BUILDER.rows[2]])
    screen = play(str(project(tmp_path / "game", sheet)), device, players=PLAYERS)
    expect(screen.cards("play0")).to_have_count(5)
    screen.mouse.click(*screen.centre("Castle pile"))
    expect(screen.page.locator("body")).to_contain_text("Points3", ignore_case=True)


def test_a_card_is_picked_by_a_click(play, tmp_path, device):
    screen = play(str(project(tmp_path / "game", DRAFT)), device, players=PLAYERS)
    expect(screen.cards("hand0")).to_have_count(8)
    picked = screen.piles()["hand0"][-1]
    screen.cards("hand0").last.click()
    screen.expect_cards("play0", [picked])
    expect(screen.cards("hand0")).to_have_count(7)


def test_a_creature_is_played_and_dragged_onto_the_opponent(play, tmp_path, device):
    sheet = BATTLER._replace(rows=["Newt,Creature,1,3,2,Swift,9"])
    screen = play(str(project(tmp_path / "game", sheet)), device, players=PLAYERS)
    screen.cards("hand0").last.click()
    screen.expect_cards("play0", ["Newt"])
    box = screen.page.get_by_text("Quick bot", exact=True).first.bounding_box()
    screen.drag("play0", (box["x"] + 5, box["y"] + 5))
    expect(screen.page.locator("body")).to_contain_text("Life17", ignore_case=True)
