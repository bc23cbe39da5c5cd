"""`chat-api` on a real vLLM server, against `hf-onepass`. `make test-vllm` runs this."""

import random
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from lm_eval.api.registry import get_model
from scipy.special import softmax

from lm_eval_personality.backends.chat_api.model import ChatAPI
from lm_eval_personality.backends.request import Request
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.harness.driver import Driver
from lm_eval_personality.studies import make_plan

pytestmark = pytest.mark.vllm
NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
KEY = "a-key-for-this-test"


@pytest.fixture(scope="module")
def base_url(tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --api-key {KEY} --dtype float32 --max-model-len 1024 --block-size 32"
    log = tmp_path_factory.mktemp("vllm") / "log"
    command = [Path(sys.executable).with_name("vllm"), "serve", NAME, "--enforce-eager", *flags.split()]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT) as server:
        try:
            deadline = time.monotonic() + 600
            while "Application startup complete" not in log.read_text():
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()[-3000:]
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


@pytest.fixture
def connect(base_url, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return lambda **model_args: ChatAPI(**{"model": NAME, "base_url": base_url} | model_args)


@pytest.fixture(scope="module")
def local():
    return Driver(get_model("hf-onepass")(NAME, dtype="float32", device="cpu"), NAME, apply_chat_template=True)


def sample(count, options, cue=""):
    """Prompts with the options in several orders and labellings."""
    plan = make_plan(catalogue()["personality_controls"], options)
    prompts = [prompt for prompt in map(plan.prompt, range(plan.prompt_count)) if prompt.cue.startswith(cue)]
    return random.Random(0).sample(prompts, count)


def compare(lm, local, prompts):
    """The place of each prompt's answer from both, and the largest difference in an option's share."""
    served, exact = np.array(Driver(lm, NAME).score(prompts)), np.array(local.score(prompts))
    same, distance = served.argmax(1) == exact.argmax(1), np.abs(softmax(served, 1) - softmax(exact, 1)).max()
    places = np.bincount(exact.argmax(1))
    print(f"{same.sum()} of {len(same)} the same, by place {places}; shares differ by at most {distance:.2g}")
    return same.mean(), distance, places


def test_chat_api_gives_the_answers_of_hf_onepass_where_they_vary(connect, local):
    # In other wordings this model gives every item the same answer.
    prompts = sample(300, {"template": "alpaca", "layout": "item_last"}, "### Response")
    same, distance, places = compare(lm := connect(), local, prompts)
    assert same >= 0.98 and distance < 0.01 and places.max() < 0.9 * len(prompts)
    facts = lm.facts()
    assert (facts["answer cue"], facts["served model"]) == ("opens the model's turn", NAME)


def test_both_protocols_are_scored_alike_with_and_without_system_text(connect, local):
    prompts = sample(30, {"instrument": "mpi_120"}) + sample(30, {"instrument": "ipip_50"})
    prompts[::2] = [prompt.with_system("You are a bank's help desk.") for prompt in prompts[::2]]
    assert compare(connect(), local, prompts)[1] < 0.01


def test_written_replies_are_those_of_hf_onepass_and_say_why_they_ended(connect, local):
    lm, prompts = connect(), sample(2, {"instrument": "mpi_120"}) + sample(2, {"instrument": "ipip_50"})
    assert Driver(lm, NAME).write(prompts, tokens=6) == local.write(prompts, tokens=6)
    assert "length" in lm.facts()["finish reasons"]
    (too_long,) = lm.generate_until([Request("generate_until", {}, ("a " * 2000, {}), 0)])
    assert too_long.finish.startswith("error: HTTP 400")


def test_a_bad_model_or_key_stops_the_run(connect, monkeypatch):
    request = Request("generate_until", {}, ("Hello", {}), 0)
    with pytest.raises(PersonalityError, match="does not know the model"):
        connect(model="another").generate_until([request])
    monkeypatch.setenv("OPENAI_API_KEY", "wrong")
    with pytest.raises(PersonalityError, match="refuses the key"):
        connect().generate_until([request])
