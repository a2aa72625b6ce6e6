"""Each `SourceFormat`: how its sources become decks."""
