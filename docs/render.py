"""Remakes the manual's pictures and the tables of shapes.md: `python -m docs.render`."""

import contextlib
import re
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

import cardloom
from cardloom.deck.colors import BLACK, WHITE
from cardloom.deck.properties import Takes, properties
from cardloom.deck.shapes import SHAPES, Boxed, Painted
from cardloom.project.files.templates import template_files
from tests.docs.manual import ROOT, blocks, read, run_examples, whole_script
from tests.support import page_images, write

DOCS = ROOT / "docs"
SHARED = {
    name: each
    for name, each in (properties(Boxed) | properties(Painted)).items()
    if name != "color"
}
# These have too many words for a cell, and are explained elsewhere.
_LONG_LISTS = {
    "pivot": "[a pivot](#position-and-size)",
    "font": "[a font](fonts.md)",
    "style": "[a style](icons.md#styles)",
}
_PIXELS_PER_MM = 6


def with_tables(page):
    """The text of shapes.md, with the table under each `<!-- properties: NAME -->` made afresh."""
    pattern = r"(<!-- properties: (\w+) -->\n)(?:\n(?:(?:\||Shared: ).*\n)+)*"
    return re.sub(pattern, lambda found: f"{found[1]}\n{_reference(found[2])}", page)


def _reference(name):
    if name == "shared":
        return _table(SHARED.values())
    taken = properties(SHAPES[name]).values()
    own = sorted((each for each in taken if each not in SHARED.values()), key=_is_optional)
    shared = " ".join(f"`{each.name}`" for each in SHARED.values() if each in taken)
    return f"{_table(own)}\nShared: {shared}.\n"


def _is_optional(each):
    return not each.required


def _table(listed):
    head = "| Property | Takes | Default | Meaning |\n|---|---|---|---|\n"
    return head + "".join(map(_row, listed))


def _row(each):
    name = f"`{each.name}`" + " †" * each.extension
    return f"| {name} | {_takes(each)} | {_default(each)} | {each.doc} |\n"


def _takes(each):
    if each.words:
        return _LONG_LISTS.get(each.name) or " ".join(f"`{word}`" for word in each.words)
    takes = Takes.NUMBER if each.takes in (Takes.ACROSS, Takes.DOWN) else each.takes
    return takes.value + " or `auto`" * each.may_be_auto


def _default(each):
    if each.required:
        return "required"
    if isinstance(each.default, float):
        return f"`{each.default:g}`"
    if isinstance(each.default, bool):
        return f"`{str(each.default).lower()}`"
    word = {BLACK: "black", WHITE: "white"}.get(each.default, each.default)
    return f"`{word}`" if word else ""


def shape_pictures():
    """Each picture in shapes.md by its path: the top of a card drawn by the example above it."""
    page = read("shapes.md")
    with _empty_folder():
        run_examples(page)
        pictures = {}
        for found in re.finditer(r"\((images/shapes/\w+\.png)\)", page):
            example = [each for each in blocks(page[: found.start()]) if each.language == "goblin"]
            write(Path(), {"deck.goblin": whole_script(example[-1].text)})
            (card,) = _fronts("deck.goblin", [1])
            top = card.crop((0, 0, card.width, card.width // 2))
            pictures[found[1]] = ImageOps.expand(top, 1, "lightgray")
        return pictures


def tutorial_picture():
    """The card that the tutorial adds, as it is at the end."""
    with _empty_folder():
        run_examples(read("tutorial.md"))
        (card,) = _fronts(".", [28], pixels_per_mm=4)
        return {"images/tutorial.png": card}


def pieces_picture():
    """A page of each kind from the boxed game."""
    with _empty_folder():
        project = cardloom.load(write(Path(), template_files("boxed-game")))
        pages = page_images(project.build(paper="a4", backs="none").path, 1)[1:]
    del pages[4]
    picture = Image.new("RGB", (218 * len(pages) + 8, 313), "#d9dce1")
    for number, page in enumerate(pages):
        picture.paste(page, (8 + 218 * number, 8))
    return {"images/pieces.png": picture}


@contextlib.contextmanager
def _empty_folder():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        yield


def _fronts(project, cards, pixels_per_mm=_PIXELS_PER_MM):
    built = cardloom.load(project).build("picture.pdf", cards=cards, paper="card", backs="none")
    return page_images(built.path, pixels_per_mm)


if __name__ == "__main__":
    write(DOCS, {"shapes.md": with_tables(read("shapes.md"))})
    for name, image in (shape_pictures() | tutorial_picture() | pieces_picture()).items():
        (DOCS / name).parent.mkdir(parents=True, exist_ok=True)
        image.save(DOCS / name, optimize=True)
