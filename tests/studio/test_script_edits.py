"""Gestures on the canvas, and the edits that they make to the script."""

import difflib
import math
import random
import re
import shutil

import pytest

from cardloom.goblin.editor.script_text import ScriptEditError
from cardloom.project.files.templates import TEMPLATES_FOLDER, template_names
from cardloom.server.studio.canvas.protocol import (
    AddShape,
    DeleteLayers,
    DuplicateLayers,
    GroupLayers,
    MoveLineEnd,
    MoveShapes,
    RenameLayer,
    ReorderLayer,
    ResizeShape,
    RotateShape,
    SetProperty,
)
from cardloom.typeset.geometry import IDENTITY, Matrix
from tests.studio.canvas_calls import CanvasPage, corners
from tests.support import write

HEAD = """\
Sheet: Cards
  column name: Text
  column cost: Number
  column rules: Text
  column foil: Bool

Card: Deck
  sheet: Cards
  width_mm: 40, height_mm: 60   # so a unit is 2 mm
  x_units: 20, y_units: auto
  Front: Face

"""
ROWS = (
    "name,cost,rules,foil,Flavour text\n"
    "Wolf,2,Howl.,,Grey\n"
    f"Bear,3,{'Sleep all winter. ' * 4},x,Brown\n"
    f"Owl,1,{'Hunt all night long. ' * 9},,Tawny\n"
)
BOX = 'Template: Face\n  Rectangle: "A"\n    color: red\n    {}\n'
EVERYTHING = """\
let margin: 3mm   # all round
let top: if [foil] then 4 else 2.5

Style: Plate
  box: [margin], 20, full - 2 * [margin], 0.2in, color: #336699
Style: Shiny
  style: Plate
  color: gold

Template: Pip
  param x: Number, y: Number = 9
  Ellipse: "Pip"
    box: [x], [y] - 1, 1, 1   # small
    color: red, shadow: black

Template: Face
  Rectangle: "Plate"
    style: if [foil] then Shiny else Plate
  Rectangle: "Under"
    style: Plate, opacity: 0.5
  # The name, centred.
  Text: "Name"
    at: middle, [top]
    size: 9pt, text: [name]
  TextBox: "Rules"
    x: [margin]
    y:
      if [cost] > 2   # dear cards
        then (half + 1)
        else max(half, (3))
    width: full - ([margin] + 1), height: 4, size: 1
    text: [rules]
  Pip: 2
  Pip: -1 + 5, 11
  Repeat: [cost] as n
    let left: 8 + [n] * 2
    Polygon: "Star"
      at: [left], 6 - [n], pivot: center, size: 1.5, sides: 5, color: blue
  Group: "Turned"
    at: 15, 12, rotate: 30, scale: 1.5
    Line: "Rule"
      at: 0, 0, to: 2, -1, color: black
    Group:
      rotate: -75, clip: true
      Rectangle: "Window"
        box: 0, 0, 2, 1cm, pivot: bottom_right, color: teal
      Icon: "Heart"
        at: -1, -2, size: 1, code: "HEARTS"
  Row: "Foot"
    at: 2, full - 3, gap: 1
    Text: "Blank"
      size: 1, text: ""
    If: [cost] > 1
      Qr: "Code"
        size: 2, data: [name]
    Else:
      Path: "Arrow"
        points: "0,0 2,1 0,2", color: black
    Text: "Cost"
      size: 1, text: [cost]
"""


@pytest.fixture
def canvas(tmp_path):
    def start(script):
        return CanvasPage(write(tmp_path, {"deck.goblin": HEAD + script, "Cards.csv": ROWS}))

    return start


def script_of(page):
    return page.scripts["deck.goblin"].removeprefix(HEAD)


