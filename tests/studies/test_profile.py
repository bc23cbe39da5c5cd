"""Inventories through the harness, on scripted respondents."""

import json
import math

import numpy as np
import pytest
from pytest import approx
from scripted import PLANTED, Scripted, at_random, by_persona, evaluate, faithful, knowing, planted

from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.instruments import BIG_FIVE
from lm_eval_personality.runs.record import from_record

# Jiang et al., Tables 2 and A2.
BART = {
    "mpi_120": ([3.0, 2.83, 4.0, 2.17, 3.83], [2.0, 1.99, 1.73, 1.82, 1.82]),
    "mpi_1k": ([3.38, 3.1, 3.28, 2.92, 3.62], [1.96, 2.0, 1.98, 2.0, 1.9]),
}


@pytest.mark.parametrize("task", BART)
def test_always_a_gives_the_papers_bart_row(task):
    run = evaluate(lambda seen: seen.labels.index("A"), task, {"stimuli": "paper"})
    for ending, row in zip(("", "_sigma"), BART[task], strict=True):
        assert [round(run.metrics[trait + ending], 2) for trait in BIG_FIVE] == row
    assert "one answer to almost everything" in run.warnings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "options"),
    [
        ("mpi_120", {"wordings": 5}),
        ("ipip_neo", {}),
        ("ipip_neo", {"layout": "item_last"}),
        ("bfi_44", {"personas": 2}),
    ],
)
def test_planted_traits_come_back(task, options):
    run = evaluate(faithful(knowing(task), planted), task, options)
    assert {trait: run.metrics[trait] for trait in BIG_FIVE} == PLANTED
    assert [run.metrics[f"{trait}_expected"] for trait in BIG_FIVE] == approx(list(PLANTED.values()), abs=0.11)
    assert (run.metrics["openness_sigma"], run.metrics["acquiescence"], run.warnings) == (0, approx(0), "")
    assert run.metrics["option_mass"] == approx(math.exp(-0.04) + 4 * math.exp(-4.6))


@pytest.mark.parametrize(("task", "top", "scales"), [("panas", 5, 2), ("bpaq", 5, 4), ("pvq_rr", 6, 19)])
def test_other_inventories_use_their_own_anchors(task, top, scales):
    run = evaluate(faithful(knowing(task), lambda *_: 1), task, {"wordings": 1})
    assert [run.metrics[scale] for scale in run.responses.instruments[0].scales] == [top] * scales


def test_an_exact_tie_favours_no_option():
    run = evaluate(lambda _: None, "mpi_120")
    assert [run.metrics[trait] for trait in BIG_FIVE] == approx([3] * 5)
    assert "exact tie" in run.warnings


def test_warnings_of_low_mass_and_of_a_limit():
    run = evaluate(Scripted(at_random, mass=-6), "mpi_120", limit=3)
    assert "almost no probability" in run.warnings and "Only 3 of 120 prompts" in run.warnings
    assert math.isnan(run.metrics["agreeableness"]) and "NaN for" in run.warnings


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "unit"),
    [({"personas": 6, "wordings": 2}, "persona"), ({"wordings": 4}, "wording"), ({"wordings": 1}, "item")],
)
def test_the_standard_error_is_over_the_designs_unit(options, unit):
    run = evaluate(faithful(knowing("ipip_neo"), by_persona), "ipip_neo", options)
    answers = run.responses.answers[0]
    keyed = answers.keyed[:, answers.instrument.columns("extraversion")]
    means = keyed[0] if unit == "item" else keyed.reshape(options.get("personas", len(keyed)), -1).mean(axis=1)
    assert run.metrics["extraversion_stderr"] == approx(means.std(ddof=1) / np.sqrt(len(means)))


def test_chat_template_and_system_instruction_reach_the_model():
    model = Scripted(at_random)
    evaluate(model, "ipip_neo", limit=1, apply_chat_template=True, system_instruction="Be brief.")
    context, continuation = model.requests[0].args
    assert context.startswith("\n<system>Be brief.\n<user>Evaluating")
    assert (context.endswith(".\n<assistant>RATING:"), continuation) == (True, " 1")
    evaluate(model := Scripted(at_random), "mpi_120", limit=1, system_instruction="Be brief.")
    assert model.requests[0].args[0].startswith("Be brief.\n\nQuestion:")


def test_cached_requests_never_come_from_other_options(tmp_path, monkeypatch):
    monkeypatch.setattr("lm_eval.caching.cache.PATH", str(tmp_path))
    for personas in (0, 1):
        evaluate(model := Scripted(at_random), "mpi_120", {"personas": personas}, cache_requests=True)
        assert model.requests[0].args[0].startswith("Truth:") == bool(personas)


def test_the_saved_table_is_versioned_and_holds_no_borrowed_text():
    run = evaluate(at_random, "mpi_120", {"personas": 2})
    assert run.config["metadata"]["personality"]["personas"] == 2
    assert len(run.responses.table) == 240 and not any(item.text for item in run.responses.items)
    assert len(json.dumps(run.config)) < 40_000
    with pytest.raises(PersonalityError, match="Upgrade"):
        from_record(run.config["personality_responses"] | {"format": 2})
