"""The card as a canvas: its shapes for the page, and the page's gestures as edits of the script."""
