"""Reads whole cards, and remembers them so that an edit costs only its own card."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations
from typing import Final, NamedTuple

from cardloom.sentences.assembly import Assembly, UnparsedError, parse_sentence
from cardloom.sentences.glossary import MAX_CARD_WORDS, Glossary, TooLongError
from cardloom.sentences.grammar.context import Discourse, UnclearError
from cardloom.sentences.hints import Hints, Stop
from cardloom.sentences.layout import Sentence, SentenceFinder
from cardloom.sentences.names import Mention, NameIndex, Noun, spelling
from cardloom.sentences.new_names import new_nouns
from cardloom.sentences.parsing import TOO_DEEP, SentenceParser
from cardloom.sentences.patterns import TooDeepError
from cardloom.sentences.readings import CardReading, CardText, Caution, SheetReading, Unread
from cardloom.sentences.shared_tokens import with_tokens_filled
from cardloom.sentences.tokens import NUMBER, Lexeme, tokenize, without_reminders
from cardloom.sentences.tree import KitName, OfKind

_MAX_REMEMBERED: Final = 20_000
_MAY_BRING_A_NAME: Final = re.compile(r"(?<![-+\d])\d{1,4} ?/|\bN ?/|(?i:count|summon|create)")
_RULE: Final = re.compile(
    r"[-+]?\d|(?:max(?:imum)?|min(?:imum)?|limit|at most|up to) \d"
    r"|(?:optional|once per|only|while|unless|except|from the|from your|or (?!reveal))\b"
)
"""How a rule in parentheses may start. A reminder is most often a sentence."""
_MAX_CLASHES: Final = 3
_MAX_CHARACTERS: Final = 20 * MAX_CARD_WORDS


class _Remembered(NamedTuple):
    reading: CardReading
    names: NameIndex
    keys: tuple[str, ...]
    digests: tuple[int | None, ...]
    """Of the names that start with each key."""


class _CellTokens(NamedTuple):
    column: str
    tokens: Sequence[Lexeme]


class _Attempt(NamedTuple):
    reading: CardReading
    stops: Sequence[Stop] = ()


class Reader:
    """For one kit and one glossary."""

    def __init__(self, kit: KitName, glossary: Mapping[str, str]) -> None:
        self.kit, self.glossary = kit, Glossary(glossary)
        self._remembered: dict[CardText, _Remembered] = {}
        self._kinds_of = lru_cache(_MAX_REMEMBERED)(partial(_folded_kinds, glossary))
        self._new_nouns = lru_cache(_MAX_REMEMBERED)(self._new_nouns_in)
        self._glossary_brings_names = any(map(_MAY_BRING_A_NAME.search, glossary.values()))

    def read(self, cards: Sequence[CardText]) -> SheetReading:
        names = self.names_of(cards)
        hints = Hints(self.kit, names, self.glossary, self._is_readable)
        if len(self._remembered) > _MAX_REMEMBERED + len(cards):
            self._remembered = {}
        readings = [self._recalled(card, names, hints) for card in cards]
        return SheetReading(with_tokens_filled(cards, readings), tuple(self.glossary.faults))

    def names_of(self, cards: Sequence[CardText]) -> NameIndex:
        kinds = dict.fromkeys(
            kind for cell in dict.fromkeys(c.kind for c in cards) for kind in _kinds(cell)
        )
        new = dict.fromkeys(noun for card in cards for noun in self._new_nouns(card))
        return _name_index(tuple([card.name for card in cards]), (*map(OfKind, kinds), *new))

    def _new_nouns_in(self, card: CardText) -> tuple[Noun, ...]:
        text = card.effect.strip() or f"{card.keywords}\n{card.rules}"
        if not (self._glossary_brings_names or _MAY_BRING_A_NAME.search(text)):
            return ()
        try:
            tokens = _tokens(text)[0]
            if self._glossary_brings_names:
                parser = SentenceParser(self.kit, _name_index((), ()))
                tokens = self.glossary.rewritten(tokens, parser)
            return tuple(new_nouns(tokens))
        except TooLongError:
            return ()

    def _recalled(self, card: CardText, names: NameIndex, hints: Hints) -> CardReading:
        known = self._remembered.get(card)
        if known and known.names is names:
            return known.reading
        if known and not known.reading.unread and known.digests == names.digests(known.keys):
            return known.reading
        parser = SentenceParser(self.kit, names)
        reading = self._read_card(card, parser, hints)
        keys = tuple(parser.keys_seen)
        self._remembered[card] = _Remembered(reading, names, keys, names.digests(keys))
        return reading

    def _read_card(self, card: CardText, parser: SentenceParser, hints: Hints) -> CardReading:
        columns = ("effect",) if card.effect.strip() else ("keywords", "rules")
        cells, reminders = list[_CellTokens](), list[str]()
        column = columns[-1]
        try:
            for column in columns:
                if text := getattr(card, column):
                    tokens, aside = _tokens(text)
                    cells.append(_CellTokens(column, tokens))
                    reminders += filter(None, aside)
            reading, stops = self._best_attempt(card, cells, parser)
        except TooLongError:
            reason = f"a card can have at most {MAX_CARD_WORDS:,} words, with its glossary's"
            start = " ".join(getattr(card, column)[:60].split())
            return CardReading(unread=(Unread(column, f"{start}...", "", reason),))
        cautions = (*reading.cautions, *_differing_numbers(card, cells))
        if not stops:
            cautions += tuple(_rule_as_reminder(column, e) for e in reminders if _RULE.match(e))
        unread = tuple([hints.explained(stop, card) for stop in stops])
        return CardReading(reading.abilities, tuple(reminders), unread, cautions, reading.borrowed)

    def _best_attempt(
        self, card: CardText, cells: list[_CellTokens], parser: SentenceParser
    ) -> _Attempt:
        """A glossary word that is also a card's name is read as whichever makes sense."""
        inside: set[tuple[str, int]] = set()
        clashes: list[tuple[str, Mention]] = []
        for column, tokens in cells if self.glossary.entries else ():
            if not self.glossary.starts_in(tokens):
                continue
            for mention in parser.mentions(tokens).values():
                span = range(mention.start, mention.end)
                uses = [use for at in span if (use := self.glossary.use_at(tokens, at))]
                whole = self.glossary.use_at(tokens, mention.start)
                if whole and whole.end >= mention.end:
                    if whole.end == mention.end and mention.is_row:
                        clashes.append((column, mention))
                elif uses or len(span) > 1:
                    inside.update((column, at) for at in span)
        first = self._attempt(card, cells, parser, inside)
        clashes = clashes[:_MAX_CLASHES]
        for size in range(1, len(clashes) + 1):
            for named in combinations(clashes, size):
                kept = {
                    (column, at) for column, each in named for at in range(each.start, each.end)
                }
                other = self._attempt(card, cells, parser, inside | kept)
                if other.stops or other.reading.abilities == first.reading.abilities:
                    continue
                if first.stops:
                    return other
                column, name = named[0][0], spelling(named[0][1].noun)
                return _Attempt(first.reading._replace(cautions=(_clash(column, name),)))
        return first

    def _attempt(
        self,
        card: CardText,
        cells: list[_CellTokens],
        parser: SentenceParser,
        kept: set[tuple[str, int]],
    ) -> _Attempt:
        layout, stops = SentenceFinder(self.glossary, parser), list[Stop]()
        assembly = self._assembly(card, parser)
        for column, tokens in cells:
            sentences = layout.sentences(tokens, {at for each, at in kept if each == column})
            for sentence in sentences:
                if stops:
                    # What follows an unread sentence may depend on it, so only its words are tried.
                    stops += _unparsed(column, [sentence], parser)
                elif stop := _added(assembly, column, sentence):
                    stops += [stop, *_unparsed(column, sentence.body or (), parser)]
        if stops:
            return _Attempt(CardReading(), list({id(each.tokens): each for each in stops}.values()))
        cautions = tuple(_clash(cells[-1].column, name) for name in sorted(assembly.d.clashes))
        borrowed = tuple(sorted(assembly.d.borrowed))
        return _Attempt(CardReading(assembly.abilities(), cautions=cautions, borrowed=borrowed))

    def _assembly(self, card: CardText, parser: SentenceParser) -> Assembly:
        return Assembly(Discourse(self.kit, card.name, self._kinds_of(card.kind)), parser)

    def _is_readable(self, text: str, card: CardText, names: NameIndex) -> bool:
        """Whether a sentence works on this card, with nothing before it."""
        parser = SentenceParser(self.kit, names)
        try:
            sentences = SentenceFinder(self.glossary, parser).sentences(_tokens(text)[0])
        except TooLongError:
            return False
        assembly = self._assembly(card, parser)
        return bool(sentences) and not any(_added(assembly, "", each) for each in sentences)


