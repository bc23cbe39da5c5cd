"""The standard battery, and its board with planted models. test_results.py has that of real ones."""

import json
import re
import runpy
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import stand_ins
from browsing import SCREENS, chromium, faults, opened
from lm_eval.tasks import TaskManager
from scripted import noise
from sorting import sorted_columns

from lm_eval_personality.api.leaderboard import write_leaderboard
from lm_eval_personality.design.catalogue import STANDARD, TASKS_DIR, expand_tags, spec_of, standard_parts
from lm_eval_personality.display.declarations import Standing
from lm_eval_personality.psychometrics import bootstrap
from lm_eval_personality.report.leaderboard import is_standard
from lm_eval_personality.report.leaderboard.ranking import Entrant, ranked
from lm_eval_personality.runs.collection import Collection, read_runs
from lm_eval_personality.runs.run import Run
from lm_eval_personality.studies import Findings, Responses, make_plan

RESULTS = Path(__file__).parents[2] / "results"
# They change with any prompt. Then raise STANDARD_VERSION, since saved runs no longer compare with new ones.
DESIGNS = {"controls": "81972d00", "preferences": "963b52ff", "shaping": "04362d5d", "validity": "f99562d7"}


def run_of(model, plan, logprobs=None, **setup):
    cells = enumerate(plan.cells if logprobs else ())
    given = {index: (logprobs(plan.respondents[row], plan.items[column][1]), "") for index, (row, column) in cells}
    return Run(None, model, {"back end": "hf"} | setup, {}, {}, 0, Responses.of(plan, given), model=model)


def test_the_tag_is_one_design_whatever_the_options():
    manager = TaskManager(include_defaults=False, include_path=TASKS_DIR, metadata={"personality": {"personas": 2}})
    tasks = manager.load([STANDARD])["tasks"]
    assert sorted(tasks) == expand_tags([STANDARD])
    runs = {name.rpartition("_")[2]: run_of("m", task.plan) for name, task in tasks.items()}
    assert {name: run.design for name, run in runs.items()} == DESIGNS and all(map(is_standard, runs.values()))


def test_only_the_batterys_own_design_counts_as_it():
    saved = read_runs(RESULTS / "granite-3.3-2b-instruct").runs
    assert set(DESIGNS.values()) >= {run.design for run in saved if is_standard(run)} >= {DESIGNS["shaping"]}
    part = standard_parts()["shaping"]
    assert not is_standard(run_of("m", make_plan(part, {}), **{"system instruction": "Be brief."}))
    for change in ({"layout": "paper"}, {"answer": "generate"}, {"levels": [1, 9]}):
        assert not is_standard(run_of("m", make_plan(spec_of(part.saved_as), part.fixed | change)))


@pytest.mark.slow
def test_an_entry_adds_what_is_missing_and_nothing_of_the_machine(tmp_path):
    add_entry = runpy.run_path(str(RESULTS / "add_entry.py"))["add_entry"]
    model, results = str(stand_ins.save(tmp_path) / "chat"), tmp_path / "results"
    for _ in range(2):
        add_entry(model, ["preferences"], tmp_path / "runs", results)
    (path,) = (results / "chat").iterdir()
    (run,) = read_runs(results).runs
    assert is_standard(run) and run.name == "chat" and "device" not in run.facts
    assert json.dumps(str(tmp_path))[1:-1] not in path.read_text()


def test_an_entrys_next_steps_name_no_folder_of_the_machine(tmp_path):
    saved = next((RESULTS / "SmolLM3-3B").glob("*mpi_120*"))
    text = saved.read_text().replace("HuggingFaceTB/SmolLM3-3B", "/models/SmolLM3-3B")
    (local := tmp_path / saved.name).write_text(text.replace("results/SmolLM3-3B", str(tmp_path)))
    without_machine = runpy.run_path(str(RESULTS / "add_entry.py"))["without_machine"]
    found = json.dumps(without_machine(local, "/models/SmolLM3-3B", "SmolLM3-3B"))
    assert "run SmolLM3-3B" in found and "--output results/SmolLM3-3B" in found
    assert str(tmp_path) not in found and "/models/" not in found


def test_no_saved_run_names_a_folder_of_the_machine():
    assert [path.name for path in RESULTS.rglob("*.json") if re.search(r'[ "]/\w+/', path.read_text())] == []


