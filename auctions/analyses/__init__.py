"""Jobs that sum up an archive."""
