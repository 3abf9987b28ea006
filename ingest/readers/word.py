"""The text of a DOCX, as a reader sees it."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.parsing.cv.headings import NEW_COLUMN, opens_a_section
from ingest.readers import files

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a text box, once more
_UNSEEN = (_FALLBACK, f"{W}del", f"{W}moveFrom")
_OFF = ("0", "false", "off")


def opened(name: str, content: bytes) -> Any:
    import docx

    try:
        files.check_unpacked(name, zipfile.ZipFile(io.BytesIO(content)), 5 * limits.MAX_DOCUMENT_BYTES)
        return docx.Document(io.BytesIO(content))
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise InputError(f"{name}: the file is damaged, needs a password, or is not a DOCX.") from error


def docx_text(name: str, content: bytes) -> str:
    """The headers, the body, and then what stands apart from it: sidebars and footers."""
    document = opened(name, content)
    reader = _Reader(document.styles.element)
    parts: dict[str, list[str]] = {"header": [], "footer": []}
    for section in document.sections:
        is_shown = {
            "first_page_": section.different_first_page_header_footer,
            "": True,
            "even_page_": document.settings.odd_and_even_pages_header_footer,
        }
        for kind, lines in parts.items():
            shown = (getattr(section, pages + kind) for pages in is_shown if is_shown[pages])
            lines += [line for part in shown if not part.is_linked_to_previous for line in reader.lines(part._element)]
    body = [*dict.fromkeys(parts["header"]), *reader.lines(document.element.body)]
    columns = [body, *reader.sidebars, list(dict.fromkeys(parts["footer"]))]
    return f"\n{NEW_COLUMN}\n".join("\n".join(lines) for lines in columns if any(lines))


def _nearest(element: Any, *tags: str) -> Iterator[Any]:
    """Its descendants with these tags, through content controls, links and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _nearest(child, *tags)


class _Reader:
    def __init__(self, styles: Any) -> None:
        self.sidebars: list[list[str]] = []
        self._hidden_styles = {style.get(f"{W}styleId") for style in styles if _vanishes(style)}

    def lines(self, container: Any) -> list[str]:
        lines = []
        for block in _nearest(container, f"{W}p", f"{W}tr"):
            lines += self._paragraph(block) if block.tag == f"{W}p" else self._row(block)
        return lines

    def _paragraph(self, paragraph: Any) -> list[str]:
        runs = list(_nearest(paragraph, f"{W}r"))
        text = "".join(run.text for run in runs if not self._is_hidden(run, paragraph))
        is_listed = paragraph.find(f"{W}pPr/{W}numPr") is not None
        lines = [f"• {text}" if is_listed and text.strip() else text]
        boxes = [self.lines(box) for run in runs for box in _nearest(run, f"{W}txbxContent")]
        self.sidebars += [box for box in boxes if _is_a_column(box)]
        return lines + [line for box in boxes if not _is_a_column(box) for line in box]

    def _is_hidden(self, run: Any, paragraph: Any) -> bool:
        if (own := _vanishes(run)) is not None:
            return own
        styles = (run.find(f"{W}rPr/{W}rStyle"), paragraph.find(f"{W}pPr/{W}pStyle"))
        return any(style is not None and style.get(f"{W}val") in self._hidden_styles for style in styles)

    def _row(self, row: Any) -> list[str]:
        """Cells that have headings of their own are columns. Otherwise their first lines stand side by side."""
        cells = [[line for line in self.lines(cell) if line.strip()] for cell in _nearest(row, f"{W}tc")]
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and all(map(_is_a_column, cells)):
            main = max(cells, key=lambda cell: sum(map(len, cell)))
            self.sidebars += [cell for cell in cells if cell is not main]
            return main
        if any(len(cell) > 1 for cell in cells[:-1]):
            return [line for cell in cells for line in cell]
        return ["\t".join(cell[0] for cell in cells), *(cells[-1][1:] if cells else ())]


def _vanishes(element: Any) -> bool | None:
    mark = element.find(f"{W}rPr/{W}vanish")
    return None if mark is None else mark.get(f"{W}val") not in _OFF


def _is_a_column(lines: list[str]) -> bool:
    return len(lines) > 2 and any(map(opens_a_section, lines))
