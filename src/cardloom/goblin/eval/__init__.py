"""What checked code runs on: values, closures and the limits on their work."""
