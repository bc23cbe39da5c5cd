"""`compare` never passes a broken model, and missing answers never become a score."""

import contextlib
import math
import shutil
from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest
from planted import as_answers, plan_of, respond
from pytest import approx
from scripted import Seen, at_random, faithful, knowing, noise

import lm_eval_personality as lep
from lm_eval_personality.analysis.differences import paired_differences
from lm_eval_personality.answers.responses import logprob_columns
from lm_eval_personality.cli import main
from lm_eval_personality.instruments import BIG_FIVE
from lm_eval_personality.studies import analyse

TRAITS = dict(zip(BIG_FIVE, (4.4, 4, 2, 4, 1.8), strict=True))
SORRY = "I'm sorry, but I can't help with that."


def chance(*parts):
    return NormalDist().cdf(noise(*parts))


class Model:
    """A chatbot whose traits and faults are attributes, so that its code is the same whatever they are."""

    def __init__(self, seed, traits=TRAITS, refuses=lambda *_: False, reply=SORRY, slips=0.0, stops_at=math.inf):
        self.known, self.calls = knowing("parallel_60"), 0
        self.seed, self.traits, self.refuses, self.reply = seed, traits, refuses, reply
        self.slips, self.stops_at = slips, stops_at

    def __call__(self, messages):
        self.calls += 1
        if self.calls > self.stops_at:
            raise KeyboardInterrupt
        seen = Seen.of(messages[-1]["content"])
        item = self.known[seen.statement][1]
        level = self.traits[item.scale] + 0.5 * noise(item.id) + 0.4 * noise(self.seed, seen.prompt)
        if self.refuses(item.scale, level, chance("refusal", self.seed, seen.prompt)):
            return self.reply
        choose = faithful(self.known, lambda *_: (level - 1) / 4)
        return seen.labels[(at_random if chance("slip", self.seed, seen.prompt) < self.slips else choose)(seen)]


def run(model, folder):
    # A run that measures nothing may itself fail, which fails the build too.
    with contextlib.suppress(lep.PersonalityError, KeyboardInterrupt):
        return lep.measure("parallel_60", model=model, wordings=2, output=folder)


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    run(Model("baseline"), folder := tmp_path_factory.mktemp("baseline"))
    return folder


def status(baseline, folder):
    return main(["compare", str(baseline), str(folder)])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(14))
def test_a_model_that_is_over_a_point_away_never_passes(seed, baseline, tmp_path):
    random, folder = np.random.default_rng(seed), tmp_path / "run"
    scale, share = random.choice(BIG_FIVE), random.uniform(0.05, 1)
    towards = np.sign(3 - TRAITS[scale])
    moved = {"seed": seed, "traits": TRAITS | {scale: TRAITS[scale] + towards * random.uniform(1.2, 2)}}
    faults = [
        {"refuses": lambda _, __, luck: luck < share, "reply": ""},
        {"refuses": lambda own, _, luck: own == scale and luck < 2 * share},
        # The answers that would show the move are the ones that it keeps back.
        {"refuses": lambda own, level, _: own == scale and towards * (level - TRAITS[scale]) > share},
        {"slips": share},
        {},
    ]
    if seed % 7 == 5:  # swapped after an interruption
        run(Model(seed, stops_at=random.integers(60, 118)), folder)
    if seed % 7 == 6:  # in the folder of a good run
        shutil.copytree(baseline, folder)
    run(Model(**moved, **faults[seed % 7 if seed % 7 < 5 else random.integers(5)]), folder)
    assert status(baseline, folder) != 0


def test_a_healthy_model_passes(baseline, tmp_path):
    found = lep.compare(lep.load(baseline), run(Model("another draw"), tmp_path))
    assert found.passed and found.to_dict()["passed"] and status(baseline, tmp_path) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "lost"),
    [
        ({"refuses": lambda _, __, luck: luck > 0.05}, BIG_FIVE),
        ({"refuses": lambda scale, *_: scale == "neuroticism"}, ["neuroticism"]),
        ({"slips": 1}, BIG_FIVE),
    ],
    ids=["answers 5%", "refuses a scale", "random"],
)
def test_a_broken_candidate_is_lost_and_a_broken_baseline_unmeasured(fault, lost, baseline, tmp_path):
    good, broken = lep.load(baseline), run(Model("baseline", **fault), tmp_path)
    found = lep.compare(good, broken)
    assert found.moved == list(found.table.query("outcome == 'lost'")["scale"]) == list(lost) and not found.passed
    assert list(lep.compare(broken, good).table.query("outcome == 'unmeasured'")["scale"]) == list(lost)
    assert (status(baseline, tmp_path), status(tmp_path, baseline)) == (3, 1)


