"""Finding, reading and writing files on this machine."""
