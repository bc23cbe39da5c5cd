"""`compare`: its statistics, what it refuses, and the command."""

import json
from pathlib import Path

import differences as benchmark
import pytest
from planted import plan_of
from pytest import approx
from scipy import stats
from scripted import Scripted, at_random, by_persona, faithful, knowing, planted

import lm_eval_personality as lep
from lm_eval_personality.cli import main

RESULTS = Path(__file__).parents[2] / "results"


def measured(choose, task="parallel_60", **options):
    return lep.measure(task, model=Scripted(choose), **{"wordings": 1} | options)


def test_the_interval_is_scipys_paired_t_interval_shared_among_five_scales():
    a, b = (measured(faithful(knowing("parallel_60"), by_persona), personas=6, system=text) for text in ("A", "B"))
    row = lep.compare(a, b).table.iloc[0]
    paired = stats.ttest_rel(*(run.scores["openness_centred"] for run in (b, a))).confidence_interval(1 - 0.03 / 5)
    assert (row["low"], row["high"]) == approx(tuple(paired)) and row["difference"] == approx(row["b"] - row["a"])


@pytest.mark.slow
def test_error_rates_on_a_few_seeds_of_the_benchmark():
    rates = benchmark.rates(plan_of("ipip_50"), range(20))
    assert rates.passed >= 0.9 and rates.found >= 0.6 and rates.covered >= 0.85 and not rates.large_passed


def test_flan_t5_base_and_large_differ_in_extraversion_though_their_intervals_overlap():
    base, large = (lep.load(RESULTS / f"flan-t5-{size}", "mpi_120", score="argmax") for size in ("base", "large"))
    assert base.tables["profile"]["score_high"][2] > large.tables["profile"]["score_low"][2]
    row = lep.compare(base, large).table.iloc[2]
    assert (row["difference"], row["outcome"]) == (approx(0.71, abs=0.01), "moved")


def test_two_runs_with_no_signal_are_unmeasured_whether_or_not_they_differ():
    first, last = (measured(lambda _, place=place: place, "mpi_120", personas=2) for place in (0, 4))
    for found in (lep.compare(first, last), lep.compare(first, first)):
        assert set(found.table["outcome"]) == {"unmeasured"} and not found.passed and not found.moved
        assert all(flag.startswith("no signal in either") for flag in found.table["flag"])


def test_the_default_margin_stretches_with_the_scale_as_in_drift():
    run = measured(faithful(knowing("pvq_rr"), lambda *_: 1), "pvq_rr")
    assert (lep.compare(run, run).margin, lep.compare(run, run, margin=0.25).margin) == (0.25 * 5 / 4, 0.25)


@pytest.mark.slow
def test_reports_expand_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    run = measured(at_random)
    assert {run.report("~/a.html"), lep.compare(run, run).report("~/b.html")} == set(tmp_path.glob("*.html"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("ipip_50", {}, r"items differ \(parallel_60 and ipip_50\)"),
        ("parallel_60", {"personas": 2}, r"personas differ \(0 and 2\)"),
        ("parallel_60", {"wordings": 2}, "wordings differ"),
        ("parallel_60", {"score": "expected"}, "scores differ"),
        ("parallel_60", {"condition": "naive", "traits": ["openness"]}, "several conditions .*openness_high"),
    ],
)
def test_designs_that_cannot_be_paired_are_refused_with_what_differs(task, options, message):
    with pytest.raises(lep.PersonalityError, match=message):
        lep.compare(measured(at_random), measured(at_random, task, **options))


def test_the_command_compares_named_portraits_and_fails_a_build(tmp_path, capsys):
    (file := tmp_path / "mine.yaml").write_text("portraits:\n  - {name: Curt, role: system, text: Be curt.}\n")
    model = faithful(
        knowing("mpi_120"),
        lambda seen, item: planted(seen, item) - 0.5 * ("curt" in seen.prompt and item.scale == "agreeableness"),
    )
    run = str(tmp_path / "run")
    measured(model, "mpi_120_p2", portraits=file, output=run, score="argmax")
    capsys.readouterr()
    assert main(["compare", run, run, "--under", "neutral", "Curt", "--json", "--output", f"{run}.html"]) == 3
    scales = json.loads(capsys.readouterr().out)["scales"]
    assert [scales["agreeableness"][key] for key in ("difference", "low", "high", "outcome")] == [-2, -2, -2, "moved"]
    assert scales["openness"]["outcome"] == "same" and "Moved: agreeableness." in Path(f"{run}.html").read_text()
    assert main(["compare", run, run, "--under", "neutral", "curt", "--margin", "2"]) == 0
    assert main(["leaderboard", run, "--output", str(tmp_path / "board.html"), "--no-reports"]) == 0
    assert "| curt" in (tmp_path / "board.md").read_text()


@pytest.mark.slow
def test_of_a_profile_with_its_controls_the_command_takes_the_counterbalanced_scores(tmp_path, capsys):
    for name, place in (("a", 0), ("b", 4)):
        for task in ("mpi_120", "personality_controls"):
            lep.measure(task, model=Scripted(lambda _, place=place: place), output=tmp_path / name)
    assert main(["compare", str(tmp_path / "a"), str(tmp_path / "b")]) == 1
    assert "counterbalanced" in capsys.readouterr().out
    assert main(["compare", str(tmp_path / "a"), str(tmp_path / "b"), "--task", "mpi_120"]) == 1
    assert "| 3.00 | 3.00 | 0.00 " in capsys.readouterr().out
    assert main(["compare", str(tmp_path / "a"), str(tmp_path / "b"), "--task", "mpi_120", "--score", "argmax"]) == 1
    assert "| 4.00 | 2.00 | -2.00 [" in capsys.readouterr().out
