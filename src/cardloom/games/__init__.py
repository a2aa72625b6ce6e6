"""The games that ship with cardloom."""
