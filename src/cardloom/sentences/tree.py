"""What a card's text means: the typed tree that the reader makes and the kits run.

A card is a tuple of `Ability`. The reader fills in all that a sentence leaves unsaid, so a kit
needs no defaults of its own. An amount that cannot be met is done as far as it can be, and a
number of cards or of damage is never below 0. A kit refuses a node, or a value of a field, that it
cannot run exactly.

While one ability resolves, the kit remembers these things. Each player of an `AsPlayer` starts from
a copy of them, and a `Later` keeps "it".

- **it**: the cards (or players) that the latest effect handled, even if none, and wherever they are
  now. They are noted after that effect has evaluated its own fields. At first they are the
  trigger's card, or else this card. An effect on `Earlier("this")` leaves them as they were.
- **the rest**: the cards of the latest `RevealCards`, `RevealUntil`, `SelectCards` or `DrawCards`
  that did not itself pick from "them" or name `Earlier` cards, less those picked or moved since.
- **that many**: how many cards the latest effect handled, or how much it dealt, healed, gained or
  lost. At first it is the trigger's amount.
- **done**: whether the latest effect was done in full. A declined `May` was not, nor was an "up to"
  or "any number" of none. After an `IfThen` on `Done`, it is as it was before.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

KitName: TypeAlias = Literal["deck-builder", "draft", "battler"]

Who: TypeAlias = Literal[
    "you",
    "controller",
    "opponents",
    "an opponent",
    "everyone",
    "a player",
    "left",
    "right",
    "that player",
    "owner",
]
"""`you` is the card's player, but inside `AsPlayer` the acting one; `controller` is always the
card's player. `opponents` are all but you, and `everyone` starts with you, in turn order. You
choose `an opponent` or `a player`. `left` plays after you and `right` before you. `that player` is
the latest one chosen or acting, or else the trigger's. `owner` is whoever has or last had "it"; as
`MoveCards.whose`, each moved card's own."""

Zone: TypeAlias = Literal[
    "hand", "deck", "discard", "play", "supply", "trash", "aside", "owned", "them"
]
"""`play` is the board, or a drafter's picks. `supply` is the market; it and `trash` belong to no
one. `aside` is a player's cards set aside. `owned` is all of a player's cards, wherever they are.
`them` is "the rest", as the module describes it."""

Resource: TypeAlias = Literal["coins", "actions", "buys", "points", "life", "energy", "max energy"]
"""`points` gained are kept to the game's end. `energy` gained lasts this turn; `max energy` is the
level that it refills to, and gaining it gives none now."""

Stat: TypeAlias = Literal["cost", "attack", "health"]
"""Always the current number: `health` is what is left after damage."""

Keyword: TypeAlias = Literal[
    "Swift", "Guard", "Drain", "Venom", "Flying", "Shield", "Pierce", "Hidden", "Twice"
]

Relation: TypeAlias = Literal["<", "<=", "==", ">=", ">"]

Duration: TypeAlias = Literal["always", "this turn", "until your next turn", "next turn"]
"""`always` is for as long as a changed card stays in play, or for the rest of the game. `until your
next turn` ends as that starts. `next turn` starts now, and ends with the next turn of the changed
card's player; for a `Later`, with yours."""

Happening: TypeAlias = Literal[
    "play",
    "enter",
    "die",
    "attack",
    "attacked",
    "damaged",
    "deal damage",
    "damage player",
    "damage creature",
    "kill",
    "healed",
    "gain life",
    "draw",
    "discard",
    "trash",
    "gain",
    "buy",
    "turn start",
    "turn end",
    "round end",
    "game end",
]
"""Each has a player, and most have a card. `play` is from a hand, or a pick in a draft; `enter` is
any arrival in play, a token's too. `die` is from play, by damage, `destroy` or `sacrifice`. For
these, `attack` and `deal damage`, the player is the card's. `attacked`, `damaged` and `healed`
happen to a card if the trigger has `cards`, and else to a player. Buying a card also gains it.
`damage player` (an opponent), `damage creature` and `kill` are kinds of `deal damage`."""


