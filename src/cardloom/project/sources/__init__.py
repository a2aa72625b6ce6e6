"""A project's script, sheets, art and fonts, gathered from its folder."""