def move(page, name, across, down, nth=0):
    key = page.id(name, nth)
    return page.do(MoveShapes({key: (across, down)}), key)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("box: 1, 2, 3, 4  # here", "box: 3, 1.5, 3, 4  # here"),
        ("box:1,2 ,3,4", "box:3,1.5 ,3,4"),
        ("box: 3mm, 8pt, 3, 4", "box: 7mm, 5.2pt, 3, 4"),
        ("box: 0.1in, 1 cm, 3, 4", "box: 0.257in, 0.9 cm, 3, 4"),
        ("box: -3, 0.25, 3, 4", "box: -1, -0.25, 3, 4"),
        ("box: full - 5, half + 0.25, 3, 4", "box: full - 3, half - 0.25, 3, 4"),
        ("box: half - 2, half, 3, 4", "box: half, half - 0.5, 3, 4"),
        ("box: 1 + [cost] * 2, [cost] * 2, 3, 4", "box: 3 + [cost] * 2, [cost] * 2 - 0.5, 3, 4"),
        (
            "box: full - (1 + [cost]), -[cost], 3, 4",
            "box: full - (-1 + [cost]), -[cost] - 0.5, 3, 4",
        ),
        ("box: if [foil] then 1 else 2, (3), 3, 4", "box: if [foil] then 1 else 4, (2.5), 3, 4"),
        (
            "box: min(1,\n      (2)), [cost], 3, 4",
            "box: min(1,\n      (2)) + 2, [cost] - 0.5, 3, 4",
        ),
    ],
)
def test_a_move_changes_only_the_constant_terms(canvas, before, after):
    page = canvas(BOX.format(before))
    move(page, "A", 4, -1)
    assert script_of(page) == BOX.format(after)


@pytest.mark.parametrize(
    ("name", "by", "old", "new", "note"),
    [
        (
            "Name",
            (0, 2),
            "else 2.5",
            "else 3.5",
            "Changes `let top`. Only for cards where `[foil]` is false.",
        ),
        (
            "Name",
            (2, 0),
            "middle, [top]\n    size: 9pt, text: [name]",
            "half + 1, [top]\n    size: 9pt, text: [name]\n    pivot: top_center",
            "",
        ),
        (
            "Under",
            (0, 2),
            "[margin], 20",
            "[margin], 21",
            "Changes the style `Plate`. Also changes Plate.",
        ),
        # `let margin` would also change its width.
        ("Under", (2, 0), "opacity: 0.5", "opacity: 0.5\n    x: [margin] + 1", ""),
        ("Pip", (2, 0), "Pip: 2", "Pip: 3", "Changes the argument `x`."),
        ("Pip", (0, 4), "[y] - 1", "[y] + 1", "Also changes Pip."),
        ("Star", (2, 0), "left: 8", "left: 9", "Changes `let left`. Also changes Star."),
        ("cost", (0, 2), "text: [cost]", "text: [cost]\n      y: 1", ""),
    ],
)
def test_a_move_goes_to_what_is_behind_the_value(canvas, name, by, old, new, note):
    script = EVERYTHING.replace('Text: "Cost"', "Text:")
    page = canvas(script)
    outcome = move(page, name, *by, nth=int(name == "Pip"))
    assert (script_of(page), outcome.note) == (script.replace(old, new), note)


def test_alone_leaves_lets_and_styles_as_they_are(canvas):
    page = canvas(EVERYTHING)
    page.alone = True
    assert move(page, "Under", 0, 2).also == []
    move(page, "Name", 0, 2)
    wanted = EVERYTHING.replace("0.5\n", "0.5\n    y: 21\n").replace("[top]\n", "[top] + 1\n")
    assert script_of(page) == wanted


def test_a_call_moves_by_its_argument(canvas):
    script = (
        "Template: Face\n  Stat: 2\n  Stat: 9\nTemplate: Stat\n  param y: Number\n"
        '  Icon: "I"\n    at: 1, [y], size: 1, code: "HEARTS"\n'
        '  Text: "T"\n    at: 1, [y] + 1, size: 1, text: "a"\n'
    )
    page = canvas(script)
    page.do(MoveShapes({page.id("I"): (0, 2), page.id("T"): (0, 2)}))
    assert script_of(page) == script.replace("Stat: 2", "Stat: 3")


