"""Checks the moves that rules list, and matches a move from anywhere else with one of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from cardloom.table.model.cards import Card
from cardloom.table.model.errors import Refusal, no_such_stack
from cardloom.table.model.moves import GESTURES, Move, cards_in, with_cards
from cardloom.table.model.questions import DONE, Question
from cardloom.table.model.state import Piles
from cardloom.table.view.projection import Projection


def checked(given: Iterable[Move] | None, stacks: Collection[str]) -> tuple[Move, ...]:
    """What a game's `moves` gave. Raises if a screen could not offer one of them."""
    if isinstance(given, Move):
        raise TypeError("`moves` must yield its moves, or return a list of them")
    moves = tuple(given or ())
    for move in moves:
        if not isinstance(move, Move):
            raise TypeError(f'`moves` gave {move!r}; give moves, like Move("play", card)')
        if move.kind in GESTURES:
            raise ValueError(
                f"`moves` gave {move!r}, but `{move.kind}` is kept for stacks' callbacks; "
                "give the kind another name"
            )
        if isinstance(move.onto, str) and move.onto not in stacks:
            missing = no_such_stack(move.onto, stacks)
            raise ValueError(f"`moves` gave {move!r}, but {missing.args[0]}")
    return moves


def with_real_cards(move: Move, piles: Piles) -> Move:
    """A view's stand-in means whatever lies at its spot."""

    def real(card: Card) -> Card:
        if not card.hidden:
            return card
        if card._spot and card._spot[1] < len(piles.get(card._spot[0], ())):
            return piles[card._spot[0]][card._spot[1]]
        raise Refusal("That card is not there any more.", "stale")

    return with_cards(move, real)


def matching(asked: Move, legal: Sequence[Move], seen: Projection) -> Move | None:
    """The legal move that a projected one means.

    No answer depends on a card that the seat cannot see, so refusals give nothing away.
    """
    alike = [(move, seen.move(move)) for move in legal if move.kind == asked.kind]
    piles = seen.state.piles
    for move, projected in alike:
        if _means(asked, projected, piles):
            return move
    if asked.card and asked.onto is None:
        # A card with only one place to go needs no `onto`.
        meant = [m for m, p in alike if _means(asked, Move(p.kind, p.card, **p.args), piles)]
        if len(meant) == 1:
            return meant[0]
    return None


def answer(move: Move, question: Question | None, seen: Projection) -> Move:
    """The step of an answer that a move means. Raises Refusal."""
    if question is None:
        raise Refusal("Another player has a question to answer first.", "not_your_turn")
    if step := matching(seen.move(move), (*question._moves(), *question._unpicks()), seen):
        return step
    if move == DONE:
        raise Refusal(f"Pick {question.least - len(question._chosen)} more first.")
    raise Refusal(f"That is not an answer to this: {question.prompt}")


def _means(asked: Move, listed: Move, piles: Piles) -> bool:
    """A card on the table means itself. One that a program made means any equal card."""
    if asked != listed:
        return False
    in_order = [
        cards_in(move.card, move.onto, *(move[name] for name in sorted(move.args)))
        for move in (asked, listed)
    ]
    return all(
        ours._spot == theirs._spot
        if ours.hidden
        else ours._serial == theirs._serial or stack_holding(ours, piles) is None
        for ours, theirs in zip(*in_order, strict=True)
    )


def stack_holding(card: Card, piles: Piles) -> str | None:
    serial = card._serial
    for name, pile in piles.items():
        for each in pile:
            if each._serial == serial:
                return name
    return None
