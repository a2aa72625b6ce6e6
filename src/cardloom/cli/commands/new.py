from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import click

from cardloom.cli.options import one_of
from cardloom.cli.report import sanitize, say
from cardloom.deck.problems import counted
from cardloom.project.files.templates import template_files, template_names
from cardloom.project.files.writing import write_new_files


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--template", type=one_of(*template_names()), default="starter", show_default=True)
def command(folder: Path, template: str) -> None:
    """Start a project in DIR. No file that is there already is replaced."""
    create_project(folder, template_files(template))


def create_project(folder: Path, files: Mapping[str, bytes], *, is_broken: bool = False) -> None:
    write_new_files(folder, files)
    name = sanitize(str(folder))
    folders = Counter(file.partition("/")[0] for file in files if "/" in file)
    parts = [file for file in sorted(files) if "/" not in file]
    parts += [f"{counted(number, 'file')} in {each}/" for each, number in folders.items()]
    click.echo(f"Created {name} with {sanitize(', '.join(parts))}")
    quoted = f'"{name}"' if " " in name else name
    if is_broken:
        say(f"Next: mend the errors above, then run cardloom check {quoted}")
    else:
        has_kit = b"\n[rules]" in b"\n" + files.get("cardloom.toml", b"")
        say(f"Next: cardloom {'play' if has_kit else 'build'} {quoted}")
