"""Projects and exporters joined: what `import cardloom` offers, and the commands use."""
