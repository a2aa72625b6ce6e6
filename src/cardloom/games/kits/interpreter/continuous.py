"""A card's current numbers and keywords: what is printed, what was done to it, and what is in play.

A card's variable `changes` lists `(aspect, how, value, last turn)` in the order that they were
made. `how` is `add` or `set` for a number, and `gain` or `lose` for a trait.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Final

from cardloom.games.kits.definitions import STATS, THIS, aspect_of
from cardloom.games.kits.interpreter.queries import Queries, bounded
from cardloom.games.kits.interpreter.resolution import Resolution, includes
from cardloom.games.kits.interpreter.zones import KitGame
from cardloom.sentences import tree
from cardloom.table import Card, Table, View

FOREVER: Final = 10**9
"""The last turn of what never ends."""

Step = tuple[str, Any]
"""How an aspect changes, and by what."""


class CurrentNumbers(Queries):
    def __init__(self, game: KitGame, position: Table | View) -> None:
        super().__init__(game, position)
        self.last_numbers: dict[int, Mapping[str, int]] = {}
        """By `id`, those that each card had when it left play in this move."""
        self._being_worked_out: set[str] = set()
        self._reads_published = self.library.depends_on_hidden and isinstance(position, View)

    def numbers(self, card: Card) -> dict[str, int]:
        printed = self.definition(card).numbers
        return {stat: self.stat(card, stat) for stat in STATS if stat in printed}

    def stat(self, card: Card, stat: str) -> int:
        """Health is what is left after damage, and may be 0 or less."""
        if self.last_numbers and id(card) in self.last_numbers:
            return self.last_numbers[id(card)].get(stat, 0)
        if stat not in self.library.changed and stat != "health":
            return self.definition(card).numbers.get(stat, 0)
        own = self.position.vars_of(card)
        if self._reads_published and stat in own.get("published", ()):
            return int(own["published"][stat])
        number = self.definition(card).numbers.get(stat, 0)
        if "changes" in own or stat in self.library.continuous or self.vars.get("cost_changes"):
            for how, value in self._steps(card, stat, own):
                number = value if how == "set" else bounded(number + value)
        return number - int(own.get("damage", 0)) if stat == "health" else max(number, 0)

    def traits(self, card: Card) -> frozenset[str]:
        """Its keywords, and what it cannot do, such as `be attacked`."""
        own, traits = self.position.vars_of(card), self.definition(card).keywords
        if "traits" not in self.library.changed and "spent" not in own:
            return traits
        if self._reads_published and "published" in own:
            return frozenset(own["published"]["traits"])
        if "silenced" in own and self.is_silenced(card):
            traits = frozenset()
        for how, trait in self._steps(card, "traits", own):
            traits = traits | {trait} if how == "gain" else traits - {trait}
        return traits.difference(own["spent"]) if "spent" in own else traits

    def step(self, change: tree.CardChange, now: Resolution) -> Step:
        match change:
            case tree.StatChange(_, amount, becomes):
                return "set" if becomes else "add", self.amount(amount, now)
            case tree.KeywordChange(keyword, lose):
                return "lose" if lose else "gain", keyword
            case tree.Cannot(what):
                return "gain", what
        raise TypeError(f"{change} is not a step")

    def _steps(self, card: Card, aspect: str, own: Mapping[str, Any]) -> list[Step]:
        steps: list[Step] = []
        if changes := own.get("changes"):
            turn = self.vars["turn"]
            if own.get("silenced", -1) >= turn:
                changes = changes[own["silenced_changes"] :]
            steps += [each[1:3] for each in changes if each[0] == aspect and each[3] >= turn]
        has_sources = aspect in self.library.continuous or self.vars.get("cost_changes")
        # "Creatures with 2 attack get +1 attack" reads attack without such abilities.
        if has_sources and aspect not in self._being_worked_out:
            self._being_worked_out.add(aspect)
            others = [*self._continuous(card, aspect), *self._cost_changes(card, aspect)]
            steps += sorted(others, key=lambda step: step[0] not in ("set", "gain"))
            self._being_worked_out.remove(aspect)
        return steps

    def _continuous(self, card: Card, aspect: str) -> Iterator[Step]:
        if aspect not in self.library.continuous:
            return
        sources = [each for each in self.in_play() if self.definition(each[0]).continuous]
        is_elsewhere = False
        if aspect == "cost" and self.definition(card).continuous:
            is_elsewhere = not includes([source for source, _ in sources], card)
            if is_elsewhere:
                sources.append((card, self.holder(card, self.active)))
        for source, seat in sources:
            now = Resolution(source, seat)
            for ability in () if self.is_silenced(source) else self.definition(source).continuous:
                changes = [each for each in ability.changes if aspect_of(each) == aspect]
                if not changes or (is_elsewhere and source is card and ability.cards != THIS):
                    continue
                if self._covers(ability.cards, card, now) and (
                    ability.condition is None or self.holds(ability.condition, now)
                ):
                    yield from (self.step(each, now) for each in changes)

    def _cost_changes(self, card: Card, aspect: str) -> Iterator[Step]:
        """Those of "Your Relics cost 1 less this turn", which cover whatever fits meanwhile."""
        for entry in self.vars.get("cost_changes", ()) if aspect == "cost" else ():
            if found := self.recalled(entry, tree.Modify):
                node, now = found
                if self._covers(node.cards, card, now, entry["seats"]):
                    yield from entry["steps"]

    def _covers(
        self, cards: tree.Cards, card: Card, now: Resolution, seats: list[int] | None = None
    ) -> bool:
        if isinstance(cards, tree.Earlier):
            return card is now.card
        seats = self.players(cards.whose, now) if seats is None else seats
        if cards.zone == "supply" and self.active not in seats:
            return False
        in_zone = includes(self.cards_in(cards.zone, seats), card)
        return in_zone and bool(self.weight(card, cards.filters, now))

    def recalled(self, entry: Mapping[str, Any], kind: type[Any]) -> tuple[Any, Resolution] | None:
        """A lasting effect's node as its card now reads, and the resolution that it goes on with.

        None if an edit has taken that sentence away.
        """
        source = self.library.by_key.get(entry["card"])
        nodes = [node for node in source.nodes if isinstance(node, kind)] if source else []
        if source is None or entry["nth"] >= len(nodes):
            return None
        now = Resolution(source.card, entry["controller"])
        now.you, now.that_player = entry["you"], entry["that_player"]
        now.many, now.spared = entry["many"], frozenset(entry["spared"])
        return nodes[entry["nth"]], now
