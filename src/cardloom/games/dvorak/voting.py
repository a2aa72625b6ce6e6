"""Proposing, rewording and repealing cards. Play waits until all agree or one does not."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final

from cardloom.dvorak import fresh_tag
from cardloom.games.dvorak.wordings import KINDS, Wording
from cardloom.games.free import looking
from cardloom.games.free.deeds import Deed
from cardloom.games.free.places import is_loose
from cardloom.table import Refusal, Table

if TYPE_CHECKING:
    from cardloom.games.dvorak.game import Dvorak

NAME_LENGTH: Final = 60
TEXT_LENGTH: Final = 600
MOST_COPIES: Final = 20
MOST_IN_A_VOTE: Final = 12
MOST_AMENDMENTS: Final = 1000


def proposals(variables: Mapping[str, Any]) -> list[Wording]:
    return [Wording(*each) for each in variables.get("proposals", ())]


def amendments(variables: Mapping[str, Any]) -> dict[str, Wording]:
    return {each[0]: Wording(*each) for each in variables.get("amendments", ())}


def ballot(variables: Mapping[str, Any]) -> str:
    """Names what is being voted on, so that no `yes` counts for a card added since."""
    return hashlib.sha256(ascii(variables.get("proposals")).encode()).hexdigest()[:12]


def drafted(deed: Deed[Dvorak]) -> Wording:
    """What a move proposes. The parts that it leaves out stay as they are."""
    wording = _subject(deed) if deed.move.card else Wording("", "", "", "thing")
    given = deed.move.args
    if (kind := given.get("kind", wording.kind)) not in KINDS:
        raise Refusal("A card is a Thing, an Action or a special rule.", "malformed")
    name = deed.text("name", NAME_LENGTH) if "name" in given else wording.name
    text = deed.text("text", TEXT_LENGTH, lines=True) if "text" in given else wording.text
    if wording.tag:
        return wording._replace(name=name, text=text, kind=kind)
    variables = deed.table.vars
    taken = {*deed.game.tags, *amendments(variables), *(p.tag for p in proposals(variables))}
    copies = deed.number("copies", 1, MOST_COPIES, 1)
    return Wording(fresh_tag(name, taken), name, text, kind, copies)


def propose(deed: Deed[Dvorak]) -> None:
    """A new card, or with a `card` new words for it."""
    wording = drafted(deed)
    if not wording.name:
        raise Refusal("Give the card a name.", "no_name")
    if not deed.move.card:
        return _put(deed, wording, "{seat} proposed {name}", wording.name)
    if wording == (before := _subject(deed)):
        raise Refusal("That changes nothing.", "unchanged")
    return _put(deed, wording, "{seat} proposed to reword {name}", before.name)


def repeal(deed: Deed[Dvorak]) -> None:
    wording = _subject(deed)
    _put(deed, wording._replace(copies=0), "{seat} proposed to repeal {name}", wording.name)


def vote(deed: Deed[Dvorak]) -> None:
    variables = deed.table.vars
    if not proposals(variables) or deed.move.args.get("ballot") != ballot(variables):
        raise Refusal("The proposal has changed; read it again.", "stale")
    if deed.move.args.get("agree") is True:
        deed.tell("")
        _agree(deed, {*variables["agreed"], deed.seat})
    else:
        deed.tell("{seat} voted against {names}", names=[p.name for p in proposals(variables)])
        variables.update(proposals=(), agreed=())


def _subject(deed: Deed[Dvorak]) -> Wording:
    _, card = deed.card()
    if not looking.sees(deed.table, deed.seat, card):
        raise Refusal("You can only change a card that you can see.", "not_seen")
    wording = deed.game.wording_of(card)
    return amendments(deed.table.vars).get(wording.tag, wording)


def _put(deed: Deed[Dvorak], wording: Wording, text: str, name: str) -> None:
    """Add to the vote, which starts again."""
    variables = deed.table.vars
    others = [each for each in proposals(variables) if each.tag != wording.tag]
    if len(others) >= MOST_IN_A_VOTE:
        raise Refusal(f"One vote takes at most {MOST_IN_A_VOTE} cards.", "full")
    if len(variables["amendments"]) + len(others) >= MOST_AMENDMENTS:
        raise Refusal("The deck has changed all it can; download it and play that.", "full")
    variables["proposals"] = [*others, wording]
    deed.tell(text, name=name)
    _agree(deed, {deed.seat})


def _agree(deed: Deed[Dvorak], seats: set[int]) -> None:
    table = deed.table
    table.vars["agreed"] = sorted(seats)
    if len(seats) < deed.game.seats:
        return
    for seat in seats:
        looking.end(table, seat)
    for wording in proposals(table.vars):
        _enact(deed.game, table, wording)
    table.vars.update(proposals=(), agreed=())


def _enact(game: Dvorak, table: Table, wording: Wording) -> None:
    before = game.standing(table.vars, wording.tag)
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
