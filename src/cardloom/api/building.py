"""A project's cards to files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardloom.api.destination import (
    choose_format,
    choose_path,
    remove_abandoned_files,
    variant_suffix,
)
from cardloom.api.messages import job_notes, pages_summary, reminders
from cardloom.api.options import choose_cards, choose_options, options_for
from cardloom.api.press import press_for, write_press
from cardloom.api.results import Build
from cardloom.deck.cards import Card
from cardloom.deck.problems import Problem, ProblemError, Span, counted, errors_among, has_errors
from cardloom.export import record
from cardloom.export.finishing import Finisher
from cardloom.export.formats import FORMATS, Format
from cardloom.export.job import Job, Progress, no_progress
from cardloom.export.manifest import write_manifest
from cardloom.export.names import card_stems
from cardloom.export.options import BOX_OPTIONS, OPTIONS, ExportError, ExportOptions
from cardloom.export.shops import refuse_unmade
from cardloom.project.contents import Contents
from cardloom.project.files.build_cache import BuildCache
from cardloom.project.files.writing import open_atomically, write_atomically
from cardloom.project.loading import with_rule_book
from cardloom.typeset.cards import picture_sources

if TYPE_CHECKING:
    from cardloom.api.boxes import Boxes
    from cardloom.export.press.inks import Press
    from cardloom.typeset.pieces import Materials


@dataclass(frozen=True, kw_only=True)
class BuildRequest:
    """What to build. Whatever is not given comes from the settings or the defaults."""

    out: Path | None = None
    out_is_folder: bool = False
    """`out` is where the build goes under its usual name, as when there are several."""
    format: str | None = None
    cards: str | Iterable[int] | None = None
    since: Path | None = None
    rule_book: bool | None = None
    options: Mapping[str, Any] = field(default_factory=dict)


def check(contents: Contents, given: Mapping[str, Any], progress: Progress) -> tuple[Problem, ...]:
    try:
        options = choose_options(contents.settings, given)
    except ProblemError as error:
        return contents.all_problems([error.problem])
    good = [card for card in contents.cards if not card.error]
    refuse_unmade(good, options)
    press = press_for(contents, options, given)
    problems = draw(contents, good, options, progress, press)[1]
    problems += check_boxes(contents, given, contents.materials, press)
    return contents.all_problems(problems)


def check_boxes(
    contents: Contents, given: Mapping[str, Any], materials: Materials, press: Press | None = None
) -> tuple[Problem, ...]:
    if not any(deck.box_panels for deck in contents.decks):
        return ()
    from cardloom.api.boxes import box_problems

    return box_problems(contents, options_for("box", contents.settings, given)[0], materials, press)


def build(contents: Contents, request: BuildRequest, progress: Progress) -> Build:
    """The whole build: choose what to write, then cards, then drawings, then files."""
    shop = {name: value for name, value in request.options.items() if name == "shop"}
    for_shop = choose_options(contents.settings, shop, "png").shop != "none"
    kind = choose_format(request.format, None if request.out_is_folder else request.out, for_shop)
    options, notes = options_for(kind.name, contents.settings, request.options)
    if request.since and (not kind.writer or kind.name == "box"):
        raise ExportError(
            f"`since` chooses cards to print, which {kind.name} does not; leave it out"
        )
    path = choose_path(
        contents, kind, options, request.out, request.since, into=request.out_is_folder
    )
    is_rebuild = bool(request.since) or path.exists()
    remove_abandoned_files(contents, path)

    # Project to cards.
    contents = _with_rule_book(contents, kind, request.rule_book, notes)
    if kind.name == "bundle" and contents.variant.flags():
        notes.append("a bundle holds the project as it is written, with every edition and language")
    if not kind.writer:
        return replace(_UNDRAWN[kind.name](contents, request, path), notes=tuple(notes))
    chosen = _chosen(contents, request)
    cards = tuple(card for card in chosen if not card.error)
    if not cards:
        raise ProblemError(_no_cards_problem(contents))
    press = press_for(contents, options, request.options)
    if kind.name == "box":
        return _box(contents, chosen, options, path, notes, progress, press)
    refuse_unmade(cards, options)
    printed = _read_printed(request.since) if request.since else []

    # Cards to drawings. A reprint keeps only those that differ from the printed ones.
    finisher, print_problems = draw(contents, cards, options, progress, press)
    built = Build(
        path=path,
        summary="no card is new or changed",
        left_out=tuple(card for card in chosen if card.error),
        problems=contents.all_problems(print_problems),
    )
    recorded: Sequence[record.RecordedCard] = ()
    if request.since or kind.name == "pdf":
        recorded = finisher.fingerprinted(cards)
    if request.since:
        reprint = record.compare(printed, recorded, _set_aside(contents, cards, printed))
        cards, recorded = tuple(cards[index] for index in reprint.to_print), reprint.deck
        built = replace(built, take_out=reprint.take_out, put_in=reprint.put_in)
        if any(deck.box_panels for deck in contents.decks):
            notes.append("`since` does not compare the box; `cardloom box` prints it again")
        if not cards:
            return replace(built, notes=tuple(notes))
    by_deck = groupby(cards, lambda card: card.deck)
    decks = [[finisher.finished(card) for card in deck] for _, deck in by_deck]

    # Drawings to files.
    stems = card_stems(contents.cards) if kind.is_folder else None
    encoded = record.encode(recorded)
    job = Job(contents.printed_title, decks, options, progress, path.absolute(), stems, encoded)
    job = replace(job, language=contents.language, variant=variant_suffix(contents))
    is_whole = request.cards is None and not request.since
    boxes = (
        included_boxes(contents, kind.name, options, request.options, press) if is_whole else None
    )
    if boxes:
        job = replace(job, box_pages=boxes.pages(options))
        built = replace(built, problems=contents.all_problems([*print_problems, *boxes.problems]))
        unused = tuple(f"`{name}` has no effect on" for name in BOX_OPTIONS)
        notes = [*(note for note in notes if not note.startswith(unused)), *boxes.notes]
    with BuildCache() as cache:
        job = replace(job, cache=cache)
        files, summary = _write(job, kind, path, press)
    notes += job_notes(job, kind)
    if not is_rebuild or options.shop != "none" or press:
        notes += reminders(contents, cards, rule_book_chosen=request.rule_book is not None)
    return replace(built, files=files, summary=summary, cards=cards, notes=tuple(notes))


def draw(
    contents: Contents,
    cards: Sequence[Card],
    options: ExportOptions,
    progress: Progress = no_progress,
    press: Press | None = None,
) -> tuple[Finisher, list[Problem]]:
    """Download the cards' art and draw them. Return their drawings and their print problems."""
    contents.art.prefetch(picture_sources(cards))
    grids = [deck.grid for deck in contents.decks]
    finisher = Finisher(contents.materials, grids, options, press.shift if press else None)
    return finisher, finisher.draw(cards, progress)


