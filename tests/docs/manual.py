"""Reads README.md and docs/*.md, and runs their examples.

A page's fenced blocks run from top to bottom in one empty folder, so each can use what the earlier
ones made. What follows the opening fence says how:

    console            Lines that start with `$ ` are run: `cd` and this package's commands, with
                       `< FILE` and `> FILE`. The lines under a command are all that it prints, and
                       `...` stands for anything. With no lines under it, it must succeed.
    sh                 Not run: for servers, `--watch`, installing and long work. The commands and
                       flags must exist, as they must in an unmarked block and in `inline code`.
    python             Run. A page's Python blocks share their names.
    pycon              Run as a doctest, with `...` for anything.
    goblin             Must load and pass the print checks with no problem. With no `Card:` block,
                       its shapes are drawn on a poker card 20 units across, and W002 is allowed.
    toml, json         Must parse.
    LANG file=PATH     Saved as PATH for later blocks, and not run.
    LANG from=PATH     An excerpt: PATH, in the folder or else the repository, must contain it.
    diff file=PATH     Edits PATH. The old lines must occur there once.
    LANG norun         Not run. Any other language is not run either.

`<!-- setup: cardloom new . --template duel -->` runs a command that the reader does not see, and a
fenced block inside an HTML comment runs like any other. The paper is A4.

Try one page with `pytest tests/docs -k tutorial`.
"""

import doctest
import json
import os
import re
import shlex
import tempfile
import textwrap
import tomllib
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

import click
from click.testing import CliRunner

import cardloom
from tests.support import write

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]

_BLOCK = re.compile(
    r"^(?P<fence> *`{3,})(?P<info>[^`\n]*)\n(?P<text>.*?)^(?P=fence)$"
    r"|<!-- setup: (?P<setup>.*?) -->",
    re.MULTILINE | re.DOTALL,
)
_DECLARATION = re.compile(r"(Enum|Sheet|Template|Style|Keywords|Translations|Include):|let ")
_CARD = """
Sheet: Blank
Card: Example
  sheet: Blank
  size: poker
  x_units: 20
  y_units: auto
  Front: ExampleFace
Template: ExampleFace
"""


class Block(NamedTuple):
    line: int
    language: str
    options: dict
    text: str


def read(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(page):
    for found in _BLOCK.finditer(page):
        line = page.count("\n", 0, found.start()) + 1
        if found["setup"]:
            yield Block(line, "console", {}, f"$ {found['setup']}\n")
        else:
            language, *words = found["info"].split() or [""]
            options = dict(word.partition("=")[::2] for word in words)
            margin = re.compile(f"^ {{0,{found['fence'].count(' ')}}}", re.MULTILINE)
            yield Block(line, language, options, margin.sub("", found["text"]))


def prose(page):
    return _BLOCK.sub("", page)


def table_rows(text):
    """The cells of each row of the tables in `text`, without their headers."""
    bodies = re.findall(r"^\|[-:| ]+\|\n((?:\|.*\n?)*)", text, re.MULTILINE)
    rows = "".join(bodies).splitlines()
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]] for row in rows]


def whole_script(text):
    """Give a Goblin fragment the Card block that draws its shapes."""
    if re.search("^Card:", text, re.MULTILINE):
        return text
    parts = re.split(r"^(?=[^\s#])", text, flags=re.MULTILINE)
    declarations = "".join(part for part in parts if _DECLARATION.match(part))
    shapes = "".join(part for part in parts if not _DECLARATION.match(part))
    return declarations + _CARD + textwrap.indent(shapes, "  ")


def run_examples(page):
    """Run a page's blocks in the current folder."""
    names = {"__name__": "example"}
    for block in blocks(page):
        try:
            _run_block(block, names)
        except Exception as error:
            error.add_note(f"in the block at line {block.line}:\n{block.text}")
            raise


def _run_block(block, names):
    _, language, options, text = block
    assert set(options) <= {"file", "from", "norun"}, f"unknown words after the fence: {options}"
    if "norun" in options:
        return
    if "from" in options:
        path = Path(options["from"])
        source = (path if path.exists() else ROOT / path).read_text("utf-8")
        assert _flush_left(text) in _flush_left(source), f"{path} does not contain this"
    elif "file" in options:
        path = options["file"]
        write(Path(), {path: _edited(Path(path), text) if language == "diff" else text})
    elif language == "console":
        for command, shown in _commands(text):
            _run_command(command, shown)
    elif language == "python":
        exec(compile(text, "<example>", "exec", dont_inherit=True), names)
    elif language == "pycon":
        _run_doctest(text, names)
    elif language == "goblin":
        _check_script(text)
    elif language in ("toml", "json"):
        (tomllib if language == "toml" else json).loads(text)


