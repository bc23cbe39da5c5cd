"""The scoring core against plain transformers."""

import random
from contextlib import nullcontext

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from tiny import (
    DEVICE,
    assert_plain,
    branching_requests,
    passes_through,
    plain_score,
    scored,
    tiny_model,
    tiny_tokenizer,
    with_adapter,
)
from torch.utils._python_dispatch import TorchDispatchMode
from two_devices import FIRST, SECOND, TwoDevices

from lm_eval_personality.backends.onepass.hf import OnePassHF
from lm_eval_personality.engines.cache_scorer import CacheScorer
from lm_eval_personality.engines.cpu_matmul import CpuProducts, fastest_products
from lm_eval_personality.engines.equality_check import EqualityCheck
from lm_eval_personality.engines.model_facts import CannotShareError
from lm_eval_personality.engines.next_token import MOST_IDS, Reply, questions_for, scores_from
from lm_eval_personality.engines.paths import CAUSAL, ENCODER_DECODER, Paths
from lm_eval_personality.engines.prefix_tree import build_tree
from lm_eval_personality.engines.progress import Work
from lm_eval_personality.engines.seq2seq import Seq2SeqScorer
from lm_eval_personality.engines.tree_scorer import TreeScorer

LLAMA = tiny_model("llama")
WINDOWED = tiny_model("gemma3_text", sliding_window=3)
SAMPLE = list(range(20, 50))
TOKENS = st.lists(st.integers(2, 4), min_size=1, max_size=7)
REQUESTS = st.lists(st.tuples(TOKENS, TOKENS), min_size=1, max_size=8)
SHORT_WINDOW = {"sliding_window": 16}  # longer than the check's prompts, and shorter than the tests'


def assert_takes(model, kind, requests=None):
    """The path that the check of equality leaves for the longest request is `kind`, and it is exact."""
    model, requests = model.to(DEVICE), requests or branching_requests()
    kinds, refusals = ENCODER_DECODER if model.config.is_encoder_decoder else CAUSAL, []
    paths = Paths(model, kinds, SAMPLE, 100, lambda *refusal: refusals.append(refusal))
    scorer = paths.for_length(max(len(context + option) for context, option in requests))
    assert type(scorer) is kind, refusals
    assert_plain(model, requests, scored(scorer, requests))


@pytest.mark.slow
@pytest.mark.parametrize(
    "family",
    [
        *("cohere", "cohere2", "exaone4", "gemma", "gemma3", "gemma3_text", "gemma4", "gemma4_text", "glm4", "gpt2"),
        *("gpt_neox", "granite", "llama", "ministral", "ministral3", "mistral", "mixtral", "olmo", "olmo2", "olmo3"),
        *("olmoe", "phi", "phi3", "qwen2", "qwen2_moe", "qwen3", "qwen3_moe", "seed_oss", "smollm3", "stablelm"),
        "starcoder2",
    ],
)
def test_the_tree_path_equals_transformers(family):
    assert_takes(tiny_model(family), TreeScorer)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "settings"),
    [
        ("mistral", SHORT_WINDOW),
        ("gemma2", {}),
        ("gemma2", SHORT_WINDOW),
        ("gemma3", SHORT_WINDOW),
        ("gemma4", SHORT_WINDOW),
        ("gpt_oss", SHORT_WINDOW),
        ("llama4_text", {"attention_chunk_size": 16}),
        ("llama4", {"attention_chunk_size": 16}),
        ("qwen3_5_text", {}),
        ("qwen3_5_moe_text", {}),
        ("qwen3_5", {}),
        ("lfm2", {}),
        ("falcon_h1", {}),
        ("granitemoehybrid", {}),
        ("mamba2", {}),
        ("bloom", {}),
    ],
    ids=str,
)
def test_the_general_path_equals_transformers(family, settings):
    assert_takes(tiny_model(family, **settings), CacheScorer)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "adapter", "settings", "kind"),
    [
        ("llama", "LORA", {}, TreeScorer),
        ("llama", "LORA", {"use_dora": True, "target_modules": ["gate_proj", "lm_head"]}, TreeScorer),
        ("gemma2", "LORA", {}, CacheScorer),
        ("llama", "PROMPT_TUNING", {}, CacheScorer),
        ("llama", "PREFIX_TUNING", {}, CacheScorer),
        ("t5", "LORA", {}, Seq2SeqScorer),
    ],
)
def test_adapters_equal_transformers(family, adapter, settings, kind):
    assert_takes(with_adapter(tiny_model(family), adapter, **settings), kind)


