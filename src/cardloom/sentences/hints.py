"""Says why a sentence was not read, and finds the nearest one that works."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Final, NamedTuple

from cardloom.sentences.examples import EXAMPLES
from cardloom.sentences.glossary import Glossary
from cardloom.sentences.grammar import GRAMMAR
from cardloom.sentences.names import NameIndex, spelling
from cardloom.sentences.parsing import MAX_SENTENCE_WORDS, TOO_DEEP, SentenceParser
from cardloom.sentences.patterns import MAX_NESTING, NOUN
from cardloom.sentences.readings import CardText, Unread
from cardloom.sentences.tokens import DASH, MAX_DIGITS, Lexeme, printed_text, stem, tokenize
from cardloom.sentences.tree import KitName

MAX_REPAIRED: Final = 60
"""Different words in one reading for which a repair is looked for. Later ones get an example."""

_LIKELY: Final = {
    stem(word)[0]: meaning
    for meaning, words in {
        "trash": "scrap banish exile remove burn destroy sacrifice purge",
        "destroy": "slay smite banish exile vanquish defeat obliterate",
        "coins": "gold silver trade credits cash gems runes",
        "life": "authority armor armour hearts vitality",
        "points": "honor honour glory fame prestige stars renown",
        "damage": "combat harm wounds",
        "energy": "crystals essence power",
        "gain": "acquire obtain recruit",
        "summon": "spawn conjure raise deploy recruit",
        "Guard": "taunt provoke defender protector blocker ward",
        "Swift": "charge haste rush quick",
        "Drain": "lifesteal lifelink leech vampiric",
        "Venom": "poisonous deathtouch poison deadly lethal",
        "Hidden": "stealth stealthy invisible",
        "Twice": "windfury frenzy",
        "Pierce": "trample overwhelm breakthrough",
        "Shield": "barrier",
        "When this dies,": "deathrattle death farewell lastword demise",
    }.items()
    for word in words.split()
}
_STAND_INS: Final[dict[KitName, tuple[str, ...]]] = {
    "deck-builder": ("coins", "card", "trash", "gain", "draw", "discard pile"),
    "draft": ("points", "card", "worth"),
    "battler": ("creature", "Guard", "damage", "destroy", "deal", "summon", "draw", "give"),
}
_LABELS: Final[dict[KitName, str]] = {
    "deck-builder": "When you play this,",
    "draft": "At the end of the game,",
    "battler": "When this enters play,",
}
_NEEDED: Final = frozenset(
    "until unless less fewer not no don't can't didn't only but except from ,".split()
)
"""A sentence without one of these says something else."""
_UNFINISHED: Final = frozenset("a the each every to of for and or , your".split())


class Stop(NamedTuple):
    """Where reading stopped. With a reason, the words fit the grammar but have no one meaning."""

    column: str
    tokens: Sequence[Lexeme]
    at: int
    reason: str = ""


class _Repair(NamedTuple):
    """Words to put for some tokens."""

    start: int
    end: int
    words: str
    is_entry: bool = False
    """Whether it would do as a glossary entry."""


class Hints:
    """For one reading of a sheet."""

    def __init__(
        self,
        kit: KitName,
        names: NameIndex,
        glossary: Glossary,
        is_readable: Callable[[str, CardText, NameIndex], bool],
    ) -> None:
        self._kit, self._names, self._is_readable = kit, names, is_readable
        self._own = {entry.words[0].key: entry for entry in glossary.entries}
        self._parser = SentenceParser(kit, names)
        self._worked: dict[str, _Repair | None] = {}
        self._tries: dict[str, int] = {}

    def explained(self, stop: Stop, card: CardText) -> Unread:
        column, tokens, at, reason = stop
        text = printed_text(tokens[:MAX_SENTENCE_WORDS])
        example = _example(self._kit, frozenset(token.word for token in tokens))
        if at == TOO_DEEP:
            reason = f"clauses can be nested at most {MAX_NESTING} deep"
            return Unread(column, text, "", reason, example)
        if len(tokens) > MAX_SENTENCE_WORDS:
            reason = f"a sentence can have at most {MAX_SENTENCE_WORDS} words"
            return Unread(column, f"{text}...", "", reason, example)
        if not reason:
            at = self._unknown_word(tokens, at)
        if at >= len(tokens) or tokens[at].word[0] == "§":
            if not reason:
                repaired = self._first_that_works(tokens, _shortenings(tokens, at), card)
                example = _applied(tokens, repaired) if repaired else example
            return Unread(column, text, "", reason or "the sentence ends too soon", example)
        token = tokens[at]
        word = token.source or token.printed.strip(" -") or token.printed.strip()
        if reason:
            return Unread(column, text, word, reason, example)
        if token.source:
            meant = "".join(t.printed for t in tokens if t.source == token.source).strip()
            reason = f"the glossary reads `{word}` as `{meant}`, which does not fit here"
            return Unread(column, text, word, reason, example)
        if token.key.isdecimal() and len(token.key) > MAX_DIGITS:
            reason = f"a number can have at most {MAX_DIGITS} digits"
            return Unread(column, text, word, reason, example)
        if entry := self._own.get(token.key):
            reason = f"the glossary knows `{word}` only as `{entry.written}`"
            return Unread(column, text, word, reason, example)
        return self._at_word(stop._replace(at=at), card, Unread(column, text, word, "", example))

    def _at_word(self, stop: Stop, card: CardText, unread: Unread) -> Unread:
        _, tokens, at, _ = stop
        token, word = tokens[at], unread.word
        is_new = (token.word not in GRAMMAR.spellings and token.key[0].isalpha()) or token.icon
        is_new = is_new and not any(
            m.start <= at < m.end for m in self._parser.mentions(tokens).values()
        )
        reason = (
            f"`{word}` is not a word that the kit knows"
            if is_new
            else f"`{word}` does not fit here"
        )
        end = _end_of_name(tokens, at) if is_new else at + 1
        # Each word gets a few searches, so that a sheet of unread cards is not slow.
        tries = self._tries[token.key] = self._tries.get(token.key, 0) + 1
        may_search = tries <= 3 and len(self._tries) <= MAX_REPAIRED
        known = self._worked.get(token.key)
        repairs = [known._replace(start=at, end=at + known.end - known.start)] if known else []
        repair = self._first_that_works(tokens, (r for r in repairs if r.end <= len(tokens)), card)
        if may_search and not repair:
            repair = self._first_that_works(tokens, self._repairs(tokens, at, end, is_new), card)
            if repair and repair.start == at and repair.is_entry:
                self._worked[token.key] = repair
        if is_new and token.capital and at and self._could_be_a_name(tokens, at, repair):
            name = printed_text(tokens[at:end]).lstrip("-")
            close = (
                get_close_matches(name, self._nouns, 1, 0.7)
                if len(self._tries) <= MAX_REPAIRED
                else []
            )
            reason = f"no card or kind is called `{name}`"
            reason += f"; did you mean `{close[0]}`?" if close else ""
        if repair is None:
            return unread._replace(reason=reason)
        words = printed_text(tokens[repair.start : repair.end])
        entry = (words, repair.words) if repair.is_entry else None
        if entry and tokens[repair.end - 1].word in (":", DASH):
            entry = printed_text(tokens[repair.start : repair.end - 1]) + ":", repair.words
        return unread._replace(reason=reason, nearest=_applied(tokens, repair), glossary=entry)

    def _could_be_a_name(self, tokens: Sequence[Lexeme], at: int, repair: _Repair | None) -> bool:
        if repair and repair.is_entry and repair.words not in ("card", "creature"):
            return False
        return NOUN in self._parser.expected(tokens[:at])

    def _unknown_word(self, tokens: Sequence[Lexeme], at: int) -> int:
        """Looking ahead can pass a word that nothing could read. So can a glossary's TARGET."""
        mentions = self._parser.mentions(tokens).values()
        named = {index for each in mentions for index in range(each.start, each.end)}
        is_own = at < len(tokens) and tokens[at].key in self._own
        for index, token in enumerate(tokens if is_own else tokens[:at]):
            is_known = token.word in GRAMMAR.spellings or token.word[0] in "#§"
            if not (is_known or index in named or token.key in self._own):
                return index
        return at

    @cached_property
    def _own_words(self) -> list[str]:
        return [entry.words[0].printed.strip().lower() for entry in self._own.values()]

    @cached_property
    def _nouns(self) -> list[str]:
        return [spelling(noun) for noun in self._names.nouns.values()]

    def _repairs(
        self, tokens: Sequence[Lexeme], at: int, end: int, is_new: bool
    ) -> Iterator[_Repair]:
        token = tokens[at]
        likely = _LIKELY.get(token.word, "")
        colons = [i for i, each in enumerate(tokens[:4]) if each.word in (":", DASH) and i >= at]
        if colons and colons[0]:
            yield _Repair(
                0, colons[0] + 1, likely if likely.endswith(",") else _LABELS[self._kit], True
            )
        if is_new:
            if likely:
                yield _Repair(at, at + 1, likely, True)
            name = printed_text(tokens[at:end])
            for each in get_close_matches(name.title(), self._nouns, 2, 0.7):
                yield _Repair(at, end, each)
            for each in get_close_matches(
                token.printed.strip().lower(), [*self._own_words, *_vocabulary()], 3, 0.75
            ):
                needs_s = token.plural and not each.endswith("s")
                yield _Repair(at, at + 1, f"{each}s" if needs_s else each)
            for each in _STAND_INS[self._kit]:
                yield _Repair(at, end, each, True)
            yield _Repair(at, end, "", len(tokens) > end - at)
        elif token.word not in _NEEDED and not (at and tokens[at - 1].word in _UNFINISHED):
            yield _Repair(at, at + 1, "")
        yield from _shortenings(tokens, at)

    def _first_that_works(
        self, tokens: Sequence[Lexeme], repairs: Iterator[_Repair], card: CardText
    ) -> _Repair | None:
        works = (r for r in repairs if self._is_readable(_applied(tokens, r), card, self._names))
        return next(works, None)


