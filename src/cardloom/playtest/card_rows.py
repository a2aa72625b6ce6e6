"""The findings' list of cards: every card of the game, with a figure or the reason for none."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from cardloom.playtest.estimates import MIN_GAMES, Json
from cardloom.playtest.takes import CardFacts, Sightings
from cardloom.table import Game

if TYPE_CHECKING:
    from cardloom.playtest.study import Study

_NOT_STUDIED: Final = "chosen, and no choices were measured"
_SELDOM_OFFERED: Final = "too seldom on offer, or too dear, to measure in this many games"
_SPOILS_GAMES: Final = "taking it led to errors in the rules or the bot"
_SELDOM_DRAWN: Final = f"came off a shuffled pile in fewer than {MIN_GAMES} games"
_NEVER_DRAWN: Final = "never drawn from a shuffled pile, and never on offer"
_NOT_DEALT: Final = "in no deck or pile that was dealt"


def card_findings(found: Json, game: Game, seen: Sightings, study: Study | None) -> Json:
    """`found` has the rows of the cards that were drawn or played."""
    verdicts, curve = study.verdicts() if study else ({}, None)
    facts = {card.key: CardFacts.of(card) for card in game.cards} | seen.cards
    facts |= study.cards if study else {}
    rows = {row["key"]: row for row in found["cards"]}
    left_out = {card["name"] for card in found.get("left_out", ())}
    for key in sorted(facts.keys() - rows.keys()):
        if key in seen.cards or facts[key].name not in left_out:
            blank = {"effect": None, "flag": None, "drawn": 0, "played": 0}
            rows[key] = {"key": key, "name": facts[key].name, **blank}
    bought = seen.bought | (study.seen.bought if study else set())
    chosen = (
        seen.chosen | bought | ({k for e in study.evidence for k in e.cards} if study else set())
    )
    spoiled = {key for each in study.evidence for key in each.spoiled} if study else set()
    starting = (seen.starting or set()) if bought else set()
    for key, row in rows.items():
        row.update({"cost": facts[key].cost if key in facts else None, "chosen": key in chosen})
        row.update(
            {"measured_by": "draw" if row["effect"] else None, "remark": None, "reason": None}
        )
        if key in verdicts:
            row.update(verdicts[key].as_json())
        elif study and (verdicts or study.is_complete):
            row.update({"effect": None, "flag": None, "measured_by": None})
        elif key in bought or key in starting:
            # Drawing a card that one has bought says nothing of whether to buy it.
            row.update({"flag": None, "remark": "bought" if key in bought else "starting"})
        if row["effect"]:
            continue
        if key in chosen:
            row["reason"] = _SPOILS_GAMES if key in spoiled else _SELDOM_OFFERED
            row["reason"] = row["reason"] if study else _NOT_STUDIED
        else:
            absent = _NEVER_DRAWN if key in seen.cards or row["played"] else _NOT_DEALT
            row["reason"] = _SELDOM_DRAWN if row["drawn"] else absent
    ranked = sorted(rows.values(), key=_rank if verdicts else lambda row: not row["flag"])
    return {"cards": ranked, "study": study.as_json(curve) if study else None}


def _rank(row: Json) -> tuple[int, bool, float, str]:
    """Strong cards, weak ones, and then the rest by how far they lie from fair."""
    order = {"strong": 0, "weak": 1}.get(row["flag"], 2 if row["effect"] else 3)
    gap = abs(row["gap"]["value"]) if row.get("gap") else 0
    return order, row["remark"] == "starting", -gap, row["key"]