@pytest.mark.parametrize(
    ("gesture", "after"),
    [
        (ResizeShape("0", (2, 1), (0, 0)), "box: 4, 4, 4, 4mm"),
        (ResizeShape("0", (1, 1.5), (1, 1)), "box: 4, 3, 2, 6mm"),
        (RotateShape("0", 90), "box: 6, 4, 2, 4mm\n    rotate: 90"),
        (SetProperty(["0"], "height", "value", 5.25), "box: 4, 4, 2, 5.25mm"),
        (SetProperty(["0"], "width", "column", "cost"), "box: 4, 4, [cost], 4mm"),
        (SetProperty(["0"], "x", "formula", "half - 1"), "box: half - 1, 4, 2, 4mm"),
        (SetProperty(["0"], "pivot", "value", "center"), "box: 4, 4, 2, 4mm\n    pivot: center"),
    ],
)
def test_other_gestures(canvas, gesture, after):
    page = canvas(BOX.format("box: 4, 4, 2, 4mm"))
    page.do(gesture)
    assert script_of(page) == BOX.format(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("radius: (1), dash: 2", "dash: 2"),
        ("dash: 2, radius: 1  # soft", "dash: 2  # soft"),
        ("radius: 1  # soft", "# soft"),
        ("radius:\n      1\n    dash: 2", "dash: 2"),
    ],
)
def test_a_property_is_reset(canvas, before, after):
    page = canvas(BOX.format(f"box: 1, 1, 1, 1\n    {before}"))
    page.do(SetProperty(["0"], "radius", "default"))
    assert script_of(page) == BOX.format(f"box: 1, 1, 1, 1\n    {after}")


def test_the_inspector_tells_where_values_come_from_and_edits_them_there(canvas):
    page = canvas(EVERYTHING)
    name, under = page.id("Name"), page.id("Under")
    shown = {each.name: each for each in page.scene(name).properties}
    assert (shown["size"].value, shown["size"].unit) == (9, "pt")
    assert shown["y"].measure == "= 5 mm"
    assert (shown["text"].column, shown["text"].columns) == ("name", ["name", "cost", "rules"])
    assert shown["y"].origin == "in `let top` for cards where `[foil]` is false"
    page.do(SetProperty([under], "color", "value", "#112233"))
    page.do(SetProperty([name], "text", "value", 'Say "hi"\n[x] \\'))
    wanted = EVERYTHING.replace("#336699", "#112233")
    assert script_of(page) == wanted.replace("text: [name]", r'text: "Say “hi”\n[[x] \\"')


def test_text_that_is_worked_out_leads_to_its_cell_and_says_when_it_is_replaced(canvas):
    page = canvas(
        'let line: if [foil] then "Foil" else "[cost]: [rules]"\n'
        "Template: Face\n  Text:\n    at: 1, 1, size: 1, text: [line]\n"
    )
    scene = page.scene("0")
    assert (scene.layers[0].column, scene.layers[0].text) == ("rules", None)
    assert [each.name for each in scene.properties if each.is_worked_out] == ["text"]
    note = page.do(SetProperty(["0"], "text", "value", "x"), "0").note
    assert 'Replaces `"[cost]: [rules]"`.' in note


def test_layers_are_reordered_copied_renamed_and_deleted(canvas):
    a, b = (f'  Text: "{n}"\n    at: 1, 1, size: 1, text: "x"  # {n}\n' for n in "AB")
    b_in_if = "  If: true\n" + "".join(f"  {line}\n" for line in b.splitlines())
    page = canvas(f"Template: Face\n  # About A\n{a}{b_in_if}")
    assert page.do(ReorderLayer("0", "1", True)).scene.selected == ["1"]
    assert script_of(page) == f"Template: Face\n{b_in_if}  # About A\n{a}"
    assert page.do(DuplicateLayers(["1"])).scene.selected == ["2"]
    page.do(RenameLayer("2", "C"))
    page.do(DeleteLayers(["0/0"]))
    copy = a.replace("1, 1,", "2, 2,").replace('"A"', '"C"')
    assert script_of(page) == f"Template: Face\n  # About A\n{a}{copy}"


def test_a_group_moves_nothing_and_a_row_starts_where_its_shapes_did(canvas):
    page = canvas(EVERYTHING)
    places = sorted(corners(page.scene()).values())
    scene = page.do(GroupLayers([page.id("Name"), page.id("Plate")], "Group")).scene
    assert sorted(c for key, c in corners(scene).items() if key not in scene.selected) == places
    assert "Shiny else Plate\n    # The name, centred.\n    Text:" in script_of(page)
    with pytest.raises(ScriptEditError, match="different folders"):
        page.do(GroupLayers([page.id("Name"), page.id("Under")], "Group"))

    def shape(label, box, margin=""):
        return f'{margin}  Rectangle: "{label}"\n{margin}    box: {box}, color: red\n'

    page = canvas("Template: Face\n" + shape("B", "9, 3, 2, 2") + shape("A", "2, 5, 4, 1"))
    page.do(GroupLayers([page.id("B"), page.id("A")], "Row"))
    inside = shape("A", "0, 0, 4, 1", "  ") + shape("B", "0, 0, 2, 2", "  ")
    assert script_of(page) == "Template: Face\n  Row:\n    at: 2, 3\n" + inside


