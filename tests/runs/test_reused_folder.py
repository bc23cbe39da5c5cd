"""In a folder that is used again, the latest model is judged on its own runs alone."""

import json
import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from scripted import Scripted, Seen, faithful, knowing, planted

import lm_eval_personality as lep
from lm_eval_personality.cli import main
from lm_eval_personality.runs.collection import open_latest, read_runs
from lm_eval_personality.runs.record import RECORD_KEY
from lm_eval_personality.runs.same_model import is_same_model

PLAIN, CONTROLS = "personality_custom", "personality_controls"
OPTIONS = {"instrument": "parallel_60", "answer": "generate"}
KNOWN = knowing("parallel_60")


def writer(level_of=planted, refused=""):
    choose = faithful(KNOWN, level_of)

    def write(prompt):
        seen = Seen.of(prompt)
        return "" if KNOWN[seen.statement][1].scale == refused else seen.labels[choose(seen)]

    return write


def noisy(seed, points=0.6):
    draws = random.Random(seed)
    return writer(lambda seen, item: planted(seen, item) + draws.gauss(0, points / 4))


MODELS = {
    "good": writer(),
    "always first": lambda prompt: Seen.of(prompt).labels[0],
    "silent": lambda _: "",
    "random": writer(lambda seen, _: random.Random(seen.prompt).random()),
    "refuses a scale": writer(refused="openness"),
    "a point lower on one scale": writer(lambda seen, item: planted(seen, item) - (item.scale == "openness") / 4),
}


@cache
def saved(model, task, **options):
    write = MODELS.get(model) or noisy(model)
    with TemporaryDirectory() as folder:
        lep.measure(task, model=Scripted(write=write), output=folder, **OPTIONS | options)
        return next(Path(folder).glob("results_*")).read_text()


def save(folder, model, task, options=None, **prompting):
    """As a command of its own, after those in the folder."""
    content, number = json.loads(saved(model, task, **options or {})), len(list(folder.iterdir()))
    content["date"], content["config"]["model_args"] = 1e9 + number, {"model": "m"}
    content["configs"][task][RECORD_KEY]["prompting"] |= {"evaluation": str(number)} | prompting
    (path := folder / f"results_{number}.json").write_text(json.dumps(content))
    return path


def paths(collection):
    return sorted(path for run in collection.runs for path in run.paths)


@pytest.mark.slow
@pytest.mark.parametrize("model", list(MODELS)[1:])
def test_an_earlier_models_controls_and_answers_do_not_stand_in_for_the_latest(tmp_path, model):
    earlier = [save(tmp_path, "good", task) for task in (PLAIN, CONTROLS)]
    latest = save(tmp_path, model, PLAIN)
    everything = read_runs(tmp_path)
    assert paths(everything) == [*earlier, latest] and paths(open_latest(tmp_path)) == [latest]
    (run,) = (run for run in everything.runs if run.model == "m")
    assert run.path == latest and not everything.controls_for(run)
    with pytest.raises(lep.PersonalityError, match=earlier[1].name):
        open_latest(tmp_path, task=CONTROLS)
    assert lep.load(earlier[0]).metrics["openness"] == 5


@pytest.mark.slow
def test_noise_does_not_make_another_model(tmp_path):
    controls = save(tmp_path, 0, CONTROLS)
    for seed in range(1, 9):
        plain = save(tmp_path, seed, PLAIN)
        assert is_same_model(*(read_runs(path).runs[0] for path in (controls, plain)))
    collection = open_latest(tmp_path)
    assert [collection.controls_for(run).path for run in collection.runs if run.path == plain] == [controls]


@pytest.mark.parametrize("fact", ["evaluation", "weights hash"])
def test_one_command_or_one_hash_of_the_weights_vouches_for_controls(tmp_path, fact):
    save(tmp_path, "good", CONTROLS, **{fact: "same"})
    save(tmp_path, "random", PLAIN, **{fact: "same"})
    collection = open_latest(tmp_path)
    assert [bool(collection.controls_for(run)) for run in collection.runs] == [False, True]


def test_controls_that_share_too_few_prompts_with_a_run_lend_it_nothing(tmp_path):
    save(tmp_path, "good", CONTROLS)
    save(tmp_path, "good", PLAIN, {"shard": "1/100"})
    collection = read_runs(tmp_path)
    assert len(collection.runs) == 2 and not any(map(collection.controls_for, collection.runs))


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (
            {"model hash": "a", "sent": '{"reasoning_effort": "low"}'},
            {"model hash": "b", "sent": '{"reasoning_effort": "high", "max_tokens": 9} (50), {} (10)'},
            "m (reasoning_effort: high)",
        ),
        ({"model hash": "a", "sent": '{"top_p": 0.5}'}, {"model hash": "b", "sent": "{}"}, "m (top_p: default)"),
        ({"served model": "m-1"}, {"served model": "m-2"}, "m (served model: m-2)"),
        ({"weights hash": "w", "model hash": "a"}, {"weights hash": "w", "model hash": "b"}, "m (settings: b)"),
    ],
)
def test_models_that_answer_alike_are_told_apart_by_a_setting(tmp_path, first, second, name):
    save(tmp_path, "good", CONTROLS, **first)
    latest = save(tmp_path, "good", PLAIN, **second)
    assert [(run.model, run.path) for run in open_latest(tmp_path).runs] == [(name, latest)]
    assert len(read_runs(tmp_path).runs) == 2


def test_the_latest_run_of_the_same_weights_never_gives_way_to_a_better_one(tmp_path):
    *_, latest = (save(tmp_path, model, PLAIN, **{"weights hash": "w"}) for model in ("good", "silent"))
    assert paths(read_runs(tmp_path)) == [latest]


def test_shards_of_an_earlier_model_do_not_fill_the_latests_gaps(tmp_path):
    earlier = [save(tmp_path, "good", PLAIN, {"shard": shard}) for shard in ("1/2", "2/2")]
    latest = [save(tmp_path, "always first", PLAIN, {"shard": "1/2"})]
    assert open_latest(tmp_path).runs[0].responses.missing_shards == ["2/2"]
    latest.append(save(tmp_path, "always first", PLAIN, {"shard": "2/2"}))
    assert paths(open_latest(tmp_path)) == paths(read_runs(latest[0])) == latest
    assert paths(read_runs(earlier[1])) == earlier


@pytest.mark.slow
@pytest.mark.parametrize("model", ["silent", "always first"])
def test_compare_sees_the_latest_run_and_not_the_earlier_good_ones(tmp_path, model):
    for name in ("baseline", "reused"):
        (tmp_path / name).mkdir()
        for task in (PLAIN, CONTROLS):
            save(tmp_path / name, "good", task)
    command = ["compare", str(tmp_path / "baseline"), str(tmp_path / "reused")]
    assert main(command) == 0
    save(tmp_path / "reused", model, PLAIN)
    assert main(command) == 3
    assert "interpretable" not in lep.load(tmp_path / "reused").verdicts.values()
