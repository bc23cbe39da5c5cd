"""Paid-for responses are used again, and never for another model."""

import errno
import json
import random
from collections import Counter
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from mock_chat_server import MockServer, completion, failure
from pytest import approx
from scripted import PLANTED, Scripted, chatbot, evaluate, faithful, knowing
from tiny import tiny_model, tiny_tokenizer, with_adapter
from writers import essay

import lm_eval_personality as lep
from lm_eval_personality.backends.backend import Backend
from lm_eval_personality.backends.cache import Cache, key_of
from lm_eval_personality.backends.onepass.hf import OnePassHF
from lm_eval_personality.backends.reply import ERROR, OptionScore, Reply
from lm_eval_personality.backends.request import Request
from lm_eval_personality.backends.retest import is_same_model
from lm_eval_personality.cli import main

KNOWN = knowing("parallel_60")
SMALL = {"instrument": "creativity_11", "wordings": 1}


class Assistant:
    """Its traits lie in a dict, which no hash of its code would show."""

    def __init__(self, stop_after=None):
        self.traits, self.asked, self.stop_after = dict(PLANTED), 0, stop_after
        self.times = Counter()
        self.choose = faithful(KNOWN, lambda _, item: (self.traits[item.scale] - 1) / 4)

    def __call__(self, messages):
        if self.asked == self.stop_after:
            self.stop_after = None
            raise KeyboardInterrupt
        self.asked += 1
        return chatbot(self.choose)(messages)

    def respond(self, body, _attempt):
        """The noise does not follow the order in which threads arrive, or the retest's false alarms would vary."""
        label, prompt = self(body["messages"]).removesuffix(".")[-1], str(body["messages"])
        self.times[prompt] += 1
        jitter = random.Random(f"{prompt} {self.times[prompt]}").random()
        return completion(label, "stop", {label: 0.9 + 0.05 * jitter})


def scores(result):
    return {scale: result.metrics[scale] for scale in PLANTED}


def interrupted(model, folder, **settings):
    with pytest.raises(KeyboardInterrupt):
        lep.measure("parallel_60", model=model, output=folder, wordings=2, **settings)


def test_an_interrupted_function_is_asked_what_was_left_and_a_finished_one_afresh(tmp_path):
    interrupted(model := Assistant(stop_after=100), tmp_path)
    assert scores(lep.measure("parallel_60", model=model, output=tmp_path, wordings=2)) == PLANTED
    assert model.asked == 120 + 15
    lep.measure("parallel_60", model=model, output=tmp_path, wordings=2)
    assert model.asked == 135 + 120


@pytest.mark.slow
@pytest.mark.parametrize("scale", PLANTED)
def test_a_function_that_changed_on_one_scale_is_not_served_its_old_replies(scale, tmp_path):
    interrupted(model := Assistant(stop_after=110), tmp_path)
    model.traits[scale] = 3
    assert scores(lep.measure("parallel_60", model=model, output=tmp_path, wordings=2)) == model.traits


@pytest.mark.slow
def test_a_servers_new_checkpoint_under_the_old_name_is_asked_and_a_noisy_old_one_is_not(tmp_path):
    model = Assistant()
    with MockServer(model.respond) as server:

        def measured():
            before = model.asked
            result = lep.measure(
                "parallel_60", model="m", base_url=server.url, model_args="check=0", output=tmp_path, wordings=3
            )
            return scores(result), model.asked - before

        assert measured() == (PLANTED, 180)
        found, asked = measured()
        assert found == PLANTED and 0 < asked < 100
        model.traits["openness"] = 1
        assert measured()[0] == model.traits
        found, asked = measured()
        assert found == model.traits and asked < 100


class Named(Scripted):
    def identity(self):
        return {"model": "named"}


def test_what_no_resume_replaced_never_comes_back_and_an_interrupted_one_is_resumed(tmp_path, monkeypatch):
    monkeypatch.setattr("lm_eval_personality.backends.backend.is_same_model", lambda *_: True)  # a change too fine

    def writing(text, most=None):
        return Named(write=lambda _: text if most is None or next(most, None) else [][0])

    def replies(model, **settings):
        result = lep.measure("parallel_60", model=model, output=tmp_path, wordings=1, answer="generate", **settings)
        return set(result.responses["text"]), len(model.requests)

    assert replies(writing("1")) == ({"1"}, 60)
    with pytest.raises(IndexError):
        replies(writing("2", iter([1] * 32)), resume=False)
    assert replies(writing("2")) == ({"2"}, 28)
    assert replies(writing("3")) == ({"2"}, 0)


def retest(seed, *, flips, moved):
    """Whether 120 saved answers are used again, of a model whose answers are noisy and may have moved."""
    draw, labels = random.Random(seed), tuple("12345")
    requests = [
        Request("", {}, (str(k), {}), 0, scale=str(k % 5), labels=labels, anchors=("",) * 5) for k in range(120)
    ]

    def answer(request, shift):
        return draw.choice(labels) if draw.random() < flips else str(2 + shift * (request.scale == "0"))

    return is_same_model([(r, answer(r, 0)) for r in requests], lambda some: [answer(r, moved) for r in some])


@pytest.mark.slow
@pytest.mark.parametrize("flips", [0, 0.05, 0.2])
def test_noise_is_told_from_a_change(flips):
    assert sum(retest(seed, flips=flips, moved=0) for seed in range(100)) >= 80
    assert sum(retest(seed, flips=flips, moved=2) for seed in range(100)) <= (10 if flips > 0.1 else 2)


