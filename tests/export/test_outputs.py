"""Formats, where they are written, and what a build leaves alone."""

import csv
import errno
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import cardloom
from cardloom.api.folders import LEDGER, write_folder
from cardloom.export.formats import FORMATS
from tests.support import page_texts, run, script, shape, write

DECK = script(shape("Text", x=5, y=5, size=5, text='"[name]"'), columns=["name: Text"])
SECOND = DECK[DECK.index("Card: Deck") :].replace("Deck", "More")


@pytest.fixture
def deck(tmp_path, monkeypatch):
    files = {"deck.goblin": DECK, "Cards.csv": "name\nAnt\nBee\n"}
    monkeypatch.chdir(write(tmp_path / "zoo", files))
    return tmp_path / "zoo"


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir() if path.name != LEDGER)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_builds_twice_alike_and_leaves_the_project_as_it_was(deck, kind):
    (deck / "Cards.csv").rename(deck / "any name.csv")
    assert run("build", "--format", kind).exit_code == 0
    first = snapshot(deck)
    assert len(first) > 2
    assert run("build", "--format", kind).exit_code == 0
    assert snapshot(deck) == first
    assert run("check").stdout == "2 cards, no problems\n"


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.PDF", b"%PDF"), ("a.htm", b"<!"), ("a.csv", b"@card"), ("a.cardgoblin.json", b"{")],
)
def test_the_format_follows_the_suffix(deck, name, opening):
    assert cardloom.load().build(name).path.read_bytes().startswith(opening)


def test_a_file_is_named_for_you_in_a_folder_that_exists(deck):
    assert cardloom.load().build(deck.parent, format="pdf").files == (deck.parent / "zoo.pdf",)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-o", "out"], "give a `format`"),
        (["-o", "Cards.csv"], "project's own files"),
        (["-o", "Spare.csv"], "project's own files"),
        (["-o", "cards.tsv", "--format", "csv"], "end it in .csv"),
        (["-o", "deck.goblin", "--format", "pdf"], "project's own files"),
        (["-o", "a.html", "--format", "pdf"], "end it in .pdf"),
        (["-o", "Cards.csv", "--format", "svg"], "writes a folder"),
        (["-o", "Assets/out", "--format", "png"], "assets/"),
        (["--format", "bundle", "--cards", "1"], "whole project"),
        (["--format", "csv", "--since", "Cards.csv"], "leave it out"),
        (["--format", "tts", "--base-url", "example.org"], "https://"),
        (["--format", "png", "--dpi", "0"], "whole number"),
        (["--cards", ","], "no card"),
    ],
)
def test_a_refusal_changes_nothing(deck, arguments, said):
    before = snapshot(write(deck, {"Spare.csv": "name\n"}))
    result = run("build", *arguments)
    assert (result.exit_code, snapshot(deck)) == (2, before)
    assert said in result.stderr


def test_a_manifest_is_not_put_where_it_would_pass_for_the_sheet(deck):
    (deck / "Cards.csv").rename(deck / "data.csv")
    assert "exports/list.csv" in run("build", "-o", "list.csv").stderr
    assert names(deck) == ["data.csv", "deck.goblin"]


def test_a_bundle_is_not_written_over_itself(deck):
    path = cardloom.load().build(format="bundle").path
    assert "project's own files" in run("build", path, "-o", path).stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--dpi", 600], "`dpi` has no effect on pdf"),
        (["--format", "svg", "--paper", "a3"], "`paper` has no effect on svg"),
        (["--paper", "card", "--margin", 9], "`margin` has no effect when each face"),
        (["--backs", "none", "--flip", "short"], "`flip` has no effect when `backs` is `none`"),
        (["--shop", "mpc", "--bleed", 1], "`bleed` has no effect with `shop`"),
    ],
)
def test_a_flag_that_does_nothing_is_noted(deck, arguments, said):
    assert said in run("build", *arguments).stderr


def test_settings_for_other_formats_are_kept_quietly(deck):
    write(deck, {"cardloom.toml": "[print]\ndpi = 600\nink-saver = true"})
    result = run("build")
    assert (result.exit_code, result.stderr) == (0, "")


def test_decks_of_one_size_can_share_pages(deck):
    wide = SECOND.replace("More", "Wide").replace("60", "90")
    project = cardloom.load(write(deck, {"deck.goblin": DECK + wide + SECOND}))
    for share, counts in ((False, [2, 2, 2]), (True, [4, 2])):
        path = project.build(share_pages=share, backs="none").path
        assert [len(text.split()) for text in page_texts(path)] == counts


def test_file_names_are_safe_unique_and_stay_with_their_cards(deck):
    hard = ["../up", "CON", "a:b", "A?B", "a b", "火の玉", "???", "x" * 300, "x" * 301]
    write(
        deck, {"Cards.csv": "\n".join(["name", *hard, "Ant"]), "deck.goblin": DECK + "  count: 2"}
    )
    before = {path.name for path in cardloom.load().build("a", format="svg").files}
    assert len({name.casefold() for name in names("a")}) == 40
    assert {"Deck-Ant-front.svg", "Deck-Ant_2-back.svg", "Deck-火の玉-back.svg"} < before
    assert not any(set(name) & set('<>:"/\\|?* ') or len(name) > 100 for name in before)
    write(deck, {"Cards.csv": "\n".join(["name", "New", "Ant", *reversed(hard)])})
    assert before < {path.name for path in cardloom.load().build("b", format="svg").files}
    assert {p.name for p in cardloom.load().build("c", format="svg", cards="14").files} < before


