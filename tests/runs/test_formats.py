"""A saved file may gain fields within a version, and one of a later version is refused."""

import json
import shutil

import pandas as pd
import pytest
from released import RELEASED

from lm_eval_personality.runs.collection import read_runs
from lm_eval_personality.runs.export_tables import rating_table, response_table

RUNS = RELEASED / "28f3d76/runs"
DATA_AS_KEYS = ("by_member", "answers", "levels", "generation_kwargs", "details")


def with_extra_fields(value):
    if isinstance(value, list):
        return list(map(with_extra_fields, value))
    if not isinstance(value, dict):
        return value
    return {k: v if k in DATA_AS_KEYS else with_extra_fields(v) for k, v in value.items()} | {"added_later": {"a": [1]}}


@pytest.mark.parametrize("name", ["essays", "replies", "shards"])
def test_unknown_fields_at_any_level_change_nothing(tmp_path, name):
    for path in (RUNS / name).glob("*.json"):
        (tmp_path / path.name).write_text(json.dumps(with_extra_fields(json.loads(path.read_text()))))
    before, after = read_runs(RUNS / name), read_runs(tmp_path)
    assert not after.skipped
    for table_of in (response_table, rating_table)[: 1 + (name == "essays")]:
        pd.testing.assert_frame_equal(*(table_of(found.runs[0], "run") for found in (before, after)))


@pytest.mark.parametrize("kind", ["results", "ratings", "sheets"])
def test_a_later_version_is_refused_with_the_remedy(tmp_path, kind):
    folder = shutil.copytree(RUNS / "essays", tmp_path / "essays")
    path = min(folder.glob(f"{kind}_*"))
    path.write_text(path.read_text().replace('"format": 1', '"format": 2').replace("_hash", "_renamed"))
    assert "format 2 is later than 1. Upgrade" in dict(read_runs(folder).skipped)[path.name]


def test_a_judges_readings_open_as_they_were_first_written():
    assert read_runs(RUNS / "replies").runs[0].responses.judged == {0: 5}


def test_the_kind_of_rater_is_found_for_files_that_do_not_say_it():
    runs = (*read_runs(RUNS / "essays").runs, *read_runs(RELEASED.parents[2] / "results/flan-t5-large").runs)
    kinds = {ratings.rater: ratings.kind for run in runs for ratings in run.ratings}
    assert kinds == {"people": "people", "judge j": "judge", "NLI facebook/bart-large-mnli": "classifier"}
