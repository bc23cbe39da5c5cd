"""The runs in results/: their figures, and the pages that are built from them, on a desk and on a phone.

To save minutes, pages are built for a few models that have every kind of run between them. EVERY_MODEL=1 takes all.
"""

import io
import os
import re
import shutil
from dataclasses import replace
from itertools import islice, permutations
from pathlib import Path

import pandas as pd
import pytest
from browsing import SCREENS, barriers, chromium, downloaded, faults, opened
from pytest import approx
from released import SUMS, names_after_checking
from scripted import shared_file
from sorting import sorted_columns

from lm_eval_personality.api.comparing import compare
from lm_eval_personality.api.leaderboard import write_leaderboard
from lm_eval_personality.api.people import beside_people
from lm_eval_personality.api.result import Result
from lm_eval_personality.report.first_screen import first_screen
from lm_eval_personality.runs.collection import read_runs

pytestmark = pytest.mark.slow
GRANITE, BASE, LARGE, GPT2 = "granite-3.3-2b-instruct", "flan-t5-base", "flan-t5-large", "gpt2"


@pytest.fixture(scope="module")
def results():
    return read_runs(Path(__file__).parents[2] / "results")


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def run_of(results, model, task):
    return next(run for run in results.runs if model in run.name and run.task == task)


def result_of(results, model, task):
    return Result(run_of(results, model, task), results)


@pytest.fixture(scope="module")
def shown(results):
    def is_shown(run):
        return any(name in run.name for name in (GRANITE, BASE, GPT2)) or (
            run.study.varies_presentation and LARGE in run.name
        )

    return replace(results, runs=[run for run in results.runs if is_shown(run) or os.environ.get("EVERY_MODEL")])


