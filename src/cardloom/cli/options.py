"""Arguments and options that several commands share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

if TYPE_CHECKING:
    from cardloom.project.loading import Contents

Command = Callable[..., Any]


class ProjectArgument(NamedTuple):
    """PROJECT, with the flags that say how far it is trusted."""

    path: Path
    offline: bool
    allow_folders: tuple[Path, ...]
    allow_private_hosts: bool

    def load(self) -> Contents:
        from cardloom.project.downloads import Downloader
        from cardloom.project.loading import load_contents

        downloader = Downloader(offline=self.offline, allow_private_hosts=self.allow_private_hosts)
        return load_contents(self.path, self.allow_folders, downloader)


def together(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: reduce(lambda inner, each: each(inner), reversed(decorators), command)


trust_options = together(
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


def project_argument(command: Command) -> Command:
    """Give a command its `project`, as a ProjectArgument."""

    @click.argument("path", metavar="[PROJECT]", default=".", type=click.Path(path_type=Path))
    @trust_options
    @wraps(command)
    def with_project(**options: Any) -> Any:
        project = ProjectArgument(*(options.pop(name) for name in ProjectArgument._fields))
        return command(project, **options)

    return with_project


def one_of(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


def given(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user typed; the rest come from cardloom.toml or the defaults."""
    return {name: value for name, value in options.items() if value is not None}


def _offset(_: click.Context, __: click.Parameter, text: str | None) -> tuple[float, ...] | None:
    if text is None:
        return None
    try:
        right, down = map(float, text.split(","))
    except ValueError:
        raise click.BadParameter("write millimetres right and down, like 1.5,-0.5") from None
    return right, down


bleed_option = click.option(
    "--bleed", type=float, metavar="MM", help="Carry art past the cut line."
)
printer_options = together(
    click.option(
        "--paper",
        metavar="SIZE",
        help="a4, letter, legal, a3, WxH in mm, or card for one to a page.  [default: by locale]",
    ),
    click.option("--landscape/--portrait", default=None, help="Which way the paper lies."),
    click.option(
        "--flip", type=one_of("long", "short"), help="The edge that the printer flips on."
    ),
    click.option(
        "--back-offset", metavar="X,Y", callback=_offset, help="Move backs right and down, in mm."
    ),
)
