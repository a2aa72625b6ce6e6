"""Runs the tree of a card's sentences at a table.

Each class adds one job to the one before: `Zones`, `Queries`, `CurrentNumbers` and `Scores` only
read, so they serve a view too; `Chooser`, `Triggers`, `Actions` and `Interpreter` change a table.
An instance lasts for one move. All that lasts longer is plain data in the table's variables.
"""