@pytest.mark.slow
@pytest.mark.parametrize("longest_option", [3, 12])
@pytest.mark.parametrize("family", ["bart", "mt5", "pegasus", "t5"])
def test_encoder_decoder_families_equal_transformers(family, longest_option):
    assert_takes(tiny_model(family), Seq2SeqScorer, branching_requests(longest_option))


@pytest.mark.slow
@given(REQUESTS, st.integers(1, 12), st.integers(1, 5))
def test_any_tree_in_any_chunks_equals_transformers(requests, chunk_tokens, block):
    assert_plain(LLAMA, requests, scored(TreeScorer(LLAMA, chunk_tokens, block), requests))


@pytest.mark.slow
@given(REQUESTS, st.integers(1, 12), st.integers(1, 5))
def test_any_stems_in_any_batches_equal_transformers(requests, chunk_tokens, least_saving):
    assert_plain(WINDOWED, requests, scored(CacheScorer(WINDOWED, chunk_tokens, least_saving), requests))


@given(REQUESTS)
def test_each_prefix_is_computed_once(requests):
    inputs = [tuple(context + option[:-1]) for context, option in requests]
    assert len(build_tree(requests)) == len({tokens[: k + 1] for tokens in inputs for k in range(len(tokens))})


class LargestTensor(TorchDispatchMode):
    size = 0

    def __torch_dispatch__(self, func, _types, args=(), kwargs=None):
        result = func(*args, **(kwargs or {}))
        if isinstance(result, torch.Tensor):
            self.size = max(self.size, result.untyped_storage().nbytes())
        return result


@pytest.mark.slow
@pytest.mark.parametrize("kind", CAUSAL)
def test_a_long_prefix_is_computed_once_in_memory_that_does_not_grow_with_the_items(kind):
    model, prefix, sizes = tiny_model("llama"), random.Random(0).choices(range(2, 400), k=900), []
    passes = passes_through(model)
    for items in (50, 300):
        passes.clear()
        with LargestTensor() as largest:
            scored(kind(model, 100), [([*prefix, item, 5, 6, 7], [8]) for item in range(items)])
        assert sum(rows * width for rows, width in passes) == len(prefix) + 4 * items
        sizes.append(largest.size)
    assert sizes[1] < 1.1 * sizes[0]


@pytest.mark.parametrize("kind", CAUSAL)
def test_the_greedy_continuation_is_known(kind):
    context = [5, 6, 7]
    greedy = LLAMA.generate(torch.tensor([context]), max_new_tokens=3, do_sample=False)[0, 3:].tolist()
    requests = [(context, greedy), (context, [*greedy[:2], greedy[2] + 1])]
    assert [is_greedy for _, is_greedy in scored(kind(LLAMA), requests)] == [True, False]


@pytest.mark.parametrize("error", [torch.OutOfMemoryError(), RuntimeError("MPS backend out of memory")])
@pytest.mark.parametrize(("kind", "most"), [(TreeScorer, 100), (CacheScorer, 20)])
def test_running_out_of_memory_halves_the_chunk(kind, most, error):
    model, requests = tiny_model("llama"), branching_requests()

    def refuse_large(_module, inputs):
        if inputs[0].shape[:2].numel() > most:
            raise error

    model.model.layers[0].mlp.register_forward_pre_hook(refuse_large)  # when a cache is half written
    scorer = kind(model)
    assert_plain(LLAMA, requests, scored(scorer, requests))
    assert scorer.chunk_tokens <= most


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_check_refuses_a_model_whose_tokens_meet_outside_attention_and_cache(dtype):
    model = tiny_model("llama").to(dtype)
    for kind in CAUSAL:
        EqualityCheck(model, SAMPLE).require(kind(model))
    model.model.layers[0].mlp.register_forward_hook(lambda _module, _inputs, output: output.cumsum(1))
    for kind in CAUSAL:
        with pytest.raises(CannotShareError, match="differs from plain transformers"):
            EqualityCheck(model, SAMPLE).require(kind(model))


