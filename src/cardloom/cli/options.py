"""Arguments and options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from cardloom.project.contents import Contents
    from cardloom.project.network.downloads import Downloader
    from cardloom.project.variants import Variant

Command = Callable[..., Any]


class ProjectArgument(NamedTuple):
    """PROJECT, with the flags that say how far it is trusted and which edition is wanted."""

    path: Path
    offline: bool
    allow_folders: tuple[Path, ...]
    allow_private_hosts: bool
    edition: str = ""
    language: str = ""
    values: Mapping[str, str] = {}

    @property
    def variant(self) -> Variant:
        from cardloom.project.variants import Variant

        return Variant(self.edition, self.language, self.values)

    def downloader(self) -> Downloader:
        from cardloom.project.network.downloads import Downloader

        return Downloader(offline=self.offline, allow_private_hosts=self.allow_private_hosts)

    def load(self) -> Contents:
        from cardloom.project.loading import load_contents

        return load_contents(self.path, self.allow_folders, self.downloader(), self.variant)


def compose(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


trust_options = compose(
    click.option("--offline", is_flag=True, help="Download nothing; use earlier downloads."),
    click.option(
        "--allow-folder",
        "allow_folders",
        multiple=True,
        metavar="DIR",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Let the project read this folder too.",
    ),
    click.option(
        "--allow-private-hosts", is_flag=True, help="Allow downloads from your own network."
    ),
)


serving_options = compose(
    click.option(
        "--port",
        type=click.IntRange(0, 65535),
        default=0,
        metavar="N",
        help="The port to listen on.  [default: any free one]",
    ),
    click.option("--no-browser", is_flag=True, help="Print the address, and open no browser."),
)


def project_argument(command: Command) -> Command:
    """Give a command its `project`, as a ProjectArgument."""

    @click.argument("path", metavar="[PROJECT]", default=".", type=click.Path(path_type=Path))
    @edition_options
    @trust_options
    @wraps(command)
    def with_project(**options: Any) -> Any:
        project = ProjectArgument(*(options.pop(n) for n in ProjectArgument._fields))
        return command(project, **options)

    return with_project


def _options(_: click.Context, flag: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if bare := [pair for pair in pairs if "=" not in pair]:
        example = "ink=mono" if flag.name == "values" else "draw=3"
        raise click.BadParameter(f"write {flag.metavar}, like {example}, not `{bare[0]}`")
    return {key.strip(): value for key, _, value in (pair.partition("=") for pair in pairs)}


def _players(_: click.Context, __: click.Parameter, text: str | None) -> list[str]:
    return [name.strip() for name in (text or "").split(",") if name.strip()]


variant_option = click.option(
    "--option",
    "options",
    metavar="KEY=VALUE",
    multiple=True,
    callback=_options,
    help="Choose a variant of the game, like draw=3.",
)


edition_options = compose(
    click.option("--edition", default="", metavar="NAME", help="An edition from cardloom.toml."),
    click.option("--lang", "language", default="", metavar="CODE", help="A language, like de."),
    click.option(
        "--set",
        "values",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_options,
        help="Give a top-level let another value.",
    ),
)


def players_option(explanation: str) -> Callable[[Command], Command]:
    return click.option("--players", metavar="LIST", callback=_players, help=explanation)


def one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user typed; the rest come from cardloom.toml or the defaults."""
    return {name: value for name, value in options.items() if value is not None}


def _length(_: click.Context, __: click.Parameter, text: str | None) -> float | None:
    from cardloom.export.options import MM_PER_INCH

    if text is None:
        return None
    text = text.strip().lower().replace(",", ".")
    try:
        if text.endswith("in"):
            return float(text.removesuffix("in")) * MM_PER_INCH
        return float(text.removesuffix("mm"))
    except ValueError:
        raise click.BadParameter("write millimetres, like 3, or inches, like 0.125in") from None


def _offset(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, ...] | None:
    if text is None:
        return None
    try:
        right, down = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter("write millimetres right and down, like 1.5,-0.5") from None
    return right, down


_FLAG_TYPES: dict[str, dict[str, Any]] = {
    "length": {"callback": _length, "metavar": "MM"},
    "whole": {"type": int, "metavar": "N"},
    "offset": {"callback": _offset, "metavar": "X,Y"},
    "paper": {"metavar": "SIZE"},
    "address": {"metavar": "URL"},
    "profile": {"metavar": "FILE"},
    "pattern": {"metavar": "PATTERN"},
}


def export_options(*names: str) -> Callable[[Command], Command]:
    """A flag for each of these fields of ExportOptions. One that is not typed gives None."""
    return compose(*map(_flag, names))


def _flag(name: str) -> Callable[[Command], Command]:
    from cardloom.export.options import OPTIONS

    option, word = OPTIONS[name], name.replace("_", "-")
    if option.kind == "switch":
        opposite = "portrait" if name == "landscape" else f"no-{word}"
        return click.option(f"--{word}/--{opposite}", default=None, help=option.help)
    if option.kind == "choice":
        return click.option(f"--{word}", type=one_of(*option.choices), help=option.help)
    return click.option(f"--{word}", help=option.help, **_FLAG_TYPES[option.kind])
