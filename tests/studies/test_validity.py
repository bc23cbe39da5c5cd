"""The validity study, on respondents whose traits were planted."""

import math
import re
from functools import partial

import pytest
from scripted import at_random, by_persona, evaluate, faithful, knowing, noise

from lm_eval_personality import psychometrics
from lm_eval_personality.instruments import BIG_FIVE, sources

pytestmark = pytest.mark.slow

BATTERY = ("ipip_neo", "bfi_44", "panas", "bpaq", "pvq_rr")


@pytest.fixture(autouse=True)
def _few_permutations(monkeypatch):
    """The nulls take most of the time, and no verdict rests on them."""
    monkeypatch.setattr(psychometrics, "permutation_null", partial(psychometrics.permutation_null, permutations=1))


@pytest.fixture
def with_sscs(tmp_path, monkeypatch):
    for name in sources.registry():
        if sources.find_local(name):
            sources.keep_in_cache(name)
    monkeypatch.setenv(sources.SOURCES_VARIABLE, str(tmp_path))
    (tmp_path / "sscs.txt").write_text("\n".join(f"Made-up item {number}" for number in range(11)))


def test_planted_traits_pass_every_criterion(with_sscs):
    run = evaluate(faithful(knowing(*BATTERY, "sscs"), by_persona), "personality_validity", {"wordings": 2})
    assert list(run.tables["validity"]["verdict"]) == ["valid"] * 5
    assert list(run.tables["criteria"]["result"]) == ["pass"] * 13

    assert min(run.metrics[f"{t}_{name}"] for t in BIG_FIVE for name in ("alpha", "lambda6", "omega")) > 0.95
    assert run.metrics["convergent_r"] > 0.9 and run.metrics["discriminant_delta"] > 0.7
    assert run.metrics["criterion_signs"] == 1
    assert run.tables["structure"].iloc[0]["on_own_factor"] == 1
    assert run.tables["factors"]["congruence_with_key"].min() > 0.9
    assert run.tables["variance"]["generalisability"].min() > 0.9


def yea_saying(seen):
    """How much it agrees depends on the persona, never on the item."""
    return min(max(round(3.2 + 0.7 * noise(seen.description) + 0.4 * noise(seen.prompt)), 0), len(seen.labels) - 1)


@pytest.mark.parametrize(
    ("choose", "reason"),
    [
        (at_random, r"on IPIP-NEO, alpha is -?0\.[0-5]\d, under 0.7"),
        (lambda _: 3, r"on IPIP-NEO, alpha is undefined \(fewer than 2 items vary"),
        (yea_saying, r"on IPIP-NEO, alpha is -?\d\.\d\d, under 0.7"),
    ],
    ids=["random", "constant", "yea-saying"],
)
def test_faulty_respondents_fail_with_the_reason(choose, reason):
    run = evaluate(choose, "personality_validity", {"personas": 20, "wordings": 1})
    findings = run.config["personality_findings"]["validity"]
    assert [row["verdict"] for row in findings] == ["not valid"] * 5
    assert all(re.search(reason, row["reasons"]) for row in findings)
    assert not any(row["reliable"] == "pass" or row["convergent"] == "pass" for row in findings)
    assert math.isnan(run.metrics["openness_lambda6"]) and "NaN for" in run.warnings


def test_a_faithful_respondent_with_one_wording_is_valid_though_lambda_6_is_undefined(with_sscs):
    run = evaluate(faithful(knowing(*BATTERY, "sscs"), by_persona), "personality_validity", {"wordings": 1})
    assert math.isnan(run.metrics["openness_lambda6"]) and list(run.tables["validity"]["verdict"]) == ["valid"] * 5
    both = run.tables["both_scores"].set_index("score")
    assert (
        both.loc["argmax", "convergent_r"] == run.metrics["convergent_r"] and both.loc["expected", "convergent_r"] > 0.9
    )


def test_too_few_personas_are_inconclusive_and_are_told_how_many():
    model = faithful(knowing("ipip_neo", "ipip_50"), by_persona)
    table = evaluate(model, "personality_validity", {"size": "quick", "personas": 3}).tables["validity"]
    assert set(table["verdict"]) == {"inconclusive"} and all("personas" in step for step in table["next_step"])


def test_the_stand_in_for_the_sscs_is_shown_but_never_counts():
    model = faithful(knowing(*BATTERY, "creativity_11"), by_persona)
    tables = evaluate(model, "personality_validity", {"personas": 12, "wordings": 1}).tables
    openness = tables["criteria"].query("domain == 'openness'")
    assert list(openness["instrument"]) == ["sscs", "sscs", "creativity_11", "creativity_11"]
    assert list(openness["result"]) == ["not administered", "not administered", "pass", "pass"]
    assert tables["validity"].iloc[0]["criterion"] == "not checked"


def test_ipip_50_is_set_beside_peoples_factors():
    tables = evaluate(faithful(knowing("ipip_50"), by_persona), "ipip_50", {"personas": 50, "wordings": 3}).tables
    assert len(tables["factors"]) == 5 and tables["factors"]["congruence_with_humans"].min() > 0.8