def _with_rule_book(
    contents: Contents, kind: Format, wanted: bool | None, notes: list[str]
) -> Contents:
    if wanted is not None:
        if kind.name == "bundle":
            notes.append("`rule_book` has no effect on bundle; set it in cardloom.toml")
        elif contents.format.rule_book:
            return with_rule_book(contents, wanted)
        elif wanted:
            notes.append("`rule_book` has no effect: it prints the `rules` of a Dvorak deck")
    return contents


def included_boxes(
    contents: Contents,
    kind: str,
    options: ExportOptions,
    given: Mapping[str, Any],
    press: Press | None = None,
) -> Boxes | None:
    """A deck that names panels has its box among its pages. A shop has boxes of its own."""
    is_paged = kind in OPTIONS["backs"].formats and options.shop == "none"
    if not (is_paged and any(deck.box_panels for deck in contents.decks)):
        return None
    sizing = options_for("box", contents.settings, given)[0]
    options = replace(options, **{name: getattr(sizing, name) for name in (*BOX_OPTIONS, "bleed")})
    return _boxes(contents, contents.cards, options, press).printable()


def _boxes(
    contents: Contents, cards: Sequence[Card], options: ExportOptions, press: Press | None
) -> Boxes:
    from cardloom.api.boxes import plan_boxes

    return plan_boxes(contents, cards, options, press)


