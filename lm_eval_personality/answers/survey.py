"""A file of answers, as a survey tool, a spreadsheet or `export` saves it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..design.plan import Respondent
from ..errors import PersonalityError, log
from ..files import Sheet, folded, read_sheet, snake_case
from ..instruments import Instrument
from ..phrasing import listed
from . import survey_rows
from .survey_coding import NO_ANSWER, Coding, as_number
from .survey_headers import by_id_or_text
from .table import Answers

MAX_MEGABYTES = 200
MAX_GROUPS = 50
_ID_COLUMNS = ("respondent", "id")
_DESIGN_COLUMNS = ("format", "condition", "persona", "wording", "control", "sample", "repeated_row")


@dataclass(frozen=True)
class Survey:
    answers: Answers
    groups: list[str] | None  # each respondent's, if a column was named; empty for one who is in none


def read_survey(
    path: Path,
    instrument: Instrument,
    *,
    missing: Sequence[str] = (),
    lowest: int | None = None,
    group: str | None = None,
    only_groups: Sequence[str] = (),
    allow_repeated_ids: bool = False,
) -> Survey:
    """A row for each respondent and a column for each item. `lowest` is the code of the lowest answer, else 1."""
    names = [snake_case(item.id) for item in instrument.items]
    sheet = read_sheet(path, names, megabytes=MAX_MEGABYTES, names=by_id_or_text(instrument))
    coding = Coding(instrument, missing, lowest)
    _check_header(sheet, names, coding)
    id_column = next((name for name in _ID_COLUMNS if name in sheet.header and name not in names), None)
    known = {*names, id_column, *_DESIGN_COLUMNS, snake_case(group or "")}
    if extra := [name for name in sheet.header if name and name not in known]:
        log.warning("%s: ignoring the columns %s.", path, listed(extra))

    items = [sheet.position(name) for name in names]
    sheet = survey_rows.without_headings(sheet, items, coding)
    sheet = survey_rows.without_summaries(sheet, items, id_column)
    sheet.check_format()
    values = coding.values(sheet, items)
    answered = ~np.isnan(values).all(axis=1)
    if not answered.any():
        raise PersonalityError(f"{path} holds no answers.")
    if not answered.all():
        log.warning("%s: leaving out %d row(s) with no answer.", path, (~answered).sum())
        sheet, values = sheet.without(np.array(list(sheet.rows))[~answered].tolist()), values[answered]
    survey_rows.refuse_unlabelled_means(sheet, values)
    respondents = _respondents(sheet, _people(sheet, id_column, allow_repeated_ids))
    groups = None if group is None else _groups(sheet, group, only_groups)
    return Survey(Answers.from_values(instrument, respondents, values), groups)


def _check_header(sheet: Sheet, names: list[str], coding: Coding) -> None:
    instrument, header = coding.instrument, list(filter(None, sheet.header))
    if absent := [item.id for item, name in zip(instrument.items, names, strict=True) if name not in header]:
        raise PersonalityError(
            f"{sheet.path}: no column for these items of {instrument.name}: {listed(absent)}. The header does not "
            f"match: it has {listed(header)}. Name each column by its item's id, or by its exact text."
        )
    in_order = header in (names, names[::-1]) or header == sorted(header)
    if not in_order and all(name.isdecimal() and coding.read(name) is not None for name in header):
        raise PersonalityError(
            f"{sheet.path}: the header ({', '.join(header)}) could be a row of answers. Put a header of the items' "
            "ids, in their order, above the answers."
        )


def _people(sheet: Sheet, id_column: str | None, allow_repeats: bool) -> list[int]:
    """For each row, the first that has its id."""
    ids = sheet.column(id_column) if id_column else dict.fromkeys(sheet.rows, "")
    first_rows: dict[str, int] = {}
    for row, id_ in ids.items():
        if id_ and first_rows.setdefault(id_, row) != row and not allow_repeats:
            raise PersonalityError(
                f"{sheet.path}, row {row}, column {id_column}: {id_!r} is also in row {first_rows[id_]}. If one is a "
                "duplicate, delete it. To keep both, run `analyze` with --allow-repeated-ids, or rename the column."
            )
    return [first_rows.get(id_, row) for row, id_ in ids.items()]


def _respondents(sheet: Sheet, people: list[int]) -> list[Respondent]:
    """Rows with the same `persona`, or without that column those of one person, are resampled together."""
    if "persona" not in sheet.header:
        return [Respondent(persona=person) for person in people]
    labels = sheet.column("persona")
    if empty := [row for row, label in labels.items() if not label]:
        raise PersonalityError(f"{sheet.path}, row {empty[0]}, column persona: empty. Fill it, or remove the column.")
    personas = pd.factorize(np.array(list(labels.values())))[0].tolist()
    wordings = sheet.column("wording").values() if "wording" in sheet.header else [""] * len(personas)
    return [Respondent(persona=persona, wording=wording) for persona, wording in zip(personas, wordings, strict=True)]


def _groups(sheet: Sheet, column: str, only: Sequence[str]) -> list[str]:
    """The codes for a missing answer do not apply here: 0 is often a group."""
    if not (name := snake_case(column)) or name not in sheet.header:
        raise PersonalityError(f"{sheet.path}: no column {column!r} to group by. It has {listed(sheet.header, 60)}.")
    labels = sheet.labels.get(name, {})

    def group_of(cell: str) -> str:
        text = folded(labels.get(cell, cell))
        return "" if text in NO_ANSWER else text if (number := as_number(text)) is None else f"{number:.15g}"

    cells = list(sheet.column(name).values())
    by_cell = {cell: group_of(cell) for cell in dict.fromkeys(cells)}
    found = [group for group in dict.fromkeys(by_cell.values()) if group]
    if unknown := [cell for cell in only if group_of(cell) not in found]:
        raise PersonalityError(f"{sheet.path}, column {column}: no group {unknown[0]!r}. It has {listed(found)}.")
    kept = set(map(group_of, only)) or set(found)
    if not 2 <= len(kept) <= MAX_GROUPS:
        raise PersonalityError(
            f"{sheet.path}, column {column}: {len(kept):,} group(s) to compare, and it takes 2 to {MAX_GROUPS}. "
            "Name another column, or each group with --only-group."
        )
    return [by_cell[cell] if by_cell[cell] in kept else "" for cell in cells]
