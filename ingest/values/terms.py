"""Whether work is remote, its type, and whether a job is still open."""

import re

from ingest.languages import english


def employment_type(text: str) -> str | None:
    text = " ".join(text[:100].lower().split())
    return next((name for name, pattern in english.EMPLOYMENT_TYPES.items() if re.search(pattern, text)), None)


def is_remote(remote: str, location: str) -> bool | None:
    """From a record's cells of those names. None where neither says."""
    if english.REMOTE_NO.fullmatch(remote):
        return False
    if english.REMOTE_YES.fullmatch(remote) or english.SAYS_REMOTE.search(f"{remote} {location[:300]}"):
        return True
    return None


def is_open(status: str) -> bool:
    return not english.CLOSED.search(status)
