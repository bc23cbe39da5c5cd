"""The patches on the harness: they add our tasks, and change nothing for any other."""

import json
import os
import re
import subprocess
import sys
import tomllib
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from lm_eval import evaluator
from lm_eval.__main__ import cli_evaluate
from lm_eval.api.registry import get_model
from lm_eval.tasks import TaskManager
from scripted import Scripted, at_random
from tiny import tiny_model, tiny_tokenizer

import lm_eval_personality as lep
from lm_eval_personality.design.catalogue import TASKS_DIR, catalogue, task_configs
from lm_eval_personality.errors import PersonalityError

pytestmark = pytest.mark.slow


def python(*arguments, **settings):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **settings)


def test_other_programs_import_nothing_of_ours_but_the_hook(tmp_path):
    ours = "import sys; print([name for name in sys.modules if 'lm_eval' in name or name in ('yaml', 'numpy')])"
    assert python("-c", ours, cwd=tmp_path).stdout.strip() == "['_lm_eval_personality_hook']"


def test_the_harness_lists_our_tasks_beside_its_own(tmp_path):
    listing = python("-c", "from lm_eval.tasks import TaskManager; print(*TaskManager().all_tasks)", cwd=tmp_path)
    assert set(listing.stdout.split()) >= {*catalogue(), "personality", "hellaswag"}


def test_a_bad_option_stops_the_command_before_the_model_loads(tmp_path):
    flags = ["--model", "no-such-type", "--tasks", "mpi_120", "--metadata", '{"personality": {"persona": 5}}']
    done = python("-m", "lm_eval", *flags, cwd=tmp_path)
    assert done.returncode == 1 and "Unknown option 'persona'" in done.stderr and "Traceback" not in done.stderr


@pytest.fixture
def colours(tmp_path):
    """Flags that add an ordinary task, which needs no download."""
    (tmp_path / "data.json").write_text(json.dumps([{"question": "Sky?", "options": ["blue", "red"], "gold": 0}] * 3))
    task = {"task": "colours", "dataset_path": "json", "test_split": "train", "output_type": "multiple_choice"}
    task |= {"dataset_kwargs": {"data_files": str(tmp_path / "data.json"), "cache_dir": str(tmp_path)}}
    task |= {"doc_to_text": "question", "doc_to_choice": "options", "doc_to_target": "gold"}
    (tmp_path / "colours.yaml").write_text(
        json.dumps(task | {"metric_list": [{"metric": "acc"}], "metadata": {"version": 1}})
    )
    return ["--include_path", str(tmp_path)]


def offline(folder):
    """With no model at hand, so that asking for a tokenizer fails."""
    switches = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "WANDB_MODE": "offline"}
    folders = dict.fromkeys(("HF_HOME", "WANDB_DIR", "WANDB_DATA_DIR", "WANDB_CACHE_DIR"), str(folder))
    return {"cwd": folder, "env": os.environ | switches | folders | {"WANDB_ERROR_REPORTING": "false"}}


def test_an_offline_wandb_run_of_dummy_holds_our_metrics_and_samples_beside_another_tasks(colours, tmp_path):
    flags = ["--tasks", "parallel_60,colours", "--log_samples", "--output_path", "out", "--wandb_args", "project=p"]
    done = python("-m", "lm_eval", "--model", "dummy", *flags, *colours, **offline(tmp_path))
    assert done.returncode == 0 and "Logging to W&B failed" not in done.stderr, done.stderr[-3000:]
    (run,) = (tmp_path / "wandb").glob("offline-run-*")
    tables = {path.name.split("_eval_results")[0]: json.loads(path.read_text()) for path in run.rglob("*.table.json")}
    assert (len(tables["parallel_60"]["data"]), len(tables["colours"]["data"])) == (300, 3)
    history = next(run.glob("*.wandb")).read_bytes()
    assert b"parallel_60/openness_stderr" in history and b"colours/acc" in history and b"_stderr_stderr" not in history


