"""Cards as images for the page."""
