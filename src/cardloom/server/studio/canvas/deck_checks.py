"""The print checks of some shapes on every card, a few cards at a time."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from cardloom.deck.cards import Card
from cardloom.deck.codes import WARNINGS
from cardloom.deck.problems import Span, counted
from cardloom.images.preview import Preview
from cardloom.server.studio.canvas.layout import Revision
from cardloom.server.studio.canvas.protocol import DeckChecks, DeckFinding
from cardloom.server.studio.protocol import Side, SpanInfo
from cardloom.typeset.checks import PrintFinding

_STEP_SECONDS = 0.012
_SUMMARIES = {
    "P001": ("overflows this box", "overflow this box"),
    "P002": ("has text overprinted or hidden", "have text overprinted or hidden"),
    "P004": ("lacks its picture", "lack their picture"),
    "P005": ("will look blurred", "will look blurred"),
    "P006": ("has this outside the safe line", "have this outside the safe line"),
    "P007": ("is hard to read here", "are hard to read here"),
    "P008": ("breaks a line badly", "break a line badly"),
    "P009": ("has a white gap in its bleed", "have a white gap in their bleed"),
}


@dataclass
class _SharedFinding:
    worst: PrintFinding
    card: Card
    keys: set[tuple[str, str]] = field(default_factory=set)


class DeckCheck:
    """Of the shapes that are written at `spans`, and of any text that they may hide."""

    def __init__(
        self,
        revision: Revision,
        cards: Sequence[Card],
        side: Side,
        spans: Collection[Span],
        preview: Preview,
    ) -> None:
        self._revision, self._cards, self._side = revision, cards, side
        self._spans, self._preview = spans, preview
        self._done = 0
        self._tallies: dict[tuple[str, Span | None], _SharedFinding] = {}

    def step(self) -> DeckChecks:
        until = time.monotonic() + _STEP_SECONDS
        while self._done < len(self._cards):
            self._check(self._cards[self._done])
            self._done += 1
            if time.monotonic() > until:
                break
        findings = [_finding(each) for each in self._tallies.values()]
        return DeckChecks(sorted(findings, key=lambda f: f.code), self._done, len(self._cards))

    def _check(self, saved: Card) -> None:
        card, is_back = self._revision.card(saved), self._side == "back"
        if card is None or card.error:
            return
        self._preview.limit_cache(1)
        ignored = self._revision.contents.settings.ignore
        face = self._preview.set(card, card.back if is_back else card.front, back=is_back)
        for finding in face.findings:
            span = finding.origin.span
            if finding.code in ignored or not (span in self._spans or finding.code == "P002"):
                continue
            tally = self._tallies.setdefault((finding.code, span), _SharedFinding(finding, card))
            tally.keys.add((card.deck, card.key))
            if finding.excess > tally.worst.excess:
                tally.worst, tally.card = finding, card


def likely_first(cards: Sequence[Card], chosen: Card, columns: Collection[str]) -> list[Card]:
    """One copy of each card of the chosen one's deck: that one, then those with the most text."""
    others = [c for c in cards if c.deck == chosen.deck and c.copy == 1 and c.key != chosen.key]
    others.sort(key=lambda card: -sum(len(str(card.cells.get(name))) for name in columns))
    return [chosen, *others]


def _finding(tally: _SharedFinding) -> DeckFinding:
    code, span, count = tally.worst.code, tally.worst.origin.span, len(tally.keys)
    other = f"a fault: {WARNINGS[code][0].lower()}{WARNINGS[code][1:]}"
    verb = _SUMMARIES.get(code, (f"has {other}", f"have {other}"))[count != 1]
    if code == "P001" and "not fit" not in tally.worst.message:
        verb = f"{'has' if count == 1 else 'have'} this text cut off"
    return DeckFinding(
        code=code,
        summary=f"{counted(count, 'card')} {verb}",
        message=f"{tally.worst.message}; {tally.worst.fix}",
        worst=tally.card.project_card - 1,
        name=tally.card.name,
        layer=SpanInfo(*span[:4]) if span else None,
    )
