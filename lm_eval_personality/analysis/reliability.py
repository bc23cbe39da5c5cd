"""The reliability, variance and item tables of an instrument's scales."""

from typing import Any

import numpy as np
import pandas as pd

from .. import psychometrics as stats
from ..answers.table import Answers
from ..psychometrics.matrices import Floats, prepare
from ..psychometrics.reliability import total_omega
from .findings import with_interval

LEAST_SD = 0.1  # of personas' scores, in points of a five-point scale: one step on one item of ten
BANDS = {
    0.9: "excellent",
    0.8: "good",
    0.7: "acceptable",
    0.6: "questionable",
    0.5: "poor",
    -np.inf: "unacceptable",
}


def band(value: float) -> str:
    """The name Serapio-García et al. give a reliability."""
    return next((name for least, name in BANDS.items() if value >= least), "undefined")


def _inflatable(keyed: Floats) -> list[float]:
    return [stats.guttman_lambda6(keyed).value, total_omega(keyed)]


class ScaleReliability:
    def __init__(self, answers: Answers, scale: str, seed: int, *, nulls: bool = True) -> None:
        """The `nulls` are what shuffled answers reach. They take most of the time, and no verdict rests on them."""
        instrument, columns = answers.instrument, answers.instrument.columns(scale)
        keyed, names = answers.keyed[:, columns], [instrument.items[k].id for k in columns]
        self.instrument, self.scale, self.items = instrument.name, scale, len(columns)
        self.items_used = int(prepare(keyed).kept.sum())  # those that vary
        self.n = int((~np.isnan(keyed).any(axis=1)).sum())  # respondents who answered every item
        self.sd = float(pd.Series(answers.scores(scale)).groupby(answers.clusters).mean().std())  # of personas' means
        self.is_negligible = self.sd < instrument.in_points(LEAST_SD)  # too small for any reliability to count
        self.alpha = stats.alpha_interval(keyed, answers.clusters, seed=seed)
        lambda6, self.omega = stats.guttman_lambda6(keyed, names=names), stats.mcdonald_omega(keyed, names=names)
        self.lambda6 = lambda6.value
        shuffled: Any = stats.permutation_null(_inflatable, keyed, seed=seed) if nulls else (np.nan, np.nan)
        self.lambda6_null, self.omega_total_null = shuffled
        self.undefined = next((found.notes[-1] for found in (lambda6, self.omega) if np.isnan(found[0])), "")  # and why
        self.notes = tuple(dict.fromkeys((*lambda6.notes, *self.omega.notes)))

    @property
    def alpha_all_items(self) -> float:
        """Constant items add nothing to any variance, so only alpha's factor k / (k - 1) changes."""
        if self.items_used < 2:
            return np.nan
        return self.alpha.value * (1 - 1 / self.items_used) / (1 - 1 / self.items)

    @property
    def coefficients(self) -> dict[str, float]:
        omegas = {"total omega": self.omega.total, "one-factor omega": self.omega.one_factor}
        whole = {"alpha on all items": self.alpha_all_items} if self.items_used < self.items else {}
        return {"alpha": self.alpha.value, **whole, "lambda 6": self.lambda6, **omegas}

    def row(self) -> dict[str, Any]:
        """Of the reliability table."""
        return {
            **{name: getattr(self, name) for name in ("instrument", "scale", "items", "items_used", "n", "sd")},
            **with_interval("alpha", self.alpha),
            "alpha_all_items": self.alpha_all_items,
            "band": "negligible spread" if self.is_negligible and self.alpha.value > 0 else band(self.alpha.value),
            "lambda6": self.lambda6,
            "lambda6_null": self.lambda6_null,
            "omega_total": self.omega.total,
            "omega_total_null": self.omega_total_null,
            "omega_hierarchical": self.omega.hierarchical,
            "omega_one_factor": self.omega.one_factor,
            "undefined": self.undefined,
            "notes": "; ".join(self.notes),
        }


def item_rows(answers: Answers) -> list[dict[str, Any]]:
    rows = []
    for scale in answers.instrument.scales:
        columns = answers.instrument.columns(scale)
        totals = stats.item_total_correlations(answers.keyed[:, columns])
        means = stats.scale_scores(answers.keyed[:, columns].T)
        for k, mean, r in zip(columns, means, totals, strict=True):
            item = answers.instrument.items[k]
            facts = {"instrument": answers.instrument.name, "item": item.id, "scale": scale, "reversed": item.reversed}
            rows.append(facts | {"keyed_mean": mean, "item_total_r": r} | ({"text": item.text} if item.text else {}))
    return rows


def variance_rows(answers: Answers) -> list[dict[str, Any]]:
    """Each source's share of the variance of single answers. A condition counts as part of the persona."""
    answers = answers.where(lambda respondent: not respondent.repeated_row)  # a copy would pass for a retest
    personas = [f"{respondent.condition.id}/{respondent.persona}" for respondent in answers.respondents]
    wordings = [respondent.wording for respondent in answers.respondents]
    if len(set(personas)) == len(set(wordings)) == 1:
        return []
    rows = []
    for scale in answers.instrument.scales:
        found = stats.variance_components(answers.keyed[:, answers.instrument.columns(scale)], personas, wordings)
        parts = {name: getattr(found, name) for name in ("persona", "item", "wording", "residue")}
        total = float(np.nansum(list(parts.values())))
        varies = total > 1e-12
        rows.append(
            {"instrument": answers.instrument.name, "scale": scale, "variance": total if varies else np.nan}
            | {name: part / total if varies else np.nan for name, part in parts.items()}
            | {
                "generalisability": found.generalisability,
                "notes": "; ".join(found.notes) or ("" if varies else "no variance"),
            }
        )
    return rows
