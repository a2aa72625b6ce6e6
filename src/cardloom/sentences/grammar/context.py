"""What is known while a card's sentences are given their meaning, from left to right."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from operator import attrgetter
from typing import Any, Final, Literal, NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.names import Mention
from cardloom.sentences.patterns import Deferred, Grammar, Parse
from cardloom.sentences.tokens import Lexeme

GRAMMAR: Final = Grammar()
rule, table, terminal = GRAMMAR.rule, GRAMMAR.table, GRAMMAR.terminal

BUILDER: Final[tuple[t.KitName, ...]] = ("deck-builder",)
DRAFT: Final[tuple[t.KitName, ...]] = ("draft",)
BATTLER: Final[tuple[t.KitName, ...]] = ("battler",)
SCORED: Final[tuple[t.KitName, ...]] = ("deck-builder", "draft")
WITH_TURNS: Final[tuple[t.KitName, ...]] = ("deck-builder", "battler")

THIS: Final = t.Earlier("this")
IT: Final = t.Earlier("it")
REST: Final = t.Earlier("rest")
NOT_IT: Final = t.InState("not it")
_DONE: Final = (t.Done(), t.Negated(t.Done()))
_PILE_VERBS: Final = frozenset("discard trash shuffle put place move return reveal look".split())
"""They can take a whole hand, deck or discard pile as their object."""


class UnclearError(Exception):
    """The words fit the grammar, but have no one meaning here."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        self.index: int | None = None
        """The token at which the smallest phrase at fault starts."""
        self.tokens: Sequence[Lexeme] = ()

    def at(self, d: Discourse, index: int) -> UnclearError:
        self.index, self.tokens = index, d.tokens
        return self


class Referent(NamedTuple):
    """What "it" will be at the table."""

    verb: str
    zone: t.Zone | None = None
    several: bool = False
    filters: tuple[t.Filter, ...] = ()
    follows_others: bool = False
    """Whether "them" could take in the cards before these too, which the table has forgotten."""
    is_part: bool = False
    """Whether these are some, or the rest, of the cards that were revealed, drawn or chosen."""


SELF: Final = Referent("this")


@dataclass
class NounPhrase:
    """Cards or players as a sentence names them, before a verb fills in what is unsaid."""

    filters: tuple[t.Filter, ...] = ()
    zones: tuple[t.Zone, ...] = ()
    whose: t.Who | None = None
    pick: str = ""
    count: t.Amount | None = None
    plural: bool = False
    random: bool = False
    definite: bool = False
    """It follows "the" or "that", and so points back."""
    earlier: t.Earlier | None = None
    player: t.Who | None = None
    """It names players, and no cards."""
    players: bool = False
    """It names players as well as cards."""
    creature: bool = False
    ally: bool = False
    """In some games that word covers the player too."""
    owned: bool = False
    """It is what someone "has"."""
    done: t.Happening | str = ""
    within: str = ""
    doer: t.Who | None = None
    distinct: bool = False
    yours_to_choose: bool = False
    to_come: bool = False
    """It is the cards that someone will play or buy."""
    bare_in: bool = False
    """Its zone follows "in" or "on", and so may be where the cards go."""
    goes_to: tuple[tuple[t.Zone, ...], t.Who | None] | None = None
    """A second place, which can only be where they go."""
    extreme: tuple[t.Stat, Literal["highest", "lowest"]] | None = None


_CARRIED: Final = (
    *("it", "that", "group", "has_amount", "has_player", "verbs", "ranking", "scale", "replaced"),
    *("acting", "trigger", "nested", "conditions", "at_end", "this_is_spent"),
    *("counted", "filters_used", "has_two_amounts", "amount_is_bonus"),
)
_carried = attrgetter(*_CARRIED)


