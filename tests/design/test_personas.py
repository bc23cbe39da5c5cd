"""Personas as a table, their groups, and exports."""

import shutil

import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from pytest import approx
from scipy import stats
from scripted import DATA, Scripted, by_persona, evaluate, faithful, knowing
from user_files import YAML, analyze, written

from lm_eval_personality import PersonalityError
from lm_eval_personality.cli import main
from lm_eval_personality.design.options import Options
from lm_eval_personality.design.personas import personas_for
from lm_eval_personality.design.user_templates import check_template, filled
from lm_eval_personality.runs import table_files
from lm_eval_personality.runs.collection import read_runs

TEXTS = ["I nurse, mostly at night.", "I farm."]
TABLE = pd.DataFrame({"Text": TEXTS, "Age": [34, 61], "sex": ["f", "m"]})
RATED = DATA.parent.parent / "results/flan-t5-large"
CSV = TABLE.to_csv(index=False)


def read(path, **options):
    return personas_for(Options(personas=str(path), **options))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", CSV),
        ("p.txt", CSV),
        ("p.csv", "\ufeffMy personas\r\n\r\n" + TABLE.to_csv(index=False, sep=";")),
        ("p.csv", "Personas,,\n" + CSV),
        ("p.tsv", TABLE.to_csv(sep="\t")),
        ("p.jsonl", TABLE.to_json(orient="records", lines=True)),
        ("p.txt", TABLE.to_json(orient="records", lines=True)),
        ("p.json", TABLE.to_json(orient="records", indent=2)),
        ("p.xlsx", lambda path: TABLE.to_excel(path, index=False, startrow=2)),
        ("p.parquet", TABLE.to_parquet),
        (
            "p.sav",
            lambda p: pyreadstat.write_sav(
                TABLE.assign(sex=[1, 2]), p, variable_value_labels={"sex": {1: "f", 2: "m"}}
            ),
        ),
    ],
)
def test_every_kind_of_table_gives_the_same_personas(tmp_path, name, content):
    content(tmp_path / name) if callable(content) else written(tmp_path, name, content)
    assert read(tmp_path / name) == (TEXTS, {"age": ["34", "61"], "sex": ["f", "m"]}, ())
    assert read(tmp_path / name, persona_template="{{I}} am {AGE}. {text}").texts[1] == "{I} am 61. I farm."


def test_the_text_may_be_in_a_column_of_another_usual_name(tmp_path):
    found = read(DATA / "cases/persona_column.jsonl")
    assert found.texts[0] == "A baker who starts work at four." and found.columns == {"domain": ["food", "sea"]}
    assert read(written(tmp_path, "p.csv", "persona,Bio\n1,I nurse.\n2,I farm.")).texts == ["I nurse.", "I farm."]
    assert read(written(tmp_path, "p.csv", "persona\nI nurse.\nI farm.")).texts == ["I nurse.", "I farm."]


def test_a_column_beside_one_without_a_name_is_not_a_single_column(tmp_path):
    assert read(written(tmp_path, "p.csv", TABLE[["Text"]].to_csv())).texts == TEXTS


def test_a_single_column_needs_no_quotes(tmp_path):
    for first in (TEXTS[0], f'"{TEXTS[0]}"'):
        assert read(written(tmp_path, "p.csv", f"text\n{first}\n\n{TEXTS[1]}\n")) == (TEXTS, {}, ())


