"""Every page of the manual: its examples run, its commands exist and its links lead somewhere."""

import re
import sys
from urllib.parse import unquote

import pytest

from tests.docs.manual import PAGES, mentioned_commands, prose, run_examples, unknown_words

each_page = pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.setenv("LC_ALL", "en_GB.UTF-8")
    monkeypatch.setenv("COLUMNS", "100")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def broken_links(path):
    text = re.sub(r"`[^`]*`", "", prose(path.read_text("utf-8")))
    for link in re.findall(r'(?:\]\(|(?:src|href)=")(?!\w+:)([^)"\s]+)', text):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


@each_page
def test_examples_run(path):
    run_examples(path.read_text("utf-8"))


@each_page
def test_commands_and_flags_exist(path):
    commands = mentioned_commands(path.read_text("utf-8"))
    assert not {" ".join(words): found for words in commands if (found := unknown_words(words))}


@each_page
def test_links_lead_somewhere(path):
    assert not list(broken_links(path))


@pytest.mark.parametrize(
    ("fence", "text", "complaint"),
    [
        ("console", "$ cardloom check nowhere", "failed"),
        ("console", "$ cardloom new game\nMade nothing", "printed"),
        ("pycon", ">>> 1 + 1\n3", "Expected"),
        ("python", "assert False, 'it ran'", "it ran"),
        ("goblin", "Ellipse:\n  x: 1", "E008"),
        ("goblin", 'Text:\n  x: 19\n  y: 1\n  size: 2\n  text: "Too long"', "P001"),
        ("toml from=pyproject.toml", 'name = "other"', "does not contain"),
        ("python nurun", "pass", "unknown words"),
    ],
)
def test_a_wrong_example_is_caught(fence, text, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_examples(f"```{fence}\n{text}\n```\n")


def test_a_wrong_command_or_flag_is_caught():
    page = "Run `cardloom bild`.\n```sh\ncardloom build --watch --papr a4\n```\n"
    assert [unknown_words(words) for words in mentioned_commands(page)] == [["bild"], ["--papr"]]


def test_a_broken_link_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b` c\n[1](#a-b-c) [2](#d) ![3](gone.png) [4](https://a.example)", "utf-8")
    assert list(broken_links(page)) == ["#d", "gone.png"]
