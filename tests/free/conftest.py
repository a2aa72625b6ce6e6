import pytest

from tests.rooms.support import Venue


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path / "data") as venue:
        yield venue
