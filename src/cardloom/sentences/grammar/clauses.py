"""Clauses, and the words that join them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, Final, NamedTuple

from cardloom.sentences import tree as t
from cardloom.sentences.grammar.amounts import Bound
from cardloom.sentences.grammar.conditions import enough
from cardloom.sentences.grammar.context import (
    IT,
    SELF,
    THIS,
    WITH_TURNS,
    Discourse,
    NounPhrase,
    UnclearError,
    rule,
    steps_of,
    table,
    terminal,
)
from cardloom.sentences.grammar.scopes import (
    Body,
    Frame,
    Step,
    as_player,
    conditional,
    effect_of,
    instead_of,
    looks_back,
    nested,
    optional,
)
from cardloom.sentences.grammar.triggers import activated, now_and_next_turn
from cardloom.sentences.patterns import Deferred, Parse, TokenStream, same
from cardloom.sentences.walking import nodes_of

BODY: Final = "§body"
"""Stands for the sentences under a heading."""
STOP: Final = "§stop"
"""A full stop within one choice of a list."""

_ALTERNATIVES: Final = ("or", ", or")


class Clause(NamedTuple):
    """A clause yet to be built, with the word that joins it to the one before."""

    joiner: str = ""
    subject: Parse | None = None
    modal: str = ""
    your_modal: str = ""
    """From before the subject: "you may have an opponent discard"."""
    predicate: Parse | None = None
    bare: Parse | None = None
    statement: Parse | None = None
    closing: Sequence[Parse] = ()
    reward: Parse | None = None
    instead: str = ""
    may_share_closing: bool = False

    @property
    def start(self) -> int:
        return next(each for each in (self.predicate, self.bare, self.statement) if each).start


table("fighting", {"[not] (attack|be attacked)": None})
table("modal", {"(may|can) [choose to] !<fighting>": "may", "(must|will) !<fighting>": "must"})
table("adverb", {"also|immediately|first|each|then|now|either": None})


table("last_adverb", {"immediately|at once|right away|each|too|as well": None})
_TAIL = (
    "[<_:last_adverb>] <closing>* [instead=(instead) <late:closing>*] "
    "[[,] (to|in order to) <reward>|[,] for <reward:gains>]"
)


@rule(
    "clause",
    f"<subject> <_:adverb>* [<modal> <_:adverb>*] [instead=(instead)] <predicate> {_TAIL}",
    f"[<modal>] <_:adverb>* [instead=(instead) [,]] <predicate> {_TAIL}",
    f"[you] <yours:modal> [have] <subject> <predicate> {_TAIL}",
    f"[instead=(instead)] <bare> {_TAIL}",
    lazy=True,
)
@rule("bare_clause", "<bare> <closing>*", lazy=True)
def _clause(
    d: Discourse,
    closing: list[Parse],
    late: Sequence[Parse] = (),
    modal: Any = "",
    yours: Any = "",
    **parts: Any,
) -> Clause:
    return Clause(
        modal=d.build(modal), your_modal=d.build(yours), closing=[*closing, *late], **parts
    )


_THEN = "joiner=(then|, then|, and then|and then)"


@rule(
    "link",
    f"{_THEN} [,] <clause>",
    "joiner=(,|and|, and|plus|, plus|or|, or|and/or|, and/or) <clause>",
    "<clause:bare_clause>",
    lazy=True,
)
@rule("close_link", f"{_THEN} <clause>", "joiner=(and|, and|or|and/or) <clause>", lazy=True)
@rule("gain_link", "joiner=(and|or) <clause:bare_clause>", lazy=True)
def _link(d: Discourse, clause: Parse, joiner: str = "") -> Clause:
    built: Clause = d.build(clause)
    return built._replace(joiner="then" if "then" in joiner or "plus" in joiner else joiner)


@rule(
    "link",
    f"({_THEN}|, and|and|, but|but) [,] (<statement:governed>|<statement:timed>)",
    f"{STOP} <statement>",
    lazy=True,
)
def _link_to_statement(_: Discourse, statement: Parse, joiner: str = "") -> Clause:
    return Clause("then", statement=statement)


@rule("clauses", "<clause> <link>*")
def _clauses(_: Discourse, clause: Clause, link: list[Clause]) -> list[Clause]:
    return [clause, *link]


@rule("statement", "<link:clauses>")
@rule("reward", "<clause> <link:close_link>*")
@rule("gains", "<clause:bare_clause> <link:gain_link>*")
def _sequence(d: Discourse, link: list[Clause], clause: Clause | None = None) -> list[Step]:
    clauses = [clause, *link] if clause else link
    if not (clauses[0].subject or clauses[0].modal or clause):
        options = _runs(clauses, lambda _, each: not _follows_capital_or(d, each))
        if len(options) > 1 and all(each.joiner != "," for each in clauses):
            return [_choice(d, [partial(_sequence, d, option) for option in options])]
    for before, each in pairwise(clauses):
        if not each.joiner and not before.bare and d.tokens[each.start].key != "-":
            raise UnclearError("a comma or a full stop is missing").at(d, each.start)
    for index, (before, each) in enumerate(pairwise(clauses), 1):
        if each.joiner in ("and", "or") and not before.closing:
            clauses[index] = each._replace(may_share_closing=True)
    return _steps(d, clauses)


def _follows_capital_or(d: Discourse, clause: Clause) -> bool:
    """Among lower-case words, an OR before a new verb parts whole choices."""
    if clause.joiner not in _ALTERNATIVES or not clause.predicate:
        return False
    is_shouted = all(token.printed == token.printed.upper() for token in d.tokens)
    return d.tokens[clause.start - 1].printed.strip() == "OR" and not is_shouted


rule("statement", "<x:governed>", "<x:timed>")(same)


@rule(
    "statement",
    "<clause> [now|this turn] and [again] [at the (start|beginning) of|on] [your] next turn",
    kits=WITH_TURNS,
    lazy=True,
)
def _now_and_later(d: Discourse, clause: Parse) -> list[Step]:
    return now_and_next_turn(d)(lambda: _steps(d, [d.build(clause)]))


@rule("statement", BODY)
def _body(d: Discourse) -> list[Step]:
    assert d.body
    return d.body()


@rule(
    "governed",
    "<opening> [,|:|—] [then] [instead=(instead) [,]] <statement>",
    lazy=True,
)
def _governed(d: Discourse, opening: Parse, statement: Parse, instead: str = "") -> list[Step]:
    frame: Frame = d.build(opening)
    verb = d.words[statement.start]
    if d.asks_done and d.words[statement.start - 1] == "do" and verb in d.verbs:
        raise UnclearError("a comma is missing after `if you do`").at(d, statement.start)
    if "they" in d.words[opening.start : statement.start]:
        d.names_player = False
    steps = frame(partial(d.build, statement))
    d.instead = d.instead or bool(instead)
    return steps


@rule("timed", "<clause> <trigger>", lazy=True)
def _timed(d: Discourse, clause: Parse, trigger: Parse) -> list[Step]:
    if d.words[trigger.start :] == ["when", "damaged"] and d.tokens[clause.start].plural:
        raise UnclearError("it could mean `while damaged` or `whenever this takes damage`")
    frame: Frame = d.build(trigger)
    return frame(lambda: _steps(d, [d.build(clause)]))


@rule(
    "statement",
    "<clause> [,] (or|but) <signed> [<_:resource>|<_:damage_word>|card] [instead] if <condition> "
    "[instead]",
    lazy=True,
    first=True,
)
def _other_amount(d: Discourse, clause: Parse, signed: Parse, condition: Parse) -> list[Step]:
    """ "Deal 3 damage, or 5 if you have a Moth." """
    d.scoring = d.scoring or (not d.nested and _states_points(d, signed.start - 1))
    effect: Any = effect_of(_steps(d, [d.build(clause)]))
    test = d.build(condition)
    unit = d.words[signed.start + 1]
    is_same_unit = unit in ("if", "instead") or unit in d.words[: signed.start]
    if not isinstance(getattr(effect, "amount", None), int) or not is_same_unit:
        raise UnclearError("it is not clear which number changes").at(d, signed.start)
    either = instead_of(test, replace(effect, amount=d.build(signed)), effect)
    if either is None:
        raise UnclearError("it is not clear which card is meant").at(d, condition.start)
    return [either]


@rule(
    "statement", "<clauses> [,] where x (is [equal to]|equals) <value>", kits=WITH_TURNS, lazy=True
)
def _where_x_is(d: Discourse, clauses: Parse, value: Parse) -> list[Step]:
    d.says_its = False
    d.x, built = d.build(value), d.build(clauses)
    if (d.says_its and d.it is SELF) or (len(built) > 1 and looks_back(d.x)):
        raise UnclearError("it is not clear which card is meant").at(d, value.start)
    if d.words[: value.start].count("x") > 2 and not isinstance(d.x, int | t.StatOf):
        raise UnclearError("X may change between its uses; write `that many` for the second")
    steps = _sequence(d, built)
    d.x = None
    return steps


_PRICES: Final = ("pay", "spend", "discard", "trash", "sacrifice")


@terminal("paying", *_PRICES)
def _paying(stream: TokenStream, index: int) -> tuple[int, None] | None:
    """Matches nothing, before a verb that can be a price."""
    return (index, None) if stream.words[index] in _PRICES else None


@rule("statement", "<_:paying> <clause> : <statement>", lazy=True)
def _price(d: Discourse, clause: Parse, statement: Parse) -> list[Step]:
    """ "Sacrifice this: draw 2 cards." """

    def body() -> list[Step]:
        return _exchange(d, lambda: _steps(d, [d.build(clause)]), statement)

    if d.nested:
        return body() if d.words[0] == "once" else [t.May(effect_of(body()))]
    if "this" not in d.words[: statement.start]:
        raise UnclearError("it must say how often, such as `Once per turn,`")
    return activated(d)(body)


rule("sentence", "<x:statement>")(same)


@rule("sentence", "(then|and then|and|also|after that|afterward|in addition) [,] <statement>")
def _continuation(d: Discourse, statement: list[Step]) -> list[Step]:
    d.refers_back = True
    return statement


# Subjects and joiners


def _steps(d: Discourse, clauses: Sequence[Clause]) -> list[Step]:
    """Each subject, and each `may`, governs the clauses whose verbs agree with it."""
    if len(clauses) == 1:
        return _governed_by_subject(d, clauses)
    return _joined(d, _runs(clauses, partial(_shares_subject, d)), _governed_by_subject)


def _runs(
    clauses: Sequence[Clause], belongs: Callable[[Sequence[Clause], Clause], bool]
) -> list[list[Clause]]:
    runs = [[clauses[0]]]
    for clause in clauses[1:]:
        if belongs(runs[-1], clause):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return runs


def _shares_subject(d: Discourse, run: Sequence[Clause], clause: Clause) -> bool:
    first = run[0]
    if clause.subject or not (first.subject or first.modal):
        return False
    if clause.statement:
        return any(token.word in ("they", "their") for token in d.tokens[clause.start :])
    if clause.bare:
        if d.words[run[-1].start] in _GAINS or run[-1].bare:
            return True
        if clause.joiner in (",", "then"):
            return False
        if first.subject and d.words[first.subject.start] != "you":
            raise UnclearError("it is not clear who gets this").at(d, clause.start)
        return True
    if clause.modal or d.tokens[clause.start].plural or d.words[clause.start] == "can't":
        return True
    return not d.tokens[run[-1].start].plural and d.words[run[-1].start] != "can't"


_GAINS: Final = ("get", "gain", "lose")


def _joined(
    d: Discourse, runs: list[list[Clause]], build: Callable[[Discourse, list[Clause]], list[Step]]
) -> list[Step]:
    """`then` binds least, and next an `or` after a comma."""
    joiners = [run[0].joiner for run in runs[1:]]
    if not any("or" in joiner for joiner in joiners):
        return [step for run in runs for step in build(d, run)]
    if "then" in joiners:
        at = joiners.index("then") + 1
        if ", or" in joiners or any(
            "or" in joiner for joiner in joiners[: at - 1] if joiner[:1] == ","
        ):
            raise UnclearError(_MIXED).at(d, runs[at][0].start - 1)
        return _joined(d, runs[:at], build) + _joined(d, runs[at:], build)
    if "and/or" in joiners[-1] and all(each in (",", joiners[-1]) for each in joiners):
        return [t.May(nested(d, partial(build, d, run))) for run in runs]
    options = [[runs[0]]]
    for run in runs[1:]:
        if run[0].joiner in (",", *_ALTERNATIVES):
            options.append([run])
        elif run[0].joiner in ("and", "") and ", or" in joiners:
            options[-1].append(run)
        else:
            raise UnclearError(_MIXED).at(d, run[0].start - 1)
    if options[-1][0][0].joiner == ",":
        raise UnclearError(_MIXED).at(d, options[-1][0][0].start)
    return [_choice(d, [partial(_joined, d, option, build) for option in options])]


_MIXED: Final = "it is not clear what the choices are; write `Choose one: ...; or ...`"


def _choice(d: Discourse, options: Sequence[Body], count: int = 1) -> t.Effect:
    before, effects, verbs, its = d.state, list[t.Effect](), d.verbs, set()
    for option in options:
        # "Trash that card, or put it on your deck."
        named = d.it if effects and getattr(effects[0], "cards", None) == IT else None
        d.state, d.in_choice = before, bool(effects)
        d.it = d.that if named and d.it is SELF else d.it
        effects.append(nested(d, option))
        verbs |= d.verbs
        its.add(d.it)
    d.verbs, d.in_choice = verbs, False
    if len(its) > 1:
        d.it, d.has_amount = None, False
    return t.ChooseAmong(tuple(effects), count)


class Subject(NamedTuple):
    phrase: NounPhrase
    holding: Parse | None = None


@rule("subject", "<phrase>")
def _subject(_: Discourse, phrase: NounPhrase) -> Subject:
    return Subject(phrase)


@rule("subject", "<player> (with|who (has|holds)) <holding>", lazy=True)
def _subject_with(d: Discourse, player: Parse, holding: Parse) -> Subject:
    return Subject(NounPhrase(player=d.build(player)), holding)


@rule("holding", "[<how_many>] <phrase>")
def _holding(d: Discourse, phrase: NounPhrase, how_many: Bound | None = None) -> t.Condition:
    return enough(d, replace(phrase, whose="you", owned=True), how_many)


def _governed_by_subject(d: Discourse, run: Sequence[Clause]) -> list[Step]:
    if run[0].your_modal == "may":
        rest = [run[0]._replace(your_modal=""), *run[1:]]
        return optional(d, partial(_governed_by_subject, d, rest))
    if run[0].subject is None:
        # "Each opponent may draw a card. If they do, draw 2."
        if d.acting and not d.names_player and not d.tokens[run[0].start].plural:
            reason = "it is not clear who does this; write `you` or `they`"
            raise UnclearError(reason).at(d, run[0].start)
        return _governed_by_modals(d, run, None)
    phrase, holding = d.build(run[0].subject)
    if not phrase.player:
        return _governed_by_modals(d, run, phrase)
    d.names_player = True

    def body() -> list[Step]:
        steps = partial(_governed_by_modals, d, run, phrase)
        return conditional(d, d.build(holding), steps) if holding else steps()

    if phrase.player == "you":
        return body()
    if d.acting and phrase.player != "controller":
        raise UnclearError("it is not clear which player acts").at(d, run[0].subject.start)
    return as_player(d, phrase.player, body)


def _governed_by_modals(
    d: Discourse, run: Sequence[Clause], subject: NounPhrase | None
) -> list[Step]:
    def one(d: Discourse, clauses: list[Clause]) -> list[Step]:
        clause, phrase = clauses[0], subject
        is_further = clause is not run[0] and clause.joiner not in _ALTERNATIVES
        if phrase and is_further and not (phrase.player or phrase.earlier or d.it is None):
            phrase = NounPhrase(earlier=IT)
        return _built(d, clause, phrase)

    def under_modal(d: Discourse, clauses: list[Clause]) -> list[Step]:
        body = partial(_joined, d, [[each] for each in clauses], one)
        return optional(d, body) if clauses[0].modal == "may" else body()

    def shares_modal(clauses: Sequence[Clause], clause: Clause) -> bool:
        agrees = clause.bare or not d.tokens[clause.start].plural
        return bool(clauses[0].modal and agrees and not clause.modal)

    if len(run) == 1 and not run[0].modal:
        return _built(d, run[0], subject)
    return _joined(d, _runs(run, shares_modal), under_modal)


def _built(d: Discourse, clause: Clause, subject: NounPhrase | None) -> list[Step]:
    if clause.statement:
        steps: list[Step] = d.build(clause.statement)
        return steps
    body: Body = partial(_predicate, d, clause, subject)
    if clause.reward:
        body = partial(_exchange, d, body, clause.reward)
    for closing in clause.closing:
        body = partial(_closed_by, d, closing, body, clause)
    steps = body()
    d.instead = d.instead or bool(clause.instead)
    return steps


def _predicate(d: Discourse, clause: Clause, subject: NounPhrase | None) -> list[Step]:
    d.has_subject, d.says_its = subject is not None, False
    d.subject = None if subject is None or subject.player else subject
    if clause.predicate:
        d.last_verb = ""
    step: Step = d.build(clause.predicate or clause.bare)
    if d.subject and d.subject.earlier != THIS:
        raise UnclearError("cards cannot do this; only a player can").at(d, clause.start)
    d.subject, d.in_choice = None, False
    if isinstance(step, t.HasKeyword) and clause.joiner and d.verbs and clause.bare:
        raise UnclearError("a keyword needs a sentence of its own").at(d, clause.start)
    return list(steps_of(step)) if isinstance(step, t.InOrder) else [step]


def _exchange(d: Discourse, price: Body, reward: Parse) -> list[Step]:
    paid = nested(d, price)
    d.last_verb = ""
    return [t.Exchange(paid, nested(d, partial(d.build, reward)))]


def _closed_by(d: Discourse, closing: Parse, body: Body, clause: Clause) -> list[Step]:
    """A closing phrase is worked out before its clause happens, so it is built first."""
    introduced, refers_back = d.introduced, d.refers_back
    d.introduced = d.refers_back = False
    d.scoring = d.scoring or (not d.nested and _states_points(d, closing.start))
    counted_before, counts_several = d.counted, d.counts_several
    frame: Frame = d.build(closing)
    # An "it" in the clause stands before whatever the phrase counts.
    counted, d.counted, d.counts_several = d.counted, counted_before, counts_several
    points_back = d.refers_back
    d.introduced, d.refers_back = introduced, refers_back or (points_back and not introduced)
    if clause.may_share_closing and not (points_back and introduced and clause.predicate):
        reason = f"it may or may not cover what stands before `{clause.joiner}`; put it first"
        raise UnclearError(reason).at(d, closing.start)
    it = d.it
    steps = frame(body)
    names_a_card = d.it not in (it, SELF) and d.it is not d.group
    if counted != counted_before and not names_a_card:
        d.counted = counted
    if not {"it", "its"}.isdisjoint(d.words[closing.start :]):
        inner = getattr(effect_of(steps), "then", None)
        if any(getattr(node, "pick", "") in ("chosen", "random") for node in nodes_of(inner)):
            raise UnclearError("it is not clear which card `it` is").at(d, closing.start)
    return steps


def _states_points(d: Discourse, end: int) -> bool:
    """Whether the words before are like "2 points", with no verb and no plus."""
    words = d.words[:end]
    return bool({"point", "vp"} & set(words[-2:])) and (
        not d.is_played or not {"+", "gain"} & set(words)
    )


@rule("closing", "unless <player> <predicate>", lazy=True)
def _unless_paid(d: Discourse, player: Parse, predicate: Parse) -> Frame:
    if d.words[player.start] in ("its", "their") or d.build(player) != "you":
        raise UnclearError("only the player who acts can avoid it")
    it = d.it
    price = nested(d, partial(_predicate, d, Clause(predicate=predicate), None))
    d.it = it if d.it is it or it is SELF else None
    return lambda body: [t.May(price), t.IfThen(t.Negated(t.Done()), nested(d, body))]


# Choices


@rule("option", "; [or] <statement>", lazy=True)
def _option(_: Discourse, statement: Parse) -> Parse:
    return statement


_CHOOSE = "(choose|pick|do) <number> [option|effect|of the following|of these]"


@rule("predicate", f"{_CHOOSE} (:|—|,) <statement> <second:option> <option>*", lazy=True)
def _choose_by_semicolons(
    d: Discourse, number: Deferred, statement: Parse, second: Parse, option: list[Parse]
) -> t.Effect:
    options = [statement, *d.build([second, *option])]
    return _chosen(d, d.build(number), [partial(d.build, each) for each in options])


@rule("predicate", f"{_CHOOSE} (:|—) <clauses>")
def _choose_by_commas(d: Discourse, number: int, clauses: list[Clause]) -> t.Effect:
    parts = (",", ", or") if any(each.joiner == ", or" for each in clauses) else (",", "or")
    runs = _runs(clauses, lambda _, clause: clause.joiner not in parts)
    return _chosen(d, number, [partial(_steps, d, run) for run in runs])


def _chosen(d: Discourse, number: int, options: Sequence[Body]) -> t.Effect:
    if not 0 < number < len(options):
        raise UnclearError(f"there must be more than {number} choices, with `;` between them")
    return _choice(d, options, number)
