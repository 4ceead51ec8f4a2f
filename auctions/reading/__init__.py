"""From bytes to entries: a reader for each format. Nothing here judges an auction."""