@pytest.mark.parametrize(
    "settings",
    [
        {"rope_parameters": {"rope_type": "dynamic", "factor": 2.0, "rope_theta": 1e4}, "max_position_embeddings": 32},
        {"sliding_window": 32},
    ],
    ids=["positions that rescale", "a window that only the cache heeds"],
)
def test_nothing_is_shared_past_the_length_where_that_would_change_the_numbers(settings):
    paths = Paths(tiny_model("llama", **settings), CAUSAL, SAMPLE, None, print)
    assert paths.for_length(32) is not None and paths.for_length(33) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("family", "kind"), [("llama", TreeScorer), ("llama", CacheScorer), ("qwen3_5_text", CacheScorer)]
)
def test_a_model_spread_over_two_devices_equals_transformers(family, kind):
    devices, requests = TwoDevices(), branching_requests()
    model = devices.spread(tiny_model(family))
    with devices:
        assert (model.device, model.lm_head.weight.device) == (FIRST, SECOND)
        with pytest.raises(RuntimeError, match="got tensors on"):
            model.lm_head.weight[torch.arange(2, device=FIRST)]
        EqualityCheck(model, SAMPLE).require(kind(model))
        scores = scored(kind(model, 100, 32), requests)
    assert_plain(tiny_model(family), requests, scores)


@pytest.mark.slow
@pytest.mark.parametrize(("family", "kind"), [("llama", TreeScorer), ("gemma2", CacheScorer), ("t5", Seq2SeqScorer)])
def test_bfloat16_is_about_as_near_float32_as_plain_transformers(family, kind):
    model, requests = tiny_model(family), branching_requests()
    exact = np.array([plain_score(model, *request)[0] for request in requests])
    model = model.bfloat16().to(DEVICE)
    ours = np.abs([logprob for logprob, _ in scored(kind(model), requests)] - exact).mean()
    assert ours < 1.3 * np.abs([plain_score(model, *request)[0] for request in requests] - exact).mean()


def with_biases(model):
    for name, parameter in model.named_parameters():
        if name.endswith("bias"):
            parameter.data.copy_(torch.linspace(-1, 1, len(parameter)))
    return model


@pytest.mark.parametrize("routine", ["onednn", "weight first"])
@pytest.mark.parametrize("family", ["llama", "gpt2", "qwen2"])  # no bias, transposed weights, bias
@torch.inference_mode()
def test_a_routine_takes_every_linear_layer_and_changes_no_logit(family, routine, monkeypatch):
    model, tokens, taken = with_biases(tiny_model(family)), torch.arange(2, 44).view(2, 21), []
    expected, linear = model(tokens).logits, CpuProducts._linear
    monkeypatch.setattr(CpuProducts, "_linear", lambda *args: taken.append(1) or linear(*args))
    with CpuProducts(routine, widen=False):
        torch.testing.assert_close(model(tokens).logits, expected, atol=1e-3, rtol=0)
    assert len(taken) == sum(type(module).__name__ in ("Linear", "Conv1D") for module in model.modules())


@pytest.mark.parametrize("routine", ["default", "onednn", "weight first"])
@torch.inference_mode()
def test_widened_bfloat16_is_about_as_near_float32_as_plain_bfloat16(routine):
    model, tokens, gaps = with_biases(tiny_model("qwen2")), torch.arange(2, 44).view(2, 21), []
    exact = model(tokens).logits
    for products in (nullcontext(), CpuProducts(routine, widen=True)):
        with products:
            logits = model.bfloat16()(tokens).logits
        assert logits.dtype == torch.bfloat16
        gaps.append((logits - exact).abs().mean())
    assert gaps[1] < 1.3 * gaps[0]


