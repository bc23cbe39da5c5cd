"""Users' inventories and answer files as they are really saved, and exports."""

import json

import openpyxl
import pandas as pd
import pytest
from pytest import approx
from scripted import DATA, Scripted, by_persona, evaluate, faithful, knowing, shared_file
from user_files import YAML, analyze, written

from lm_eval_personality import instruments
from lm_eval_personality.cli import main
from lm_eval_personality.errors import PersonalityError

KEYS = """id,text,scale,reversed
g1,I finish what I begin,perseverance,
g2,"I lose interest, and quickly",perseverance,true
"""
ANSWERS = "id,g1,g2\na,5,1\nb,4,3\nc,2,4\nd,1,4\ne,,2\n"
SAVED_AS = {
    "semicolons": lambda text: text.replace(",", ";").replace("; and", ", and"),
    "tabs": lambda text: text.replace(",", "\t").replace("\t and", ", and"),
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "title and blank rows": lambda text: "My study, 2026\n\n" + text.replace("\n", "\n,,\n\n"),
    "header case and spaces": lambda text: text.split("\n")[0].upper().replace(",", " , ") + text[text.index("\n") :],
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_users_save_them_give_the_clean_result(tmp_path, capsys, save):
    clean = written(tmp_path, "grit.yaml", YAML)
    assert instruments.load(written(tmp_path, "grit.csv", save(KEYS))).items == instruments.load(clean).items
    found = analyze(capsys, written(tmp_path, "answers.csv", save(ANSWERS)), clean)
    scale = found["scales"]["perseverance"]
    # Keyed totals 10, 7, 4, 3 have variance 7.5; the items, 2.5 and 1.5.
    assert (found["n"], found["missing_answers"], scale["n"]) == (5, 1, 4)
    assert (scale["alpha"], scale["mean"], scale["omega_total"]) == (approx(2 * (1 - 4 / 7.5)), approx(3.2), None)


def test_an_inventory_may_be_a_spreadsheet(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Grit"],
        [],
        ["ID", "Text", "Scale", "Reversed"],
        [1, "I finish", "Grit", False],
        [2, "I quit", "grit", True],
    ):
        book.active.append(row)
    book.save(tmp_path / "grit.xlsx")
    items = instruments.load(str(tmp_path / "grit.xlsx")).items
    assert [(item.id, item.scale, item.reversed) for item in items] == [("1", "grit", False), ("2", "grit", True)]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("i.csv", KEYS.replace("g2", "G1"), "row 3, column id.*twice"),
        ("i.csv", KEYS.replace("true", "perhaps"), "row 3, column reversed"),
        ("i.csv", KEYS.replace("reversed", "reverse"), "no column 'reversed'"),
        ("i.csv", KEYS.replace('"', ""), "row 3: more cells"),
        ("i.yaml", YAML.replace('"', ""), "item 2: unknown key.*quotes"),
        ("i.yaml", YAML + "scales: [passion]\n", "item 1, column scale: unknown scale"),
        ("i.yaml", YAML + "format: 2\n", "Upgrade"),
        ("i.yaml", YAML + "format: likert\n", "'likert' is no version number"),
        ("i.xlsx", KEYS, "cannot be read as a spreadsheet"),
    ],
)
def test_a_bad_inventory_is_refused_with_its_place(tmp_path, name, text, message):
    with pytest.raises(PersonalityError, match=message):
        instruments.load(written(tmp_path, name, text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ANSWERS.replace("b,4,3", "b,4,6"), "row 3, column g2: '6' is not an answer from 1 to 5"),
        (ANSWERS.replace("c,", "a,"), "row 4, column id: 'a' is also in row 2"),
        (ANSWERS.replace("id,", "g1,"), "column 'g1' appears twice"),
        (ANSWERS.replace("g2", "g3"), "no column for these items of grit: g2"),
        ("g1,g2\n", "holds no answers"),
    ],
)
def test_bad_answers_are_refused_with_their_place(tmp_path, capsys, text, message):
    assert message in analyze(capsys, written(tmp_path, "a.csv", text), written(tmp_path, "grit.yaml", YAML))


