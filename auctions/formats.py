"""What a file's name says about its format and compression."""

from os.path import splitext

COMPRESSIONS = {".gz": "gz", ".zst": "zst", ".bz2": "bz2", ".xz": "xz"}
EXTENSIONS = {
    ".txt": "text",
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".pbn": "pbn",
    ".lin": "lin",
    ".npy": "npy",
}
READABLE = ("text", "csv", "tsv", "jsonl", "pbn", "lin")
WRITABLE = ("text", "csv", "jsonl", "pbn", "npy")


def split_name(path: str) -> tuple[str, str]:
    """The stem and the extension, which for `a.csv.gz` is `.csv.gz`."""
    stem, extension = splitext(path)
    if extension.lower() in COMPRESSIONS:
        stem, inner = splitext(stem)
        extension = inner + extension
    return stem, extension


def compression_of(path: str) -> str | None:
    return COMPRESSIONS.get(splitext(path)[1].lower())


def format_of(path: str) -> str | None:
    stem = splitext(path)[0] if compression_of(path) else path
    return EXTENSIONS.get(splitext(stem)[1].lower())
