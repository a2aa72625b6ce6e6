import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import cardloom
from cardloom.cli import cardloom as command_line
from cardloom.project.files.templates import template_names
from tests.support import page_images, page_texts, run, save, script, shape, write

DECK = script(
    shape("Text", x=5, y=5, size=5, text='"[name] [cost]"'), columns=["name: Text", "cost: Number"]
)


@pytest.fixture
def deck(tmp_path):
    rows = "".join(f"Card{n},{n}\n" for n in range(1, 21))
    return write(tmp_path / "my déck", {"deck.goblin": DECK, "Cards.csv": "name,cost\n" + rows})


@pytest.mark.parametrize("template", template_names())
def test_a_new_project_builds_and_gives_no_alarm(tmp_path, template):
    assert run("new", tmp_path / "a", "--template", template).exit_code == 0
    assert run("check", tmp_path / "a", "--strict", "--bleed", 3).stderr == ""
    assert run("build", tmp_path / "a", "-o", tmp_path / "a.pdf").exit_code == 0
    assert page_texts(tmp_path / "a.pdf")[0].strip()


def test_new_replaces_nothing(deck):
    result = run("new", deck)
    assert (result.exit_code, (deck / "deck.goblin").read_text("utf-8")) == (2, DECK)
    assert "already exists" in result.stderr


def test_build_in_the_current_folder(deck, monkeypatch):
    monkeypatch.chdir(deck)
    result = run("build", "--paper", "A4")
    assert result.stdout.startswith("Wrote my-déck.pdf: 20 cards on 6 A4 pages; print double-sided")
    assert len(page_texts(deck / "my-déck.pdf")) == 6


@pytest.mark.parametrize(
    ("locale", "width"), [("en_US.UTF-8", 216), ("de_DE.UTF-8", 210), ("C", 210)]
)
def test_paper_follows_the_locale(deck, monkeypatch, locale, width):
    monkeypatch.setenv("LC_ALL", locale)
    page = page_images(cardloom.load(deck).build().path, pixels_per_mm=1)[0]
    assert page.width == pytest.approx(width, abs=1)


def test_flags_beat_the_settings(deck):
    write(deck, {"cardloom.toml": '[print]\npaper = "a3"\nbacks = "none"'})
    assert "3 Letter pages; no backs" in run("build", deck, "--paper", "letter").stdout


def test_chosen_cards(deck, tmp_path):
    run("build", deck, "-o", tmp_path / "a.pdf", "--cards", "2-3, 14,19-", "--backs", "none")
    assert page_texts(tmp_path / "a.pdf")[0].split()[::2] == [
        f"Card{n}" for n in (2, 3, 14, 19, 20)
    ]


def test_equal_input_gives_equal_bytes(tmp_path):
    run("new", tmp_path)
    for seed in "12":
        command = [sys.executable, "-m", "cardloom", "build", "-o", f"{seed}.pdf"]
        subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()


def test_bad_rows_are_listed_and_the_rest_are_written(deck, tmp_path):
    write(deck, {"Cards.csv": "My cards\nname,cost\nGood,1\n\nBad,three\n"})
    result = run("build", deck, "-o", tmp_path / "a.pdf")
    assert result.exit_code == 1
    assert "Cards.csv row 5, cost:" in result.stderr
    assert "Left out 1 card with errors: Cards.csv row 5" in result.stderr
    assert page_texts(tmp_path / "a.pdf")[0].strip() == "Good 1"
    (problem,) = json.loads(run("check", deck, "--json").stdout)["problems"]
    assert [problem[key] for key in ("code", "row", "source_row", "column")] == [
        "D002",
        3,
        5,
        "cost",
    ]


def test_script_errors_show_the_line_and_leave_the_old_file(deck):
    write(
        deck,
        {"deck.goblin": DECK.replace("[name]", "[nmae]").replace("size:", "sise:"), "a.pdf": "old"},
    )
    result = run("build", deck, "-o", deck / "a.pdf")
    assert (result.exit_code, result.stdout, (deck / "a.pdf").read_bytes()) == (1, "", b"old")
    assert '9 |     text: "[nmae] [cost]"\n  |            ^^^^^^\n' in result.stderr
    assert "`size`" in result.stderr


