"""How a survey file's cells stand for answers: as numbers, as the anchors' words, or as both."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import PersonalityError, log
from ..files import Sheet, folded
from ..instruments import Instrument
from ..phrasing import listed
from ..psychometrics.matrices import Floats

# As `folded` gives them, so "" is also the full stop of SPSS and Stata.
NO_ANSWER = frozenset(("", "na", "n/a", "nan", "<na>", "null", "#n/a", "#null!"))
_NUMBER = re.compile(r"[+-]?\d*[.,]?\d+(?:e[+-]?\d{1,3})?")
_NUMBER_AND_WORDS = (
    re.compile(r"\(?(?P<number>-?\d+)[\s=:.)\-–(]+(?P<words>.+?)\)?"),
    re.compile(r"(?P<words>.+?)[\s=:(]+(?P<number>-?\d+)\)?"),
)


def as_number(text: str) -> float | None:
    text = text.replace("\N{MINUS SIGN}", "-")
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


class Coding:
    def __init__(self, instrument: Instrument, missing: Sequence[str], lowest: int | None) -> None:
        self.instrument, self.is_stated = instrument, lowest is not None
        self.lowest = 1 if lowest is None else lowest
        self.highest = self.lowest + instrument.points - 1
        self.missing = {self._plain(code) for code in missing}
        self.anchors = {folded(anchor): value for value, anchor in enumerate(instrument.anchors, 1) if anchor}

    @staticmethod
    def _plain(cell: str) -> str | float:
        text = folded(cell)
        return text if (number := as_number(text)) is None else number

    def read(self, cell: str) -> float | None:
        """The answer, counted from 1; NaN for none; None for a cell that cannot be read."""
        if (plain := self._plain(cell)) in self.missing:
            return math.nan
        if isinstance(plain, float):
            return plain - self.lowest + 1 if self.lowest <= plain <= self.highest else None
        if plain in self.anchors:
            return self.anchors[plain]
        for both in filter(None, (form.fullmatch(plain) for form in _NUMBER_AND_WORDS)):
            if self.anchors.get(both["words"]) == float(both["number"]) - self.lowest + 1:
                return self.anchors[both["words"]]
        return math.nan if plain in NO_ANSWER else None

    def values(self, sheet: Sheet, items: list[int]) -> Floats:
        """Respondents x items, from the columns at `items`."""
        cells = np.array(list(sheet.rows.values()), dtype=object).reshape(-1, len(sheet.header))
        columns = [pd.factorize(cells[:, position]) for position in items]
        used = {self._plain(cell) for _, distinct in columns for cell in distinct}
        values = np.empty((len(cells), len(items)))
        for k, (item, (codes, distinct)) in enumerate(zip(self.instrument.items, columns, strict=True)):
            relabelled = self._by_label(sheet.labels.get(sheet.header[items[k]], {}))
            if relabelled:
                log.warning("%s, column %s: reading its value labels, since its codes differ.", sheet.path, item.id)
            read = [self._read_label(cell, relabelled) if relabelled else self.read(cell) for cell in distinct]
            if None in read:
                place = int(np.argmax(codes == read.index(None)))
                cell, is_last = distinct[read.index(None)], place == len(cells) - 1
                problem = self._unlabelled() if relabelled else self._problem(cell, used, is_last)
                raise PersonalityError(
                    f"{sheet.path}, row {list(sheet.rows)[place]}, column {item.id}: {cell[:80]!r} {problem}"
                )
            values[:, k] = np.array(read, dtype=float)[codes]
        self._warn_of_dropped_answers(sheet, used)
        return values

    def _by_label(self, labels: dict[str, str]) -> dict[str, float]:
        """The answer of each code by its SPSS label, if a label is an anchor that the code does not stand for."""
        named = {
            code: float(self.anchors[folded(text)]) for code, text in labels.items() if folded(text) in self.anchors
        }
        agree = all(as_number(code) == value + self.lowest - 1 for code, value in named.items())
        return {} if agree else named

    def _read_label(self, cell: str, relabelled: dict[str, float]) -> float | None:
        return math.nan if not cell or self._plain(cell) in self.missing else relabelled.get(cell)

    def _unlabelled(self) -> str:
        return (
            f"has no anchor as its label, and the column's labels do not run from {self.lowest} to {self.highest} in "
            "the anchors' order. Label it, recode the column, or pass --lowest or --missing."
        )

    def _problem(self, cell: str, used: set[str | float], is_last: bool) -> str:
        problem = f"is not an answer from {self.lowest} to {self.highest}"
        numbers = [code for code in used - self.missing if isinstance(code, float)]
        if isinstance(self._plain(cell), str):
            problem += f", nor one of the anchors ({listed(list(filter(None, self.instrument.anchors)), 11)})."
        elif (least := min(numbers)) != self.lowest and max(numbers) - least < self.instrument.points:
            # The whole file would fit a scale that starts elsewhere.
            start = math.floor(least) if least < self.lowest else math.ceil(max(numbers)) - self.instrument.points + 1
            return (
                f"{problem}. The file's numbers run from {least:g} to {max(numbers):g}: if its answers are coded from "
                f"{start}, pass --lowest {start}. Only if {cell} marks a missing answer, pass it to --missing."
            )
        elif self._plain(cell) == 0:
            problem += ". If answers are coded from 0, pass --lowest 0, and check the number of anchors."
        else:
            problem += "."
        summary = " If this last row holds totals or notes, delete it." if is_last else ""
        return f"{problem} If it marks a missing answer, pass it to --missing.{summary}"

    def _warn_of_dropped_answers(self, sheet: Sheet, used: set[str | float]) -> None:
        for code in sorted(code for code in self.missing & used if isinstance(code, float)):
            if self.lowest <= code <= self.highest:
                log.warning("%s: --missing %g drops an answer that is on the scale.", sheet.path, code)
            elif code == 0 and not self.is_stated and self.highest not in used:
                log.warning(
                    "%s has 0 but never %d. If its answers are coded from 0, --missing 0 drops real ones: pass "
                    "--lowest 0 in its place.",
                    sheet.path,
                    self.highest,
                )
