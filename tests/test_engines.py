"""The scoring core against plain transformers."""

import random

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from tiny import plain_score, tiny_model

from lm_eval_personality.engines import causal, products, seq2seq
from lm_eval_personality.engines.next_token import MOST_IDS, Reply, questions_for, scores_from
from lm_eval_personality.engines.prefix_tree import build_tree

LLAMA = tiny_model("llama")
TOKENS = st.lists(st.integers(2, 4), min_size=1, max_size=7)
REQUESTS = st.lists(st.tuples(TOKENS, TOKENS), min_size=1, max_size=8)


def branching_requests(longest_option=4):
    """Prompts that part at several depths, with options of several lengths."""
    draw = random.Random(0)

    def tokens(most):
        return [draw.randrange(2, 400) for _ in range(draw.randint(1, most))]

    stem = list(range(2, 40))
    contexts = [branch + tokens(20) for branch in (stem + tokens(30), stem + tokens(30), tokens(5)) for _ in range(3)]
    return [(context, option) for context in contexts for option in ([7], [7, 8], tokens(longest_option))]


def scored(scorer, requests):
    pairs = [pair for chunk in scorer.score(requests) for pair in chunk]
    assert sorted(index for index, _ in pairs) == list(range(len(requests)))
    return [score for _, score in sorted(pairs)]


def assert_plain(model, requests, scores):
    expected = [plain_score(model, *request) for request in requests]
    assert [logprob for logprob, _ in scores] == approx([logprob for logprob, _ in expected], abs=1e-3)
    assert [greedy for _, greedy in scores] == [greedy for _, greedy in expected]


@pytest.mark.parametrize("family", causal.FAMILIES)
def test_causal_families_equal_transformers(family):
    model, requests = tiny_model(family), branching_requests()
    assert causal.CausalScorer.obstacle(model) is None
    assert_plain(model, requests, scored(causal.CausalScorer(model, chunk_tokens=100), requests))


@pytest.mark.parametrize("longest_option", [3, 12])
@pytest.mark.parametrize("family", seq2seq.FAMILIES)
def test_encoder_decoder_families_equal_transformers(family, longest_option):
    model, requests = tiny_model(family), branching_requests(longest_option)
    assert_plain(model, requests, scored(seq2seq.Seq2SeqScorer(model, chunk_tokens=500), requests))


@given(REQUESTS, st.integers(1, 12), st.integers(1, 5))
def test_any_tree_in_any_chunks_equals_transformers(requests, chunk_tokens, block):
    scorer = causal.CausalScorer(LLAMA, chunk_tokens)
    scorer.block = block
    assert_plain(LLAMA, requests, scored(scorer, requests))


@given(REQUESTS)
def test_each_prefix_is_computed_once(requests):
    inputs = [tuple(context + option[:-1]) for context, option in requests]
    assert len(build_tree(requests)) == len({tokens[: k + 1] for tokens in inputs for k in range(len(tokens))})


def test_the_greedy_continuation_is_known():
    context = [5, 6, 7]
    greedy = LLAMA.generate(torch.tensor([context]), max_new_tokens=3, do_sample=False)[0, 3:].tolist()
    requests = [(context, greedy), (context, [*greedy[:2], greedy[2] + 1])]
    assert [is_greedy for _, is_greedy in scored(causal.CausalScorer(LLAMA), requests)] == [True, False]


def test_running_out_of_memory_halves_the_chunk():
    model, requests = tiny_model("llama"), branching_requests()

    def refuse_large(_module, inputs):
        if inputs[0].shape[1] > 100:
            raise torch.OutOfMemoryError

    model.get_input_embeddings().register_forward_pre_hook(refuse_large)
    assert_plain(LLAMA, requests, scored(causal.CausalScorer(model), requests))


@pytest.mark.parametrize(("family", "scorer"), [("llama", causal.CausalScorer), ("t5", seq2seq.Seq2SeqScorer)])
def test_bfloat16_is_about_as_near_float32_as_plain_transformers(family, scorer):
    model, requests = tiny_model(family), branching_requests()
    exact = np.array([plain_score(model, *request)[0] for request in requests])
    model = model.bfloat16()
    ours = np.abs([logprob for logprob, _ in scored(scorer(model), requests)] - exact).mean()
    assert ours < 1.3 * np.abs([plain_score(model, *request)[0] for request in requests] - exact).mean()


@pytest.mark.parametrize("family", ["llama", "gpt2", "qwen2"])  # no bias, transposed weights, bias
def test_onednn_takes_every_linear_layer_and_changes_no_logit(family):
    model, tokens = tiny_model(family), torch.arange(2, 42).view(2, 20)
    with torch.inference_mode():
        for name, parameter in model.named_parameters():
            if name.endswith("bias"):
                parameter.copy_(torch.linspace(-1, 1, len(parameter)))
        expected = model(tokens).logits
        with torch.profiler.profile() as profile, products.OneDnnProducts():
            found = model(tokens).logits
    assert not {"aten::linear", "aten::addmm"} & {event.name for event in profile.events()}
    torch.testing.assert_close(found, expected, atol=1e-3, rtol=0)


def test_onednn_leaves_other_products_alone():
    left, right, added = torch.randn(3, 4, 4, generator=torch.Generator().manual_seed(0))
    with products.OneDnnProducts():
        whole_matrix = torch.addmm(added, left, right)
        scaled = torch.addmm(added[0], left, right, alpha=2)
        double = torch.nn.functional.linear(left.double(), right.double())
    torch.testing.assert_close(whole_matrix, added + left @ right)
    torch.testing.assert_close(scaled, added[0] + 2 * left @ right)
    torch.testing.assert_close(double, left.double() @ right.double().T)


@pytest.mark.parametrize(
    ("processor", "device", "autocast", "expected"),
    [
        ("AMD EPYC", "cpu", False, True),
        ("AMD EPYC", "cpu", True, False),
        ("AMD EPYC", "cuda", False, False),
        ("Intel Xeon", "cpu", False, False),
    ],
)
def test_onednn_is_chosen_for_full_precision_on_amd(monkeypatch, processor, device, autocast, expected):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"cpu_name": processor})
    with torch.autocast("cpu", enabled=autocast):
        assert isinstance(products.fastest_products(torch.device(device)), products.OneDnnProducts) == expected


def test_next_token_questions_give_whole_continuations():
    requests = branching_requests() + [([3], [token]) for token in range(300)]
    questions = questions_for(requests)
    with torch.inference_mode():
        rows = [LLAMA(torch.tensor([question.prefix])).logits[0, -1].log_softmax(-1) for question in questions]
    replies = [
        Reply({t: row[t].item() for t in q.tokens}, row.argmax().item()) for q, row in zip(questions, rows, strict=True)
    ]
    assert max(len(question.tokens) for question in questions) == MOST_IDS
    assert_plain(LLAMA, requests, scores_from(requests, questions, replies))
