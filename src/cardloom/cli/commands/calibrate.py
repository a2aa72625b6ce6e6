from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from cardloom.cli.options import export_options, given
from cardloom.cli.report import sanitize


@click.command()
@click.option(
    "-o", "--out", type=click.Path(path_type=Path), default="calibration.pdf", show_default=True
)
@export_options("paper", "landscape", "flip", "back_offset")
def command(out: Path, **options: Any) -> None:
    """Write a two-sided page that measures how far your printer shifts backs."""
    from cardloom.api.options import choose_options
    from cardloom.export.calibration import calibration_pages
    from cardloom.export.pdf import write_pdf
    from cardloom.project.files.writing import write_atomically
    from cardloom.project.settings.file import Settings

    if out.suffix.lower() != ".pdf":
        raise click.BadParameter(f"end `{sanitize(str(out))}` in .pdf", param_hint="--out")
    pages = calibration_pages(choose_options(Settings(), given(options)))
    write_atomically(out, write_pdf(pages, title="Printer calibration"))
    click.echo(f"Wrote {sanitize(str(out))}: print it double-sided at actual size, then follow it")
