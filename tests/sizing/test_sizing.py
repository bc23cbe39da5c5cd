"""`plan`: the design that it advises gives the width that was asked for."""

import json
import shlex

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted import plan_of
from pytest import approx
from scripted import Scripted, at_random, by_persona, evaluate, faithful, knowing
from sizing import TRIALS, ratios

import lm_eval_personality as lep
from lm_eval_personality.cli import main
from lm_eval_personality.psychometrics.sizing import nested_components


@pytest.mark.slow
@pytest.mark.parametrize("case", TRIALS)
def test_the_advised_design_gives_a_median_width_within_a_fifth_of_the_one_asked_for(case):
    assert np.nanmedian(ratios(case, 3)) == approx(1, abs=0.2)


@given(st.integers(0, 10**6))
def test_components_are_those_of_a_nested_analysis_of_variance(seed):
    random, shape = np.random.default_rng(seed), (30, 4, 3)
    data = random.normal(0, 4, (30, 1, 1)) + random.normal(0, 2, (30, 4, 1)) + random.normal(0, 1, shape)
    squares = [12 * data.mean((1, 2)).var(ddof=1), 3 * data.mean(2).var(1, ddof=1).mean(), data.var(2, ddof=1).mean()]
    clusters, forms, _ = np.indices(shape).reshape(3, -1)
    expected = ((squares[0] - squares[1]) / 12, (squares[1] - squares[2]) / 3, squares[2])
    assert nested_components(data.ravel(), clusters, forms) == approx(expected)


@pytest.fixture(scope="module")
def pilot(tmp_path_factory):
    model = faithful(knowing("parallel_60"), by_persona)
    path = evaluate(model, "parallel_60", {"personas": 8, "wordings": 2}).save(tmp_path_factory.mktemp("pilot"))
    path.write_text(path.read_text().replace('"model": "Scripted"', '"model": "hf"'))  # one that a command can name
    return path.parent


def planned(capsys, folder, *flags):
    assert main(["plan", str(folder), "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_pilots_widths_are_those_of_its_report_and_the_cost_is_that_of_the_advised_run(pilot, capsys):
    advice, profile = planned(capsys, pilot, "--width", "1"), lep.load(pilot).tables["profile"]
    assert [row["pilot width"] for row in advice["intervals"]] == approx(profile["score_high"] - profile["score_low"])
    advised = plan_of("parallel_60", **advice["options"])
    assert advice["designs"][1]["prompts"] == advised.prompt_count > advice["designs"][0]["prompts"]


def test_it_prints_a_command_and_says_what_cannot_do_it(pilot, capsys):
    assert main(["plan", str(pilot), "--width", "0.2"]) == 0
    said = capsys.readouterr().out
    words = shlex.split(said.split("times the pilot's.")[1].split("Note:")[0])
    assert (
        "_personas.txt" in said
        and "First write" in said
        and "More wordings alone cannot do it" in said
        and "only 8 personas" in said
    )
    assert json.loads(words[words.index("--options") + 1])["wordings"] == 2


def test_a_metric_is_sized_by_its_standard_error(pilot, capsys):
    advice = planned(capsys, pilot, "--width", "0.1", "--metric", "openness_sigma")
    personas = advice["designs"][1]["personas"]
    assert 2 * 2.0 * lep.load(pilot).metrics["openness_sigma_stderr"] * (8 / personas) ** 0.5 == approx(0.1, rel=0.1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "task", "settings", "flags", "message"),
    [
        (at_random, "mpi_120", {"limit": 5}, [], "not whole"),
        (at_random, "mpi_120", {}, ["--metric", "charm"], "no metric 'charm'"),
        (at_random, "mpi_120", {}, ["--width", "nan"], "above 0"),
        (lambda _: 2, "mpi_120", {}, [], "do not vary"),
        (Scripted(write=str), "personality_vignettes", {}, [], "not rated"),
    ],
)
def test_a_pilot_that_cannot_tell_is_refused(tmp_path, capsys, model, task, settings, flags, message):
    evaluate(model, task, **settings).save(tmp_path)
    assert main(["plan", str(tmp_path), "--width", "0.2", *flags]) == 1
    assert message in capsys.readouterr().err


def test_more_conversations_take_a_file(tmp_path, capsys):
    evaluate(at_random, "personality_drift", {"instrument": "creativity_11", "turns": [0, 1]}).save(tmp_path)
    assert planned(capsys, tmp_path, "--width", "0.2")["options"]["conversations"].endswith("_conversations.jsonl")


def test_a_run_over_items_is_told_to_take_personas(tmp_path, capsys):
    evaluate(at_random, "mpi_120").save(tmp_path)
    advice = planned(capsys, tmp_path, "--width", "0.2")
    assert advice["options"] is None and "over items" in advice["notes"][0]
