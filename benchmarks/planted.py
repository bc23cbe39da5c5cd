"""Respondents whose traits were planted, answering a whole design at once and without the harness."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from lm_eval_personality.answers.responses import Response, Responses
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.design.plan import Plan, Respondent
from lm_eval_personality.psychometrics.matrices import Floats
from lm_eval_personality.studies import make_plan

# From a respondent to their answer to each of the plan's items, from 1 to 5 and not keyed. NaN is no answer.
Answerer = Callable[[Respondent], Floats]
ITEM_SD = 0.6  # of an item's lasting distance from its trait
# The other options hold so little that the expected answer is the planted one.
_LOGPROBS = {value: [0.0 if other == value else -30.0 for other in range(1, 6)] for value in range(1, 6)}


@cache
def plan_of(task: str, **options: Any) -> Plan:
    return make_plan(catalogue()[task], options)


def respond(plan: Plan, answer: Answerer) -> Responses:
    values = np.array([answer(respondent) for respondent in plan.respondents])
    given: dict[int, Response] = {}
    chosen = np.nan_to_num(values).astype(int).tolist()
    for index, (row, column) in enumerate(plan.cells.tolist()):
        value = chosen[row][column]
        if plan.options.answer == "generate":
            display = plan.respondents[row].display(plan.items[column][0])
            given[index] = (display.labels[display.values.index(value)] if value else "", "")
        else:
            given[index] = (_LOGPROBS.get(value, [np.nan] * 5), "")
    return Responses.of(plan, given)


def keyed_levels(plan: Plan, random: np.random.Generator, traits: Floats) -> Floats:
    """Where a respondent with these five traits stands on each item."""
    scales = plan.instruments[0].scales
    return np.array([traits[scales.index(scale)] for scale in plan.item_scales]) + random.normal(
        0, ITEM_SD, len(plan.items)
    )


def as_answers(plan: Plan, keyed: Floats) -> Floats:
    rounded = np.clip(np.round(keyed), 1, 5)
    return np.where([item.reversed for _, item in plan.items], 6 - rounded, rounded)
