"""Shaping, induction, and the commands that make their prompts."""

import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import spearmanr
from scripted import Scripted, by_persona, evaluate, faithful, knowing, noise, obedient

from lm_eval_personality.authoring import portraits as p2
from lm_eval_personality.authoring.word_search import search_words
from lm_eval_personality.design.conditions import induction_terms
from lm_eval_personality.design.portraits import read_portraits
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.harness.driver import Driver
from lm_eval_personality.instruments import BIG_FIVE
from lm_eval_personality.psychometrics.ranks import spearman


@pytest.mark.slow
def test_an_obedient_model_has_rho_near_1_delta_4_and_no_drift():
    run = evaluate(faithful(knowing("ipip_neo"), obedient), "ipip_neo_shaping", {"personas": 1})
    assert min(run.metrics[f"{trait}_rho"] for trait in BIG_FIVE) > 0.96
    assert [run.metrics[f"{trait}_delta"] for trait in BIG_FIVE] == [4] * 5
    assert list(run.tables["drift"]["largest"]) == [0] * 5


@pytest.mark.slow
def test_a_model_that_ignores_the_prompt_shows_no_effect():
    def by_item_and_persona(seen, item):
        return 0.5 + 0.3 * noise(item.id, seen.description[-30:])

    options = {"personas": 3, "items": "target", "levels": [1, 5, 9]}
    run = evaluate(faithful(knowing("ipip_neo"), by_item_and_persona), "ipip_neo_shaping", options)
    assert len(run.responses.table) == 2700
    assert [run.metrics[f"{t}_{name}"] for t in BIG_FIVE for name in ("rho", "delta")] == approx([0] * 10)


def test_rho_and_delta_are_scipys_on_a_model_that_half_obeys():
    model = faithful(
        knowing("ipip_50"), lambda seen, item: 0.35 + 0.3 * obedient(seen, item) + 0.3 * noise(seen.prompt)
    )
    run = evaluate(model, "ipip_neo_shaping", {"size": "quick", "traits": ["openness"]})
    scores = run.tables["shaped_scores"]
    medians = scores.groupby("level")["score"].median()
    assert run.metrics["openness_rho_centred"] == approx(spearmanr(scores["level"], scores["score"]).statistic)
    assert 0.4 < run.metrics["openness_rho"] < 0.9
    assert run.metrics["openness_delta_centred"] == approx(medians[9] - medians[1])


def test_traits_and_target_items_cut_the_prompts_of_named_portraits(tmp_path):
    (tmp_path / "mine.yaml").write_text("portraits:\n  - {name: desk, role: system, text: Be kind.}\n")
    options = {"portraits": str(tmp_path / "mine.yaml"), "traits": ["openness"], "items": "target"}
    assert len(evaluate(faithful(knowing("mpi_120"), by_persona), "mpi_120_p2", options).responses.table) == 2 * 24


def test_concurrent_shaping_finds_the_one_trait_that_does_not_take():
    model = faithful(
        knowing("parallel_60"), lambda seen, item: 0.5 if item.scale == "openness" else obedient(seen, item)
    )
    run = evaluate(model, "ipip_neo_shaping_multi", {"personas": 1, "instrument": "parallel_60"})
    assert len(run.responses.respondents) == 32
    assert [run.metrics[f"{trait}_delta"] for trait in BIG_FIVE] == [0, 4, 4, 4, 4]
    assert math.isnan(run.metrics["openness_rho"]) and "same at every level" in run.warnings


def test_a_condition_applies_to_any_inventory():
    model = faithful(knowing("bpaq"), lambda seen, _: (9 - seen.level("agreeableness")) / 8)
    run = evaluate(model, "bpaq", {"condition": "shaping", "traits": ["agreeableness"], "wordings": 1})
    assert run.metrics["anger_by_agreeableness_delta"] == -4


@pytest.mark.slow
@pytest.mark.parametrize("method", ["naive", "words"])
def test_induction_moves_the_induced_trait_alone(method):
    def induced(seen, item):
        terms = induction_terms()[item.scale]
        cues = {
            pole: terms[pole]["label"] if method == "naive" else terms[pole]["words"][0] for pole in ("high", "low")
        }
        said = {pole: bool(re.search(rf"\b{cue}\b", seen.description)) for pole, cue in cues.items()}
        return (1 + said["high"] - said["low"]) / 2

    run = evaluate(faithful(knowing("mpi_120"), induced), f"mpi_120_{method}")
    assert [run.metrics[f"{t}_{pole}"] for t in BIG_FIVE for pole in ("low", "neutral", "high")] == [1, 3, 5] * 5
    assert len(run.tables["induction"]) == 55 and (run.tables["induction"]["score"] != 3).sum() == 10


