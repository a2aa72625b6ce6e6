"""A Dvorak deck's cards, drawn by their layouts and put back in the order of the file."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from cardloom.deck.cards import Card, Deck
from cardloom.deck.problems import Problem, ProblemError, has_errors
from cardloom.deck.rows import SheetRow
from cardloom.deck.runs import Run
from cardloom.deck.shapes import TextBox
from cardloom.dvorak import DvorakCard, DvorakDeck, as_plain
from cardloom.dvorak.attributes import PICTURES
from cardloom.dvorak.rule_book import split_rules
from cardloom.project.dvorak.layout import (
    RULE_BOOK,
    LaidOut,
    find_layout,
    lay_out,
    shipped,
)
from cardloom.project.dvorak.pictures import DddPictures, PictureFiles
from cardloom.project.dvorak.rich_text import as_markers, read_html
from cardloom.project.dvorak.rows import Rows
from cardloom.project.files.installed_fonts import SystemFonts
from cardloom.project.network.downloads import Downloader
from cardloom.project.sources.model import Sources
from cardloom.typeset.text import FontBook, set_text


@dataclass(frozen=True)
class DvorakDecks:
    sources: Sources
    layouts: Sequence[LaidOut]
    decks: tuple[Deck, ...]
    """A card's key is its tag. The rule book, if wanted, is the last deck."""
    problems: Sequence[Problem]


def make_decks(deck: DvorakDeck, sources: Sources, downloader: Downloader) -> DvorakDecks:
    printed = [card for card in deck.cards if card.count]
    files = PictureFiles(sources.folder, downloader)
    files.prefetch(card.attributes[name] for card in printed for name in PICTURES)
    pictures = DddPictures(files, sources.assets)
    rows = Rows(deck, pictures)
    cells = {card.tag: rows.cells(card) for card in printed}
    rules, cover = [], {}
    if sources.settings.rule_book and deck.rules:
        rules, cover = rows.runs(deck.rules, deck.root.place("rules")), rows.cells(deck.root)
    sources = replace(sources, assets=pictures.assets, name=deck.title or sources.name)
    problems = [*rows.problems, *pictures.problems]

    layouts = []
    for name in dict.fromkeys(card.attributes["layout"] for card in printed):
        own = {card.tag: card for card in printed if card.attributes["layout"] == name}
        sheet = [
            SheetRow(cells[card.tag] if card.tag in own else {}, card.span.line, card.tag in own)
            for card in deck.cards
        ]
        try:
            source = find_layout(name, next(iter(own.values())).place("layout"), sources, problems)
        except ProblemError as error:
            problems.append(error.problem)
        else:
            layouts.append(lay_out(source, sheet, sources))
    if all(layout.source.file == "<classic>" for layout in layouts):
        # Its backs are blank, and not worth the paper.
        defaults = {"backs": "none", **sources.settings.print}
        sources = replace(sources, settings=replace(sources.settings, print=defaults))
    groups = _by_size(layouts, deck)
    if rules:
        try:
            groups.append(_rule_book(deck, cover, pictures, sources))
        except ProblemError as error:
            problems.append(error.problem)
    problems += [problem for layout in layouts for problem in layout.problems]
    broken = has_errors(each for each in problems if each.code[0] in "EF")
    return DvorakDecks(sources, layouts, () if broken else tuple(_numbered(groups)), problems)


def _by_size(layouts: Iterable[LaidOut], source: DvorakDeck) -> list[Deck]:
    """Join the layouts' decks of one size. A layout's further Card blocks stay apart."""
    alike: dict[tuple[int, float, float], list[Deck]] = {}
    for layout in layouts:
        for n, deck in enumerate(layout.decks):
            alike.setdefault((n, deck.grid.width_mm, deck.grid.height_mm), []).append(deck)
    joined = []
    for decks in alike.values():
        cards = sorted((card for deck in decks for card in deck.cards), key=lambda card: card.row)
        tagged = (_tagged(card, source.cards[card.row - 1]) for card in cards)
        joined.append(replace(decks[0], cards=tuple(tagged)))
    return joined


def _tagged(card: Card, record: DvorakCard) -> Card:
    return replace(
        card,
        key="/".join((record.tag, *card.loop.values())),
        name=" ".join(as_plain(record.attributes["name"]).split()) or record.tag,
        place=card.place._replace(file=record.span.file),
    )


def _rule_book(
    deck: DvorakDeck, cover: dict[str, str], pictures: DddPictures, sources: Sources
) -> Deck:
    place = deck.root.place("rules")

    def runs(html: str) -> tuple[Run, ...]:
        return tuple(read_html(html, partial(pictures.name_of, span=place)).runs)

    def fits(html: str) -> bool:
        page = runs(html)
        text = "".join(run.value for run in page)
        return not set_text(replace(box, runs=page, text=text), fonts).clipped

    def book(texts: Sequence[str]) -> Deck:
        rows = [SheetRow({}, 0)] * len(deck.cards)
        for n, text in enumerate(texts, 1):
            page = {"text": text, "tag": f"rules {n}", "count": "1", "page": f"{n} of {len(texts)}"}
            rows.append(SheetRow(cover | page, place.line, edited=True))
        return lay_out(shipped(RULE_BOOK), rows, sources).decks[0]

    box = [shape for shape in book([""]).cards[0].front if isinstance(shape, TextBox)][-1]
    fonts = FontBook(sources.fonts, SystemFonts())
    made = book([as_markers(runs(page)) for page in split_rules(deck.rules, fits, place)])
    return replace(made, cards=tuple(replace(c, name=c.key.capitalize()) for c in made.cards))


def _numbered(decks: Iterable[Deck]) -> Iterator[Deck]:
    project_cards = count(1)
    names: list[str] = []
    for deck in decks:
        names.append(f"{deck.name} {len(names) + 1}" if deck.name in names else deck.name)
        cards = (
            replace(card, deck=names[-1], deck_card=n, project_card=next(project_cards))
            for n, card in enumerate(deck.cards, 1)
        )
        yield replace(deck, name=names[-1], cards=tuple(cards))
