import random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

pytest_plugins = ["tests.browser"]

# Seeded and untimed, so that a run gives the same result on any machine.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDLOOM_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("CARDLOOM_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True, scope="session")
def _same_examples_in_any_order():
    """Hypothesis would also draw on the constants of whatever modules earlier tests imported."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(providers, "_get_local_constants", providers.Constants)
        yield


@pytest.fixture(autouse=True)
def _same_deals_in_every_run(request):
    """Deals with no seed still differ from each other. Another process's are truly random."""
    rng = random.Random(request.node.nodeid)
    seeds = SimpleNamespace(token_hex=lambda n: rng.randbytes(n).hex(), randbelow=rng.randrange)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("cardloom.table.engine.game.secrets", seeds)
        patch.setattr("cardloom.games.freecell.secrets", seeds)
        yield
