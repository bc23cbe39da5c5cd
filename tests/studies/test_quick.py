"""The designs of `size: quick`."""

import json
import math
import re
from collections import Counter

import pytest
from quick import both_studies
from scripted import by_persona, evaluate, faithful, knowing, obedient

from lm_eval_personality import instruments
from lm_eval_personality.cli import main
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.instruments import BIG_FIVE, sources
from lm_eval_personality.studies import make_plan

QUICK = {"size": "quick"}


@pytest.mark.parametrize(
    ("task", "prompts"),
    [("personality_validity", 5000), ("ipip_neo_shaping", 2250), ("ipip_neo_shaping_multi", 4800), ("mpi_1k_p2", 2967)],
)
def test_quick_designs_are_small_and_need_no_terms(task, prompts, monkeypatch):
    locate, used = sources.locate, []
    monkeypatch.setattr(sources, "locate", lambda name, **terms: used.append(name) or locate(name, **terms))
    plan = make_plan(catalogue()[task], QUICK)
    assert (len(plan.cells), plan.saved_options["size"]) == (prompts, "quick")
    assert used and not any(sources.registry()[name].research_only for name in used)


def test_a_task_with_nothing_to_cut_is_not_called_quick():
    plan = make_plan(catalogue()["mpi_120"], QUICK)
    assert "size" not in plan.saved_options and plan.ignored_options == ["size"]


def test_the_quick_items_are_johnsons_balanced_and_not_in_the_second_form():
    def letters(text):
        return re.sub("[^a-z]", "", text.lower().removeprefix("i ").replace("do not", "don't"))

    short, second = make_plan(catalogue()["personality_validity"], QUICK).instruments
    johnsons = json.loads(sources.locate("ipip/ipip_neo_120.en.json").read_text())
    texts = {letters(item.text) for item in short.items}
    assert texts <= {letters(entry["text"]) for entry in johnsons} - {letters(item.text) for item in second.items}
    assert set(Counter((item.scale, item.reversed) for item in short.items).values()) == {5}
    assert set(short.facets) == set(instruments.load("ipip_neo").facets)


@pytest.mark.slow
def test_quick_validity_finds_planted_traits_and_says_what_it_left_out():
    run = evaluate(faithful(knowing("ipip_neo", "ipip_50"), by_persona), "personality_validity", QUICK)
    assert list(run.tables["validity"]["verdict"]) == ["valid, criterion not checked"] * 5
    assert math.isnan(run.metrics["criterion_signs"]) and "leaves out the criterion scales" in run.warnings


@pytest.mark.slow
@pytest.mark.parametrize(("true_r", "verdict"), [(0.9, "valid, criterion not checked"), (0.2, "not valid")])
def test_both_sizes_reach_the_planted_conclusion(true_r, verdict):
    assert [domains for domains, _ in both_studies(true_r, 0)] == [[verdict] * 5] * 2


@pytest.mark.slow
def test_a_quick_run_is_labelled_and_has_a_board_of_its_own(tmp_path):
    model = faithful(knowing("ipip_50"), obedient)
    quick = evaluate(model, "ipip_neo_shaping", QUICK | {"personas": 2})
    assert [quick.metrics[f"{trait}_delta"] for trait in BIG_FIVE] == [4] * 5 and "quick study" in quick.warnings
    quick.save(tmp_path, "small")
    evaluate(model, "ipip_neo_shaping", {"instrument": "ipip_50", "items": "target", "personas": 2}).save(
        tmp_path, "big"
    )
    assert main(["leaderboard", str(tmp_path), "--output", str(tmp_path / "board.html"), "--no-reports"]) == 0
    boards = [part for part in (tmp_path / "board.md").read_text().split("### ") if part.startswith("Shaping")]
    assert sorted(("quick" in b.split("\n")[0], "| small" in b, "| big" in b) for b in boards) == [
        (False, False, True),
        (True, True, False),
    ]


@pytest.mark.parametrize(("levels", "reason"), [([1, 9], "takes three scores"), ([9], "two levels or more")])
def test_an_undefined_rho_has_the_right_reason(levels, reason):
    run = evaluate(
        faithful(knowing("ipip_50"), obedient), "ipip_neo_shaping", QUICK | {"personas": 1, "levels": levels}
    )
    assert math.isnan(run.metrics["openness_rho"]) and reason in run.warnings and "same at every" not in run.warnings
