"""`.ddd` text to finished cards."""

from __future__ import annotations

import re
from collections.abc import Mapping

from cardloom.deck.colors import NAMED_COLORS, WHITE, contrast, mix
from cardloom.deck.css_colors import CssColor, parse_css_color
from cardloom.deck.problems import Problem, ProblemError, Span, did_you_mean, has_errors
from cardloom.dvorak import limits
from cardloom.dvorak.attributes import COLOURS, DEFAULTS, MARKUP, METADATA, PICTURES
from cardloom.dvorak.cards import DvorakCard, DvorakDeck
from cardloom.dvorak.imports import ImportResolver, ReadImport, resolve_relative
from cardloom.dvorak.inheritance import Inheritance
from cardloom.dvorak.linearization import ROOT, find_parents
from cardloom.dvorak.markup import as_plain, clean, nesting, one_line
from cardloom.dvorak.records import DddRecord, Reference

MIN_CONTRAST = 3
_CHOICES = {"plays-as": ("action", "thing", "rule"), "role": ("card", "category")}
_VALIDATED = {*COLOURS, *_CHOICES, "count"}
_TEXT_OF_COLOUR = {"title-colour": "name", "bar-text-colour": "", "text-colour": "text"}
_CSS_URL = re.compile(r"""url\((["']?)(.*)\1\)""", re.IGNORECASE)


def read_deck(
    text: str, file: str, read_import: ReadImport | None = None
) -> tuple[DvorakDeck | None, list[Problem]]:
    """Read a deck. If any problem is an error, there is no deck."""
    problems: list[Problem] = []
    budget = limits.WorkBudget()
    deck = None
    try:
        resolver = ImportResolver(read_import, budget, problems)
        resolver.add(text, file)
        # After broken syntax, records are missing that the author did write.
        if all(problem.code in ("V002", "V009") for problem in problems):
            records = resolver.records()
            if ROOT not in records:
                fix = "add `deck { name: My deck }`"
                raise ProblemError(Problem("V003", "there is no `deck` record", fix, Span(file, 1)))
            deck = _RecordReader(records, budget, problems).deck()
    except ProblemError as error:
        problems.append(error.problem)
    problems = sorted(dict.fromkeys(problems), key=lambda each: each.span or Span(""))
    return None if has_errors(problems) else deck, problems


