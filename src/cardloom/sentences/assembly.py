"""Puts a card's sentences together: each where it belongs among those before it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import negated
from cardloom.sentences.grammar.context import (
    IT,
    THIS,
    Discourse,
    UnclearError,
    in_order,
    steps_of,
)
from cardloom.sentences.grammar.scopes import (
    OpenScope,
    Step,
    assume,
    conditional,
    effect_of,
    instead_of,
    looks_back,
)
from cardloom.sentences.layout import Sentence
from cardloom.sentences.parsing import Parsed, SentenceParser
from cardloom.sentences.patterns import MAX_NESTING, TooDeepError
from cardloom.sentences.tokens import Lexeme
from cardloom.sentences.walking import nodes_of

_OTHERWISE: Final = (("otherwise",), ("else",), ("if", "not"), ("or", "else"))
_UNCLEAR_INSTEAD: Final = "it is not clear what this happens instead of"
_THEY: Final = (("they",), ("that", "player"), ("each", "of", "them"))


class UnparsedError(Exception):
    def __init__(self, tokens: Sequence[Lexeme], stop: int) -> None:
        super().__init__(stop)
        self.tokens, self.stop = tokens, stop


def without_otherwise(tokens: Sequence[Lexeme]) -> Sequence[Lexeme]:
    for opening in _OTHERWISE:
        if tokens[0].word == opening[0] and _starts(tokens, [opening]):
            rest = tokens[len(opening) :]
            return rest[1:] if rest and rest[0].word in ",:" else rest
    return tokens


def parse_sentence(sentence: Sentence, parser: SentenceParser) -> tuple[Sequence[Lexeme], Parsed]:
    """Its tokens after any "otherwise", and their parse. Raises UnparsedError."""
    tokens = without_otherwise(sentence.tokens)
    parsed = parser.parse(tokens)
    if parsed.parse is None:
        skipped = len(sentence.tokens) - len(tokens) if parsed.stop >= 0 else 0
        raise UnparsedError(sentence.tokens, parsed.stop + skipped)
    return tokens, parsed


def _starts(tokens: Sequence[Lexeme], openings: Sequence[tuple[str, ...]]) -> bool:
    return any(tuple(token.word for token in tokens[: len(each)]) == each for each in openings)


class Assembly:
    """One card so far."""

    def __init__(self, d: Discourse, parser: SentenceParser) -> None:
        self.d, self._parser = d, parser
        self._steps: list[Step] = []
        self._last_count = 0
        """How many steps the last sentence had."""

    def add(self, sentence: Sentence) -> None:
        """Raises UnparsedError, UnclearError or TooDeepError."""
        self._add(self._steps, sentence)
        if self.d.instead:
            raise UnclearError(_UNCLEAR_INSTEAD).at(self.d, 0)

    def abilities(self) -> tuple[t.Ability, ...]:
        if not self._steps:
            return ()
        abilities: list[t.Ability] = []
        effect = _lifted(effect_of(self._steps), abilities, None)
        if self.d.replaced:
            abilities = [each for each in abilities if _each_round(each) not in self.d.replaced]
        if self.d.scores_at_game_end:
            abilities = list(map(_at_game_end, abilities))
        return (*abilities, t.OnPlay(effect)) if effect else tuple(abilities)

    def _add(self, steps: list[Step], sentence: Sentence) -> None:
        tokens, parsed = parse_sentence(sentence, self._parser)
        state = self.d.state
        try:
            self._place(steps, sentence, tokens, parsed)
        except UnclearError as error:
            other = self._parser.parse(tokens, names_first=True)
            if other.parse in (None, parsed.parse):
                raise
            self.d.state = state
            try:
                self._place(steps, sentence, tokens, other)
            except UnclearError:
                raise error from None

    def _place(
        self, steps: list[Step], sentence: Sentence, tokens: Sequence[Lexeme], parsed: Parsed
    ) -> None:
        build = partial(self._build, sentence._replace(tokens=tokens), parsed)
        if tokens is not sentence.tokens:
            self._add_otherwise(steps, build, sentence)
        else:
            self._extend(steps, sentence, build, None, 0)

    def _build(self, sentence: Sentence, parsed: Parsed) -> list[Step]:
        d = self.d
        d.begin(sentence.tokens, parsed.mentions)
        d.body = partial(self._body, sentence, parsed) if sentence.body is not None else None
        steps: list[Step] = d.build(parsed.parse)
        return _as_reaction(d, steps) if "unaffected" in d.verbs else steps

    def _body(self, heading: Sentence, parsed: Parsed) -> list[Step]:
        d, steps = self.d, list[Step]()
        if not heading.body:
            raise UnclearError("nothing follows it").at(d, len(heading.tokens))
        before = d.refers_back, d.introduced, d.asks_done, self._last_count
        instead, unaimed, refers_back = False, None, False
        for index, sentence in enumerate(heading.body):
            self._add(steps, sentence)
            if index == 0:
                instead, unaimed, refers_back = d.instead, d.unaimed, d.refers_back
            elif d.instead:
                raise UnclearError(_UNCLEAR_INSTEAD).at(d, 0)
        d.begin(heading.tokens, parsed.mentions)
        d.refers_back, d.introduced, d.asks_done, self._last_count = before
        d.refers_back = d.refers_back or (refers_back and not d.introduced)
        d.instead, d.unaimed, d.introduced = instead, unaimed, True
        return steps

    def _extend(
        self, steps: list[Step], sentence: Sentence, build: Any, scope: OpenScope | None, depth: int
    ) -> bool:
        """Add the sentence as deep among the open scopes as it belongs, if it is in this one."""
        d, last = self.d, steps[-1] if steps else None
        if depth > MAX_NESTING:
            raise TooDeepError
        before = d.state
        if isinstance(last, OpenScope) and _may_take(last, sentence):
            d.state = last.inner
            if self._extend(last.branch, sentence, build, last, depth + 1):
                last.introduces = last.introduces or d.introduced
                last.leave(d)
                return True
            d.state = before
        if scope and not _may_hold(scope, sentence):
            return False
        try:
            new = build()
        except UnclearError:
            if scope is None or sentence.continues or scope.kind == "player":
                raise
            if scope.kind == "trigger" and d.refers_back:
                raise
            d.state, d.duration, d.standing = before, None, False
            return False
        if scope and not _wants(d, scope, sentence):
            d.state = before
            return False
        if d.instead and steps:
            self._replace(steps, new)
        else:
            earlier = steps[-self._last_count :]
            if (
                d.asks_done
                and 1 < self._last_count <= len(steps)
                and all(map(_is_plain_effect, earlier))
            ):
                steps[-self._last_count :] = [effect_of(earlier)]
            steps += new
            self._last_count = len(new) + (self._last_count if sentence.continues else 0)
        return True

    def _add_otherwise(self, steps: list[Step], build: Any, sentence: Sentence) -> None:
        d, chain = self.d, list(_open_scopes(steps))
        if len(chain) > MAX_NESTING:
            raise TooDeepError
        ifs = [each for each in chain if each.condition and each.otherwise is None]
        mays = [each for each in chain if each.kind == "may"]
        scope = next(reversed(ifs or mays), None)
        if scope is None:
            d.tokens = sentence.tokens
            raise UnclearError("there is no `if` or `may` before it").at(d, 0)
        parents = chain[: chain.index(scope)]
        if scope.condition:
            d.state, scope.otherwise = scope.outer, []
            assume(d, negated(scope.condition))
            scope.around(d, build)
        else:
            d.state = scope.outer
            (parents[-1].branch if parents else steps).extend(
                conditional(d, t.Negated(t.Done()), build)
            )
        for parent in reversed(parents):
            parent.leave(d)

    def _replace(self, steps: list[Step], new: list[Step]) -> None:
        """ "If you have a Moth, deal 4 damage instead." """
        d, scope = self.d, new[0]
        if (
            len(new) > 1
            or not isinstance(scope, OpenScope)
            or not scope.condition
            or scope.otherwise
        ):
            raise UnclearError("`instead` needs an `if`").at(d, 0)
        condition, then = scope.condition, effect_of(scope.steps)
        alike = [at for at, step in enumerate(steps) if _is_alike(step, then)]
        if len(alike) > 1 or (not alike and self._last_count != 1):
            raise UnclearError(_UNCLEAR_INSTEAD).at(d, 0)
        at = alike[0] if alike else len(steps) - 1
        old = effect_of([steps[at]])
        if isinstance(old, t.Ability) != isinstance(then, t.Ability) or (
            isinstance(old, t.Ability) and not alike
        ):
            raise UnclearError(_UNCLEAR_INSTEAD).at(d, 0)
        if then is d.unaimed and isinstance(then, t.DealDamage | t.Heal) and alike:
            then = replace(then, target=old.target)  # type: ignore[union-attr]
        replacement = instead_of(condition, then, old)
        if replacement is None or (looks_back(condition) and at < len(steps) - 1):
            raise UnclearError("it looks back at what it would replace").at(d, 0)
        steps[at], d.instead = replacement, False


def _is_plain_effect(step: Step) -> bool:
    return not isinstance(step, OpenScope | t.Ability)


def _is_alike(step: Step, effect: t.Effect) -> bool:
    same = (
        getattr(step, name, None) == getattr(effect, name, None) for name in ("resource", "verb")
    )
    return type(step) is type(effect) and all(same)


def _open_scopes(steps: list[Step]) -> Iterator[OpenScope]:
    while steps and isinstance(scope := steps[-1], OpenScope):
        yield scope
        steps = scope.branch


def _may_take(scope: OpenScope, sentence: Sentence) -> bool:
    """Whether the sentence can go in this scope, or in one within it."""
    tokens = sentence.tokens
    if sentence.body is not None:
        return any(token.word == "instead" for each in sentence.body[:1] for token in each.tokens)
    if scope.kind != "player":
        return True
    if tokens[0].word == "if" and any(token.word == "they" for token in tokens):
        return True
    rest = tokens[1:] if tokens[0].word in ("if", "then", "and") else tokens
    return _starts(rest, _THEY) or (sentence.continues and bool(rest) and rest[0].plural)


def _may_hold(scope: OpenScope, sentence: Sentence) -> bool:
    if scope.kind in ("trigger", "player"):
        return True
    is_inner_may = any(each.kind == "may" for each in _open_scopes(scope.branch))
    return sentence.continues or scope.introduces or is_inner_may


def _wants(d: Discourse, scope: OpenScope, sentence: Sentence) -> bool:
    if scope.kind in ("trigger", "player"):
        return scope.kind == "player" or sentence.continues or d.refers_back
    if d.asks_done:
        return any(each.kind == "may" for each in _open_scopes(scope.branch))
    if d.instead:
        return False
    if sentence.continues and sentence.tokens[0].word != "if":
        return scope.kind == "if" or d.refers_back
    if not (d.refers_back and scope.introduces) or (
        sentence.tokens[0].word == "then" and not _has_pronoun(sentence)
    ):
        return False
    if IT in nodes_of(scope.condition):
        raise UnclearError("it is not clear which card is meant").at(d, 0)
    return True


def _has_pronoun(sentence: Sentence) -> bool:
    return any(token.word in ("it", "its", "them", "that", "those") for token in sentence.tokens)


def _as_reaction(d: Discourse, steps: list[Step]) -> list[Step]:
    """ "You may reveal this to ignore an attack" needs no trigger of its own."""
    d.verbs -= {"unaffected"}
    if d.trigger:
        return steps
    effect = effect_of(steps)
    nodes = list(nodes_of(effect))
    if any(isinstance(node, t.Triggered | t.Later) for node in nodes):
        return steps
    uses_this = any(getattr(node, "cards", None) == THIS for node in nodes)
    if not uses_this and not any(token.word in ("while", "long") for token in d.tokens):
        raise UnclearError("it must say when, such as `When attacked,`").at(d, 0)
    if d.nested:
        raise UnclearError("it must start with `When attacked,`").at(d, 0)
    return [t.Triggered(t.Trigger("attacked"), effect, "hand" if uses_this else "play")]


def _each_round(ability: Any) -> Any:
    return replace(ability, at_game_end=False) if hasattr(ability, "at_game_end") else ability


def _at_game_end(ability: Any) -> Any:
    return replace(ability, at_game_end=True) if hasattr(ability, "at_game_end") else ability


def _lifted(
    effect: Any, abilities: list[t.Ability], condition: t.Condition | None
) -> t.Effect | None:
    """Move the standing rules out of an effect. What is left happens when the card is played."""
    left: list[t.Effect] = []
    for step in steps_of(effect):
        if isinstance(step, t.IfThen):
            branches = (step.then, step.condition), (step.otherwise, negated(step.condition))
            then, otherwise = (
                branch and _lifted(branch, abilities, _both(condition, test))
                for branch, test in branches
            )
            if then:
                left.append(t.IfThen(step.condition, then, otherwise))
            elif otherwise:
                left.append(t.IfThen(negated(step.condition), otherwise))
        elif isinstance(step, t.Ability):
            abilities += _standing(step, condition)
        elif isinstance(step, t.InOrder):
            left += filter(None, [_lifted(step, abilities, condition)])
        else:
            left.append(step)
    return in_order(left) if left else None


def _both(first: t.Condition | None, second: t.Condition) -> t.Condition:
    return t.Joined("and", (first, second)) if first else second


def _standing(ability: Any, condition: t.Condition | None) -> list[t.Ability]:
    if isinstance(ability, t.Triggered):
        scores: list[Any] = []
        effect: t.Effect | None = ability.effect
        if ability.trigger.happening in ("game end", "round end"):
            effect = _lifted(effect, scores, condition)
        if ability.trigger.happening == "game end":
            scores = list(map(_at_game_end, scores))
        if effect:
            scores.append(
                replace(ability, effect=t.IfThen(condition, effect) if condition else effect)
            )
        return scores
    return [replace(ability, condition=condition) if condition else ability]
