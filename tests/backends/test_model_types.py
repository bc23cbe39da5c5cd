"""The model types through the harness, against the stock type and plain transformers."""

import json
import math
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from lm_eval import evaluator
from lm_eval.api.instance import Instance
from lm_eval.api.model import CachingLM
from lm_eval.api.registry import get_model
from lm_eval.tasks import TaskManager
from pytest import approx
from scripted import evaluate
from tiny import passes_through, plain_logprob, tiny_model, tiny_tokenizer, with_adapter
from tqdm import tqdm

from lm_eval_personality.design.prompts import Prompt
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.harness.driver import Driver
from lm_eval_personality.rating.raters import judge_options
from lm_eval_personality.runs.collection import read_runs

pytestmark = pytest.mark.slow

TOKENIZER = tiny_tokenizer()
BIN = Path(sys.executable).parent
PAIRS = [
    (f"Please choose from the options {'and more ' * k}now: ", end) for k in range(12) for end in ("1", "all of them")
]
PAIRS += [("", "No context")]


def wrapped(model_type, model, **arguments):
    return get_model(model_type)(model, tokenizer=TOKENIZER, **arguments)


def scores(lm, pairs=PAIRS):
    return [logprob for logprob, _ in lm.loglikelihood([Instance("loglikelihood", {}, pair, 0) for pair in pairs])]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    tiny_model("llama").save_pretrained(folder)
    TOKENIZER.save_pretrained(folder)
    return str(folder)


def assert_logged_equal_plain(run, task, model, tokenizer):
    for sample in run.results["samples"][task]:
        expected = [plain_logprob(model, tokenizer, *arguments) for arguments in sample["arguments"]]
        assert [logprob for logprob, _ in sample["filtered_resps"]] == approx(expected, abs=1e-3)
    saved = run.responses.table.filter(like="logprob").iloc[-1]
    assert sorted(saved) == approx(sorted(expected), abs=1e-3)


@pytest.mark.parametrize("task", ["mpi_120", "ipip_neo"])
@pytest.mark.parametrize("model_type", ["hf", "hf-onepass"])
def test_logged_log_probabilities_equal_transformers(model_type, task):
    run = evaluate(wrapped(model_type, model := tiny_model("llama")), task, limit=3, log_samples=True)
    assert_logged_equal_plain(run, task, model, TOKENIZER)


@pytest.mark.parametrize("model_type", ["hf", "hf-onepass"])
def test_flan_t5_keeps_its_own_output_layer(model_type):
    name = "google/flan-t5-small"
    run = evaluate(get_model(model_type)(name, device="cpu", dtype="float32"), "ipip_neo", limit=1, log_samples=True)
    plain = transformers.AutoModelForSeq2SeqLM.from_pretrained(name), transformers.AutoTokenizer.from_pretrained(name)
    assert_logged_equal_plain(run, "ipip_neo", *plain)
    assert run.metrics["option_mass"] > 0.01


@pytest.mark.parametrize(
    ("family", "settings", "arguments"),
    [
        ("llama", {}, {"max_length": 30}),
        ("rwkv", {}, {}),
        ("bert", {}, {"backend": "causal"}),
    ],
    ids=["truncation", "no cache", "not causal"],
)
def test_what_cannot_be_shared_takes_the_stock_path_with_a_notice(family, settings, arguments, caplog):
    model = tiny_model(family, **settings)
    assert scores(wrapped("hf-onepass", model, **arguments)) == approx(
        scores(wrapped("hf", model, **arguments)), abs=1e-3
    )
    assert "the stock path" in caplog.text


@pytest.mark.parametrize(
    ("family", "settings", "paths"),
    [("mistral", {"sliding_window": 30}, ["tree path", "general path"]), ("gemma2", {}, ["general path"])],
    ids=["window shorter than some prompts", "soft cap"],
)
def test_what_the_tree_does_not_cover_takes_the_general_path(family, settings, paths, caplog):
    model = tiny_model(family, **settings)
    lm = wrapped("hf-onepass", model)
    assert scores(lm) == approx(scores(wrapped("hf", model)), abs=1e-3)
    assert [path.name for path in lm.paths.passed] == paths and "the stock path" not in caplog.text


