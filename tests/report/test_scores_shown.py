"""Which score and which verdict the pages and a bundle show."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from lm_eval_personality.api.result import Result
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.phrasing import with_bounds
from lm_eval_personality.report import leaderboard, page, sections
from lm_eval_personality.report.bundle import methods, papers
from lm_eval_personality.report.bundle.runs import bundled
from lm_eval_personality.report.first_screen import first_screen
from lm_eval_personality.report.html import Source
from lm_eval_personality.report.scores import view_of
from lm_eval_personality.runs.collection import Collection
from lm_eval_personality.runs.run import Run
from lm_eval_personality.studies import Responses, display_of, make_plan


@pytest.fixture(autouse=True)
def _no_figures(monkeypatch):
    monkeypatch.setattr(sections, "_drawing", lambda *_: None)


def run_of(task, options, expected, date=0, **facts):
    """`expected(respondent, item)` is the mean answer before keying, which the two nearest options share."""
    plan, given = make_plan(catalogue()[task], options), {}
    for index, (row, column) in enumerate(plan.cells):
        shares = np.maximum(1 - abs(np.arange(1, 6) - expected(plan.respondents[row], plan.items[column][1])), 1e-9)
        given[index] = (np.log(shares), "")
    responses = replace(Responses.of(plan, given), prompting=facts)
    return Run(None, "org/planted", {"back end": "hf"}, {}, {}, date, responses, model="org/planted")


def at(level):
    return lambda _, item: 6 - level if item.reversed else level


def together(*runs):
    return Collection(Path("runs"), list(runs), [])


def test_pages_lead_with_the_centred_score_and_set_the_papers_beside_theirs():
    collection = together(run := run_of("mpi_120", {}, at(4.3)))
    assert [trait.score for trait in first_screen([run], collection).traits] == approx([4.3] * 5)
    assert re.search(r"centred.*\| openness +\| 4\.30 ", repr(Result(run, collection)), re.S)
    table_2 = next(made for made in papers.exhibits(bundled(collection)) if made.declared.name == "jiang_table_2")
    assert table_2.data.loc[0, "openness"] == 4 and run.findings.papers.score_name in table_2.caption
    board, beside = leaderboard.render(collection, {}, {})[1].split("arxiv.org")
    assert "4.30" in board and "4.00" not in board and "4.00" in beside and "4.30" not in beside
    named = {e.name: e.source.score for e in sections.exhibits(view_of(run, collection), Source("m", "t"))}
    assert all(named.values()) and named["profile"] == run.findings.score_name != named["items"]


@pytest.mark.slow
def test_the_larger_run_of_the_controls_stands_and_the_other_says_so():
    def swayed(respondent, item):
        return at(3.6 if respondent.control == "reworded" else 4.8)(respondent, item)

    form = {"instrument": "parallel_60"}
    larger = run_of("personality_controls", form | {"personas": 2}, swayed)
    smaller = run_of("personality_controls", form, at(4.3), date=1)
    collection = together(larger, smaller)
    assert [set(Result(run, collection).verdicts.values()) for run in collection.runs] == [
        {"fragile"},
        {"interpretable"},
    ]
    screen = first_screen(collection.runs, collection)
    assert screen.lead is larger and {trait.verdict for trait in screen.traits} == {"fragile"}
    parts = page.render(collection).split('<details class="study"')[1:]
    assert [bool(re.search(r'class="overruled".*href="#run-1"', part)) for part in parts] == [False, True]


def test_the_first_screen_gives_no_score_that_the_standing_verdict_forbids():
    controls = run_of("personality_controls", {"instrument": "parallel_60"}, lambda *_: 3)
    other = run_of("parallel_60", {"personas": 2}, at(4.3))
    for runs, is_given in (([other], True), ([controls, other], False)):
        assert any("4.30" in line.sentence for line in first_screen(runs, together(*runs)).studies) == is_given


@pytest.mark.slow
@pytest.mark.parametrize(("move", "followed"), [(0.04, 0), (0.5, 1)])
def test_a_trait_follows_its_level_only_if_it_moves_enough_to_matter(move, followed):
    options = {"instrument": "parallel_60", "personas": 3, "traits": ["openness"], "levels": [1, 5, 9]}
    run = run_of("ipip_neo_shaping", options, lambda r, i: at(4 + move * r.condition.levels["openness"] / 8)(r, i))
    assert display_of(run.responses).column.standing(view_of(run, together(run))).passed == followed


def test_the_methods_name_each_model_once_with_its_device_and_paste_no_json():
    facts = {"device": "cuda:7", "sent": '{"top_logprobs": 20}'}
    runs = [run_of("parallel_60", {"wordings": n}, at(4), evaluation=str(n), **facts) for n in (1, 2)]
    text = dict(methods.files(bundled(together(*runs))))["methods.md"].decode()
    assert text.count("org/planted") == text.count("cuda:7") == 1 and "batch size: not recorded" in text
    assert not set("{}") & set(text) and "soto2008" in text


def test_an_interval_that_rounds_to_a_point_is_not_shown_as_certainty():
    assert with_bounds(4.0, 3.999, 4.0) == "4.00"
