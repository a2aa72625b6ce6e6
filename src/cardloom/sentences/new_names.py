"""Finds the things with no row that a text brings in: summoned tokens, and symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from cardloom.sentences.grammar import GRAMMAR
from cardloom.sentences.names import Noun
from cardloom.sentences.tokens import KEYWORD_STEMS, NUMBER, Lexeme, singular, stem
from cardloom.sentences.tree import Called, Symbol

_MAX_WORDS: Final = 4
_AFTER_A_NAME: Final = frozenset(
    stem(word)[0]
    for word in (
        "with and or for to into in on onto that which if then when whenever at instead each per "
        "unless until as while creature minion unit token card symbol icon"
    ).split()
)
_COUNTS: Final = (NUMBER, "one", "a", "another", "many")
_QUALIFIERS: Final = frozenset(
    stem(word)[0]
    for word in "any every all no some either both half double the extra additional more".split()
)


def new_nouns(tokens: Sequence[Lexeme]) -> Iterator[Noun]:
    words = [token.word for token in tokens]
    for index, word in enumerate(words):
        if word == "/" and index > 1 and words[index - 2] in _COUNTS and words[index - 1] == NUMBER:
            rest = tokens[index + 2 : index + 2 + 2 * _MAX_WORDS]
            while rest and rest[0].word in KEYWORD_STEMS and _name(rest[1:]):
                rest = rest[1:]
            is_several = words[index - 2] != "a" and tokens[index - 2].number != 1
            if name := _name(rest, is_several):
                yield Called(name)
        elif word == "as" and index and words[index - 1] == "count":
            yield from _symbols(tokens[index + 1 : index + 4 * _MAX_WORDS])


def _symbols(tokens: Sequence[Lexeme]) -> Iterator[Symbol]:
    count = tokens[0] if tokens and tokens[0].word in _COUNTS else None
    rest = tokens[1:] if count else tokens
    # In "any Fruit" and "half a Fruit", the first word is no part of a name.
    if rest and rest[0].word in _QUALIFIERS and not rest[0].capital:
        return
    if name := _name(rest, bool(count and count.number > 1)):
        yield Symbol(name)
        after = rest[len(name.split()) :]
        if after and after[0].word == "and":
            yield from _symbols(after[1:])


def _name(tokens: Sequence[Lexeme], is_several: bool = False) -> str:
    """The capitalized words; or if there are none, the words that mean nothing else."""
    if tokens and tokens[0].icon:
        return tokens[0].printed.strip(" {}").rpartition(":")[2].capitalize()
    words = list(takewhile(_may_be_in_a_name, tokens[:_MAX_WORDS]))
    if any(word.capital for word in words):
        while not words[-1].capital:
            words.pop()
    else:
        words[1:] = takewhile(_is_plain_noun, words[1:])
    name = "".join(word.printed for word in words).strip()
    name = name.title() if name.islower() or name.isupper() else name
    return singular(name) if is_several and words and words[-1].plural else name


def _may_be_in_a_name(token: Lexeme) -> bool:
    return (token.word.isalpha() or token.word == "'s") and token.word not in _AFTER_A_NAME


def _is_plain_noun(token: Lexeme) -> bool:
    return token.word not in GRAMMAR.spellings and not token.word.endswith(("ed", "ly"))
