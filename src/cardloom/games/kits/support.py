"""What each kit can run. A card with anything else is left out, rather than played wrongly."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final, NamedTuple

from cardloom.games.kits.definitions import THIS, Definition, Scoring, covers_later_cards, walk
from cardloom.sentences import tree

_OF_CREATURES: Final = (
    *(tree.HasKeyword, tree.KeywordChange, tree.WithKeyword),
    *(tree.Cannot, tree.TokenCard),
)
_EVERYWHERE: Final = {
    *("play", "enter", "die", "draw", "discard", "trash", "gain"),
    *("turn start", "turn end", "round end", "game end"),
}


class Support(NamedTuple):
    resources: tuple[str, ...]
    happenings: tuple[str, ...]
    """Those that can happen. A card may wait for another, in vain."""
    has_supply: bool = False
    has_creatures: bool = False
    has_picks: bool = False

    def refusals(self, card: Definition) -> Iterator[str]:
        """Each completes "this kit ..."."""
        if self.has_creatures:
            yield from _battler_refusals(card)
        if len(card.having(tree.NextWorth)) > 1 or len(card.having(tree.ExtraPick)) > 1:
            yield "allows a card only one sentence about a later pick of each sort"
        yield from _refusals_of(self, card.abilities)

    def never_happens(self, card: Definition) -> Iterator[str]:
        named = (n.happening for n in card.nodes if isinstance(n, tree.Trigger | tree.TimesDone))
        return (each for each in named if each not in _EVERYWHERE and each not in self.happenings)

    def lack(self, node: Any) -> str:
        resource, stat = getattr(node, "resource", None), getattr(node, "stat", "cost")
        if resource and resource not in self.resources:
            return f"has no {resource}"
        if isinstance(node, Scoring) and "points" not in self.resources:
            return "has no points"
        if isinstance(node, tree.DealDamage | tree.Heal) and "life" not in self.resources:
            return "has no life"
        names_supply = "supply" in (getattr(node, "zone", ""), getattr(node, "to", ""))
        if (names_supply or isinstance(node, tree.EmptyPiles)) and not self.has_supply:
            return "has no supply"
        if isinstance(node, tree.NextWorth | tree.ExtraPick) and not self.has_picks:
            return "has no picks"
        if isinstance(node, tree.Activated) and self.has_picks:
            return "has no turn in which to use a card"
        needs_creatures = (
            isinstance(node, _OF_CREATURES)
            or stat != "cost"
            or getattr(node, "instead_of_attack", False)
            or (isinstance(node, tree.DealDamage | tree.Heal) and _is_only_cards(node.target))
        )
        if needs_creatures and not self.has_creatures:
            return "has no creatures, so its cards have no attack, health or keywords"
        return ""

    def misuse(self, node: Any) -> str:
        match node:
            case tree.MoveCards(to="owned" | "them"):
                return "needs to be told where the cards go"
            case tree.MoveCards(whose=whose, to=to) if to not in ("supply", "trash"):
                if whose == "everyone" or (whose == "opponents" and not self.has_creatures):
                    return "cannot give one card to several players"
            case tree.Modify(tree.CardSet(zone="deck" | "discard" | "owned" | "trash")):
                if not covers_later_cards(node):
                    return "can change a card only in play, in a hand or in the supply"
            case tree.Continuous(cards, changes):
                if cards != THIS and getattr(cards, "pick", "") != "all":
                    return "cannot keep a choice of cards changed while this is in play"
                if tree.LoseAbilities() in changes:
                    return "cannot take abilities away only while this is in play"
            case tree.TimesDone("draw", "this turn", [_, *_]) | tree.Trigger(
                "draw", _, [_, *_], True
            ):
                return "keeps no record of which cards were drawn, since they are secret"
            case tree.Scaled(per=0) | tree.SetScore(size=0):
                return "cannot count in groups of 0"
        return ""


@lru_cache(maxsize=4096)
def _refusals_of(support: Support, abilities: tuple[tree.Ability, ...]) -> tuple[str, ...]:
    found = []
    for nodes in map(walk, abilities):
        found += [support.lack(node) or support.misuse(node) for node in nodes]
        answers = any(getattr(each, "happening", "") == "attacked" for each in nodes)
        if tree.Unaffected in map(type, nodes) and not answers:
            found.append("lets a player be unaffected only when attacked")
    return tuple(filter(None, found))


def _battler_refusals(card: Definition) -> Iterator[str]:
    if "creature" in card.kinds:
        return
    waits = any(each.zone == "play" and each.trigger.cards != THIS for each in card.triggered)
    if waits or card.activated or any(each.cards != THIS for each in card.continuous):
        yield "discards a spell at once, so it needs a duration such as `this turn`"


def _is_only_cards(target: tree.Target) -> bool:
    return target == THIS or (isinstance(target, tree.CardSet) and not target.players)
