"""Making small projects, running commands on them, and looking at the pages."""

import io
import textwrap

import pypdfium2
from click.testing import CliRunner
from PIL import Image

import cardloom
from cardloom.cli import cardloom as command_line
from cardloom.project.files.writing import write_atomically

PIXELS_PER_MM = 10


def run(*arguments, stdin=None):
    return CliRunner().invoke(
        command_line, [str(each) for each in arguments], input=stdin, catch_exceptions=False
    )


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def save(folder, files):
    """`write`, for a folder that is being watched: no file is ever seen half written."""
    for name, content in files.items():
        write_atomically(folder / name, content if isinstance(content, bytes) else content.encode())


def shape(kind, *children, **properties):
    """A shape's block. Values are script text, so strings need their own quotes."""
    lines = [f"{name}: {value}" for name, value in properties.items()]
    return f"{kind}:\n" + textwrap.indent("\n".join([*lines, *children]), "  ")


def script(*shapes, columns=(), back=()):
    """A deck of 60 x 80 mm cards whose units are millimetres."""
    declared = "".join(f"  column {column}\n" for column in columns)
    faces = {"Front": shapes, "Back": back} if back else {"Front": shapes}
    templates = "".join(
        f"Template: {side}Face\n" + textwrap.indent("\n".join(nodes), "  ") + "\n"
        for side, nodes in faces.items()
    )
    return (
        f"Sheet: Cards\n{declared}{templates}"
        "Card: Deck\n  sheet: Cards\n  width_mm: 60\n  height_mm: 80\n"
        "  x_units: 60\n  y_units: 80\n" + "".join(f"  {side}: {side}Face\n" for side in faces)
    )


def picture(image, kind="PNG"):
    out = io.BytesIO()
    image.save(out, kind)
    return out.getvalue()


def stripes(*colors, size=(600, 600)):
    """A PNG of upright stripes."""
    image = Image.new("RGB", (len(colors), 1))
    for x, color in enumerate(colors):
        image.paste(color, (x, 0, x + 1, 1))
    return picture(image.resize(size, Image.Resampling.NEAREST))


def page_images(path, pixels_per_mm=PIXELS_PER_MM):
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        return [page.render(pixels_per_mm * 25.4 / 72).to_pil().convert("RGB") for page in pdf]


def page_texts(path):
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        return [page.get_textpage().get_text_range() for page in pdf]


class Printed:
    """The first card's front, rendered from a real PDF. Positions are mm from the cut corner."""

    def __init__(self, folder, *shapes, files=None, bleed=0):
        write(folder, {"deck.goblin": script(*shapes), **(files or {})})
        built = cardloom.load(folder).build(paper="card", backs="none", bleed=bleed)
        self.problems = built.problems
        self.image = page_images(built.path)[0]
        self._bleed = bleed

    def at(self, x, y):
        return self.image.getpixel(tuple(int((n + self._bleed) * PIXELS_PER_MM) for n in (x, y)))

    def ink(self):
        """Left, top, right and bottom of all that is not white."""
        box = self.image.convert("L").point(lambda level: 255 * (level < 200)).getbbox()
        return tuple(n / PIXELS_PER_MM - self._bleed for n in box)
