"""A two-sided sheet for measuring a printer's duplex registration.

Both sides carry two vernier scales. Each tick on the back is moved by the offset written
beside it, so against the light the tick that covers the front's gives the offset to use.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardloom.deck.colors import BLACK, WHITE
from cardloom.export.imposition import Mirror
from cardloom.export.options import MM_PER_INCH, ExportError, ExportOptions
from cardloom.export.page_text import BOLD, REGULAR, text_line, text_width
from cardloom.export.pages import Page
from cardloom.typeset.drawing import Item, Layer, Path, Stroke
from cardloom.typeset.geometry import Box, Matrix, rotation, translation
from cardloom.typeset.outlines import ellipse, polyline, rectangle

# The artwork is upright, with x measured from its middle and y from its top.
_WIDTH, _HEIGHT = 190.0, 254.0
_LEFT, _RIGHT = -_WIDTH / 2, _WIDTH / 2
_COLUMN = 66.0
_SECOND_COLUMN = _RIGHT - _COLUMN
_HORIZONTAL_SCALE_Y, _VERTICAL_SCALE_Y = 47.0, 164.0
_TICKS = range(-12, 13)
_STEP = 0.25
_PITCH = 7.0

_INK, _ACCENT, _GREY, _PALE = "#1c2433", "#b4321e", "#5b6472", "#f1f3f6"
_MONOSPACE = "CourierPrime_700Bold.ttf"

_FRONT_STEPS = (
    (
        "Print both sides",
        "Use the printer, paper and two-sided setting that you will use for cards. "
        "Choose actual size or 100%, never fit to page.",
    ),
    (
        "Check the size",
        "Lay a ruler on the scale to the right. If they differ, the page was resized: "
        "mend the setting and print again.",
    ),
    (
        "Turn it over",
        "Turn it like the page of a book. If the back is then upside down, the printer flips "
        "on the other edge: change that, or the flip option, and print again.",
    ),
)
_BACK_STEPS = (
    (
        "Hold it to the light",
        "Keep this side towards you. The black lines on the front show through the paper.",
    ),
    (
        "Find the lines that meet",
        "On each scale, one red line lies right on a black one of its own kind, solid or dashed. "
        "Write down its number.",
    ),
    (
        "Print with the offset",
        "Give both numbers when you build, or keep them in the project's settings. "
        "Only the backs will move.",
    ),
)


def calibration_pages(options: ExportOptions) -> list[Page]:
    """The front and back. The scales are centred on the offset that `options` already has."""
    paper = options.sheet_size
    if paper is None or min(paper) < _WIDTH + 10 or max(paper) < _HEIGHT + 10:
        raise ExportError(
            f"the calibration sheet does not fit on `{options.paper}` paper; "
            "use `a4`, `letter` or larger"
        )
    width, height = paper
    front = (
        translation(0, -_HEIGHT / 2)
        .then(rotation(-90 if width > height else 0))
        .then(translation(width / 2, height / 2))
    )
    back = Matrix(a=-1).then(front).then(Mirror.for_flip(width, height, options.flip).matrix)
    front_art = Layer(tuple(_front(options)), front)
    back_art = Layer(tuple(_back(options, back)), back)
    return [
        Page(width, height, marks=(front_art,), side="front", flip=options.flip),
        Page(width, height, marks=(back_art,), side="back", flip=options.flip),
    ]


def _front(options: ExportOptions) -> Iterator[Item]:
    yield from _heading("Line up your card backs", "Front", options)
    for tick in _TICKS:
        stroke = _tick_stroke(tick, BLACK)
        yield _vertical_line(
            tick * _PITCH, _HORIZONTAL_SCALE_Y - 11, _HORIZONTAL_SCALE_Y + 11, stroke
        )
        yield _horizontal_line(_VERTICAL_SCALE_Y + tick * _PITCH, -11, 11, stroke)
    yield from _steps(_FRONT_STEPS, first=1)
    yield from _ruler(_SECOND_COLUMN + _COLUMN / 2, 96)


def _back(options: ExportOptions, to_page: Matrix) -> Iterator[Item]:
    yield from _heading("Read the offset", "Back", options)

    name, ticks = _vernier(to_page.a, to_page.b, options)
    yield from _badge(name, 0, _HORIZONTAL_SCALE_Y - 16, _ACCENT)
    for x, reading, font, stroke in ticks:
        yield _vertical_line(x, _HORIZONTAL_SCALE_Y - 7, _HORIZONTAL_SCALE_Y + 7, stroke)
        yield text_line(
            reading, x, _HORIZONTAL_SCALE_Y + 15, 2.2, font=font, color=_INK, anchor=0.5
        )

    name, ticks = _vernier(to_page.c, to_page.d, options)
    yield from _badge(name, -17, _VERTICAL_SCALE_Y, _ACCENT)
    for along, reading, font, stroke in ticks:
        y = _VERTICAL_SCALE_Y + along
        yield _horizontal_line(y, -7, 7, stroke)
        yield text_line(reading, 20, y + 0.9, 2.6, font=font, color=_INK, anchor=1)

    yield from _steps(_BACK_STEPS, first=4)
    yield from _result_box()


def _vernier(
    right: float, down: float, options: ExportOptions
) -> tuple[str, list[tuple[float, str, str, Stroke]]]:
    """For a scale that runs this way on the page: its axis, and each tick's place and label."""
    axis, direction = (0, right) if right else (1, down)
    ticks = []
    for tick in _TICKS:
        offset = round(options.back_offset[axis] + direction * tick * _STEP, 2) + 0.0
        font = BOLD if tick % 4 == 0 else REGULAR
        place = tick * _PITCH + direction * offset
        ticks.append((place, f"{offset:g}", font, _tick_stroke(tick, _ACCENT)))
    return "XY"[axis], ticks


