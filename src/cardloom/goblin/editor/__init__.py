"""Help for an editor: completion, renaming and incremental evaluation."""
