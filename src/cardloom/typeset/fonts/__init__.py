"""Font files, families, fallback and shaping of single words."""
