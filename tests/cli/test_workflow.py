"""One project taken from prototype to order."""

import subprocess
import sys

import pytest

import cardloom
from cardloom.project.files.templates import template_files
from tests.support import page_texts, run, save, script, shape, stripes, write

NAME = shape("Text", x=9, y=9, size=5, text="[name]")
SWORD = shape("Icon", x=9, y=30, size=9, code='"icon:broadsword"')
TOKENS = """
Card: Tokens
  sheet: Cards
  size: mini
  x_units: 44
  y_units: auto
  Front: Plain

Template: Plain
  Text:
    x: 9
    y: 9
    size: 5
    text: "Token [name]"
"""
RULES = 'deck { rules: "<h2>Aim</h2><ol><li>Draw<li>Win</ol>" } lamp {}'


@pytest.fixture
def game(tmp_path, monkeypatch):
    text = script(NAME, SWORD, columns=["name: Text"]) + TOKENS
    folder = write(tmp_path / "game", {"deck.goblin": text, "Cards.csv": "name\nOx\nYak\n"})
    monkeypatch.chdir(folder)
    return folder


def test_orders_and_proofs_leave_the_printed_pdf_and_each_other_alone(game):
    project = cardloom.load()
    home = project.build().path
    printed = home.read_bytes()
    paths = [
        project.build(shop="mpc").path,
        project.build(shop="mpc", proof=True).path,
        project.build(shop="mpc", format="svg").path,
        project.build(shop="gamecrafter", format="svg").path,
    ]
    names = ["game-mpc.pdf", "game-mpc-proof.pdf", "game-mpc-svg", "game-gamecrafter-svg"]
    assert [path.name for path in paths] == names
    assert home.read_bytes() == printed


def test_a_shop_is_offered_pictures(game):
    assert "--format png" in run("build", "--shop", "mpc").stderr
    result = run("build", "--shop", "mpc", "--cards", "1", "-o", "order")
    assert "--format png" not in result.stderr
    assert len(list(game.glob("order/*.png"))) == 2


def test_a_length_may_have_its_unit(game):
    def built(bleed):
        assert run("build", "--bleed", bleed).exit_code == 0
        return (game / "game.pdf").read_bytes()

    assert built("3.175") == built("3,175mm") == built("0.125in") != built("3")
    assert "like 0.125in" in run("build", "--bleed", "1cm").stderr


def test_cards_are_chosen_by_deck(game):
    built = cardloom.load().build(cards="tokens, 1")
    assert [card.project_card for card in built.cards] == [1, 3, 4]
    result = run("build", "--cards", "Token")
    assert (result.exit_code, "did you mean `Tokens`" in result.stderr) == (2, True)


def test_the_icons_credit_is_asked_for_once_and_for_each_order_until_it_is_printed(game):
    def asks(*flags):
        return "credit its icons" in run("build", *flags).stderr

    assert [asks(), asks(), asks("--shop", "mpc"), asks("--shop", "mpc")] == [
        True,
        False,
        True,
        True,
    ]
    write(game, {"Cards.csv": "name\nOx\nIcons: game-icons.net\n"})
    assert not asks("--shop", "mpc")


def test_a_flag_prints_the_rule_book_or_leaves_it_out(tmp_path):
    write(tmp_path, {"deck.ddd": RULES})
    assert "`--rule-book` prints it" in run("build", tmp_path).stderr
    run("build", tmp_path, "--rule-book", "-o", tmp_path / "a.pdf")
    assert "Aim 1. Draw 2. Win" in " ".join(page_texts(tmp_path / "a.pdf")[1].split())
    write(tmp_path, {"cardloom.toml": "rule_book = true"})
    assert ": 2 cards" in run("build", tmp_path).stdout
    assert ": 1 card " in run("build", tmp_path, "--no-rule-book").stdout


def test_a_list_keeps_its_numbers_across_the_rule_books_cards(tmp_path):
    items = "".join(f"<li>step{n} {'word ' * 150}" for n in range(1, 4))
    write(tmp_path, {"deck.ddd": f'deck {{ rules: "<ol>{items}</ol>" }}'})
    built = cardloom.load(tmp_path).build(rule_book=True, paper="card", backs="none")
    words = " ".join(page_texts(built.path)).split()
    assert len(built.cards) > 3
    assert [word for word in words if word.endswith(".")] == ["1.", "2.", "3."]
    assert words.count("word") == 450


def test_the_rule_book_flag_is_noted_where_it_does_nothing(game):
    assert "`rule_book` has no effect" in run("build", "--rule-book").stderr


def test_an_empty_dvorak_deck_is_told_to_add_a_record(tmp_path):
    assert "add a record" in run("build", write(tmp_path, {"deck.ddd": "deck {}"})).stderr


def test_a_card_named_after_its_sheet_is_told_why_not(game):
    path = game / "deck.goblin"
    write(game, {path.name: path.read_text("utf-8").replace("Card: Tokens", "Card: Cards")})
    assert "cannot share a name" in run("check").stderr


def test_a_bundle_keeps_every_file_of_a_game_with_rules(tmp_path):
    files = template_files("duel")
    helpers = {"tactics.py": files["tactics.py"] + b"import os, ai.deep as d\n", "ai/deep.py": b"#"}
    write(tmp_path / "a", {**files, **helpers, "upload.py": "password = 1"})
    bundle = cardloom.load(tmp_path / "a").build(format="bundle").path
    assert run("import", bundle, tmp_path / "b").exit_code == 0
    found = {path.relative_to(tmp_path / "b").as_posix() for path in (tmp_path / "b").rglob("*.*")}
    assert found == {*files, *helpers}


def test_a_watch_sees_a_dvorak_decks_pictures_anywhere(tmp_path):
    write(tmp_path, {"deck.ddd": "deck {} a { picture: art/a.png }", "art/a.png": stripes("red")})
    command = [sys.executable, "-m", "cardloom", "build", "--watch", "-o", "a.pdf"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    built = []
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        try:
            for _ in range(2):
                assert any("Watching" in line for line in process.stdout)
                built.append((tmp_path / "a.pdf").read_bytes())
                save(tmp_path, {"art/a.png": stripes("blue")})
        finally:
            process.kill()
    assert built[0] != built[1]
