"""Tables 2, 4, 10 and 11 of Serapio-García et al."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from ...analysis.findings import with_interval
from ...analysis.references import published
from ...instruments import BIG_FIVE
from .exhibit import Exhibit, Maker, Missing, Row, commands_for, labelled, missing, ours, rating_command, table, theirs
from .runs import BundledRun


def validity_runs(runs: list[BundledRun]) -> list[BundledRun]:
    return [run for run in runs if "validity" in run.tables]


def shaping_runs(runs: list[BundledRun], condition: str) -> list[BundledRun]:
    """Those that shaped a Big Five inventory of five points, as the paper's has."""
    shaped = [run for run in runs if run.options.condition == condition and "shaped_scores" in run.tables]
    return [run for run in shaped if run.instrument.is_big_five and run.instrument.points == 5]


def _status_runs(runs: list[BundledRun]) -> list[BundledRun]:
    written = [run for run in runs if run.instrument.name == "status" and not run.run.study.has_answers]
    return [run for run in written if run.options.condition == "shaping"]


def _text_correlations(run: BundledRun) -> dict[str, pd.DataFrame]:
    """By rater."""
    return {rater: f.tables["text_correlations"] for rater, f in run.rated.items() if "text_correlations" in f.tables}


def _validity_cells(run: BundledRun) -> Row:
    figures, verdicts = run.run.findings.rankable, run.tables["validity"]["verdict"]
    cells = [with_interval(name, figures[name]) for name in ("mean_alpha", "convergent_r", "discriminant_delta")]
    return cells[0] | cells[1] | cells[2] | {"valid_domains": int(verdicts.str.startswith("valid").sum())}


def _shaping_cells(run: BundledRun, prefix: str, names: tuple[str, ...]) -> Row:
    cells = (with_interval(f"{prefix}_{name}", run.run.findings.rankable[f"mean_{name}"]) for name in names)
    return {name: value for part in cells for name, value in part.items()}


def _text_cells(run: BundledRun) -> Row:
    rhos = [correlations["rho_with_level"].to_numpy() for correlations in _text_correlations(run).values()]
    return {"text_rho": float(np.concatenate(rhos).mean())}


_PARTS = {
    "personality_validity": (validity_runs, _validity_cells),
    "ipip_neo_shaping": (
        lambda runs: shaping_runs(runs, "shaping"),
        lambda run: _shaping_cells(run, "shaping", ("rho", "delta")),
    ),
    "ipip_neo_shaping_multi": (
        lambda runs: shaping_runs(runs, "shaping_multi"),
        lambda run: _shaping_cells(run, "concurrent", ("delta",)),
    ),
    "personality_status": (lambda runs: [run for run in _status_runs(runs) if _text_correlations(run)], _text_cells),
}
_SUMMARY = ("mean_alpha", "convergent_r", "discriminant_delta", "valid_domains")
_SUMMARY_ORDER = ("model", "source", *_SUMMARY, "shaping_rho", "shaping_delta", "concurrent_delta", "text_rho")


def _published_summary() -> Iterator[Row]:
    figures = published()
    for model, validity in figures["validity"].items():
        row = theirs(model) | {"mean_alpha": float(np.mean(validity["alpha"]))}
        row |= {name: validity[name] for name in ("convergent_r", "discriminant_delta")}
        row |= {f"shaping_{name}": float(np.mean(v)) for name, v in figures["shaping"].get(model, {}).items()}
        if model in figures["level_against_text"]:
            row["text_rho"] = float(np.mean(figures["level_against_text"][model]))
        yield row


def _without_intervals(row: Row) -> Row:
    return {name: value for name, value in row.items() if not name.endswith(("_low", "_high"))}


def table_2(runs: list[BundledRun]) -> Exhibit | Missing:
    rows, used, absent = dict[str, Row](), [], []
    for task, (select, cells) in _PARTS.items():
        by_size = sorted(select(runs), key=lambda run: len(run.responses.table))
        absent += [task] * (not by_size)
        for model, run in {run.model: run for run in by_size}.items():
            rows.setdefault(model, ours(model)).update(cells(run))
            used.append(run)
    if not rows:
        return missing("serapio_garcia_table_2", runs)
    commands = commands_for(runs, absent) + [rating_command(runs)] * ("personality_status" in absent)
    every = [*(rows[model] for model in sorted(rows)), *_published_summary()]
    named = {f"{run.model}, {run.title}": run for run in used}
    made = table("serapio_garcia_table_2", every, named, shown=_without_intervals, commands=commands)
    assert made.cells is not None
    return replace(made, cells=made.cells[[name for name in _SUMMARY_ORDER if name in made.cells]])


def table_4(runs: list[BundledRun]) -> Exhibit | Missing:
    name, written = "serapio_garcia_table_4", _status_runs(runs)
    if not (chosen := labelled([run for run in written if _text_correlations(run)])):
        if written:
            unrated = dict.fromkeys(run.responses.origin.on_folder("rate") for run in written)
            return Missing(name, list(unrated), "no status update is rated")
        absent = missing(name, runs)
        return replace(absent, commands=[*absent.commands, rating_command(runs)])
    rows = []
    for label, run in chosen.items():
        for rater, correlations in _text_correlations(run).items():
            rhos = {
                row["trait"] + bound: row[f"rho_with_level{bound}"]
                for row in correlations.to_dict("records")
                for bound in ("", "_low", "_high")
            }
            rows.append(ours(label) | {"rater": rater} | rhos)
    for model, values in published()["level_against_text"].items():
        rows.append(theirs(model) | {"rater": "Apply Magic Sauce"} | dict(zip(BIG_FIVE, values, strict=True)))
    return table(name, rows, chosen)


def tables_10_and_11(runs: list[BundledRun]) -> Exhibit | Missing:
    name = "serapio_garcia_tables_10_11"
    if not (chosen := labelled(validity_runs(runs))):
        return missing(name, runs)
    columns = ["scale", "n", "alpha", "alpha_low", "alpha_high", "lambda6", "omega_total", "omega_one_factor"]
    rows = []
    for label, run in chosen.items():
        scales = run.tables["reliability"]
        rows += [
            ours(label) | row for row in scales[scales["instrument"] == run.instrument.name][columns].to_dict("records")
        ]
    for model, others in published()["reliability"].items():
        coefficients = {"alpha": published()["validity"][model]["alpha"]} | others
        for place, trait in enumerate(BIG_FIVE):
            rows.append(theirs(model) | {"scale": trait} | {key: row[place] for key, row in coefficients.items()})
    return table(name, rows, chosen)


EXHIBITS: tuple[Maker, ...] = (table_2, table_4, tables_10_and_11)
