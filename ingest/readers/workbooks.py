"""The visible sheets of a workbook, as rows of cells."""

import warnings
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cypher.core import limits
from cypher.core.errors import InputError
from ingest.readers import files

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
NumberedRow = tuple[int, Sequence[Any]]


def read_sheets(path: Path) -> dict[str, list[NumberedRow]]:
    """Only rows that are not empty."""
    is_zip = zipfile.is_zipfile(path)
    try:
        if is_zip:
            with zipfile.ZipFile(path) as archive:
                files.check_unpacked(str(path), archive, 2 * limits.MAX_TABLE_BYTES)
        return _excel(path) if is_zip and path.suffix.lower() in SUFFIXES[:2] else _others(path)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes its parsers raise
        raise InputError(f"{path}: the spreadsheet is damaged or needs a password.") from error


def _excel(path: Path) -> dict[str, list[NumberedRow]]:
    """calamine would hold every cell up to the last one with a value, and one stray cell can be a million rows down."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    def cells(row: Sequence[Any]) -> Sequence[Any]:
        return _trimmed([unescape(cell) if isinstance(cell, str) else cell for cell in row])

    sheets = {}
    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()
                rows = ((number, cells(row)) for number, row in enumerate(sheet.iter_rows(values_only=True), 1) if row)
                sheets[sheet.title] = [(number, row) for number, row in rows if row]
    return sheets


def _others(path: Path) -> dict[str, list[NumberedRow]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_path(path)
    sheets = {}
    for sheet in book.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible:
            rows = enumerate(map(_trimmed, book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)), 1)
            sheets[sheet.name] = [(number, cells) for number, cells in rows if cells]
    return sheets


def _trimmed(row: Sequence[Any]) -> Sequence[Any]:
    cells = ["" if cell is None else cell for cell in row]
    while cells and not str(cells[-1]).strip():
        cells.pop()
    return cells
