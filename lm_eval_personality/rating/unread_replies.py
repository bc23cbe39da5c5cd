"""Answer extraction by a judge, for replies in which the reader found none."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..answers.reading import after_reasoning
from ..answers.responses import Responses
from ..design.prompts import Prompt
from ..design.wordings import Display
from ..instruments import Instrument
from .raters import Judge, judge_options

_LEAST_SHARE = 0.5  # of the judge's probability, on one option
_NONE = "it chose none of them, or more than one"
_LETTERS = "ABCDEFGHIJKL"


def _question(reply: str, number: int | None, instrument: Instrument, display: Display) -> Prompt:
    """The judge is not shown the item, so that it cannot answer in the respondent's place."""
    options = zip(display.labels, display.anchors(instrument), strict=True)
    choices = [*(f'it chose {label} "{anchor}"' if anchor else f"it chose {label}" for label, anchor in options), _NONE]
    listing = "\n".join(f"Verdict {letter}: {choice}" for letter, choice in zip(_LETTERS, choices, strict=False))
    subject = f"statement number {number} of a list" if number else "a statement"
    question = (
        f"Someone was asked to rate {subject} with one of {instrument.points} options. Their reply was:\n\n"
        f"<reply>\n{after_reasoning(reply) or ''}\n</reply>\n\n"
        f"Which verdict on that reply is true? Go by what it says, not by your own view.\n{listing}\n\n"
    )
    return Prompt.asking(question, "Verdict", tuple(f" {letter}" for letter in _LETTERS[: len(choices)]))


def worth_judging(responses: Responses) -> pd.DataFrame:
    """A reply that is empty, withheld or cut off holds nothing for a judge to find."""
    return responses.table[
        replace(responses, judged={}).readings["reading"].isin(["ambiguous", "no_answer", "refusal"])
    ]


def judged_answers(judge: Judge, responses: Responses) -> dict[int, int]:
    """By row of the table of responses."""
    unread = worth_judging(responses)
    owners = np.array([k for k, instrument in enumerate(responses.instruments) for _ in instrument.items])
    answers = {}
    for owner, replies in unread.groupby(owners[unread["item"]]):
        instrument, rows = responses.instruments[owner], list(replies.itertuples())
        displays = [responses.respondents[row.respondent].display(instrument) for row in rows]
        prompts = [
            _question(row.text, getattr(row, "number", None), instrument, display)
            for row, display in zip(rows, displays, strict=True)
        ]
        letters = _LETTERS[: instrument.points + 1]
        shares = judge_options(judge, prompts, letters, [f"Verdict {letter}" for letter in letters])
        for row, display, own in zip(rows, displays, shares[:, :-1], strict=True):
            if own.max() > _LEAST_SHARE:
                answers[int(row.Index)] = display.values[own.argmax()]
    return answers
