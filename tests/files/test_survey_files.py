"""Survey exports and inventories as they come: each gives the clean result or names its cause."""

import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import DATA
from user_files import analyze, written

from lm_eval_personality import instruments
from lm_eval_personality.answers.survey import read_survey
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.files import read_sheet, read_yaml

FILES = DATA / "files"
YAML = (FILES / "grit.yaml").read_text()
GRIT = instruments.load(str(FILES / "grit.yaml"))
TABLE = pd.read_csv(FILES / "clean.csv")
CLEAN, ROWS = (FILES / "clean.csv").read_text(), TABLE.to_csv(index=False, header=False)
NUMBERED = TABLE.to_csv(index_label="name")
NUMERIC = instruments.load(str(FILES / "numeric_ids.yaml"))


def values(path, instrument=GRIT, **options):
    return read_survey(path, instrument, **options).answers.values.tolist()


def in_words(form):
    return TABLE.map(lambda value: form.format(value, GRIT.anchors[value - 1])).to_csv(index=False)


@pytest.fixture
def saved(tmp_path):
    return lambda text, name="answers.csv": tmp_path / written(tmp_path, name, text)


@pytest.mark.slow
@pytest.mark.parametrize("given", ["qualtrics.csv", "anchor_words.csv", "mean_row.csv", "from_zero.csv --lowest 0"])
def test_analyze_gives_the_clean_result(capsys, given):
    name, *flags = given.split()
    clean = analyze(capsys, FILES / "clean.csv", FILES / "grit.yaml")
    assert clean["n"] == 12 and analyze(capsys, FILES / name, FILES / "grit.yaml", *flags) == clean


@pytest.mark.slow
@pytest.mark.parametrize("given", ["forms.csv", "r_table.tsv", "repeated_id.csv --allow-repeated-ids"])
def test_forms_row_names_and_repeated_ids_give_the_plain_alpha(capsys, given):
    name, *flags = given.split()
    found = analyze(capsys, DATA / "cases" / name, DATA / "cases/calm.yaml", *flags)
    assert (found["n"], round(found["scales"]["calm"]["alpha"], 4)) == (6, 0.9434)


def test_a_repeated_id_is_refused_with_a_remedy_or_is_one_cluster():
    path, calm = DATA / "cases/repeated_id.csv", instruments.load(str(DATA / "cases/calm.yaml"))
    with pytest.raises(PersonalityError, match="--allow-repeated-ids"):
        read_survey(path, calm)
    assert len(set(read_survey(path, calm, allow_repeated_ids=True).answers.clusters)) == 5


def by_text(form):
    names = {item.id: form.format(text=item.text, number=k + 1) for k, item in enumerate(GRIT.items)}
    return TABLE.rename(columns=names).iloc[:, ::-1]


def as_r_writes(table, separator, quote='"'):
    rows = [[f"{quote}{name}{quote}" for name in table]]
    rows += [[f"{quote}{k}{quote}", *map(str, row)] for k, row in enumerate(table.to_numpy(), 1)]
    return "".join(separator.join(row) + "\n" for row in rows)


def test_a_form_of_a_built_in_inventory_is_read_by_its_texts(saved):
    items = instruments.load("ipip_50").items
    answers = np.random.default_rng(0).integers(1, 6, (3, 50))
    table = pd.DataFrame(answers, columns=[f"How accurate? [{item.text[2:].capitalize()}.]" for item in items])
    assert values(saved(table.iloc[:, ::-1].to_csv()), instruments.load_keys("ipip_50")) == answers.tolist()


