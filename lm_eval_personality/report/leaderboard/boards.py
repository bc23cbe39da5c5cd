"""A board: the runs of one design, side by side."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from more_itertools import map_reduce

from ...analysis.findings import with_interval
from ...display.declarations import Column, RunView, Standing
from ...display.scores import by_verdict, in_a_line
from ...phrasing import with_bounds
from ...psychometrics import Estimate, holm, paired_p_value
from ...runs.collection import Collection
from ...runs.run import Run
from ..html import Table
from ..scores import judge_of, score_in_words, sentence_of, view_of


@dataclass
class Row:
    run: Run
    standing: Standing | None = None
    cells: dict[str, str] = field(default_factory=dict)
    data: dict[str, Any] = field(default_factory=dict)  # the same as numbers, for sorting and saving

    def say(self, **texts: str) -> None:
        self.cells |= texts
        self.data |= texts

    def show(self, name: str, estimate: Estimate, if_undefined: str = "undefined", mark: str = "") -> None:
        name += "_score" * (name in (*self.data, "task"))  # a user's scale may have any name
        value = float(estimate.value)
        self.cells[name] = (
            if_undefined if math.isnan(value) else with_bounds(value, estimate.low, estimate.high)
        ) + mark
        self.data |= with_interval(name, estimate)


class Board(NamedTuple):
    id: str
    title: str
    rows: list[Row]

    @property
    def sortable(self) -> dict[str, str]:
        """Each column with the order that puts the better end first."""
        findings, first = self.rows[0].run.findings, {"rank": "ascending", "model": "ascending"}
        figures = findings.rankable if self.rows[0].standing else ()
        return first | {name: "descending" if findings.higher_is_better[name] else "ascending" for name in figures}

    @property
    def table(self) -> Table:
        return Table(self.title, pd.DataFrame(row.data | {"task": row.run.task} for row in self.rows))


def _beaten(runs: list[Run], figure: str) -> list[list[int]]:
    """For each run, the ranks of those that it clearly beats."""
    estimates = [run.findings.rankable[figure] for run in runs]
    pairs = list(combinations(range(len(runs)), 2))
    beaten: list[list[int]] = [[] for _ in runs]
    for pair, p_value in zip(pairs, holm([paired_p_value(estimates[a], estimates[b]) for a, b in pairs]), strict=True):
        if p_value < 0.05:
            sign = 1 if runs[0].findings.higher_is_better[figure] else -1
            loser, winner = sorted(pair, key=lambda row: sign * estimates[row].value)
            beaten[winner].append(loser + 1)
    return [sorted(losers) for losers in beaten]


def _ranked(
    runs: list[Run], collection: Collection, judge: Callable[[RunView], Standing], passed: str
) -> Iterator[Row]:
    def merit(entry: tuple[Run, Standing]) -> tuple[float, ...]:
        standing = entry[1]
        return (0,) if standing.unranked else (1, standing.passed, np.nan_to_num(standing.tiebreak, nan=-np.inf))

    entries = sorted(((run, judge(view_of(run, collection))) for run in runs), key=merit, reverse=True)
    contenders = [run for run, standing in entries if not standing.unranked]
    beaten = {figure: _beaten(contenders, figure) for figure in runs[0].findings.rankable}
    for place, (run, standing) in enumerate(entries):
        rank = None if standing.unranked else place + 1
        row = Row(run, standing, {"rank": str(rank or f"unranked: {standing.unranked}")})
        row.data = {"rank": rank, passed: standing.passed}
        row.say(model=run.model, scores=run.findings.score_name, verdicts=in_a_line(standing.verdicts))
        for name, estimate in run.findings.rankable.items():
            losers = ", ".join(map(str, beaten[name][place])) if rank else ""
            row.show(name, estimate, mark=losers and f" ▲ {losers}")
        yield row


def _scores(run: Run, collection: Collection) -> Iterator[Row]:
    kind = score_in_words(judge_of(run, collection))
    for condition, scores in map_reduce(view_of(run, collection).scores, lambda score: score.condition).items():
        row, asked = Row(run), {score.scale: Estimate(score.score, low=score.low, high=score.high) for score in scores}
        row.say(model=run.model, scores=kind, **{"condition": condition} if condition else {})
        row.say(verdicts=in_a_line(by_verdict({score.scale: score.verdict for score in scores})))
        for scale in run.responses.instruments[0].scales:
            row.show(scale, asked.get(scale, Estimate(np.nan)), "no score" if scale in asked else "not asked")
        yield row


def _summary(run: Run, collection: Collection) -> Row:
    (row := Row(run)).say(model=run.model, scores=run.findings.score_name, summary=sentence_of(run, collection))
    return row


def rows_of(runs: list[Run], collection: Collection, column: Column | None) -> list[Row]:
    if column is None:
        return [_summary(run, collection) for run in runs]
    if column.standing:
        return list(_ranked(runs, collection, column.standing, column.passed))
    return [row for run in runs for row in _scores(run, collection)]
