"""Reading files: a reader for each format finds entries, and they are judged in batches."""