# Which cards


@dataclass(frozen=True, slots=True)
class OfKind:
    """The card has this kind, spelled as in the sheet; compare without case."""

    kind: str


@dataclass(frozen=True, slots=True)
class Called:
    """The card has this name, spelled as in the sheet."""

    name: str


@dataclass(frozen=True, slots=True)
class Symbol:
    """The card has this symbol by `CountsAs`. `CountOf` counts it as often as it has it."""

    name: str


@dataclass(frozen=True, slots=True)
class WithKeyword:
    """The card has this keyword now."""

    keyword: Keyword


@dataclass(frozen=True, slots=True)
class WithStat:
    """The card's number stands in this relation to the amount: "costing up to 3"."""

    stat: Stat
    relation: Relation
    amount: Amount


@dataclass(frozen=True, slots=True)
class InState:
    """`other`: not this very card. `not it`: none of "it". `damaged`: below its full health.

    `same name` is as this card ("these"), and `copy of it` has the name of one of "it".
    """

    state: Literal["other", "not it", "damaged", "same name", "copy of it"]


@dataclass(frozen=True, slots=True)
class Unlike:
    """The card fails the filter."""

    filter: Filter


@dataclass(frozen=True, slots=True)
class AnyOf:
    """The card passes at least one of the filters."""

    filters: tuple[Filter, ...]


Filter: TypeAlias = OfKind | Called | Symbol | WithKeyword | WithStat | InState | Unlike | AnyOf


@dataclass(frozen=True, slots=True)
class CardSet:
    """Some of the cards in `whose` zone that pass all the filters.

    `pick` says which: `all`; `count` that are `chosen` by the `chooser`, or at `random`; any number
    `up to` the count, or `any number` at all; `all but` the count, chosen ("down to 2"); or the
    `top` or `bottom` count of a deck, which is refilled as for a draw. Choosing in a deck is a
    search: the chooser sees the cards that fit, and the deck is then shuffled. The supply offers
    each pile's top card, again for each of the count.

    With `players`, the players of `whose` are candidates too: "any target". Of the filters, only
    `not it` and `damaged` (below their starting life) apply to them. In a battler, only creatures
    are in play.
    """

    zone: Zone
    whose: Who = "you"
    filters: tuple[Filter, ...] = ()
    pick: Literal["all", "chosen", "random", "up to", "any number", "all but", "top", "bottom"] = (
        "all"
    )
    count: Amount = 1
    players: bool = False
    chooser: Literal["you", "controller"] = "you"
    noun: Literal["card", "creature"] = field(default="card", compare=False, repr=False)
    """What `meaning` calls them."""


@dataclass(frozen=True, slots=True)
class Earlier:
    """`this` card, wherever it is; "it" or "them"; or "the rest". See the module's notes."""

    which: Literal["this", "it", "rest"]


@dataclass(frozen=True, slots=True)
class Players:
    """Players as the target of damage or healing."""

    who: Who


Cards: TypeAlias = CardSet | Earlier
Target: TypeAlias = Cards | Players


# Amounts


@dataclass(frozen=True, slots=True)
class CountOf:
    """How many cards there are; with `distinct`, how many names. It asks nothing."""

    cards: Cards
    distinct: bool = False


@dataclass(frozen=True, slots=True)
class TimesDone:
    """How many cards that pass the filters this has happened to, for these players.

    `this way` is by this ability, since it began to resolve. `this turn` counts this card's own
    play.
    """

    happening: Happening
    within: Literal["this way", "this turn"]
    filters: tuple[Filter, ...] = ()
    who: Who = "you"


@dataclass(frozen=True, slots=True)
class StatOf:
    """The cards' numbers, as one. A card that has left play has those it last had there."""

    stat: Stat
    cards: Cards
    how: Literal["sum", "highest", "lowest"] = "sum"


@dataclass(frozen=True, slots=True)
class ResourceOf:
    """How much a player has now."""

    resource: Resource
    who: Who = "you"


@dataclass(frozen=True, slots=True)
class ThatMany:
    """See the module's notes."""


