"""One decision by a person: what a typed line does, and what it is answered."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from cardloom.bots import hint
from cardloom.table import Move, Question, Refusal, RulesError, Table
from cardloom.table.model.events import spoken
from cardloom.table.model.questions import DONE, UNPICK
from cardloom.table.view.answers import progress, subject
from cardloom.table.view.projection import Spot
from cardloom.terminal.choices import Choice, tidy
from cardloom.terminal.match import Match
from cardloom.terminal.shown import pick_mark

LETTERS: Final = {
    "h": "hint",
    "u": "undo",
    "y": "redo",
    "i": "info",
    "m": "moves",
    "l": "log",
    "?": "help",
    "q": "quit",
}
_MAX_CODES_PROMPTED: Final = 36
_HELP: Final = """\
Type a card's or stack's label, and its target's if it has several: 3a, 2 b1.
A number after two stacks is how many cards to move: 1 8 3.
Answer a question with one label or several: 1 4 7. A second time takes one back.
h hint   u undo   y redo   m list the moves   l log   :new deal again   q quit
i read the cards, or i 3 for one   :table shows every stack as text"""


def prompt_words(question: Question) -> str:
    """With the name of the card that asks."""
    card = subject(question)
    is_named = card is None or card.name in question.prompt
    return question.prompt if is_named else f"{card}: {question.prompt}"


class Reply(NamedTuple):
    message: str = ""
    page: tuple[str, ...] = ()
    """Paragraphs to read."""
    changed: bool = False
    """Whether the table has, which ends this decision."""
    leave: bool = False
    hinted: Choice | None = None
    on_yes: Callable[[], Reply] | None = None
    """The message is a question."""


class Turn:
    def __init__(self, match: Match, seat: int, keys_help: Sequence[str] = ()) -> None:
        self.match, self.seat, self._keys_help = match, seat, keys_help
        self.choices = match.choices(seat)
        self.view = self.choices.view
        self.shown = match.shown(self.view)

    def describe(self, choice: Choice) -> str:
        if choice.answer:
            return f"{'Take back' if choice.answer.picked else 'Pick'}: {choice.answer.text}"
        return self.match.describe(self.view, choice.move)

    def answer_words(self, choice: Choice) -> str:
        """`d3:Wolf`, `2:Left ✓`, `7`."""
        answer, question = choice.answer, self.view.question
        if not (answer and question):
            return choice.code
        mark = f" {pick_mark(answer.picked, question.ordered)}" if answer.picked else ""
        text = self.shown.brief(choice.start, 9) if isinstance(choice.start, tuple) else answer.text
        return (text if tidy(text) == choice.code else f"{choice.code}:{text}") + mark

    def buttons(self) -> list[str]:
        """`t take`, for each move that is not made with a card or a stack."""
        found = []
        for choice in self.choices.all:
            if choice.start is None and not choice.answer:
                name = str(choice.button.label if choice.button else spoken(choice.move.kind))
                short = len(choice.code) == 1
                found.append(f"{choice.code} {name.lower()}" if short else choice.code)
        return found

    def prompt(self) -> str:
        named = (each for each in self.choices.all if each.answer or each.start is not None)
        offered = [self.answer_words(each) for each in named]
        if len(offered) > _MAX_CODES_PROMPTED:
            offered[_MAX_CODES_PROMPTED:] = ["m more"]
        offered += self.buttons()[:_MAX_CODES_PROMPTED]
        who = "Your move" if len(self.match.people) == 1 else self.match.names[self.seat]
        if question := self.view.question:
            asked = f"{prompt_words(question)} ({progress(question)})"
            who = asked if len(self.match.people) == 1 else f"{who}, {asked}"
        elif not self.view.legal:
            who = "No moves left"
            if self.match.table.can_undo:
                offered.append("u undo")
        return f"{who}: {', '.join([*offered, '? help', 'q quit'])}"

    def answer(self, typed: str, *, confirm: bool = False) -> Reply:
        """With `confirm`, the line was a single key, so a button's question is asked."""
        line = tidy(typed)
        try:
            if line and not self.choices.knows(line) and (reply := self._command(line)):
                return reply
            if self.view.question and len(line.replace(",", " ").split()) > 1:
                return self._pick_several(self.view.question, line)
            return self.play(self.choices.read(line), confirm=confirm) if line else Reply()
        except Refusal as refusal:
            return Reply(refusal.reason)

    def play(self, move: Move, *, confirm: bool = False) -> Reply:
        button = next((each for each in self.choices.buttons if each.move == move), None)
        if confirm and button and button.confirm:
            return Reply(str(button.confirm), on_yes=lambda: self.play(move))
        try:
            self.match.move(self.seat, move)
        except Refusal as refusal:
            return Reply(refusal.reason)
        except RulesError as error:
            # An open kind may need arguments that a line cannot give.
            if button or move.kind not in self.match.game.open_kinds:
                raise
            return Reply(f"That move failed: {error}")
        return Reply(changed=True)

    def _pick_several(self, question: Question, line: str) -> Reply:
        """All of a line's picks are made, or none."""
        words = [line] if self.choices.knows(line) else line.replace(",", " ").split()
        moves = [self.choices.read(word) for word in words]
        steps = [move for move in moves if move != DONE]
        if len(set(map(id, steps))) < len(steps):
            raise Refusal("Name each only once.")
        # Picks are taken back first, since the last pick allowed ends the question.
        steps.sort(key=lambda move: move.kind != UNPICK)
        count = len(question.picked) + sum(-1 if move.kind == UNPICK else 1 for move in steps)
        if count > question.most:
            raise Refusal(f"That is too many; pick at most {question.most}.")
        if DONE in moves and count < question.least:
            raise Refusal(f"That is too few; pick at least {question.least}.")
        if DONE in moves and count < question.most:
            steps.append(DONE)
        for move in steps:
            self.match.move(self.seat, move)
        return Reply(changed=True)

    def readable(self) -> list[Spot]:
        """The cards in sight or on offer, the seat's own first."""
        stacks = sorted(self.view.stacks.values(), key=lambda s: s.name != self.choices.labels.hand)
        return [
            (stack.name, place)
            for stack in stacks
            for place, card in enumerate(stack)
            if not card.hidden
            if (stack.name, place) in self.shown.starts
            or (
                stack.at is not None
                and (stack.private or len(stack) - place <= stack.spread.pickable(len(stack)))
            )
        ]

    def text_of(self, spot: Spot) -> list[str]:
        name, *text = self.shown.full_text(spot)
        return [f"[{self.choices.labels.of(spot)}] {name}", *text]

    def _command(self, line: str) -> Reply | None:
        word, _, rest = line.partition(" ")
        match LETTERS.get(word, word), rest:
            case "quit" | "exit", "":
                return Reply(leave=True)
            case "hint", "":
                return self._hint()
            case "undo", "":
                if self.match.must_agree(self.seat):
                    return Reply("Does everyone agree to undo?", on_yes=self._undo)
                return self._undo()
            case "redo", "":
                self.match.redo(self.seat)
                return Reply("Redone.", changed=True)
            case "new", "":
                return Reply("Give up this game and deal another?", on_yes=self._deal_again)
            case "info", label:
                return self._info(label)
            case "moves", "":
                return Reply(page=tuple(self._moves()) or ("There are no moves.",))
            case "log", "":
                told = self.match.told(self.view.events, self.seat)
                return Reply(page=tuple(reversed(told)) or ("Nothing has been announced.",))
            case "table", "":
                return Reply(page=tuple(self.match.lines(self.view)))
            case "help", "":
                return Reply(page=self._help())
        return None

    def _help(self) -> tuple[str, ...]:
        rules = [" ".join(part.split()) for part in self.match.game.rules_text().split("\n\n")]
        labels = {each.move.kind: str(each.label).lower() for each in self.choices.buttons}
        own = "   ".join(
            f"{key} {labels.get(kind) or spoken(kind)}" for kind, key in self.match.keys.items()
        )
        return *self._keys_help, _HELP, *filter(None, [own]), "", "\n\n".join(rules)

    def _moves(self) -> list[str]:
        width = max((len(each.code) for each in self.choices.all), default=0)
        return [f"{each.code:{width}}  {self.describe(each)}" for each in self.choices.all]

    def _hint(self) -> Reply:
        move = hint(self.match.table, self.seat)
        equal = [each for each in self.choices.all if each.move == move]
        if move is None or not equal:
            return Reply("There is no move to suggest.")
        gesture = self.view.gesture
        choice = next((each for each in equal if gesture(each.move) == gesture(move)), equal[0])
        return Reply(f"Hint: {self.describe(choice)} ({choice.code})", hinted=choice)

    def _undo(self) -> Reply:
        self.match.undo(self.seat)
        return Reply("Undone.", changed=True)

    def _deal_again(self) -> Reply:
        self.match.replace(Table(self.match.game))
        return Reply("A new deal.", changed=True)

    def _info(self, label: str) -> Reply:
        """Of a card, of all that show in a stack, or of all in sight."""
        of = self.choices.labels.of
        spots = [spot for spot in self.readable() if label in ("", of(spot), of(spot[0]))]
        if not spots:
            raise Refusal("There is no card to read there.")
        return Reply(page=tuple(line for spot in spots for line in (*self.text_of(spot), ""))[:-1])
