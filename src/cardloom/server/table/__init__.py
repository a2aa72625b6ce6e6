"""The browser table: its routes, the messages of its socket, and its rooms."""