@dataclass(frozen=True, slots=True)
class EmptyPiles:
    """How many piles of the supply are empty."""


@dataclass(frozen=True, slots=True)
class Scaled:
    """`amount // per * times + plus`: "2 points for every 6 cards", "1 more than its cost"."""

    amount: Amount
    times: int = 1
    per: int = 1
    plus: int = 0


Amount: TypeAlias = int | CountOf | TimesDone | StatOf | ResourceOf | ThatMany | EmptyPiles | Scaled


# Conditions


@dataclass(frozen=True, slots=True)
class Compare:
    """Two amounts stand in this relation: "if you have a Moth" is a count `>=` 1."""

    left: Amount
    relation: Relation
    right: Amount


@dataclass(frozen=True, slots=True)
class Matches:
    """There is at least one such card, and each passes all the filters: "if it is a Relic"."""

    cards: Earlier
    filters: tuple[Filter, ...]


@dataclass(frozen=True, slots=True)
class Done:
    """The latest effect was done in full: "if you do"."""


@dataclass(frozen=True, slots=True)
class Negated:
    """The condition does not hold."""

    condition: Condition


@dataclass(frozen=True, slots=True)
class Joined:
    """All of the conditions hold, or any of them."""

    by: Literal["and", "or"]
    conditions: tuple[Condition, ...]


Condition: TypeAlias = Compare | Matches | Done | Negated | Joined


@dataclass(frozen=True, slots=True)
class Trigger:
    """Just after this happens for one of `who`: once for each card, where it has a card.

    `cards` is `Earlier("this")`, or the filters that the card must pass (empty for any card), or
    None where there is no card. With `first`, only the first such happening of each turn counts. A
    card does not see its own `play` or `enter` through filters. A played card's triggers come
    before its own effect, or with `after` follow it.
    """

    happening: Happening
    who: Literal["you", "opponents", "everyone"] = "you"
    cards: Earlier | tuple[Filter, ...] | None = None
    first: bool = False
    after: bool = False


# Changes to a card


@dataclass(frozen=True, slots=True)
class StatChange:
    """Adds to a number, or with `becomes` sets it. Cost and attack never show below 0."""

    stat: Stat
    amount: Amount
    becomes: bool = False


@dataclass(frozen=True, slots=True)
class KeywordChange:
    """The card gains a keyword, or loses it."""

    keyword: Keyword
    lose: bool = False


@dataclass(frozen=True, slots=True)
class LoseAbilities:
    """The card loses its text, its keywords and the changes made to it so far. Damage stays."""


@dataclass(frozen=True, slots=True)
class Cannot:
    """The card cannot do this. `be chosen` is by any player's effect."""

    what: Literal["attack", "be attacked", "be damaged", "be chosen"]


CardChange: TypeAlias = StatChange | KeywordChange | LoseAbilities | Cannot


# Effects


@dataclass(frozen=True, slots=True)
class InOrder:
    """Each effect in turn. It is done in full if all are."""

    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class AsPlayer:
    """Each of these players in turn does the effect as "you", and makes its choices."""

    who: Who
    effect: Effect


@dataclass(frozen=True, slots=True)
class May:
    """You choose whether to do the effect."""

    effect: Effect


@dataclass(frozen=True, slots=True)
class Exchange:
    """Pay the price, and if it was paid in full, get the reward: "discard a Relic to draw 2"."""

    price: Effect
    reward: Effect


@dataclass(frozen=True, slots=True)
class IfThen:
    """One effect or the other. "Instead" is read into this too."""

    condition: Condition
    then: Effect
    otherwise: Effect | None = None


@dataclass(frozen=True, slots=True)
class ChooseAmong:
    """You choose `count` different options, which then happen in their printed order."""

    options: tuple[Effect, ...]
    count: int = 1


@dataclass(frozen=True, slots=True)
class Repeatedly:
    """The effect, this many times, with fresh choices. The amount is worked out once, first."""

    times: Amount
    effect: Effect


