"""Each row as the rules read it: its kinds, its numbers, and its abilities sorted by use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import Any, Final, TypeVar

from cardloom.sentences import meaning, tree
from cardloom.table import Card

T = TypeVar("T")

STATS: Final = ("cost", "attack", "health")
Scoring = tree.Worth | tree.SetScore | tree.ScaleScore | tree.MajorityScore
CHOICES: Final = ("chosen", "up to", "any number", "all but")
"""The picks of a `CardSet` that ask a player."""
CHOSEN_PLAYERS: Final = ("an opponent", "a player")
THIS, IT = tree.Earlier("this"), tree.Earlier("it")
_FIELDS: Final = {
    kind: [field.name for field in reversed(fields(kind))]
    for kind in vars(tree).values()
    if is_dataclass(kind)
}


def walk(node: Any) -> list[Any]:
    """Every node of a tree, or of a tuple of trees, parents first."""
    found, waiting = [], [node]
    while waiting:
        each = waiting.pop()
        if type(each) is tuple:
            waiting += each[::-1]
        elif type(each) in _FIELDS:
            found.append(each)
            waiting += [getattr(each, name) for name in _FIELDS[type(each)]]
    return found


def kinds_in(cell: str) -> frozenset[str]:
    return frozenset(filter(None, (" ".join(kind.split()).casefold() for kind in cell.split(","))))


def aspect_of(change: tree.CardChange) -> str:
    """What a change affects: one of `STATS`, or `traits`, which are keywords and bans."""
    return change.stat if isinstance(change, tree.StatChange) else "traits"


def covers_later_cards(modify: tree.Modify) -> bool:
    """Whether it is like "Your Relics cost 1 less this turn", which changes no card itself."""
    cards = modify.cards
    if not isinstance(cards, tree.CardSet) or cards.pick != "all" or cards.zone == "them":
        return False
    only_cost = all(getattr(change, "stat", "") == "cost" for change in modify.changes)
    return only_cost and (modify.until != "always" or cards.zone == "supply")


class Definition:
    """What all the copies of a card have in common."""

    def __init__(
        self,
        card: Card,
        name: str,
        kinds: frozenset[str] = frozenset(),
        numbers: Mapping[str, int] = {},
        abilities: Sequence[tree.Ability] = (),
        left_out: str = "",
    ) -> None:
        self.card = card.copy()
        """A copy that is on no table, to name the card without pointing at any real one."""
        self.name, self.kinds = name, kinds
        self.numbers = numbers
        """By column. An empty cell has no entry."""
        self.left_out = left_out
        """Why it is not in the game, if it is not."""
        self.abilities = tuple(abilities)
        self.nodes = tuple(walk(self.abilities))
        """The table's variables hold a node as its index here."""
        plays = self.having(tree.OnPlay)
        self.on_play = plays[0].effect if plays else None
        self.triggered, self.activated = self.having(tree.Triggered), self.having(tree.Activated)
        self.continuous, self.counts_as = self.having(tree.Continuous), self.having(tree.CountsAs)
        self.keywords = frozenset[str](each.keyword for each in self.having(tree.HasKeyword))
        self.scoring = tuple(each for each in self.abilities if isinstance(each, Scoring))
        self.next_worth = next(iter(self.having(tree.NextWorth)), None)
        self.extra_pick = next(iter(self.having(tree.ExtraPick)), None)
        self._words: dict[int, str] = {}

    def make(self, count: int) -> list[Card]:
        """New physical cards."""
        return [self.card.copy() for _ in range(count)]

    def __repr__(self) -> str:
        return f"<Definition of {self.name}>"

    def having(self, kind: type[T]) -> tuple[T, ...]:
        return tuple([each for each in self.abilities if isinstance(each, kind)])

    def index(self, node: object) -> int:
        """Where a node is among `nodes`; -1 for one that a Python verb made."""
        return self._indices.get(id(node), -1)

    def words(self, effect: tree.Effect) -> str:
        index = self.index(effect)
        if index < 0 or index not in self._words:
            self._words[index] = meaning(effect)
        return self._words[index]

    @cached_property
    def asks(self) -> bool:
        """Whether playing it may ask its player something."""
        return any(
            isinstance(node, tree.May | tree.ChooseAmong | tree.PythonVerb)
            or getattr(node, "pick", "") in CHOICES
            or getattr(node, "position", "") == "any order"
            for node in walk(self.on_play)
        )

    @cached_property
    def coins(self) -> int | None:
        """How many it gives, if that is all that it does in play."""
        match self.on_play:
            case tree.GainResource("coins", int(coins), False) if 0 <= coins < 1000:
                return None if self.triggered else coins
        return None

    @cached_property
    def identities(self) -> dict[int, str]:
        """By `id`. Equal ways to score count once, unless each speaks of its own card."""
        same_name = tree.InState("same name")
        return {
            id(each): repr((each, self.name))
            if isinstance(each, tree.Worth) or same_name in walk(each.filters)
            else repr(each)
            for each in self.scoring
        }

    @cached_property
    def _indices(self) -> dict[int, int]:
        return {id(node): index for index, node in enumerate(self.nodes)}


