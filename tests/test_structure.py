"""Rules of the source's layout that the layers in pyproject.toml cannot state."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import cardloom

# A game's rules are given a table, which is made of stacks and of the game.
ALLOWED_CYCLE = {f"cardloom.table.engine.{name}" for name in ("game", "stack", "table")}
PUBLIC_TWICE = {
    "Card": ["deck/cards.py", "table/model/cards.py"],
    "Grid": ["deck/cards.py", "terminal/grid.py"],
}


@pytest.fixture(scope="module")
def imports():
    """Each importer with what it imports, for types and within functions too."""
    graph = grimp.build_graph("cardloom", cache_dir=None)

    def merged(module):
        return "cardloom.table.engine.table" if module in ALLOWED_CYCLE else module

    pairs = {
        (merged(importer), merged(imported))
        for importer in graph.modules
        for imported in graph.find_modules_directly_imported_by(importer)
    }
    assert len(pairs) > len(graph.modules)
    return [(importer, imported) for importer, imported in pairs if importer != imported]


def assert_acyclic(pairs):
    sorter = TopologicalSorter()
    for importer, imported in pairs:
        sorter.add(imported, importer)
    sorter.prepare()  # Raises CycleError, which lists each importer before what it imports.


def test_no_modules_import_each_other_in_a_cycle(imports):
    assert_acyclic(imports)


def test_no_sibling_packages_import_each_other_in_a_cycle(imports):
    def siblings(importer, imported):
        one, other = importer.split("."), imported.split(".")
        for depth, (first, second) in enumerate(zip(one, other, strict=False), 1):
            if first != second:
                return ".".join(one[:depth]), ".".join(other[:depth])
        return None

    assert_acyclic(filter(None, (siblings(*pair) for pair in imports)))


def test_no_class_name_is_defined_twice():
    root, files = Path(cardloom.__file__).parent, defaultdict(list)
    for path in sorted(root.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                files[node.name.lstrip("_")].append(path.relative_to(root).as_posix())
    assert {name: each for name, each in files.items() if len(each) > 1} == PUBLIC_TWICE
