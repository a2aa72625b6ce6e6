"""A stranger's deck runs no code, and looks at nothing outside its folder."""

import base64
import json
import os
from pathlib import Path

import pytest

from cardloom import workers
from tests.support import run, script, shape, stripes, write

WORD = shape("Text", x=9, y=9, size=5, text='"Ox"')


@pytest.mark.parametrize("command", ["check", "build", "dump"])
def test_no_file_of_the_deck_is_run(tmp_path, monkeypatch, command):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    traps = dict.fromkeys(["game.py", "typst.py", "pickle.py", "sitecustomize.py"], trap)
    art = shape("Image", x=9, y=9, width=9, height=9, src='"asset:a"')
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'
    monkeypatch.chdir(write(tmp_path, {"deck.goblin": script(art), "assets/a.svg": svg, **traps}))
    with pytest.raises(workers.StoppedError):  # So that the next process starts in this folder.
        workers.isolated(os._exit, 0)
    assert run(command).exit_code == 0
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "record",
    [
        "c {{ picture: {}/secret.png }}",
        "c {{ text: \"<img src='{}/secret.png'>\" }}",
        "c {{ layout: {}/secret.goblin }}",
        '@import "{}/secret.ddd"; c {{ name: C }}',
    ],
)
def test_a_dvorak_deck_neither_reads_nor_lists_another_folder(tmp_path, monkeypatch, record):
    private = {"secret.png": stripes("red"), "secret.goblin": script(WORD), "secret.ddd": ""}
    write(tmp_path / "private", private)
    deck = write(tmp_path / "deck", {"deck.ddd": "deck {}\n" + record.format("../private")})
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(Path(path)) or scandir(path))
    assert "outside the project's folder" in run("check", deck).stderr
    assert "private" not in {path.name for path in listed}


def test_an_imported_bundle_writes_only_in_its_folder(tmp_path):
    names = ["../up.txt", str(tmp_path / "root.txt"), "a\\..\\..\\back.txt", ".git/hooks/x"]
    extras = {"files": dict.fromkeys(names, base64.b64encode(b"x").decode())}
    bundle = {"version": 1, "code": script(WORD), "sheets": {}, "cardloom": extras}
    write(tmp_path, {"gift.json": json.dumps(bundle)})
    run("import", tmp_path / "gift.json", tmp_path / "deck")
    assert {path.name for path in tmp_path.iterdir()} == {"gift.json", "deck"}
    assert len(list((tmp_path / "deck/outside").rglob("*.txt"))) == 3
    assert not list(tmp_path.rglob(".*"))
