import pytest

from cardloom.table import Fan, Gravity, Stack, always, standard_deck

W, H = 72, 96


def column(count, **more):
    given = {"gravity": Gravity.NORTH, "size": (1, 300 / H), "step": (8 / H, 24 / H), **more}
    return Stack("s", standard_deck()[:count], **given)


@pytest.mark.parametrize(("count", "step", "height"), [(5, 24, 300), (13, 17, 300), (30, 8, 328)])
def test_the_step_fills_the_box_within_its_bounds(count, step, height):
    layout = column(count).layout(W, H)
    assert layout.corners == tuple((0, index * step) for index in range(count))
    assert layout.height == height


@pytest.mark.parametrize(
    ("gravity", "corners"),
    [
        ("north", [(0, 0), (0, 24)]),
        ("south", [(0, 192), (0, 168)]),
        ("west", [(0, 0), (18, 0)]),
        ("east", [(144, 0), (126, 0)]),
        ("center", [(72, 96), (72, 96)]),
    ],
)
def test_gravity_names_the_edge_of_the_bottom_card(gravity, corners):
    assert list(column(2, gravity=gravity, size=(3, 3)).layout(W, H).corners) == corners


def test_a_compact_box_hugs_and_a_locked_one_holds():
    assert [column(n, compact=True).layout(W, H).height for n in (0, 1, 5)] == [96, 96, 192]
    locked = column(30, locked=True).layout(W, H)
    assert (locked.height, locked.pick(5, 299), locked.pick(5, 310)) == (300, 1, 0)


def test_the_box_holds_still_during_a_drag():
    stack = column(5, compact=True, can_split=always)
    with stack.lift(3):
        assert (stack.layout(W, H).height, len(stack.layout(W, H).corners)) == (192, 2)
    stack.pop()
    assert stack.layout(W, H).height == 168


def test_the_highlight_has_its_own_margin():
    layout = column(1, margin=(3 / W, 5 / H)).layout(W, H)
    assert (layout.width, layout.height, layout.position()) == (78, 310, (3, 5))


def test_bounds_the_wrong_way_round_raise():
    with pytest.raises(ValueError, match="least to most"):
        column(1, step=(0.3, 0.1))


def test_fractional_steps_do_not_accumulate_error():
    tops = [y for _, y in column(52, step=0.2 / H).layout(W, H).corners]
    assert tops == [index // 5 for index in range(52)]


@pytest.mark.parametrize(("count", "lefts"), [(5, [0, 0, 0, 18, 36]), (2, [0, 18]), (0, [])])
def test_the_top_few_fan_and_are_picked_as_drawn(count, lefts):
    layout = Stack("waste", standard_deck()[:count], fan=Fan(3)).layout(W, H)
    assert [x for x, _ in layout.corners] == lefts
    assert layout.pick(5, 5) == min(count, 3)


def test_a_press_picks_the_uppermost_card_under_it():
    layout = column(5).layout(W, H)
    assert [layout.pick(9, y) for y in (0, 23, 24, 100, 191, 192)] == [5, 5, 4, 1, 1, 0]