def _end_of_name(tokens: Sequence[Lexeme], at: int) -> int:
    end = at + 1
    while (
        tokens[at].capital and end < len(tokens) and tokens[end].capital and not tokens[end].source
    ):
        end += 1
    return end


def _shortenings(tokens: Sequence[Lexeme], at: int) -> Iterator[_Repair]:
    for end in range(min(at, len(tokens) - 1), max(at - 3, 1), -1):
        if tokens[end - 1].word not in _UNFINISHED:
            yield _Repair(end, len(tokens), "")


def _applied(tokens: Sequence[Lexeme], repair: _Repair) -> str:
    before, after = (
        "".join(t.as_shown for t in part) for part in (tokens[: repair.start], tokens[repair.end :])
    )
    gap = " " if repair.words or after[:1].isalnum() else ""
    if repair.words.endswith(",") and after.strip():
        after = f" {after.strip()[0].lower()}{after.strip()[1:]}"
    text = " ".join(f"{before}{gap}{repair.words}{after}".split()).strip(",;: ")
    return f"{text[:1].upper()}{text[1:]}."


@cache
def _vocabulary() -> list[str]:
    return [word for word in GRAMMAR.spellings.values() if word.isalpha()]


@cache
def _example_words(kit: KitName) -> list[tuple[str, frozenset[str]]]:
    return [
        (text, frozenset(token.word for token in tokenize(text[:-1])) - _UNFINISHED)
        for text in EXAMPLES[kit]
    ]


def _example(kit: KitName, words: frozenset[str]) -> str:
    words -= _UNFINISHED
    return max(_example_words(kit), key=lambda e: len(e[1] & words) / len(e[1] | words))[0]