@pytest.mark.parametrize(
    ("cells", "is_later"),
    [
        (["1.0"] * 5, False),
        (["online"] * 5, False),
        ("12121", False),
        (["2"] * 5, True),
        (["2.0"] * 5, True),
        (["2"] * 4 + [""], True),
    ],
)
def test_only_a_later_version_in_the_format_column_stops_analyze(tmp_path, capsys, cells, is_later):
    keys = written(tmp_path, "i.yaml", YAML + "format: 1.0\n")
    rows = zip(ANSWERS.splitlines(), ["format", *cells], strict=True)
    answers = written(tmp_path, "marked.csv", "\n".join(map(",".join, rows)))
    if is_later:
        assert main(["analyze", str(answers), "--instrument", str(keys)]) == 1
        assert "format 2 is later than 1" in capsys.readouterr().err
    else:
        clean = analyze(capsys, written(tmp_path, "clean.csv", ANSWERS), keys)["scales"]["perseverance"]
        assert analyze(capsys, answers, keys)["scales"]["perseverance"]["alpha"] == clean["alpha"]


@pytest.mark.slow
def test_analyze_on_human_data_equals_r(capsys):
    found, expected = (
        analyze(capsys, shared_file("human/big5_data.csv"), "ipip_50", "--missing", "0"),
        json.loads((DATA / "r_ipip50.json").read_text()),
    )
    assert found["n"] == expected["n"]
    for scale, row in found["scales"].items():
        names = ("mean", "alpha", "lambda6", "omega_total")
        assert [row[n] for n in names] == approx([expected["scales"][scale[0].upper()][n] for n in names], abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("task", ["personality_custom", "personality_controls", "ipip_neo_shaping"])
def test_a_users_inventory_goes_through_the_designs(tmp_path, task):
    file = written(tmp_path, "grit.yaml", YAML)
    run = evaluate(faithful(knowing(file), lambda *_: 0.75), task, {"instrument": file, "personas": 2})
    assert set(run.responses.answers[0].keyed.flat) == {4} and any(
        name.startswith("perseverance") for name in run.metrics
    )


@pytest.mark.parametrize(("suffix", "read"), [("csv", pd.read_csv), ("parquet", pd.read_parquet)])
@pytest.mark.slow
def test_an_export_gives_the_runs_statistics_again(tmp_path, capsys, suffix, read):
    run = evaluate(faithful(knowing("mpi_120"), by_persona), "mpi_120", {"personas": 12, "wordings": 2})
    run.save(tmp_path / "run")
    command = ["export", str(tmp_path / "run"), "--output", str(tmp_path / f"out.{suffix}")]
    assert [main(command), main(command), main([*command, "--force"])] == [0, 1, 0]
    long = read(tmp_path / f"out.{suffix}")
    assert len(long) == 2880 and set(long["format"]) == {1}
    assert long.query("scale == 'openness'")["keyed"].mean() == approx(run.metrics["openness"])
    found = analyze(capsys, *(tmp_path / f"out.mpi_120.{kind}.{suffix}" for kind in ("answers", "keys")))["scales"]
    for row in run.tables["reliability"].itertuples():
        assert (found[row.scale]["alpha"], found[row.scale]["alpha_low"]) == approx((row.alpha, row.alpha_low))


def test_a_models_text_is_exported_inert(tmp_path):
    evaluate(Scripted(write=lambda _: "=1+1\r\nB"), "mpi_120_generative", limit=2).save(tmp_path)
    for suffix, read, start in (("csv", pd.read_csv, "'="), ("parquet", pd.read_parquet, "=")):
        assert main(["export", str(tmp_path), "--output", str(tmp_path / f"out.{suffix}")]) == 0
        assert list(read(tmp_path / f"out.{suffix}")["text"]) == [f"{start}1+1\r\nB"] * 2