class Discourse:
    """One card's sentences so far."""

    # What one sentence leaves to the next.
    it: Referent | None = SELF
    that: Referent | None = None
    """What "that card" still is, after this one has been named."""
    this_is_spent = False
    """Whether this card was last named as a price, after which "it" is seldom this card."""
    counted: Literal["card", "pile"] | None = None
    """What a count or a condition has named since: "it" may mean that, which no table can find."""
    filters_used: frozenset[t.Filter] = frozenset()
    """Those of all the cards that have been handled or counted."""
    group: Referent | None = None
    """What "the rest" is part of."""
    has_amount = False
    has_two_amounts = False
    """Whether the latest amount is a printed number, and "that many" may mean the one before."""
    amount_is_bonus = False
    """Whether it is like "+1 action", which "that many" would not reach back to."""
    has_player = False
    """Whether "that player" is anyone."""
    verbs: frozenset[str] = frozenset()
    ranking: t.MajorityScore | None = None
    scale: t.SetScore | t.ScaleScore | None = None
    replaced: tuple[t.Ability, ...] = ()
    """Scales and majorities that a later sentence has given more steps."""
    acting = False
    """Whether another player is the subject, and so is the tree's "you"."""
    trigger: t.Trigger | None = None
    nested = False
    """Whether this is part of something that happens, and so cannot be a standing rule."""
    conditions: tuple[t.Condition, ...] = ()
    at_end = False
    """Whether this happens as cards are scored."""

    # Within one sentence.
    tokens: Sequence[Lexeme] = ()
    words: Sequence[str] = ()
    """Of the tokens."""
    mentions: Mapping[int, Mention] = {}
    body: Callable[[], list[Any]] | None = None
    """Reads the sentences under a heading."""
    subject: NounPhrase | None = None
    """Cards that are the subject, until a verb takes them."""
    has_subject = False
    names_player = False
    """Whether a player is the subject of a clause that later verbs may share."""
    duration: t.Duration | None = None
    """From an opening "this turn"."""
    duration_taken = False
    scoring = False
    standing = False
    """Whether this follows "while"."""
    from_hand = False
    last_verb = ""
    """What a bare amount or keyword may be a further object of."""
    last_object: NounPhrase | None = None
    """What the last verb was aimed at, which a further choice may leave out."""
    in_choice = False
    says_its = False
    x: t.Amount | None = None
    introduced = False
    refers_back = False
    """Whether this sentence needs the one before it."""
    counts_several = False
    """Whether a condition has counted cards that "them" may mean, and which no table can find."""
    asks_done = False
    instead = False
    unaimed: t.Effect | None = None
    """An effect that names no target."""

    # For the whole card.
    symbol: t.Filter | None = None
    """What the card counts as."""
    scores_own_name = False
    plain_worth = False
    """Whether it is worth so many points, whatever happens."""
    scores_at_game_end = False
    waits_a_turn = False

    def __init__(self, kit: t.KitName, name: str, kinds: Collection[str]) -> None:
        self.kit, self.name, self.kinds = kit, name, kinds
        self.clashes: set[str] = set()
        """Names that were read as words of the rules."""
        self.borrowed: set[str] = set()
        """Tokens whose numbers another sentence must give."""

    @property
    def state(self) -> tuple[Any, ...]:
        state: tuple[Any, ...] = _carried(self)
        return state

    @state.setter
    def state(self, state: tuple[Any, ...]) -> None:
        vars(self).update(zip(_CARRIED, state, strict=True))

    def begin(self, tokens: Sequence[Lexeme], mentions: Mapping[int, Mention]) -> None:
        """Start a sentence."""
        self.tokens, self.mentions, self.last_verb = tokens, mentions, ""
        self.words = [token.word for token in tokens]
        self.subject = self.unaimed = self.last_object = None
        self.has_subject = self.introduced = self.refers_back = self.counts_several = False
        self.asks_done = self.instead = self.in_choice = self.names_player = False
        self.scoring = self.at_end or "worth" in self.words

    def must_stand(self, what: str) -> None:
        if self.nested:
            raise UnclearError(f"{what} must have a sentence of its own")

    @property
    def stays_in_play(self) -> bool:
        return self.kit != "battler" or "spell" not in self.kinds

    @property
    def is_played(self) -> bool:
        """Whether "+1 point" on this card is something that happens."""
        return self.kit == "deck-builder" and ("action" in self.kinds or "treasure" in self.kinds)

    @property
    def you(self) -> t.Who:
        """Who a printed "you" is."""
        return "controller" if self.acting else "you"

    def they(self) -> t.Who:
        if self.acting:
            return "you"
        if self.trigger and self.trigger.happening == "damage player" and not self.has_player:
            return "opponents"
        if not self.has_player:
            raise UnclearError("no single other player has been named")
        self.refer_back()
        return "that player"

    def refer_back(self) -> None:
        if not self.introduced:
            self.refers_back = True

    def pronoun(self, single: bool = False) -> t.Earlier:
        """What "it" is."""
        if self.it is None:
            cure = "; for this card, write `this`" if self.trigger else ""
            raise UnclearError(f"it is not clear which cards are meant{cure}")
        if self._may_mean_counted():
            cure = "this" if self.it is SELF else "that card"
            raise UnclearError(
                f"`it` could be the {self.counted} that is only counted or looked for; "
                f"write `{cure}`, or name the cards again"
            )
        if self.it is SELF:
            if self.that and self.this_is_spent:
                raise UnclearError("`it` could be this card or the other; write `that card`")
            if self.trigger is None and self.verbs:
                self.refer_back()
            return THIS
        self.refer_back()
        if single and self.it.several:
            raise UnclearError("there may be several cards, so it is not clear which is meant")
        return IT

    def _may_mean_counted(self) -> bool:
        if "instead" in self.words or {"it", "its"}.isdisjoint(self.words):
            return False
        is_movable = self.counted == "pile" and not _PILE_VERBS.isdisjoint(self.words)
        return self.counted == "card" or is_movable

    def note_counted(self, phrase: NounPhrase) -> None:
        """Note that a count or a condition names these cards, and handles none."""
        self.filters_used |= set(phrase.filters)
        if t.InState("copy of it") in phrase.filters:
            return  # In "if you have a copy of it, discard it", both are the same card.
        if not phrase.plural:
            self.counted = "card"
        elif not {"hand", "deck", "discard"}.isdisjoint(phrase.zones):
            self.counted = self.counted or "pile"

    def check_plural(self) -> None:
        """In "Discard a Relic and a Thorn. Trash them", the table remembers only the Thorn."""
        if self.it and self.it.follows_others:
            raise UnclearError("only the latest cards can be meant; act on each in turn")
        self.check_not_counted()

    def check_not_counted(self) -> None:
        if self.counts_several:
            raise UnclearError("it could be the cards that are only counted; name the cards again")

    @property
    def _says_the_other_one(self) -> bool:
        if "other" not in self.words or "rest" in self.words:
            return False
        at = self.words.index("other")
        return not any(token.plural for token in self.tokens[at : at + 3])

    def gained(self, amount: t.Amount) -> None:
        """Note that an effect gains or loses so much of a resource."""
        self.verbs |= {"gain resource"}
        self.has_two_amounts = self.hides_earlier(amount)
        self.amount_is_bonus = isinstance(amount, int) and not self.has_two_amounts
        self.has_amount = True

    def hides_earlier(self, amount: t.Amount) -> bool:
        """In "Discard any number of cards. +1 action. Draw that many", the table would draw 1."""
        return isinstance(amount, int) and self.has_amount and not self.amount_is_bonus

    def handled(
        self, verb: str, cards: t.Target | None, zone: t.Zone | None = None, several: bool = True
    ) -> None:
        """Note that an effect handles these cards, which are then in this zone.

        With None they are new ones, and `several` says how many.
        """
        self.verbs |= {verb}
        self.has_amount, self.counted = True, None
        self.has_two_amounts = self.amount_is_bonus = self.counts_several = False
        if isinstance(cards, t.Players):
            self.it = None
            self.has_player = self.has_player or cards.who != "you"
        elif cards == THIS:
            self.it, self.that = SELF, self.that if self.it is SELF else self.it
            is_drawn = self.that is not None and self.that.verb == "draw"
            self.this_is_spent = verb in ("reveal", "discard", "trash", "die") and not is_drawn
        elif cards == REST and self.group:
            verb, zone = f"{self.group.verb} {verb}", zone or self.group.zone
            self.it = Referent(verb, zone, not self._says_the_other_one, is_part=True)
        elif isinstance(cards, t.Earlier):
            earlier = self.it or Referent("")
            self.it = earlier._replace(verb=f"{earlier.verb} {verb}", zone=zone or earlier.zone)
        else:
            filters, before = cards.filters if cards else (), self.it or SELF
            if cards:
                zone = zone or cards.zone
                several = cards.count != 1 or cards.pick in ("all", "any number")
            is_part = cards is not None and cards.zone == "them"
            follows_others = before is not SELF and (not several or before.verb == verb)
            narrows = is_part and several and before is self.group
            self.it = Referent(
                verb, zone, several, filters, follows_others and not narrows, is_part
            )
            self.filters_used |= set(filters)
            self.introduced = True

    def check_its(self, target: t.Target) -> None:
        """In "deal damage to a creature equal to its attack", whose attack is it?"""
        if self.says_its and isinstance(target, t.CardSet):
            raise UnclearError("it is not clear which card `its` means")

    def check_each(self) -> None:
        """In "+1 coin each", only other players could each get one."""
        if self.words[-1] == "each" and "for" not in self.words[-2:] and not self.acting:
            raise UnclearError("it must say each of what, as in `for each card discarded this way`")

    def take_duration(self, stated: t.Duration | None) -> t.Duration | None:
        self.duration_taken = True
        return stated or self.duration

    def build(self, parse: Any) -> Any:
        """The meaning of a parse, or of each in a list. Anything else is its own meaning."""
        kind = type(parse)
        if kind is Deferred:
            return parse.read(self, parse.position)
        if kind is not Parse:
            return [self.build(each) for each in parse] if kind is list else parse
        build = parse.production.build
        if not callable(build):
            return build
        try:
            arguments, changing = parse.arguments
            if changing:
                arguments = arguments.copy()
                for label, part in changing:
                    is_deferred = type(part) is Deferred
                    arguments[label] = part[0](self, part[1]) if is_deferred else self.build(part)
            return build(self, **arguments)
        except UnclearError as error:
            if error.index is None:
                error.at(self, parse.start)
            raise


def in_order(effects: Sequence[t.Effect]) -> t.Effect:
    """The effects as one, with no needless nesting."""
    if len(effects) == 1:
        return effects[0]
    steps: list[t.Effect] = []
    for effect, following in zip_longest(effects, effects[1:]):
        # "If you do" asks about all of what it follows.
        is_asked_about = getattr(following, "condition", None) in _DONE
        steps += [effect] if is_asked_about else steps_of(effect)
    return t.InOrder(tuple(steps))


def steps_of(effect: t.Effect) -> tuple[t.Effect, ...]:
    return effect.effects if isinstance(effect, t.InOrder) else (effect,)