def test_a_steered_model_is_not_served_the_plain_ones_answers(tmp_path):
    tiny_model("llama").save_pretrained(tmp_path / "m")
    tiny_tokenizer().save_pretrained(tmp_path / "m")

    def logprobs(strength, output):
        vector = {"steering_vector": torch.arange(32.0), "steering_coefficient": strength, "action": "add"}
        torch.save({"layers.0": vector}, path := tmp_path / "vector.pt")
        steering = {"model_type": "steered", "model_args": {"steer_path": str(path)}} if strength else {}
        result = lep.measure("personality_custom", model=str(tmp_path / "m"), output=output, **steering, **SMALL)
        return result.responses["logprob_1"].to_numpy()

    found = [logprobs(strength, tmp_path / "run") for strength in (0, 0.01, 1)]
    assert found[0] != approx(found[1], abs=0.01) and found[1] != approx(found[2], abs=0.01)


def identity(network):
    return Backend(OnePassHF(network, tokenizer=tiny_tokenizer())).identity


def test_an_adapters_strength_in_each_layer_is_part_of_the_models_identity():
    patterns = ({}, {}, {"q_proj": 64})
    plain, again, stronger = (identity(with_adapter(tiny_model("llama"), alpha_pattern=p)) for p in patterns)
    assert plain == again and plain.weights and plain.hash != stronger.hash


def test_weights_do_not_vouch_for_a_model_with_hooks_or_of_an_unknown_class():
    class Other(OnePassHF):
        pass

    hooked = tiny_model("llama")
    hooked.model.layers[0].register_forward_hook(lambda *_: None)
    assert not identity(hooked).weights
    assert not Backend(Other(tiny_model("llama"), tokenizer=tiny_tokenizer())).identity.weights


def test_use_cache_serves_each_model_its_own_responses(tmp_path):
    def answers(model):
        return evaluate(model, "mpi_120", use_cache=str(tmp_path / "cache")).responses.answers[0].top

    other = Scripted(lambda _: 4)
    assert (answers(Scripted(lambda _: 0)) == 5).all() and (answers(other) == 1).all()
    other.requests.clear()
    assert (answers(other) == 1).all() and len(other.requests) == 15 * 5


RESPONSES = st.one_of(
    st.builds(Reply, st.text(st.characters()), st.sampled_from(["", "stop", "length"])),
    st.builds(OptionScore, st.tuples(st.floats(allow_nan=False), st.booleans()), st.just("scored"), st.booleans()),
)


@given(st.lists(RESPONSES, min_size=1, max_size=5), st.integers(0, 40))
def test_a_cache_gives_back_what_it_took_even_if_its_last_line_was_cut(tmp_path_factory, responses, cut):
    folder, saved = tmp_path_factory.mktemp("cache"), {key_of([k]): one for k, one in enumerate(responses)}
    (first := Cache(folder, "m")).save(saved | {key_of(["failed"]): Reply("", f"{ERROR}HTTP 500")})
    with first.file.open("a") as lines:
        lines.write(json.dumps([key_of(["cut"]), "a long reply", ""])[:cut])
    found = Cache(folder, "m").load({*saved, key_of(["failed"]), key_of(["cut"])})
    assert {k: (s.response, vars(s.response)) for k, s in found.items()} == {k: (r, vars(r)) for k, r in saved.items()}
    assert not Cache(folder, "other").load(saved)


def test_a_full_disk_is_one_line(tmp_path, monkeypatch, capsys):
    def full(path, mode="r", *args, opener=Path.open, **kwargs):
        if mode == "a":
            raise OSError(errno.ENOSPC, "No space left on device")
        return opener(path, mode, *args, **kwargs)

    monkeypatch.setattr(Path, "open", full)
    with MockServer(Assistant().respond) as server:
        assert main(["run", "m", "--base-url", server.url, "--tasks", "parallel_60", "--output", str(tmp_path)]) == 1
        assert len(server.bodies) <= 10
    errors = capsys.readouterr().err
    assert "No space left on device" in errors.splitlines()[-1] and "Traceback" not in errors


def test_an_interrupted_converse_pays_only_for_what_is_left(tmp_path):
    def respond(body, _attempt):
        if len(server.bodies) == stop_at:
            return failure(401, "no")
        return completion(f"Reply to {len(json.dumps(body['messages']))}.")

    with MockServer(respond) as server:
        flags = ["--model", "chat-api", "--model_args", f"model=m,base_url={server.url},num_concurrent=1"]
        command, stop_at = ["converse", *flags, "--exchanges", "4", "--output", str(tmp_path / "c.jsonl")], 15
        assert main(command) == 1 and main(command) == 0
    whole = 4 * len((tmp_path / "c.jsonl").read_text().splitlines())
    assert whole < len(server.bodies) <= whole + 1 + 5


def test_an_interrupted_judge_pays_only_for_what_is_left(tmp_path):

    def respond(_body, _attempt):
        return completion("A", "stop", {"A": 0.9}) if len(server.bodies) != 15 else failure(401, "no")

    options = {"condition": "words", "samples": 1}
    lep.measure("personality_vignettes", model=lambda said: essay(said[-1]["content"]), output=tmp_path, **options)
    with MockServer(respond) as server:
        flags = ["--model", "chat-api", "--model_args", f"model=m,base_url={server.url},num_concurrent=1"]
        assert main(["rate", str(tmp_path), *flags]) == 1 and main(["rate", str(tmp_path), *flags]) == 0
    assert len(server.bodies) <= len(server.attempts) + 1 + 5
