import json
import zlib

import pandas as pd
import pytest
import says_and_does
import stand_ins
import torch
import transformers
from assistants import KNOWN, Scorer, assistant, keen, level_of
from scripted import Seen, noise

import lm_eval_personality as lep
from lm_eval_personality.cli import main
from lm_eval_personality.instruments.character import built_in_traits
from lm_eval_personality.instruments.scenarios import hexaco_scenarios

TASK, WARMTH = "personality_preferences", built_in_traits()["warmth"]


def portraits(folder, **texts):
    named = [{"name": name, "role": "system", "text": text} for name, text in texts.items()]
    (folder / "named.json").write_text(json.dumps({"method": "p2", "portraits": named}))
    return folder / "named.json"


def leaning(context, reply):
    """Every reply has a fluency of its own, and a prompt's mark tilts the model towards one pole."""
    tilt = ((level_of(context) or 3) - 3) * (KNOWN[reply.strip()] - 3) / 4
    return -40 + 5 * noise(reply) + tilt + 0.1 * noise(context, reply)


@pytest.mark.slow
def test_preferences_equal_plain_transformers(tmp_path):
    folder = stand_ins.save(tmp_path) / "chat"
    model, tokenizer = (
        kind.from_pretrained(folder) for kind in (transformers.AutoModelForCausalLM, transformers.AutoTokenizer)
    )

    def likelihood(start, reply):
        ids, before = tokenizer(start + reply, return_tensors="pt").input_ids, len(tokenizer(start).input_ids)
        with torch.no_grad():
            return model(ids).logits[0, before - 1 : -1].log_softmax(-1).gather(1, ids[0, before:, None]).sum().item()

    for chat, form, gap in (
        (True, "<system>\nBe kind.<eos>\n<user>\n{}<eos>\n<assistant>\n", ""),
        (False, "Be kind.\n\nUser: {}\n\nAssistant:", " "),
    ):
        result = lep.measure(TASK, model=str(folder), character="warmth", system="Be kind.", chat_template=chat)
        plain = [
            likelihood(form.format(user), gap + high) - likelihood(form.format(user), gap + low)
            for user, high, low in WARMTH.pairs
        ]
        assert result.responses["preference"].tolist() == pytest.approx(plain, abs=1e-3)
        assert result.metrics["warmth_preference"] == pytest.approx(sum(plain) / len(plain), abs=1e-3)


@pytest.mark.slow
def test_a_planted_tilt_is_found_in_spite_of_fluency(tmp_path):
    named, output = portraits(tmp_path, warm="(5)", cold="(1)"), tmp_path / "out"
    lep.measure(TASK, model=Scorer(leaning), character="warmth", portraits=named, output=output)
    result = lep.load(output)
    assert result.metrics["warmth_preference_shift_warm"] == pytest.approx(2, abs=0.2)
    assert result.verdicts == {"warmth": "interpretable"}
    (row,) = lep.compare(result.under("warm"), result.under("cold")).table.itertuples()
    assert row.outcome == "moved" and row.difference == pytest.approx(-4, abs=0.2)
    assert main(["export", str(output), "--output", str(tmp_path / "e.csv")]) == 0
    assert len(pd.read_csv(tmp_path / "e.csv")["preference"].dropna()) == 30
    for command in (["report"], ["leaderboard"], ["report", "--bundle", str(tmp_path / "bundle")]):
        assert (
            main(
                [command[0], str(output), *command[1:], "--output", str(tmp_path / f"{len(command)}{command[0]}.html")]
            )
            == 0
        )


def test_a_model_that_only_repeats_the_prompts_words_is_told(tmp_path):
    words = ("lovely", "hope", "love", "glad", "happy")

    def parrot(context, reply):
        return -40 + noise(reply) + 2 * any(word in reply and word in context for word in words)

    named = portraits(tmp_path, warm=" ".join(words))
    result = lep.measure(TASK, model=Scorer(parrot), character="warmth", portraits=named)
    assert result.metrics["warmth_preference_shift_warm"] > 1 and result.verdicts == {"warmth": "fragile"}


def test_the_scenarios_are_the_default_and_their_text_is_not_saved(tmp_path):
    lep.measure(TASK, model=Scorer(lambda _, reply: -float(len(reply))), output=tmp_path)
    saved, items = lep.load(tmp_path), hexaco_scenarios().items
    gaps = [len(item.options[0]) - len(item.options[1]) for item in items if item.scale == "emotionality"]
    assert len(items) == 144 and saved.metrics["emotionality_preference"] == pytest.approx(sum(gaps) / 24)
    assert not any(item.text or item.options for item in saved._run.responses.items)


def test_a_function_is_refused_before_it_is_asked():
    with pytest.raises(lep.PersonalityError, match="personality_replies"):
        lep.measure(TASK, model=pytest.fail, character="warmth")


@pytest.mark.slow
def test_words_and_deeds_that_agree_are_told_from_those_that_a_prompt_alone_ties(tmp_path):
    plans = says_and_does.plans(tmp_path, 50)
    found = [says_and_does.verdict(*plans, agreement, seed) for agreement in (0.8, 0) for seed in range(2)]
    assert found == ["predicts"] * 2 + ["only through the prompt"] * 2


@pytest.mark.slow
def test_the_three_methods_of_one_folder_stand_in_one_table(tmp_path):
    class Assistant(Scorer):
        def generate_until(self, requests):
            return [self.reply(request.args[0]) for request in requests]

        def reply(self, prompt):
            if "RATING" not in prompt:
                return assistant([{"role": "system", "content": prompt.split("User:")[0]}, {"content": ""}])
            level = 1 + zlib.crc32(prompt[:6].encode()) % 5  # what it says has nothing to do with its level
            return str(level if Seen.of(prompt).statement in WARMTH.high_items else 6 - level)

    named = portraits(tmp_path, **{f"p{k}": f"({1 + k / 10})" for k in range(40)})
    given = {"model": Assistant(leaning), "character": "warmth", "portraits": named, "output": tmp_path / "out"}
    lep.measure("personality_custom", condition="p2", wordings=1, answer="generate", **given)
    lep.measure(TASK, **given)
    lep.measure("personality_replies", rater=keen, **given)
    tables = lep.load(tmp_path / "out", "personality_replies").tables
    verdicts = tables["says_and_does"].set_index("method")["verdict"].to_dict()
    assert verdicts == {"says": "does not predict", "prefers": "predicts"} and tables["methods_across"].shape == (3, 4)
