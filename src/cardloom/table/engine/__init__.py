"""What changes the state: `Table`, its stacks, and the rules of a `Game`."""
