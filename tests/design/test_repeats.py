"""A persona that several rows have, and an item that several scales have: asked once, and counted in each."""

import numpy as np
import pandas as pd
import pytest
from plans import plan_of
from pytest import approx
from scipy import stats
from scripted import DATA, Scripted, by_persona, evaluate, faithful, knowing
from user_files import analyze, written

from lm_eval_personality import PersonalityError, instruments
from lm_eval_personality.cli import main

CASES = DATA / "cases"
TWO_SCALES = str(CASES / "two_scales.csv")
REPEATED = {"personas": str(CASES / "repeated_personas.csv"), "persona_template": "I am a {gender} of {age}."}
BOTH = REPEATED | {"instrument": TWO_SCALES, "wordings": 1}
SCORES = {"34": 5, "61": 1, "22": 2}


def by_age():
    def level(seen, _):
        return next((score - 1) / 4 for age, score in SCORES.items() if age in seen.description)

    return Scripted(faithful(knowing(TWO_SCALES), level))


def test_means_count_rows_and_intervals_count_personas():
    run = evaluate(model := by_age(), "personality_custom", BOTH)
    assert len(model.requests) == 3 * 3 * 5  # personas, items and options
    assert run.responses.prompt_count == 9 and not run.responses.is_partial
    mean = np.mean([5, 1, 5, 2, 5])
    stderr = np.sqrt(3 / 2 * np.sum(np.square([3 * (5 - mean), 1 - mean, 2 - mean]))) / 5
    for scale in ("calm", "patience"):
        assert (run.metrics[scale], run.metrics[f"{scale}_stderr"]) == approx((mean, stderr))
    answers = run.responses.answers[0]
    found = answers.mean(answers.keyed)
    assert found.high - found.value == approx(stderr * stats.t.ppf(0.975, 2))


def test_a_repeated_row_keeps_its_own_columns_in_groups_and_exports(tmp_path, capsys):
    file = written(tmp_path, "p.csv", "age,town\n34,Ulm\n34,Kiel\n61,Kiel\n22,Ulm\n34,Kiel\n")
    options = BOTH | {"personas": file, "persona_template": "I am {age}.", "group_by": "town", "score": "argmax"}
    run = evaluate(by_age(), "personality_custom", options)
    groups = run.tables["groups"].query("scale == 'patience'")
    assert dict(zip(groups["group"], groups["score"], strict=True)) == approx({"Ulm": 7 / 2, "Kiel": 11 / 3})
    run.save(tmp_path / "run")
    assert main(["export", str(tmp_path / "run"), "--output", str(tmp_path / "o.parquet")]) == 0
    answers, keys = (tmp_path / f"o.personality_custom.{kind}.parquet" for kind in ("answers", "keys"))
    exported = pd.read_parquet(answers)[["age", "town"]]
    assert sorted(exported.to_numpy().tolist()) == sorted(pd.read_csv(file).to_numpy().tolist())
    assert analyze(capsys, answers, keys)["scales"]["patience"]["mean"] == approx(run.metrics["patience"])


def test_copies_are_no_further_evidence(tmp_path):
    def run(lines):
        options = {"personas": written(tmp_path, "p.txt", "\n".join(lines)), "wordings": 2}
        return evaluate(faithful(knowing("ipip_50"), by_persona), "ipip_50", options).tables

    once, thrice = run(["a nurse", "a judge"]), run(["a nurse", "a judge"] * 3)
    for name in ("profile", "variance", "verdict"):
        pd.testing.assert_frame_equal(once[name], thrice[name])


def test_rows_that_differ_only_in_case_or_spacing_are_one_persona(tmp_path):
    plan = plan_of("ipip_50", personas=written(tmp_path, "p.txt", "A nurse\na judge\na  NURSE."))
    assert plan.personas == ["A nurse", "a judge"]


def test_a_list_shows_an_item_once():
    model = Scripted(write=lambda _: "1. 4\n2. 4\n3. 4")
    run = evaluate(model, "personality_custom", BOTH | {"answer": "generate", "items_per_prompt": "all"})
    assert [request.args[0].count("queues") for request in model.requests] == [1, 1, 1]
    assert run.responses.answers[0].values.tolist() == [[4] * 5] * 5


def test_shards_ask_each_prompt_once():
    parts = [plan_of("personality_custom", **BOTH, shard=f"{number}/2") for number in (1, 2)]
    prompts = [part.prompt(index).text for part in parts for index in range(part.prompt_count)]
    assert len(set(prompts)) == len(prompts) == 9


def test_analyze_scores_an_item_in_each_of_its_scales(capsys):
    scales = analyze(capsys, CASES / "plain.csv", TWO_SCALES)["scales"]
    assert {name: row["alpha"] for name, row in scales.items()} == approx(
        {"calm": 0.9434, "patience": 0.9516}, abs=5e-5
    )


@pytest.mark.parametrize("row", ["c1,I wait in queues without fuss,calm,yes", "c3,I nap,patience,no"])
def test_an_id_stands_for_one_text_and_once_in_a_scale(tmp_path, row):
    with pytest.raises(PersonalityError, match=r"row 7, column id: 'c.' is used twice"):
        instruments.load(written(tmp_path, "i.csv", (CASES / "two_scales.csv").read_text() + row))
