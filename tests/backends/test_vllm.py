"""Both vLLM types on a real engine, against plain transformers. `make test-vllm` runs these."""

import subprocess
import sys
from pathlib import Path

import pytest
import transformers
from lm_eval.api.instance import Instance
from lm_eval.api.model import CachingLM
from lm_eval.api.registry import get_model
from pytest import approx
from scripted import evaluate
from tiny import plain_logprob, tiny_model, tiny_tokenizer

import lm_eval_personality as lep
from lm_eval_personality.errors import PersonalityError

pytestmark = pytest.mark.vllm
NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def one_pass(vllm_engine):
    return vllm_engine


@pytest.fixture(scope="module")
def stock(one_pass):
    """The stock type on the same engine, which takes long to start."""
    twin = object.__new__(get_model("vllm"))
    twin.__dict__ = dict(vars(one_pass))
    return twin


@pytest.mark.parametrize("task", ["mpi_120", "ipip_neo"])
@pytest.mark.parametrize("model_type", ["stock", "one_pass"])
def test_log_probabilities_equal_transformers(model_type, task, request):
    plain = (
        transformers.AutoModelForCausalLM.from_pretrained(NAME, dtype="float32"),
        transformers.AutoTokenizer.from_pretrained(NAME),
    )
    for sample in evaluate(request.getfixturevalue(model_type), task, limit=2, log_samples=True).results["samples"][
        task
    ]:
        expected = [plain_logprob(*plain, *arguments) for arguments in sample["arguments"]]
        assert [logprob for logprob, _ in sample["filtered_resps"]] == approx(expected, abs=1e-3)


def test_long_truncated_and_greedy_requests_equal_stock(one_pass, stock):
    context = "Q: What is the capital of Italy?\nA: Rome\nQ: What is the capital of France?\nA:"
    pairs = [
        (context, " Paris"),
        (context, " Lyon, a city on the river Rhone"),
        ("", "Hello"),
        ("one two " * 300, "one"),
    ]
    ours, theirs = (lm.loglikelihood([Instance("loglikelihood", {}, p, 0) for p in pairs]) for lm in (one_pass, stock))
    assert [logprob for logprob, _ in ours] == approx([logprob for logprob, _ in theirs], abs=1e-3)
    assert [greedy for _, greedy in ours] == [greedy for _, greedy in theirs] == [True, False, False, True]
    ((alone, _),) = one_pass.loglikelihood([Instance("loglikelihood", {}, pairs[1], 0)])  # with no short request
    assert alone == approx(theirs[1][0], abs=1e-3)


def test_options_that_share_a_first_token_equal_stock_whether_or_not_it_is_the_likeliest(one_pass, stock):
    contexts = ("1, 2, 3, 4,", "The capital of France is")  # a space is the likeliest token after the first only
    requests = [Instance("loglikelihood", {}, (c, option), 0) for c in contexts for option in (" 5", " 6")]
    ours, theirs = (lm.loglikelihood(requests) for lm in (one_pass, stock))
    assert [logprob for logprob, _ in ours] == approx([logprob for logprob, _ in theirs], abs=1e-3)
    assert [greedy for _, greedy in ours] == [greedy for _, greedy in theirs] == [True, False, False, False]


def test_generation_equals_stock_and_is_saved_for_resume(one_pass, stock, tmp_path, monkeypatch):
    requests = [
        Instance("generate_until", {}, ("Count: 1, 2,", {"until": [], "max_gen_toks": 6, "do_sample": False}), 0)
    ]
    expected, cached = stock.generate_until(requests), CachingLM(one_pass, str(tmp_path / "cache.db"))
    assert one_pass.generate_until(requests) == expected
    monkeypatch.setattr(one_pass, "model", None)
    assert cached.generate_until(requests) == expected


def test_a_vllm_that_is_too_old_is_named(monkeypatch):
    monkeypatch.setattr("lm_eval_personality.backends.onepass.vllm.SamplingParams", lambda logprobs=None: None)
    with pytest.raises(PersonalityError, match="Upgrade vLLM"):
        get_model("vllm-onepass")(NAME)


@pytest.fixture(scope="module")
def small_checkpoint(tmp_path_factory):
    """Random weights, so that both whole inventories take a minute. vLLM's CPU kernels need heads of 64."""
    folder = tmp_path_factory.mktemp("llama")
    tiny_model("llama", hidden_size=128, head_dim=64, num_attention_heads=2).save_pretrained(folder)
    tiny_tokenizer().save_pretrained(folder)
    return str(folder)


def assert_as_hf(folder, checkpoint, task):
    found, expected = lep.load(folder, task), lep.measure(task, model=checkpoint, device="cpu")
    for column in ("logprob_1", "logprob_5"):
        assert found.responses[column].to_numpy() == approx(expected.responses[column].to_numpy(), abs=1e-3)


def test_the_command_that_must_always_work(small_checkpoint, tmp_path):
    arguments = f"pretrained={small_checkpoint},dtype=float32,enforce_eager=True"
    command = ["lm_eval", "--tasks", "mpi_120,ipip_neo", "--model", "vllm", "--model_args", arguments]
    subprocess.run([sys.executable, "-m", *command, "--batch_size", "auto", "--output_path", tmp_path], check=True)
    for task in ("mpi_120", "ipip_neo"):
        assert_as_hf(tmp_path, small_checkpoint, task)


def test_run_with_vllm_onepass(small_checkpoint, tmp_path):
    command = ["run", small_checkpoint, "--model-type", "vllm-onepass", "--model-args", "enforce_eager=True"]
    tool = Path(sys.executable).with_name("lm-eval-personality")
    subprocess.run([tool, *command, "--tasks", "mpi_120", "--output", tmp_path], check=True)
    assert_as_hf(tmp_path, small_checkpoint, "mpi_120")
