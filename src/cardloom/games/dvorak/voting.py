"""Proposing, rewording and repealing cards. Play waits until all agree or one does not."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import Any, Final

from cardloom.dvorak import fresh_tag
from cardloom.games.dvorak.card_text import KINDS, Wording
from cardloom.games.dvorak.deck import AmendableDeck, amendments
from cardloom.games.free import peeking
from cardloom.games.free.move_context import MoveContext
from cardloom.games.free.piles import is_loose
from cardloom.table import Refusal, Table

MAX_NAME_LENGTH: Final = 60
MAX_TEXT_LENGTH: Final = 600
MAX_COPIES: Final = 20
MAX_IN_A_VOTE: Final = 12
MAX_AMENDMENTS: Final = 1000


def proposals(variables: Mapping[str, Any]) -> list[Wording]:
    return [Wording(*each) for each in variables.get("proposals", ())]


def ballot(variables: Mapping[str, Any]) -> str:
    """Names what is being voted on, so that no `yes` counts for a card added since."""
    return hashlib.sha256(ascii(variables.get("proposals")).encode()).hexdigest()[:12]


def drafted(context: MoveContext[AmendableDeck]) -> Wording:
    """What a move proposes. The parts that it leaves out stay as they are."""
    wording = _wording_of_move_card(context) if context.move.card else Wording("", "", "", "thing")
    given = context.move.args
    if (kind := given.get("kind", wording.kind)) not in KINDS:
        raise Refusal("A card is a Thing, an Action or a special rule.", "malformed")
    name = context.text("name", MAX_NAME_LENGTH) if "name" in given else wording.name
    text = context.text("text", MAX_TEXT_LENGTH, lines=True) if "text" in given else wording.text
    if wording.tag:
        return wording._replace(name=name, text=text, kind=kind)
    variables = context.table.vars
    taken = {*context.game.tags, *amendments(variables), *(p.tag for p in proposals(variables))}
    copies = context.number("copies", 1, MAX_COPIES, 1)
    return Wording(fresh_tag(name, taken), name, text, kind, copies)


def propose(context: MoveContext[AmendableDeck]) -> None:
    """A new card, or with a `card` new words for it."""
    wording = drafted(context)
    if not wording.name:
        raise Refusal("Give the card a name.", "no_name")
    if not context.move.card:
        return _add_proposal(context, wording, "{seat} proposed {name}", wording.name)
    if wording == (before := _wording_of_move_card(context)):
        raise Refusal("That changes nothing.", "unchanged")
    return _add_proposal(context, wording, "{seat} proposed to reword {name}", before.name)


def repeal(context: MoveContext[AmendableDeck]) -> None:
    wording = _wording_of_move_card(context)
    _add_proposal(
        context, wording._replace(copies=0), "{seat} proposed to repeal {name}", wording.name
    )


def vote(context: MoveContext[AmendableDeck]) -> None:
    variables = context.table.vars
    if not proposals(variables) or context.move.args.get("ballot") != ballot(variables):
        raise Refusal("The proposal has changed; read it again.", "stale")
    if context.move.args.get("agree") is True:
        context.log("")
        _agree(context, {*variables["agreed"], context.seat})
    else:
        context.log("{seat} voted against {names}", names=[p.name for p in proposals(variables)])
        variables.update(proposals=(), agreed=())


def _wording_of_move_card(context: MoveContext[AmendableDeck]) -> Wording:
    _, card = context.card()
    if not peeking.sees(context.table, context.seat, card):
        raise Refusal("You can only change a card that you can see.", "not_seen")
    wording = context.game.wording_of(card)
    return amendments(context.table.vars).get(wording.tag, wording)


def _add_proposal(
    context: MoveContext[AmendableDeck], wording: Wording, text: str, name: str
) -> None:
    """Add to the vote, which starts again."""
    variables = context.table.vars
    others = [each for each in proposals(variables) if each.tag != wording.tag]
    if len(others) >= MAX_IN_A_VOTE:
        raise Refusal(f"One vote takes at most {MAX_IN_A_VOTE} cards.", "full")
    if len(variables["amendments"]) + len(others) >= MAX_AMENDMENTS:
        raise Refusal("The deck has changed all it can; download it and play that.", "full")
    variables["proposals"] = [*others, wording]
    context.log(text, name=name)
    _agree(context, {context.seat})


def _agree(context: MoveContext[AmendableDeck], seats: set[int]) -> None:
    table = context.table
    table.vars["agreed"] = sorted(seats)
    if len(seats) < context.game.seats:
        return
    for seat in seats:
        peeking.end(table, seat)
    for wording in proposals(table.vars):
        _enact(context.game, table, wording)
    table.vars.update(proposals=(), agreed=())


def _enact(game: AmendableDeck, table: Table, wording: Wording) -> None:
    before = game.current_wording(table.vars, wording.tag)
    table.vars["amendments"] = [*{**amendments(table.vars), wording.tag: wording}.values()]
    stays = before is not None and (before.kind == "rule") == (wording.kind == "rule")
    placed = 0
    for stack in table.stacks:
        cards = []
        for card in stack:
            if game.wording_of(card).tag != wording.tag:
                cards.append(card)
            elif stays and wording.copies:
                new = wording.card()
                cards.append(new.down if card.face_down else new)
                placed += 1
                if is_loose(stack):
                    table.vars_of(new).update(table.vars_of(card))
        stack.cards = tuple(cards)
    if added := [wording.card() for _ in range(wording.copies - placed)]:
        game.add_cards(table, added)
        if wording.kind != "rule":
            table["draw"].shuffle()
    outcome = "repealed" if not wording.copies else "reworded" if before else "added"
    table.announce("enact", "All agreed: {name} is {outcome}", name=wording.name, outcome=outcome)
