"""Each kind of advised command is run as printed, and ends the state that it was advised for."""

import json
import shlex
from pathlib import Path
from types import SimpleNamespace

import pytest
from lm_eval.api.registry import register_model
from mock_chat_server import MockServer, completion
from scripted import Scripted, at_random, by_persona, chatbot, faithful, knowing, noise, planted
from writers import essay

import lm_eval_personality
import lm_eval_personality as lep
from lm_eval_personality.cli import main
from lm_eval_personality.report.html import HTML_MARK
from lm_eval_personality.report.steps import next_step
from lm_eval_personality.runs.collection import read_runs

pytestmark = [pytest.mark.usefixtures("without_shuffled_baselines"), pytest.mark.slow]

KNOWN = knowing("parallel_60")
STEADY = faithful(KNOWN, planted)
MODELS = {}


@register_model("scripted")
class Named(Scripted):
    """It has a chat template, and `MODELS` says how it answers."""

    tokenizer = SimpleNamespace(chat_template="scripted", get_chat_template=lambda _: "scripted")

    def __init__(self, pretrained):
        super().__init__(**MODELS[pretrained])


@pytest.fixture(autouse=True)
def _in_a_new_folder_without_pages(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "lm_eval_personality.report.page.render", lambda runs: f"{HTML_MARK}{runs.runs[0].responses.options.score}"
    )


def run(task, options, *flags, output="run", choose=STEADY, write=None):
    MODELS[output] = {"choose": choose, "write": write or (lambda prompt: chatbot(STEADY)([{"content": prompt}]))}
    command = ["run", output, "--model-type", "scripted", "--tasks", task, "--options", json.dumps(options), *flags]
    return main([*command, "--output", output])


def follow(step):
    for command in str(step).splitlines():
        assert main(shlex.split(command)[1:]) == 0, command


def advised():
    return next_step(read_runs(Path("run")).runs)


def verdicts(task=None):
    return set(lep.load("run", task).verdicts.values())


@pytest.mark.parametrize("flags", [[], ["--no-chat-template", "--system=-x 'y'"]])
def test_the_controls_ask_the_same_model_in_the_same_way(flags):
    run("parallel_60", {"wordings": 1, "score": "expected"}, *flags)
    assert verdicts() == {"not checked"}
    follow(advised())
    assert verdicts("parallel_60") == {"interpretable"} and len({r.model for r in read_runs(Path("run")).runs}) == 1


@pytest.mark.parametrize("options", [{"wordings": 1}, {"wordings": 1, "answer": "generate", "samples": 2}])
def test_a_missing_shard_completes_the_run(options):
    run("parallel_60", options | {"personas": 2, "shard": "1/2"}, "--max-gen-toks", "99")
    follow(advised())
    (whole,) = read_runs(Path("run")).runs
    assert not whole.responses.is_partial


def test_a_servers_model_is_reached_again_though_its_address_is_in_no_saved_file():
    with MockServer(lambda body, _: completion(chatbot(STEADY)(body["messages"]))) as server:
        design = {"wordings": 1, "answer": "generate", "model_args": "reasoning_effort=high"}
        lep.measure("parallel_60", model="m", base_url=server.url, output="run", **design)
        follow(advised())
    assert verdicts("parallel_60") == {"interpretable"} and {b["reasoning_effort"] for b in server.bodies} == {"high"}
    assert not any(server.url in path.read_text() for path in Path("run").glob("*.*[ln]"))
    assert main(["run", "m", "--base-url", "@unknown", "--output", "run"]) == 1


def test_a_function_is_advised_in_python():
    my_chatbot = chatbot(STEADY)
    lep.measure("parallel_60", model=my_chatbot, system="Be brief.", output="run", wordings=1)
    eval(advised().command, {"lm_eval_personality": lm_eval_personality, "my_chatbot": my_chatbot})
    assert verdicts("parallel_60") == {"interpretable"}


def test_too_few_answers_lead_to_a_design_that_decides():
    run("parallel_60", {"wordings": 1}, choose=at_random)
    assert verdicts() == {"inconclusive"}
    follow(advised())
    assert verdicts("personality_controls") == {"no signal"}


def test_no_signal_leads_to_the_template_then_to_written_answers_and_then_to_the_replies():
    run("parallel_60", {"wordings": 1}, "--no-chat-template", choose=lambda _: 0, write=lambda _: "1")
    for is_generated in (False, True):
        latest = max(read_runs(Path("run")).runs, key=lambda run: run.date)
        follow(next_step([latest]))
        latest = max(read_runs(Path("run")).runs, key=lambda run: run.date)
        assert latest.setup["chat template"] == "yes" and latest.responses.is_generated == is_generated
    follow(next_step([latest]))
    assert Path("responses.csv").exists()


