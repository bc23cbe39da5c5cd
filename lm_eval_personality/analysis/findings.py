"""What a study found: metrics for the harness's table, tables for the report, and warnings."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from ..errors import PersonalityError
from ..phrasing import listed
from ..psychometrics import Estimate


class Verdict(NamedTuple):
    scale: str
    condition: str  # empty where the run has one verdict a scale
    verdict: str
    why: str  # one sentence
    score_to_report: str
    next_step: str  # a command
    reasons: str  # every check that counted, with its figure
    not_checked: str

    @property
    def subject(self) -> str:
        return f"{self.scale} under {self.condition}" if self.condition else self.scale


@dataclass
class Findings:
    metrics: dict[str, Estimate] = field(default_factory=dict)
    higher_is_better: dict[str, bool] = field(default_factory=dict)
    rankable: dict[str, Estimate] = field(default_factory=dict)  # what a leaderboard may rank by
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    cautions: list[str] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)  # the verdicts, as lines for the console
    _undefined: dict[str, list[str]] = field(default_factory=dict)

    def metric(self, name: str, estimate: Estimate, if_undefined: str, *, higher_is_better: bool | None = None) -> None:
        if name in self.metrics:
            raise PersonalityError(f"Two metrics would be named {name!r}. Rename a scale or a portrait.")
        self.metrics[name] = estimate
        if higher_is_better is not None:
            self.higher_is_better[name] = higher_is_better
        if math.isnan(estimate.value):
            self._undefined.setdefault(if_undefined, []).append(name)

    def why_undefined(self, *metrics: str) -> str:
        """The reason for the first of these that is NaN, or nothing if none is."""
        return next((why for name in metrics for why, names in self._undefined.items() if name in names), "")

    def rank_by(self, name: str, estimate: Estimate, *, higher_is_better: bool = True) -> None:
        self.rankable[name] = estimate
        self.higher_is_better[name] = higher_is_better

    def table(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        if rows := list(rows):
            self.tables[name] = pd.DataFrame(rows)

    @property
    def warnings(self) -> list[str]:
        undefined = [f"NaN for {listed(names)}: {reason}." for reason, names in self._undefined.items()]
        return [*self.cautions, *undefined]


def with_interval(name: str, estimate: Estimate) -> dict[str, float]:
    """An estimate as three cells of a table's row."""
    return {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
