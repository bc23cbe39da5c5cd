"""The limits on a table's size. A workbook's is found without making room for its cells."""

import math
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from xml.parsers import expat

from ..errors import PersonalityError

_MOST_UNPACKED = 2 * 2**30  # bytes
_CELLS_A_MEGABYTE = 500_000  # as many as a CSV file holds, so that compression gets nothing past a limit
_SMALL = 2_000_000  # cells; an area that is quickly read, however empty
_LEAST_FILLED = 0.02  # share of a larger area
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>(?!</)""")

_Size = tuple[int, int, int]  # rows, columns and filled cells


def check_cells(path: Path, megabytes: int, rows: int, columns: int, filled: float = math.inf) -> None:
    if (area := rows * columns) > _SMALL and filled < _LEAST_FILLED * area:
        from openpyxl.utils import get_column_letter

        raise PersonalityError(
            f"{path}: a sheet is almost empty but reaches to row {rows} and column "
            f"{get_column_letter(min(columns, 16384))}. Delete the stray cell that lies far from the table "
            "(Ctrl+End finds it), or save the table as CSV."
        )
    if area > (limit := megabytes * _CELLS_A_MEGABYTE):
        raise PersonalityError(f"{path} has {rows:,} rows of {columns:,} columns. The limit is {limit:,} cells.")


def sheet_sizes(path: Path) -> Iterator[_Size]:
    """Of an .xlsx or .ods file. Other kinds have none."""
    if not zipfile.is_zipfile(path):
        return
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
                raise PersonalityError(f"{path} unpacks to over {_MOST_UNPACKED // 2**30} GB. Save the table as CSV.")
            for name in archive.namelist():
                with archive.open(name) as member:
                    if name == "content.xml":
                        yield from _open_document(member)
                    elif re.search(r"worksheets/[^/]+$", name, re.IGNORECASE):
                        yield _excel(member)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, EOFError) as error:
        raise PersonalityError(f"{path} cannot be read as a spreadsheet: {error}") from error


def _excel(sheet: IO[bytes]) -> _Size:
    from openpyxl.utils import column_index_from_string

    rows = columns = filled = 0
    rest = b""
    while chunk := sheet.read(2**22):
        text = rest + chunk
        rest = text[-200:]  # a tag may lie across two chunks
        if cells := _FILLED_CELL.findall(text):
            rows = max(rows, *map(int, {number for _, number in cells}))
            columns = max(columns, *(column_index_from_string(name.decode()) for name in {name for name, _ in cells}))
            filled += len(cells)
    return rows, columns, filled


def _open_document(content: IO[bytes]) -> list[_Size]:
    """A row or cell of this format may stand for many that are the same."""
    sheets = [(0, 0, 0)]
    row = column = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        repeats = attributes.get("table:number-rows-repeated") or attributes.get("table:number-columns-repeated", "")
        count = int(repeats) if repeats.isdecimal() else 1
        if tag == "table:table":
            row = 0
            sheets.append((0, 0, 0))
        elif tag == "table:table-row":
            row, column = row + count, 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += count
            if "office:value-type" in attributes:
                sheets[-1] = (row, max(sheets[-1][1], column), sheets[-1][2] + 1)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.ParseFile(content)
    return sheets
