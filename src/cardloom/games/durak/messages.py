"""What screens say of a game of Durak."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final

from cardloom.deck.problems import counted
from cardloom.games.durak.pack import SIX
from cardloom.games.durak.position import open_attack, pairs, phase, talon_size
from cardloom.table import Button, Counter, Event, Label, Move, View, Widget
from cardloom.table.model.events import capitalised

_ROLES: Final = {"attack": "attacking", "defend": "defending", "pile_on": "piling on"}
_ACTIONS: Final = {
    "attack": "attacks with the {card}",
    "pile_on": "piles on the {card}",
    "beat": "beats the {attack} with the {card}",
    "transfer": "transfers the attack with the {card}",
    "show": "shows the {card} and transfers the attack",
    "take": "takes",
    "done": "is done",
    "swap": "exchanges the {card} for the {turnup}",
    "resign": "resigns",
    "out": "is out",
}


def role_line(view: View, names: Sequence[str]) -> str:
    """Who is attacking, defending or piling on. The reader's own name is `you`."""
    now = phase(view)
    if view.turn is None or now == "over":
        return _ending(view.vars["fool"], names)
    line = _clause(names[view.turn], f"is {_ROLES[now]}")
    if now == "pile_on":
        line += "; " + _clause(names[view.vars["defender"]], "is taking")
    elif now == "attack" and view.seats > 2:
        line += " " + names[view.vars["defender"]]
    return capitalised(line)


def widgets(view: View) -> Iterator[Widget]:
    if view.seats == 2 and view.seat is not None:
        names = ["you" if seat == view.seat else "your opponent" for seat in (0, 1)]
        yield Label(role_line(view, names))
    elif view.legal:
        yield Label(f"You are {_ROLES[phase(view)]}")
    yield Counter("Trumps", str(view.vars["trump"]))
    yield Counter("Talon", talon_size(view))
    for seat in range(view.seats):
        if role := role_of(view, seat):
            yield Label(role, owner=seat)
        yield Counter("Cards", len(view["hand", seat]), owner=seat)
    if view.seat is None or view.result or view.seat in view.vars["out"]:
        return
    yield Button("Take", Move("take"))
    yield Button("Done", Move("done"))
    if view["turnup"].cards:
        yield Button("Exchange", Move("swap"))
    yield Button("Resign", Move("resign"), confirm="Resign, and be the fool?")


def describe(view: View, move: Move) -> str:
    match move.kind:
        case "attack":
            return f"{'Pile on' if view.vars['taken'] else 'Attack with'} the {move.card}"
        case "beat":
            return f"Beat the {open_attack(view)} with the {move.card}"
        case "transfer":
            return f"Transfer with the {move.card}"
        case "show":
            return f"Show the {move.card} to transfer"
        case "take":
            return f"Take {counted(sum(map(len, pairs(view))), 'card')}"
        case "swap":
            return f"Exchange the {SIX[view.vars['trump']]} for the {view['turnup'].top}"
    return move.kind.capitalize()


def narrate(event: Event, names: Sequence[str]) -> str:
    return capitalised(_told(event, names))


def _told(event: Event, names: Sequence[str]) -> str:
    data = event.data
    match event.kind:
        case "deal":
            shown = f"the {data['card']} makes {data['card'].suit} trumps"
            return f"{shown}; {_clause(names[data['seat']], 'attacks first')}"
        case "bout_end":
            cards = counted(data["count"], "card")
            if data["reason"] == "taken":
                return _clause(names[data["seat"]], f"picks up {cards}")
            return _clause(names[data["seat"]], f"beats off the attack; {cards} go to the heap")
        case "refill":
            return ", ".join(
                _clause(name, f"draws {counted(count, 'card')}")
                for name, count in zip(names, data["counts"], strict=False)
                if count
            )
        case "game_end":
            return _ending(data["seat"], names)
    action = _ACTIONS.get("pile_on" if data.get("piling_on") else event.kind)
    return _clause(names[data["seat"]], action.format_map(data)) if action else ""


def role_of(view: View, seat: int) -> str:
    now = view.vars
    if view.result:
        return "the fool" if seat == now["fool"] else ""
    if seat == now["defender"]:
        return "taking" if now["taken"] else "defender"
    return "attacker" if seat == now["attacker"] else "out" if seat in now["out"] else ""


def ending_sentence(view: View, names: Sequence[str]) -> str:
    if (fool := view.vars["fool"]) is None:
        return "Everyone ran out of cards together, so nobody is the fool."
    how = "resigned" if view.vars["ending"] == "resign" else "held the last cards"
    return capitalised(f"{names[fool]} {how}, and {'are' if fool == view.seat else 'is'} the fool.")


def _ending(fool: int | None, names: Sequence[str]) -> str:
    if fool is None:
        return "A draw: nobody is the fool"
    return capitalised(_clause(names[fool], "is the fool"))


def _clause(name: str, action: str) -> str:
    """`Ann takes`, but `you take`."""
    if name.lower() != "you":
        return f"{name} {action}"
    verb, space, rest = action.replace(" and transfers", " and transfer").partition(" ")
    return f"you {'are' if verb == 'is' else verb.removesuffix('s')}{space}{rest}"
