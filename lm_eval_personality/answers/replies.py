"""A run's saved replies, read into answers. It happens on loading, so a better reader improves old runs too."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd

from ..design.frames import numbers_of
from ..design.plan import Respondent
from ..design.wordings import Display
from ..instruments import Instrument
from .reading import MISSING_KINDS, Reading, read_answer, read_list

JUDGED = "judged"
# Why a server gave no reply to read.
_WITHHELD = {"filtered": "filtered", "refused": "refusal", "error": "server_error"}
UNANSWERED_KINDS = tuple(dict.fromkeys((*MISSING_KINDS, *_WITHHELD.values())))


def read_replies(
    table: pd.DataFrame,
    respondents: Sequence[Respondent],
    instruments: Sequence[Instrument],
    judged: Mapping[int, int],
) -> pd.DataFrame:
    owners = [number for number, instrument in enumerate(instruments) for _ in instrument.items]

    @cache
    def read(text: str, finish: str, length: int, owner: int, display: Display) -> list[Reading]:
        if kind := _WITHHELD.get(finish.partition(":")[0]):
            return [Reading(None, kind)] * max(length, 1)
        options, cut_off = (display.labels, display.anchors(instruments[owner])), finish == "length"
        if length:
            return read_list(text, numbers_of(length), *options, cut_off=cut_off)
        return [read_answer(text, *options, cut_off=cut_off)]

    usual = {"finish": "", "number": 1, "length": 0}
    filled = table.assign(**{name: value for name, value in usual.items() if name not in table})
    columns = (filled[name].tolist() for name in ("respondent", "item", "text", *usual))
    rows: list[tuple[float, str]] = []
    for row, (respondent, item, text, finish, number, length) in enumerate(zip(*columns, strict=True)):
        instrument = instruments[owners[item]]
        if not instrument.points:  # free writing
            rows.append((np.nan, ""))
            continue
        display = respondents[respondent].display(instrument)
        position, kind = read(text, finish, length, owners[item], display)[number - 1]
        if position is not None:
            rows.append((display.values[position], kind))
        else:
            rows.append((judged[row], JUDGED) if row in judged else (np.nan, kind))
    return pd.DataFrame(rows, columns=["answer", "reading"]).astype({"answer": np.float32, "reading": str})