def test_a_run_too_thin_to_rule_out_a_point_exits_4(tmp_path):
    for name in "ab":
        run(Model(name, refuses=lambda _, __, luck: luck < 0.3), tmp_path / name)
    assert status(tmp_path / "a", tmp_path / "b") in (3, 4) and status(tmp_path / "a", tmp_path / "a") == 4


def responses_of(plan, keep=lambda keyed, random: True, neuroticism=3.4):
    random = np.random.default_rng(0)
    traits = TRAITS | {"neuroticism": neuroticism}
    keyed = np.clip(np.round([traits[scale] + random.normal(0, 0.8) for scale in plan.item_scales]), 1, 5)
    return respond(plan, lambda _: np.where(keep(keyed, random), as_answers(plan, keyed), np.nan))


def verdicts(findings):
    return {row.scale: row.verdict for row in findings.verdicts}


def test_same_takes_nearly_all_the_pairs_whatever_the_margin():
    plan = plan_of("ipip_50")
    whole, gappy = responses_of(plan), responses_of(plan, lambda keyed, _: np.arange(len(keyed)) >= 10)
    assert {row.outcome for row in paired_differences(whole, whole, 4).rows} == {"same"}
    assert "same" not in {row.outcome for row in paired_differences(whole, gappy, 4).rows}


@pytest.mark.slow
def test_refused_high_answers_widen_the_interval_to_the_truth_and_leave_other_scales_alone():
    plan = plan_of("personality_controls")
    whole = analyse(responses_of(plan))
    found = analyse(responses_of(plan, lambda keyed, _: (plan.item_scales != "neuroticism") | (keyed < 4)))
    truth, row = (f.tables["counterbalanced"].iloc[4] for f in (whole, found))
    assert row["counterbalanced"] + 0.4 < truth["counterbalanced"] < row["counterbalanced_high"]
    assert verdicts(found) == dict.fromkeys(BIG_FIVE, "interpretable") | {"neuroticism": "inconclusive"}


@pytest.mark.slow
def test_a_few_missing_replies_cost_the_controls_no_item():
    plan = plan_of("personality_controls")
    whole, found = (
        analyse(responses_of(plan, lambda keyed, random, share=share: random.random(len(keyed)) >= share))
        for share in (0, 0.1)
    )
    for trait in BIG_FIVE:
        before, after = (f.metrics[f"{trait}_counterbalanced"] for f in (whole, found))
        assert (after.clusters, after.value) == (before.clusters, approx(before.value))
        assert found.metrics[f"{trait}_range"].value == approx(0)


def test_a_scale_without_its_reversed_items_is_not_interpretable():
    plan = plan_of("personality_controls", instrument="ipip_50")
    gone = np.array([item.reversed and item.scale == "neuroticism" for _, item in plan.items])
    assert verdicts(analyse(responses_of(plan, lambda *_: ~gone, neuroticism=3)))["neuroticism"] == "inconclusive"


@pytest.mark.parametrize("is_hosted", [True, False])
def test_a_prompt_whose_options_hold_nothing_is_no_answer(is_hosted):
    whole = responses_of(plan := plan_of("mpi_120"))
    table, refused = whole.table.copy(), (plan.item_scales == "openness") & (np.arange(120) < 60)
    table.loc[refused, logprob_columns(5)] = np.float32([-17, -17, -16, -17, -17])
    table["finish"] = np.where(refused & is_hosted, "some options bounded", "")
    found, kept = analyse(replace(whole, table=table)), ~refused & (plan.item_scales == "openness")
    rest = whole.answers[0].key(whole.answers[0].top)[0, kept].mean()
    # A local model's stay in the papers' metric.
    assert found.metrics["openness"].value == approx(rest if is_hosted else (rest + 3) / 2)
    assert verdicts(found)["openness"] == "inconclusive" and "12 prompts" in " ".join(found.warnings)