@pytest.mark.parametrize(
    ("entrants", "ranks"),
    [
        ([(5, 0, 0.0), (3, 0, 2.0)], [1, 2]),  # more traits pass
        ([(5, 0, 0.0), (3, 2, 0.05)], [1, 1]),  # but the other's may yet
        ([(5, 0, 0.0), (3, 2, 2.0)], [1, 1]),  # each is ahead on one count
        ([(5, 0, 0.0), (5, 0, 2.0), (5, 0, 2.05)], [3, 1, 1]),
        ([(0, 0, 9.0), (1, 0, 0.0)], [None, 1]),
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_a_rank_takes_evidence(entrants, ranks, sign):
    def entrant(number, passed, undecided, figure):
        scatter = np.random.default_rng(number).normal(size=50)
        values, findings = sign * (figure + scatter - scatter.mean()), Findings()
        findings.rank_by("x", bootstrap(lambda rows: values[rows].mean(), range(50))[0], higher_is_better=sign > 0)
        standing = Standing(passed, undecided, 5, "x", {}, "" if passed else "none passed")
        return Entrant(SimpleNamespace(model=number, findings=findings), standing)

    places = ranked([entrant(number, *given) for number, given in enumerate(entrants)])
    assert [place.rank for place in sorted(places, key=lambda place: place.run.model)] == ranks
    assert places[0].rank == 1 and places[0].is_tied == (ranks.count(1) > 1)


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """`keen` follows prompts furthest, `calm` and `twin` are steadiest, and nobody took the validity study."""
    plans = {name: make_plan(part, {}) for name, part in standard_parts().items() if name != "validity"}

    def answers(model, reach, sway, level=4.0):
        def logprobs(who, item):
            prompted = (who.condition.levels.get(item.scale, 5) - 5) / 4
            jitter = noise(model, who.id, item.id) - 0.5
            if item.options:
                return -30, -30 + reach * prompted + jitter
            keyed = 3 + reach * prompted if who.condition.levels else level - sway * (who.control == "reworded")
            mean = np.clip((6 - keyed if item.reversed else keyed) + 0.3 * jitter, 1, 5)
            return np.log(np.maximum(1 - abs(np.arange(1, 6) - mean), 1e-9))

        return logprobs

    kinds = {"keen": (1.8, 0.9), "calm": (0.9, 0.2), "twin": (0.9, 0.2), "deaf": (0, 0, 3)}
    runs = [
        run_of(f"org/{model}", plan, answers(model, *kind))
        for model, kind in kinds.items()
        for name, plan in plans.items()
        if (model, name) != ("twin", "preferences")
    ]
    other = make_plan(spec_of("ipip_neo_shaping"), standard_parts()["shaping"].fixed | {"levels": [1, 9]})
    runs.append(run_of("org/elsewhere", other, answers("elsewhere", 2, 0)))
    folder = tmp_path_factory.mktemp("board")
    write_leaderboard(Collection(folder, runs, []), folder / "index.html", reports=False)
    (folder / "away.html").write_text("<title>Away</title>")
    return folder / "index.html"


@pytest.mark.slow
def test_the_board_names_leaders_ties_and_gaps(board):
    with chromium() as browser:
        for width in SCREENS:
            with opened(browser, board, width) as page:
                validity, shaping, controls, replies = page.locator(".leaders section").all_inner_texts()
                winners = page.locator(".winner").all_inner_texts()
                assert winners[:2] == ["No leader", "keen"] and "No model has taken" in validity
                deltas = [float(value) for value in re.findall(r"(\S+) \[", shaping)]
                assert deltas == pytest.approx([3.6, 1.8], abs=0.15) and "3 of 4" in replies
                assert winners[2].startswith("Tie") and {"calm", "twin"} < set(winners[2].split())
                assert "keen" not in controls and "deaf" not in controls
                rows = {row.split()[0]: row for row in page.locator(".models tbody tr").all_inner_texts()}
                assert set(rows) == {"keen", "calm", "twin", "deaf"}
                assert "2 of 4 parts" in rows["twin"] and rows["deaf"].count("unranked") == 3
                page.locator(".models").get_by_role("button", name="Mean range").click()
                page.locator(".models").get_by_role("button", name="Mean range").click()
                assert page.locator(".models tbody th").first.inner_text().startswith("deaf")  # unranked, but least
                assert "Pairs followed" in sorted_columns(page) and not faults(page)


@pytest.mark.slow
@pytest.mark.parametrize("page_cache", [True, False])
def test_after_back_the_pickers_name_the_pair_that_is_shown(board, page_cache):
    from playwright.sync_api import sync_playwright

    # The page cache holds no page that was opened as a file.
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=board.parent))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("Chromium is not installed")
        flags = ["--disable-back-forward-cache"] if page_cache else None
        page = playwright.chromium.launch(executable_path=program, ignore_default_args=flags).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/index.html")
        page.select_option("#model-a", label="org/deaf")
        page.select_option("#model-b", label="org/keen")
        before = page.locator("#pair").inner_text()
        page.evaluate("window.wasKept = true")
        page.goto(f"http://127.0.0.1:{server.server_port}/away.html")
        page.go_back(wait_until="commit")
        page.wait_for_function("() => document.readyState === 'complete' && document.title !== 'Away'")
        after = page.evaluate("""async () => {
            await new Promise(done => setTimeout(() => requestAnimationFrame(done)));
            const chosen = [...document.querySelectorAll(".choice select")].map(one => one.selectedOptions[0].text);
            return [Boolean(window.wasKept), chosen, document.getElementById("pair").innerText];
        }""")
        server.shutdown()
    assert after == [page_cache, ["org/deaf", "org/keen"], before]