def test_a_layer_keeps_its_place_when_it_goes_into_a_group(canvas):
    group = '  Group:\n    at: 3, 4\n    Qr:\n      at: 0, 0, size: 1, data: "a"\n'
    page = canvas(BOX.format("box: 5, 5, 1, 1") + group)
    page.do(ReorderLayer("0", "1/0", True))
    moved = '    Rectangle: "A"\n      color: red\n      box: 2, 1, 1, 1\n'
    assert script_of(page) == f"Template: Face\n{group}{moved}"


@pytest.mark.parametrize(
    "kind", ["Rectangle", "Ellipse", "Line", "Polygon", "Text", "TextBox", "Icon", "Image", "Qr"]
)
def test_a_shape_is_added_where_it_was_dropped(canvas, kind):
    page = canvas(EVERYTHING)
    scene = page.do(AddShape(kind, (20, 30))).scene
    (x0, y0), _, (x1, y1), _ = corners(scene)[scene.selected[0]]
    assert ((x0 + x1) / 2, (y0 + y1) / 2) == pytest.approx((20, 30), abs=0.2)
    assert script_of(page).startswith(f"{EVERYTHING}  {kind}:\n")


def test_a_column_is_declared_and_a_back_is_made_when_they_are_needed(canvas):
    page = canvas(BOX.format("box: 1, 1, 1, 1"))
    page.side = "back"
    scene = page.do(AddShape("", (20, 30), column="Flavour text")).scene
    assert [(layer.kind, layer.column) for layer in scene.layers] == [("Text", "flavour_text")]
    script = page.scripts["deck.goblin"]
    assert 'Bool\n  column flavour_text: Text from "Flavour text"\n' in script
    assert '  Back: DeckBack\n\nTemplate: DeckBack\n  Text: "Flavour text"\n' in script


@pytest.mark.parametrize(
    ("gesture", "reason"),
    [
        (MoveShapes({"6/0:0": (2, 0), "6/1:0": (4, 0)}), "drawn by the same lines"),
        (ReorderLayer("6/0:0", "0", True), "would not work there: there is no .* `left`"),
        (ReorderLayer("7", "7/0", True), "inside itself"),
        (ResizeShape("8", (2, 2), (0, 0)), "takes its size from what is in it"),
        (SetProperty(["0"], "x", "formula", "1  # no"), "one value on one line"),
        (SetProperty(["0"], "x", "formula", "[nope]"), "no column, parameter or let"),
        (SetProperty(["0"], "color", "value", 90.0), "Number"),
        (GroupLayers([], "Row"), "choose the layers"),
        (AddShape("", (1, 1), column="foil"), "only true or false"),
        (DeleteLayers(["99"]), "no longer on this card"),
    ],
)
def test_where_no_edit_can_do_it_the_reason_is_given(canvas, gesture, reason):
    with pytest.raises(ScriptEditError, match=reason):
        canvas(EVERYTHING).do(gesture)


def test_a_dvorak_deck_says_why_it_cannot_be_edited():
    assert "Dvorak deck" in CanvasPage(TEMPLATES_FOLDER / "dvorak").scene().locked


def test_the_whole_deck_is_checked_under_an_unsaved_gesture(canvas):
    page = canvas(EVERYTHING.replace("height: 4", "height: 10"))
    rules = page.id("Rules")
    page.scene(rules)
    assert "P001" not in [each.code for each in page.checks()]
    page.do(ResizeShape(rules, (1, 0.15), (0, 0)), rules)
    found = [(each.summary, each.name, each.worst) for each in page.checks() if each.code == "P001"]
    assert found == [("2 cards overflow this box", "Owl", 2)]


def random_gesture(generator, layer):
    by = generator.uniform(-9, 9), generator.uniform(-9, 9)
    factor = generator.uniform(0.6, 1.6)
    fixed = generator.choice([0, 1]), generator.choice([0, 1])
    resizes = {
        "free": ResizeShape(layer.id, (factor, generator.uniform(0.6, 1.6)), fixed),
        "even": ResizeShape(layer.id, (factor, factor), fixed),
        "ends": MoveLineEnd(layer.id, fixed[0], by),
    }
    moved, turned = MoveShapes({layer.id: by}), RotateShape(layer.id, generator.randint(-90, 90))
    return generator.choice([moved, moved, turned, resizes.get(layer.shape.resize, moved)])


