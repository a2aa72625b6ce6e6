"""Going on with a game whose deck has been edited, or which has gained a seat."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from cardloom.catalog import Entry
from cardloom.deck.cards import Card as PrintedCard
from cardloom.deck.problems import counted
from cardloom.games.free import FreeTable, peeking
from cardloom.server.table.protocol.scene import Json
from cardloom.table import Card, Event, Game, Stack, Table
from cardloom.table.engine.saving import table_at, without_moves

_MAX_REPLAYED: Final = 1000
_MAX_NAMED: Final = 4


class Edit(NamedTuple):
    """From one set of a project's cards to the next."""

    successors: Mapping[str, str]
    """The key that each surviving card now has."""
    changed: set[str]
    """The new keys of the survivors that differ."""
    spare: Counter[str]
    """By new key, how many copies were gained, or below 0 lost."""

    @classmethod
    def between(cls, before: Sequence[Card], after: Sequence[Card]) -> Edit:
        old, new = (
            {card.key: card.printed for card in cards if card.printed} for cards in (before, after)
        )
        successors = _successors(old, new)
        spare = Counter(card.key for card in after)
        spare.subtract(successors[card.key] for card in before if card.key in successors)
        changed = {now for was, now in successors.items() if _look(old[was]) != _look(new[now])}
        return cls(successors, changed, spare)


def _look(card: PrintedCard) -> object:
    return card.name, card.cells, card.grid, card.front, card.back


def _successors(old: Mapping[str, PrintedCard], new: Mapping[str, PrintedCard]) -> dict[str, str]:
    """A key can shift under a card: to `row 7` when two rows share a title, or by a new title."""
    found: dict[str, str] = {}

    def pair(
        likeness: Callable[[PrintedCard], Hashable],
        fits: Callable[[PrintedCard, PrintedCard], bool] = lambda *_: True,
    ) -> None:
        free: dict[Hashable, list[str]] = {}
        for key in sorted(new.keys() - found.values()):
            free.setdefault(likeness(new[key]), []).append(key)
        for key in sorted(old.keys() - found.keys()):
            keys = free.get(likeness(old[key]))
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


def edited(table: Table, entry: Entry, edit: Edit) -> tuple[Table, list[Event | str]]:
    """The game with the new cards, and what to say of it. Raises SaveError or RulesError."""
    game, saved = entry(seats=table.game.seats, **table.game.options), without_moves(table)
    same_keys = all(edit.successors.get(card.key) == card.key for card in table.game.cards)
    same_stacks = [stack.name for stack in table.stacks] == [each.name for each in game.stacks()]
    new, added, removed = carried_over(game, saved, edit)
    undisturbed = same_keys and same_stacks and not added and not removed
    if undisturbed and len(table.steps) <= _MAX_REPLAYED:
        # Playing the moves again keeps them open to undo.
        new = _replayed(json.loads(table.save()), entry) or new
    return new, _news(new, edit, added, removed)


def resumed_freely(saved: Json, entry: Entry) -> Table:
    """A stored free table, with the edits made while the server was down."""
    table, added, removed = carried_over(entry(seats=saved["seats"]), saved)
    return (None if added or removed else _replayed(saved, entry)) or table


def _replayed(saved: Json, entry: Entry) -> Table | None:
    table = Table.load(json.dumps({**saved, "game": entry.rules.title}), entry)
    return table if table.steps or table.undone else None


def carried_over(
    game: Game, saved: Json, edit: Edit | None = None
) -> tuple[Table, int, list[tuple[str, str]]]:
    """A table at a saved position, with its earlier moves final.

    Also gives how many cards were added, and the name and stack of each one removed.
    """
    where, faces = {**saved["now"]}, saved["cards"]
    keys = {card.key for card in game.cards}
    stacks = {stack.name for stack in game.stacks()}
    removed, where["stacks"] = [], {name: [] for name in stacks}
    for name, entries in saved["now"]["stacks"].items():
        for entry in entries if name in stacks or not isinstance(game, FreeTable) else ():
            marked, own = (entry, {}) if isinstance(entry, str) else entry
            key = edit.successors.get(marked[1:]) if edit else marked[1:]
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
    if isinstance(game, FreeTable):
        for seat in range(game.seats):
            peeking.end(table, seat)
        game.add_seats(table, newcomers)
    standing = without_moves(table)
    return table_at(game, table.seed, standing["now"], standing["cards"]), added, removed


def _restock(table: Table, edit: Edit | None, removed: list[tuple[str, str]]) -> int:
    """Take away and add copies until their numbers are right. Gives the number added."""
    game = table.game
    if isinstance(game, FreeTable):
        deck = game.full_deck(table)
        spare = Counter(card.key for card in deck)
        spare.subtract(card.key for stack in table.stacks for card in stack)
    else:
        deck, spare = game.cards, Counter(edit.spare if edit else ())
    for stack, card in _least_missed_first(table):
        if spare[card.key] < 0:
            spare[card.key] += 1
            stack.remove(card)
            removed.append(("" if card.face_down else card.name, stack.name))
    added = []
    for card in deck:
        if spare[card.key] > 0:
            spare[card.key] -= 1
            added.append(card.copy())
    if isinstance(game, FreeTable):
        game.add_cards(table, added)
    else:
        _shuffle_in(table, added)
    return len(added)


def _least_missed_first(table: Table) -> list[tuple[Stack, Card]]:
    lying = [(stack, card) for stack in table.stacks for card in stack]
    return sorted(lying, key=lambda each: (each[0].owner is not None, not _is_unseen(*each)))


def _is_unseen(stack: Stack, card: Card) -> bool:
    return card.face_down or not stack.shows_to(stack.owner)


def _shuffle_in(table: Table, cards: Iterable[Card]) -> None:
    """Each joins the unseen pile with the most of its deck. With none, it waits for a new deal."""
    homes: dict[str, Counter[Stack]] = {}
    for stack in table.stacks:
        if all(_is_unseen(stack, card) for card in stack):
            for printed in filter(None, (card.printed for card in stack)):
                homes.setdefault(printed.deck, Counter())[stack] += 1
    for card in cards:
        if card.printed and card.printed.deck in homes:
            ((stack, _),) = homes[card.printed.deck].most_common(1)
            held = list(stack)
            faced = card.down if held[0].face_down else card.up
            held.insert(table.random.randint(0, len(held)), faced)
            stack.clear()
            stack.push(*held)


def _news(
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
    said = [f"{counted(n, 'card')} {verb}{_naming(names)}" for n, verb, names in parts if n]
    news: list[Event | str] = [f"The deck was edited{': ' * bool(said)}{', '.join(said)}"]
    for name, stack in removed:
        if name and stack in table and table[stack].private and table[stack].owner is not None:
            text = "The edit took {name} from you"
            news.append(Event("edit", text, {"name": name}, table[stack].owner))
    return news


def _naming(names: Iterable[str]) -> str:
    distinct = list(filter(None, dict.fromkeys(names)))
    more = ", …" * (len(distinct) > _MAX_NAMED)
    return f" ({', '.join(distinct[:_MAX_NAMED])}{more})" if distinct else ""
