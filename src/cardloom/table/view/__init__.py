"""What one seat may know of the state."""
