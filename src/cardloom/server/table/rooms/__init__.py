"""The lobby, its rooms, the people in them, and their store."""
