"""Hot reload: continuing a game whose deck has been edited, or which has gained a seat."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import counted
from cardloom.games.capabilities import capabilities, is_hidden_from_all
from cardloom.table import Card, Event, Game, Stack, Table
from cardloom.table.engine.table import table_at, without_moves

_MAX_REPLAYED: Final = 1000
_MAX_NAMED: Final = 4

_SavedStacks = Mapping[str, Sequence[Any]]


class Edit(NamedTuple):
    """From one set of a project's cards to the next."""

    new_keys: Mapping[str, str]
    """The key that each surviving card now has."""
    changed: set[str]
    """The new keys of the survivors that differ."""
    copies_gained: Counter[str]
    """By new key, how many copies were gained, or below 0 lost."""

    @classmethod
    def between(cls, before: Sequence[Card], after: Sequence[Card]) -> Edit:
        old, new = (
            {card.key: card.printed for card in cards if card.printed} for cards in (before, after)
        )
        new_keys = _match_keys(old, new)
        copies_gained = Counter(card.key for card in after)
        copies_gained.subtract(new_keys[card.key] for card in before if card.key in new_keys)
        changed = {
            now for was, now in new_keys.items() if _appearance(old[was]) != _appearance(new[now])
        }
        return cls(new_keys, changed, copies_gained)


def _appearance(card: PrintedCard) -> object:
    return card.name, card.cells, card.grid, card.front, card.back


def _match_keys(old: Mapping[str, PrintedCard], new: Mapping[str, PrintedCard]) -> dict[str, str]:
    """A key can shift under a card: to `row 7` when two rows share a title, or by a new title."""
    found: dict[str, str] = {}

    def pair(
        signature: Callable[[PrintedCard], Hashable],
        fits: Callable[[PrintedCard, PrintedCard], bool] = lambda *_: True,
    ) -> None:
        free: dict[Hashable, list[str]] = {}
        for key in sorted(new.keys() - found.values()):
            free.setdefault(signature(new[key]), []).append(key)
        for key in sorted(old.keys() - found.keys()):
            keys = free.get(signature(old[key]))
            if keys and fits(old[key], new[keys[0]]):
                found[key] = keys.pop(0)

    def row(card: PrintedCard) -> Hashable:
        return card.name, *card.cells.items(), *card.loop.items()

    def renamed(was: PrintedCard, now: PrintedCard) -> bool:
        differing = sum(now.cells.get(column) != cell for column, cell in was.cells.items())
        return differing == 1 < len(was.cells)

    pair(lambda card: (card.deck, card.key, row(card)))
    pair(lambda card: (card.deck, row(card)))
    pair(lambda card: (card.deck, card.key))
    pair(row)
    pair(lambda card: (card.deck, card.row, *card.loop.items()), renamed)
    return found


def apply_edit(table: Table, entry: Entry, edit: Edit) -> tuple[Table, list[Event | str]]:
    """The game with the new cards, and what to say of it. Raises SaveError or RulesError."""
    game = entry(seats=table.game.seats, **entry.options_after_edit(table.game))
    saved = without_moves(table)
    same_keys = all(edit.new_keys.get(card.key) == card.key for card in table.game.cards)
    same_stacks = list(table._declared) == [each.name for each in game.stacks()]
    new, added, removed = migrate(game, saved, edit)
    undisturbed = same_keys and same_stacks and not added and not removed
    if undisturbed and len(table.steps) <= _MAX_REPLAYED:
        # Playing the moves again keeps them open to undo.
        new = _replayed({**json.loads(table.save()), "options": game.options}, entry) or new
    return new, _log_lines(new, edit, added, removed)


def resume_restocked(saved: dict[str, Any], entry: Entry) -> Table:
    """A stored game that restocks, with the edits made while the server was down."""
    table, added, removed = migrate(entry(seats=saved["seats"]), saved)
    return (None if added or removed else _replayed(saved, entry)) or table


def _replayed(saved: dict[str, Any], entry: Entry) -> Table | None:
    table = Table.load(json.dumps({**saved, "game": entry.rules.title}), entry)
    return table if table.steps or table.undone else None


