"""The games that ship with cardloom, written on the public table API alone."""
