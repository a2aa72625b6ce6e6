"""Fonts, shaping and wrapping."""