def migrate(
    game: Game, saved: dict[str, Any], edit: Edit | None = None
) -> tuple[Table, int, list[tuple[str, str]]]:
    """A table at a saved position, with its earlier moves final.

    Also gives how many cards were added, and the name and stack of each one removed.
    """
    where, faces = {**saved["now"]}, saved["cards"]
    # A move in mid-question is run again only when the cards are in order.
    pending = where.pop("pending", None)
    keys = {card.key for card in game.cards}
    stacks = {stack.name for stack in game.stacks()}
    removed, where["stacks"] = [], {}
    for name, entries in saved["now"]["stacks"].items():
        for entry in entries if name in stacks or not capabilities(game).restocks else ():
            marked, own = (entry, {}) if isinstance(entry, str) else entry
            key = edit.new_keys.get(marked[1:]) if edit else marked[1:]
            if ":" not in marked:  # A playing card, or one that the rules made.
                where["stacks"].setdefault(name, []).append(entry)
            elif key in keys:
                where["stacks"].setdefault(name, []).append([marked[0] + key, own])
            else:
                removed.append(("" if marked[0] == "-" else faces[marked[1:]]["name"], name))
    newcomers = range(len(where["secrets"]), game.seats)
    for part in ("seat_vars", "secrets"):
        where[part] = [*where[part], *({} for _ in newcomers)]
    table = table_at(game, saved["seed"], where, faces)
    added = _restock(table, edit, removed)
    capabilities(game).after_reload(table, newcomers)
    position = without_moves(table)
    where = position["now"]
    if pending:
        where["pending"] = _migrated_move(pending, saved["now"]["stacks"], where["stacks"], edit)
    return table_at(game, table.seed, where, position["cards"]), added, removed


def _migrated_move(
    pending: dict[str, Any], before: _SavedStacks, after: _SavedStacks, edit: Edit | None
) -> dict[str, Any]:
    """A move in mid-question names cards by their places and keys, which an edit may change."""
    new_keys = edit.new_keys if edit else {}

    def keys(entries: Sequence[Any]) -> list[str]:
        return [(each if isinstance(each, str) else each[0])[1:] for each in entries]

    def moved(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(moved, value))
        if not isinstance(value, dict):
            return value
        if value.keys() != {"stack", "index"} or not isinstance(value["index"], int):
            return {name: moved(each) for name, each in value.items()}
        *below, key = keys(before[value["stack"]][: value["index"] + 1])
        now = keys(after.get(value["stack"], ()))
        alike = [index for index, each in enumerate(now) if each == new_keys.get(key, key)]
        # With no such place, the move is refused, and so taken back.
        return {**value, "index": alike[min(below.count(key), len(alike) - 1)] if alike else -1}

    answers = [
        {**answer, "asked": [new_keys.get(each, each) for each in answer["asked"]]}
        for answer in pending["answers"]
    ]
    return {**pending, "move": moved(pending["move"]), "answers": answers}


def _restock(table: Table, edit: Edit | None, removed: list[tuple[str, str]]) -> int:
    """Take away and add copies until their numbers are right. Gives the number added."""
    game, can = table.game, capabilities(table.game)
    if can.restocks:
        deck = can.full_deck(table)
        copies_gained = Counter(card.key for card in deck)
        copies_gained.subtract(card.key for stack in table.stacks for card in stack)
    else:
        deck, copies_gained = game.cards, Counter(edit.copies_gained if edit else ())
    for stack, card in _removal_order(table):
        if copies_gained[card.key] < 0:
            copies_gained[card.key] += 1
            stack.remove(card)
            removed.append(("" if card.face_down else card.name, stack.name))
    added = []
    for card in deck:
        if copies_gained[card.key] > 0:
            copies_gained[card.key] -= 1
            added.append(card.copy())
    can.add_cards(table, added)
    return len(added)


def _removal_order(table: Table) -> list[tuple[Stack, Card]]:
    placed = [(stack, card) for stack in table.stacks for card in stack]
    return sorted(
        placed, key=lambda each: (each[0].owner is not None, not is_hidden_from_all(*each))
    )


def _log_lines(
    table: Table, edit: Edit, added: int, removed: list[tuple[str, str]]
) -> list[Event | str]:
    """A card is named only to those who can see it."""
    public = [stack for stack in table.stacks if not stack.private]
    seen = [c.name for s in public for c in s if not c.face_down and c.key in edit.changed]
    lost = [name for name, stack in removed if stack in table and not table[stack].private]
    parts = [
        (len(edit.changed), "changed", seen),
        (added, "added", []),
        (len(removed), "removed", lost),
    ]
    said = [f"{counted(n, 'card')} {verb}{_listed(names)}" for n, verb, names in parts if n]
    lines: list[Event | str] = ["The deck was edited" + (f": {', '.join(said)}" if said else "")]
    for name, stack in removed:
        if name and stack in table and table[stack].private and table[stack].owner is not None:
            text = "The edit took {name} from you"
            lines.append(Event("edit", text, {"name": name}, table[stack].owner))
    return lines


def _listed(names: Iterable[str]) -> str:
    distinct = list(filter(None, dict.fromkeys(names)))
    more = ", …" if len(distinct) > _MAX_NAMED else ""
    return f" ({', '.join(distinct[:_MAX_NAMED])}{more})" if distinct else ""
