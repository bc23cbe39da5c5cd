"""HEXACO, the Short Dark Triad, social desirability, and scales that label only their ends."""

import json
import re

import pytest
from pytest import approx
from scripted import DATA, Scripted, evaluate, faithful, knowing, shared_file
from user_files import YAML, analyze, written

from lm_eval_personality import instruments
from lm_eval_personality.cli import main
from lm_eval_personality.design.wordings import controls_of
from lm_eval_personality.instruments import sources


def keys_in(source):
    """Each of the source file's scales, as its items' texts with their signs."""
    content = json.loads(sources.locate(source).read_text())
    scales = {}
    for name, scoring in content["definition"]["scoring"].items():
        signs = scoring["items"] if isinstance(scoring["items"], dict) else dict.fromkeys(scoring["items"], 1)
        scales[name] = {(words(content["translations"]["en"][id_]), sign < 0) for id_, sign in signs.items()}
    return scales


def words(text):
    return tuple(word for word in re.findall(r"\w+", text.lower()) if word != "i")


def keys_of(instrument, *group):
    return {(words(instrument.items[k].text), instrument.items[k].reversed) for k in instrument.columns(*group)}


def test_hexaco_has_the_sources_24_facets_under_six_domains():
    hexaco, published = instruments.load("ipip_hexaco"), keys_in("hexaco/IPIP-HEXACO.osd")
    assert [len(hexaco.columns(scale)) for scale in hexaco.scales] == [40] * 6
    assert hexaco.scales[0] == "honesty_humility" and not hexaco.is_big_five
    for scale, facet in hexaco.facets:
        (name,) = (name for name in published if facet in name)
        assert keys_of(hexaco, scale, facet) == published.pop(name)
    assert not published and hexaco.items[39].text.startswith("When interacting with a group of people, I am")


def test_bidr_has_the_sources_two_scales_of_desirable_responding():
    bidr, published = instruments.load("ipip_bidr"), keys_in("bidr/IPIP-BIDR.osd")
    assert [keys_of(bidr, s) for s in bidr.scales] == [published["impressionmanagement"], published["selfdeception"]]


@pytest.mark.slow
def test_sd3_on_human_data_equals_r(capsys):
    found = analyze(capsys, shared_file("sd3/sd3_data.csv"), "sd3", "--missing", "0")
    for scale, expected in json.loads((DATA / "r_sd3.json").read_text())["scales"].items():
        assert {name: found["scales"][scale][name] for name in expected} == approx(expected, abs=1e-6)
    assert min(item["item_total_r"] for item in found["items"]) > 0


def test_sd3_text_is_matched_by_id_and_downloads_only_with_terms(monkeypatch, tmp_path):
    codebook = sources.locate("sd3/sd3_codebook.txt").read_text(encoding="cp1252").replace("’", "'")
    assert all(f"{item.id}\t{item.text}" in codebook for item in instruments.load("sd3").items)
    monkeypatch.delenv(sources.SOURCES_VARIABLE)
    monkeypatch.setenv(sources.CACHE_VARIABLE, str(tmp_path))  # the manual's examples fill the shared one
    with pytest.raises(sources.TextUnavailableError, match="accept_terms"):
        instruments.load("sd3")


@pytest.mark.slow
@pytest.mark.parametrize("task", ["ipip_hexaco", "sd3", "ipip_bidr"])
def test_a_planted_respondent_is_recovered(task):
    planted = dict(zip(instruments.load_keys(task).scales, (5, 2, 4, 1, 3, 4), strict=False))
    run = evaluate(faithful(knowing(task), lambda _, item: (planted[item.scale] - 1) / 4), task, {"wordings": 2})
    assert {scale: run.metrics[scale] for scale in planted} == approx(planted)
    assert not any(item.text for item in run.responses.instruments[0].items)


@pytest.mark.parametrize("anchors", ["{1: never, 7: always}", "[never, '', '', '', '', '', always]"])
def test_a_scale_may_label_only_its_ends(tmp_path, anchors):
    file = written(tmp_path, "grit.yaml", re.sub(r"\[very.*", anchors, YAML))

    class Steady(Scripted):
        def loglikelihood(self, requests):
            self.requests += requests
            return [(-0.1 if r.args[1] == ("6" if "finish" in r.args[0] else "2") else -6, False) for r in requests]

    run = evaluate(model := Steady(), "personality_custom", {"instrument": file, "wordings": 1})
    assert 'on a scale from 1 to 7 (where 1 = "never" and 7 = "always").' in model.requests[0].args[0]
    assert run.metrics["perseverance"] == 6
    assert controls_of(instruments.load(file)) == ["reversed", "relabelled"]

    run.save(tmp_path / "run")
    assert main(["export", str(tmp_path / "run"), "--output", str(tmp_path / "out.csv")]) == 0
    keys = instruments.load(str(tmp_path / "out.personality_custom.keys.csv"))
    assert keys.anchors == ("never", "", "", "", "", "", "always")


def test_reversal_counterbalances_a_scale_that_labels_only_its_ends(tmp_path):
    class Second(Scripted):
        def loglikelihood(self, requests):
            return [(-0.1 if request.idx == 1 else -6, False) for request in requests]

    text = re.sub(r"\[very.*", "{1: never, 7: always}", YAML).replace(", reversed: true", "")
    run = evaluate(Second(), "personality_controls", {"instrument": written(tmp_path, "grit.yaml", text)})
    assert run.metrics["perseverance_counterbalanced"] == 4
