"""The canvas in a browser. `test_script_edits.py` has the edits themselves."""

import io
import re
import threading
from contextlib import contextmanager

from PIL import Image
from playwright.sync_api import expect

from cardloom.project.files.templates import template_files
from cardloom.server.studio.canvas.editor import CanvasEditor
from tests.studio.small_deck import RED, ROWS, SCRIPT
from tests.support import write

BOXES = """\
  Rectangle: "Left"   # stays put
    box: 2, 8, 4, 4, color: #ffffff
  Rectangle: "Right"
    box: 13, 15, 4, 4, color: #000000
"""
WITH_BOXES = SCRIPT + BOXES

_DROP_ON_CANVAS = """([bytes, clientX, clientY]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "moon.png", { type: "image/png" }));
  const event = new DragEvent("drop", { dataTransfer, bubbles: true, clientX, clientY });
  document.querySelector("[data-canvas] [data-card]").dispatchEvent(event);
}"""


def artboard(designer):
    return designer.page.locator("[data-canvas] [data-card]")


def point(designer, x, y):
    """A place on the card, in the script's units."""
    expect(artboard(designer).locator("canvas[data-painted]")).to_be_visible()
    box = artboard(designer).bounding_box()
    return box["x"] + x * box["width"] / 20, box["y"] + y * box["height"] / 28


def hold(designer, start, end):
    designer.page.mouse.move(*point(designer, *start))
    designer.page.mouse.down()
    designer.page.mouse.move(*point(designer, *end), steps=3)


def drag(designer, start, end):
    hold(designer, start, end)
    designer.page.mouse.up()


def layer(designer, name):
    return designer.page.get_by_role("treeitem", name=name, exact=True)


def test_a_drag_snaps_and_each_gesture_is_one_undo_however_fast_they_come(studio, folder):
    def sees(script):
        designer.sees_file(folder / "deck.goblin", script.replace("\n", "\r\n").encode())

    designer = studio({"deck.goblin": WITH_BOXES.replace("\n", "\r\n").encode()})
    drag(designer, (4, 10), (10.15, 10))
    drag(designer, (10, 10), (10, 17.1))
    for key in ("ArrowRight", "Shift+ArrowUp", "ControlOrMeta+d", "ArrowLeft"):
        designer.press(key)
    moved = WITH_BOXES.replace("2, 8,", "8.1, 14,")
    copy = '  Rectangle: "Left"   # stays put\n    box: 9, 15, 4, 4, color: #ffffff\n'
    sees(moved.replace('  Rectangle: "Right"', f'{copy}  Rectangle: "Right"'))
    for _ in range(5):
        designer.press("ControlOrMeta+z")
    sees(WITH_BOXES.replace("2, 8,", "8, 8,"))
    designer.sees_color("Wolf", RED)
    designer.press("ControlOrMeta+y")
    sees(WITH_BOXES.replace("2, 8,", "8, 15,"))


def test_the_deck_is_checked_during_a_resize(studio, folder):
    script = SCRIPT + "  TextBox:\n    box: 2, 10, 16, 12, size: 2, color: white, text: [name]\n"
    rows = ROWS.replace("Bear", "Bear of the very long winter")
    designer = studio({"deck.goblin": script, "Cards.csv": rows})
    designer.page.mouse.click(*point(designer, 10, 16))
    designer.sees("No problems on 3 cards")
    hold(designer, (10, 22), (10, 13))
    designer.sees("1 card overflows this box")
    assert (folder / "deck.goblin").read_text("utf-8") == script
    designer.page.mouse.up()
    designer.sees_file(folder / "deck.goblin", script.replace("16, 12", "16, 3"))
    designer.button("1 card overflows this box").click()
    expect(artboard(designer)).to_have_accessible_name("Bear of the very long winter")


def test_the_inspector_and_the_layers(studio, folder):
    designer = studio({"deck.goblin": WITH_BOXES})
    inspector = designer.page.get_by_role("region", name="Inspector")
    layer(designer, "Left").click()
    layer(designer, "Right").click(modifiers=["Shift"])
    expect(inspector.get_by_role("heading")).to_have_text("2 layers")
    designer.button("Align top").click()
    inspector.get_by_label("Colour comes from").select_option("paint")
    boxes = BOXES.replace("13, 15", "13, 8").replace("#ffffff", "[paint]")
    boxes = boxes.replace("#000000", "[paint]")
    designer.sees_file(folder / "deck.goblin", SCRIPT + boxes)

    layer(designer, "Title").click()
    expect(inspector.get_by_role("heading")).to_have_text("Title")
    inspector.get_by_label("Size", exact=True).fill("1.5")
    designer.button("Font: geist").click()
    designer.button("garamond_bold").click()
    script = SCRIPT.replace("size: 2", "size: 1.5") + "    font: garamond_bold\n"
    designer.sees_file(folder / "deck.goblin", script + boxes)
    designer.button("Bring forward").click()
    designer.button("Bring forward").click()
    expect(designer.page.get_by_role("treeitem")).to_have_text(["Title", "Right", "Left", "Ground"])
    designer.button("Delete the layer").click()
    designer.sees_file(folder / "deck.goblin", SCRIPT.partition('  Text: "Title"')[0] + boxes)