def test_no_rows_is_a_clear_refusal(deck):
    result = run("build", write(deck, {"Cards.csv": "name,cost\n"}))
    assert result.exit_code == 1
    assert "there are no cards to write" in result.stderr


def test_many_like_problems_are_summed_up(deck):
    write(deck, {"Cards.csv": "name,cost\n" + "A,x\n" * 8})
    assert "...and 3 more like that, in rows 7, 8, 9" in run("check", deck).stderr


def test_escape_codes_in_cells_do_not_reach_the_terminal(deck):
    result = run("check", write(deck, {"Cards.csv": "name,cost\nA,\x1b]0;x\x07\n"}))
    assert result.exit_code == 1
    assert not {"\x1b", "\x07"} & set(result.stderr)


@pytest.mark.parametrize(("no_color", "is_styled"), [("", True), ("1", False)])
def test_no_color_holds_for_results_too(deck, no_color, is_styled):
    result = CliRunner().invoke(
        command_line, ["stats", str(deck)], color=True, env={"NO_COLOR": no_color}
    )
    assert ("\x1b[" in result.stdout) == is_styled


def test_strict_fails_on_a_warning(deck):
    write(deck, {"deck.goblin": DECK + "Enum: Unused\n"})
    assert [run("check", deck).exit_code, run("check", deck, "--strict").exit_code] == [0, 1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["build", "absent"], "there is no file or folder"),
        (["build", ".."], "cardloom new"),
        (["build", "Cards.csv"], "is not a project"),
        (["biuld"], "did you mean `build`"),
        (["build", "--cards", "21"], "there is no card 21"),
        (["build", "--cards", "x"], "like 1-9,14"),
        (["build", "--paper", "a9"], "paper"),
        (["build", "--paper", "50x50"], "fit"),
        (["build", "--bleed", "nan"], "bleed"),
        (["build", "--back-offset", "1"], "like 1.5,-0.5"),
        (["build", "-o", "deck.goblin"], "deck.goblin"),
        (["build", "-o", "Cards.csv/a.pdf"], "a.pdf"),
    ],
)
def test_misuse_exits_2_with_the_cure(deck, monkeypatch, arguments, said):
    monkeypatch.chdir(deck)
    result = run(*arguments)
    assert result.exit_code == 2
    assert said in result.stderr
    assert sorted(path.name for path in deck.iterdir()) == ["Cards.csv", "deck.goblin"]


def test_icons_and_their_credit(tmp_path):
    assert "icon:broadsword" in run("icons", "sword").stdout.split()
    for code, credited in (("HEARTS", False), ("icon:broadsword", True)):
        write(tmp_path, {"deck.goblin": script(shape("Icon", x=5, y=5, size=9, code=f'"{code}"'))})
        result = run("build", tmp_path, "-o", tmp_path / f"{credited}.pdf")
        assert ("game-icons" in result.stderr) == credited


def test_calibrate(tmp_path):
    assert run("calibrate", "-o", tmp_path / "c.pdf").exit_code == 0
    assert len(page_texts(tmp_path / "c.pdf")) == 2


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "cardloom", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert not any(name in imports for name in ("pikepdf", "uharfbuzz", "PIL", "rich"))


def test_watch_builds_again_after_each_save(deck):
    command = [sys.executable, "-m", "cardloom", "build", "--watch", "-o", "a.pdf"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=deck, **pipes) as process:

        def wait_for(words):
            assert any(words in line for line in process.stdout)

        try:
            wait_for("20 cards")
            save(deck, {"deck.goblin": DECK + "oops"})
            wait_for("Nothing was written")
            save(deck, {"deck.goblin": DECK, "Cards.csv": "name,cost\nNew,1\n"})
            wait_for(": 1 card on")
        finally:
            process.kill()
    assert page_texts(deck / "a.pdf")[0].strip() == "New 1"