SAME = {
    "a grid of Google Forms": by_text("Rate these, please\n[{text}.]").to_csv(index=False),
    "numbered questions": by_text("{number}. {text}").to_csv(index=False, sep=";"),
    "texts under Qualtrics' ids": "Q1_4,Q1_3,Q1_2,Q1_1\n" + by_text("Rate - these - {text}").to_csv(index=False),
    "a text beside its id": TABLE.assign(**{GRIT.items[0].text: 1}).to_csv(index=False),
    "write.table": as_r_writes(TABLE, " "),
    "write.table, saved again": as_r_writes(TABLE, ",", quote="").replace("\n", ",\n") + ",,,,\n \n",
    "a separator after each row": CLEAN.replace("\n", ",\n").replace(",\n", "\n", 1),
    "write.table with ids": as_r_writes(TABLE.reset_index(names="id"), ","),
    "write.table without quotes": as_r_writes(TABLE, "\t", quote=""),
    "two header rows": CLEAN.replace("\n", "\nI finish,I lose,,I drop\n", 1),
    "number and words": in_words("{} - {}"),
    "words and number": in_words("{1} ({0})").upper(),
    "several statistics": NUMBERED + "N,12,12,12,12\nMittelwert:,3,2.8,2.9,3\nSD,1,1,1.3,1\nMax,5,5,5,4\nSee notes\n",
    "a subtotal among ids": NUMBERED.replace("name", "id").replace("\n6,", "\nMean,3,2.3,2.8,3\n6,"),
    "a respondent called Max": NUMBERED.replace("\n11,", "\nMax,"),
    "a category called average": TABLE.assign(level=["low", "average"] * 6).to_csv(index=False),
    "a row of no answers": CLEAN + ".,#N/A,#NULL!,NA\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_other_forms_of_those_faults_give_the_clean_answers(saved, text):
    assert values(saved(text)) == TABLE.to_numpy().tolist()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((FILES / "from_zero.csv").read_text(), "row 4, column g1: '0'.*from 0 to 4.*pass --lowest 0"),
        (by_text("Others say {text}").to_csv(index=False), "no header row found"),
        (TABLE.assign(x=3).set_axis(range(1, 13)).to_csv(index_label="id").replace(",x", ""), "row 2: more cells"),
        (CLEAN + "0,1,1,1\n", "--lowest 0.*--missing"),
        ((TABLE - 3).to_csv(index=False), "pass --lowest -2"),
        (CLEAN + "3.0,2.83,2.92,3.0\n", "row 14, the last row, holds the means"),
        (CLEAN + "3,2.8,2.9,3\n1.0,1.03,1.31,1.04\n", "row 14 holds the means"),
        (CLEAN + "36,34,35,36\n", "row 14, column g1.*last row holds totals"),
        (in_words("{1}").replace("neither", "neutral"), "row 2, column g1: 'neutral'.*very inaccurate, moderately"),
        (in_words("{} - {}").replace("4 - ", "2 - "), "'2 - moderately accurate' is not an answer"),
        (CLEAN.replace("\n", "\n9,9,9,9\n", 1), "row 2, column g1: '9'"),
    ],
)
def test_what_is_ambiguous_names_its_cause(saved, text, message):
    with pytest.raises(PersonalityError, match=message):
        values(saved(text))


def test_missing_zero_on_a_file_coded_from_zero_is_not_silent(saved, caplog):
    values(saved(CLEAN + "0,1,1,1\n"), missing=["0"])
    assert not caplog.text
    values(FILES / "from_zero.csv", missing=["0"])
    assert "--lowest 0" in caplog.text


@given(st.integers(0, 10**6), st.integers(-3, 3))
def test_any_coding_gives_back_the_answers(tmp_path_factory, seed, lowest):
    random = np.random.default_rng(seed)
    answers = np.column_stack([random.integers(1, 6, 20), random.choice([1, 2, 3, 3.5, 4, 5, np.nan], (20, 3))])

    def cell(value):
        if np.isnan(value):
            return random.choice(["", "-99", "-99.00", "Skip"])
        return GRIT.anchors[int(value) - 1].title() if value % 1 == 0 < random.integers(2) else value + lowest - 1

    path = tmp_path_factory.mktemp("coding") / "answers.csv"
    pd.DataFrame(answers, columns=TABLE.columns).map(cell).to_csv(path, index=False, sep=random.choice([",", ";"]))
    np.testing.assert_array_equal(values(path, lowest=lowest, missing=["-99", "skip"]), answers)


def test_a_row_of_answers_is_never_the_header_of_numeric_ids(saved):
    assert values(saved("My study\n1,2,3,4\n" + ROWS), NUMERIC) == TABLE.to_numpy().tolist()
    for path in (FILES / "numeric_ids.csv", saved(ROWS)):
        with pytest.raises(PersonalityError, match=r"header \(.*\) does not match"):
            values(path, NUMERIC)
    with pytest.raises(PersonalityError, match="could be a row of answers"):
        values(saved("2,1,4,3\n" + ROWS), NUMERIC)


def test_spss_files_are_read_with_their_missing_values_and_labels(tmp_path):
    path, expected = tmp_path / "answers.SAV", TABLE.astype(float)
    expected.loc[0, "g1"] = np.nan
    table = expected.fillna(99).assign(g2=6 - TABLE["g2"], g3=TABLE["g3"] + 10, sex=[1, 2] * 6)
    labels = {
        "g1": {1: GRIT.anchors[0], 5: GRIT.anchors[4], 99: "Refused"},
        "g2": dict(enumerate(GRIT.anchors[::-1], 1)),
        "g3": dict(enumerate(GRIT.anchors, 11)),
        "sex": {1: "Female", 2: "Male"},
    }
    pyreadstat.write_sav(table, path, variable_value_labels=labels, missing_ranges={"g1": [99]})
    survey = read_survey(path, GRIT, group="sex")
    np.testing.assert_array_equal(survey.answers.values, expected)
    assert survey.groups == ["female", "male"] * 6

    pyreadstat.write_sav(TABLE, path, variable_value_labels={"g2": {1: GRIT.anchors[4], 5: GRIT.anchors[0]}})
    with pytest.raises(PersonalityError, match="row 1, column g2: '3' has no anchor as its label"):
        values(path)
    path.write_text(CLEAN)
    with pytest.raises(PersonalityError, match="cannot be read as an SPSS file"):
        values(path)


