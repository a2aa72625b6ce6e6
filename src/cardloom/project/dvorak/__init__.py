"""A `.ddd` file as a project: its cards become rows, and Goblin layouts draw them."""
