"""Text out of PDF, DOCX and text files, and out of CVs in JSON and XML."""

from pathlib import Path

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.parsing.cv.headings import NEW_COLUMN
from ingest.readers import files, pdf, resumes, word
from ingest.readers.rich_text import plain_text

SUFFIXES = (".pdf", ".docx", ".txt", ".text", ".md")


def read_document(path: Path) -> str:
    return document_text(str(path), document_bytes(path))


def document_bytes(path: Path) -> bytes:
    files.check_size(path, limits.MAX_DOCUMENT_BYTES)
    return path.read_bytes()


def document_text(name: str, content: bytes) -> str:
    """The text of a document. `name` gives its type, and appears in errors."""
    suffix = Path(name).suffix.lower()
    if suffix not in (*SUFFIXES, *resumes.SUFFIXES):
        raise InputError(f"{name}: this type of file cannot be read. Save it as PDF, DOCX or TXT.")
    if suffix == ".pdf":
        text = pdf.pdf_text(name, content)
    elif suffix == ".docx":
        text = word.docx_text(name, content)
    elif suffix in resumes.SUFFIXES:
        text = plain_text(resumes.resume_text(name, files.decode(content)))
    else:
        text = files.decode(content)
    if not text.strip():
        scan = " It is probably a scan with no text layer: run OCR on it first." if suffix == ".pdf" else ""
        raise InputError(f"{name}: the file has no text.{scan}")
    if text.count("\0") > len(text) // 20:
        raise InputError(f"{name}: the file is not text. Save it as PDF, DOCX or UTF-8 text.")
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        raise InputError(f"{name}: the text is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters.")
    columns = text.replace("\0", "").split(f"\n{NEW_COLUMN}\n")
    return f"\n{NEW_COLUMN}\n".join("\n".join(column.splitlines()) for column in columns)
