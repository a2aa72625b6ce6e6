"""Reads the steps of a `[[table.buttons]]` entry, such as `discard my hand` and `draw 5`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import TYPE_CHECKING, Final

from cardloom.deck.problems import ProblemError, did_you_mean
from cardloom.deck.setup import ButtonStep, Setup, TableButton
from cardloom.project.settings.toml_source import mistake

if TYPE_CHECKING:
    from cardloom.project.settings.schema import ButtonSection

PLACES: Final = ("hand", "area", "table")

_Error = Callable[[str, str], ProblemError]
_FORMS: Final = (
    "discard PLACE, draw 5, draw 5 from PILE, deal 5, move PLACE to PLACE, "
    "move 2 from PILE to PLACE, shuffle PILE, roll, set COUNTER to 0, add 1 to COUNTER, pass turn"
)
_COUNT: Final = r"([1-9]\d{0,2})(?: cards?)?"
_AMOUNT: Final = r"(-?\d{1,9})"


def read_button(text: str, index: int, entry: ButtonSection, setup: Setup) -> TableButton:
    """Raises ProblemError."""
    path = ("table", "buttons", index)
    if not entry.name.strip() or not entry.steps:
        fix = 'write `name = "End turn"` and `steps = ["discard hand", "draw 5"]`'
        raise mistake(text, path, "each button needs a name and steps", fix)
    steps: list[ButtonStep] = []
    for number, written in enumerate(entry.steps):

        def error(message: str, fix: str, number: int = number) -> ProblemError:
            return mistake(text, (*path, "steps", number), message, fix)

        steps += _steps(" ".join(written.split()), setup, error)
    return TableButton(entry.name.strip(), tuple(steps))


def _steps(written: str, setup: Setup, error: _Error) -> Iterator[ButtonStep]:
    own = [p.name for p in setup.piles if p.entry[0] == "piles" and not p.each_card]
    piles = [*own, "draw", "discard"]
    places = [*own, *PLACES, "draw", "discard"]

    def fits(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, written, re.IGNORECASE)

    named = partial(_named, error)

    def several(words: str) -> list[str]:
        parts = [words] if words in places else re.split(r",? and |, ", words)
        return [named(each, places, "place") for each in parts]

    def of_kind(kind: str) -> list[str]:
        return [each.name for each in setup.piles if each.kind == kind and each.name]

    counters = [*setup.counters, *of_kind("counter")]
    if found := fits("discard (.+)"):
        yield from (ButtonStep("discard", place) for place in several(found[1]))
    elif found := fits(f"(draw|deal) {_COUNT}(?: from (.+))?"):
        pile = named(found[3], piles, "pile") if found[3] else ""
        yield ButtonStep("draw" if found[1].lower() == "draw" else "deal", pile, "", int(found[2]))
    elif found := fits(f"move {_COUNT} from (.+?) to (.+)"):
        source, target = named(found[2], piles, "pile"), named(found[3], places, "place")
        yield ButtonStep("move", source, target, int(found[1]))
    elif found := fits("move (.+?) to (.+)"):
        target = named(found[2], places, "place")
        yield from (ButtonStep("move", place, target) for place in several(found[1]))
    elif found := fits("shuffle (.+)"):
        yield ButtonStep("shuffle", named(found[1], [*piles, "hand"], "pile"))
    elif found := fits("roll(?: (.+))?"):
        yield ButtonStep("roll", named(found[1], of_kind("die"), "die") if found[1] else "")
    elif found := fits(f"set (.+) to {_AMOUNT}"):
        yield ButtonStep("set", named(found[1], counters, "counter"), "", int(found[2]))
    elif found := fits(f"add {_AMOUNT} to (.+)"):
        yield ButtonStep("add", named(found[2], counters, "counter"), "", int(found[1]))
    elif fits("pass (the )?turn"):
        if not setup.turn_marker:
            raise error("there is no turn to pass", "add `turn_marker = true` under [table]")
        yield ButtonStep("pass")
    else:
        raise error(f"`{written}` is not a step", f"the steps are {_FORMS}")


def _named(error: _Error, words: str, names: Collection[str], what: str) -> str:
    bare = re.sub(r"(?i)^(my|the) ", "", words)
    for each in (words, bare, re.sub(r"(?i)^play (?=area$)| pile$", "", bare)):
        alike = [name for name in names if name.casefold() == each.casefold()]
        if alike:
            return each if each in alike else alike[0]
    known = f"use {', '.join(names)}" if names else "add it to [table]"
    raise error(f"there is no {what} `{bare}`", did_you_mean(bare, names, known))
