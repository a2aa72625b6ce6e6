"""`curly_quotes`."""

import re
from pathlib import Path

import pytest

from tests.support import page_texts, run, script, shape, write
from tests.text.setting import DIE, line, styled

MANUAL = Path(__file__).parents[2] / "docs" / "fonts.md"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ('Say "go", then ("stop").', "Say “go”, then (“stop”)."),
        ("the players' turn, isn't it?", "the players’ turn, isn’t it?"),
        ("'Tis the '90s", "’Tis the ’90s"),
        ("\"'No,' she said.\"", "“‘No,’ she said.”"),
        ('Move 6" and say "2".', 'Move 6" and say “2”.'),
        ('"Wait—" he said—"no."', "“Wait—” he said—“no.”"),
        ('"One. "Two."', "“One. “Two.”"),
        ('说"好"了', "说“好”了"),
    ],
)
def test_each_mark_opens_closes_or_is_an_apostrophe(typed, printed):
    assert line(typed, curly_quotes=True).lines == (printed,)
    assert line(typed).lines == (typed,)


def test_marks_are_read_across_styles_and_icons():
    block = line('"', DIE, styled("'s", bold=True), '" ', styled('"a"'), curly_quotes=True)
    assert block.lines == ("“\ufffc’s” “a”",)


def test_each_language_has_the_marks_that_the_manual_gives():
    rows = re.findall(r"^\| (.*`) \| (.*It’s.*) \|$", MANUAL.read_text("utf-8"), re.MULTILINE)
    assert len(rows) > 10
    for languages, printed in rows:
        for language in re.findall("`(.+?)`", languages):
            block = line("\"It's 'mine'\"", curly_quotes=True, language=language)
            assert block.lines == (printed,)


def test_a_cell_prints_with_the_marks_of_the_chosen_language(tmp_path):
    text = shape("Text", x=5, y=5, size=4, curly_quotes="true", text="[said]")
    rows = 'said,said (de)\n"""Yes""","""Ja"""\n'
    write(tmp_path, {"deck.goblin": script(text, columns=["said: Text"]), "Cards.csv": rows})
    run("build", tmp_path, "--lang", "de-AT", "-o", tmp_path / "cards.pdf")
    assert "„Ja“" in page_texts(tmp_path / "cards.pdf")[0]
