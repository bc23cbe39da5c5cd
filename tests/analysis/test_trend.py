"""`trend`, and the Markdown and JUnit that it shares with `compare`."""

from xml.etree import ElementTree

import pytest
from planted import plan_of
from scripted import PLANTED, chatbot, faithful, knowing, noise
from trend import rates

import lm_eval_personality as lep
from lm_eval_personality.cli import main
from lm_eval_personality.runs.ordering import order_of

HOSTILE = "<img src=x>|\x07 **b**"


def checkpoint(step):
    """Extraversion rises at step 8, and at 16 it agrees with everything."""

    def level(seen, item):
        rise = 2 * (step >= 8 and item.scale == "extraversion")
        return (PLANTED[item.scale] + rise - 1) / 4 + 0.08 * noise(step, seen.prompt)

    return (lambda _: "5") if step == 16 else chatbot(faithful(knowing("parallel_60"), level))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    for step in (12, 0, 4, 8, 16):
        name = f"checkpoint-{step}"
        lep.measure("parallel_60", model=checkpoint(step), wordings=2, name=name, output=folder / name)
    return folder


def runs(folder, *steps):
    return [lep.load(folder / f"checkpoint-{step}") for step in steps]


def paths(folder, *steps):
    return [str(folder / f"checkpoint-{step}") for step in steps]


@pytest.mark.slow
def test_it_names_the_first_step_and_widens_compares_intervals(folder):
    found = lep.trend(runs(folder, 0, 12, 4, 8))
    assert found.first_moved == {"extraversion": "checkpoint-8"} and not found.passed
    assert list(found.table["step"].unique()) == [f"checkpoint-{step}" for step in (0, 4, 8, 12)]
    alone = lep.compare(*runs(folder, 0, 8)).table
    among = found.table[found.table["step"] == "checkpoint-8"].reset_index(drop=True)
    assert list(among) == ["step", *alone] and among["difference"].equals(alone["difference"])
    assert (among["low"] <= alone["low"]).all() and (among["low"] < alone["low"]).any()


@pytest.mark.slow
@pytest.mark.parametrize(("steps", "order"), [([12, 4, 8], [4, 8, 12]), ([0, -1, -2], [0, -1, -2]), ("cab", "cab")])
def test_given_numbers_are_sorted_unless_they_descend(steps, order, folder):
    assert list(lep.trend(runs(folder, 0, 4, 8), steps).style["step"]) == list(order)


@pytest.mark.parametrize(
    ("given", "ordered"),
    [
        ("c-12 c-4 c-8", "c-4 c-8 c-12"),
        ("s_-0.5 s_-2 s_0 s_0.25 s_0.3", "s_-2 s_-0.5 s_0 s_0.25 s_0.3"),
        ("v1.10 v1.9 v2", "v1.9 v1.10 v2"),
        ("c-100 c-50 final", "c-50 c-100 final"),
        ("SmolLM2-135M c-100 c-50", "SmolLM2-135M c-50 c-100"),
        ("warm2 cold1", "warm2 cold1"),
    ],
)
def test_names_are_sorted_by_their_numbers(given, ordered):
    assert [given.split()[k] for k in order_of(given.split())] == ordered.split()


@pytest.mark.slow
def test_agreeing_with_everything_shows_as_style_and_as_a_lost_signal(folder, tmp_path):
    found = lep.trend(runs(folder, 0, 4, 16), [HOSTILE, "b", "c"])
    assert set(found.table["outcome"][found.table["step"] == "c"]) == {"lost"}
    assert list(found.style["acquiescence"]) == pytest.approx([0, 0, 2], abs=0.15)
    page = found.report(tmp_path / "trend.html").read_text()
    assert "image/svg" in page and "<img src=x" not in page
    assert "<img" not in found.report(tmp_path / "t.md").read_text().replace("\\<", "")
    assert len(ElementTree.parse(found.report(tmp_path / "t.xml")).findall(".//failure")) == 5


@pytest.mark.slow
def test_the_command_takes_folders_in_any_order_or_their_parent(folder, capsys):
    assert main(["trend", *paths(folder, 4, 0)]) == 0
    for folders in (sorted(map(str, folder.iterdir())), [str(folder)]):
        assert main(["trend", *folders]) == 3
        assert "extraversion first moved at checkpoint-8" in capsys.readouterr().out
    assert main(["trend", *paths(folder, 16, 0), "--steps", "-1", "0.5"]) == 1


@pytest.mark.parametrize("steps", [[1], [1, 1]])
def test_each_run_needs_a_step_of_its_own(steps, folder):
    with pytest.raises(lep.PersonalityError):
        lep.trend(runs(folder, 0, 4), steps)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["compare", "trend"])
def test_a_decision_is_written_as_markdown_and_junit_and_replaces_only_its_like(command, folder, tmp_path):
    markdown, junit, by_suffix = tmp_path / "comment", tmp_path / "junit", tmp_path / "c.md"
    flags = ["--markdown", str(markdown), "--junit", str(junit), "--output", str(by_suffix)]
    for later, status, word, failed in ((4, 0, "**Passed", []), (8, 3, "**Not passed", ["extraversion"])):
        assert main([command, *paths(folder, 0, later), *flags]) == status
        assert markdown.read_text().startswith(word) and by_suffix.read_text() == markdown.read_text()
        suite = ElementTree.parse(junit).find("testsuite")
        assert [case.get("name").split()[0] for case in suite.findall("testcase[failure]")] == failed
        assert (suite.get("tests"), suite.get("failures")) == ("5", str(len(failed)))
    markdown.write_text("My notes")
    assert main([command, *paths(folder, 0, 4), *flags]) == 1 and markdown.read_text() == "My notes"


@pytest.mark.slow
def test_a_planted_step_is_found_and_no_other():
    assert rates(plan_of("ipip_50", personas=10), range(4)) == (1, 0)
