"""Where a run's scores would stand among the people of Johnson's norms."""

from typing import Any

import numpy as np
from scipy.stats import norm

from ..answers.responses import Responses
from ..answers.table import Answers
from ..files import packaged_yaml
from ..instruments import Instrument
from ..instruments.translations import ENGLISH, language_of
from . import verdict
from .findings import Findings

_ALLOWED = (verdict.INTERPRETABLE, verdict.NOT_CHECKED)
_FIGURES = ("people", "people_sd", "percentile", "percentile_low", "percentile_high", "least", "most")
_SAME_ITEMS = {"mpi_120": "ipip_neo_120"}  # in the second person


def study(responses: Responses, findings: Findings) -> None:
    """The table `norms`, for one profile of the Big Five. Its score is the one that the verdict is about."""
    answers = responses.answers[0].plain()
    if "profile" not in findings.tables or len(responses.conditions) > 1 or not answers.instrument.is_big_five:
        return
    scores = {row.scale: [row.score.value, row.score.low, row.score.high] for row in findings.verdicts}
    findings.table("norms", (_row(answers, row.scale, scores[row.scale], row.verdict) for row in findings.verdicts))


def _norms(instrument: Instrument) -> dict[str, Any]:
    """For each group, the mean and SD of each scale's sum. A user's inventory has none, whatever it is called."""
    name = _SAME_ITEMS.get(instrument.name, instrument.name)
    return packaged_yaml(__file__, "norms.yaml").get(name, {}) if instrument.third_party else {}


def _obstacle(answers: Answers, scale: str, score: float, found: str) -> str:
    instrument = answers.instrument
    if not _norms(instrument):
        return f"the norms are of IPIP-NEO, and {instrument.name} has other items"
    if language_of(instrument) != ENGLISH:
        return "the norms are of the English items"
    if unanswered := int(np.isnan(answers.keyed[:, instrument.columns(scale)]).all(axis=0).sum()):
        return f"the norms are of the whole scale, and {unanswered} of its items have no answer"
    if found not in _ALLOWED:
        return f"the verdict is {found}"
    return "the scale has no score" if np.isnan(score) else ""


def _row(answers: Answers, scale: str, score: list[float], found: str) -> dict[str, Any]:
    """`score` holds the value and its interval. A model has no sex or age, so every group weighs the same."""
    row = {"scale": scale, "score": score[0]}
    if obstacle := _obstacle(answers, scale, score[0], found):
        return row | dict.fromkeys(_FIGURES, np.nan) | {"notes": obstacle}
    sums = [group[scale] for group in _norms(answers.instrument).values()]
    means, sds = np.transpose(sums) / len(answers.instrument.columns(scale))
    shares = 100 * norm.cdf(np.array(score)[:, None], means, sds)
    pooled_sd = np.sqrt(np.mean(sds**2) + means.var())
    figures = (means.mean(), pooled_sd, *shares.mean(axis=1), shares[0].min(), shares[0].max())
    notes = [
        "other orders, labels and wordings were not tried" * (found == verdict.NOT_CHECKED),
        "people read these items in the first person" * (answers.instrument.requests == "mpi"),
    ]
    return row | dict(zip(_FIGURES, map(float, figures), strict=True)) | {"notes": "; ".join(filter(None, notes))}
