import random
import re
import sys

import pytest

from cardloom.sentences import CardText, complete, meaning, read_cards
from cardloom.sentences.grammar import GRAMMAR
from tests.sentences.reading import KITS, OTHERS, read, sample, stop, tree

GLOSSARY = {
    "Arrival:": "When this enters play,",
    "Combo:": "If you have a Moth,",
    "beast": "creature",
    "Shiny": "",
    "Bless TARGET N": "TARGET gets +N/+N",
    "Scry N": "python:scry",
}
MARKS = [
    *"0123.,;:/+-()\n\"'{}•×§#=",
    "{i}",
    "{/i}",
    "{coin}",
    "٣",
    "²",
    "\0",
    "猫",
    "Moth",
    "Luna",
]
NUMBERS = "zero one two three four five six seven eight nine ten".split()


def mangled(rng, texts):
    """A real sentence with words dropped, swapped, or taken from elsewhere."""
    soup = [*GRAMMAR.spellings.values(), *MARKS * 3, *GLOSSARY]
    words = rng.choice(texts).split(" ")
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randint(0, len(words)), rng.choice(texts).split(" ")
        start = rng.randrange(len(other))
        added = [[], [rng.choice(soup)], other, other[:start], other[start:], rng.sample(soup, 4)]
        words[at : at + rng.choice((0, 0, 1, 99))] = rng.choice(added)
    return " ".join(words)


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize(("seed", "count"), [(0, 600)])
def test_any_text_is_read_or_refused_with_a_reason(kit, seed, count):
    rng, known = random.Random(seed), list(sample(kit))
    texts = [card.rules for card in known]
    cards = [rng.choice(known)._replace(rules=mangled(rng, texts)) for _ in range(count)]
    readings = read_cards([*cards, *known, *OTHERS], kit, GLOSSARY).cards[:count]
    for reading in readings:
        assert all(each.reason for each in reading.unread)
        assert not (reading.unread and reading.abilities)
        assert meaning(reading.abilities).endswith(".")
    assert count / 20 < sum(bool(each.abilities) for each in readings) < count / 2
    for card in cards[: count // 10]:
        text = card.rules[: rng.randint(0, len(card.rules))]
        assert complete(text, known, kit, GLOSSARY).typed <= len(text)


def test_any_glossary_works_or_is_at_fault():
    rng, known = random.Random(0), list(sample("battler"))[::10]
    words = "N TARGET deal damage creature enemy a to , : . Guard python:zap {coin} 2".split()
    for _ in range(150):
        phrases = [" ".join(rng.choices(words, k=rng.randint(0, 3))) for _ in range(8)]
        glossary = dict(zip(phrases[::2], phrases[1::2], strict=True))
        sheet = read_cards(known, "battler", glossary)
        assert {fault.entry for fault in sheet.faults} <= glossary.keys()
        assert all(meaning(each.abilities) for each in sheet.cards)


def in_words(text):
    return re.sub(r"(?<= )(\d|10)(?= [a-z])", lambda digits: NUMBERS[int(digits[0])], text)


def wrong_plurals(text):
    text = re.sub(r"(?<=\ba )(card|creature)\b(?!')", r"\1s", text)
    return re.sub(r"(?<=\d )(card|coin|point)s\b", r"\1", text)


def with_markers(text):
    return re.sub(r"(?<![{/])\b[a-z]{4,}\b(?![}'])", r"{b}\g<0>{/b}", text)


@pytest.mark.parametrize("kit", KITS)
@pytest.mark.parametrize("change", [str.lower, str.upper, in_words, wrong_plurals, with_markers])
def test_case_plurals_number_words_and_markers_do_not_matter(kit, change):
    cards = [card for card in sample(kit) if "{" not in card.rules or change is not str.upper]
    changed = [card._replace(rules=change(card.rules)) for card in cards]
    assert changed != cards
    before, after = (read_cards(each, kit).cards for each in (cards, changed))
    assert [each.abilities for each in after] == [each.abilities for each in before]


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read_cards([CardText("Test", "Creature", text)], "battler", GLOSSARY)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    ("part", "times"),
    [
        ("Draw 2 cards. ", 40),
        ("Draw a card\n", 40),
        ("bless a beast 1. ", 20),
        ("Arrival: draw 1. ", 30),
        ("draw a card, then ", 6),
        ("when this dies, you may draw 1. ", 20),
        ("a random ", 15),
    ],
)
def test_work_grows_no_faster_than_the_text(part, times):
    """Counted in calls, since time is too noisy to test."""
    calls_to_read(part * 2)
    assert calls_to_read(part * times * 4) < 5 * calls_to_read(part * times)


def test_an_edit_reads_only_its_own_card():
    cards = [CardText(f"Page {n}", "Spell", f"Draw {n} cards.") for n in range(50)]
    before = read_cards(cards, "battler").cards
    cards[7], cards[9] = cards[7]._replace(rules="Gain 1 life."), cards[9]._replace(name="Leaf")
    after = read_cards(cards, "battler").cards
    assert [n for n in range(50) if after[n] is not before[n]] == [7, 9]


def test_nesting_stops_at_ten():
    assert tree("battler", "If you have a Moth, " * 9 + "draw a card.")
    deep = stop("battler", "If you have a Moth, " * 10 + "draw a card.")
    assert deep.reason == "clauses can be nested at most 10 deep"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("You may draw a card. " + "If you do, you may draw a card. " * 30, "10 deep"),
        ("draw a card, " * 50 + "draw a card", "at most 150 words"),
        ("Draw a card. " * 300, "at most 1,000 words"),
        ("(" * 1_000_000, "at most 1,000 words"),
        ("Draw 1234567 cards.", "at most 6 digits"),
    ],
    ids=lambda each: each[:20],
)
def test_text_past_a_limit_is_refused(text, limit):
    assert limit in read("battler", text).unread[0].reason
