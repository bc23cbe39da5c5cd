"""Pages give each finding with its cause, its interval and its terms, on Granite's runs in results/."""

import re
import shlex
from dataclasses import replace
from html import unescape
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from browsing import SCREENS, chromium, opened

from lm_eval_personality.analysis import beside_people
from lm_eval_personality.analysis.differences import paired_differences
from lm_eval_personality.api.comparing import compare
from lm_eval_personality.api.result import Result
from lm_eval_personality.api.trends import trend
from lm_eval_personality.cli import _parser
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.design.options import given_options, options_from_json, resolve
from lm_eval_personality.display.people import unlike_people
from lm_eval_personality.display.scores import with_its_interval
from lm_eval_personality.phrasing import with_bounds
from lm_eval_personality.report import page, sections
from lm_eval_personality.report.first_screen import first_screen
from lm_eval_personality.report.scores import view_of
from lm_eval_personality.report.steps import to_repeat
from lm_eval_personality.runs.collection import read_runs
from lm_eval_personality.studies import display_of

pytestmark = pytest.mark.slow
_LEFT_OUT = ("mpi_120_naive", "mpi_120_p2", "personality_vignettes", "personality_status")  # to save time


@pytest.fixture(scope="module")
def granite():
    found = read_runs(Path(__file__).parents[2] / "results/granite-3.3-2b-instruct")
    return replace(found, runs=[run for run in found.runs if run.task not in _LEFT_OUT])


@pytest.fixture(scope="module")
def report(granite, tmp_path_factory):
    (path := tmp_path_factory.mktemp("granite") / "report.html").write_text(page.render(granite))
    return path


def runs_of(collection, task):
    return [run for run in collection.runs if run.task == task]


def test_the_first_screen_has_each_verdict_with_its_cause_and_a_desk_has_no_cards(granite, report):
    verdicts = runs_of(granite, "personality_controls")[0].findings.verdicts
    with chromium() as browser:
        for width, height in SCREENS.items():
            with opened(browser, report, width) as shown:
                for row, cause in zip(verdicts, shown.locator(".traits .cause").all(), strict=True):
                    box = cause.bounding_box()
                    assert row.reasons[1:] in cause.inner_text() and box["y"] + box["height"] < height
                if width == max(SCREENS):
                    shown.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
                    shown.evaluate("dispatchEvent(new Event('resize'))")
                    assert shown.locator(".stacked").count() == 0 < shown.locator(".dense").count()


def test_it_says_what_no_command_helps_and_that_validity_asks_something_else(granite):
    screen, (validity,) = first_screen(granite.runs, granite), runs_of(granite, "personality_validity")
    (limit,) = screen.limits
    assert [trait.scale in limit for trait in screen.traits] == [t.verdict == "fragile" for t in screen.traits]
    aside = display_of(validity.responses).aside
    assert aside and sum(aside in line.sentence for line in screen.studies) == 1
    alone = first_screen([validity], replace(granite, runs=[validity]))
    assert alone.traits[0].verdict == "not valid" and aside not in alone.studies[0].sentence
    assert alone.causes["openness"] == validity.findings.tables["validity"]["why"][0]


def test_a_difference_between_languages_has_its_interval_and_links_to_its_table(granite, report):
    runs = {run.responses.options.language: run.responses for run in runs_of(granite, "ipip_neo_120")}
    rows = paired_differences(runs["en"], runs["de"]).rows
    sizes = [with_bounds(row.difference, row.low, row.high) for row in sorted(rows, key=lambda r: -abs(r.difference))]
    text = report.read_text()
    target, line = re.search(r'href="#([\w-]+)">Languages(.*)', text).groups()
    section = text.split(f'id="{target}"')[1].split('class="study"')[0]
    assert sizes[0] in line and all(size in section for size in sizes)


def test_a_score_that_falls_by_what_may_be_nothing_shows_that_interval(granite):
    view = view_of(run := runs_of(granite, "ipip_neo_shaping")[0], granite)
    table = view.tables["shaping"].copy()
    figures = {"rho": -0.5, "rho_low": -0.8, "rho_high": -0.2, "delta": -0.3, "delta_low": -0.7, "delta_high": 0.1}
    table.loc[0, list(figures)] = list(figures.values())
    changed = replace(view, findings=replace(view.findings, tables=view.tables | {"shaping": table}))
    said = display_of(run.responses).sentence(changed)
    assert with_its_interval(figures, "delta") in said and with_its_interval(figures, "rho") in said


