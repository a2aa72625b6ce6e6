import pytest

from tests.playtest.planted import CROWN, TOSS, race
from tests.support import write


@pytest.fixture
def planted(tmp_path):
    games = {"toss.py": TOSS, "crown.py": CROWN, "race.py": race(), "dragon.py": race(8)}
    return write(tmp_path, games)


@pytest.fixture
def toss(planted):
    return planted / "toss.py"
