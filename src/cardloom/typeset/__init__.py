"""A card face to a drawing: placed glyphs, paths and pictures."""
