"""Only the studio's own page is served, and only from the project's folder."""

import json
import os
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from tests.rooms.support import PATIENCE, open_socket
from tests.studio.designer import serving
from tests.studio.small_deck import RED, SCRIPT
from tests.support import stripes, write


@pytest.fixture
def address(server, folder):
    write(folder.parent, {"private.csv": "name\nCANARY\n", "private.goblin": "# CANARY\n"})
    return server.enter_context(serving(folder))


def status(address, path="", body=None, **headers):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc)) as connection:
        target = path if path.startswith("/") else parts.path + path
        connection.request("GET" if body is None else "POST", target, body, headers)
        return connection.getresponse().status


def socket(address, **options):
    address = f"ws{address.removeprefix('http')}socket"
    return open_socket(address, **options)


def hear(connection, wanted):
    """The messages up to the first that is wanted."""
    messages = [json.loads(connection.recv(PATIENCE))]
    while not wanted(messages[-1]):
        messages.append(json.loads(connection.recv(PATIENCE)))
    return messages


def call(address, name, **given):
    with socket(address) as connection:
        hear(connection, lambda message: message.get("topic") == "problems")
        connection.send(json.dumps({"id": 1, "call": name, "given": given}))
        return hear(connection, lambda message: "id" in message)[-1]


def test_the_token_the_host_and_the_origin_are_checked(address, folder):
    assert status(address) == 200
    assert status(address, "/") == status(address, "/wrong/") == 403
    assert status(address, Host="other.example") == 403
    assert status(address, "asset?name=a.png", stripes(RED), Origin="http://other.example") == 403
    assert not (folder / "assets").exists()
    with pytest.raises(InvalidStatus):
        socket(address, origin="http://other.example").close()
    with pytest.raises(InvalidStatus):
        socket(f"http://{urlsplit(address).netloc}/wrong/").close()


@pytest.mark.parametrize("file", ["../private.csv", "game.py", "{parent}/private.csv"])
def test_only_the_projects_documents_are_saved(address, folder, file):
    file = file.format(parent=folder.parent)
    assert "error" in call(address, "save", file=file, version="", at=0, count=0, rows=[["x"]])
    assert (folder.parent / "private.csv").read_text("utf-8") == "name\nCANARY\n"
    assert not (folder / "game.py").exists()


def test_files_are_not_served_or_placed_by_their_path(address, folder):
    call(address, "export_form")
    for path in ("exported?name=../private.csv", "exported?name=Cards.csv", "Cards.csv"):
        assert status(address, path) == 404
    assert status(address, "asset?name=../../private.csv") == 422
    assert status(address, "asset?name=game.py", b"print()") == 422
    assert status(address, "asset?name=../../art.png", stripes(RED)) == 200
    assert list(folder.parent.rglob("*.png")) == [folder / "assets" / "art.png"]
    assert "error" in call(address, "start", template="starter")
    assert (folder / "deck.goblin").read_text("utf-8") == SCRIPT


@pytest.mark.parametrize(
    "files",
    [
        {"deck.goblin": f'Include: "../private.goblin"\n{SCRIPT}'},
        {"cardloom.toml": '[sheets]\nCards = "../private.csv"\n'},
        pytest.param(None, marks=pytest.mark.skipif(os.name == "nt", reason="needs links")),
    ],
)
def test_a_project_cannot_show_a_file_outside_its_folder(server, folder, files):
    write(folder.parent, {"private.csv": "name\nCANARY\n", "private.goblin": "# CANARY\n"})
    if files:
        write(folder, files)
    else:
        (folder / "Cards.csv").unlink()
        (folder / "Cards.csv").symlink_to(folder.parent / "private.csv")
    with socket(server.enter_context(serving(folder))) as connection:
        heard = hear(connection, lambda message: message.get("topic") == "problems")
        connection.send(json.dumps({"id": 1, "call": "export_form", "given": {}}))
        later = hear(connection, lambda message: "id" in message)
    assert "outside" in heard[-1]["value"][0]["message"]
    assert "CANARY" not in json.dumps(heard + later)


def test_the_command_prints_a_loopback_address(folder):
    command = [sys.executable, "-m", "cardloom", "studio", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            assert urlsplit(address).hostname == "127.0.0.1"
            assert status(address) == 200
        finally:
            process.terminate()
