import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from cardloom.table import Card, Suit
from cardloom.terminal import Grid, back, back_sliver, card, fan, glyph, index, ink, pitch, sliver

TEN = Card.parse("10H")


def in_ascii(block):
    grid = Grid(block.width, block.height, ascii=True)
    grid.lay(0, 0, block)
    return grid.lines()


def test_a_blank_grid_is_spaces_in_baize():
    grid = Grid()
    assert grid.lines() == [" " * 80] * 24
    grid.band(3, "bar")
    assert grid[3, 79] == (" ", "bar")
    grid.blank()
    assert {grid[row, column] for row in range(24) for column in range(80)} == {(" ", "baize")}


def test_everything_clips_at_every_edge():
    grid = Grid(6, 3)
    assert grid.put(1, -2, "abcdefghij") == 8
    for row in (-1, 3):
        grid.band(row, "gone")
    grid.lay(-4, -5, card(TEN))
    grid.lay(2, 4, card(TEN))
    assert grid.lines() == ["─┘    ", "cdefgh", "    ┌─"]


def test_pieces():
    assert card(TEN).lines() == ["┌─────┐", "│10♥  │", "│  ♥  │", "│  10♥│", "└─────┘"]
    assert in_ascii(card(TEN)) == ["+-----+", "|10H  |", "|  H  |", "|  10H|", "+-----+"]
    assert in_ascii(back()) == ["+-----+", *["|#####|"] * 3, "+-----+"]
    assert sliver(TEN).lines() == ["┌───", "│10 ", "│♥  ", "│   ", "└───"]
    assert sliver(TEN, width=2).lines() == ["──", "10", "♥ ", "  ", "──"]
    assert sliver(TEN, width=1).lines() == list("─10♥─")
    assert back_sliver().lines() == ["┌───", *["│░░░"] * 3, "└───"]
    assert (index(TEN), index(TEN, ascii=True), glyph(Suit.CLUBS)) == ("10♥", "10H", "♣")
    assert (ink(TEN), ink(Card.parse("AS")), back()[2, 2][1]) == ("red", "black", "back")


@pytest.mark.parametrize(("count", "step"), [(2, 4), (18, 4), (19, 3), (24, 3), (25, 2), (99, 1)])
def test_pitch_and_a_fans_end(count, step):
    assert pitch(count) == step
    assert fan(Grid(), 0, 2, [TEN] * count) == 2 + step * (count - 1) + 7


@pytest.mark.parametrize(("lit", "paints"), [([], "red red red"), ([1], "grey red grey")])
def test_a_fan_dims_only_when_some_card_is_lit(lit, paints):
    grid = Grid()
    fan(grid, 0, 0, [TEN] * 3, lit=lit)
    assert [grid[1, column][1] for column in (1, 5, 9)] == paints.split()


def test_half_a_wide_character_becomes_a_space():
    grid = Grid(7, 1)
    grid.put(0, 0, "火の玉火")
    grid.put(0, 3, "x")
    assert grid.lines() == ["火 x玉 "]


@given(st.lists(st.tuples(st.integers(-4, 12), st.text() | st.text("火é\u0301\x1b[\u202e👍🏽"))))
def test_any_text_keeps_columns_true_and_is_inert(writes):
    grid, plain = Grid(10, 1), Grid(10, 1, ascii=True)
    for column, text in writes:
        grid.put(0, column, text, "red")
        plain.put(0, column, text)
    [line] = grid.lines()
    assert sum(map(wcwidth, line)) == 10
    assert not re.search("[\x00-\x1f\x7f-\x9f\u202e]", line)
    assert re.sub(r"\x1b\[[\d;]*m", "", grid.painted()[0]) == line
    assert re.fullmatch("[ -~]{10}", plain.lines()[0])


def test_without_colour_a_pick_still_stands_out():
    grid = Grid(2, 1)
    grid.put(0, 0, "1", "pick")
    assert grid.painted(color=False) == ["\x1b[0;7m1\x1b[0m \x1b[0m"]
