"""Whatever a page sends, the studio answers or hangs up, and logs no fault."""

import gc
import json
import random

import pytest
from websockets.exceptions import ConnectionClosed

from tests.studio.designer import serving
from tests.studio.test_trust import call, hear, socket

CALLS = {
    "show": {"faces": [[0, "front"]], "dpi": 150},
    "start": {"template": "starter"},
    "save": {"file": "deck.goblin", "version": "", "at": 0, "count": 0, "rows": [["# note"]]},
    "shape_at": {"card": 0, "side": "front", "x": 1.5, "y": 2},
    "complete": {"file": "deck.goblin", "text": "Template: A\n  Te", "at": 16},
    "explain": {"file": "deck.goblin", "text": "Template: A\n  Text:", "at": 15},
    "rename": {"sheet": "Cards", "column": "name", "name": "title"},
    "icons": {"words": "wolf"},
    "keep_option": {"name": "bleed", "value": 1},
    "preview": {"kind": "pdf", "cards": "1", "page": 0},
    "missing": {},
}
ODD = [None, True, -1, 7, 10**30, 0.5, float("nan"), "", "x", "\ud800", "\0", "Cards.csv", {}]
ODD += [[], [[]], [["a", "b"]], [[-5, "x"]], [[1]]]


@pytest.fixture
def faults(caplog):
    gc.collect()  # asyncio logs an earlier test's failed task only when it is collected.
    return lambda: [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize("seed", range(2))
def test_damaged_calls_are_answered(server, folder, faults, seed):
    rng, versions = random.Random(seed), {}
    with socket(server.enter_context(serving(folder)), max_size=None) as connection:
        for number in range(300):
            name = rng.choice(list(CALLS))
            given = dict(CALLS[name])
            given[rng.choice([*given, "extra"])] = rng.choice(ODD)
            if name == "save":
                given["version"] = versions.get(str(given["file"]), "")
            connection.send(json.dumps({"id": number, "call": name, "given": given}))
            *news, answer = hear(connection, lambda message: "id" in message)
            assert answer["id"] == number
            files = [each["value"] for each in news if each["topic"] == "file"]
            versions |= {each["file"]: each["version"] for each in files}
            if name == "save" and answer.get("result"):
                versions[given["file"]] = answer["result"]
    assert not faults()


@pytest.mark.parametrize("text", ["{", "[]", b"\xff", '{"id": 1}', "[" * 10_000], ids=range(5))
def test_an_unreadable_message_ends_only_its_connection(server, folder, faults, text):
    address = server.enter_context(serving(folder))
    with socket(address) as connection:
        connection.send(text)
        with pytest.raises(ConnectionClosed):
            hear(connection, lambda _: False)
    assert call(address, "icons", words="wolf")["result"]
    assert not faults()


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("icons", {}),
        ("icons", {"words": 7}),
        ("icons", {"words": "wolf", "more": 1}),
        ("show", {"faces": [[0, "edge"]], "dpi": 150}),
        ("show", {"faces": [[0, "\ud800"]], "dpi": 150}),
        ("shape_at", {**CALLS["shape_at"], "x": float("nan")}),
        ("save", {**CALLS["save"], "rows": ["a row of letters"]}),
        ("_scripts", {}),
    ],
)
def test_a_call_of_the_wrong_shape_is_refused(server, folder, name, given):
    answer = call(server.enter_context(serving(folder)), name, **given)
    assert "did not understand" in answer["error"]
