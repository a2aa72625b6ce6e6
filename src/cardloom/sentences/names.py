"""Finds the names, kinds and symbols of a game's cards among tokens."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from cardloom.sentences.tokens import Lexeme, tokenize, without_reminders
from cardloom.sentences.tree import Called, OfKind, Symbol

Noun: TypeAlias = Called | OfKind | Symbol


class Mention(NamedTuple):
    """A noun, and the tokens that spell it."""

    start: int
    end: int
    noun: Noun
    is_row: bool = False
    """Whether it is a card of the sheet, and not a kind, a symbol or a token."""


def spelling(noun: Noun) -> str:
    return noun.kind if isinstance(noun, OfKind) else noun.name


@lru_cache(maxsize=50_000)
def keys_of(name: str) -> tuple[str, ...]:
    """The keys of a name's tokens."""
    plain = without_reminders(name)[0] if "{" in name else name
    return tuple(token.key for token in tokenize(plain))


class NameIndex:
    """Of nouns that are spelled alike, a kind is found first, and then a row."""

    def __init__(self, rows: Iterable[str], others: Iterable[Noun] = ()) -> None:
        self._rows = dict.fromkeys(map(Called, rows))
        self.nouns: dict[tuple[str, ...], Noun] = {}
        self._longest: dict[str, int] = {}
        self._exact: dict[str, Noun] = {}
        others = list(others)
        for noun in (*(each for each in others if isinstance(each, OfKind)), *self._rows, *others):
            if keys := keys_of(spelling(noun)):
                # Rat and Rats may be two cards.
                first = self.nouns.setdefault(keys, noun)
                if first != noun and type(first) is type(noun):
                    self._exact.setdefault(spelling(noun).casefold(), noun)
                self._longest[keys[0]] = max(len(keys), self._longest.get(keys[0], 0))

    @cached_property
    def _digests(self) -> dict[str, int]:
        starting: dict[str, list[object]] = defaultdict(list)
        for noun in (*self.nouns.values(), *self._exact.values()):
            starting[keys_of(spelling(noun))[0]].append((type(noun), noun, noun in self._rows))
        return {key: hash(tuple(nouns)) for key, nouns in starting.items()}

    def digests(self, keys: Iterable[str]) -> tuple[int | None, ...]:
        """Equal in two indexes if the same nouns start with each of these keys."""
        return tuple(map(self._digests.get, keys))

    def at(self, tokens: Sequence[Lexeme], start: int) -> Mention | None:
        """The longest noun that starts at this token."""
        first = tokens[start]
        key = first.word if first.icon else first.key
        most = min(self._longest.get(key, 0), len(tokens) - start)
        keys = (key, *(token.key for token in tokens[start + 1 : start + most]))
        for length in range(most, 0, -1):
            if noun := self.nouns.get(keys[:length]):
                if self._exact:
                    printed = "".join(token.printed for token in tokens[start : start + length])
                    noun = self._exact.get(printed.strip().casefold(), noun)
                return Mention(start, start + length, noun, noun in self._rows)
        return None

    def mentions(self, tokens: Sequence[Lexeme]) -> list[Mention]:
        starts = self._longest
        found = (
            self.at(tokens, index)
            for index, token in enumerate(tokens)
            if token.key in starts or token.icon
        )
        return [mention for mention in found if mention]
