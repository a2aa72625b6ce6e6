import pytest

from cardloom.sentences import CardText, read_cards
from cardloom.sentences import tree as t
from tests.sentences.reading import read, stop, tree

GLOSSARY = {
    "beast": "creature",
    "great beast": "creature with 5 or more attack",
    "enemy": "enemy creature",
    "slay": "destroy",
    "Shiny": "",
    "{skull}": "damage",
    "Bless TARGET N": "TARGET gets +N/+N",
    "bless": "heal",
    "Pump TARGET N N": "TARGET gets +N/+N",
    "Pin TARGET": "deal 1 damage to TARGET and TARGET can't attack next turn",
    "TARGET sleeps": "TARGET can't attack this turn",
    "Horde N:": "If you have N or more beasts,",
    "Hurt:": "While this is damaged,",
    "Rage": "Whenever this takes damage, it gets +1 attack.",
}


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("Destroy all BEASTS.", "Destroy all creatures."),
        ("Destroy a great beast.", "Destroy a creature with 5 or more attack."),
        ("Deal 1 damage to all enemies.", "Deal 1 damage to all enemy creatures."),
        (
            "Each player slays a beast they control.",
            "Each player destroys a creature they control.",
        ),
        (
            "Slay a beast. Draw a card per beast slayed.",
            "Destroy a creature. Draw a card per creature destroyed.",
        ),
        ("Shiny, Guard", "Guard"),
        ("Deal 2 {icon:skull}.", "Deal 2 damage."),
        ("Deal {skull}{skull}{skull}.", "Deal 3 damage."),
        ("Bless a friendly beast two.", "Give a friendly creature +2/+2."),
        ("Bless 3.", "Heal 3."),
        ("Pump a Moth 1 3.", "Give a Moth +1/+3."),
        ("Pin a Moth.", "Deal 1 damage to a Moth. It can't attack next turn."),
        ("A Moth sleeps.", "A Moth can't attack this turn."),
        (
            "Horde 3: Draw 1. Gain 1 life.",
            "If you have 3 or more creatures, draw 1 and gain 1 life.",
        ),
        (
            "Draw 1.\nHorde 2: Draw 2 instead.",
            "Draw 1. If you have 2 or more creatures, draw 2 instead.",
        ),
        ("Hurt: +2 attack", "While this is damaged, it has +2 attack."),
        ("Rage, Guard", "Whenever this takes damage, it gets +1 attack. Guard."),
    ],
)
def test_an_entry_stands_for_its_meaning(written, plain):
    assert tree("battler", written, GLOSSARY) == tree("battler", plain)


def test_only_whole_words_match():
    assert stop("battler", "Destroy a beastling.", GLOSSARY).word == "beastling"


def test_an_entry_outranks_a_built_in_word():
    found = tree("deck-builder", "Destroy a card.", {"destroy": "trash"})
    assert found == tree("deck-builder", "Trash a card.")


def test_a_longer_name_keeps_its_words():
    found = tree("battler", "Summon a Frost Beast.", GLOSSARY, others=[CardText("Frost Beast")])
    assert found == (t.OnPlay(t.Summon(t.Called("Frost Beast"))),)


def test_a_word_that_is_also_a_name_is_whichever_makes_sense():
    def reading(text):
        return read("deck-builder", text, {"gold": "coins"}, others=[CardText("Gold", "Treasure")])

    word, name, both = map(reading, ["+2 gold", "Trash a Gold.", "Gain 2 gold."])
    assert word.abilities == both.abilities == (t.OnPlay(t.GainResource("coins", 2)),)
    assert name.abilities[0].effect.cards.filters == (t.Called("Gold"),)
    assert (word.cautions, name.cautions) == ((), ())
    assert "`Gold` is both a card and a word" in both.cautions[0].message


def test_a_card_may_be_called_by_a_keyword():
    found = tree("battler", "Guard. Destroy a Guard.", others=[CardText("Guard", "Creature")])
    assert (found[0], found[1].effect.cards.filters) == (
        t.HasKeyword("Guard"),
        (t.Called("Guard"),),
    )


def test_a_verb_in_python_needs_only_its_pattern():
    glossary = {"Lend TARGET for N turns": "python:lend", "beast": "creature"}
    (ability,) = tree("battler", "You may lend a friendly beast for 2 turns.", glossary)
    target = t.CardSet("play", pick="chosen")
    assert ability.effect == t.May(
        t.PythonVerb("lend", (target, 2), "lend a friendly beast for 2 turns")
    )


@pytest.mark.parametrize(
    ("glossary", "message"),
    [
        ({"foe": "rival", "rival": "foe"}, "leads back to itself"),
        ({"Zap": "deal N damage"}, "which N is meant"),
        ({"N": "3"}, "needs a word"),
        ({"Scry N": "python:os.system"}, "names no Python method"),
        ({"Aim TARGET:": "When TARGET dies,"}, "cannot hold TARGET"),
        ({"a" * n: f"{'a' * (n - 1)} " * 9 for n in range(3, 40)}, "more than 200 words"),
    ],
)
def test_a_bad_entry_is_a_fault_and_the_rest_still_work(glossary, message):
    sheet = read_cards(
        [CardText("Axe", "Spell", "Slay a creature.")], "battler", glossary | {"slay": "destroy"}
    )
    assert message in sheet.faults[0].message
    assert sheet.faults[0].entry in glossary
    assert sheet.cards[0].abilities
