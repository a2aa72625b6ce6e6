"""Builds small scripts around the part under test, and runs them."""

from textwrap import dedent, indent

from cardloom.deck.problems import Problem, ProblemError
from cardloom.deck.rows import Sheet, SheetRow
from cardloom.goblin import Names, Source, compile_script, generate

NAMES = Names({"HEARTS", "COIN", "icon:broadsword"}, {"lantern", "old map"})


def block(text, depth=0):
    return indent(dedent(text).strip("\n"), "  " * depth) + "\n"


def shape(kind, **properties):
    return f"{kind}:\n" + "".join(f"  {name}: {value}\n" for name, value in properties.items())


def label(value, **properties):
    return shape("Text", **{"x": 1, "y": 1, "size": 1, "text": value, **properties})


def box(**properties):
    return shape(
        "Rectangle", **{"x": 1, "y": 1, "width": 2, "height": 2, "color": "red"} | properties
    )


def script(face="", columns="", card="", top="", size="size: poker"):
    """The face's first line is line 2."""
    return (
        f"Template: Face\n{block(face, 1)}Sheet: Rows\n{block(columns, 1)}"
        f"Card: Deck\n  sheet: Rows\n{block(size, 1)}  x_units: 20\n  y_units: auto\n"
        f"{block(card, 1)}  Front: Face\n{block(top)}"
    )


def compiled(text, files=None):
    def include(path, _):
        if path not in (files or {}):
            raise ProblemError(Problem("F001", f"`{path}` is missing", "create it"))
        return Source(path, files[path])

    return compile_script(Source("deck.goblin", text), NAMES, include)


def codes(text, files=None):
    return [(problem.code, problem.span.line) for problem in compiled(text, files).problems]


def generated(text, rows=({},), files=None, **options):
    result = compiled(text, files)
    assert [problem for problem in result.problems if problem.severity == "error"] == []
    sheet = Sheet(
        "Rows", "Rows.csv", tuple(SheetRow(row, n, True) for n, row in enumerate(rows, 2))
    )
    return generate(result, {"Rows": sheet}, **options)


def cards(text, rows=({},), files=None):
    return generated(text, rows, files).decks[0].cards


def front(text, row=None, files=None):
    (card,) = cards(text, [row or {}], files)
    assert card.error == ()
    return card.front


def shown(value, columns="", row=None, top=""):
    """What a Text shape says."""
    return front(script(label(value), columns, top=top), row)[0].text
