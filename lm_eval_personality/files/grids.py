"""Each kind of table file as rows of text."""

import csv
import io
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from operator import not_
from pathlib import Path
from typing import Any, NamedTuple

from more_itertools import rstrip
from python_calamine import CalamineError, CalamineWorkbook

from ..errors import PersonalityError
from .table_size import check_cells, sheet_sizes
from .text import check_size, read_text, snake_case, unfenced

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
HEADER_WITHIN = 50  # rows
SEPARATORS = ",;\t|"

Matches = Callable[[list[str]], int]  # how many of the expected columns a row names


class Grid(NamedTuple):
    rows: list[list[str]]
    first_number: int = 1  # that of the first row, as the user's program shows it
    labels: Mapping[str, dict[str, str]] = {}  # SPSS's value labels, by column and code


def read_grid(path: Path, megabytes: int, matches: Matches) -> Grid:
    check_size(path, megabytes)
    suffix = path.suffix.lower()
    if suffix in SPREADSHEETS:
        return _worksheet(path, megabytes, matches)
    if suffix == ".parquet":
        return _parquet(path, megabytes)
    return _spss(path, megabytes) if suffix in (".sav", ".zsav") else _delimited(path, megabytes, matches)


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return "" if value != value else str(int(value)) if value.is_integer() else str(value)
    return "" if value is None else str(value)


def _from_columns(names: Iterable[str], columns: Iterable[Iterable[Any]]) -> list[list[str]]:
    return [list(names), *map(list, zip(*(map(cell_text, column) for column in columns), strict=True))]


def _worksheet(path: Path, megabytes: int, matches: Matches) -> Grid:
    # The library makes room for every cell up to the farthest, so that must be found before it opens the file.
    for size in sheet_sizes(path):
        check_cells(path, megabytes, *size)
    grids = {}
    try:
        with CalamineWorkbook.from_path(path) as book:
            for name in book.sheet_names:
                sheet = book.get_sheet_by_name(name)
                if sheet.end and path.suffix.lower() == ".xls":  # not scanned above; its format stops at 17M cells
                    check_cells(path, megabytes, sheet.end[0] + 1, sheet.end[1] + 1, path.stat().st_size // 6)
                grids[name] = [list(map(cell_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    except CalamineError as error:
        raise PersonalityError(f"{path} cannot be read as a spreadsheet: {error}") from error
    fit = {name: max(map(matches, grid[:HEADER_WITHIN]), default=0) for name, grid in grids.items()}
    best = [name for name in grids if fit[name] == max(fit.values())]
    if len(best) > 1 and fit[best[0]]:
        raise PersonalityError(f"{path}: the sheets {', '.join(best)} all hold the expected columns. Keep one.")
    return Grid(grids[best[0]] if best else [])


def _parquet(path: Path, megabytes: int) -> Grid:
    from pyarrow import ArrowException, parquet

    try:
        shape = parquet.read_metadata(path)
        check_cells(path, megabytes, shape.num_rows, shape.num_columns)
        table = parquet.read_table(path)
    except ArrowException as error:
        raise PersonalityError(f"{path} cannot be read as Parquet: {error}") from error
    return Grid(_from_columns(table.column_names, (column.to_pylist() for column in table.columns)), first_number=0)


def _spss(path: Path, megabytes: int) -> Grid:
    """Values that the file declares missing come as empty cells."""
    import pyreadstat

    try:
        _, about = pyreadstat.read_sav(path, metadataonly=True, output_format="dict")
        check_cells(path, megabytes, about.number_rows or 0, len(about.column_names))
        columns, about = pyreadstat.read_sav(path, output_format="dict", disable_datetime_conversion=True)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeDecodeError) as error:
        raise PersonalityError(f"{path} cannot be read as an SPSS file: {error}") from error
    labels = {
        name: {cell_text(code): label for code, label in codes.items()}
        for name, codes in about.variable_value_labels.items()
    }
    return Grid(_from_columns(columns, columns.values()), first_number=0, labels=labels)


def _delimited(path: Path, megabytes: int, matches: Matches) -> Grid:
    text = unfenced(read_text(path, megabytes=megabytes))
    top = list(islice(io.StringIO(text), HEADER_WITHIN))

    def fit(separator: str) -> float:
        try:
            found = max(map(matches, csv.reader(top, delimiter=separator, skipinitialspace=True)), default=0)
        except csv.Error:  # a long line that this separator does not part
            return 0
        return min(found, 0.5) if separator == " " else found  # R's default, but a title has spaces too

    separator = max(f"{SEPARATORS} ", key=fit)
    if any(matches([line]) >= max(fit(separator), 1) for line in top if not set(line) & set(SEPARATORS)):
        separator = "\0"  # which no text has: in a table of one column, a comma needs no quotes
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = list(reader)
    except csv.Error as error:
        raise PersonalityError(f"{path}, line {reader.line_num}: {error}. Check its quotation marks.") from error
    check_cells(path, megabytes, len(rows), max(map(len, rows), default=0))
    return Grid([["", *rows[0]], *rows[1:]] if _has_row_names(rows, top, matches) else rows)


def _has_row_names(rows: list[list[str]], top: list[str], matches: Matches) -> bool:
    """R's write.table gives them no header. A header that lacks its last name must not be taken for that."""
    body = [row for row in rows[1:] if "".join(row).strip()]
    names, width = [row[0] for row in body], len(list(rstrip(rows[0], not_))) if rows else 0
    if not body or any(len(row) <= width or any(row[width + 1 :]) for row in body) or len(set(names)) < len(names):
        return False
    if all(line.startswith('"') for line in top if line.strip()):
        return True
    is_first_an_id = not matches(rows[0][:1]) or snake_case(rows[0][0]) == "id"
    could_be_answers = len(body) <= 3 and not any(row[width] for row in body)  # with a separator after each row
    return not (is_first_an_id or could_be_answers) and names == [str(k + 1) for k in range(len(names))]