# As lm-eval 0.4.11, whose task index is another.
ANOTHER_HARNESS = """
import sys, types
from lm_eval_personality.harness import patches
import lm_eval.tasks
patches._patched.remove("lm_eval.tasks.manager")
patches.extend(types.ModuleType("lm_eval.tasks.manager"))
from lm_eval.__main__ import cli_evaluate
for task in ("colours", "mpi_120"):
    sys.argv = ["lm_eval", "--model", "dummy", "--tasks", task, *sys.argv[-2:]]
    cli_evaluate()
"""


def test_a_harness_that_lacks_what_a_patch_needs_runs_other_tasks_and_refuses_ours(colours, tmp_path):
    done = python("-c", ANOTHER_HARNESS, *colours, **offline(tmp_path))
    assert "|colours" in done.stdout and done.returncode == 1, done.stderr[-3000:]
    assert "Install lm-eval>=0.4.13" in done.stderr and "Traceback" not in done.stderr


def test_a_task_that_cannot_see_its_model_refuses_to_run():
    (task,) = TaskManager(include_defaults=False, include_path=TASKS_DIR).load(["mpi_120"])["tasks"].values()
    with pytest.raises(PersonalityError, match="`evaluate` has no lm"):
        task.build_all_requests()


def test_lm_eval_fails_after_saving_if_a_task_measured_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(evaluator, "add_env_info", lambda _: None)
    monkeypatch.setattr("lm_eval.tasks.TaskManager", partial(TaskManager, include_defaults=False))
    flags = ["--tasks", "mpi_120_generative", "--include_path", str(TASKS_DIR), "--output_path", str(tmp_path)]
    monkeypatch.setattr(sys, "argv", ["lm_eval", "--model", "dummy", *flags])
    with pytest.raises(SystemExit, match="nothing was measured by mpi_120_generative"):
        cli_evaluate()
    assert lep.load(tmp_path).metrics["answered"] == 0


@pytest.mark.parametrize("place", ["member", "group"])
def test_options_in_a_groups_yaml_are_obeyed(place, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluator, "add_env_info", lambda _: None)
    options = {"metadata": {"personality": {"wordings": 2}}}
    member = {"task": "parallel_60"} | (options if place == "member" else {})
    group = {"group": "mine", "task": [member]} | (options if place == "group" else {})
    (tmp_path / "mine.yaml").write_text(json.dumps(group))
    manager = TaskManager(include_defaults=False, include_path=[TASKS_DIR, tmp_path])
    results = evaluator.simple_evaluate(Scripted(at_random), tasks=["mine"], task_manager=manager, log_samples=False)
    assert results["n-samples"]["parallel_60"]["effective"] == 120
    assert results["versions"]["parallel_60"] == task_configs()["parallel_60"]["metadata"]["version"]


def test_the_task_entry_point_names_a_module_whose_folder_holds_the_tasks():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (name,) = project["entry-points"]["lm_eval.tasks"].values()
    folder = Path(import_module(name).__file__).parent
    assert set(TaskManager(include_defaults=False, include_path=folder).all_subtasks) == set(catalogue())


def test_a_model_is_left_as_it_was_found(tmp_path):
    lm = get_model("hf")(tiny_model("llama"), tokenizer=tiny_tokenizer())
    before = dict(vars(lm))
    lep.measure("personality_vignettes", model=lm, condition="naive", samples=1, max_gen_toks=1, output=tmp_path)
    assert vars(lm) == before
    assert json.loads(next(tmp_path.glob("*.json")).read_text())["model_name"] == "HFLM"


def test_no_module_but_the_adapter_tests_a_models_class():
    known = "HFLM|VLLM|TemplateAPI|TemplateLM|ChatAPI|FunctionModel|NLIRespondent|DummyLM|LocalChatCompletion"
    testing = re.compile(rf"""["']({known})["']|(isinstance|issubclass)\([^)]*\b({known})\b|__mro__""")
    modules = Path(lep.__file__).parent.rglob("*.py")
    assert [path.parts[-2:] for path in modules if testing.search(path.read_text())] == [("backends", "stock.py")]