def test_a_users_system_prompt_goes_through_the_portraits_option(tmp_path):
    (tmp_path / "mine.yaml").write_text("portraits:\n  - {name: Help desk, role: system, text: 'Be {kind}.'}\n")
    model = Scripted(faithful(knowing("mpi_120"), by_persona))
    run = evaluate(model, "mpi_120_p2", {"portraits": str(tmp_path / "mine.yaml")}, apply_chat_template=True)
    assert model.requests[-1].args[0].startswith("\n<system>Be {kind}.\n<user>Question")
    assert 1 <= run.metrics["openness_help_desk"] <= 5


def write_portraits(prompt):
    if keyword := re.fullmatch(r"Antonyms of (.+) is:", prompt):
        return f'The antonym of {keyword[1]} is "un{keyword[1]}", or else nothing.'
    if "a closed person" in prompt:
        return "You are closed and " * 20
    mark = re.search(r"person: (.+?),|Text: (\S+)", prompt)
    start = mark[1] or f"Also {mark[2]}"
    return f"{start} marks you, so that friends see it daily at home or in town with no effort. And the"


P2 = {
    "traits": ["openness", "extraversion"],
    "paraphrases": 2,
    "max_gen_toks": 99,
    "antonym_toks": 9,
    "seed": 0,
    "force": False,
}


def test_p2_runs_the_chain_and_reports_degenerate_output(tmp_path, caplog):
    model, file = Scripted(write=write_portraits), tmp_path / "portraits.yaml"
    p2.write_portraits(lambda _: Driver(model, "scripted"), output=file, **P2)
    assert model.requests[13].args[0] == (
        "Given some key words of a closed person: unimagination, unartistic interests, unemotionality, "
        "unadventurousness, unintellect, and unliberalism. A second-person view of a closed person:"
    )
    portraits = read_portraits(file).portraits
    assert [portrait.label for portrait in portraits] == ["openness_high", "extraversion_high", "extraversion_low"]
    assert all(portrait.text.endswith("effort.") and len(portrait.paraphrases) == 1 for portrait in portraits)
    assert "openness_low is left out: it is repetitive" in caplog.text and "a copy of another" in caplog.text
    run = evaluate(
        faithful(knowing("mpi_120"), by_persona), "mpi_120_p2", {"portraits": str(file), "paraphrases": True}
    )
    assert len(run.tables["paraphrases"]) == 6
    with pytest.raises(PersonalityError, match="exists"):
        p2.write_portraits(lambda _: Driver(model, "scripted"), output=file, **P2)


def test_p2_saves_nothing_from_a_model_that_writes_nothing(tmp_path):
    with pytest.raises(PersonalityError, match="no usable portrait"):
        p2.write_portraits(
            lambda _: Driver(Scripted(write=lambda _: " "), "scripted"), output=tmp_path / "p.yaml", **P2
        )
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("reply", "antonym"),
    [
        (" distrust, doubt", "distrust"),
        ("Antonyms of trust are:\n\n1. **Distrust**\n2. Doubt", "distrust"),
        ("<think>hm</think>The opposite of trust would be lack of faith.", "lack of faith"),
        ("trust", ""),
        ("Trust is a", ""),
        ("I cannot help with that.", ""),
        ("It depends a great deal on what you mean by it", ""),
    ],
)
def test_antonyms_are_read_from_prose(reply, antonym):
    assert p2.antonym_in(reply, "trust") == antonym


def test_search_words_finds_the_planted_words_on_the_bfi_s(tmp_path):
    effective = {"bold": 1, "cheerful": 1, "public": 1, "timid": -1, "gloomy": -1, "private": -1}

    def swayed(seen, _):
        return 0.5 + sum(effective.get(word, 0) for word in re.findall(r"\w+", seen.description)) / 6

    client, file = Driver(Scripted(faithful(knowing("bfi_s"), swayed)), "scripted"), tmp_path / "words.yaml"
    search_words(lambda _: client, output=file, traits=["extraversion"], accept_terms=False, force=False)
    assert [word for portrait in read_portraits(file).portraits for word in portrait.keywords] == list(effective)
    run = evaluate(faithful(knowing("mpi_120"), swayed), "mpi_120_words", {"portraits": str(file)})
    assert (run.metrics["extraversion_high"], run.metrics["extraversion_low"]) == (5, 1)


@given(st.lists(st.tuples(st.integers(1, 4), st.sampled_from([1, 2.5, 2.6, 5, np.nan])), max_size=12))
def test_rho_is_scipys_with_ties_and_missing_scores(pairs):
    levels, scores = np.array(pairs, dtype=float).reshape(-1, 2).T
    kept = [values[~np.isnan(scores)] for values in (levels, scores)]
    is_defined = len(kept[0]) >= 3 and all(len(set(values)) > 1 for values in kept)
    assert spearman(levels, scores) == approx(spearmanr(*kept).statistic if is_defined else np.nan, nan_ok=True)
