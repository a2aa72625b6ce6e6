"""What may come next in a cell."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Final

from cardloom.deck.completion import Completion, Suggestion
from cardloom.sentences.assembly import without_otherwise
from cardloom.sentences.examples import EXAMPLES
from cardloom.sentences.glossary import TooLongError
from cardloom.sentences.grammar import GRAMMAR
from cardloom.sentences.layout import SentenceFinder
from cardloom.sentences.names import spelling
from cardloom.sentences.parsing import SentenceParser
from cardloom.sentences.patterns import NOUN
from cardloom.sentences.reader import Reader
from cardloom.sentences.readings import CardText
from cardloom.sentences.tokens import KEYWORDS, Lexeme, tokenize, without_reminders
from cardloom.sentences.tree import KitName, OfKind

MAX_CHOICES: Final = 60
_LOOK_BACK: Final = 1_000
_NOTE: Final = re.compile(r"\([^)]*$|\{[^}]*$")


def completion(reader: Reader, text: str, cards: Sequence[CardText]) -> Completion:
    text = re.split(r"[.!\n]", text[-_LOOK_BACK:])[-1].lstrip()
    if _NOTE.search(text):
        return Completion(0, [])
    before = re.sub(r"[^\W\d_](?:[^\W\d_]|')*$", "", text)
    typed = text[len(before) :]
    parser = SentenceParser(reader.kit, reader.names_of(cards))
    try:
        sentences = SentenceFinder(reader.glossary, parser).sentences(
            tokenize(without_reminders(before)[0])
        )
    except TooLongError:
        return Completion(0, [])
    while sentences and sentences[-1].body is not None:
        sentences = list(sentences[-1].body)
    tokens = list(without_otherwise(sentences[-1].tokens)) if sentences else []
    if tokens and before.rstrip()[-1:] in (",", ";"):
        tokens += tokenize(before.rstrip()[-1])
    choices: dict[str, Suggestion] = {}
    for each in _choices(reader, parser, tokens, before, bool(typed)):
        if (label := each.label.casefold()).startswith(typed.casefold()):
            choices.setdefault(label, each)
    return Completion(len(typed), list(choices.values())[:MAX_CHOICES])


def _choices(
    reader: Reader,
    parser: SentenceParser,
    tokens: Sequence[Lexeme],
    before: str,
    has_started_a_word: bool,
) -> Iterator[Suggestion]:
    expected, starts = parser.expected(tokens), not before.strip()
    for example in EXAMPLES[reader.kit]:
        if example.casefold().startswith(before.casefold()) and example[len(before) :].strip():
            yield Suggestion(example[len(before) :], "function", "sentence")
    for entry in reader.glossary.entries:
        label = re.sub(r"\s*\b(?:N|TARGET)\b.*", "", entry.written)
        fits = starts if entry.is_label else not entry.meaning or entry.meaning[0].word in expected
        is_verb = bool(entry.meaning) and entry.meaning[0].word[0] == "§" and "draw" in expected
        if label and (fits or is_verb):
            yield Suggestion(label, "keyword", "glossary", entry.written, " ")
    keywords = {keyword.lower(): keyword for keyword in KEYWORDS if reader.kit == "battler"}
    words = sorted(filter(None, (GRAMMAR.spellings.get(each, "") for each in expected)))
    words = [word for word in words if word[0].isalpha() and (len(word) > 1 or word == "a")]
    usual = _usual_words(reader.kit)
    for word in words:
        if word in keywords:
            yield Suggestion(keywords[word], "keyword", "keyword")
        elif word in usual:
            yield Suggestion(word.capitalize() if starts else word, "word", after=" ")
    for noun in parser.names.nouns.values() if NOUN in expected else ():
        yield Suggestion(spelling(noun), "variable", "kind" if isinstance(noun, OfKind) else "card")
    for word in words if has_started_a_word else ():
        if not (starts and word.endswith("ed")):
            yield Suggestion(word.capitalize() if starts else word, "word", after=" ")


@cache
def _usual_words(kit: KitName) -> frozenset[str]:
    stems = {token.word for example in EXAMPLES[kit] for token in tokenize(example)}
    return frozenset(GRAMMAR.spellings.get(each, "") for each in stems)