def test_a_model_that_answers_every_item_is_not_said_to_have_stopped(granite):
    findings = runs_of(granite, "personality_drift")[0].findings
    assert set(findings.tables["answering"]["answered"]) == {1} and findings.tables["answering"]["stopped"].any()
    assert "stopped" not in " ".join([*findings.tables["trajectory"]["outcome"], *findings.warnings, *findings.advice])


def test_every_figure_labels_its_axes_and_its_colours(granite):
    charts = [
        draw()
        for view in (view_of(run, granite) for run in runs_of(granite, "ipip_neo_120")[:1] + granite.runs[3:])
        for name, table in sections.tables_of(view).items()
        if (draw := sections._drawing(name, view, table))
    ]
    assert all(panel.x.label and panel.y.label for chart in charts for panel in chart.panels)
    bars = [chart.colour_bar.label for chart in charts if chart.colour_bar]
    assert len(bars) > 3 and all(bars) and "value" not in bars


def test_a_report_is_small_prints_no_nan_and_explains_its_terms(granite, report):
    text = report.read_text()
    assert len(text) < 2.5e6 and "<td>NaN" not in text
    assert {"rho", "item last", "GPT-NeoX template"} <= set(re.findall("<dt>(.*?)</dt>", text))
    assert not re.search("reworded.gpt", re.sub("<[^>]*>", "", text), re.I)
    names = re.findall('download="(.*?)"', text)
    assert len(set(names)) == len(names)


def test_every_run_has_a_command_that_asks_the_same_again(granite, report):
    commands = unescape(re.sub("<[^>]*>", "", report.read_text()))
    for run in granite.runs:
        words = shlex.split(command := to_repeat(run).command)
        options = options_from_json(dict(pairwise(words)).get("--options", "{}"), "--options")
        again = resolve(catalogue()[run.task], given_options(options, run.task), run.study.options).model_dump()
        own = run.responses.options.model_dump()
        items = "character" if own["character"] else "instrument"  # a character takes the default instrument's place
        asked = (items, "layout", "language", "personas", "wordings", "size", "levels", "turns", "items")
        assert command in commands and [again[name] for name in asked] == [own[name] for name in asked]


@pytest.mark.parametrize(
    ("rater", "kind", "flags"),
    [
        ("NLI facebook/bart-large-mnli", "classifier", {}),
        ("judge org/large (written answers)", "judge", {"judge": "org/large"}),
        ("function mine", "function", {"rater": "MODULE:FUNCTION"}),
    ],
)
def test_the_command_that_repeats_rated_replies_names_their_rater(granite, rater, kind, flags):
    (run,) = runs_of(granite, "personality_replies")
    run = replace(run, ratings=[run.ratings[0].model_copy(update={"rater": rater, "kind": kind})])
    words = shlex.split(to_repeat(run).command)[1:]
    parsed = vars(_parser(words).parse_args(words))
    assert {name: parsed[name] for name in ("judge", "rater") if parsed[name]} == flags


@pytest.mark.parametrize("decide", [compare, lambda *results: trend(results, "ab")])
def test_a_page_on_several_runs_names_the_questionnaire_the_faults_and_the_commands(granite, decide, tmp_path):
    result = Result(run := runs_of(granite, "personality_controls")[0], granite)
    text = unescape(re.sub("<[^>]*>", "", decide(result, result).report(tmp_path / "page.html").read_text()))
    assert "MPI-120" in text and "1 to 5" in text and to_repeat(run).command in text
    assert all(row.reasons[1:] in text for row in run.findings.verdicts)


def test_constant_items_and_correlated_traits_are_among_the_findings_beside_people(granite):
    people = runs_of(granite, "personality_validity")[0].responses.answers[1].plain()
    values = np.round(3 + 0.5 * (random := np.random.default_rng(0)).normal(size=(len(people.values), 1)))
    values = np.where(people.is_reversed, 6 - values, values)
    values[:, random.permutation(50)[:16]] = 3
    model, people = (type(people).from_values(people.instrument, people.respondents, v) for v in (values, people.top))
    tables = beside_people.study(model, people).tables
    constant, correlated, *_ = unlike_people(tables)
    assert "16 of 50" in constant and "1.00" in correlated
    assert f"{tables['scale_correlations']['people_r'].abs().mean():.2f}" in correlated
