"""File formats, read into blocks of prose that map back to the source."""