@dataclass(frozen=True, slots=True)
class Later:
    """From now, the effect follows the trigger: `once`, or each time until the duration ends.

    "At the start of your next turn" is once and `always`. In a deck-builder, a played card that
    waits for a later turn stays in play until that turn's end.
    """

    trigger: Trigger
    effect: Effect
    until: Duration = "always"
    once: bool = False


@dataclass(frozen=True, slots=True)
class GainResource:
    """You gain this much, or with `lose` lose it, which is done in full only if you had as much."""

    resource: Resource
    amount: Amount
    lose: bool = False


@dataclass(frozen=True, slots=True)
class DrawCards:
    """You draw this many cards; with `until`, until you hold this many."""

    amount: Amount
    until: bool = False


@dataclass(frozen=True, slots=True)
class MoveCards:
    """The cards go to `whose` zone. The verb says which triggers see it; `put` has none but
    `enter`.

    `destroy` and `sacrifice` take a card from play to its owner's discard pile. `position` is for a
    deck: `any order` is on top as you choose, and `shuffled` shuffles the whole deck.
    """

    verb: Literal["discard", "trash", "gain", "destroy", "sacrifice", "draw", "put"]
    cards: Cards
    to: Zone
    whose: Who = "you"
    position: Literal["top", "bottom", "any order", "shuffled"] = "top"


@dataclass(frozen=True, slots=True)
class RevealCards:
    """Shows the cards to all, or if `private` to you. Those not moved later stay as they were."""

    cards: Cards
    private: bool = False


@dataclass(frozen=True, slots=True)
class RevealUntil:
    """You reveal cards from the top of your deck until `count` of them pass the filters.

    "It" is then those that passed, and "the rest" are all that were revealed, until picked or
    moved.
    """

    filters: tuple[Filter, ...]
    count: int = 1


