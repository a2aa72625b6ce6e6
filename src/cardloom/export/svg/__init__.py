"""Drawings as SVG that needs no font and no other file."""

from cardloom.export.svg.document import svg_document, write_svg

__all__ = ["svg_document", "write_svg"]
