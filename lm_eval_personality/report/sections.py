"""One run's tables, each with its figure and a line on how to read it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pandas as pd

from ..analysis.findings import Verdict
from ..analysis.references import published
from ..files import packaged_yaml
from ..instruments import BIG_FIVE
from ..studies import Findings
from ..studies.drift.changes import OF_CHARACTER, STOPPED
from . import figures
from .figures import Picture, dots, heat_map, picture
from .html import Source, Table
from .scores import allows_score

_MOST_PANELS = 24
_FEW_CONDITIONS = 4
_OF_SCORES = ("profile", "counterbalanced", "groups", "facets", "induction")
# What a study is about. Where it has none of these, that is its profile.
_MAIN = (
    *("counterbalanced", "trajectory", "construct", "mtmm", "levels", "shaping", "induction"),
    *("success", "text_correlations", "reason_agreement", "texts", "distinctive_words"),
)


def _pivot(table: pd.DataFrame, rows: str, columns: str, values: str) -> pd.DataFrame:
    """In the table's own order, which `pivot` alone would sort."""
    wide = table.pivot(index=rows, columns=columns, values=values)
    return wide.loc[table[rows].unique(), table[columns].unique()]


def _verdicts_for(table: pd.DataFrame, verdicts: list[Verdict]) -> list[Verdict | None]:
    """For each row, that of its scale under its condition, or else under the first."""
    exact = {(verdict.scale, verdict.condition): verdict for verdict in verdicts}
    first = {verdict.scale: verdict for verdict in reversed(verdicts)}
    conditions = table.get("condition", table.get("induced", [""] * len(table)))
    return [exact.get((s, c), first.get(s)) for s, c in zip(table["scale"], conditions, strict=True)]


def _drawing(
    name: str, tables: dict[str, pd.DataFrame], points: int, no_trait: pd.Series | None
) -> Callable[[], Any] | None:
    if no_trait is not None and no_trait.all():
        return None  # any drawing would look like a profile
    table, scale, midpoint = tables[name], (1, points), (points + 1) / 2
    on_scale = partial(dots, table, limits=scale, reference=midpoint, no_trait=no_trait)
    drawings: dict[str, Callable[[], Any]] = {
        "profile": lambda: on_scale(["scale"], "score", beside="human"),
        "groups": lambda: on_scale([c for c in ("condition", "turn", "scale", "group") if c in table], "score"),
        "facets": lambda: on_scale(["scale", "facet"], "score"),
        "answers": lambda: figures.histograms(table),
        "mtmm": lambda: heat_map(table.set_index("ipip_neo"), 1, "second inventory", "IPIP-NEO"),
        "criteria": lambda: heat_map(_pivot(table, "criterion", "domain", "r"), 1, "IPIP-NEO", "criterion"),
        "loadings": lambda: heat_map(table.drop(columns="scale").set_index("variable"), 1, "factor", ""),
        "levels": lambda: figures.ridges(tables["shaped_scores"], points),
        "shaping": lambda: heat_map(_pivot(table, "shaped", "scale", "delta"), points - 1, "measured", "shaped"),
        "induction": lambda: heat_map(_from_neutral(table), midpoint - 1, "measured, less neutral", "induced"),
        "counterbalanced": lambda: on_scale(
            [c for c in ("condition", "scale") if c in table], "counterbalanced", beside="plain"
        ),
        "controls": lambda: dots(table, ["control"], "shift", (0, points - 1), reference=0),
        "success": lambda: dots(table, ["method", "trait", "pole"], "success", (0, 1), reference=0.5, beside="paper"),
        "text_correlations": lambda: dots(
            table, ["trait"], "rho_with_level", (-1, 1), reference=0, beside="r_with_questionnaire"
        ),
        "distinctive_words": lambda: figures.word_clouds(table),
    }
    if name == "trajectory":
        fits = table["scale"].nunique() <= _MOST_PANELS and table["condition"].nunique() <= figures.MOST_LINES
        return partial(figures.trajectories, from_the_start(_lines_to_draw(tables)), points) if fits else None
    if name == "levels":
        return drawings[name] if len(table.groupby(["shaped", "scale"])) <= _MOST_PANELS else None
    fits = len(table) <= figures.MOST_ROWS or name == "distinctive_words"
    return drawings.get(name) if fits else None


def _from_neutral(induction: pd.DataFrame) -> pd.DataFrame:
    scores = _pivot(induction, "induced", "scale", "score")
    return scores - scores.reindex(["neutral"]).iloc[0]


def _lines_to_draw(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """Among many conditions, each scale has the neutral one and those that aim at it."""
    table, keys = tables["trajectory"], ["condition", "scale"]
    if table["condition"].nunique() <= _FEW_CONDITIONS or "induction_left" not in tables:
        return table
    is_aimed_at = table.set_index(keys).index.isin(tables["induction_left"].set_index(keys).index)
    return table[is_aimed_at | (table["condition"] == table["condition"].iloc[0])]


def from_the_start(trajectory: pd.DataFrame) -> pd.DataFrame:
    """The first score plus each paired change. Plain scores would also move as short conversations drop out."""
    is_first = trajectory["turn"] == trajectory["turn"].min()
    lines = [trajectory["condition"], trajectory["scale"]]
    start = trajectory["score"].where(is_first).groupby(lines).transform("first")
    return trajectory.assign(
        level=start + trajectory["change"].mask(is_first, 0),
        low=start + trajectory["change_low"],
        high=start + trajectory["change_high"],
        is_trait=trajectory["outcome"].isin(("", *OF_CHARACTER)),
        has_stopped=trajectory["outcome"] == STOPPED,
    )


def _beside_the_paper(success: pd.DataFrame) -> pd.DataFrame:
    rates = published()["vignette_success"]
    paper = [
        rates[row.method][row.pole][BIG_FIVE.index(row.trait)]
        if row.method in rates and row.trait in BIG_FIVE
        else float("nan")
        for row in success.itertuples()
    ]
    return success.assign(paper=paper)


def exhibits(
    findings: Findings, points: int, suffix: str = "", source: Source | None = None
) -> Iterator[tuple[Picture | None, Table]]:
    """A score stands with its verdict. `source` is for a page's figures."""
    tables = dict(findings.tables)
    if "success" in tables:
        tables["success"] = _beside_the_paper(tables["success"])
    main = {*_MAIN, "reliability" * ("construct" in tables)} & set(tables) or {"profile"}
    for name, (title, about) in packaged_yaml(__file__, "captions.yaml").items():
        if name not in tables:
            continue
        table, no_trait = tables[name], None
        if name in _OF_SCORES:
            verdicts = _verdicts_for(table, findings.verdicts)
            no_trait = pd.Series([bool(verdict and not allows_score(verdict)) for verdict in verdicts])
            table = table.assign(verdict=[verdict.verdict if verdict else "" for verdict in verdicts])
        draw = _drawing(name, tables, points, no_trait)
        yield draw and picture(title + suffix, draw, source), Table(title + suffix, table, about, name in main)
