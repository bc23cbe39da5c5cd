"""A board: the runs of one design, side by side."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...analysis.findings import with_interval
from ...psychometrics import Estimate, holm, paired_p_value
from ...runs.collection import Collection
from ...runs.run import Run
from ..html import Table
from ..scores import TraitScore, allows_score, judge_of, trait_scores
from ..sentences import by_verdict
from ..tables import with_bounds
from .standings import Criterion, Standing


class Cell(NamedTuple):
    text: str
    value: float = math.nan  # what the page sorts by


class Row(NamedTuple):
    run: Run
    cells: dict[str, Cell]
    data: dict[str, Any]  # the same as numbers, for saving
    standing: Standing | None = None
    rank: int | None = None


@dataclass
class Board:
    rows: list[Row]
    sortable: dict[str, str] = field(default_factory=lambda: {"model": "ascending"})  # with the better end first
    title: str = ""
    id: str = ""

    @property
    def table(self) -> Table:
        return Table(self.title, pd.DataFrame(row.data for row in self.rows))

    @property
    def texts(self) -> pd.DataFrame:
        return pd.DataFrame({name: cell.text for name, cell in row.cells.items()} for row in self.rows)


def in_a_line(verdicts: dict[str, str]) -> str:
    return "; ".join(f"{verdict}: {traits}" for verdict, traits in verdicts.items())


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


def _figure(estimate: Estimate, beaten: list[int], *, is_ranked: bool) -> Cell:
    mark = f" ▲ {', '.join(map(str, beaten))}" if beaten else ""
    text = "undefined" if math.isnan(estimate.value) else with_bounds(estimate.value, estimate.low, estimate.high)
    return Cell(text + mark, estimate.value if is_ranked else math.nan)


def ranked(runs: list[Run], criterion: Criterion) -> Board:
    def merit(entry: tuple[Run, Standing]) -> tuple[float, ...]:
        standing = entry[1]
        return (0,) if standing.unranked else (1, standing.passed, np.nan_to_num(standing.tiebreak, nan=-np.inf))

    entries = sorted(((run, criterion.standing(run)) for run in runs), key=merit, reverse=True)
    contenders, figures = [run for run, standing in entries if not standing.unranked], runs[0].findings.rankable
    beaten, rows = {figure: _beaten(contenders, figure) for figure in figures}, []
    for place, (run, standing) in enumerate(entries):
        rank = None if standing.unranked else place + 1
        cells = {"rank": Cell(str(rank), rank) if rank else Cell(f"unranked: {standing.unranked}")}
        cells |= {"model": Cell(run.model), "verdicts": Cell(in_a_line(standing.verdicts))}
        data: dict[str, Any] = {"rank": rank, "model": run.model, "task": run.task, criterion.passed: standing.passed}
        for name, estimate in run.findings.rankable.items():
            cells[name] = _figure(estimate, beaten[name][place] if rank else [], is_ranked=bool(rank))
            data |= with_interval(name, estimate)
        rows.append(Row(run, cells, data | {"verdicts": cells["verdicts"].text}, standing, rank))
    better = {name: "descending" if runs[0].findings.higher_is_better[name] else "ascending" for name in figures}
    return Board(rows, {"rank": "ascending", "model": "ascending"} | better)


def _scores_row(run: Run, names: dict[str, str], scores: list[TraitScore]) -> Row:
    asked = {score.scale: score for score in scores}
    names = {"model": run.model} | names | {"verdicts": in_a_line(by_verdict({s.scale: s.verdict for s in scores}))}
    cells = {name: Cell(text) for name, text in names.items()}
    data: dict[str, Any] = names | {"task": run.task}
    for scale in run.responses.instruments[0].scales:
        score, column = asked.get(scale), f"{scale}_score" if scale in data else scale
        cells[column] = Cell(score.text if score else "not asked")
        data |= with_interval(
            column, Estimate(score.score, low=score.low, high=score.high) if score else Estimate(np.nan)
        )
    return Row(run, cells, data)


def profiles(runs: list[Run], collection: Collection) -> Board:
    judges = [judge_of(run, collection) for run in runs]
    kinds = ["plain" if run is judge else "counterbalanced" for run, judge in zip(runs, judges, strict=True)]
    return Board(
        [_scores_row(run, {"scores": k}, trait_scores(j)) for run, j, k in zip(runs, judges, kinds, strict=True)]
    )


def _induced_rows(run: Run) -> Iterator[Row]:
    verdicts = {(verdict.condition, verdict.scale): verdict for verdict in run.findings.verdicts}
    for condition, own in run.findings.tables["induction"].groupby("induced", sort=False):
        scores = []
        for row in own.itertuples():
            verdict = verdicts[condition, row.scale]
            figures = (row.score, row.score_low, row.score_high) if allows_score(verdict) else ()
            scores.append(TraitScore(row.scale, verdict.verdict, *figures))
        yield _scores_row(run, {"condition": str(condition)}, scores)


def induced(runs: list[Run]) -> Board:
    return Board([row for run in runs for row in _induced_rows(run)])
