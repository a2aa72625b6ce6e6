"""`decks/NAME.txt`, as people type and save it."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardloom
from cardloom.project.files.reading import MemoryFolder
from cardloom.project.sources.deck_lists import read_deck_lists
from tests.project_rules.ponds import KIT, pond
from tests.support import run

NAMES = ["Ember Fox", "Café Owl", "Witch's Cat", "Ash, the Elder", "7 Swords", "Swords", "Unit #9"]


def read(text, name="decks/a.txt"):
    data = text if isinstance(text, bytes) else text.encode()
    return read_deck_lists(MemoryFolder({name: data}), NAMES)


@pytest.mark.parametrize(
    "text",
    [
        *("2 Ember Fox", "2x Ember Fox", "2 x Ember Fox", "2× Ember Fox", "x2 Ember Fox"),
        *("2\tEmber Fox", "2,Ember Fox", "2;Ember Fox;;", '"2","Ember Fox"', "2.0 Ember Fox"),
        *("Ember Fox x2", "Ember Fox, 2", "Ember Fox\t2", "Ember Fox (2)", "Ember Fox: 2"),
        *("- 2 Ember Fox", "2 - Ember Fox", "  2  ember\xa0FOX  ", "２ Ember Fox"),
        *("Ember Fox\n\nEmber Fox", "1 Ember Fox\r1 Ember Fox\r", "2 Ember Fox\n0 Swords"),
        "# Fast\n// and cheap\n2 Ember Fox  # the best",
        "Deck\nCreatures (2)\nCheap ones:\n2 Ember Fox\nTotal: 2",
        '"Count","Name"\r\n2,Ember Fox\r\n',
    ],
)
def test_ways_to_write_two_foxes(text):
    assert read(text)[:2] == ({"a": {"Ember Fox": 2}}, [])


def test_a_list_has_at_most_2000_lines_besides_a_spreadsheets_padding():
    assert read("#\n" * 1999 + "2 Ember Fox\n" + ",\n" * 5000)[:2] == ({"a": {"Ember Fox": 2}}, [])
    (problem,) = read("#\n" * 2000 + "2 Ember Fox").problems
    assert (problem.code, problem.message) == ("R006", "the list has over 2,000 lines")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_what_notepad_saves(encoding):
    found = read("3 Café Owl\r\n1 Witch’s Cat\r\n".encode(encoding), "Decks/Night.txt.TXT")
    assert found[:2] == ({"Night": {"Café Owl": 3, "Witch's Cat": 1}}, [])


def test_the_cards_settle_what_is_a_number_and_what_a_name():
    found = read('7 Swords\n2 7 Swords\n3 Swords\n12,"Ash, the Elder"\n2 Unit #9')
    assert found.lists["a"] == {"7 Swords": 3, "Swords": 3, "Ash, the Elder": 12, "Unit #9": 2}


@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("2 Embr Fox", "R003", "did you mean `Ember Fox`?"),
        ("My best deck", "R003", "start a comment with `#`"),
        *((line, "R006", "whole number") for line in ("1.5 Swords", "-1 Swords", "1. Swords")),
        *((line, "R006", "whole number") for line in ("#REF!,Swords", "Swords:", "4")),
        ("Sideboard\n2 Swords", "R009", "its own file"),
    ],
)
def test_a_line_is_never_dropped_in_silence(line, code, said):
    lists, (problem,), _ = read(f"2 Ember Fox\n{line}")
    assert (problem.code, problem.span[:2]) == (code, ("decks/a.txt", 2))
    assert said in problem.fix
    assert lists == {"a": {"Ember Fox": 2}}


def test_a_huge_list_and_another_kind_of_file_are_named():
    assert "over the limit" in read("999999999 Swords").problems[0].message
    assert [each.code for each in read("2 Swords", "decks/a.docx").problems] == ["F004"]


@given(st.lists(st.sampled_from([*NAMES, *'2x ,;"#(-.\n\0é']), max_size=12).map("".join))
def test_any_text_gives_known_cards_or_a_problem(text):
    for copies in read(text).lists.values():
        assert copies.keys() <= set(NAMES)
        assert all(count > 0 for count in copies.values())


LISTS = {"decks/Slow.txt": "6 Snail\n6 Newt\n", "decks/Fast.txt": "12 Ember Fox\n"}


def owned(table, seat):
    return {card.name for stack in table.stacks if stack.owner == seat for card in stack}


def test_each_seat_plays_the_list_that_the_option_gives_it(tmp_path):
    from cardloom.table import Table

    folder = pond(tmp_path, settings=KIT + 'decks = ["Slow", "Fast"]', files=LISTS)
    table = Table(cardloom.load_game(folder), "1")
    assert (owned(table, 0), owned(table, 1)) == ({"Snail", "Newt"}, {"Ember Fox"})
    table = Table(cardloom.load_game(folder, decks="Fast, Slow"), "1")
    assert owned(table, 0) == {"Ember Fox"}


def test_a_list_that_is_not_there_is_named_at_its_setting(tmp_path):
    folder = pond(tmp_path, settings=KIT + 'decks = ["Slow", "Fats"]', files=LISTS)
    (problem,) = cardloom.load(folder).problems
    assert (problem.code, problem.span[:2]) == ("R003", ("cardloom.toml", 3))
    assert "`Fast`" in problem.fix


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_list_outside_the_folder_is_not_read(tmp_path):
    folder = pond(tmp_path, files=LISTS)
    (tmp_path / "private.txt").write_text("2 Secret Words", "utf-8")
    (folder / "decks/Other.txt").symlink_to(tmp_path / "private.txt")
    result = run("check", folder)
    assert "outside the project's folder" in result.output
    assert "Secret" not in result.output
