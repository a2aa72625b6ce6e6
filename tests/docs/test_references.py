"""The reference pages' tables say what the code does."""

from cardloom.deck.codes import ERRORS, WARNINGS
from tests.docs.manual import read, table_rows


def test_every_problem_code_has_a_cause_and_a_cure():
    rows = table_rows(read("problems.md"))
    kinds = dict.fromkeys(ERRORS, "error") | dict.fromkeys(WARNINGS, "warning")
    assert sorted((code, kind) for code, kind, *_ in rows) == sorted(kinds.items())
    assert all(cause and cure for _, _, cause, cure in rows)