def test_only_our_own_unedited_files_are_cleared_away(deck):
    run("build", "--format", "svg", "-o", "out")
    write(deck, {"out/mine-front.svg": "mine", "out/Deck-Bee-back.svg": "retouched"})
    write(deck, {"Cards.csv": "name\nAnt\n"})
    assert "removed 1 file" in run("build", "--format", "svg", "-o", "out").stdout
    kept = ["Deck-Ant-back.svg", "Deck-Ant-front.svg", "Deck-Bee-back.svg", "mine-front.svg"]
    assert names("out") == kept
    write_folder(Path("out"), "png", [("a.png", b"")])
    assert names("out") == sorted([*kept, "a.png"])


def test_a_ledger_of_version_1_is_read_and_reaches_no_other_folder(tmp_path):
    write(tmp_path, {"out/old.png": "old", "outside.png": "old"})
    shutil.copy(Path(__file__).with_name("samples") / "ledger-v1.json", tmp_path / "out" / LEDGER)
    assert write_folder(tmp_path / "out", "png", []).removed == 1
    assert names(tmp_path) == ["out", "outside.png"]


def test_a_failure_part_way_leaves_the_folder_as_it_was(tmp_path):
    def failing():
        yield "a.png", b"new"
        raise OSError(errno.ENOSPC, "full")

    write_folder(tmp_path / "old", "png", [("a.png", b"old")])
    before = snapshot(tmp_path)
    for folder in ("old", "new"):
        with pytest.raises(OSError, match="full"):
            write_folder(tmp_path / folder, "png", failing())
    assert snapshot(tmp_path) == before


def test_the_manifest(deck):
    looped = SECOND + "  loop: Suit as suit\n  count: 1\nEnum: Suit\n  case Red\n"
    sheet = DECK.replace(
        "name: Text\n", "name: Text\n  column n: Number\n  virtual column v: Number = [n] * 2\n"
    )
    rows = 'name,n\n"Draw 2, then say ""go""\nnow",7\n\nBad,x\n'
    write(deck, {"deck.goblin": sheet + looped, "Cards.csv": rows})
    assert run("build", "-o", "list.csv").exit_code == 1
    assert (deck / "list.csv").read_bytes() == (
        b"@card,@sheet,@row,@card_number,@project_card,@copy,name,n,v,@loop.suit\r\n"
        b'Deck,Cards,1,1,1,1,"Draw 2, then say ""go""\nnow",7,14,\r\n'
        b"Deck,Cards,3,2,2,1,Bad,x,,\r\n"
        b'More,Cards,1,1,3,1,"Draw 2, then say ""go""\nnow",7,14,Red\r\n'
        b"More,Cards,3,2,4,1,Bad,x,,Red\r\n"
    )


def test_formulas_in_the_manifest_stay_text(deck):
    formulas, plain = ["=1+1", "+2 life", "-A1", "@SUM(A1)", "-1+1"], ["-3", "+1.5", "-", "a=b"]
    write(deck, {"Cards.csv": "\n".join(["name", *formulas, *plain])})
    text = cardloom.load().build(format="csv").path.read_text("utf-8")
    cells = [row["name"] for row in csv.DictReader(text.splitlines())]
    assert cells == [f"'{each}" for each in formulas] + plain


def test_a_watch_does_not_answer_its_own_output(deck):
    command = [sys.executable, "-m", "cardloom", "build", "--watch", "-o", "list.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert "2 cards" in process.stdout.readline()
            time.sleep(0.5)  # Room for a needless build, which would give the next line.
            write(deck, {".new": "name\nAnt\n"}).joinpath(".new").replace("Cards.csv")
            assert "1 card" in process.stdout.readline()
        finally:
            process.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
@pytest.mark.parametrize(
    ("link", "arguments"),
    [
        ("exports", ["--format", "csv"]),
        ("exports", ["--format", "bundle"]),
        ("exports", ["-o", "exports/zoo.csv"]),
        ("exports", ["--format", "svg", "-o", "exports/inner"]),
        ("zoo-svg", ["--format", "svg"]),
    ],
)
def test_a_projects_link_does_not_choose_where_a_build_goes(deck, link, arguments):
    elsewhere = write(deck.parent / "elsewhere", {"zoo.csv": "mine"})
    (deck / link).symlink_to(elsewhere)
    result = run("build", *arguments)
    assert result.exit_code == 2
    assert f"`{link}` in the project is a link" in result.stderr
    assert snapshot(elsewhere) == {elsewhere / "zoo.csv": b"mine"}
    assert run("build", "-o", elsewhere / "named.csv").exit_code == 0


HALTING_BUILD = """
import pathlib, sys, cardloom
replace = pathlib.Path.replace
def wait_and_replace(new, old):
    pathlib.Path.replace = replace
    print("writing", flush=True)
    sys.stdin.read()
    replace(new, old)
pathlib.Path.replace = wait_and_replace
cardloom.load().build(format=sys.argv[1])
"""


@pytest.mark.parametrize("kind", ["pdf", "csv", "svg"])
def test_a_build_clears_a_killed_builds_files_but_not_a_running_ones(deck, kind):
    def start():
        command = [sys.executable, "-c", HALTING_BUILD, kind]
        build = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert build.stdout.readline().strip() == b"writing"
        return build

    def temporary():
        return {path for path in deck.rglob(".*") if path.name != LEDGER}

    with start() as running:
        in_use = temporary()
        with start() as killed:
            killed.kill()
        assert temporary() > in_use > set()
        assert run("build", "--format", "html").exit_code == 0
        assert temporary() == in_use
    assert running.returncode == 0
    assert temporary() == set()