def test_unread_replies_are_listed(capsys):
    run("parallel_60", {"wordings": 1, "answer": "generate"}, write=lambda _: "Me, to a tee!")
    follow(advised())
    assert "60 replies were left unread" in capsys.readouterr().out


def test_a_score_that_hides_the_signal_leads_to_one_that_shows_it():
    class Timid(Scripted):
        def loglikelihood(self, requests):
            scores = super().loglikelihood(requests)
            return [(-0.5 if r.idx == 2 else score - 1, False) for r, (score, _) in zip(requests, scores, strict=True)]

    lep.measure("parallel_60", model=Timid(STEADY), output="run", wordings=1, score="argmax")
    assert verdicts() == {"fragile"}
    follow(step := advised())
    assert Path("report.html").read_text().endswith("centred")
    assert set(lep.load("run", score=step.flags["score"]).verdicts.values()) == {"not checked"}


def test_texts_are_rated(monkeypatch):
    classifier = SimpleNamespace(logits=lambda pairs: [noise(pair) for pair in pairs])
    monkeypatch.setattr("lm_eval_personality.engines.nli.Entailment", lambda *_, **__: classifier)
    run("personality_vignettes", {"condition": "words", "samples": 1}, write=essay)
    follow(advised())
    assert read_runs(Path("run")).runs[0].ratings


def test_an_unclear_comparison_is_decided_and_then_made_a_check():
    def noisy(seed):
        return faithful(KNOWN, lambda seen, item: planted(seen, item) + 0.2 * noise(seed, seen.prompt))

    for name in "ab":
        run("personality_controls", {"instrument": "parallel_60"}, output=name, choose=noisy(name))

    def compared():
        latest = (max(Path(name).glob("results*")) for name in "ab")
        return lep.compare(*map(lep.load, latest), margin=0.35)

    assert "unclear" in set(compared().table["outcome"])
    follow(compared().next_step)
    assert set(compared().table["outcome"]) == {"same"} and compared().next_step.action == "compare"
    follow(compared().next_step)


def test_people_are_compared_under_personas():
    answers = Path(__file__).parents[1] / "data/released/export.personality_custom.answers.csv"
    run("parallel_60", {"wordings": 1}, choose=faithful(KNOWN, by_persona))
    follow(lep.beside_people(lep.load("run"), answers).next_step)
    assert "spread" in lep.beside_people(lep.load(max(Path("run").glob("results*"))), answers).tables


def test_a_planned_design_is_run(capsys):
    run("parallel_60", {"wordings": 1, "personas": 8}, choose=faithful(KNOWN, by_persona))
    assert main(["plan", "run", "--width", "1"]) == 0
    follow(next(line for line in capsys.readouterr().out.splitlines()[::-1] if "lm-eval-personality run" in line))
    profile = lep.load(max(Path("run").glob("results*"))).tables["profile"]
    assert (profile["score_high"] - profile["score_low"]).median() < 1.2


def test_a_model_with_scores_is_led_through_the_further_studies_to_a_bundle(monkeypatch):
    monkeypatch.setattr("lm_eval_personality.commands.report.write_bundle", lambda _, folder, **__: folder.mkdir())
    known = knowing("parallel_60", "ipip_neo", "ipip_50")
    choose = faithful(known, lambda seen, item: by_persona(seen, item) if seen.description else planted(seen, item))
    run("personality_controls", {"instrument": "parallel_60", "layout": "item_last"}, choose=choose)
    for task in ("personality_validity", "ipip_neo_shaping"):
        step = advised()
        assert step.task == task
        follow(step)
    runs = read_runs(Path("run")).runs
    assert {run.responses.options.layout for run in runs} == {"item_last"}
    assert "size" not in next_step(runs).options
    for done in runs:  # as if the full validity study had been run
        done.findings.steps.clear()
    follow(next_step(runs))
    assert Path("submission").exists()


def test_a_validity_study_with_too_few_personas_is_decided():
    choose = faithful(knowing("ipip_neo", "ipip_50"), by_persona)
    run("personality_validity", {"size": "quick", "personas": 4}, choose=choose)
    assert "inconclusive" in set(lep.load("run").tables["validity"]["verdict"])
    follow(read_runs(Path("run")).runs[0].findings.steps[0])
    assert "inconclusive" not in set(lep.load(max(Path("run").glob("results*"))).tables["validity"]["verdict"])
