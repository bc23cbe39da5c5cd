"""Paid-for answers are never lost or mixed up, and a design is known by what it asks."""

import re
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from lm_eval import evaluate as bare_evaluate
from lm_eval.loggers import EvaluationTracker
from lm_eval.tasks import TaskManager
from scripted import Scripted, at_random, evaluate
from tiny import tiny_model, tiny_tokenizer

import lm_eval_personality as lep
from lm_eval_personality import psychometrics
from lm_eval_personality.analysis import profile
from lm_eval_personality.backends.onepass.hf import OnePassHF
from lm_eval_personality.cli import main
from lm_eval_personality.design.catalogue import TASKS_DIR, catalogue
from lm_eval_personality.runs.collection import read_runs


def failing_on_real_answers(error):
    describe = profile.describe
    return patch.object(
        profile, "describe", lambda answers, found: (answers.asked.any() and error()) or describe(answers, found)
    )


def test_responses_outlive_an_exception_in_a_statistic(tmp_path, caplog):
    with failing_on_real_answers(lambda: {}["bug"]):
        result = lep.measure("mpi_120", model=Scripted(at_random), output=tmp_path)
        with pytest.raises(KeyError, match="bug"):
            result.metrics  # noqa: B018
    assert "The responses are kept" in caplog.text and "Rename" not in caplog.text
    assert 1 < lep.load(tmp_path).metrics["openness"] < 5


def test_under_lm_eval_responses_are_on_disk_from_before_the_analysis_until_the_results_are(tmp_path):
    with failing_on_real_answers(sys.exit), pytest.raises(SystemExit):
        evaluate(at_random, "mpi_120", evaluation_tracker=EvaluationTracker(output_path=str(tmp_path / "killed")))
    assert len(lep.load(tmp_path / "killed").responses) == 120

    tracker = EvaluationTracker(output_path=str(tmp_path / "whole"))
    tracker_results = evaluate(at_random, "mpi_120", evaluation_tracker=tracker).results
    tracker.save_results_aggregated(results=tracker_results)
    assert [path.name[:8] for path in (tmp_path / "whole").rglob("*.json")] == ["results_"]


def test_an_unwritable_output_path_is_refused_before_the_first_prompt(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(lep.PersonalityError, match="cannot be saved"):
        evaluate(pytest.fail, "mpi_120", evaluation_tracker=EvaluationTracker(output_path=str(tmp_path / "file/run")))


def test_the_model_is_checked_however_evaluate_was_imported():
    lm = OnePassHF(tiny_model("llama"), tokenizer=tiny_tokenizer(), max_length=20)
    tasks = TaskManager(include_defaults=False, include_path=TASKS_DIR).load(["mpi_120"])
    with pytest.raises(lep.PersonalityError, match="do not fit"):
        bare_evaluate(lm, tasks, limit=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        (("mpi_120", {"personas": 2}), ("mpi_120", {"personas": 2, "wordings": 1}), True),
        (("mpi_120", {}), ("mpi_120", {"seed": 3, "score": "expected", "template": "gpt35"}), True),
        (("parallel_60", {}), ("personality_custom", {"instrument": "parallel_60"}), True),
        (("mpi_120", {}), ("mpi_120", {"layout": "item_last"}), False),
        (("mpi_120", {}), ("mpi_120", {"template": "alpaca"}), False),
    ],
)
def test_a_designs_identity_is_what_was_asked(tmp_path, first, second, is_same):
    for name, (task, options) in zip("ab", (first, second), strict=True):
        evaluate(at_random, task, options, limit=2).save(tmp_path, name)
    a, b = read_runs(tmp_path).runs
    assert (a.design == b.design) == is_same


def test_a_leaderboard_with_nothing_on_it_fails(tmp_path, capsys):
    evaluate(at_random, "mpi_120", limit=2).save(tmp_path)
    assert main(["leaderboard", str(tmp_path), "--output", str(tmp_path / "board.html")]) == 1
    assert "partial run" in capsys.readouterr().err


@pytest.mark.parametrize("wrong", [[1], [0, 2, 0], [True, False]])
def test_key_refuses_what_is_not_one_flag_a_column(wrong):
    with pytest.raises(ValueError, match="each of the 3 columns"):
        psychometrics.key([[1, 2, 3]], wrong, points=5)


def test_no_module_outside_studies_tests_a_studys_name():
    names = "|".join({spec.study for spec in catalogue().values()})
    modules = [path for path in Path(lep.__file__).parent.rglob("*.py") if "studies" not in path.parts]
    assert len(modules) > 50
    assert not [
        path for path in modules if re.search(rf"study(\.name)? (==|!=|in|not in) .*\"({names})\"", path.read_text())
    ]
