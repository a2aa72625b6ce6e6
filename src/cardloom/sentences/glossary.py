"""A designer's own words, and how a card's text is rewritten by them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Final, NamedTuple

from cardloom.sentences.grammar.python_verbs import ARGUMENT, CALLED, PYTHON
from cardloom.sentences.names import Mention
from cardloom.sentences.parsing import SentenceParser
from cardloom.sentences.readings import GlossaryFault
from cardloom.sentences.tokens import (
    DASH,
    NEWLINE,
    NUMBER,
    Lexeme,
    mark,
    printed_text,
    stem,
    tokenize,
    without_reminders,
)

MAX_ENTRY_WORDS: Final = 200
"""Of a meaning, with the entries that it uses written out."""
MAX_ENTRY_DEPTH: Final = 10
MAX_CARD_WORDS: Final = 1_000

_N, _TARGET = "§n", "§target"
_SLOTS: Final = {"N": _N, "TARGET": _TARGET}
_PYTHON: Final = re.compile(r"\s*python\s*:\s*(.*?)\s*", re.DOTALL)
_PARTICIPLES: Final = {
    stem(verb)[0]: participle
    for verb, participle in (
        each.split(":")
        for each in (
            "trash:trashed discard:discarded gain:gained buy:bought draw:drawn play:played "
            "cast:cast reveal:revealed choose:chosen destroy:destroyed kill:killed die:died "
            "sacrifice:sacrificed summon:summoned return:returned heal:healed attack:attacked "
            "damage:damaged pick:picked deal:dealt put:put get:got give:given lose:lost"
        ).split()
    )
}


class TooLongError(Exception):
    """A card passes `MAX_CARD_WORDS`."""


class GlossaryEntry(NamedTuple):
    written: str
    words: tuple[Lexeme, ...]
    meaning: tuple[Lexeme, ...]
    is_label: bool = False

    @property
    def has_target(self) -> bool:
        return any(word.word == _TARGET for word in self.words)


class Use(NamedTuple):
    """An entry as matched: where it ends, and the tokens for each N and TARGET."""

    entry: GlossaryEntry
    end: int
    values: Mapping[str, list[Sequence[Lexeme]]]
    is_past: bool = False


class Glossary:
    def __init__(self, entries: Mapping[str, str]) -> None:
        self.faults: list[GlossaryFault] = []
        read = [entry for each in entries.items() if (entry := self._read(*each))]
        self._index(read)
        if unusable := self._loops_and_excesses(read):
            read = [entry for entry in read if entry.written not in unusable]
            self._index(read)
        self.entries = read

    def _read(self, written: str, meaning: str) -> GlossaryEntry | None:
        words = _with_slots(written)
        is_label = len(words) > 1 and words[-1].word in (":", DASH)
        words = words[:-1] if is_label else words
        slots = [word.word for word in words if word.word in (_N, _TARGET)]
        if len(slots) == len(words) or len(words) > MAX_ENTRY_WORDS:
            return self._fault(written, "needs a word, or a few, of its own", "write it before `=`")
        if call := _PYTHON.fullmatch(meaning):
            if not call[1].isidentifier() or call[1][0] == "_":
                fix = 'name a method of the game, like "python:scry"'
                return self._fault(written, "names no Python method", fix)
            arguments = [token for slot in slots for token in (mark(ARGUMENT), mark(slot))]
            return GlossaryEntry(written, words, (mark(PYTHON, call[1]), *arguments, mark(CALLED)))
        tokens = _with_slots(meaning)
        tokens = tokens[:-1] if tokens and tokens[-1].word == "." else tokens
        for name, slot in _SLOTS.items():
            given, used = slots.count(slot), sum(token.word == slot for token in tokens)
            if (used and not given) or (given > 1 and used != given):
                fix = f"write {name} once before `=`, or as often as after it"
                return self._fault(written, f"does not say which {name} is meant", fix)
        if is_label and _TARGET in slots:
            return self._fault(written, "is a label, which cannot hold TARGET", "remove the `:`")
        return GlossaryEntry(written, words, tokens, is_label)

    def _fault(self, written: str, message: str, fix: str) -> GlossaryEntry | None:
        self.faults.append(GlossaryFault(written, f"the glossary's `{written}` {message}", fix))
        return None

    def _index(self, entries: Sequence[GlossaryEntry]) -> None:
        self._starting: dict[str, list[GlossaryEntry]] = defaultdict(list)
        for entry in sorted(entries, key=lambda each: (-len(each.words), -_literal_count(each))):
            first = entry.words[0]
            for key in {first.key, *_past_forms(first)}:
                self._starting[key].append(entry)
        self._starting = dict(self._starting)
        self._has_targets = any(entry.has_target for entry in entries)

    def _loops_and_excesses(self, entries: Sequence[GlossaryEntry]) -> set[str]:
        uses = {entry.written: list(self._used_by(entry)) for entry in entries}
        unusable: set[str] = set()
        while True:
            try:
                order = list(TopologicalSorter(uses).static_order())
                break
            except CycleError as error:
                loop = error.args[1][::-1]
                path = " → ".join(f"`{each}`" for each in loop[: MAX_ENTRY_DEPTH + 1])
                self._fault(
                    loop[0], f"leads back to itself: {path}", "explain one of them in other words"
                )
                unusable.update(loop)
                uses.update({name: [] for name in loop})
        meanings = {entry.written: entry.meaning for entry in entries}
        sizes: dict[str, tuple[int, int]] = {}
        for name in order:
            size = len(meanings[name]) + sum(sizes[each][0] for each in uses[name])
            depth = 1 + max((sizes[each][1] for each in uses[name]), default=0)
            sizes[name] = size, depth
            if size > MAX_ENTRY_WORDS or depth > MAX_ENTRY_DEPTH:
                limits = f"{MAX_ENTRY_WORDS} words, or entries {MAX_ENTRY_DEPTH} deep"
                self._fault(name, f"comes to more than {limits}", "say it more simply")
                unusable.add(name)
                sizes[name] = 0, 0
        return unusable

    def _used_by(self, entry: GlossaryEntry) -> Iterator[str]:
        index, tokens = 0, entry.meaning
        while index < len(tokens):
            found = [
                (other, end)
                for other in self._candidates(tokens[index])
                if (end := _end_of_opening(other, tokens, index)) > index
            ]
            other, end = found[0] if found else (entry, index + 1)
            if other is not entry:
                yield other.written
            index = end

    def _candidates(self, token: Lexeme) -> Sequence[GlossaryEntry]:
        found = self._starting.get(token.key, ())
        if token.word in (NUMBER, "one") and _N in self._starting:
            return sorted([*found, *self._starting[_N]], key=lambda each: -len(each.words))
        return found

    # Using it

    def use_at(self, tokens: Sequence[Lexeme], index: int, label: bool = False) -> Use | None:
        """The longest entry with no TARGET that starts here."""
        for entry in self._candidates(tokens[index]):
            opens = bool(entry.meaning) and entry.meaning[-1].word in ",:"
            fits = (entry.is_label == label or (label and opens)) and not entry.has_target
            if fits and (use := _matched(entry, tokens, index)):
                return use
        return None

    def rewritten(
        self,
        tokens: Sequence[Lexeme],
        parser: SentenceParser,
        kept: Collection[int] = (),
        within: tuple[GlossaryEntry, ...] = (),
    ) -> list[Lexeme]:
        """The tokens in the kit's own words, but for those `kept`. Raises TooLongError."""
        result: list[Lexeme] = []
        done = 0
        starts = self.starts_in(tokens)
        for index in starts:
            if index < done or index in kept:
                continue
            use = self.use_at(tokens, index)
            if not use or (self._has_targets and self._yields(tokens, index, use, within)):
                continue
            if any(at in kept for at in range(index, use.end)):
                continue
            result += _with_kept(tokens, done, index, kept)
            if use.entry in within:
                result += map(_kept, tokens[index : use.end])
            else:
                result += self.meaning_of(use, tokens[index : use.end], parser, within)
            done = use.end
            if len(result) > MAX_CARD_WORDS:
                raise TooLongError
        result += _with_kept(tokens, done, len(tokens), kept if starts else ())
        return (
            self._with_targets(result, parser, within) if starts and self._has_targets else result
        )

    def starts_in(self, tokens: Sequence[Lexeme]) -> Sequence[int]:
        """Where an entry may start."""
        starting = self._starting
        if _TARGET in starting:
            return range(len(tokens))
        numbers = (NUMBER, "one") if _N in starting else ()
        return [
            at for at, each in enumerate(tokens) if each.key in starting or each.word in numbers
        ]

    def _yields(
        self, tokens: Sequence[Lexeme], index: int, use: Use, within: Sequence[GlossaryEntry]
    ) -> bool:
        """Whether a longer entry, with a TARGET, may start at the same word."""
        return any(
            entry.has_target
            and entry not in within
            and _end_of_opening(entry, tokens, index) >= use.end
            for entry in self._candidates(tokens[index])
        )

    def _with_targets(
        self, tokens: list[Lexeme], parser: SentenceParser, within: tuple[GlossaryEntry, ...]
    ) -> list[Lexeme]:
        """A TARGET is found by parsing, so it comes after the words inside it are rewritten."""
        result: list[Lexeme] = []
        done = 0
        for index in self.starts_in(tokens):
            if index < done or tokens[index].is_final:
                continue
            entries = [*self._candidates(tokens[index]), *self._starting.get(_TARGET, ())]
            entries = [each for each in entries if each not in within and not each.is_label]
            tried = entries if any(each.has_target for each in entries) else ()
            if use := next(filter(None, (_matched(e, tokens, index, parser) for e in tried)), None):
                result += tokens[done:index]
                result += self.meaning_of(use, tokens[index : use.end], parser, within)
                done = use.end
            if len(result) > MAX_CARD_WORDS:
                raise TooLongError
        return result + tokens[done:]

    def meaning_of(
        self,
        use: Use,
        matched: Sequence[Lexeme],
        parser: SentenceParser,
        within: tuple[GlossaryEntry, ...] = (),
    ) -> list[Lexeme]:
        """What stands for the matched tokens. It still prints as they did."""
        if len(within) > MAX_ENTRY_DEPTH:
            raise TooLongError
        printed, filled = printed_text(matched), _filled(use, matched)
        tokens = filled
        if self.starts_in(filled):
            names = [
                each
                for each in parser.mentions(filled).values()
                if each.is_row or not self._covers(filled, each)
            ]
            kept = {at for e in names if e.end - e.start > 1 for at in range(e.start, e.end)}
            kept |= {at for at, token in enumerate(filled) if token.is_final}
            tokens = self.rewritten(filled, parser, kept, (*within, use.entry))
        tokens = [token.standing_for(printed) for token in tokens]
        if tokens:
            space = " " if matched[0].printed[:1] == " " else ""
            tokens[0] = tokens[0]._replace(
                printed=space + tokens[0].printed.lstrip(),
                shown="".join(each.as_shown for each in matched),
            )
        return tokens

    def _covers(self, tokens: Sequence[Lexeme], name: Mention) -> bool:
        """Whether an entry is for the whole of a name, and not for one of its words."""
        use = self.use_at(tokens, name.start)
        return use is not None and use.end >= name.end


