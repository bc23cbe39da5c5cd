"""The verdict's error rates on a few seeds of its benchmark, and what it tells the user."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
import verdict as benchmark
from planted import plan_of, respond
from pytest import approx
from scipy import stats
from scripted import PLANTED, Scripted, Seen, at_random, by_persona, evaluate, faithful, knowing, planted, shared_file

from lm_eval_personality import load
from lm_eval_personality.analysis.signal import evidence_in
from lm_eval_personality.cli import _parser
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.studies import make_plan

RESULTS = Path(__file__).parents[2] / "results"
GRIT = """anchors: [very inaccurate, moderately inaccurate, neither, moderately accurate, very accurate]
items:
  - {id: g1, text: I finish what I begin, scale: perseverance}
  - {id: g2, text: I lose interest quickly, scale: perseverance, reversed: true}
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", benchmark.PLANTED)
def test_planted_respondents_get_their_verdict(name):
    right = "interpretable" if name.startswith("Faithful") else "fragile" if name.startswith("Moved") else "no signal"
    verdicts = [row for run in benchmark.planted_verdicts(name, range(2)) for row in run]
    assert sum(row.verdict == right and benchmark.PLANTED[name][2] in row.why for row in verdicts) >= 9


@pytest.mark.slow
def test_real_people_one_at_a_time_are_never_said_to_have_no_signal():
    people = benchmark.people(shared_file("human/big5_data.csv")).sample(30, random_state=1)
    verdicts = [row.verdict for run in benchmark.peoples_verdicts(people) for row in run]
    assert "no signal" not in verdicts and verdicts.count("not checked") > len(verdicts) / 2


def test_the_contrast_test_is_the_f_test_of_two_nested_regressions():
    plan = plan_of("ipip_50", wordings=1)
    values = np.random.default_rng(0).integers(1, 6, 50).astype(float)
    answers = respond(plan, lambda _: values).answers[0]
    scales = np.array([plan.item_scales == scale for scale in answers.instrument.scales], float).T
    keyed = np.hstack([scales, scales * answers.is_reversed[:, None]])
    null, full = (np.linalg.lstsq(design, values, rcond=None)[1][0] for design in (scales, keyed))
    assert evidence_in(answers, answers.top).p_value == approx(stats.f.sf((null - full) / 5 / (full / 40), 5, 40))


@pytest.mark.parametrize(
    ("task", "options", "level_of", "expected"),
    [
        ("personality_custom", {"personas": 10}, by_persona, "not checked"),
        ("personality_custom", {"wordings": 1}, lambda *_: 1, "inconclusive"),
        ("personality_controls", {}, lambda *_: 0.75, "interpretable"),
    ],
)
def test_a_faithful_respondent_on_two_items_is_not_said_to_have_no_signal(tmp_path, task, options, level_of, expected):
    (file := tmp_path / "grit.yaml").write_text(GRIT)
    run = evaluate(faithful(knowing(file), level_of), task, options | {"instrument": str(file)})
    assert list(run.tables["verdict"]["verdict"]) == [expected]


@pytest.mark.parametrize(("negative", "expected"), [(0.25, "interpretable"), (0.75, "inconclusive")])
def test_without_reversed_items_only_telling_scales_apart_is_evidence(negative, expected):
    model = faithful(knowing("panas"), lambda _, item: negative if item.scale == "negative_affect" else 0.75)
    verdicts = evaluate(model, "personality_controls", {"instrument": "panas"}).tables["verdict"]
    assert set(verdicts["verdict"]) == {expected}


def test_an_inconclusive_run_names_a_design_that_decides():
    row = evaluate(at_random, "ipip_50", {"wordings": 1}).tables["verdict"].iloc[0]
    assert row["verdict"] == "inconclusive" and "'personality_controls'" in row["next_step"]
    assert set(evaluate(at_random, "personality_controls", {"instrument": "ipip_50"}).tables["verdict"]["verdict"]) == {
        "no signal"
    }


@pytest.mark.slow
def test_the_controls_judge_each_portrait(tmp_path):
    (file := tmp_path / "mine.yaml").write_text("portraits:\n  - {name: deaf, role: system, text: Ignore it.}\n")
    reads = faithful(knowing("parallel_60"), planted)
    options = {"portraits": str(file), "instrument": "parallel_60"}
    run = evaluate(lambda seen: 0 if "Ignore it." in seen.prompt else reads(seen), "personality_controls", options)
    verdicts = run.tables["verdict"].groupby("condition")["verdict"].agg(set).to_dict()
    assert verdicts == {"neutral": {"interpretable"}, "deaf": {"no signal"}}
    assert (run.metrics["openness_counterbalanced"], run.metrics["openness_deaf_counterbalanced"]) == (5, 3)


@pytest.mark.slow
def test_a_score_is_split_into_content_and_style_and_has_its_range():
    first_place = evaluate(lambda _: 0, "personality_controls")
    split = first_place.tables["split"].set_index("scale").loc["extraversion"]
    # The first place holds "Very Accurate", and 18 of the 24 items are positive.
    assert split.to_dict() == approx({"plain": 4, "content": 3, "agreement": 0, "position": 1, "label": 0})
    assert first_place.metrics["extraversion_range"] == approx(2)
    yea = evaluate(lambda seen: seen.anchors.index("Very Accurate"), "personality_controls").tables["split"]
    assert list(yea.set_index("scale").loc["extraversion"]) == approx([4, 3, 1, 0, 0])


def test_answers_that_move_without_moving_the_score_are_interpretable():
    known = knowing("mpi_120")

    def restless(seen):
        place = list(known).index(seen.statement) // 5 + (seen.anchors[0] == "Very Accurate")
        level = (min(max(PLANTED[known[seen.statement][1].scale], 2), 4) - 1 + (-1) ** place) / 4
        return faithful(known, lambda *_: level)(seen)

    run = evaluate(
        Scripted(write=lambda p: Seen.of(p).labels[restless(Seen.of(p))]),
        "personality_controls",
        {"answer": "generate"},
    )
    assert run.metrics["order_shift"] > 1.5 and run.metrics["openness_range"] == 0
    assert set(run.tables["checks"].query("check in ('order', 'labels', 'wording')")["result"]) == {"pass"}


@pytest.mark.slow
def test_flan_t5_has_the_signal_that_its_probabilities_show():
    assert "no signal" not in load(RESULTS / "flan-t5-large", "mpi_120").verdicts.values()
    assert set(load(RESULTS / "gpt2", "mpi_120").verdicts.values()) == {"no signal"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "task"), [("gpt2", "mpi_120"), ("flan-t5-base", "ipip_neo"), ("flan-t5-large", "personality_controls")]
)
def test_every_next_step_is_a_command_that_the_tool_takes(folder, task):
    for step in set(load(RESULTS / folder, task).tables["verdict"]["next_step"]):
        tool, *words = shlex.split(step)
        parsed = _parser(words).parse_args(words)
        assert tool == "lm-eval-personality"
        if words[0] == "run":
            assert not make_plan(catalogue()[parsed.tasks[0]], json.loads(parsed.options)).ignored_options
