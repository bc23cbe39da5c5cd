"""What only a real CUDA device shows. `make test-gpu` runs these, and test_engines.py on that device."""

import pytest
import torch
from lm_eval.api.registry import get_model
from pytest import approx
from tiny import assert_plain, scored, tiny_model, tiny_tokenizer

import lm_eval_personality as lep
from lm_eval_personality.engines.paths import CAUSAL, ENCODER_DECODER, Paths

pytestmark = pytest.mark.gpu


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
@pytest.mark.parametrize("family", ["llama", "granite", "qwen3", "qwen3_moe", "gemma2", "gemma3_text", "t5"])
def test_work_is_shared_in_16_bits(family, dtype):
    model, refusals = tiny_model(family).to("cuda", dtype), []
    kinds = ENCODER_DECODER if family == "t5" else CAUSAL
    assert Paths(model, kinds, list(range(20, 50)), None, lambda *why: refusals.append(why)).for_length(50), refusals


@pytest.mark.parametrize("kind", CAUSAL)
def test_really_running_out_of_memory_halves_the_chunk(kind):
    model = tiny_model("llama", intermediate_size=2**17).cuda()
    requests = [([first, *range(2, 100)], [7]) for first in range(100, 300)]
    scorer = kind(model, 2**14)
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(2**31 / torch.cuda.get_device_properties(0).total_memory)
    try:
        scores = scored(scorer, requests)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert scorer.chunk_tokens < 2**14
    assert_plain(model, requests, scores)


@pytest.fixture
def checkpoint(tmp_path):
    tiny_model("llama").save_pretrained(tmp_path)
    tiny_tokenizer().save_pretrained(tmp_path)
    return str(tmp_path)


def test_a_run_takes_the_gpu_and_equals_stock_hf_on_the_cpu(checkpoint, capsys):
    ours = lep.measure("parallel_60", model=checkpoint, personas=2)
    assert "device cuda" in capsys.readouterr().out
    stock = lep.measure("parallel_60", model=get_model("hf")(checkpoint, device="cpu"), personas=2)
    assert ours.responses["logprob_1"].to_numpy() == approx(stock.responses["logprob_1"].to_numpy(), abs=1e-3)


def test_sampled_replies_do_not_depend_on_the_batch_size(checkpoint):
    design = {"condition": "naive", "samples": 2, "max_gen_toks": 4, "resume": False}
    small, large = (lep.measure("personality_vignettes", model=checkpoint, batch_size=n, **design) for n in (3, 16))
    assert small.responses["text"].equals(large.responses["text"]) and small.responses["text"].nunique() > 10
