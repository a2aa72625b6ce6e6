"""Rewrites an SVG as plain, self-contained markup, which Typst and a browser draw alike."""
