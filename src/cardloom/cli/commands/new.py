from __future__ import annotations

from pathlib import Path

import click

from cardloom.cli.options import one_of
from cardloom.cli.report import inert, say
from cardloom.project.templates import template_files, template_names
from cardloom.project.writing import write_new_files


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--template", type=one_of(*template_names()), default="starter", show_default=True)
def command(folder: Path, template: str) -> None:
    """Start a project in DIR. No file that is there already is replaced."""
    files = template_files(template)
    write_new_files(folder, files)
    name = inert(str(folder))
    click.echo(f"Created {name} with {', '.join(files)}")
    say("Next: cardloom build " + (f'"{name}"' if " " in name else name))
