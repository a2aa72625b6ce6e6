"""CMYK PDF/X. Only a build for a press imports this package."""
