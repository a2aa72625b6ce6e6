"""Completion and hover help."""

import pytest
from playwright.sync_api import expect

from cardloom.goblin import Names, Source
from cardloom.goblin.editor.completion import Completer
from cardloom.typeset.icons import ICON_NAMES
from tests.studio.small_deck import SCRIPT


def offered(typed):
    text = SCRIPT + typed
    completer = Completer([Source("deck.goblin", text)], Names(ICON_NAMES, {"wolf"}), ["Runes"])
    return {choice.label for choice in completer.complete(text).choices}


@pytest.mark.parametrize(
    ("typed", "fitting", "unfitting"),
    [
        ("", "Template", "Rectangle"),
        ("  ", "Rectangle", "Sheet"),
        ("  Ellipse:\n    ", "stroke", "font"),
        ("  Text:\n    text: [", "cost", "Beast"),
        ('  Text:\n    text: "No. [', "cost", "white"),
        ("  Text:\n    color: ", "crimson", "garamond_bold"),
        ("  Text:\n    font: ", "garamond_bold", "crimson"),
        ('  Text:\n    font: "', "Runes", "crimson"),
        ("  If: [kind] == ", "Beast", "Rectangle"),
        ('  Icon:\n    code: "icon:wolf-', "icon:wolf-head", "asset:wolf"),
        ('  Image:\n    src: "', "asset:wolf", "HEARTS"),
        ('  Text:\n    text: "{', "icon:wolf", "crimson"),
        ('  Text:\n    text: "{s', "size:", "Runes"),
        ('  Text:\n    text: "{font:', "Runes", "HEARTS"),
        ('  Image:\n    fallback: "', "asset:wolf", "HEARTS"),
        ("  TextBox:\n    hyphenate: ", "true", "crimson"),
        ("Card: Other\n  sheet: ", "Cards", "Face"),
        ("Card: Other\n  size: ", "poker", "Cards"),
    ],
)
def test_the_choices_fit_the_place(typed, fitting, unfitting):
    assert offered(typed) & {fitting, unfitting} == {fitting}


def test_any_place_in_a_script_can_be_completed():
    completer = Completer([Source("deck.goblin", SCRIPT)], Names(ICON_NAMES, set()), [])
    for at in range(len(SCRIPT)):
        assert 0 <= completer.complete(SCRIPT[:at]).typed <= at


def test_the_editor_completes_with_pictures_and_explains(studio, folder):
    designer = studio()
    designer.script.get_by_text("x_units").hover()
    expect(designer.page.locator(".hover-help")).to_contain_text("x_units")

    designer.script.focus()
    designer.press("ControlOrMeta+End")
    designer.page.keyboard.insert_text("  Icon:\n    code: ")
    designer.type('"icon:wolf-he')
    choice = designer.page.get_by_role("option", name="icon:wolf-head")
    designer.until(lambda: choice.locator("img").evaluate("image => image.naturalWidth"))
    choice.click()
    designer.until(lambda: '"icon:wolf-head' in (folder / "deck.goblin").read_text("utf-8"))


def test_enter_after_a_whole_word_starts_a_new_line(studio, folder):
    designer = studio()
    designer.find("white")
    designer.type("white")
    expect(designer.page.locator(".cm-tooltip-autocomplete")).to_contain_text("whitesmoke")
    # CodeMirror ignores Enter in a list that has only just opened, which would hide the fault.
    designer.page.wait_for_timeout(100)
    designer.type("\nrotate: 0")
    designer.sees_file(folder / "deck.goblin", SCRIPT.replace("white", "white\n    rotate: 0"))
