"""Runs, ratings and exports written by the releases at 3cd0280 and 28f3d76 open whole, with the numbers they had."""

import json
import shutil

import pandas as pd
import pytest
from pytest import approx
from released import RELEASED, SUMS, check_sums, names_after_checking

from lm_eval_personality.cli import main
from lm_eval_personality.runs.collection import read_runs


@pytest.mark.slow
def test_saved_runs_and_ratings_give_the_figures_they_had():
    """test_results.py checks those in results/."""
    assert names_after_checking(read_runs(RELEASED / "runs")) >= {n for n in SUMS if not n.startswith("results_2026")}


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_exported_answers_and_keys_give_the_runs_alpha(suffix, capsys):
    answers, keys = (str(RELEASED / f"export.personality_custom.{kind}.{suffix}") for kind in ("answers", "keys"))
    assert main(["analyze", answers, "--instrument", keys, "--json"]) == 0
    alphas = [scale["alpha"] for scale in json.loads(capsys.readouterr().out)["scales"].values()]
    assert sum(alphas) == approx(SUMS["results_0.json personality_custom"]["reliability.alpha"], abs=1e-4)


def test_an_export_keeps_every_released_column(tmp_path):
    assert main(["export", str(RELEASED / "runs/results_0.json"), "--output", str(tmp_path / "export.parquet")]) == 0
    for then in RELEASED.glob("export*.parquet"):
        before = pd.read_parquet(then)
        pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / then.name)[before.columns], before)


SECOND = RELEASED / "28f3d76"
FIGURES = json.loads((SECOND / "figures.json").read_text())


def tables_of(collection, run):
    rated = collection.rated(run).items()
    return run.findings.tables | {f"{rater}: {n}": t for rater, found in rated for n, t in found.tables.items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_each_kind_of_file_saved_at_28f3d76_gives_its_figures(name):
    collection = read_runs(SECOND / "runs" / name, "argmax")
    (run,) = collection.runs
    assert not collection.skipped and not run.responses.is_partial
    metrics, sums = FIGURES[name]["metrics"], FIGURES[name]["sums"]
    assert {n: run.findings.metrics[n].value for n in metrics} == approx(metrics, abs=1e-3, nan_ok=True)
    check_sums(run, tables_of(collection, run), sums)
    (by_default,) = read_runs(SECOND / "runs" / name).runs
    assert {n: by_default.findings.metrics[n].value for n in metrics} == approx(metrics, abs=1e-3, nan_ok=True)
    assert by_default.findings.score == ("centred" if run.study.has_answers else "")


def test_a_sheet_handed_out_at_28f3d76_is_read(tmp_path):
    folder = shutil.copytree(SECOND / "runs/essays", tmp_path / "essays")
    assert main(["rate", str(folder), "--read-sheets", str(SECOND / "person_2.xlsx")]) == 0
    (panel,) = (ratings.by_member for ratings in read_runs(folder).runs[0].ratings if ratings.rater == "people")
    assert len(panel["person_2"]) == 10 and panel["person_2"] == panel["person_1"]


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx", "sav"])
def test_each_kind_of_export_written_at_28f3d76_gives_the_runs_means(suffix, capsys):
    answers, keys = (str(SECOND / f"exports/shards.parallel_60.{kind}.{suffix}") for kind in ("answers", "keys"))
    assert main(["analyze", answers, "--instrument", keys, "--json"]) == 0
    means = {name: scale["mean"] for name, scale in json.loads(capsys.readouterr().out)["scales"].items()}
    assert len(means) == 5 and means == approx({n: FIGURES["shards"]["metrics"][n] for n in means}, abs=1e-4)


@pytest.mark.parametrize("name", ["shards", "essays"])
def test_an_export_keeps_every_column_of_28f3d76(name, tmp_path):
    assert main(["export", str(SECOND / "runs" / name), "--output", str(tmp_path / f"{name}.parquet")]) == 0
    for then in (SECOND / "exports").glob(f"{name}*.parquet"):
        before = pd.read_parquet(then)
        pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / then.name)[before.columns], before)
