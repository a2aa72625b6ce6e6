"""What a question is for: in words for a person, and as a `Purpose` for a bot."""

from __future__ import annotations

from typing import Final, Literal, NamedTuple

from cardloom.deck.problems import counted
from cardloom.games.kits.definitions import IT, Definition
from cardloom.sentences import tree
from cardloom.table import Card

Outcome = Literal["good", "bad", ""]


class Purpose(NamedTuple):
    """A kit's `Question.about`. Read it with `Purpose(*question.about)`."""

    verb: str
    """For cards and seats: `discard`, `trash`, `gain`, `destroy`, `sacrifice`, `draw`, `put`,
    `play`, `reveal`, `damage`, `heal`, `change`, `copy`, `order`, `react` or `choose`. For words:
    `may` (Yes or No), or `option`, whose words are in the order of the node's options."""
    outcome: Outcome
    """What being picked is for a card or a seat, if that is clear."""
    card: Card | None
    """The card that asks."""
    amount: int
    """Of damage or healing."""
    node: int
    """The effect's index in `game.library.of(card).nodes`, or -1."""


class Aim(NamedTuple):
    verb: str
    outcome: Outcome
    words: str
    """Ends the prompt: "choose a card" `to discard`."""


_PLACES: Final = {
    "hand": "put into hand",
    "deck": "put onto the deck",
    "discard": "discard",
    "play": "put into play",
    "supply": "return to the supply",
    "trash": "trash",
    "aside": "set aside",
}
_CHOOSE: Final = Aim("choose", "", "")


def aim_of(effect: tree.Effect, source: Definition, amount: int | None = None) -> Aim:
    """What an effect does to whatever is picked for it."""
    match effect:
        case tree.MoveCards():
            return _move_aim(effect)
        case tree.DealDamage():
            return Aim("damage", "bad", "to damage" if amount is None else f"for {amount} damage")
        case tree.Heal():
            return Aim("heal", "good", "to heal" if amount is None else f"to heal by {amount}")
        case tree.Modify(_, changes):
            is_good = all(map(_helps, changes))
            return Aim(
                "change", "good" if is_good else "bad", "to help" if is_good else "to weaken"
            )
        case tree.PlayCards(_, times):
            return Aim("play", "good", "to play" + (f" {times} times" if times > 1 else ""))
        case tree.RevealCards(_, private):
            return Aim("reveal", "", "to look at" if private else "to reveal")
        case tree.Summon():
            return Aim("copy", "good", "to copy")
        case tree.SelectCards():
            later = source.nodes[source.index(effect) + 1 :]
            uses = (n for n in later if IT in (getattr(n, "cards", 0), getattr(n, "target", 0)))
            use = next((n for n in uses if isinstance(n, tree.Effect)), None)
            return _CHOOSE if isinstance(use, tree.SelectCards | None) else aim_of(use, source)
        case tree.AsPlayer(_, inner):
            gives = isinstance(inner, tree.DrawCards) or getattr(inner, "lose", None) is False
            return Aim("choose", "good" if gives else "bad", "")
    return _CHOOSE


def _move_aim(move: tree.MoveCards) -> Aim:
    origin = move.cards.zone if isinstance(move.cards, tree.CardSet) else "them"
    if move.verb != "put":
        is_good = move.verb in ("gain", "draw")
        return Aim(move.verb, "good" if is_good else "bad", f"to {move.verb}")
    is_kept = move.to == "play" or (
        move.to in ("hand", "deck") and origin not in ("play", "hand") and move.position != "bottom"
    )
    words = "put under the deck" if move.position == "bottom" else _PLACES[move.to]
    return Aim("put", "good" if is_kept else "bad", f"to {words}")


def _helps(change: tree.CardChange) -> bool:
    match change:
        case tree.StatChange(stat, amount, becomes):
            size = amount if isinstance(amount, int) else getattr(amount, "times", 1)
            is_more = size > 2 if becomes else size >= 0
            return is_more != (stat == "cost")
        case tree.KeywordChange(_, lose):
            return not lose
        case tree.Cannot(what):
            return what != "attack"
    return False


def prompt_for(name: str, noun: str, least: int, most: int | None, aim: Aim) -> str:
    """`Chapel: choose up to 4 cards to trash`. With no `most`, any number will do."""
    if most is None:
        asked = f"choose any number of {noun}s"
    elif most == 1:
        asked = f"choose a {noun}" if least else f"you may choose a {noun}"
    else:
        asked = f"choose {'' if least else 'up to '}{counted(most, noun)}"
    return f"{name}: {asked} {aim.words}".rstrip()