@dataclass(frozen=True, slots=True)
class SelectCards:
    """The cards become "it", and nothing else happens: "choose an Action in your hand"."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class PlayCards:
    """You play each card at no cost and with no action, and it resolves this many times."""

    cards: Cards
    times: int = 1


@dataclass(frozen=True, slots=True)
class DealDamage:
    """This card deals the amount to each target. A player loses that much life."""

    amount: Amount
    target: Target


@dataclass(frozen=True, slots=True)
class Heal:
    """Each target recovers up to the amount, or all if None; a player up to their starting life."""

    amount: Amount | None
    target: Target


@dataclass(frozen=True, slots=True)
class Modify:
    """Changes the cards. Amounts are worked out now.

    A change of cost to `all` of a `CardSet`, for a duration other than `always`, covers whatever
    cards fit it meanwhile. "Cards cost 1 less" is the supply in a deck-builder, and hands in a
    battler.
    """

    cards: Cards
    changes: tuple[CardChange, ...]
    until: Duration = "always"


@dataclass(frozen=True, slots=True)
class TokenCard:
    """A creature with no row, which costs 0. Its kinds are `Creature`, `Token` and `kinds`.

    `Called(name)` finds it as it finds any card.
    """

    name: str
    attack: int
    health: int
    keywords: tuple[Keyword, ...] = ()
    kinds: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Summon:
    """Makes `count` new cards in your zone: of a token, of the row so called, or of each card.

    They enter play without being played, so their `OnPlay` does not happen.
    """

    what: TokenCard | Called | Cards
    count: Amount = 1
    to: Literal["play", "hand", "deck"] = "play"


@dataclass(frozen=True, slots=True)
class Unaffected:
    """The attack that triggered this ability does nothing to you."""


@dataclass(frozen=True, slots=True)
class PythonVerb:
    """A verb that a programmer wrote. The glossary holds its pattern and the method's name:

        "Scry N" = "python:scry"
        "Swap TARGET with TARGET" = "python:swap"

    The kit calls that method of the game with one value for each `N` (a number) and each `TARGET`
    (the cards or players, once chosen), in the pattern's order. `text` is the words as printed.
    """

    function: str
    arguments: tuple[Amount | Target, ...] = ()
    text: str = ""


Effect: TypeAlias = (
    InOrder
    | AsPlayer
    | May
    | Exchange
    | IfThen
    | ChooseAmong
    | Repeatedly
    | Later
    | GainResource
    | DrawCards
    | MoveCards
    | RevealCards
    | RevealUntil
    | SelectCards
    | PlayCards
    | DealDamage
    | Heal
    | Modify
    | Summon
    | Unaffected
    | PythonVerb
)


# Abilities


@dataclass(frozen=True, slots=True)
class OnPlay:
    """Happens when the card is played, or picked in a draft. A card has at most one."""

    effect: Effect


@dataclass(frozen=True, slots=True)
class Triggered:
    """Follows the trigger while the card is in this zone, in order of play.

    A trigger on `Earlier("this")` works wherever the card is. A draft card with a `game end`
    trigger stays between rounds.
    """

    trigger: Trigger
    effect: Effect
    zone: Literal["play", "hand"] = "play"


@dataclass(frozen=True, slots=True)
class Continuous:
    """While this card is in play and the condition holds, all the cards have these changes.

    Amounts follow the table. A change to this card's own cost works wherever it is.
    """

    cards: Cards
    changes: tuple[CardChange, ...]
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Activated:
    """A move that you may make once in each of your turns, while this card is in play.

    With `instead_of_attack`, the creature must be able to attack, and this uses the attack up. An
    `Exchange` is offered only if its price can be paid.
    """

    effect: Effect
    instead_of_attack: bool = False


@dataclass(frozen=True, slots=True)
class HasKeyword:
    """The card is printed with this keyword."""

    keyword: Keyword


@dataclass(frozen=True, slots=True)
class Worth:
    """Points for each copy, if the condition holds, when cards are scored.

    A deck-builder scores at the game's end. A draft scores at the round's end, or with
    `at_game_end` then, and the card stays between rounds. With `once`, it scores once for each
    player who has any.
    """

    amount: Amount
    condition: Condition | None = None
    at_game_end: bool = False
    once: bool = False


@dataclass(frozen=True, slots=True)
class SetScore:
    """Once for each player: the points for each full set of `size` cards that pass the filters.

    With `distinct`, a set's cards all have different names. This node and the next two score once
    even if several cards bear an equal one.
    """

    filters: tuple[Filter, ...]
    size: int
    points: int
    at_game_end: bool = False
    distinct: bool = False


@dataclass(frozen=True, slots=True)
class ScaleScore:
    """Once for each player: the points of the last `(count, points)` step that they reach, or 0.

    It counts their cards that pass the filters; with `distinct`, those cards' names.
    """

    filters: tuple[Filter, ...]
    steps: tuple[tuple[int, int], ...]
    at_game_end: bool = False
    distinct: bool = False


@dataclass(frozen=True, slots=True)
class MajorityScore:
    """Once for the table: `points[0]` for the most cards that pass the filters, and so on down.

    A player needs at least one, except with `fewest`, which ranks all players from the fewest up.
    Points may be negative. Tied players split the points of the places that they fill, rounded
    down. With `holders_only`, all are ranked, but only those who have this card score.
    """

    filters: tuple[Filter, ...]
    points: tuple[int, ...]
    fewest: bool = False
    at_game_end: bool = False
    holders_only: bool = False


@dataclass(frozen=True, slots=True)
class CountsAs:
    """The card passes this filter, and is counted this many times by whatever counts by it."""

    what: OfKind | Called | Symbol
    count: int = 1


@dataclass(frozen=True, slots=True)
class NextWorth:
    """The next card that you pick this round and that passes the filters is `Worth` more.

    Its points are multiplied by `times`, and `plus` is added. Each pick uses up one such card.
    """

    filters: tuple[Filter, ...]
    times: int = 1
    plus: int = 0


@dataclass(frozen=True, slots=True)
class ExtraPick:
    """On a later pick you may take `count` cards in all, and put this in the hand you pass."""

    count: int = 2


Ability: TypeAlias = (
    OnPlay
    | Triggered
    | Continuous
    | Activated
    | HasKeyword
    | Worth
    | SetScore
    | ScaleScore
    | MajorityScore
    | CountsAs
    | NextWorth
    | ExtraPick
)