def test_a_saved_adapter_shares_work_and_equals_stock(checkpoint, tmp_path):
    with_adapter(tiny_model("llama")).save_pretrained(tmp_path)
    stock, ours = (get_model(kind)(checkpoint, peft=str(tmp_path), device="cpu") for kind in ("hf", "hf-onepass"))
    assert scores(ours) == approx(scores(stock), abs=1e-3) and ours.paths.passed
    assert scores(ours) != approx(scores(wrapped("hf", tiny_model("llama"))), abs=0.1)


def test_a_checkpoint_loaded_in_another_dtype_equals_stock(checkpoint):
    stock, ours = (get_model(kind)(checkpoint, dtype="float64", device="cpu") for kind in ("hf", "hf-onepass"))
    assert ours.model.dtype == stock.model.dtype == torch.float64
    assert scores(ours) == approx(scores(stock), abs=1e-3)


@pytest.mark.parametrize("family", ["llama", "gemma2", "t5"])
def test_the_progress_bar_keeps_step_with_the_tokens_computed(family, monkeypatch):
    """A few items behind a long prefix take half the work, and many behind a short one the other half."""
    lm, steps = wrapped("hf-onepass", tiny_model(family), chunk_tokens=64), []
    prefixes = {"Choose from the options. " * 25: 3, "Please choose ": 100}
    pairs = [(f"{prefix}{k} of the options:", " 1") for prefix, count in prefixes.items() for k in range(count)]
    passes = passes_through(lm.model.get_encoder() if family == "t5" else lm.model)
    monkeypatch.setattr(tqdm, "update", lambda bar, work: steps.append((work / bar.total, sum(map(math.prod, passes)))))
    scores(lm, pairs)
    gains, tokens = np.array(steps).T
    assert gains.sum() == approx(1)
    assert gains.cumsum()[gains > 0] == approx(tokens[gains > 0] / tokens[-1], abs=0.15)


@pytest.mark.parametrize("family", ["llama", "t5"])
def test_an_ordinary_task_with_long_options_and_examples_scores_the_same(family, tmp_path, monkeypatch):
    monkeypatch.setattr(evaluator, "add_env_info", lambda _: None)
    options = [
        f"It is {word}, as the following statement describes" for word in ("red", "very blue", "not green at all")
    ]
    rows = [{"question": f"What about thing {k}?", "options": options[k % 2 :], "gold": k % 2} for k in range(10)]
    (tmp_path / "data.json").write_text(json.dumps(rows))
    task = {"task": "colours", "dataset_path": "json", "test_split": "train", "output_type": "multiple_choice"}
    task |= {"dataset_kwargs": {"data_files": str(tmp_path / "data.json"), "cache_dir": str(tmp_path)}}
    task |= {"doc_to_text": "question", "doc_to_choice": "options", "doc_to_target": "gold", "num_fewshot": 3}
    monkeypatch.setattr("datasets.config.HF_UPDATE_DOWNLOAD_COUNTS", False)
    models = [wrapped("hf", tiny_model(family)), wrapped("hf-onepass", tiny_model(family), batch_size="auto")]
    stock, ours = (
        evaluator.simple_evaluate(lm, tasks=[dict(task)], task_manager=TaskManager(include_defaults=False))
        for lm in models
    )
    assert ours["results"] == stock["results"]
    logged = [[r[0] for sample in run["samples"]["colours"] for r in sample["filtered_resps"]] for run in (stock, ours)]
    assert logged[1] == approx(logged[0], abs=1e-3)


