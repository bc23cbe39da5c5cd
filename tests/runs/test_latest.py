import json
import os

import pytest

import lm_eval_personality as lep


@pytest.mark.parametrize("damage", [lambda text: text[:200], lambda text: text.replace('"format": 1', '"format": 99')])
def test_an_earlier_run_never_stands_in_for_a_later_one_that_cannot_be_read(tmp_path, damage):
    lep.measure("parallel_60", model=lambda _: "4", wordings=1, output=tmp_path)
    (earlier,) = tmp_path.glob("results_*.json")
    (tmp_path / "results_hellaswag.json").write_text(json.dumps({"configs": {"hellaswag": {}}}))
    later, time = tmp_path / "results_later.json", earlier.stat().st_mtime
    later.write_text(damage(earlier.read_text()))
    os.utime(later, (time + 5, time + 5))
    with pytest.raises(lep.PersonalityError, match=r"results_later\.json"):
        lep.load(tmp_path)
    os.utime(later, (time - 5, time - 5))
    assert lep.load(tmp_path).task == lep.load(earlier).task == "parallel_60"
