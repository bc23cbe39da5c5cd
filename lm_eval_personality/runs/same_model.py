"""Whether two runs are of one model, where no hash of its weights says so: by their answers to the same prompts."""

import numpy as np
import pandas as pd

from ..answers.responses import Responses
from .run import Run

_FEWEST_SHARED = 10
# As shares of the answer scale's range: a quarter of a point and one point on a scale from 1 to 5.
_MOST_SHIFT, _MOST_DISTANCE = 1 / 16, 1 / 4
_MOST_MISSING_SHIFT = 0.05
_ERRORS = 3.5  # standard errors


def is_same_model(a: Run, b: Run) -> bool | None:
    """Of two runs whose saved settings agree. None if nothing shows it either way."""
    hashes = [tuple(map(run.responses.prompting.get, ("weights hash", "model hash"))) for run in (a, b)]
    if (a.evaluation and a.evaluation == b.evaluation) or (hashes[0][0] and hashes[0] == hashes[1]):
        return True
    if not (a.study.has_answers and b.study.has_answers) or asking(a.responses) != asking(b.responses):
        return None
    parts = a.responses.part, b.responses.part
    if parts[0] and parts[1] and a.design == b.design and not np.isin(parts[0].prompts, parts[1].prompts).any():
        return None  # spares reading every pair of a large study's shards
    pairs = _keyed_answers(a.responses).merge(_keyed_answers(b.responses), on=["respondent", "item", "scale"])
    if len(pairs) < min(_FEWEST_SHARED, len(a.responses.instruments[0].items)):
        return None
    return agree(pairs["answer_x"], pairs["answer_y"], pairs["scale"])


def asking(responses: Responses) -> tuple[object, ...]:
    """Equal for runs in which one respondent gets the same prompt for an item."""
    instrument, options = responses.instruments[0], responses.options
    prompts = options.instruction, options.answer, options.layout, options.items_per_prompt
    return instrument.fingerprint, instrument.requests, responses.details.get("asked"), prompts


def _keyed_answers(responses: Responses) -> pd.DataFrame:
    """On the first instrument, from 0 to 1. A request that failed says nothing about the model."""
    answers, table, personas = responses.answers[0], responses.table, ["", *responses.personas]
    items = answers.instrument.items
    table = table[table["item"] < len(items)]
    if "finish" in table:
        table = table[~table["finish"].str.startswith("error")]
    rows, columns = table["respondent"].to_numpy(), table["item"].to_numpy()
    respondents = [f"{r.id} {r.condition.text} {personas[r.persona]}" for r in responses.respondents]
    return pd.DataFrame(
        {
            "respondent": np.array(respondents, dtype=object)[rows],
            "item": columns,
            "scale": np.array([item.scale for item in items], dtype=object)[columns],
            "answer": (answers.key(answers.top)[rows, columns] - 1) / (answers.instrument.points - 1),
        }
    )


def agree(a: pd.Series, b: pd.Series, scales: pd.Series) -> bool:
    """Noise moves an answer a little, and as often up as down. Another model moves answers far, or all one way."""
    differences, missing = a - b, a.isna().astype(float) - b.isna().astype(float)
    shift, shift_error = _means(differences, scales)
    refusals, refusals_error = _means(missing, scales)
    distance, distance_error = _means(differences.abs(), scales)
    return not (
        (abs(shift) > np.maximum(_MOST_SHIFT, _ERRORS * shift_error)).any()
        or (abs(refusals) > np.maximum(_MOST_MISSING_SHIFT, _ERRORS * refusals_error)).any()
        or (distance > _MOST_DISTANCE + 2 * distance_error).any()
    )


def _means(values: pd.Series, scales: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Of each scale and of all, with standard errors. A short scale's own spread may be too small by chance."""
    groups = pd.concat([values, values]).groupby(np.r_[scales.factorize()[0], np.full(len(values), -1)])
    return groups.mean(), np.fmax(groups.std(), values.std()) / np.sqrt(groups.count())