def test_an_interrupted_run_resumes_where_it_stopped(tmp_path):
    model, passes = tiny_model("llama"), []

    def count(*_):
        passes.append(1)
        if len(passes) == stop_at:
            raise KeyboardInterrupt

    def cached():
        return CachingLM(wrapped("hf-onepass", model, chunk_tokens=32), str(tmp_path / "cache.db"))

    expected, stop_at, first = scores(wrapped("hf-onepass", model)), 6, cached()
    model.register_forward_pre_hook(count)
    with pytest.raises(KeyboardInterrupt):
        scores(first)
    assert 0 < len(cached().dbdict) < len(PAIRS)
    assert scores(cached()) == approx(expected, abs=1e-4)
    last = cached()
    passes.clear()
    assert scores(last) == approx(expected, abs=1e-4) and not passes


def test_a_prompt_that_would_lose_its_persona_is_refused():
    with pytest.raises(PersonalityError, match="would lose its start"):
        evaluate(wrapped("hf", tiny_model("llama"), max_length=64), "mpi_120", {"personas": 1})


def test_a_text_too_long_for_a_judge_is_laid_to_the_judge():
    judge = Driver(wrapped("hf", tiny_model("llama"), max_length=64), "small")
    with pytest.raises(PersonalityError, match=r"too long for the judge small.*the judge's arguments"):
        judge_options(judge, [Prompt.asking("and more " * 80, "Answer: ", ("1", "2"))], "12", ("no", "yes"))


def test_hf_nli_equals_the_zero_shot_pipeline(tmp_path):
    config = tiny_model("bert", is_decoder=False).config
    config.id2label = dict(enumerate(("contradiction", "neutral", "entailment")))
    config.label2id = {name: number for number, name in config.id2label.items()}
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(tmp_path)
    TOKENIZER.save_pretrained(tmp_path)
    lm, classify = get_model("hf-nli")(str(tmp_path)), transformers.pipeline("zero-shot-classification", str(tmp_path))
    run = evaluate(lm, "mpi_120", limit=2, log_samples=True)
    anchors = run.responses.instruments[0].anchors
    for sample, saved in zip(
        run.results["samples"]["mpi_120"], run.responses.table.filter(like="logprob").values, strict=True
    ):
        found = classify(sample["arguments"][0][0], list(anchors))
        assert 2.718281828**saved == approx([found["scores"][found["labels"].index(a)] for a in anchors], abs=1e-4)
    with pytest.raises(PersonalityError, match="classifier"):
        evaluate(lm, "mpi_120_generative")


NAMING_ITS_LAST_THREADS = """
import atexit, pathlib, runpy, sys
threads = pathlib.Path("/proc/self/task")
atexit.register(lambda: print("threads:", [name.read_text() for name in threads.glob("*/comm")]))
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_the_bare_command_on_two_processes_equals_one(checkpoint, tmp_path):
    alone = evaluate(get_model("hf-onepass")(checkpoint, device="cpu"), "mpi_120", limit=21)
    command = [sys.executable, "-c", NAMING_ITS_LAST_THREADS, BIN / "lm_eval", "--model", "hf-onepass"]
    command += ["--model_args", f"pretrained={checkpoint}", "--tasks", "mpi_120"]
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = str(free.getsockname()[1])
    launch = [BIN / "torchrun", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}", "--no-python"]
    environment = os.environ | {"ACCELERATE_USE_CPU": "true", "GLOO_SOCKET_IFNAME": "lo"}
    done = subprocess.run(
        [*launch, *command, "--limit", "21", "--output_path", tmp_path], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert "|openness_sigma" in done.stdout and "_stderr" not in done.stdout
    assert done.stdout.count("threads:") == 2 and "pt_gloo" not in done.stdout, "these abort a process now and then"
    assert "0/55" in done.stderr, "the first process scores 11 of the 21 prompts"
    (run,) = read_runs(tmp_path).runs
    assert run.responses.table.to_numpy() == approx(alone.responses.table.to_numpy(), abs=1e-4)
