"""Plain text out of HTML and Markdown."""

import html
import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLOCKS = ["p", "div", "li", "br", "tr", "td", "th", "ul", "ol", "section", *(f"h{n}" for n in range(1, 7))]
_MARKUP = re.compile(rf"</?(?:{'|'.join(_BLOCKS)}|b|i|a|em|strong|span|script|style)\b[^<>]*>", re.I)
_MARKDOWN = re.compile(r"(?m)\\[-+#*_.&()\[\]]|\*\*\w[^*\n]{0,200}\*\*|^#{1,6} \w|\]\(http")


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
def _markdown() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["escape", "emphasis", "link", "backticks"])