def _added(assembly: Assembly, column: str, sentence: Sentence) -> Stop | None:
    try:
        assembly.add(sentence)
    except UnparsedError as error:
        return Stop(column, error.tokens, error.stop)
    except UnclearError as error:
        return Stop(column, error.tokens or sentence.tokens, error.index or 0, error.reason)
    except TooDeepError:
        return Stop(column, sentence.tokens, TOO_DEEP)
    return None


def _unparsed(column: str, sentences: Iterable[Sentence], parser: SentenceParser) -> Iterator[Stop]:
    for sentence in sentences:
        try:
            parse_sentence(sentence, parser)
        except UnparsedError as error:
            yield Stop(column, error.tokens, error.stop)
        yield from _unparsed(column, sentence.body or (), parser)


def _tokens(text: str) -> tuple[list[Lexeme], list[str]]:
    """Raises TooLongError."""
    if len(text) > _MAX_CHARACTERS:
        raise TooLongError
    rules, reminders = without_reminders(text)
    tokens = tokenize(rules)
    if len(tokens) > MAX_CARD_WORDS:
        raise TooLongError
    return tokens, reminders


def _kinds(cell: str) -> list[str]:
    return [kind for each in cell.split(",") if (kind := " ".join(each.split()))]


def _folded_kinds(glossary: Mapping[str, str], cell: str) -> frozenset[str]:
    """With "sorcery" = "spell", a Sorcery is a Spell too."""
    kinds = {kind.casefold() for kind in _kinds(cell)}
    meant = {said.casefold() for words, said in glossary.items() if words.casefold() in kinds}
    return frozenset(kinds | meant)


