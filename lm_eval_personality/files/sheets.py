"""A table in a user's file: its header, wherever that stands, and the rows under it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from ..errors import PersonalityError
from .grids import HEADER_WITHIN, Grid, read_grid
from .saved import VERSION, check_format
from .text import snake_case

Namer = Callable[[Sequence[str]], list[str]]  # the names of the columns, if a row is the header


def _in_snake_case(row: Sequence[str]) -> list[str]:
    return list(map(snake_case, row))


@dataclass(frozen=True)
class Sheet:
    """The filled rows under a header, by their row number in the file. Headers are in snake_case."""

    path: Path
    header: list[str]
    rows: dict[int, list[str]]
    labels: dict[str, dict[str, str]] = field(default_factory=dict)  # SPSS's value labels, by column and code

    def position(self, name: str) -> int:
        if self.header.count(name) > 1:
            raise PersonalityError(f"{self.path}: column {name!r} appears twice. Remove or rename one.")
        return self.header.index(name)

    def column(self, name: str) -> dict[int, str]:
        position = self.position(name)
        return {number: row[position] for number, row in self.rows.items()}

    def check_format(self) -> None:
        """A file of ours has one version throughout its column `format`. Any other such column is the user's own."""
        versions = set(self.column("format").values()) - {""} if "format" in self.header else set()
        if len(versions) == 1 and VERSION.fullmatch(version := versions.pop()):
            check_format(f"{self.path}, column format", version)

    def without(self, numbers: Iterable[int]) -> Self:
        dropped = set(numbers)
        return replace(self, rows={number: row for number, row in self.rows.items() if number not in dropped})


def read_sheet(path: Path, expected: Iterable[str], *, megabytes: int = 5, names: Namer = _in_snake_case) -> Sheet:
    """A CSV, TSV, spreadsheet, SPSS or Parquet file. The header is the row that names most `expected` columns."""
    wanted = dict.fromkeys(map(snake_case, expected))

    def matches(row: list[str]) -> int:
        return len(wanted.keys() & set(names(row)))

    grid = read_grid(path, megabytes, matches)
    examples = ", ".join(list(wanted)[:5])
    if not any(found := list(map(matches, grid.rows[:HEADER_WITHIN]))):
        raise PersonalityError(f"{path}: no header row found. Expected columns such as {examples}.")
    start = found.index(max(found))
    header = names(grid.rows[start])
    if (above := _true_header(grid, start, [k for k, name in enumerate(header) if name in wanted])) is not None:
        raise PersonalityError(
            f"{path}: the header ({', '.join(filter(None, above[:5]))}) does not match. Expected columns such as "
            f"{examples}. Rename the columns, or the ids that they stand for."
        )
    rows, width = {}, len(header)
    for number, row in enumerate(grid.rows[start + 1 :], grid.first_number + start + 1):
        cells = list(map(str.strip, row))
        if any(cells[width:]):
            raise PersonalityError(
                f"{path}, row {number}: more cells than the header has. Give every column a name, also one of row "
                "names, and put text that holds the separator in quotes."
            )
        if any(cells):
            rows[number] = cells if len(cells) == width else (cells + [""] * width)[:width]
    labels = {
        name: grid.labels[cell] for name, cell in zip(header, grid.rows[start], strict=True) if cell in grid.labels
    }
    return Sheet(path, header, rows, labels)


def _true_header(grid: Grid, start: int, places: list[int]) -> list[str] | None:
    """Where the expected names are numbers, any row of data may match them. The header is then a full row above."""
    if not all(re.fullmatch(r"[\d\s.,+-]+", grid.rows[start][k]) for k in places):
        return None
    for row in grid.rows[:start]:
        if sum(k < len(row) and bool(row[k].strip()) for k in places) > len(places) / 2:
            return row
    return None
