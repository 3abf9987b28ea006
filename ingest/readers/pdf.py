"""The words of a PDF, with their positions."""

import ctypes
import statistics
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, NamedTuple

from more_itertools import split_when

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.readers.layout import Word, reading_order

# In heights of the letters
SPACE = 0.09  # beyond the usual gap between the letters of a line
SPACED_OUT = 0.06  # a usual gap this wide is a heading's letter spacing
SAME_LINE = 0.5
STAMP_WORDS = 30  # on a page that is one picture, so few words are only the scanner's stamp
PICTURE_SHARE = 0.6
_LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's marks
_pdfium = threading.Lock()  # PDFium is not thread-safe


class _Letter(NamedTuple):
    """A space before it is the file's own, or PDFium's guess."""

    box: Word
    after_space: bool
    after_guess: bool


@contextmanager
def opened(name: str, content: bytes) -> Iterator[Any]:
    import pypdfium2

    with _pdfium:
        try:
            pdf = pypdfium2.PdfDocument(content)
            try:
                if len(pdf) > limits.MAX_PAGES:
                    raise InputError(f"{name}: the file has more than the limit of {limits.MAX_PAGES} pages.")
                yield pdf
            finally:
                pdf.close()
        except pypdfium2.PdfiumError as error:
            raise InputError(f"{name}: the PDF is damaged or needs a password.") from error


def pdf_text(name: str, content: bytes) -> str:
    pages, characters = [], 0
    with opened(name, content) as pdf:
        for page in pdf:
            text = page.get_textpage()
            characters += text.count_chars()
            if characters > 2 * limits.MAX_TEXT_CHARACTERS:
                raise InputError(
                    f"{name}: the text is longer than the limit of {limits.MAX_TEXT_CHARACTERS:,} characters."
                )
            words = [word for run in split_when(_letters(page, text), _starts_anew) for word in _words(run)]
            if len(words) > STAMP_WORDS or not _is_a_picture(page):
                pages.append(words)
    return reading_order(pages)


def _is_a_picture(page: Any) -> bool:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    bounds = (picture.get_bounds() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area >= PICTURE_SHARE * page.get_width() * page.get_height())


def _letters(page: Any, text: Any) -> Iterator[_Letter]:
    """Those that lie on the page, in the file's order. Positions count from the top left, as the page is shown."""
    from pypdfium2 import raw

    box, handle = raw.FS_RECTF(), text.raw
    page_left, page_bottom, page_right, page_top = page.get_bbox()
    turn, after_space, after_guess = page.get_rotation(), False, False
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        letter = chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else " "
        if letter.isspace():
            is_guess = raw.FPDFText_IsGenerated(handle, index) == 1
            after_space, after_guess = after_space or not is_guess, after_guess or is_guess
            continue
        raw.FPDFText_GetLooseCharBox(handle, index, ctypes.byref(box))
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        if right > page_left and left < page_right and top > page_bottom and bottom < page_top:
            edges = left, -top, right, -bottom
            for _ in range(turn // 90):
                edges = -edges[3], edges[0], -edges[1], edges[2]
            yield _Letter(Word("-" if letter in _LINE_END_HYPHENS else letter, *edges), after_space, after_guess)
        after_space = after_guess = False


def _starts_anew(before: _Letter, letter: _Letter) -> bool:
    height = max(before.box.height, letter.box.height)
    return abs(letter.box.middle - before.box.middle) > SAME_LINE * height or not (
        before.box.left - height / 2 <= letter.box.left <= before.box.right + 2 * height
    )


def _words(run: list[_Letter]) -> Iterator[Word]:
    """PDFium's own spaces are not enough: it misses those of tightly set text, and puts some in spaced-out text."""

    def gap(before: _Letter, letter: _Letter) -> float:
        return (letter.box.left - before.box.right) / max(before.box.height, 1)

    gaps = [gap(before, letter) for before, letter in pairwise(run) if not letter.after_space]
    usual = statistics.median_low(gaps) if len(gaps) > 3 else 0.0

    def is_between_words(before: _Letter, letter: _Letter) -> bool:
        if letter.after_space or (letter.after_guess and usual < SPACED_OUT):
            return True
        return gap(before, letter) > max(usual, 0) + SPACE

    for letters in split_when(run, is_between_words):
        first, last = letters[0].box, letters[-1].box
        yield first._replace(text="".join(letter.box.text for letter in letters), right=last.right)