def _with_kept(
    tokens: Sequence[Lexeme], start: int, end: int, kept: Collection[int]
) -> Sequence[Lexeme]:
    if not kept:
        return tokens[start:end]
    return [_kept(tokens[at]) if at in kept else tokens[at] for at in range(start, end)]


def _kept(token: Lexeme) -> Lexeme:
    return token._replace(is_final=True)


def _with_slots(text: str) -> tuple[Lexeme, ...]:
    tokens = tokenize(without_reminders(text)[0].strip())
    return tuple(mark(_SLOTS[name]) if (name := t.printed.strip()) in _SLOTS else t for t in tokens)


def _literal_count(entry: GlossaryEntry) -> int:
    return sum(word.word not in (_N, _TARGET) for word in entry.words)


def _past_forms(token: Lexeme) -> set[str]:
    word = token.printed.strip().casefold()
    if not word.isalpha() or len(word) < 3:
        return set()
    if word[-1] == "e":
        return {word + "d"}
    return {word + "ed", word + word[-1] + "ed", *([word[:-1] + "ied"] if word[-1] == "y" else ())}


def _is_same(word: Lexeme, token: Lexeme) -> bool:
    return token.word in (NUMBER, "one", _N) if word.word == _N else word.key == token.key


def _end_of_opening(entry: GlossaryEntry, tokens: Sequence[Lexeme], index: int) -> int:
    """Where an entry's words before any TARGET end, or 0 if they do not stand here."""
    for word in entry.words:
        if word.word == _TARGET:
            break
        if index == len(tokens) or not _is_same(word, tokens[index]):
            return 0
        index += 1
    return 0 if entry.is_label else index


