"""Shapes are frozen values."""

from dataclasses import FrozenInstanceError, replace

import pytest

from cardloom.deck.shapes import Ellipse, Origin, Rectangle

BOX = {"x": 0, "y": 0, "width": 2, "height": 1, "color": "#ff0000"}


def test_they_are_equal_by_kind_and_properties_wherever_they_came_from():
    box = Rectangle(**BOX)
    assert len({box, replace(box, origin=Origin(label="Frame"))}) == 1
    assert box not in (replace(box, radius=1), Ellipse(**BOX))


def test_they_cannot_be_changed_or_made_wrongly():
    with pytest.raises(FrozenInstanceError):
        Rectangle(**BOX).x = 1
    with pytest.raises(TypeError, match="colour"):
        Rectangle(**BOX, colour="#000000")
