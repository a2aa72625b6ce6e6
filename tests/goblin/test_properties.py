import math
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from cardloom.deck.problems import has_errors
from cardloom.deck.rows import Sheet, SheetRow
from cardloom.goblin import generate
from tests.goblin.scripts import compiled, front, label, script, shown

RICH = script(
    """
    let wide: max([cost], 1) * 2
    Row: "tags"
      x: half
      y: 2
      Repeat: split([tags], ",") as tag
        Chip:
          words: upper([tag])
          ink: if [suit] == Suit.Red then mix(red, #102030, 0.5) else [tint]
    If: not empty([cost]) and [rare] or false
      Image:
        x: 1
        y: -1 % [wide]
        width: auto
        height: full
        src: "asset:[tags]"
    Else:
      Repeat: [cost] as i
        Qr:
          x: [i]
          y: 1
          size: 3
          level: h
          data: "[card:03] {alias:sign}"
    """,
    """
    column tags: Text
    column cost: Number = 2
    column rare: Bool
    column tint: Color
    virtual column sku: Text = "[deck]-[copy]"
    """,
    "loop: Suit as suit\ncount: [cost]\nkey: [tags]",
    """
    Enum: Suit
      case Red
      case Black
    let sign: "{b}{COIN}{/b}"
    Template: Chip
      param words: Text
      param ink: Color
      Text:
        size: 1
        pivot: center
        font: geist
        color: [ink]
        text: "[words] {alias:sign}"
    """,
)
PIECES = re.findall(r'\[\w+\]|"[^"]*"|\w+|\n *|.', RICH)
ROWS = [{"tags": "a,b", "rare": "x", "tint": "navy"}, {"cost": "1", "tags": "c"}, {"cost": "?"}]
SHEETS = {"Rows": Sheet("Rows", "Rows.csv", tuple(SheetRow(row, 2) for row in ROWS))}
EDITS = st.tuples(
    st.integers(0, len(PIECES) - 1), st.just("") | st.sampled_from(PIECES) | st.text(max_size=2)
)


def check_runs_or_explains(text):
    result = compiled(text)
    lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
    for problem in result.problems:
        assert problem.span.source_line == lines[problem.span.line - 1]
        assert 1 <= problem.span.column <= len(problem.span.source_line) + 1
    decks = generate(result, SHEETS, 20).decks
    assert not (decks and has_errors(result.problems))
    for card in (card for deck in decks for card in deck.cards):
        assert bool(card.error) <= (card.front == card.back == () and has_errors(card.problems))


def test_the_script_that_is_mutated_is_sound():
    assert compiled(RICH).problems == ()
    assert generate(compiled(RICH), SHEETS).decks[0].cards[0].front[0].children[1].text[0] == "B"


@settings(max_examples=250)
@given(st.lists(EDITS, min_size=1, max_size=3))
def test_a_mutated_script_runs_or_is_explained(edits):
    pieces = PIECES.copy()
    for index, piece in edits:
        pieces[index] = piece
    check_runs_or_explains("".join(pieces))


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_runs_or_is_explained(text):
    check_runs_or_explains(text)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_number_reads_back_from_its_text(number):
    text = shown("[n]", "column n: Number", {"n": repr(number)})
    assert float(text) == number
    assert ("e" in text) == (number != 0 and not 1e-6 <= math.fabs(number) < 1e21)


@given(st.lists(st.sampled_from(["{", "}", "b", "/b", "COIN", "color:red", "alias:", " "])))
def test_doubling_the_braces_keeps_any_text_plain(pieces):
    plain = "".join(pieces)
    text = script(label("[t]"), "column t: Text")
    runs = front(text, {"t": plain.replace("{", "{{")})[0].runs
    assert [(run.kind, run.value) for run in runs] == [("text", plain)] * bool(plain)
