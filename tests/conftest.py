import pytest
from hypothesis import settings

pytest_plugins = ["tests.browser"]

# Seeded and untimed, so that a run gives the same result on any machine.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CARDLOOM_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("CARDLOOM_DATA", str(tmp_path_factory.mktemp("data")))
        yield
