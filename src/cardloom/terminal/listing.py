"""Any view as lines of text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cardloom.deck.problems import counted
from cardloom.table import Counter, Gravity, Label, StackView, View, Widget
from cardloom.table.model.events import capitalised, spoken
from cardloom.terminal.card_text import is_custom
from cardloom.terminal.grid import Display
from cardloom.terminal.shown import Shown
from cardloom.terminal.stacks import runs_across


def listing(shown: Shown, display: Display, *, short: bool = False) -> list[str]:
    """A short one has no empty stacks, counts hidden ones in headings, and ends with the hand."""
    view, labels = shown.view, shown.labels
    lines: list[str] = []
    hand: list[str] = []
    targets = {move.onto for move in view.legal if isinstance(move.onto, str) and not move.card}
    for owner in owners(view):
        title, own = ["   ".join(heading(shown, owner, display))], list[str]()
        indent = "" if owner is None else "  "
        for stack in placed(view, owner):
            line = stack_line(shown, stack)
            if short and stack.name == labels.hand:
                hand.append(indent + line)
            elif not short or not all(card.hidden for card in stack):
                own.append(indent + line)
            elif stack or stack.name in targets or view.seats == 1:
                title.append(line)
        lines += filter(None, ["   ".join(filter(None, title)), *own])
    return lines + hand


def owners(view: View) -> list[int | None]:
    """From the far side of the table: the other seats, its middle, and the reader."""
    if view.seat is None:
        return [*range(1, view.seats), None, 0]
    return [*((view.seat + n) % view.seats for n in range(1, view.seats)), None, view.seat]


def placed(view: View, owner: int | None) -> list[StackView]:
    return [each for each in view.stacks.values() if each.owner == owner and each.at is not None]


def heading(shown: Shown, owner: int | None, display: Display) -> list[str]:
    """A seat's name with its labels and counters, or those of the whole table."""
    parts = list(_notices(shown.widgets, owner))
    if owner is not None and len(display.names) != 1:
        label = f"[{shown.tag(owner)}] " if owner in (*shown.starts, *shown.targets) else ""
        parts.insert(0, label + capitalised(display.name(owner)))
    return parts


def _notices(widgets: Sequence[Widget], owner: int | None) -> Iterator[str]:
    for widget in widgets:
        if isinstance(widget, Label) and widget.owner == owner:
            yield str(widget.text)
        elif isinstance(widget, Counter) and widget.owner == owner:
            yield f"{widget.name} {widget.value}"


def stack_line(shown: Shown, stack: StackView) -> str:
    labels = shown.labels
    title = f"[{shown.tag(stack.name)}] {stack.label or spoken(stack.role)}"
    if all(card.hidden for card in stack):
        return f"{title}: {counted(len(stack), 'card') if stack else 'empty'}"
    first = len(stack) - stack.spread.pickable(len(stack))
    first = 0 if stack.name == labels.hand else first
    custom = any(map(is_custom, stack))
    spread = stack.spread.gravity is not Gravity.CENTER
    numbered = stack.name == labels.hand or runs_across(stack) or (custom and spread)
    cards = [
        (f"{shown.tag((stack.name, place))}:" if numbered else "")
        + shown.brief((stack.name, place))
        for place in range(first, len(stack))
    ]
    under = f" (over {first} more)" if first else ""
    return f"{title}: {('  ' if numbered else ' ').join(cards)}{under}"
