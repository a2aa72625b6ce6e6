"""`cardloom import`: other files to a new project."""
