"""Rows of a survey file that are no respondent: further headings at its top, and statistics at its foot."""

import math
import re
from collections import Counter
from itertools import islice, takewhile

import numpy as np

from ..errors import PersonalityError, log
from ..files import Sheet, folded
from ..phrasing import listed
from ..psychometrics.matrices import Floats, mean_present
from .survey_coding import Coding, as_number

_MOST_HEADINGS = 2  # Qualtrics adds the questions' text, and then its own ids
_MOST_SUMMARIES = 12
_STATISTIC = re.compile(
    r"(?:(?:item|column|grand|overall) )?(?:mean|average|avg|median|total|subtotal|sum|count"
    r"|sd|std|stdev|std\.? dev(?:iation)?|standard deviation|variance|mittelwert|durchschnitt|summe|gesamt"
    r"|moyenne|media|média|promedio|gemiddelde|среднее|итого|平均值?|合計|合计|평균|합계)s?(?: \(.*\))?:?"
)
# Alone these may be a name, a gender or a "no". Beside a statistic they are one too.
_MAYBE_STATISTIC = re.compile(r"(?:m|n|mw|se|var|min|max|minimum|maximum|mode|\d+%):?")


def without_headings(sheet: Sheet, items: list[int], coding: Coding) -> Sheet:
    """A heading has words over the items, and not one answer."""

    def is_heading(number: int) -> bool:
        cells = [sheet.rows[number][k] for k in items]
        read = list(map(coding.read, cells))
        words = [cell for cell, value in zip(cells, read, strict=True) if value is None]
        unanswered = all(value is None or math.isnan(value) for value in read)
        return bool(words) and unanswered and all(as_number(word) is None for word in words)

    return _without(sheet, list(takewhile(is_heading, islice(sheet.rows, _MOST_HEADINGS))), "further headings")


def without_summaries(sheet: Sheet, items: list[int], id_column: str | None) -> Sheet:
    """Rows labelled as a statistic: in the column of ids anywhere, and in any other column at the foot."""
    found = set()
    if id_column:
        found = {number for number, id_ in sheet.column(id_column).items() if _STATISTIC.fullmatch(folded(id_))}
    foot = [n for n in islice(reversed(sheet.rows), _MOST_SUMMARIES) if any(sheet.rows[n][k] for k in items)]
    for position in set(range(len(sheet.header))) - set(items):
        found.update(_labelled_foot(sheet, foot, position))
    return _without(sheet, sorted(found), "statistics of the other rows")


def _labelled_foot(sheet: Sheet, foot: list[int], position: int) -> list[int]:
    labels = {number: folded(sheet.rows[number][position]) for number in foot}
    block = list(takewhile(lambda n: _STATISTIC.fullmatch(labels[n]) or _MAYBE_STATISTIC.fullmatch(labels[n]), foot))
    if not any(_STATISTIC.fullmatch(labels[number]) for number in block):
        return []
    # A word that several rows have is a category, as in low, average and high.
    uses = Counter(row[position] for row in sheet.rows.values())
    return list(takewhile(lambda number: uses[sheet.rows[number][position]] == 1, block))


def _without(sheet: Sheet, numbers: list[int], what: str) -> Sheet:
    if not numbers:
        return sheet
    log.warning("%s: leaving out row %s: %s, not answers.", sheet.path, listed(list(map(str, numbers))), what)
    return sheet.without(numbers)


def refuse_unlabelled_means(sheet: Sheet, values: Floats) -> None:
    """A fraction alone is no sign of them: an expected score is one, and so is a tie."""
    fractional = np.flatnonzero((values % 1 > 0).any(axis=1))
    for place in fractional[fractional >= max(len(values) - _MOST_SUMMARIES, 3)]:
        means = mean_present(values[:place], axis=0)
        gap, spread = np.abs(values[place] - means), mean_present(np.abs(values[:place] - means))
        rounding = 0.051 if place == fractional[0] else 0.0051  # to one decimal, or among other fractions to two
        if spread > 0.2 and (gap[~np.isnan(means)] < rounding).all():
            which = ", the last row," if place == len(values) - 1 else ""
            raise PersonalityError(
                f"{sheet.path}: row {list(sheet.rows)[place]}{which} holds the means of the rows above it, not a "
                "respondent's answers. Delete it, and any other row of statistics."
            )