def _matched(
    entry: GlossaryEntry, tokens: Sequence[Lexeme], index: int, parser: SentenceParser | None = None
) -> Use | None:
    values: dict[str, list[Sequence[Lexeme]]] = {_N: [], _TARGET: []}
    is_past = False
    for place, word in enumerate(entry.words):
        if index >= len(tokens):
            return None
        length = 1
        if word.word == _TARGET:
            length = _target_length(entry.words[place + 1 :], tokens[index:], parser)
        elif not _is_same(word, tokens[index]):
            is_verb = bool(entry.meaning) and entry.meaning[0].word in _PARTICIPLES
            is_past = place == 0 and is_verb and tokens[index].key in _past_forms(word)
            length = int(is_past)
        if not length:
            return None
        if word.word in values:
            values[word.word].append(tokens[index : index + length])
        index += length
    return Use(entry, index, values, is_past)


def _target_length(
    after: Sequence[Lexeme], tokens: Sequence[Lexeme], parser: SentenceParser | None
) -> int:
    """The longest phrase that the rest of the entry can follow."""
    assert parser
    stops = (at for at, token in enumerate(tokens) if token.word in (".", NEWLINE, ";"))
    longest = parser.end_of_phrase(tokens[: next(stops, len(tokens))])
    if not after or after[0].word == _TARGET:
        return longest
    for end in range(min(longest, len(tokens) - 1), 0, -1):
        if _is_same(after[0], tokens[end]) and parser.end_of_phrase(tokens[:end]) == end:
            return end
    return 0


