"""`cardloom.toml`."""
