"""Reading files: a module for each format finds entries, and `judging` makes them records."""
