"""The reference pages' tables and pictures say what the code does."""

import inspect
import re

import pytest
from PIL import Image, ImageChops

import cardloom
from cardloom.deck.codes import ERRORS, WARNINGS
from cardloom.deck.shapes import PIVOTS, SHAPES
from cardloom.goblin import limits
from cardloom.goblin.check.card_blocks import CARD_PROPERTIES
from cardloom.goblin.check.grids import SIZES
from cardloom.goblin.check.lookups import LOOKUPS
from cardloom.goblin.eval.functions import FUNCTIONS
from cardloom.goblin.eval.runtime import BUILTINS
from cardloom.goblin.syntax.markup import STYLE_TAGS
from docs import render
from tests.docs.manual import read, table_rows

STALE = "run `python -m docs.render`"


def table(page, heading):
    """The rows of the page's table whose first heading is this."""
    return table_rows(re.search(rf"^\| {heading} \|.*?\n\n", read(page), re.M | re.S)[0])


def first_words(page, heading):
    return {word for row in table(page, heading) for word in re.findall("`(.*?)`", row[0])}


def test_every_problem_code_has_a_cause_and_a_cure():
    rows = table_rows(read("problems.md"))
    kinds = dict.fromkeys(ERRORS, "error") | dict.fromkeys(WARNINGS, "warning")
    missing = sorted(kinds.keys() - {row[0] for row in rows})
    assert not missing, f"add rows to docs/problems.md for {' '.join(missing)}"
    assert sorted((code, kind) for code, kind, *_ in rows) == sorted(kinds.items())
    assert all(cause and cure for _, _, cause, cure in rows)


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_has_an_example_a_picture_and_a_table(name):
    section = read("shapes.md").split(f"\n## {name}\n\n")[1].split("\n## ")[0]
    assert re.search(rf"^ *{name}:$", section, re.M)
    assert f"(images/shapes/{name.lower()}.png)" in section
    assert f"<!-- properties: {name} -->" in section
    assert section.startswith("†") == SHAPES[name].extension


def test_property_tables_are_current():
    page = read("shapes.md")
    assert page == render.with_tables(page), STALE
    assert all(f"`{pivot}`" in page for pivot in PIVOTS)


@pytest.mark.parametrize("draw", [render.shape_pictures, render.tutorial_picture])
def test_pictures_show_their_examples(draw):
    for name, fresh in draw().items():
        with Image.open(render.DOCS / name) as saved:
            # Reduced, because platforms smooth edges differently.
            difference = ImageChops.difference(saved.reduce(4), fresh.reduce(4))
            assert saved.size == fresh.size, f"{name}: {STALE}"
            assert max(most for _, most in difference.getextrema()) < 40, f"{name}: {STALE}"


def test_card_properties():
    listed = {
        name: ("Required" in meaning, "†" in names)
        for names, meaning in table("language.md", "Property")
        for name in re.findall("`([a-z_]+)`", names)
    }
    assert listed == {name: (p.required, p.extension) for name, p in CARD_PROPERTIES.items()}


def test_sizes():
    listed = {(row[n], row[n + 1]) for row in table("language.md", "Size") for n in (0, 2)}
    assert listed - {("", "")} == {
        (f"`{name}`" + " †" * extension, f"{width:g} × {height:g}")
        for name, (width, height, extension) in SIZES.items()
    }


def test_functions_built_ins_and_markers():
    assert first_words("language.md", "Function") == {f.usage(n) for n, f in FUNCTIONS.items()}
    assert first_words("language.md", "Lookup") >= {each.usage for each in LOOKUPS.values()}
    assert first_words("language.md", "Built-in") == {f"[{name}]" for name in BUILTINS}
    assert first_words("language.md", "Marker") > {f"{{{tag}}}…{{/{tag}}}" for tag in STYLE_TAGS}


def test_qr_capacities():
    for level, most in limits.MAX_QR_BYTES.items():
        assert re.search(rf"{most}[^,]*?`{level}`", read("shapes.md"))


@pytest.mark.parametrize("name", ["Card", "Problem", "Build"])
def test_python_attributes_exist(name):
    kind = getattr(cardloom, name)
    assert first_words("python.md", f"`{name}` attribute") <= {*dir(kind), *kind.__annotations__}


def test_python_names_and_keywords_are_all_listed():
    assert [name for name in cardloom.__all__ if f"`{name}`" not in read("python.md")] == []
    keywords = inspect.signature(cardloom.load).parameters.keys() - {"path"}
    assert first_words("python.md", "Keyword") == keywords
