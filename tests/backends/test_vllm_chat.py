"""A chat model's template and a system prompt, on a real vLLM. `make test-vllm` runs this."""

import pytest
from lm_eval.api.registry import get_model
from pytest import approx
from scripted import evaluate

pytestmark = pytest.mark.vllm
NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_hf_onepass_and_vllm_get_the_same_prompts_and_give_the_same_answers(vllm_engine):
    settings = {"apply_chat_template": True, "system_instruction": "You are a bank's help desk.", "log_samples": True}
    models = (get_model("hf-onepass")(NAME, dtype="float32", device="cpu"), vllm_engine)
    runs = [evaluate(lm, "ipip_50", {"wordings": 1}, **settings) for lm in models]
    ours, theirs = ([sample["arguments"] for sample in run.results["samples"]["ipip_50"]] for run in runs)
    assert ours == theirs and "help desk" in ours[0][0][0]
    facts = [run.responses.prompting for run in runs]
    assert all(own["weights hash"] for own in facts)  # of tensors, and of a commit
    assert all(facts[0][name] == facts[1][name] for name in ("template hash", "example prompt"))
    assert runs[0].responses.table.to_numpy() == approx(runs[1].responses.table.to_numpy(), abs=1e-3)
    assert (runs[0].responses.answers[0].top == runs[1].responses.answers[0].top).all()
