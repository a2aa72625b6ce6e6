"""A project as one `.cardgoblin.json` file."""
