"""The `ddd2html` command."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from cardloom.cli.errors import DECK_ERROR, configure_streams, handle_user_errors
from cardloom.cli.options import trust_options


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this file instead of standard output.",
)
@click.option("--ink-saver", is_flag=True, help="Black text, and no backgrounds.")
@click.option("--rule-book", is_flag=True, help="Add the deck's `rules` as cards.")
@trust_options
@click.version_option(package_name="cardloom", prog_name="ddd2html")
@handle_user_errors()
def ddd2html(
    file: Path,
    output: Path | None,
    ink_saver: bool,
    rule_book: bool,
    offline: bool,
    allow_folders: tuple[Path, ...],
    allow_private_hosts: bool,
) -> None:
    """Write a Dvorak deck as one web page that prints nine cards to a sheet.

    \b
    ddd2html deck.ddd > deck.html
    """
    from cardloom.cli.report import note, show_problems
    from cardloom.deck.problems import Problem, Span
    from cardloom.dvorak import decode_ddd, read_deck
    from cardloom.dvorak.limits import MAX_FILE
    from cardloom.encoding import encoding_warnings
    from cardloom.export.dvorak_page.embedding import EmbeddedPictures
    from cardloom.export.dvorak_page.page import HtmlPage
    from cardloom.project.dvorak.pictures import PictureFiles
    from cardloom.project.files.reading import Folder
    from cardloom.project.files.writing import write_atomically
    from cardloom.project.network.downloads import Downloader

    if output and (output.suffix.lower() == ".ddd" or output.resolve() == file.resolve()):
        raise click.UsageError(f"{output} would overwrite a deck: choose a name ending in .html")
    folder = Folder(file.parent, allow_folders)

    def read(name: str) -> str:
        return decode_ddd(folder.read(name, MAX_FILE))

    with click.open_file(file, "rb") as opened:
        name = "stdin" if str(file) == "-" else file.name
        source = opened.read(MAX_FILE * 4 + 1)
    deck, problems = read_deck(decode_ddd(source), name, read)
    problems += encoding_warnings(source, name)
    if deck and not (any(card.count for card in deck.cards) or (rule_book and deck.rules)):
        fix = "add a record like `lamp { parent: thing; name: Lamp }`"
        problems.append(Problem("F005", "the deck has no cards to print", fix, Span(name)))
        deck = None
    if deck is None:
        show_problems(problems)
        raise click.exceptions.Exit(DECK_ERROR)

    downloader = Downloader(offline=offline, allow_private_hosts=allow_private_hosts)
    page = HtmlPage(
        EmbeddedPictures(PictureFiles(folder, downloader), problems), ink_saver, problems
    )
    # As ASCII, the page survives the re-encoding that Windows PowerShell does for `>`.
    data = page.write(deck, deck.title or file.stem, rule_book).encode("ascii", "xmlcharrefreplace")
    show_problems(dict.fromkeys(problems))
    if deck.rules and not rule_book:
        note("this deck has a rule book; `--rule-book` prints it as cards")
    if output:
        write_atomically(output, data)
    else:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def main() -> None:
    configure_streams()
    ddd2html(prog_name="ddd2html")