class _RecordReader:
    def __init__(
        self, records: Mapping[str, DddRecord], budget: limits.WorkBudget, problems: list[Problem]
    ) -> None:
        self._records = records
        self._budget = budget
        self._problems = problems
        self._parents = find_parents(records, problems)
        self._inheritance = Inheritance(records, self._parents, budget)
        self._reported: set[tuple[str, Span]] = set()

    def deck(self) -> DvorakDeck:
        for settings in self._inheritance.own.values():
            for name, setting in settings.items():
                if not any(isinstance(part, Reference) for part in setting.parts):
                    self._validate(name, one_line(setting.literal), setting.span)
        categories = {ROOT, "action", "thing"}.union(*self._parents.values())
        cards, copies, layouts = [], 0, set()
        for tag, record in self._records.items():
            role = self._valid_value(tag, "role") or ("category" if tag in categories else "card")
            if role == "card":
                cards.append(card := self._card(tag))
                self._check_contrast(card)
                words = [card.category, *(card.attributes[name] for name in MARKUP)]
                self._budget.spend(card.count * sum(map(len, words)), record.span)
                if (copies := copies + card.count) > limits.MAX_CARDS:
                    message = f"the deck has over {limits.MAX_CARDS:,} cards"
                    raise limits.limit_error(message, "lower the counts", record.span)
                layouts.add(card.attributes["layout"])
                if len(layouts) > limits.MAX_LAYOUTS:
                    message = f"the deck has over {limits.MAX_LAYOUTS} layouts"
                    raise limits.limit_error(message, "let cards share them", card.place("layout"))
        root, settings = self._card(ROOT), self._inheritance.settings[ROOT]
        return DvorakDeck(
            title=as_plain(root.attributes["name"]) if "name" in settings else "",
            cards=tuple(cards),
            root=root,
            rules=self._markup(ROOT, "rules"),
            metadata={
                name: one_line(self._inheritance.value(ROOT, name))
                for name in settings
                if name in METADATA or name.startswith("x-")
            },
            records=tuple(self._records.values()),
        )

    def _card(self, tag: str) -> DvorakCard:
        settings = self._inheritance.settings[tag]
        colours, see_through = self._colours(tag)
        attributes = {
            **{name: self._markup(tag, name) for name in MARKUP},
            **{name: self._path(tag, name) for name in PICTURES},
            **colours,
            "layout": self._layout(tag),
            **{
                name: one_line(self._inheritance.value(tag, name))
                for name in settings
                if name.startswith("x-")
            },
        }
        parent = next(iter(self._parents[tag]), "")
        grandparent = next(iter(self._parents.get(parent, ())), "")
        if tag in self._inheritance.actions:
            default = "action"
        else:
            default = "rule" if parent == ROOT else "thing"
        return DvorakCard(
            tag=tag,
            attributes=attributes,
            see_through=see_through,
            category=parent and self._markup(parent, "name"),
            family=grandparent and self._markup(grandparent, "name"),
            count=int(self._valid_value(tag, "count") or 1),
            plays_as=self._valid_value(tag, "plays-as") or default,
            span=self._records[tag].span,
            places={name: setting.span for name, setting in settings.items()},
        )

    def _markup(self, tag: str, name: str) -> str:
        if name not in self._inheritance.settings[tag]:
            return self._as_written(tag) if name == "name" else ""
        value, span = self._inheritance.value(tag, name), self._inheritance.settings[tag][name].span
        tags = value.count("<")
        if tags > limits.MAX_TAGS:
            message = f"`{name}` has over {limits.MAX_TAGS:,} HTML tags"
            raise limits.limit_error(message, "use fewer", span)
        # An HTML parser's work grows with the square of the nesting.
        self._budget.spend(len(value) + tags * (limits.STEP_COST + tags), span)
        cleaned, removed = clean(value, span.file)
        self._budget.spend(len(cleaned), span)
        if nesting(cleaned) > limits.MAX_NESTING:
            message = f"the HTML of `{name}` is nested over {limits.MAX_NESTING} deep"
            raise limits.limit_error(message, "close its tags", span)
        if removed:
            listed = ", ".join(f"`<{each}>`" for each in removed)
            fix = "cards take formatting, lists, tables and `<img>`; write `&lt;` for a plain `<`"
            self._report("V009", f"{listed} was removed from `{name}`", fix, span)
        return cleaned

    def _as_written(self, tag: str) -> str:
        span = self._records[tag].span
        return span.source_line[span.column - 1 : span.column - 1 + span.length]

    def _path(self, tag: str, name: str) -> str:
        value = self._inheritance.value(tag, name).strip()
        if found := _CSS_URL.fullmatch(value):
            value = found[2].strip()
        if value.lower() in ("", "none"):
            return ""
        return resolve_relative(self._inheritance.settings[tag][name].span.file, value)

    def _layout(self, tag: str) -> str:
        word = one_line(self._inheritance.value(tag, "layout")).lower()
        if word.endswith(".goblin"):
            return self._path(tag, "layout")
        return word or DEFAULTS["layout"]

    def _colours(self, tag: str) -> tuple[dict[str, str], dict[str, str]]:
        opaque: dict[str, str] = {}
        see_through = {}
        for name, (default, under) in COLOURS.items():
            rgb, alpha = parse_css_color(self._valid_value(tag, name) or default) or CssColor(WHITE)
            opaque[name] = rgb if alpha == 1 else mix(opaque.get(under, WHITE), rgb, alpha)
            if alpha < 1:
                see_through[name] = f"{rgb}{round(alpha * 255):02x}"
        return opaque, see_through

    def _check_contrast(self, card: DvorakCard) -> None:
        values = card.attributes
        for name, words in _TEXT_OF_COLOUR.items():
            under = COLOURS[name][1]
            pictured = values[under.replace("colour", "picture")] or (
                under in card.see_through and values["card-background-picture"]
            )
            ratio = contrast(values[name], values[under])
            if ratio < MIN_CONTRAST and values.get(words, card.category) and not pictured:
                message = (
                    f"`{name}` {values[name]} on {values[under]} is hard to read: "
                    f"the contrast is {int(ratio * 10) / 10}:1"
                )
                fix = f"make one lighter or darker, to reach {MIN_CONTRAST}:1"
                spans = [card.places[each] for each in (name, under) if each in card.places]
                self._report("V008", message, fix, max(spans, default=card.span))

    def _valid_value(self, tag: str, name: str) -> str:
        """The value in lower case, or nothing if it is unset or bad."""
        setting = self._inheritance.settings[tag].get(name)
        value = one_line(self._inheritance.value(tag, name))
        return value.lower() if setting and self._validate(name, value, setting.span) else ""

    def _validate(self, name: str, value: str, span: Span) -> bool:
        if not value or name not in _VALIDATED:
            return True
        if name in COLOURS:
            if parse_css_color(value):
                return True
            kind, fix = "a colour", "write a CSS colour, like `navy`, `#006` or `rgb(0, 0, 102)`"
            if ("V004", span) not in self._reported and len(self._reported) < limits.MAX_PROBLEMS:
                is_hex = parse_css_color("#" + value)
                fix = f"write `#{value}`" if is_hex else did_you_mean(value, NAMED_COLORS, fix)
        elif name == "count":
            if re.fullmatch(r"\+?[0-9]{1,9}", value) and int(value) <= limits.MAX_COUNT:
                return True
            kind, fix = "a count", f"write a whole number from 0 to {limits.MAX_COUNT}"
        else:
            if value.lower() in _CHOICES[name]:
                return True
            kind = f"a choice for `{name}`"
            fix = "write " + " or ".join(f"`{each}`" for each in _CHOICES[name])
        self._report("V004", f"`{value[:60]}` is not {kind}", fix, span)
        return False

    def _report(self, code: str, message: str, fix: str, span: Span) -> None:
        if (code, span) not in self._reported:
            self._reported.add((code, span))
            self._problems.append(Problem(code, message, fix, span))