def test_a_heading_and_a_picture_are_dropped_and_a_cell_is_edited_in_place(studio, folder):
    designer = studio()
    (x, y), box = point(designer, 10, 21), artboard(designer).bounding_box()
    heading = designer.page.get_by_role("columnheader", name="kind")
    heading.drag_to(artboard(designer), target_position={"x": x - box["x"], "y": y - box["y"]})
    expect(layer(designer, "Kind")).to_have_attribute("aria-selected", "true")
    picture = io.BytesIO()
    Image.new("RGB", (400, 400), (9, 9, 9)).save(picture, "PNG")
    designer.page.evaluate(_DROP_ON_CANVAS, [list(picture.getvalue()), *point(designer, 10, 12)])
    designer.sees_color("Wolf", (9, 9, 9))

    designer.page.mouse.dblclick(*point(designer, 4, 3))
    expect(designer.page.get_by_label("name of Wolf")).to_be_focused()
    designer.type("Lynx\n")
    designer.sees_file(folder / "Cards.csv", ROWS.replace("Wolf", "Lynx"))
    expect(artboard(designer)).to_have_accessible_name("Lynx")


@contextmanager
def server_held(monkeypatch):
    """The canvas gets no answer until the block ends."""
    released, scene = threading.Event(), CanvasEditor.scene

    def held(editor, view):
        released.wait()
        return scene(editor, view)

    monkeypatch.setattr(CanvasEditor, "scene", held)
    try:
        yield
    finally:
        released.set()


def test_keys_that_come_before_the_text_editor_go_to_its_cell(studio, folder, monkeypatch):
    designer = studio()
    title = point(designer, 4, 3)
    with server_held(monkeypatch):
        designer.button("Next card").click()
        expect(artboard(designer)).to_have_accessible_name("Bear")
        designer.page.mouse.dblclick(*title)
        designer.press("Delete")
        designer.type("B[o")
    expect(designer.page.get_by_label("name of Bear")).to_be_focused()
    designer.type("]ar\n")
    rows = ROWS.replace("Bear", "B[o]ar")
    designer.sees_file(folder / "Cards.csv", rows)
    designer.saved()

    with server_held(monkeypatch):
        designer.button("Next card").click()
        expect(artboard(designer)).to_have_accessible_name("Bolt")
        designer.page.mouse.dblclick(*title)
        designer.press("End")
        designer.type("s\n")
    designer.sees_file(folder / "Cards.csv", rows.replace("Bolt", "Bolts"))
    assert (folder / "deck.goblin").read_text("utf-8") == SCRIPT


def test_a_drag_and_the_selection_keep_their_shape_through_outside_saves(studio, folder):
    def save_with(label, script):
        shape = f'  Ellipse: "{label}"\n    box: 1, 24, 2, 2, color: white\n'
        script = script.replace('  Text: "Title"', f'{shape}  Text: "Title"')
        write(folder, {"next.txt": script})
        (folder / "next.txt").replace(folder / "deck.goblin")
        expect(designer.script).to_contain_text(label)
        return script

    designer = studio({"deck.goblin": WITH_BOXES})
    hold(designer, (4, 10), (10, 10))
    expect(layer(designer, "Left")).to_have_attribute("aria-selected", "true")
    script = save_with("First", WITH_BOXES).replace("2, 8,", "8, 8,")
    designer.page.mouse.up()
    designer.sees_file(folder / "deck.goblin", script)
    designer.saved()
    script = save_with("Second", script)
    designer.press("Delete")
    designer.sees_file(folder / "deck.goblin", re.sub('  Rectangle: "Left".*\n.*\n', "", script))


def test_the_canvas_stays_on_its_card_when_a_row_is_inserted_elsewhere(studio, folder):
    designer = studio()
    designer.button("Sheet").click()
    designer.button("Next card").click()
    expect(artboard(designer)).to_have_accessible_name("Bear")
    write(folder, {"Cards.csv": ROWS.replace("Wolf", "Ant,Beast,8,#111111\nWolf")})
    designer.sees("3 of 4")
    expect(artboard(designer)).to_have_accessible_name("Bear")


def test_the_canvas_shows_the_first_of_the_rows_that_are_pasted(studio):
    designer = studio()
    designer.cell(4, 1).click()
    designer.paste("Ant\tBeast\t8\t#111111\nBee\tBeast\t9\t#222222\n")
    expect(artboard(designer)).to_have_accessible_name("Ant")
    designer.button("Next card").click()
    designer.replace("size: 2", "size: 3")
    designer.saved()
    expect(artboard(designer)).to_have_accessible_name("Bee")


def test_on_a_phone_a_press_leaves_the_card_in_view(studio):
    designer = studio()
    designer.page.set_viewport_size({"width": 360, "height": 740})
    expect(designer.page.locator(".strip")).to_be_hidden()
    artboard(designer).click()
    expect(designer.page.locator(".cm-activeLine")).to_contain_text('Rectangle: "Ground"')
    expect(designer.page.locator(".inspector h3")).to_have_text("Ground")
    expect(artboard(designer)).to_be_in_viewport(ratio=1)


def test_a_dvorak_card_says_why_it_does_not_move(studio, tmp_path):
    designer = studio(path=write(tmp_path / "old", template_files("dvorak")))
    drag(designer, (10, 10), (12, 14))
    expect(designer.page.locator(".note .refused")).to_contain_text("no script of its own")
