"""Hot reload: continuing a game whose deck has been edited, or which has gained a seat."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Final, NamedTuple

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import counted
from cardloom.games.capabilities import capabilities, class_capabilities, is_hidden_from_all
from cardloom.server.table.rooms.card_matching import Records, match_keys, records_of
from cardloom.table import Card, Event, Game, SaveError, Stack, Table
from cardloom.table.engine.table import table_at, without_moves

EDITED: Final = "The deck was edited"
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
    renamed: Mapping[str, str]
    """By new key, the name that a card had."""

    @classmethod
    def between(cls, old: Records, new: Records) -> Edit:
        new_keys = match_keys(old, new)
        if not all(card.copies for card in old.values()):  # Only their names are known.
            return cls(new_keys, set(), Counter(), {})
        copies_gained = Counter({key: card.copies for key, card in new.items()})
        copies_gained.subtract({now: old[was].copies for was, now in new_keys.items()})
        earlier = {now: old[was] for was, now in new_keys.items()}
        changed = {key: was for key, was in earlier.items() if was.cells != new[key].cells}
        renamed = {key: was.name for key, was in changed.items() if was.name != new[key].name}
        return cls(new_keys, set(changed), copies_gained, renamed)

    @classmethod
    def between_cards(cls, before: Sequence[Card], after: Sequence[Card]) -> Edit:
        """With both sets of cards at hand, a changed design counts too."""
        edit = cls.between(records_of(before), records_of(after))
        old, new = ({card.key: card.printed for card in cards} for cards in (before, after))
        for was, now in edit.new_keys.items():
            if _appearance(old[was]) != _appearance(new[now]):
                edit.changed.add(now)
        return edit

    def keeps_keys(self, old: Iterable[str]) -> bool:
        return all(self.new_keys.get(key) == key for key in old)


def _appearance(card: PrintedCard | None) -> object:
    return card and (card.name, card.grid, card.front, card.back)


def apply_edit(table: Table, entry: Entry, edit: Edit) -> tuple[Table, list[Event | str]]:
    """The game with the new cards, and what to say of it. Raises SaveError or RulesError."""
    game = entry(seats=table.game.seats, **entry.options_after_edit(table.game))
    saved = without_moves(table)
    same_keys = edit.keeps_keys(card.key for card in table.game.cards)
    same_stacks = list(table._declared) == [each.name for each in game.stacks()]
    new, added, removed = migrate(game, saved, edit)
    undisturbed = same_keys and same_stacks and not added and not removed
    if undisturbed and len(table.steps) <= _MAX_REPLAYED:
        # Playing the moves again keeps them open to undo.
        new = _replayed({**json.loads(table.save()), "options": game.options}, entry) or new
    return new, _log_lines(new, edit, added, removed)


def resume_edited(
    saved: dict[str, Any], entry: Entry, old: Records, edit: Edit
) -> tuple[Table, list[Event | str]]:
    """A stored game, with the edits made while the server was down, and what to say of them.

    Raises SaveError or RulesError.
    """
    restocks, same_keys = class_capabilities(entry.rules).restocks, edit.keeps_keys(old)
    if not restocks and same_keys and not any(edit.copies_gained.values()):
        table = Table.load(json.dumps(saved), entry)
        return table, _log_lines(table, edit, 0, []) if edit.changed else []
    in_play = _keys_in_play(saved)
    gone = sorted({old[key].name for key in old.keys() & in_play - edit.new_keys.keys()})
    if gone and not restocks:
        fix = "put back what was removed, or start a new game"
        raise SaveError(f"the deck no longer has {', '.join(gone)}; {fix}")
    table, added, removed = migrate(entry(seats=saved["seats"], **saved["options"]), saved, edit)
    if same_keys and not added and not removed:
        table = _replayed(saved, entry) or table
    is_edited = edit.changed or added or removed
    return table, _log_lines(table, edit, added, removed) if is_edited else []


def _keys_in_play(saved: dict[str, Any]) -> set[str]:
    entries = chain.from_iterable(saved["now"]["stacks"].values())
    return {(each if isinstance(each, str) else each[0])[1:] for each in entries}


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
    made_in_play = (name for name, own in where.get("stack_settings", {}).items() if own)
    stacks = {*(stack.name for stack in game.stacks()), *made_in_play}
    removed, where["stacks"] = [], {}

    def renamed(by_stack: Mapping[str, Any]) -> dict[str, Any]:
        name_now = capabilities(game).stack_after_edit
        return {name_now(n, edit.new_keys) if edit else n: own for n, own in by_stack.items()}

    where["stack_vars"] = renamed(where["stack_vars"])
    for name, entries in renamed(saved["now"]["stacks"]).items():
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
            removed.append(("" if card.face_down else str(card), stack.name))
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
    overruled = capabilities(table.game).overruled(table, edit.changed)
    changed = edit.changed - overruled.keys() - edit.renamed.keys()
    public = [stack for stack in table.stacks if not stack.private]
    seen = [str(c) for s in public for c in s if not c.face_down and c.key in changed]
    lost = [name for name, stack in removed if stack in table and not table[stack].private]
    parts = [
        (len(changed), "changed", seen),
        (len(edit.renamed.keys() - overruled.keys()), "renamed", []),
        (added, "added", []),
        (len(removed), "removed", lost),
    ]
    said = [f"{counted(n, 'card')} {verb}{_listed(names)}" for n, verb, names in parts if n]
    lines: list[Event | str] = [EDITED + (f": {', '.join(said)}" if said else "")]
    voted = dict.fromkeys(filter(None, overruled.values()))
    lines += [f"The file changes {name}, but the players' vote on it stands" for name in voted]
    lines += _renamings(table, edit)
    for name, stack in removed:
        if name and stack in table and table[stack].private and table[stack].owner is not None:
            text = "The edit took {name} from you"
            lines.append(Event("edit", text, {"name": name}, table[stack].owner))
    return lines


def _renamings(table: Table, edit: Edit) -> list[Event]:
    """So that no card in sight takes another name in silence."""
    seen: dict[int | None, dict[str, str]] = {}
    for stack in table.stacks:
        for card in stack if stack.shows_to(stack.owner) else ():
            if card.key in edit.renamed and not card.face_down:
                seen.setdefault(stack.owner if stack.private else None, {})[card.key] = card.name
    return [
        Event("edit", "{old} is now called {new}", {"old": edit.renamed[key], "new": name}, seat)
        for seat, names in seen.items()
        for key, name in names.items()
    ]


def _listed(names: Iterable[str]) -> str:
    distinct = list(filter(None, dict.fromkeys(names)))
    more = ", …" if len(distinct) > _MAX_NAMED else ""
    return f" ({', '.join(distinct[:_MAX_NAMED])}{more})" if distinct else ""
