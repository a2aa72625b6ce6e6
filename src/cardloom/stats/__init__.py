"""What a deck's cells show without any rules: counts, curves and the odds of a draw."""