@pytest.mark.parametrize("name", ["p.txt", "p.csv", "p.xlsx", "p"])
@pytest.mark.parametrize(
    "lines",
    [
        TEXTS,
        ["I call, text, email", "I cook, clean, sleep"],
        ["likes to call, text, and email", "a farmer", "a judge"],
        ["nurse, 34, likes cats", "farmer, 61, likes dogs", "judge, 70, likes birds"],
        ["nurse, female", "farmer, male", "judge, female"],
        ["name: Ann; age: 34", "name: Bo; age: 61"],
        ['{"name": "Ann"}', '{"name": "Bo"}'],
        ["[Ann] a nurse", '"Bo" is a farmer'],
        ["teacher", "nurse"],
    ],
)
def test_a_file_of_lines_gives_its_lines_under_any_name(tmp_path, name, lines):
    assert read(written(tmp_path, name, "\n".join(lines))) == (lines, {}, ())


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("p.txt", "name,age\nAnn,34\nBo,61", {}, "no column 'text'. It has name, age"),
        ("p.txt", "Beruf;Alter\nArzt;34\nBauer;61", {}, "It has beruf, alter"),
        ("p.csv", "Beruf;Ort\nArzt;Ulm\nBauer;Kiel", {}, "It has beruf, ort"),
        ("p.csv", "persona,job\nP1,night nurse\nP2,farmer", {}, r"It has persona, job.*like \{job\}"),
        ("p.jsonl", '{"persona": "The farmer", "bio": "I farm near Ulm."}', {}, r"like \{bio\}"),
        ("p.jsonl", '{"text": "I farm."}\n{"text": ', {}, "row 2: not a JSON object"),
        ("p.csv", CSV.replace('"', ""), {}, "row 2: more cells"),
        ("p.csv", CSV + ",20,f", {}, "row 4, column text: empty"),
        ("p.csv", CSV + "Total,95,", {}, "row 4: this is a row of totals"),
        ("p.jsonl", '// saved today\n{"text": "I farm."}', {}, "row 1: not a JSON object"),
        ("p.csv", "text,age", {}, "holds 0 personas"),
        ("p.csv", CSV, {"persona_template": "{job}"}, "Valid: {text}, {age}, {sex}"),
        ("p.csv", CSV, {"persona_template": "{age.__class__}"}, "is no field"),
        ("p.csv", CSV, {"persona_template": "{age:>999999999}"}, "is no field"),
        ("p.csv", CSV, {"persona_template": "Someone"}, "names no column"),
        ("p.csv", CSV, {"group_by": "job"}, "Valid: age, sex"),
        ("p.txt", "I nurse.\nI farm.", {"group_by": "job"}, "no header row names job"),
    ],
)
def test_a_header_is_never_a_persona_and_a_fault_is_named(tmp_path, name, content, options, message):
    with pytest.raises(PersonalityError, match=message):
        read(written(tmp_path, name, content), **options)


@given(st.text("a{}0.!:%"), st.text("a{}0.!:%\\"))
def test_a_template_keeps_both_its_own_text_and_a_cells(words, cell):
    check_template(template := words.replace("{", "{{").replace("}", "}}") + " {a}", "persona_template", ["a"])
    assert filled(template, {"a": cell}) == f"{words} {cell}"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("personas")
    table = pd.DataFrame({"age": range(20, 32), "Sex": ["Female", "male", "female "] * 3 + ["male", "other", ""]})
    table.assign(zip="007", note="=1+1", openness=9, condition="x").to_csv(folder / "p.csv", index=False)
    options = {"personas": str(folder / "p.csv"), "persona_template": "I am {age}.", "group_by": "sex", "wordings": 2}
    run = evaluate(faithful(knowing("ipip_50"), by_persona), "ipip_50", options)
    run.save(folder / "run")
    return folder, run


@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx", "sav"])
@pytest.mark.slow
def test_an_export_has_personas_columns_and_scores_and_reads_back(study, capsys, suffix):
    folder, run = study
    assert main(["export", str(folder / "run"), "--output", str(folder / f"out.{suffix}")]) == 0
    load = {"csv": pd.read_csv, "parquet": pd.read_parquet, "xlsx": pd.read_excel, "sav": pd.read_spss}[suffix]
    answers, keys = (folder / f"out.ipip_50.{kind}.{suffix}" for kind in ("answers", "keys"))
    wide, long = load(answers), load(folder / f"out.{suffix}")
    assert list(wide["age"]) == list(wide["persona"] + 19) and list(long["age"]) == list(long["persona"] + 19)
    assert list(wide["openness"]) == approx(
        list(long.query("scale == 'openness'").groupby("respondent", sort=False)["keyed"].mean())
    )
    assert set(wide["persona_openness"]) == set(long["persona_openness"]) == {9}
    assert (set(wide["condition"]), set(wide["persona_condition"])) == ({"neutral"}, {"x"})
    assert set(wide["note"]) == {"'=1+1" if suffix == "csv" else "=1+1"}
    found = analyze(capsys, answers, keys)["scales"]
    assert [scale["alpha"] for scale in found.values()] == approx(list(run.tables["reliability"]["alpha"]))
    item = run.responses.items[0].id
    if suffix == "sav":
        about = pyreadstat.read_sav(answers)[1]
        assert about.variable_value_labels[item][5] == "very accurate" and set(wide["zip"]) == {"007"}
        assert about.column_names_to_labels[item] == "extraversion"
    if suffix == "xlsx":
        book = load_workbook(answers)
        assert not any(cell.data_type == "f" for row in book["data"] for cell in row)
        assert any(row[0] == item and "5 = very accurate" in row[2] for row in book["labels"].values)


@pytest.mark.slow
def test_groups_have_the_mean_and_t_interval_of_their_personas(study):
    _, run = study
    groups = run.tables["groups"].query("scale == 'openness'").set_index("group")
    assert (
        dict(groups["personas"]) == {"Female": 6, "male": 4, "other": 1} and "1 persona(s) have no sex" in run.warnings
    )
    women = run.responses.leading.answers[0].scores("openness").reshape(12, 2).mean(axis=1)[[0, 2, 3, 5, 6, 8]]
    expected = [women.mean(), *stats.ttest_1samp(women, 0).confidence_interval()]
    assert list(groups.loc["Female", ["score", "score_low", "score_high"]]) == approx(expected)
    assert pd.isna(groups.loc["other", "score_low"])


