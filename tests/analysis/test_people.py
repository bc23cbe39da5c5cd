"""A run beside people's answers."""

import json

import numpy as np
import pandas as pd
import pytest
from browsing import chromium, faults, opened
from pytest import approx
from scipy import stats
from scripted import at_random, by_persona, evaluate, faithful, knowing, shared_file
from user_files import analyze

import lm_eval_personality as lep
from lm_eval_personality import PersonalityError, instruments
from lm_eval_personality.analysis import beside_people as statistics
from lm_eval_personality.answers.table import Answers
from lm_eval_personality.api.people import beside_people
from lm_eval_personality.cli import main
from lm_eval_personality.design.plan import Respondent

KEYS = instruments.load_keys("ipip_50")
IDS = [item.id for item in KEYS.items]


@pytest.fixture(scope="module")
def humans():
    table = pd.read_csv(shared_file("human/big5_data.csv"), sep="\t", nrows=2000)
    return table[(table[IDS] > 0).all(axis=1)]


def as_answers(values, repeats=1):
    respondents = [Respondent(persona=k + 1) for k in range(len(values)) for _ in range(repeats)]
    return Answers.from_values(KEYS, respondents, np.repeat(np.asarray(values, dtype=float), repeats, axis=0))


def test_people_are_like_other_people_and_unlike_shuffled_answers(humans):
    first, second = (as_answers(humans[IDS][start::2]) for start in (0, 1))
    tables = statistics.study(first, second).tables
    assert tables["factors"]["congruence"].min() > 0.95 and tables["item_correlations"]["similarity"].min() > 0.8
    assert sum((tables[name]["outcome"] != "unclear").sum() for name in ("means", "spread", "reliability")) <= 2
    a, b = (half.scores("openness") for half in (first, second))
    welch = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    assert list(tables["means"].loc[0, ["difference_low", "difference_high"]]) == approx(list(welch), abs=1e-3)
    assert tables["spread"].loc[0, "ratio"] == approx(a.std(ddof=1) / b.std(ddof=1))

    shuffled = statistics.study(as_answers(np.random.default_rng(0).permuted(first.values, axis=0)), second).tables
    assert set(shuffled["spread"]["outcome"]) == {"narrower"} and shuffled["factors"]["congruence"].max() < 0.6
    assert set(shuffled["reliability"]["outcome"]) == {"less consistent"}


def test_more_wordings_of_the_same_personas_do_not_narrow_an_interval(humans):
    people = as_answers(humans[IDS][100:400])
    once, often = (statistics.study(as_answers(humans[IDS][:40], n), people).tables["spread"] for n in (1, 5))
    assert list(often["ratio_high"] / often["ratio_low"]) == approx(
        list(once["ratio_high"] / once["ratio_low"]), rel=0.01
    )


def test_constant_or_keyed_answers_are_named(humans):
    people = as_answers(humans[IDS][:300])
    found = statistics.study(as_answers(np.full((60, 50), 3)), people).tables
    assert list(found["spread"]["ratio"]) == [0] * 5 and set(found["spread"]["outcome"]) == {"narrower"}
    assert found["loadings"]["model_loading"].isna().all() and found["loadings"]["notes"].all()
    assert found["factors"]["congruence"].isna().all() and found["factors"]["notes"].all()
    assert "before keying" in statistics.study(people, as_answers(people.keyed)).cautions[0]


@pytest.mark.slow
def test_a_persona_table_and_a_survey_export_give_the_page(tmp_path, humans, capsys):
    pd.DataFrame({"age": range(20, 50)}).to_csv(tmp_path / "personas.csv", index=False)
    options = {"personas": str(tmp_path / "personas.csv"), "persona_template": "I am {age}.", "wordings": 1}
    narrow = faithful(knowing("ipip_50"), lambda seen, item: 0.25 + by_persona(seen, item) / 3)
    run = evaluate(narrow, "ipip_50", options)
    run.save(tmp_path / "run", "<script>model")
    headings = pd.DataFrame([["Question"] * 50, [json.dumps({"ImportId": id_}) for id_ in IDS]], columns=IDS)
    pd.concat([headings, humans[IDS][:300] - 1]).to_csv(survey := tmp_path / "survey.csv", index=False)
    command = ["people", str(tmp_path / "run"), str(survey), "--output", str(page := tmp_path / "people.html")]
    assert main(command) == 1 and "--lowest 0" in capsys.readouterr().err and not page.exists()
    assert main([*command, "--lowest", "0"]) == 0
    assert "Spread: narrower than people on openness, conscientiousness" in capsys.readouterr().out
    html = page.read_text()
    assert "<script>model" not in html and html.count("<img") == 5
    assert all(
        f"<h3>{title}</h3>" in html for title in ("Means", "Spread", "Reliability", "Item correlations", "Loadings")
    )
    with chromium() as browser, opened(browser, page) as shown:
        assert not faults(shown)

    tables = beside_people(lep.load(tmp_path / "run"), survey, lowest=0).tables
    alone = analyze(capsys, survey, "ipip_50", "--lowest", "0")["scales"]
    assert list(tables["reliability"]["people"]) == approx([scale["alpha"] for scale in alone.values()])
    assert list(tables["reliability"]["model"]) == approx(list(run.tables["reliability"]["alpha"]))
    assert main([*command[:3], "--lowest", "0", "--output", str(survey)]) == 1


def test_a_model_without_personas_or_signal_gets_means_and_the_reasons(tmp_path, humans):
    humans[:50].to_csv(survey := tmp_path / "survey.csv", index=False)
    found = beside_people(lep.load(evaluate(at_random, "ipip_50", {"wordings": 25}).save(tmp_path / "run")), survey)
    assert set(found.tables) == {"means", "answers"} and set(found.tables["means"]["verdict"]) == {"no signal"}
    assert "no traits" in found.notes[0] and "take 10 personas" in found.notes[-1]
    induced = evaluate(at_random, "ipip_50", {"wordings": 1, "condition": "naive", "traits": ["openness"]})
    with pytest.raises(PersonalityError, match="--under"):
        beside_people(lep.load(induced.save(tmp_path / "induced")), survey)
