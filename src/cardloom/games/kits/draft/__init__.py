"""The `draft` kit."""