def _box(
    contents: Contents,
    cards: Sequence[Card],
    options: ExportOptions,
    path: Path,
    notes: Sequence[str],
    progress: Progress,
    press: Press | None,
) -> Build:
    boxes = _boxes(contents, cards, options, press).printable()
    pages = boxes.pages(options)
    job = Job(
        contents.printed_title, (), options, progress, box_pages=pages, language=contents.language
    )
    _write_file(job, FORMATS["box"], path, press)
    sizes = "; ".join(f"a box of {box.description}" for box in boxes.boxes)
    return Build(
        path=path,
        files=(path,),
        summary=f"{sizes}, on {counted(len(job.pages), 'page')}",
        cards=tuple(cards),
        problems=contents.all_problems(boxes.problems),
        notes=(*notes, *boxes.notes, *job.notes),
    )


def _bundle(contents: Contents, request: BuildRequest, path: Path) -> Build:
    from cardloom.project.bundle.writer import bundle_problems, write_bundle

    if request.cards is not None:
        raise ExportError("a bundle holds the whole project; leave out `cards`")
    write_atomically(path, write_bundle(contents))
    return Build(
        path=path,
        files=(path,),
        summary=f"the whole project, with {counted(len(contents.cards), 'card')}",
        cards=contents.cards,
        problems=contents.all_problems(bundle_problems(contents)),
    )


def _manifest(contents: Contents, request: BuildRequest, path: Path) -> Build:
    cards = _chosen(contents, request)
    write_atomically(path, write_manifest(cards, {d.name: d.sheet for d in contents.decks}))
    return Build(
        path=path,
        files=(path,),
        summary=f"a list of {counted(len(cards), 'card')}",
        cards=cards,
        problems=contents.all_problems(),
    )


_UNDRAWN = {"bundle": _bundle, "csv": _manifest}
"""The formats that hold a project's data, and no drawing."""


def _write(job: Job, kind: Format, path: Path, press: Press | None) -> tuple[tuple[Path, ...], str]:
    """The files written, and a summary of them."""
    if not kind.is_folder:
        _write_file(job, kind, path, press)
        return (path,), pages_summary(job)
    from cardloom.api.folders import write_folder

    files, removed = write_folder(path, kind.name, kind.load_writer()(job))
    summary = f"{counted(len(job.cards), 'card')} in {counted(len(files), 'file')}"
    tidied = f"; removed {counted(removed, 'file')} of an earlier build" if removed else ""
    return files, summary + tidied


def _write_file(job: Job, kind: Format, path: Path, press: Press | None) -> None:
    with open_atomically(path) as file:
        if press:
            write_press(job, press, file)
        else:
            kind.load_writer()(job, file)


def _read_printed(path: Path) -> list[record.RecordedCard]:
    from cardloom.export.pdf.record import read_record

    return read_record(path)


def _set_aside(
    contents: Contents, building: Sequence[Card], old: Sequence[record.RecordedCard]
) -> list[record.RecordedCard]:
    """Cards to leave in the printed deck: those not chosen, and those that an error hides."""
    with_errors = {(card.deck, card.key) for card in contents.cards if card.error}
    unread = {
        deck.name for deck in contents.decks if not deck.cards and has_errors(contents.problems)
    }
    hidden = [entry for entry in old if entry.identity in with_errors or entry.deck in unread]
    return [*hidden, *map(record.RecordedCard.of, set(contents.cards) - set(building))]


def _chosen(contents: Contents, request: BuildRequest) -> tuple[Card, ...]:
    if not contents.cards:
        raise ProblemError(_no_cards_problem(contents))
    if cards := choose_cards(contents.cards, request.cards):
        return tuple(cards)
    raise ExportError("`cards` chooses no card; write numbers like 1-9,14")


def _no_cards_problem(contents: Contents) -> Problem:
    if errors := errors_among(contents.all_problems()):
        return errors[0]
    fix = contents.format.how_to_add_cards(contents)
    span = Span(contents.sources.main_file) if contents.sources else None
    return Problem("F005", "there are no cards to write", fix, span)