def _tick_stroke(tick: int, color: str) -> Stroke:
    """Every other tick is dashed, so that a large error cannot be read as a small one."""
    return Stroke(color, 0.4, dash=2.0 if tick % 2 else 0.0)


def _heading(title: str, side: str, options: ExportOptions) -> Iterator[Item]:
    paper = options.paper.capitalize() + (" landscape" if options.landscape else " paper")
    offset = ",".join(f"{part:g}" for part in options.back_offset)
    settings = f"{paper}  ·  flip on the {options.flip} edge  ·  back offset {offset}"
    yield text_line(title, _LEFT, 9, 9, font=BOLD, color=_INK)
    yield text_line(side, _RIGHT, 9, 5, font=BOLD, color=_ACCENT, anchor=1)
    yield text_line(settings, _LEFT, 16.5, 3.4, color=_GREY)
    yield text_line("cardloom calibrate", _RIGHT, 16.5, 3.4, color=_GREY, anchor=1)
    yield _horizontal_line(21, _LEFT, _RIGHT, Stroke(_INK, 0.5))


def _steps(steps: Sequence[tuple[str, str]], first: int) -> Iterator[Item]:
    for index, (title, text) in enumerate(steps):
        y = 84 + 48 * index
        yield from _badge(str(first + index), _LEFT + 3.5, y - 1.5, _INK)
        yield text_line(title, _LEFT + 10, y, 4.4, font=BOLD, color=_INK)
        yield from _paragraph(text, _LEFT + 10, y + 7, _COLUMN - 10)


def _result_box() -> Iterator[Item]:
    """A place to write the two numbers, and how to use them."""
    x, width = _SECOND_COLUMN + 5, _COLUMN - 10
    yield Path(rectangle(Box(_SECOND_COLUMN, 76, _COLUMN, 90), 3), _PALE)
    yield text_line("Your offset, in mm", x, 85, 4.4, font=BOLD, color=_INK)
    for name, y in (("X", 97), ("Y", 111)):
        yield from _badge(name, x + 3.5, y, _ACCENT)
        yield Path(rectangle(Box(x + 10, y - 5, width - 10, 10), 1.5), WHITE, Stroke(_GREY, 0.2))
    for caption, lines, y in (
        ("On the command line", ["cardloom build", "  --back-offset X,Y"], 127),
        ("Or in cardloom.toml", ["[print]", "back_offset = [X, Y]"], 148),
    ):
        yield text_line(caption, x, y, 3.2, color=_GREY)
        for index, line in enumerate(lines):
            yield text_line(line, x, y + 6 + 5 * index, 3.8, font=_MONOSPACE, color=_INK)
    yield text_line("If no lines meet", x, 180, 4.4, font=BOLD, color=_INK)
    advice = (
        "Take the number where they come closest, and calibrate again with that offset. "
        "If they cross at an angle, the paper fed crooked: tighten the tray's guides."
    )
    yield from _paragraph(advice, x, 187, width)


def _ruler(x: float, top: float) -> Iterator[Item]:
    """Centimetres on the left and inches on the right."""
    stroke = Stroke(_INK, 0.15)
    yield Path(rectangle(Box(x - _COLUMN / 2, top - 20, _COLUMN, 178), 3), _PALE)
    yield text_line("True size", x, top - 11, 4.4, font=BOLD, color=_INK, anchor=0.5)
    yield text_line("cm", x - 2, top - 4, 3, color=_GREY, anchor=1)
    yield text_line("in", x + 2, top - 4, 3, color=_GREY)
    yield _vertical_line(x, top, top + 6 * MM_PER_INCH, stroke)
    for side, unit, parts, units in ((-1, 10.0, 10, 15), (1, MM_PER_INCH, 8, 6)):
        for tick in range(parts * units + 1):
            y = top + tick * unit / parts
            length = 8 if tick % parts == 0 else 5.5 if tick % (parts // 2) == 0 else 3
            yield _horizontal_line(y, x, x + side * length, stroke)
            if tick % parts == 0:
                yield text_line(str(tick // parts), x + side * 12, y + 1.1, 3.2, anchor=0.5)


def _paragraph(text: str, x: float, y: float, width: float) -> Iterator[Item]:
    size = 3.6
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for index, line in enumerate(lines):
        yield text_line(line, x, y + index * size * 1.45, size, color=_INK)


def _badge(text: str, x: float, y: float, color: str) -> Iterator[Item]:
    yield Path(ellipse(Box(x - 3.5, y - 3.5, 7, 7)), color)
    yield text_line(text, x, y + 1.42, 4, font=BOLD, color=WHITE, anchor=0.5)


def _vertical_line(x: float, top: float, bottom: float, stroke: Stroke) -> Item:
    return Path(polyline([(x, top), (x, bottom)]), None, stroke)


def _horizontal_line(y: float, left: float, right: float, stroke: Stroke) -> Item:
    return Path(polyline([(left, y), (right, y)]), None, stroke)