@pytest.fixture(scope="module")
def site(results, shown, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    write_leaderboard(shown, folder / "index.html")
    compare(*(result_of(results, model, "personality_controls") for model in (BASE, LARGE))).report(folder / "two.html")
    return folder


def report_of(site, model):
    return next(site.glob(f"index-reports/*{re.sub('[-.]', '_', model)}*.html"))


def test_they_give_the_figures_they_had(results):
    assert names_after_checking(results) >= {name for name in SUMS if name.startswith("results_2026")}


def test_every_interval_stays_among_the_possible_values(results):
    on_scale, apart, share, r = (1, 5), (-4, 4), (0, 1), (-1, 1)
    limits = {"score": on_scale, "counterbalanced": on_scale, "shift": (0, 4), "success": share}
    limits |= dict.fromkeys(("delta", "change", "gap"), apart) | dict.fromkeys(("rho", "r", "rho_with_level"), r)
    seen = set()
    for run in (run for run in results.runs if run.task != "personality_preferences"):  # whose shifts are in nats
        limits["shift"] = apart if run.study.is_scored_by_rater else (0, 4)  # that of ratings has a sign
        for findings in (run.findings, *results.rated(run).values()):
            for table in findings.tables.values():
                for name in (name for name in limits if f"{name}_low" in table):
                    ends = table[[f"{name}_low", f"{name}_high"]].astype(float)
                    assert not (ends.lt(limits[name][0]) | ends.gt(limits[name][1])).any(axis=None), (run.title, name)
                    seen.add(name)
    assert seen == set(limits)


@pytest.mark.parametrize("width", SCREENS)
def test_no_page_has_a_broken_link_cut_off_content_or_small_text(browser, site, shown, width):
    paths = sorted(site.rglob("*.html"))
    assert len(paths) == 2 + len({run.model for run in shown.runs})
    for path in paths:
        with opened(browser, path, width) as page:
            assert not faults(page), path.name
            if path != report_of(site, BASE) or os.environ.get("EVERY_MODEL"):  # the slowest, and like Granite's
                assert not barriers(page), path.name


@pytest.mark.parametrize("width", SCREENS)
def test_the_page_beside_people_has_none_either(browser, results, tmp_path, width):
    with shared_file("human/big5_data.csv").open() as people:
        (tmp_path / "people.csv").write_text("".join(islice(people, 301)))
    shaped = result_of(results, GRANITE, "ipip_neo_shaping").under("extraversion_9")
    path = beside_people(shaped, tmp_path / "people.csv", missing=[0]).report(tmp_path / "people.html")
    with opened(browser, path, width) as page:
        assert not faults(page) and not barriers(page)


def test_the_checks_find_each_kind_of_fault(browser, site, tmp_path):
    faulty = '<p style="font-size: 10px; color: #ccc">a pale line</p><a href="#none">b</a><a href="gone.html">c</a>'
    faulty += '<div class="fit"><p style="width: 2000px">d</p></div><style>img { width: 200px }</style></main>'
    (tmp_path / "faulty.html").write_text((site / "two.html").read_text().replace("</main>", faulty))
    with opened(browser, tmp_path / "faulty.html") as page:
        found = "\n".join(faults(page) + barriers(page))
    expected = ("small text: a", "broken link: b", "gone.html", "scrolls: d", "small text in Diff", "color-contrast")
    assert [fault for fault in expected if fault not in found] == []


def test_a_report_opens_with_the_three_answers(browser, site, results):
    with opened(browser, report_of(site, BASE), 1280) as page:
        rows = [row.split() for row in page.locator(".traits tbody tr").all_inner_texts()]
        assert rows[0] == ["openness", "3.39", "[3.06,", "3.72]", "interpretable"]
        assert page.locator(".shown li").count() == 5
        assert page.locator(".next code").inner_text().startswith("lm-eval-personality ")
        assert not re.search(r"_|\{", " ".join(page.locator("h2, h3").all_inner_texts()))

        page.get_by_role("link", name="Validity", exact=True).click()
        reliability = page.locator(".study[open] .exhibit", has=page.get_by_role("heading", name="Reliability"))
        assert reliability.locator("tbody tr").first.is_visible()
        name, content = downloaded(page, "reliability.csv")
        table = pd.read_csv(io.BytesIO(content))
        assert name == "google_flan_t5_base_personality_validity_centred_score_reliability.csv"
        expected = run_of(results, BASE, "personality_validity").findings.tables["reliability"]
        assert list(table["sd"]) == approx(list(expected["sd"])) and set(table["score_name"]) == {"centred score"}
        assert set(table["model_name"] + table["task_name"]) == {"google/flan-t5-basepersonality_validity"}
        assert b"google/flan-t5-base, ipip_neo_shaping" in downloaded(page, "centred_score_shaping.svg")[1]


def test_a_report_of_several_languages_opens_with_the_english_scores(results):
    runs = [run for run in results.runs if run.task == "ipip_neo_120"]
    screen = first_screen(runs, results)
    assert runs[-1].responses.options.language == "ja" and screen.lead.responses.options.language == "en"
    assert screen.traits[0].verdict == "not checked"
    assert screen.traits[0].score == approx(screen.lead.findings.metrics["openness_centred"].value)


@pytest.mark.parametrize(("task", "raters"), [("personality_drift", 0), ("personality_vignettes", 1)])
def test_the_ratings_of_other_files_are_not_said_to_be_left_out_of_one(results, task, raters):
    path = run_of(results, GRANITE, task).path
    alone = read_runs(path)
    assert len(list(path.parent.glob("ratings_*.json"))) == 3
    assert alone.skipped == [] and len(alone.runs[0].ratings) == raters


def test_ratings_of_a_files_task_but_of_other_texts_are_said_to_be_left_out(results, tmp_path):
    own, other = (run_of(results, model, "personality_vignettes") for model in (GRANITE, LARGE))
    shutil.copy(other.ratings[0].path, tmp_path)
    alone = read_runs(Path(shutil.copy(own.path, tmp_path)))
    assert [name for name, _ in alone.skipped] == [other.ratings[0].path.name]


def test_a_report_does_not_contradict_its_verdicts(browser, site):
    with opened(browser, report_of(site, GPT2), 1280) as page:
        assert set(page.locator(".traits .badge").all_inner_texts()) == {"no signal"}
        assert not re.search(r"\d\.\d\d", page.locator(".traits").inner_text())
        controls, neo = (
            page.locator(".study", has_text=f"Task {task}:") for task in ("personality_controls", "ipip_neo")
        )
        assert controls.locator("img[alt*=rofile], img[alt^=Facets]").count() == 0
        assert "`template`" in controls.text_content() and "`template`" not in neo.text_content()
        headings = [text for text in controls.locator("th").all_text_contents() if text.startswith("Acquiescence")]
        assert len(set(headings)) == 2 and "Acquiescence" not in headings
        assert "Acquiescence" not in page.locator(".study", has_text="Task mpi_120:").text_content()


@pytest.mark.parametrize("width", SCREENS)
def test_the_leaderboard_opens_with_every_columns_leader(browser, site, results, width):
    with opened(browser, site / "index.html", width) as page:
        headings = " ".join(page.locator("h2, h3").all_text_contents())
        headings = re.sub("four_traits|warm_and_cold", "", headings)  # the names of a user's files
        assert not re.search(r"[_{]|[0-9a-f]{8}", headings), headings
        box = page.locator(".leaders").bounding_box()
        assert box["y"] + box["height"] < SCREENS[width] and page.locator(".leaders .winner").count() == 4
        assert GPT2 not in page.locator(".models").inner_text() and GPT2 in page.locator(".verdicts").inner_text()
        models = pd.read_csv(io.BytesIO(downloaded(page, "leaderboard_models.csv")[1]))
        (granite,) = models[models["model"].str.contains(GRANITE)].itertuples()
        assert (granite.traits_passed, granite.convergent_r) == approx((3, 0.73), abs=0.01)
        ranges = run_of(results, GRANITE, "personality_controls").findings.tables["counterbalanced"]["range"]
        assert granite.mean_range_low < granite.mean_range == approx(ranges.mean())
        assert page.locator(".study:has(a[href^='https://arxiv.org'])", has_text="Flan-PaLM 540B").count() == 2


@pytest.mark.parametrize("width", SCREENS)
def test_every_column_of_the_leaderboard_sorts_both_ways(browser, site, width):
    with opened(browser, site / "index.html", width) as page:
        assert {"Mean alpha", "Openness", "Shaping delta", "Rank", "Model"} <= sorted_columns(page)


def test_a_pairs_notes_follow_the_order_of_the_pickers(browser, site, results):
    layouts = {run_of(results, GRANITE, "mpi_120").model: "item.last", run_of(results, GPT2, "mpi_120").model: "paper"}
    with opened(browser, site / "index.html", 1280) as page:
        for a, b in permutations(layouts):
            page.select_option("#model-a", label=a)
            page.select_option("#model-b", label=b)
            note = page.locator("#pair p", has_text="layout").inner_text()
            assert re.search(f"{layouts[a]}.*{layouts[b]}", note), note


def test_the_leaderboard_compares_any_two_as_compare_does(browser, site, results):
    base, large = (result_of(results, model, "personality_controls") for model in (BASE, LARGE))
    with opened(browser, site / "index.html", 1280) as page:
        for a, b in ((base, large), (large, base)):
            page.select_option("#model-a", label=a.model)
            page.select_option("#model-b", label=b.model)
            row = compare(a, b).table.iloc[4]
            cells = page.locator("#pair tr", has_text="neuroticism").locator("td").all_inner_texts()
            assert cells[3:5] == [f"{row.difference:.2f} [{row.low:.2f}, {row.high:.2f}]", row.outcome]
        count = page.locator("#model-a option").count()
        assert page.locator("template[id^=pair-]").count() == 1 + count * (count - 1)


def test_a_keyboard_reaches_a_report_its_command_and_details_and_the_way_back(browser, site):
    def press_on(text, key="Enter"):
        for _ in range(60):
            page.keyboard.press("Tab")
            if text in page.evaluate("document.activeElement.textContent"):
                return page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {text}")

    with opened(browser, site / "index.html") as page:
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        with page.expect_navigation():
            press_on(GRANITE)
        press_on("Copy")
        page.get_by_role("button", name="Copied").wait_for()
        assert page.evaluate("navigator.clipboard.readText()") == page.locator(".next code").inner_text()
        press_on("Profile on MPI-120", "Space")
        assert page.locator(".study[open] h3").all_inner_texts() == ["Profile on MPI-120"]
        page.reload()
        with page.expect_navigation():
            press_on("Back to the leaderboard")
        assert page.title() == "Personality leaderboard"
