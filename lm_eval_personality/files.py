"""Reading users' files and writing ours without loss."""

import csv
import hashlib
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from python_calamine import CalamineError, CalamineWorkbook

from .errors import PersonalityError

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # lines
VERSION = re.compile(r"([1-9]\d{0,8})(?:[.,]0+)?")  # spreadsheets and pandas add the decimals


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def snake_case(name: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def printable(text: str) -> str:
    """With a mark in place of each character that XML, and so a sheet or a figure, cannot hold."""
    return re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\N{REPLACEMENT CHARACTER}", text)


def packaged_yaml(module_file: str, name: str) -> Any:
    """A file of the data/ folder that lies beside a module."""
    return yaml.safe_load((Path(module_file).parent / "data" / name).read_text(encoding="utf-8"))


def _check_size(path: Path, megabytes: int) -> None:
    if not path.is_file():
        raise PersonalityError(f"{path}: no such file.")
    if path.stat().st_size > megabytes * 2**20:
        raise PersonalityError(f"{path} is larger than the limit of {megabytes} MB.")


def read_text(path: Path, *, megabytes: int = 5) -> str:
    _check_size(path, megabytes)
    remedy = f'{path} is not UTF-8 text. Save it as UTF-8 (in a spreadsheet program, as "CSV UTF-8").'
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise PersonalityError(remedy) from error
    if "\0" in text:
        raise PersonalityError(remedy)
    return text


def read_lines(path: Path) -> list[str]:
    return [" ".join(line.split()) for line in read_text(path).split("\n") if line.strip()]


def read_yaml(path: Path) -> Any:
    """Every scalar stays a string, so that an anchor `no` or an id `01` is kept as typed."""
    try:
        return yaml.load(read_text(path), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise PersonalityError(f"{path} is not valid YAML: {error}") from error


def fields_of(entry: Any, valid: Iterable[str], where: str) -> dict[str, Any]:
    """A YAML mapping with its keys in snake_case, refusing any that is not `valid`."""
    valid = list(valid)
    if not isinstance(entry, dict):
        raise PersonalityError(f"{where}: expected a mapping with the keys {', '.join(valid)}.")
    fields = {snake_case(str(key)): value for key, value in entry.items()}
    if unknown := [key for key in fields if key not in valid]:
        raise PersonalityError(
            f"{where}: unknown key {unknown[0]!r}. Valid keys: {', '.join(valid)}. "
            "Put text that holds a comma or a colon in quotes."
        )
    return fields


def check_format(where: object, version: object, latest: int) -> None:
    """A version that is left out or empty passes."""
    if not version:
        return
    if not (number := VERSION.fullmatch(str(version))):
        raise PersonalityError(f"{where}: the format {version!r} is no version number. Write {latest}, or nothing.")
    if int(number[1]) > latest:
        raise PersonalityError(f"{where}: format {number[1]} is later than {latest}. Upgrade lm-eval-personality.")


@dataclass(frozen=True)
class Sheet:
    """The filled rows under a header, by their row number in the file. Headers are in snake_case."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]

    def column(self, name: str) -> dict[int, str]:
        if self.header.count(name) > 1:
            raise PersonalityError(f"{self.path}: column {name!r} appears twice. Remove or rename one.")
        position = self.header.index(name)
        return {number: row[position] for number, row in self.rows.items()}


def read_sheet(path: Path, expected: Iterable[str], *, megabytes: int = 5) -> Sheet:
    """A CSV, TSV, spreadsheet or Parquet file. The header is the row that names most of the `expected` columns."""
    wanted = list(dict.fromkeys(map(snake_case, expected)))

    def matches(row: list[str]) -> int:
        return len(set(wanted) & set(map(snake_case, row)))

    suffix = path.suffix.lower()
    read = _worksheet if suffix in SPREADSHEETS else _parquet if suffix == ".parquet" else _delimited
    grid = read(path, megabytes, matches)
    top = grid[:_HEADER_WITHIN]
    if not any(map(matches, top)):
        raise PersonalityError(f"{path}: no header row found. Expected columns such as {', '.join(wanted[:5])}.")
    start = top.index(max(top, key=matches))
    header = [snake_case(cell) for cell in grid[start]]
    rows = {}
    for number, row in enumerate(grid[start + 1 :], start + 2):
        cells = [cell.strip() for cell in row]
        if any(cells[len(header) :]):
            raise PersonalityError(
                f"{path}, row {number}: more cells than the header has. Put text that holds the separator in quotes."
            )
        if any(cells):
            rows[number] = (cells + [""] * len(header))[: len(header)]
    return Sheet(path, header, rows)


def _worksheet(path: Path, megabytes: int, matches: Callable[[list[str]], int]) -> list[list[str]]:
    _check_size(path, megabytes)
    try:
        book = CalamineWorkbook.from_path(path)
        grids = {
            name: [list(map(_cell_text, row)) for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False)]
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise PersonalityError(f"{path} cannot be read as a spreadsheet: {error}") from error
    fit = {name: max(map(matches, grid[:_HEADER_WITHIN]), default=0) for name, grid in grids.items()}
    best = [name for name in grids if fit[name] == max(fit.values())]
    if len(best) > 1 and fit[best[0]]:
        raise PersonalityError(f"{path}: the sheets {', '.join(best)} all hold the expected columns. Keep one.")
    return grids[best[0]] if best else []


def _parquet(path: Path, megabytes: int, _matches: object) -> list[list[str]]:
    from pyarrow import ArrowException, parquet

    _check_size(path, megabytes)
    try:
        table = parquet.read_table(path)
    except ArrowException as error:
        raise PersonalityError(f"{path} cannot be read as Parquet: {error}") from error
    columns = (map(_cell_text, column.to_pylist()) for column in table.columns)
    return [table.column_names, *map(list, zip(*columns, strict=True))]


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _delimited(path: Path, megabytes: int, matches: Callable[[list[str]], int]) -> list[list[str]]:
    text = read_text(path, megabytes=megabytes)
    top = text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
    separator = max(_SEPARATORS, key=lambda mark: max(matches(line.split(mark)) for line in top))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise PersonalityError(f"{path}, line {reader.line_num}: {error}. Check its quotation marks.") from error


def check_writable(path: Path, *, force: bool, ours: bytes | None = None) -> None:
    """Refuse to replace a file, unless forced or it starts with `ours`, the mark of output made from runs."""
    if path.is_dir():
        raise PersonalityError(f"{path} is a folder. Name a file.")
    if force or not path.exists() or not path.stat().st_size:
        return
    with path.open("rb") as existing:
        if ours is None or existing.read(len(ours)) != ours:
            raise PersonalityError(f"{path} exists. Choose another name, or pass --force to replace it.")


def write_whole(path: Path, content: bytes) -> None:
    """Write under another name first, so that a failure never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
