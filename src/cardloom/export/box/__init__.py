"""A tuck box: its `net`, the `art` of its panels, and its `layout` on pages."""
