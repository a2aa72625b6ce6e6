"""Downloads, their cache, and sheets that live at a web address."""
