"""The children of a Miniature, which are the shapes of another card."""

from __future__ import annotations

from cardloom.deck.shapes import Miniature, Shape
from cardloom.goblin.check.choices import word_code
from cardloom.goblin.check.scopes import Site
from cardloom.goblin.check.shapes import ShapeContext
from cardloom.goblin.eval.code import constant
from cardloom.goblin.eval.runtime import Frame, LookupFailedError, Paint
from cardloom.goblin.eval.values import TEXT
from cardloom.goblin.syntax import tree


def shown_card(node: tree.Draw, site: Site, context: ShapeContext) -> Paint:
    expressions, span = context.expressions, node.name.span
    expressions.lookups.reads_decks = True
    key = deck = constant(TEXT, "")
    side = constant(TEXT, Miniature.side)
    for setting in node.settings:
        own = context.site if setting.from_style else site
        if setting.name.text == "key":
            key, span = expressions.text(setting.value, own, "`key`"), setting.value.span
        elif setting.name.text == "side":
            side = word_code(setting, {"front": "front", "back": "back"}, own, expressions)
        elif setting.name.text == "deck":
            deck = expressions.text(setting.value, own, "`deck`")
            if deck.is_constant and deck.value:
                name = tree.Name(setting.value.span, str(deck.value))
                expressions.symbols.find(name, tree.CardBlock, site.report)

    def paint(frame: Frame, painted: list[Shape]) -> None:
        wanted = str(deck.run(frame)) or frame.deck, str(key.run(frame)), side.run(frame)
        try:
            painted += frame.others.face(*wanted, frame)
        except LookupFailedError as error:
            raise error.at(span, key.inputs) from None

    return paint
