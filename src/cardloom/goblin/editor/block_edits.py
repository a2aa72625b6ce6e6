"""Edits that add, copy, move and remove whole blocks of a template."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from cardloom.goblin.editor.script_text import (
    ScriptEditError,
    ScriptFile,
    ScriptFiles,
    TextEdit,
    string_literal,
)
from cardloom.goblin.editor.tracing import FaceTrace, Traced
from cardloom.goblin.syntax import tree
from cardloom.goblin.syntax.lexer import KEYWORDS
from cardloom.goblin.syntax.parser import RESERVED


class BlockEdit(NamedTuple):
    edits: list[TextEdit]
    placed: list[tuple[TextEdit, int]]
    """Each insertion that holds a node, and how many of its lines come before the node."""

    def places(self, files: ScriptFiles) -> list[tuple[str, int]]:
        """The file and the line of each inserted node, once the edits are made."""
        places = []
        for insertion, skipped in self.placed:
            text = files.texts[insertion.file]
            line = text.count("\n", 0, insertion.start) + 2 + skipped
            for edit in set(self.edits):
                if edit.file == insertion.file and edit.start < insertion.start:
                    line += edit.text.count("\n") - text.count("\n", edit.start, edit.end)
            places.append((insertion.file, line))
        return places


def duplicate(files: ScriptFiles, nodes: Sequence[Traced]) -> BlockEdit:
    edits = []
    for node in _outermost(nodes):
        file, first, last = _block(files, node)
        edits.append(file.inserting(last, file.lines[first - 1 : last]))
    return BlockEdit(edits, [(edit, 0) for edit in edits])


def delete(files: ScriptFiles, nodes: Sequence[Traced]) -> BlockEdit:
    """An `If` or a `Repeat` that would be left empty goes too."""
    doomed = {node.span: node for node in nodes}
    for node in nodes:
        for parent in node.ancestors():
            if not isinstance(parent.node, tree.If | tree.Repeat):
                break
            body = parent.node.body + getattr(parent.node, "otherwise", ())
            if sum(each.span in doomed for each in _distinct(parent.children)) < len(body):
                break
            doomed[parent.span] = parent
    blocks = [_block(files, node) for node in _outermost(list(doomed.values()))]
    return BlockEdit([file.deleting(first, last) for file, first, last in blocks], [])


def reorder(files: ScriptFiles, node: Traced, target: Traced, *, in_front: bool) -> BlockEdit:
    """Move a block, with the comments over it, to just after or before another."""
    if any(each.span == node.span for each in (target, *target.ancestors())):
        raise ScriptEditError("a layer cannot go inside itself")
    file, head, last = _block(files, node)
    first = _with_comments(file, head)
    to, target_head, target_last = _block(files, target)
    after = target_last if in_front else _with_comments(to, target_head) - 1
    old, new = file.margin(head), to.margin(target_head)
    lines = [
        new + line.removeprefix(old).replace(file.indent, to.indent, _depth(line, old, file))
        if line.strip()
        else line
        for line in file.lines[first - 1 : last]
    ]
    insertion = to.inserting(after, lines)
    return BlockEdit([insertion, file.deleting(first, last)], [(insertion, head - first)])


def wrap(files: ScriptFiles, nodes: Sequence[Traced], head: str, *settings: str) -> BlockEdit:
    """Put blocks under a new heading, in this order, where the last of them stands."""
    if not nodes:
        raise ScriptEditError("choose the layers to group first")
    nodes = _outermost(nodes)
    blocks = [_block(files, node) for node in nodes]
    file, line, _ = max(blocks, key=lambda block: block[1])
    margin = file.margin(line)
    is_level = all(other is file and file.margin(first) == margin for other, first, _ in blocks)
    if len({node.parent and node.parent.id for node in nodes}) > 1 or not is_level:
        raise ScriptEditError("these are in different folders; in Layers, choose ones side by side")
    ranges = [(_with_comments(file, first), last) for _, first, last in blocks]
    lines = [
        margin + file.indent + each.removeprefix(margin) if each.strip() else each
        for first, last in ranges
        for each in file.lines[first - 1 : last]
    ]
    heading = [margin + head, *(margin + file.indent + each for each in settings)]
    insertion = file.inserting(_with_comments(file, line) - 1, heading + lines)
    return BlockEdit([insertion, *(file.deleting(*each) for each in ranges)], [(insertion, 0)])


def add(files: ScriptFiles, trace: FaceTrace, head: str, settings: Sequence[str]) -> BlockEdit:
    """Put a shape in front of all others. A deck that has no back is given a template for one."""
    if trace.call:
        span = trace.symbols.templates[trace.call.name.text].name.span
        file = files.at(span)
        margin = file.inner_margin(span.line)
        lines = [margin + head, *(margin + file.indent + each for each in settings)]
        insertion = file.inserting(file.last_line(span.line), lines)
        return BlockEdit([insertion], [(insertion, 0)])
    card = trace.plan.name
    file, name = files.at(card.span), _unused(f"{card.text}Back", trace.symbols.blocks)
    lines = [f"{file.inner_margin(card.span.line)}Back: {name}", "", f"Template: {name}"]
    lines += [file.indent + head, *(file.indent * 2 + each for each in settings)]
    insertion = file.inserting(file.last_line(card.span.line), lines)
    return BlockEdit([insertion], [(insertion, 3)])


def declare_column(files: ScriptFiles, trace: FaceTrace, heading: str) -> tuple[str, TextEdit]:
    """The name for a column that the script does not read yet, and the line that declares it."""
    plain = unicodedata.normalize("NFKD", heading).encode("ascii", "ignore").decode()
    word = "_".join(re.findall("[a-z0-9]+", plain.lower())).lstrip("0123456789_") or "field"
    taken = {*trace.card_site.scope, *trace.symbols.columns[trace.plan.sheet], *KEYWORDS, *RESERVED}
    name = _unused(word, taken)
    span = trace.symbols.blocks[trace.plan.sheet].name.span
    file = files.at(span)
    quoted = string_literal(" ".join(heading.split()))
    line = f"column {name}: Text" + ("" if name == heading else f" from {quoted}")
    return name, file.inserting(file.last_line(span.line), [file.inner_margin(span.line) + line])


def _unused(word: str, taken: Collection[str]) -> str:
    names = (word if number == 1 else f"{word}{number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _block(files: ScriptFiles, traced: Traced) -> tuple[ScriptFile, int, int]:
    """Its file, and its first and last lines. An `If` includes its `Else`."""
    file, first = files.at(traced.span), traced.span.line
    last = file.last_line(first)
    following = min((line for line in file.statements if line > last), default=0)
    if isinstance(traced.node, tree.If) and following:
        is_beside = file.margin(following) == file.margin(first)
        if is_beside and file.statements[following].starts("Else", ":"):
            last = file.last_line(following)
    return file, first, last


def _with_comments(file: ScriptFile, line: int) -> int:
    while file.lines[line - 2].startswith(file.margin(line) + "#"):
        line -= 1
    return line


def _depth(line: str, margin: str, file: ScriptFile) -> int:
    inner = line.removeprefix(margin)
    return (len(inner) - len(inner.lstrip(" \t"))) // len(file.indent)


def _distinct(nodes: Sequence[Traced]) -> list[Traced]:
    return list({node.span: node for node in nodes}.values())


def _outermost(nodes: Sequence[Traced]) -> list[Traced]:
    """Those that are not within another, each line once."""
    spans = {node.span for node in nodes}
    return _distinct([n for n in nodes if not any(each.span in spans for each in n.ancestors())])
