from textwrap import indent

import pytest

from tests.goblin.scripts import box, cards, codes, front, generated, label, script, shown

TEXTS = "column title: Text\ncolumn code: Text"
SIDES = "Enum: Side\n  case Day\n  case Night"


def keys(rows, card=""):
    result = generated(script("", TEXTS, card, SIDES), rows)
    return [each.key for each in result.decks[0].cards], [each.code for each in result.problems]


def test_the_default_key_is_a_unique_first_text_or_else_the_row():
    assert keys([{"title": "A"}, {"title": "B"}], "count: 2")[0] == ["A", "A", "B", "B"]
    assert keys([{"title": "A"}, {"title": "A"}]) == (["row 1", "row 2"], [])
    assert keys([{"title": "A"}], "loop: Side as side")[0] == ["A/Day", "A/Night"]


def test_cards_made_by_loops_alone_are_keyed_by_their_cases():
    made = cards(script(card="loop: Side as side", top=SIDES))
    assert [card.key for card in made] == ["Day", "Night"]


def test_an_unknown_icon_in_a_cell_is_given_its_nearest_name():
    (card,) = cards(script(label("[title]"), TEXTS), [{"title": "{HAERTS}"}])
    assert [(each.code, each.fix) for each in card.problems] == [("D005", "did you mean `HEARTS`?")]


def test_a_declared_key_gains_only_the_loop_cases_it_lacks():
    rows, loop = [{"code": "x"}], "loop: Side as side\n"
    assert keys(rows, loop + "key: [code]") == (["x/Day", "x/Night"], [])
    assert keys(rows, loop + 'key: "[side]-[code]"') == (["Day-x", "Night-x"], [])


def test_repeated_keys_warn_and_are_made_distinct():
    rows = [{"code": code} for code in ("x", "x#2", "x", "")]
    assert keys(rows, "key: [code]") == (["x", "x#2", "x#3", "row 4"], ["D012"])


def test_a_cards_name():
    assert [card.name for card in cards(script("", TEXTS), [{"title": "Imp"}, {}])] == ["Imp", "2"]
    assert cards(script(card="loop: Side as side", top=SIDES))[1].name == "Night"


def test_origin_follows_lets_arguments_and_aliases():
    top = 'let tail: "[code]"\nTemplate: Note\n  param words: Text\n'
    top += indent(label("[words]").replace("Text:", 'Text: "Rules"'), "  ")
    face = 'let line: "[cost] [title] {alias:tail}"\nNote:\n  words: [line]'
    (text,) = front(script(face, TEXTS + "\ncolumn cost: Number", top=top), {"cost": "1"})
    assert (text.origin.label, text.origin.columns) == ("Rules", ("title", "cost", "code"))


def test_equal_shapes_and_faces_are_one_object():
    rows = [{"title": title} for title in "ABA"]
    first, second, third = cards(script(box() + label("[title]"), TEXTS), rows)
    assert first.front is third.front
    assert first.front[0] is second.front[0]
    assert first.back is second.back


def test_faces_are_not_evaluated_until_read():
    result = generated(script(box(x="1 / ([row] - 1)")))
    assert result.problems == ()
    assert result.decks[0].cards[0].error == ("D008",)


def test_a_let_keeps_its_own_repeat_variable_inside_an_inner_one_of_that_name():
    face = "Repeat: 2 as i\n  let outer: [i] * 10\n  Repeat: 2 as i\n"
    face += indent(label("[outer] + [i]"), "    ")
    assert [each.text for each in front(script(face))] == ["0", "1", "10", "11"]


def test_every_copy_is_charged_for_the_passes_of_both_faces():
    top = "Template: Rear\n  Repeat: 300 as i"
    text = script("Repeat: 150 * [copy] as i", card="count: 2\nBack: Rear", top=top)
    assert [card.error for card in cards(text)] == [("D004",)] * 2


def test_a_carriage_return_in_a_cell_is_a_line_break():
    assert shown("[title]", TEXTS, {"title": "a\r\nb\rc"}) == "a b c"


def test_a_number_too_large_for_a_double_is_refused():
    assert codes(script(label("9" * 400))) == [("E001", 6)]


@pytest.mark.parametrize("word", ["1 == not true", "1 < 2 < 3", "1.", "1e3", "(1", "1,2", "[a:03]"])
def test_ill_formed_values(word):
    assert codes(script(label(word))) == [("E001", 6)]
