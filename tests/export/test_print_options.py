import math
import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from cardloom.export.options import ExportError, ExportOptions


@pytest.mark.parametrize(
    ("paper", "landscape", "size"),
    [
        ("A4", False, (210, 297)),
        ("letter", True, (279.4, 215.9)),
        ("148x210", False, (148, 210)),
        ("300x200", True, (300, 200)),
        (" 148 × 210,5 mm", False, (148, 210.5)),
        ("8.5x11in", False, (215.9, 279.4)),
        ("4in x 150mm", False, (101.6, 150)),
    ],
)
def test_paper_sizes(paper, landscape, size):
    assert ExportOptions(paper=paper, landscape=landscape).sheet_size == pytest.approx(size)


@pytest.mark.parametrize(
    ("name", "value", "cure"),
    [
        ("paper", "a44", "letter"),
        ("paper", 4, "letter"),
        ("paper", "8.5x11", "add `in`"),
        ("paper", "9" * 400 + "x100", "5080"),
        ("margin", -1, "from 0"),
        ("margin", "5mm", "number of mm"),
        ("spacing", math.nan, "from 0"),
        ("spacing", 10**400, "from 0"),
        ("bleed", math.inf, "to 25"),
        ("bleed", True, "number of mm"),
        ("backs", "both", "duplex"),
        ("flip", None, "long or short"),
        ("cut_lines", False, "off"),
        ("crosses", ["red"], "bold"),
        ("labels", "yes", "true or false"),
        ("landscape", 1, "true or false"),
        ("back_offset", "1,2", "right and down"),
        ("back_offset", (1, 2, 3), "right and down"),
        ("back_offset", (1, math.nan), "from -25 to 25"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_option_is_named_with_its_cure(name, value, cure):
    with pytest.raises(ExportError, match=f"`{name}`.*{cure}"):
        ExportOptions(**{name: value})


def test_options_as_toml_gives_them_are_tidied():
    loose = ExportOptions(backs="Separate", back_offset=[1, -0.5])
    assert {loose} == {ExportOptions(backs="separate", back_offset=(1.0, -0.5))}


def test_a_page_of_one_face_cannot_fold():
    with pytest.raises(ExportError, match="cannot be folded"):
        ExportOptions(paper="card", backs="fold")


def test_the_manual_lists_every_option_and_its_example_works():
    manual = (Path(__file__).parents[2] / "docs" / "printing.md").read_text(encoding="utf-8")
    both = manual + (Path(__file__).parents[2] / "docs" / "exports.md").read_text(encoding="utf-8")
    both += (Path(__file__).parents[2] / "docs" / "pieces.md").read_text(encoding="utf-8")
    keys = re.findall(r"^\| `--[^|]+\| `(\w+)` \|", both, re.MULTILINE)
    assert keys == [field.name for field in fields(ExportOptions)]
    [example] = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert ExportOptions(**tomllib.loads(example)["print"]).back_offset == (1.5, -0.5)


def test_true_is_no_whole_number():
    with pytest.raises(ExportError, match="`columns` cannot be `True`"):
        ExportOptions(columns=True)
