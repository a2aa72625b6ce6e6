"""Parts of a sentence that govern others, and that the next sentence may still add to."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Final, Literal, TypeAlias, cast

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.context import IT, SELF, Discourse, in_order, steps_of
from cardloom.sentences.walking import nodes_of

_BACKWARD: Final = frozenset(
    ("it", "rest", "this way", "them", "that player", "owner", "not it", "copy of it")
)


class OpenScope:
    """A trigger, another player as the subject, an `if` or a `may`, with the steps under it."""

    def __init__(
        self,
        d: Discourse,
        kind: Literal["trigger", "player", "if", "may"],
        close: Callable[[t.Effect], t.Effect | t.Ability],
        condition: t.Condition | None = None,
    ) -> None:
        self.kind, self.close, self.condition = kind, close, condition
        self.steps: list[Step] = []
        self.otherwise: list[Step] | None = None
        self.outer = self.inner = d.state
        """The discourse before the scope, and after its last step."""
        self.introduces = False
        """Whether its steps make something else "it"."""
        self.is_for_each_player = False

    @property
    def branch(self) -> list[Step]:
        return self.steps if self.otherwise is None else self.otherwise

    def around(self, d: Discourse, body: Body) -> list[Step]:
        introduced, d.introduced = d.introduced, d.introduced and self.kind == "player"
        refers_back, it = d.refers_back, d.it
        self.branch.extend(body())
        self.introduces = self.introduces or (d.introduced and d.it is not it)
        if introduced:
            d.refers_back, d.introduced = refers_back or d.asks_done or d.instead, True
        self.leave(d)
        return [self]

    def leave(self, d: Discourse) -> None:
        self.inner = d.state
        left = d.it, d.that, d.this_is_spent, d.group, d.has_amount, d.has_player, d.verbs
        mentioned = d.counted, d.filters_used
        scores = d.ranking, d.scale, d.replaced
        d.state = self.outer
        d.ranking, d.scale, d.replaced = scores
        if self.kind == "trigger":
            d.it, d.group, d.has_amount = None, None, False
            return
        d.it, d.that, d.this_is_spent, d.group, d.has_amount, d.has_player, d.verbs = left
        d.counted, d.filters_used = mentioned
        if self.kind == "player":
            d.has_player = not self.is_for_each_player
        if self.is_for_each_player and self.introduces and d.it and d.it is not SELF:
            d.it = d.it._replace(several=True)
        if self.kind == "if" and self.introduces:
            d.it = None

    def closed(self) -> t.Effect | t.Ability:
        effect = effect_of(self.steps)
        if self.condition and self.otherwise:
            return t.IfThen(self.condition, effect, effect_of(self.otherwise))
        return self.close(effect)


Step: TypeAlias = t.Effect | t.Ability | OpenScope
Body: TypeAlias = Callable[[], list[Step]]
Frame: TypeAlias = Callable[[Body], list[Step]]
"""Words such as "if you do" or "for each Moth", which build a body in their own way."""


def effect_of(steps: Sequence[Step]) -> t.Effect:
    """The steps as one effect. Unless they were built as `nested`, abilities may be among them."""
    closed = [step.closed() if isinstance(step, OpenScope) else step for step in steps]
    return in_order(cast(list[t.Effect], closed))


def nested(d: Discourse, body: Body) -> t.Effect:
    """Build something that happens."""
    before, d.nested = d.nested, True
    effect = effect_of(body())
    d.nested = before
    return effect


def looks_back(tree: object) -> bool:
    """Whether it depends on what the ability has done so far."""
    return any(
        node in _BACKWARD if type(node) is str else type(node) in (t.Done, t.ThatMany)
        for node in nodes_of(tree)
    )


def instead_of(condition: t.Condition, then: Any, old: Any) -> t.Effect | None:
    """Where the new words speak of the old effect's target, that is chosen first."""
    if not looks_back((condition, then)):
        return t.IfThen(condition, then, old)
    field = "target" if hasattr(old, "target") else "cards"
    target: Any = getattr(old, field, None)
    if any(node in ("this way", t.ThatMany()) for node in nodes_of((condition, then))):
        return None
    if isinstance(target, t.Earlier) or isinstance(old, t.GainResource):
        return t.IfThen(condition, then, old)
    is_one = isinstance(target, t.CardSet) and target.pick != "all" and target.count == 1
    if not is_one or target.zone != "play" or t.Done() in nodes_of(condition):
        return None
    then = replace(then, **{field: IT}) if getattr(then, field, None) == target else then
    return t.InOrder(
        (t.SelectCards(target), t.IfThen(condition, then, replace(old, **{field: IT})))
    )


def conditional(d: Discourse, condition: t.Condition, body: Body) -> list[Step]:
    scope = OpenScope(d, "if", lambda effect: t.IfThen(condition, effect), condition)
    assume(d, condition)
    return scope.around(d, body)


def assume(d: Discourse, condition: t.Condition) -> None:
    d.conditions += (condition,)
    d.nested = d.nested or looks_back(condition)


def _is_optional(effect: t.Effect) -> bool:
    """Nobody has to use another action or buy."""
    match effect:
        case t.May() | t.GainResource("actions" | "buys", _, False):
            return True
    return False


def optional(d: Discourse, body: Body) -> list[Step]:
    def close(effect: t.Effect) -> t.Effect:
        if isinstance(effect, t.Later) and effect.trigger.happening in ("gain", "buy"):
            # "You may put the next card you gain onto your deck" is decided on seeing the card.
            return replace(effect, effect=close(effect.effect))
        is_optional = all(map(_is_optional, steps_of(effect)))
        return effect if is_optional else t.May(effect)

    scope = OpenScope(d, "may", close)
    d.nested = True
    return scope.around(d, body)


def as_player(d: Discourse, who: t.Who, body: Body) -> list[Step]:
    def close(effect: t.Effect) -> t.Effect:
        match effect:
            case t.DealDamage(int(amount), t.Players("you")):
                return t.DealDamage(amount, t.Players(who))
        return t.AsPlayer(who, effect)

    scope = OpenScope(d, "player", close)
    scope.is_for_each_player = who == "everyone" or (who == "opponents" and d.kit != "battler")
    d.nested, d.acting = True, who != "controller"
    return scope.around(d, body)
