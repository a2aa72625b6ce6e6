"""Text to a syntax tree: the lexer, the parsers and includes."""
