"""Each case is a project with the result that CardGoblin's compiler gave for it."""

import json
import re
from pathlib import Path

import pytest

from tests.support import run

CASES = Path(__file__).parent / "cases"
NAMES = sorted(path.name.removesuffix(".expected.json") for path in CASES.glob("*.expected.json"))
GOBLIN_CODE = re.compile(r"E0(0[1-57-9]|10)|W00[1-5]|D0(0[1-9]|1[01])")


def differences(want, got, path):
    """Yield each place where `want` is not a subset of `got`."""
    if isinstance(want, list):
        want = {"$length": len(want), "$items": dict(enumerate(want))}
    if isinstance(want, dict) and "$length" in want:
        if not isinstance(got, list) or len(got) != want["$length"]:
            yield f"{path}: expected {want['$length']} items"
            return
        for index, item in want["$items"].items():
            yield from differences(item, got[int(index)], f"{path}[{index}]")
    elif isinstance(want, dict) and isinstance(got, dict):
        for key, value in want.items():
            yield from differences(value, got.get(key, ...), f"{path}.{key}")
    elif type(want) in (int, float) and type(got) in (int, float):
        if not abs(want - got) <= 1e-6:
            yield f"{path}: expected {want}, got {got}"
    elif type(want) is not type(got) or want != got:
        yield f"{path}: expected {want!r}, got {got!r}"


def matches(want, got):
    return not any(differences(want, got, ""))


def test_every_case_is_here():
    assert len(NAMES) == 164


@pytest.mark.parametrize("name", NAMES)
def test_case(name):
    want = json.loads((CASES / f"{name}.expected.json").read_bytes())
    result = run("dump", CASES / f"{name}.cardgoblin.json")
    got = json.loads(result.stdout)
    problems = got["problems"]
    if "first_error" in want:
        errors = [each for each in problems if each["severity"] == "error" and "line" in each]
        first = min(errors, key=lambda each: each["line"])
        assert list(differences(want["first_error"], first, "first_error")) == []
    else:
        wanted = want["problems"]
        judged = [
            p for p in problems if p["severity"] == "error" or GOBLIN_CODE.fullmatch(p["code"])
        ]
        assert [w for w in wanted if not any(matches(w, p) for p in problems)] == []
        assert [p for p in judged if not any(matches(w, p) for w in wanted)] == []
        assert list(differences(want["decks"], got["decks"], "decks")) == []
    assert result.exit_code == want["exit"]