UNSEEN: Final = Definition(Card.named("a card"), "a card")
"""Stands for any card that is hidden."""


def token_card(token: tree.TokenCard) -> Card:
    return Card.named(
        token.name,
        kind=", ".join(dict.fromkeys(("Creature", *token.kinds, "Token"))),
        cost=0,
        attack=token.attack,
        health=token.health,
        keywords=", ".join(token.keywords),
    )


def _token_definition(card: Card) -> Definition:
    """From the token's own cells, so that it outlasts an edit to the card that made it."""
    keywords = [tree.HasKeyword(word) for word in card["keywords"].split(", ") if word]
    numbers = {stat: card[stat] for stat in STATS}
    return Definition(card, card.name, kinds_in(card["kind"]), numbers, keywords)


class Library:
    """The definitions of one game, and what they need of the interpreter."""

    def __init__(self, definitions: Iterable[Definition], copies: Mapping[str, int]) -> None:
        self._copies = copies
        self.by_key = {each.card.key: each for each in definitions}
        self.playable = [each for each in self.by_key.values() if not each.left_out]
        self.left_out = [each for each in self.by_key.values() if each.left_out]
        self.by_name = {each.name.casefold(): each for each in reversed(self.playable)}
        self.weights: dict[tuple[tree.Filter, ...], dict[Definition, int]] = {}
        """The interpreter's cache."""
        nodes = [node for each in self.playable for node in each.nodes]
        triggers = [node for node in nodes if isinstance(node, tree.Trigger)]
        self.recorded = {each.happening for each in triggers if each.first} | {
            node.happening for node in nodes if getattr(node, "within", "") == "this turn"
        }
        """The happenings that a card counts over a turn."""
        self.noticed = {each.happening for each in triggers} | {
            node.happening for node in nodes if isinstance(node, tree.TimesDone)
        }
        """The happenings that any card cares about. The rest cost nothing."""
        from_hand = [n for n in nodes if isinstance(n, tree.Triggered) and n.zone == "hand"]
        self.heard_in_hand = {each.trigger.happening for each in from_hand}
        continuous = [node for node in nodes if isinstance(node, tree.Continuous)]
        self.continuous = {aspect_of(change) for each in continuous for change in each.changes}
        """The aspects that a continuous ability changes."""
        modified = [node.changes for node in nodes if isinstance(node, tree.Modify)]
        self.has_verbs = any(isinstance(node, tree.PythonVerb) for node in nodes)
        self.changed = self.continuous | {aspect_of(c) for changes in modified for c in changes}
        """The aspects that any card changes."""
        if self.has_verbs:
            self.changed = {*STATS, "traits"}
        self.counted_at_game_end = [
            (card, each.filters)
            for card in self.playable
            for each in card.scoring
            if each.at_game_end and not isinstance(each, tree.Worth) and each.filters
        ]
        self.has_activated = any(each.activated for each in self.playable)
        self.depends_on_hidden = any(map(_reads_hidden_cards, continuous))
        """Whether a view is too little to work out a card's current numbers."""
        for node in nodes:
            if isinstance(node, tree.TokenCard):
                self.of(token_card(node))

    def of(self, card: Card) -> Definition:
        found = self.by_key.get(card.key)
        if found is None and card.cells and {"kind", "keywords", *STATS} <= card.cells.keys():
            found = self.by_key[card.key] = _token_definition(card)
        return found or UNSEEN

    def copies(self, card: Definition) -> int:
        return self._copies[card.card.key]

    def called(self, name: str) -> Definition | None:
        return self.by_name.get(" ".join(name.split()).casefold())

    def counted_as(self, card: Definition) -> list[Definition]:
        """The other rows that a card counts as."""
        names = [each.what.name for each in card.counts_as if isinstance(each.what, tree.Called)]
        rows = [self.by_name.get(name.casefold()) for name in names]
        return [row for row in rows if row and row is not card]


def _reads_hidden_cards(ability: tree.Continuous) -> bool:
    counted = walk((ability.changes, ability.condition, getattr(ability.cards, "filters", ())))
    return any(
        getattr(node, "zone", "") in ("hand", "deck", "owned")
        or getattr(node, "resource", "") == "points"
        for node in counted
    )