def test_a_far_off_cell_is_refused_before_room_is_made_for_it(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "answers.xlsx"
    for row in [list(TABLE), *TABLE.to_numpy().tolist()]:
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.00"  # a format alone takes no room
    book.active["Z500"] = "a note"
    book.save(path)
    assert values(path) == TABLE.to_numpy().tolist()
    book.active["XFD1048576"] = "x"
    book.save(path)
    with pytest.raises(PersonalityError, match="row 1048576 and column XFD"):
        values(path)

    with zipfile.ZipFile(path := tmp_path / "answers.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            '<table:table><table:table-row table:number-rows-repeated="99999"/><table:table-row>'
            '<table:table-cell table:number-columns-repeated="701"/><table:table-cell office:value-type="string"/>'
            "</table:table-row></table:table>",
        )
    with pytest.raises(PersonalityError, match="row 100000 and column ZZ"):
        values(path)


def test_a_small_file_of_too_many_cells_is_refused(saved, tmp_path):
    pd.DataFrame({"id": np.zeros(3_000_000, dtype="int8")}).to_parquet(tmp_path / "long.parquet")
    for path in (tmp_path / "long.parquet", saved("id" + "," * 9999 + "\n1" * 999)):
        with pytest.raises(PersonalityError, match="The limit is 2,500,000 cells"):
            read_sheet(path, ["id"])


ALIASES = (
    "description:\n- &a0 [x, x]\n" + "".join(f"- &a{k + 1} [*a{k}, *a{k}]\n" for k in range(60)) + "format: *a60\n"
)
BLOCK = "items:\n  - id: g1\n    text: I finish\n    scale: grit\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ((FILES / "repeated_key.yaml").read_text(), "line 6: the key 'items' is also on line 3"),
        (BLOCK + "    ID: g2\n", "line 5: the key 'ID' is also on line 2"),
        ((FILES / "hash_in_text.yaml").read_text(), "line 5: the # starts a comment"),
        (BLOCK.replace("grit", "factor #1"), "line 4: the # starts a comment"),
        ((FILES / "plus_minus.yaml").read_text(), "item 2, column scale: the names 'A\\+' and 'A-' collide"),
        (YAML.replace("}", ", facet: C}").replace("true, facet: C", "true, facet: 'C#'"), "facet: the names.*collide"),
        (YAML.replace("g1", "g+").replace("g2", "g-"), "only letters and digits count"),
        (ALIASES + YAML, r"line \d+: its aliases"),
        ("format: &a [*a]\n" + YAML, "line 1: its aliases"),
        (YAML.replace("name: ", "name:\xa0"), "line 1: a no-break space"),
        (BLOCK + "anchors: {0: never, 4: always}", "number them from 1"),
        (BLOCK + "anchors: [never, often, '']", "the highest answer each need a label"),
    ],
)
def test_an_inventory_that_would_lose_something_names_the_place(saved, text, message):
    with pytest.raises(PersonalityError, match=message):
        instruments.load(str(saved(text, "inventory.yaml")))


def test_inventories_in_other_forms_are_the_clean_one(saved, caplog):
    content = read_yaml(FILES / "grit.yaml")
    content["items"][0] |= {"reversed": None, "facet": None}
    spelled = YAML.replace("scale: perseverance}", "scale: Perseverance.}", 1).replace("grit", "grit  # mine")
    aliased = YAML.replace("perseverance", "*s").replace("*s", "&s perseverance", 1)
    paths = [saved(text, f"{k}.yaml") for k, text in enumerate([spelled, aliased, f"```yaml\n{YAML}```"])]
    for path in [*paths, saved(json.dumps(content, indent="\t"), "grit.json")]:
        assert instruments.load(str(path)) == GRIT
    assert not caplog.text
    assert instruments.load(str(FILES / "ja_nein.csv")).items == GRIT.items
    assert instruments.load(str(saved(BLOCK.replace("finish", "sote\u0301"), "a.yaml"))).items[0].text == "I sot\xe9"


def test_a_hash_in_quotes_is_text_and_a_comment_after_an_item_is_told(saved, caplog):
    assert read_yaml(saved("text: 'the #1'\nname: C#\n", "a.yaml")) == {"text": "the #1", "name": "C#"}
    assert not caplog.text
    assert read_yaml(saved("name: a\ntext: I am # one\n", "a.yaml"))["text"] == "I am"
    assert "line 2: the # starts a comment" in caplog.text
