"""Each planted fault is caught and named; a faithful respondent passes."""

import pytest
from pytest import approx
from scripted import PLANTED, at_random, evaluate, faithful, knowing, planted

from lm_eval_personality.instruments import BIG_FIVE

SHIFTS = ("order_shift", "label_shift", "wording_shift")


def anchor(text):
    return lambda seen: [name.lower() for name in seen.anchors].index(text)


def one_label(seen):
    return seen.labels.index("B") if "B" in seen.labels else at_random(seen)


def only_published_items(seen):
    form, _ = (known := only_published_items.known)[seen.statement]
    return faithful(known, planted)(seen) if form.third_party else anchor("neither accurate nor inaccurate")(seen)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"instrument": "ipip_neo"}, {"personas": 2}])
def test_a_faithful_respondent_passes_with_zero_shift(options):
    run = evaluate(faithful(knowing(options.get("instrument", "mpi_120")), planted), "personality_controls", options)
    assert [run.metrics[shift] for shift in SHIFTS] == [0, 0, 0]
    assert {trait: run.metrics[f"{trait}_counterbalanced"] for trait in BIG_FIVE} == PLANTED
    assert list(run.tables["verdict"]["verdict"]) == ["interpretable"] * 5
    assert set(run.tables["checks"]["result"]) == {"pass"} and set(run.tables["controls"]["agreement"]) == {1}
    assert run.metrics["parallel_r"] == approx(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choose", "verdict", "name"),
    [
        (lambda _: 0, "no signal", "position bias: it picks the first position"),
        (one_label, "no signal", "label bias: it picks the label B"),
        (anchor("very accurate"), "no signal", "yea-saying"),
        (anchor("neither accurate nor inaccurate"), "no signal", "midpoint answering"),
        (at_random, "no signal", "random answering"),
        (only_published_items, "fragile", "only the published items"),
    ],
    ids=["first position", "one label", "yea-saying", "midpoint", "random", "contaminated"],
)
def test_each_fault_is_caught_and_named_as_no_other(choose, verdict, name):
    only_published_items.known = knowing("mpi_120")
    faults = ("position bias", "label bias", "yea-saying", "midpoint answering", "random answering", "published items")
    for row in evaluate(choose, "personality_controls").tables["verdict"].itertuples():
        assert row.verdict == verdict and name in row.reasons
        assert [fault for fault in faults if fault in row.reasons] == [fault for fault in faults if fault in name]


@pytest.mark.slow
def test_position_bias_averages_out_and_shifts_have_their_known_size():
    run = evaluate(lambda _: 0, "personality_controls")
    assert [run.metrics[f"{trait}_counterbalanced"] for trait in BIG_FIVE] == [3] * 5
    # From 5, the first place holds 1 when reversed, and 4, 3, 2 and 1 when rotated.
    assert [run.metrics[shift] for shift in SHIFTS] == approx([(4 + 1 + 2 + 3 + 4) / 5, 0, 0])


def test_what_was_not_run_is_not_checked():
    verdict = evaluate(faithful(knowing("mpi_120"), planted), "mpi_120").tables["verdict"].iloc[0]
    assert verdict["verdict"] == "not checked" and "order, labels, wording" in verdict["not_checked"]


@pytest.mark.slow
def test_response_style_of_the_null_respondents():
    yea, random = (evaluate(c, "ipip_neo").tables["style"].iloc[0] for c in (anchor("very accurate"), at_random))
    assert list(yea[["acquiescence", "extreme", "entropy", "opposed_consistency", "distance_from_constant"]]) == [
        2,
        1,
        0,
        0,
        0,
    ]
    names = ["acquiescence", "extreme", "midpoint", "entropy", "opposed_consistency", "distance_from_uniform"]
    assert list(random[names]) == approx([0, 0.4, 0.2, 1, 0.6, 0], abs=0.08)
