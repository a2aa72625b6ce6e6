"""`cardloom.toml`: each mistake is named, on its own line."""

import subprocess
import sys
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import cardloom
from cardloom.project.settings.toml_source import locate
from tests.support import script, shape, write

DECK = script(shape("Text", x=5, y=5, size=5, text="[name]"), columns=["name: Text"])
DEAL = "[[table.deal]]\ncount = 2\n\n[[table.deal]]\n"


def load(folder, toml):
    files = {"deck.goblin": DECK, "Cards.csv": "name\nA", "cardloom.toml": toml.encode()}
    return cardloom.load(write(folder, files))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(
    ("toml", "line", "said"),
    [
        ('titel = "x"', 1, "did you mean `title`"),
        ("\ntitle = x", 2, "invalid value"),
        ("title = 3", 1, "must be text"),
        ('ignore = ["E001"]', 1, "only warnings"),
        ('ignore = ["P099"]', 1, "unknown problem code"),
        ('title = "P099"\nignore = [\n"P007", # P099\n"P099"]', 4, "unknown problem code"),
        ("ignore = [7]", 1, 'ignore = ["P007"]'),
        ("[limits]\ncards_per_deck = 0", 2, "from 1 to"),
        ("[limits]\ncards_per_deck = 2.0", 2, "whole number"),
        ("limits = 3", 1, "must be a table"),
        ('[print]\npapr = "a4"', 2, "did you mean `paper`"),
        ('[print]\nmargin = "wide"', 2, "margin"),
        ('title = "margin"\n[print]\nmargin = "wide"', 3, "margin"),
        ('[print]\npaper = "a4"\nback-offset = "far"', 3, "back_offset"),
        ("version = 99\nnew = 1", 1, "upgrade"),
        ('[sheets]\nA = { file = "a.ods", tab = "A" }\nB = { file = "a.ods", tab = 2 }', 3, "text"),
        ('[sheets.Cards]\nfile = "a.csv"\ntabs = "A"', 3, "did you mean `tab`"),
        ('[sheets]\nCards = { file = "a", url = "b" }', 2, 'write Cards = "cards.csv"'),
        ("[sheets]\nCards = 3", 2, 'write Cards = "cards.csv"'),
        (DEAL + "count = 999", 5, "`count` must be a whole number from 0 to 200"),
        (DEAL + 'count = "2"', 5, "`count` must be a whole number"),
        (DEAL + '"cou\\u006et" = true', 5, "`count` must be a whole number"),
        (DEAL + "to = 'count'", 5, "cannot be dealt to `count`"),
        (DEAL + "deck = 'count'", 5, "no deck `count`"),
        (DEAL + "[table.deal.where]\nname = 'A'\ncount = 1", 7, "no card has a column `count`"),
        (DEAL + "where.count = [[1]]", 5, "a value or a list of values"),
        (DEAL + "[[table.piles]]\nname = 'A'\n[[table.deal]]\ncount = -1", 8, "from 0 to"),
        ("table.deal = [\n{ count = 1 },\n{ count = -1 },\n]", 3, "from 0 to"),
        ("title = '''\n[table]\nseats = 9'''\n[table]\nseats = 9", 5, "from 1 to 8"),
        ("[[table.piles]]\nname = 'A'\n[[table.piles]]\nname = 'A '", 4, "two piles"),
        ("[[table.piles]]\nname = 'A'\n[[table.piles]]\nshuffle = true", 3, "needs a name"),
        ("[table]\nseats = 2\n[table.counters]\nseats = 'two'", 4, "whole number"),
        ("[table]\n[table.deal]\ncount = 1", 2, "start each with [[table.deal]]"),
        pytest.param("[[table.deal]]\n" * 101, 1, "at most 100", id="101 deals"),
        ("[table.counters]\n" + "".join(f"c{n} = 0\n" for n in range(13)), 1, "at most 12"),
        (DEAL + "count =\u00a03", 5, "no-break space"),
        (DEAL + "\u00a0count = 3", 5, "no-break space"),
        (DEAL + "count = 3\u200b", 5, "zero width space"),
        (DEAL + "count = \u22123", 5, "minus sign"),
        (DEAL + "to = “hand”", 5, "curly quote"),
        (DEAL + 'to = "hand”\n', 5, "curly quote"),
        (DEAL + "count = 1\ncount = 2", 6, "set twice"),
        (DEAL + "count =", 5, "invalid value"),
        ("[table.counters]\nŽivot = 20", 2, "between quotes"),
    ],
)
def test_a_mistake_is_placed(tmp_path, toml, line, said, line_end):
    (found,) = load(tmp_path, toml.replace("\n", line_end)).check()
    assert (found.code, found.span.line) == ("F003", line)
    assert found.span.source_line == toml.split("\n")[line - 1]
    assert said in found.message + found.fix


def test_a_list_may_be_as_long_as_its_limit(tmp_path):
    assert not load(tmp_path, "[[table.deal]]\n" * 100).check()


def test_line_ends_of_cr_alone_are_read(tmp_path):
    project = load(tmp_path, '# Mine\rversion = 1\rtitle = "Night\u00a0Market"\r')
    assert (project.title, project.problems) == ("Night\u00a0Market", ())


def test_a_project_with_no_settings_does_not_load_their_schema(tmp_path):
    write(tmp_path, {"deck.goblin": DECK, "Cards.csv": "name\nA"})
    code = "import cardloom, sys; cardloom.load(sys.argv[1]); sys.exit('msgspec' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)


TEXT = st.text("ab .,=#[]{}'\"\\\né", max_size=6)
VALUES = st.recursive(
    TEXT | st.integers() | st.booleans() | st.floats() | st.datetimes(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=10,
)


def keys(value, path=()):
    if isinstance(value, dict | list) and len(path) < 8:
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str):
                yield (*path, key)
            yield from keys(part, (*path, key))


@settings(derandomize=True, deadline=None, database=None)
@given(st.dictionaries(TEXT, VALUES, max_size=4))
def test_every_key_has_a_place_of_its_own(values):
    text = tomlkit.dumps(values)
    spans = {path: locate(text, path) for path in keys(tomllib.loads(text))}
    assert len(set(spans.values())) == len(spans)
    for path, span in spans.items():
        written = span.source_line[span.column - 1 :][: span.length]
        assert tomllib.loads(f"{written} = 0") == {path[-1]: 0}


def test_a_long_list_of_decimals_is_no_dotted_name(tmp_path):
    places = ", ".join(f"[{n}.5, 20.5]" for n in range(300))
    assert not load(tmp_path, f"[[table.boards]]\nsize = [400, 300]\nplaces = [{places}]").check()


def test_a_verbatim_sheet_s_cells_beyond_the_header_are_not_dropped_in_silence(tmp_path):
    toml = '[sheets]\nCards = { file = "a.csv", verbatim = true }'
    write(tmp_path, {"a.csv": "name,n\nAnt,1,\nBee, the queen,2\n"})
    (problem,) = load(tmp_path, toml).problems
    assert (problem.code, problem.cell.source_row) == ("S004", 3)
