"""The part of a text that is kept as evidence."""

from ingest.parsing.redaction import GAP


def excerpt(text: str, start: int, length: int) -> str:
    """Whole words from about `start`, with a mark at each cut. A text that is short enough stays as it is."""
    if len(text) <= length:
        return text
    start = max(0, min(start, len(text) - length))
    words = text[start : start + length].split()
    if start:
        words[0] = GAP
    if start + length < len(text):
        words[-1] = GAP
    return " ".join(words)