def _filled(use: Use, matched: Sequence[Lexeme]) -> list[Lexeme]:
    """The meaning with its values, in the number and tense of the words that it replaces."""
    entry, meaning = use.entry, list(use.entry.meaning)
    is_verb = bool(meaning) and meaning[0].word in _PARTICIPLES
    pairs = [] if entry.has_target else list(zip(entry.words, matched, strict=True))
    for word, token in pairs or [(entry.words[0], matched[0])]:
        if word.plural != token.plural and word.word not in (_N, _TARGET):
            inflected = 1 if is_verb or entry.has_target else len(meaning)
            meaning[:inflected] = [
                each._replace(plural=token.plural) for each in meaning[:inflected]
            ]
    if use.is_past:
        meaning[:1] = tokenize(_PARTICIPLES[meaning[0].word])
    filled: list[Lexeme] = []
    used = dict.fromkeys(use.values, 0)
    for token in meaning:
        values = use.values.get(token.word)
        if values is None:
            filled.append(token)
            continue
        is_repeated = used[token.word] >= len(values)
        value = values[min(used[token.word], len(values) - 1)]
        used[token.word] += 1
        # To name the cards again would choose them again.
        filled += tokenize(" it") if is_repeated and token.word == _TARGET else map(_kept, value)
    return filled
