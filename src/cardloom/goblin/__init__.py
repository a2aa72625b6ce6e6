"""Goblin script and rows to decks.

`syntax` reads the text; `check` compiles it to the closures of `eval`; `generate` runs those over
the rows.
"""

from cardloom.goblin.check.script import Script, cell_extensions, compile_script
from cardloom.goblin.generate.decks import Generated, generate
from cardloom.goblin.inputs import Names, ScriptOptions, Source

__all__ = [
    "Generated",
    "Names",
    "Script",
    "ScriptOptions",
    "Source",
    "cell_extensions",
    "compile_script",
    "generate",
]