def _flush_left(text):
    return "\n".join(line.strip() for line in text.strip().splitlines())


def _edited(path, diff):
    lines = diff.splitlines()
    old, new = (
        "".join(f"{line[1:]}\n" for line in lines if not line.startswith(sign)) for sign in "+-"
    )
    text = path.read_text("utf-8")
    assert text.count(old) == 1, f"the old lines occur {text.count(old)} times in {path}"
    return text.replace(old, new)


def _commands(text):
    assert text.startswith("$ "), "a console block starts with `$ `"
    for part in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        yield part.partition("\n")[::2]


def _program(name):
    """The click command behind a script, whose entry point may be a function that wraps it."""
    module = PROGRAMS[name].partition(":")[0]
    offered = vars(resolve_name(module)).values()
    return next(each for each in offered if isinstance(each, click.Command))


def _run_command(command, shown):
    name, *words = shlex.split(command, comments=True)
    if name == "cd":
        os.chdir(*words)
        return
    assert name in PROGRAMS, f"`{name}` cannot be run here: put it in an sh block"
    files = {}
    while words[-2:-1] in (["<"], [">"]):
        *words, sign, files[sign] = words
    typed = Path(files["<"]).read_bytes() if "<" in files else None
    result = CliRunner().invoke(
        _program(name), words, input=typed, prog_name=name, catch_exceptions=False
    )
    if ">" in files:
        Path(files[">"]).write_bytes(result.stdout_bytes)
    printed = result.stderr if ">" in files else result.output
    if shown.strip():
        assert _matches(shown, printed), f"`{command}` printed:\n{printed}"
    else:
        assert result.exit_code == 0, f"`{command}` failed:\n{printed}"


def _matches(shown, printed):
    def tidy(text):
        lines = text.replace(os.sep, "/").strip().splitlines()
        return "".join(f"{line.rstrip()}\n" for line in lines)

    return doctest.OutputChecker().check_output(tidy(shown), tidy(printed), doctest.ELLIPSIS)


def _run_doctest(text, names):
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    result = runner.run(test, out=report.append, clear_globs=False)
    names.update(test.globs)
    assert not result.failed, "".join(report)


def _check_script(text):
    script = whole_script(text)
    allowed = () if script == text else ("W002",)
    with tempfile.NamedTemporaryFile(dir=".", suffix=".goblin", delete=False) as file:
        file.write(script.encode())
    path = Path(file.name)
    problems = cardloom.load(path, offline=True).check()
    path.unlink()
    assert not (found := [f"{p.code} {p}" for p in problems if p.code not in allowed]), found


def mentioned_commands(page):
    """Each use of this package's commands in a page's shell blocks and inline code."""
    shells = [each.text for each in blocks(page) if each.language in ("", "sh", "console")]
    lines = re.findall(r"`([^`]+)`", prose(page))
    for text in (each.replace("\\\n", " ") for each in shells):
        prompted = text.startswith("$ ")
        lines += [line for line in text.splitlines() if line.startswith("$ ") or not prompted]
    start = rf"(?:^|\$ |\| |&& |uvx |uv run |-m )((?:{'|'.join(PROGRAMS)})\s[^|#&]*)"
    return [found.split() for line in lines for found in re.findall(start, line)]


def unknown_words(words):
    """The subcommand or flags in a command line that its program does not have."""
    name, *rest = words
    command = _program(name)
    context = click.Context(command, resilient_parsing=True, **command.context_settings)
    if isinstance(command, click.Group) and rest and rest[0][0].islower():
        command = command.get_command(context, rest[0])
        if command is None:
            return rest[:1]
    known = {
        flag for each in command.get_params(context) for flag in each.opts + each.secondary_opts
    }
    flags = re.findall(r"(?<![\w-])--?[a-z][\w-]*", " ".join(rest))
    return [flag for flag in flags if flag not in known]
