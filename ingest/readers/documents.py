"""Text out of PDF, DOCX and text files, and out of HTML."""

import html
import io
import re
import threading
import zipfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.readers import files

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUFFIXES = (".pdf", ".docx", ".txt", ".text", ".md")
_BLOCKS = ["p", "div", "li", "br", "tr", "td", "th", "ul", "ol", "section", *(f"h{n}" for n in range(1, 7))]
_MARKUP = re.compile(rf"</?(?:{'|'.join(_BLOCKS)}|b|i|a|em|strong|span|script|style)\b[^<>]*>", re.I)
_MARKDOWN = re.compile(r"(?m)\\[-+#*_.&()\[\]]|\*\*\w[^*\n]{0,200}\*\*|^#{1,6} \w|\]\(http")
_pdfium = threading.Lock()  # PDFium is not thread-safe


def read_document(path: Path) -> str:
    return document_text(str(path), document_bytes(path))


def document_bytes(path: Path) -> bytes:
    files.check_size(path, limits.MAX_DOCUMENT_BYTES)
    return path.read_bytes()


def document_text(name: str, content: bytes) -> str:
    """The text of a document. `name` gives its type, and appears in errors."""
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        raise InputError(f"{name}: this type of file cannot be read. Save it as PDF, DOCX or TXT.")
    if suffix == ".pdf":
        text = _pdf(name, content)
    elif suffix == ".docx":
        text = _docx(name, content)
    else:
        text = files.decode(content)
    if not text.strip():
        scan = " It is probably a scan with no text layer: run OCR on it first." if suffix == ".pdf" else ""
        raise InputError(f"{name}: the file has no text.{scan}")
    if text.count("\0") > len(text) // 20:
        raise InputError(f"{name}: the file is not text. Save it as PDF, DOCX or UTF-8 text.")
    if len(text) > limits.MAX_TEXT_CHARACTERS:
        raise InputError(f"{name}: the text is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters.")
    return "\n".join(text.replace("\0", "").splitlines())


def _pdf(name: str, content: bytes) -> str:
    import pypdfium2

    with _pdfium:
        try:
            pdf = pypdfium2.PdfDocument(content)
            try:
                if len(pdf) > limits.MAX_PAGES:
                    raise InputError(f"{name}: the file has more than the limit of {limits.MAX_PAGES} pages.")
                text = "\n".join(page.get_textpage().get_text_bounded() for page in pdf)
            finally:
                pdf.close()
        except pypdfium2.PdfiumError as error:
            raise InputError(f"{name}: the PDF is damaged or needs a password.") from error
    return re.sub("[\x00\x02\ufffe]", "", text)  # PDFium's marks for a hyphen at the end of a line


def _docx(name: str, content: bytes) -> str:
    import docx
    from docx.oxml.ns import qn

    try:
        files.check_unpacked(name, zipfile.ZipFile(io.BytesIO(content)), 5 * limits.MAX_DOCUMENT_BYTES)
        document = docx.Document(io.BytesIO(content))
        headers = [section.header._element for section in document.sections if not section.header.is_linked_to_previous]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{name}: the file is damaged, needs a password, or is not a DOCX.") from error
    # Walking the XML reaches tables, text boxes, content controls and tracked insertions too, in reading order.
    paragraphs = (p for root in (*headers, document.element.body) for p in root.iter(qn("w:p")))
    return "\n".join(
        "".join(run.text for run in p.iter(qn("w:r")) if next(run.iterancestors(qn("w:p"))) is p) for p in paragraphs
    )


def as_html(text: str) -> str:
    """Feeds often escape their HTML once more."""
    return html.unescape(text) if "&lt;" in text and not _MARKUP.search(text) else text


def plain_text(text: str) -> str:
    """Text that may hold HTML, as text."""
    if not _MARKUP.search(text):
        text = html.unescape(text) if ";" in text else text
        if not _MARKUP.search(text):
            return text
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(re.sub(rf"(?i)(</?(?:{'|'.join(_BLOCKS)})\b[^<>]*>)", r"\n\1", text), "html.parser")
    return soup.get_text()


def without_markdown(text: str) -> str:
    """Each line without its emphasis, heading marks, link addresses and escapes."""
    if not _MARKDOWN.search(text):
        return text
    lines = []
    for line in re.sub(r"\\\\(?=[^\w\s])", r"\\", text).splitlines():  # JobSpy's CSV doubles each backslash
        (inline,) = _markdown().parseInline(re.sub(r"^ *#{1,6} +|^[-=]{3,}$", "", line))
        lines.append("".join(token.content for token in inline.children or ()))
    return "\n".join(lines)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["escape", "emphasis", "link", "backticks"])
