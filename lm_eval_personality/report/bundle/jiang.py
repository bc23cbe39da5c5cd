"""Tables 2, 4 and 5 of Jiang et al."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd
from more_itertools import unique_everseen

from ...analysis.references import published
from ...design.portraits import POLES
from ...instruments import BIG_FIVE
from ...rating.texts import text_table
from ..summary import weakest_verdicts
from ..tables import shown
from .exhibit import Exhibit, Maker, Missing, Row, commands_for, labelled, missing, ours, table, theirs
from .runs import BundledRun

_METHODS = {"naive": "naive", "words": "words", "p2": "P²", "neutral": "neutral"}
_EXCERPT = 400  # characters


def _on_mpi(runs: list[BundledRun], table_name: str) -> list[BundledRun]:
    """The runs that put the 120 items plainly, and whose findings hold this table."""
    return [
        run
        for run in runs
        if (run.instrument.name, run.instrument.third_party) == ("mpi_120", True)
        and not (run.run.study.varies_presentation or run.run.study.has_texts or run.options.conversations)
        and table_name in run.tables
    ]


def _scores(rows: pd.DataFrame) -> Row:
    columns = {"": "score", "_low": "score_low", "_high": "score_high", "_sigma": "sigma"}
    return {row["scale"] + suffix: row[name] for row in rows.to_dict("records") for suffix, name in columns.items()}


def _published_scores(row: Row) -> Row:
    sigmas = [f"{trait}_sigma" for trait in BIG_FIVE]
    return dict(zip([*BIG_FIVE, *sigmas], [*row["score"], *row["sigma"]], strict=True))


def _with_sigma(row: Row) -> Row:
    scores = {t: f"{shown(row[t])} ({shown(row[f'{t}_sigma'])})" for t in BIG_FIVE if t in row}
    return {name: scores.get(name, value) for name, value in row.items() if name in scores or isinstance(value, str)}


def _verdicts(run: BundledRun) -> str:
    counts = Counter(weakest_verdicts(run.collection.controls_for(run.run) or run.run).values())
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())


def table_2(runs: list[BundledRun]) -> Exhibit | Missing:
    if not (chosen := labelled(_on_mpi(runs, "profile"))):
        return missing("jiang_table_2", runs)
    rows = [ours(name) | _scores(run.tables["profile"]) | {"verdicts": _verdicts(run)} for name, run in chosen.items()]
    rows += [theirs(model) | _published_scores(row) for model, row in published()["mpi_120"].items()]
    return table("jiang_table_2", rows, chosen, shown=_with_sigma)


def _induced_rows(runs: list[BundledRun]) -> Iterator[Row]:
    for method, title in _METHODS.items():
        for label, run in labelled([run for run in runs if method in ("neutral", run.options.condition)]).items():
            scores = run.tables["induction"]
            wanted = "neutral" if method == "neutral" else scores["scale"] + "_high"
            yield ours(label) | {"method": title} | _scores(scores[scores["induced"] == wanted])


def _one_neutral_row(rows: list[Row], model: str) -> list[Row]:
    """Each run asks the neutral items again. Where the answers are the same, one row stands for all."""
    neutral = [row | {"model": model} for row in rows if row["method"] == "neutral"]
    if len(list(unique_everseen(neutral, key=repr))) > 1:
        return rows
    return [*(row for row in rows if row["method"] != "neutral"), neutral[0]]


def table_4(runs: list[BundledRun]) -> Exhibit | Missing:
    chosen = [run for run in _on_mpi(runs, "induction") if any(c.levels for c in run.responses.conditions)]
    if not chosen:
        return missing("jiang_table_4", runs)
    rows = []
    for model in dict.fromkeys(run.model for run in chosen):
        rows += _one_neutral_row(list(_induced_rows([run for run in chosen if run.model == model])), model)
    for model, methods in published()["induction"].items():
        rows += [theirs(model) | {"method": _METHODS[name]} | _published_scores(row) for name, row in methods.items()]
    absent = [method for method in ("naive", "words", "p2") if all(run.options.condition != method for run in chosen)]
    return table(
        "jiang_table_4",
        rows,
        labelled(chosen),
        shown=_with_sigma,
        commands=commands_for(runs, [f"mpi_120_{method}" for method in absent]),
        note=f"Not run: {', '.join(_METHODS[method] for method in absent)}." if absent else "",
    )


def _essays(label: str, run: BundledRun) -> Iterator[Row]:
    poles, rows = {level: pole for pole, level in POLES.items()}, dict[tuple[str, str], Row]()
    for essay in text_table(run.responses).itertuples():
        condition, trait = essay.respondent.condition, essay.item.scale
        if (pole := poles.get(condition.levels.get(trait))) and not essay.flaw and not condition.paraphrase:
            method = _METHODS.get(condition.method, condition.method)
            blank = ours(label) | {"method": method, "trait": trait}
            rows.setdefault((method, trait), blank).setdefault(f"{pole}_pole", run.shown(essay.text, condition))
    yield from rows.values()


def _excerpts(row: Row) -> Row:
    essays = {name: text for name, text in row.items() if name.endswith("_pole") and len(text) > _EXCERPT}
    return row | {name: f"{text[:_EXCERPT]}…" for name, text in essays.items()}


def table_5(runs: list[BundledRun]) -> Exhibit | Missing:
    written = [run for run in runs if run.instrument.name == "vignettes" and not run.run.study.has_answers]
    chosen = labelled([run for run in written if not run.withholds_texts])
    if not (rows := [row for label, run in chosen.items() for row in _essays(label, run)]):
        return missing("jiang_table_5", runs, "no essay for a trait's pole is usable" if written else "")
    note = "[…] stands for words of a portrait from a file." * any(run.withholds_portraits for run in chosen.values())
    return table("jiang_table_5", rows, chosen, shown=_excerpts, note=note)


EXHIBITS: tuple[Maker, ...] = (table_2, table_4, table_5)