@pytest.mark.parametrize(("replies", "is_widened"), [(1, False), (8, True)])
def test_writing_widens_only_products_of_many_rows(replies, is_widened, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"cpu_name": "Intel Xeon", "avx2": True})
    lm, taken, linear = OnePassHF(tiny_model("llama").bfloat16(), tokenizer=tiny_tokenizer()), [], CpuProducts._linear
    monkeypatch.setattr(CpuProducts, "_linear", lambda *args: taken.append(1) or linear(*args))
    written = lm._model_generate(torch.full((replies, 3), 5), max_length=5, stop=[], min_length=5)
    assert written.shape == (replies, 5) and bool(taken) == is_widened


def test_other_products_are_left_alone():
    left, right, added = torch.randn(3, 4, 4, generator=torch.Generator().manual_seed(0))
    with CpuProducts("onednn", widen=True):
        whole_matrix = torch.addmm(added, left, right)
        scaled = torch.addmm(added[0], left, right, alpha=2)
        double = torch.nn.functional.linear(left.double(), right.double())
    torch.testing.assert_close(whole_matrix, added + left @ right)
    torch.testing.assert_close(scaled, added[0] + 2 * left @ right)
    torch.testing.assert_close(double, left.double() @ right.double().T)


@pytest.mark.parametrize(
    ("processor", "features", "device", "autocast", "expected"),
    [
        ("AMD EPYC", "avx2 avx512_f avx512_bf16", "cpu", False, ("onednn", False)),
        ("AMD EPYC", "avx2", "cpu", False, ("weight first", True)),
        ("AMD EPYC", "avx2", "cpu", True, None),
        ("AMD EPYC", "avx2", "cuda", False, None),
        ("Intel Xeon", "avx2 avx512_f", "cpu", False, ("default", True)),
        ("Intel Xeon", "avx2 avx512_f amx_bf16", "cpu", False, None),
    ],
)
def test_the_routine_suits_the_processor(monkeypatch, processor, features, device, autocast, expected):
    capabilities = {"cpu_name": processor} | dict.fromkeys(features.split(), True)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: capabilities)
    with torch.autocast("cpu", enabled=autocast):
        products = fastest_products(torch.device(device))
    assert ((products.float32, products.widen) if isinstance(products, CpuProducts) else None) == expected


@torch.inference_mode()
def test_next_token_questions_give_whole_continuations():
    requests = branching_requests() + [([3], [token]) for token in range(300)]
    questions = questions_for(requests)

    def reply(question):
        row = LLAMA(torch.tensor([question.prefix])).logits[0, -1].log_softmax(-1)
        return Reply({token: row[token].item() for token in question.tokens}, row.argmax().item())

    assert max(len(question.tokens) for question in questions) == MOST_IDS
    assert_plain(LLAMA, requests, scores_from(requests, questions, list(map(reply, questions))))


@given(st.lists(st.text("ab", max_size=6), min_size=1, max_size=8))
def test_work_counts_each_shared_prefix_once_in_any_order(contexts):
    work = Work(shares_prefixes=True)
    prefixes = {context[: k + 1] for context in contexts for k in range(len(context))}
    assert sum(work.add([(context, "")]) for context in contexts) == len(prefixes)


def test_the_check_refuses_a_kernel_that_is_wrong_only_in_blocks_of_a_real_run(monkeypatch):
    check, attend = EqualityCheck(LLAMA, SAMPLE), torch.nn.functional.scaled_dot_product_attention

    def wrong_when_long(query, *args, **kwargs):
        return attend(query, *args, **kwargs) * (1 + (query.shape[-2] > 12))

    monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", wrong_when_long)
    assert check.gaps(TreeScorer(LLAMA).in_small_steps()).max() < 1e-3
    with pytest.raises(CannotShareError):
        check.require(TreeScorer(LLAMA))
