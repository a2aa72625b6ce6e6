"""The page that `ddd2html` writes: real HTML cards in the classic layout, and no script."""
