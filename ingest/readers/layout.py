"""Words with positions, as lines in reading order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from more_itertools import split_at, split_when

from ingest.languages import english_cvs
from ingest.parsing.cv.headings import NEW_COLUMN, opens_a_section
from ingest.parsing.cv.periods import POINT

WIDE_GAP = 0.9  # in heights of the letters; it is written as a tab
LEAST_ROWS = 3  # of a column
PROSE_ROWS, PROSE_WORDS = 6, 5  # rows with so many words show a column that has no heading
SIDEBAR_SHARE = 0.75  # of the other column's width, below which a column stands apart from the flow of the text
_GUTTERS_TRIED = 8


class Word(NamedTuple):
    """Also a letter, or several words that stand together."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


Row = list[Word]


class _Gutter(NamedTuple):
    """`sidebar` is 0 for the left column, 1 for the right, and None where the text flows from one to the other."""

    x: float
    sidebar: int | None


def reading_order(pages: Sequence[Sequence[Word]]) -> str:
    """The main column runs on over all pages, and a sidebar follows it."""
    main: list[Row] = []
    side: list[Row] = []
    gutter = None
    for words in pages:
        rows = _rows(words)
        own = _find_gutter(rows)
        goes_on = gutter is not None and not any(_crosses(row, gutter.x) for row in rows[2:-2])
        gutter = gutter if goes_on else own
        if gutter is None:
            main += rows
            continue
        band = _band(rows, gutter.x)
        columns = _columns(rows[band], gutter.x)
        if gutter.sidebar is not None:
            side += columns.pop(gutter.sidebar)
        main += [*rows[: band.start], *(row for column in columns for row in column), *rows[band.stop :]]
    texts = ["\n".join("\t".join(piece.text for piece in row) for row in column) for column in (main, side) if column]
    return f"\n{NEW_COLUMN}\n".join(texts)


def _rows(words: Sequence[Word]) -> list[Row]:
    """From the top. The words of a row are joined, except across a wide gap."""
    lines: list[Row] = []
    for word in sorted(words, key=lambda word: word.middle):
        if lines and word.middle - lines[-1][0].middle < min(word.height, lines[-1][0].height) / 2:
            lines[-1].append(word)
        else:
            lines.append([word])
    return [list(map(_joined, split_when(_in_order(line), _are_apart))) for line in lines]


def _in_order(line: Row) -> Row:
    """Some programs make bold text by printing it twice."""
    once = {(word.text, round(word.left / max(word.height, 1) * 3)): word for word in line}
    return sorted(once.values(), key=lambda word: word.left)


def _are_apart(before: Word, word: Word) -> bool:
    is_bullet = len(before.text) == 1 and not before.text.isalnum()
    return word.left - before.right > WIDE_GAP * min(before.height, word.height) and not is_bullet


def _joined(words: Row) -> Word:
    return words[0]._replace(text=" ".join(word.text for word in words), right=words[-1].right)


def _crosses(row: Row, x: float) -> bool:
    return any(piece.left < x < piece.right for piece in row)


def _band(rows: list[Row], x: float) -> slice:
    """The longest run of rows that leave the gutter free. A heading or a footer may lie across it."""
    runs = split_at(range(len(rows)), lambda at: _crosses(rows[at], x))
    longest = max(runs, key=len)
    return slice(longest[0], longest[-1] + 1) if longest else slice(0, 0)


def _columns(band: list[Row], x: float) -> list[list[Row]]:
    pieces = [piece for row in band for piece in row]
    return [_rows([piece for piece in pieces if (piece.left >= x) == is_right]) for is_right in (False, True)]


def _find_gutter(rows: list[Row]) -> _Gutter | None:
    starts = Counter(int(piece.left) - 1 for row in rows for piece in row)
    tried = [x for x, count in starts.most_common(_GUTTERS_TRIED) if count >= LEAST_ROWS]
    for x in sorted(tried, key=lambda x: (-len(rows[_band(rows, x)]), x)):
        columns = _columns(rows[_band(rows, x)], x)
        if all(map(_stands_alone, columns)) and not _is_a_margin(columns[0]):
            widths = [max(row[-1].right for row in rows) - min(row[0].left for row in rows) for rows in columns]
            is_uneven = min(widths) < SIDEBAR_SHARE * max(widths)
            return _Gutter(x, widths.index(min(widths)) if is_uneven else None)
    return None


def _is_a_margin(column: list[Row]) -> bool:
    """Dates or labels there are no column: they belong to the text beside them."""
    texts = [row[0].text for row in column if not opens_a_section(row[0].text)]
    is_labelled = any(english_cvs.TITLE_LABEL.fullmatch(f"{text}:") for text in texts)
    return is_labelled or 2 * sum(bool(POINT.search(text)) for text in texts) >= len(texts)


def _stands_alone(column: list[Row]) -> bool:
    texts = [row[0].text for row in column]
    headings = sum(map(opens_a_section, texts))
    is_prose = sum(text.count(" ") + 1 >= PROSE_WORDS for text in texts) >= max(PROSE_ROWS, 0.6 * len(texts))
    return is_prose or (headings > 0 and len(texts) >= max(LEAST_ROWS, 2 * headings))