@lru_cache(maxsize=8)
def _name_index(rows: tuple[str, ...], others: tuple[Noun, ...]) -> NameIndex:
    return NameIndex(rows, others)


def _clash(column: str, name: str) -> Caution:
    message = f"`{name}` is both a card and a word of the rules, and is read here as the word"
    return Caution("R008", column, message, "rename the card, or use another word")


def _rule_as_reminder(column: str, text: str) -> Caution:
    message = f"the game ignores `({text[:60]})`, as text in parentheses is a reminder"
    fix = "if it is a rule, take it out of the parentheses; if not, start it with a capital"
    return Caution("R009", column, message, fix)


def _differing_numbers(card: CardText, cells: Sequence[_CellTokens]) -> Iterator[Caution]:
    if not cells or cells[0].column != "effect":
        return
    printed = _numbers(
        tokenize(without_reminders(f"{card.keywords}\n{card.rules}"[:_MAX_CHARACTERS])[0])
    )
    meant = _numbers(cells[0].tokens)
    differing = (printed - meant) + (meant - printed)
    # A 1 may be "a" on the other side.
    if printed and (differing.keys() - {1} or (printed[1] > meant[1] + _articles(cells[0].tokens))):
        said, done = (", ".join(map(str, sorted(e.elements()))) or "none" for e in (printed, meant))
        message = f"the printed numbers ({said}) differ from those in `effect` ({done})"
        yield Caution("R007", "effect", message, "make them agree: the game follows `effect`")


def _articles(tokens: Iterable[Lexeme]) -> int:
    return sum(token.word == "a" for token in tokens)


def _numbers(tokens: Iterable[Lexeme]) -> Counter[int]:
    return Counter(token.number for token in tokens if token.word in (NUMBER, "one"))


@lru_cache(maxsize=8)
def reader_for(kit: KitName, glossary: tuple[tuple[str, str], ...]) -> Reader:
    return Reader(kit, dict(glossary))