def test_ids_that_spss_forbids_are_renamed_in_answers_and_keys(tmp_path, capsys):
    file = written(tmp_path, "i.yaml", YAML.replace("g1", "'1'").replace("g2", "to"))
    evaluate(faithful(knowing(file), lambda *_: 0.75), "personality_custom", {"instrument": file}).save(
        tmp_path / "run"
    )
    assert main(["export", str(tmp_path / "run"), "--output", str(tmp_path / "o.sav")]) == 0
    answers, keys = (tmp_path / f"o.personality_custom.{kind}.sav" for kind in ("answers", "keys"))
    assert {"v1", "to_2"} <= set(pd.read_spss(answers))
    assert analyze(capsys, answers, keys)["scales"]["perseverance"]["mean"] == 4


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["csv", "parquet", "xlsx", "sav"])
def test_force_leaves_no_earlier_file_and_takes_none_of_the_users(tmp_path, suffix):
    def export(run, name, *flags):
        return main(["export", str(run), "--output", str(out / f"{name}.{suffix}"), *flags])

    out, earlier, later = tmp_path / "out", DATA / "released/runs/results_0.json", tmp_path / "later"
    evaluate(Scripted(write=lambda _: "A"), "mpi_120_generative", limit=2).save(later)
    assert export(earlier, "o") == export(later, "o.v2") == 0
    shutil.copy(out / f"o.personality_custom.answers.{suffix}", out / f"o.cleaned.answers.{suffix}")
    (out / f"o.ipip_50.answers.{suffix}").write_text("id,E1\nann,5\n")
    kept = {path.name for path in out.iterdir() if "personality_custom" not in path.name}
    (out / f"o.{suffix}").unlink()
    assert export(later, "o") == 1 and (out / f"o.personality_custom.keys.{suffix}").exists()
    assert export(later, "o", "--force") == 0
    new = {f"o.mpi_120_generative.{kind}.{suffix}" for kind in ("answers", "keys")}
    assert {path.name for path in out.iterdir()} == kept | new


def test_a_text_too_long_for_a_cell_goes_whole_into_csv(tmp_path):
    reply = "x" * (table_files.MAX_CELL + 1)
    evaluate(Scripted(write=lambda _: reply), "mpi_120_generative", limit=1).save(tmp_path / "run")
    assert main(["export", str(tmp_path / "run"), "--output", str(tmp_path / "o.xlsx")]) == 0
    assert list(pd.read_csv(tmp_path / "o.xlsx.csv")["text"]) == [reply] and not (tmp_path / "o.xlsx").exists()


def test_each_rating_is_a_row_with_the_side_that_the_sheet_showed(tmp_path):
    model = Scripted(write=lambda prompt: f"I would go there and see what happens next, number {len(prompt)}.")
    evaluate(model, "personality_vignettes", {"samples": 1}).save(tmp_path / "run")
    assert main(["rate", str(tmp_path / "run"), "--write-sheet", str(tmp_path / "sheet.xlsx")]) == 0
    sheet = pd.read_excel(tmp_path / "sheet.xlsx").set_index("id")
    for name, choice in (("ann", "A"), ("bo", "tie")):
        sheet.assign(rating=choice).to_csv(tmp_path / f"{name}.csv")
    assert (
        main(["rate", str(tmp_path / "run"), "--read-sheets", *(str(tmp_path / f"{n}.csv") for n in ("ann", "bo"))])
        == 0
    )
    assert main(["export", str(tmp_path / "run"), "--output", str(tmp_path / "o.csv")]) == 0
    ratings = pd.read_csv(tmp_path / "o.ratings.csv")
    assert dict(ratings["rater"].value_counts()) == {"ann": len(sheet), "bo": len(sheet)}
    assert set(ratings["side"]) == {"A", "B"} and set(ratings["level"]) == {1, 9}
    for row in ratings.itertuples():
        assert row.text == sheet.loc[row.question, f"text_{row.side.lower()}"] and row.trait in row.condition
        assert row.rating == (0.5 if row.rater == "bo" else row.side == "A")


def test_released_ratings_are_all_exported(tmp_path):
    assert main(["export", str(RATED), "--output", str(tmp_path / "o.parquet")]) == 0
    runs = read_runs(RATED).runs
    saved = [v for run in runs for panel in run.ratings for given in panel.by_member.values() for v in given.values()]
    assert saved and sorted(pd.read_parquet(tmp_path / "o.ratings.parquet")["rating"]) == sorted(saved)
