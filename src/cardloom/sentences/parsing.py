"""Parses one sentence, given the names that it may use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from cardloom.sentences.grammar import GRAMMAR
from cardloom.sentences.names import Mention, NameIndex
from cardloom.sentences.patterns import NOUN, Parse, SentenceShape, TokenStream, TooDeepError
from cardloom.sentences.tokens import Lexeme
from cardloom.sentences.tree import KitName, OfKind

MAX_SENTENCE_WORDS: Final = 150
"""With numbers and marks, after the glossary has been applied."""
TOO_DEEP: Final = -1
_MAX_CLASHES: Final = 3


class Parsed(NamedTuple):
    parse: Parse | None
    stop: int
    """How far parsing got, or `TOO_DEEP`."""
    mentions: Mapping[int, Mention]


class SentenceParser:
    def __init__(self, kit: KitName, names: NameIndex) -> None:
        self.kit, self.names = kit, names
        self.keys_seen: set[str] = set()
        """A change to other names cannot change what has been parsed."""

    def mentions(self, tokens: Sequence[Lexeme]) -> dict[int, Mention]:
        self.keys_seen.update([token.word if token.icon else token.key for token in tokens])
        return {mention.start: mention for mention in self.names.mentions(tokens)}

    def parse(self, tokens: Sequence[Lexeme], names_first: bool = False) -> Parsed:
        """With `names_first`, a card's name is never a word of the grammar."""
        if len(tokens) > MAX_SENTENCE_WORDS:
            return Parsed(None, MAX_SENTENCE_WORDS, {})
        mentions = self.mentions(tokens)
        shape = _shape(tokens, mentions)
        if names_first:
            rows = {at for at, mention in mentions.items() if mention.is_row}
            words = ("?" if at in rows else word for at, word in enumerate(shape.words))
            shape = shape._replace(words=tuple(words))
        end, parse, stop = _longest("sentence", self.kit, shape)
        return Parsed(parse if end == len(tokens) else None, stop, mentions)

    def end_of_phrase(self, tokens: Sequence[Lexeme]) -> int:
        """How many of the first tokens name cards or players."""
        tokens = tokens[:MAX_SENTENCE_WORDS]
        return _longest("phrase", self.kit, _shape(tokens, self.mentions(tokens)))[0]

    def expected(self, tokens: Sequence[Lexeme]) -> set[str]:
        """The stems that can follow these tokens."""
        stream = TokenStream(_shape(tokens, self.mentions(tokens)), lists_expected=True)
        try:
            if len(tokens) <= MAX_SENTENCE_WORDS:
                GRAMMAR.match("sentence", self.kit, stream)
        except TooDeepError:
            return set()
        return set().union(*stream.expected) if stream.furthest == len(tokens) else set()


def _shape(tokens: Sequence[Lexeme], mentions: Mapping[int, Mention]) -> SentenceShape:
    known = GRAMMAR.spellings
    words = [
        token.word if token.word in known or token.word[0] in "#§" else "?" for token in tokens
    ]
    nouns = [(each.start, each.end, type(each.noun) is OfKind) for each in mentions.values()]
    return SentenceShape(tuple(words), tuple(nouns))


@lru_cache(maxsize=20_000)
def _longest(rule: str, kit: KitName, shape: SentenceShape) -> tuple[int, Parse | None, int]:
    best: tuple[int, Parse | None] = 0, None
    stop = 0
    for each in _readings(shape):
        stream = TokenStream(each)
        try:
            found = GRAMMAR.match(rule, kit, stream)
        except TooDeepError:
            return 0, None, TOO_DEEP
        stop = max(stop, stream.furthest, found[0] if found else 0)
        if found and found[0] > best[0]:
            best = found
        if best[0] == len(shape.words):
            break
    return *best, stop


def _readings(shape: SentenceShape) -> Iterator[SentenceShape]:
    """A name that is a word of the grammar too is tried as either, as the name, and as the word."""
    yield shape
    clashes = [at for at, _, _ in shape.nouns if shape.words[at] != "?"][:_MAX_CLASHES]
    masks = [*([at] for at in clashes), *([clashes] if len(clashes) > 1 else ())]
    for mask in masks:
        words = tuple(NOUN if at in mask else word for at, word in enumerate(shape.words))
        yield shape._replace(words=words)
    for mask in masks:
        yield shape._replace(nouns=tuple(each for each in shape.nouns if each[0] not in mask))
