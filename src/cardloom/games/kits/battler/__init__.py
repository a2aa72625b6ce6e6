"""The `battler` kit."""