def expected_corners(gesture, old):
    (x0, y0), (x1, y1), (x2, y2), (x3, y3) = old
    if isinstance(gesture, MoveShapes):
        ((across, down),) = gesture.by.values()
        return [(x + across, y + down) for x, y in old]
    if isinstance(gesture, RotateShape):
        middle, turn = complex(x0 + x2, y0 + y2) / 2, 1j ** (gesture.degrees / 90)
        turned = [(complex(*each) - middle) * turn + middle for each in old]
        return [(each.real, each.imag) for each in turned]
    (wider, taller), (u, v) = gesture.factors, gesture.fixed
    box = Matrix(x1 - x0, y1 - y0, x3 - x0, y3 - y0, x0, y0)
    shares = [(0, 0), (1, 0), (1, 1), (0, 1)]
    return [box.point(u + (a - u) * wider, v + (b - v) * taller) for a, b in shares]


def comments(script):
    return re.findall(r"#(?![0-9a-f]{6}).*", script)


@pytest.mark.parametrize("seed", range(6))
def test_a_shape_lands_where_it_is_dropped_and_nothing_else_changes(canvas, seed):
    generator, page = random.Random(seed), canvas(EVERYTHING)
    for _ in range(25):
        page.card, page.alone = generator.randrange(3), generator.random() < 0.3
        scene, old = page.scene(), script_of(page)
        layer = generator.choice([each for each in scene.layers if each.shape])
        gesture = random_gesture(generator, layer)
        is_line = isinstance(gesture, MoveLineEnd)
        if is_line and layer.shape.rotate:
            continue
        outcome = page.do(gesture, layer.id)
        before, after = corners(scene), corners(page.scene())
        # A Row lays out again what changes size in it.
        if not is_line and (isinstance(gesture, MoveShapes) or not layer.id.startswith("8/")):
            wanted = expected_corners(gesture, before[layer.id])
            assert max(map(math.dist, after[layer.id], wanted)) < 0.15, (gesture, old)
        moved = {key for key in before if after[key] != before[key]}
        leaves = {each.id for each in scene.layers if each.kind not in ("Group", "Row")}
        own = {key for key in moved if f"{key}/".startswith(f"{layer.id}/")}
        assert (moved & leaves) - own <= set(outcome.also)
        new = script_of(page)
        assert comments(new) == comments(old)
        lines = list(difflib.ndiff(old.splitlines(), new.splitlines()))
        assert sum(line[0] == "+" for line in lines) <= 4
        assert len(new.splitlines()) >= len(old.splitlines())
        for unit in ("mm", "cm", "in", "pt"):
            assert len(re.findall(rf"\d{unit}", new)) >= len(re.findall(rf"\d{unit}", old))


@pytest.mark.parametrize("name", sorted(set(template_names()) - {"dvorak"}))
def test_shapes_of_every_template_move_and_are_printed_there(tmp_path, name):
    folder = shutil.copytree(TEMPLATES_FOLDER / name, tmp_path / name)
    generator, page = random.Random(name), CanvasPage(folder)
    page.card = generator.randrange(len(page.cards))
    scene = page.scene()
    for layer in generator.sample([each for each in scene.layers if each.shape], 2):
        old = corners(page.scene())[layer.id]
        gesture = MoveShapes({layer.id: (1.5, -2.5)})
        page.do(gesture)
        new = corners(page.scene())[layer.id]
        assert max(map(math.dist, new, expected_corners(gesture, old))) < 0.1
    saved = CanvasPage(write(folder, page.scripts))
    saved.card = page.card
    scene = saved.scene()
    assert corners(scene) == corners(page.scene())
    # The page moves a shape's own layer of the drawing while it waits for the server.
    for shape in filter(None, (layer.shape for layer in scene.layers)):
        item, outer = scene.strokes, IDENTITY
        for index in shape.item:
            outer = Matrix(*item.get("matrix", IDENTITY)).then(outer)
            item = item["items"][index]
        assert outer == pytest.approx(shape.outer, abs=1e-3)
