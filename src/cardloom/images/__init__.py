"""Cards as images for a screen: the table, the studio and the playtest report."""
