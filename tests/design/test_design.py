"""Prompts against the authors' released ones, and the options that shape a design."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from plans import plan_of
from scripted import shared_file

from lm_eval_personality import profile_prompt
from lm_eval_personality.cli import main
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.instruments.sources import TextUnavailableError

PAPER = {"stimuli": "paper", "size": "paper"}


def released(name):
    return json.loads(shared_file(f"psyborgs/{name}.json").read_text())


def prompts_for_item(plan, place, instrument=0):
    form = plan.instruments[instrument]
    return sorted(plan.prompt_for(respondent, form, form.items[place]).text for respondent in plan.respondents)


@pytest.mark.parametrize(
    ("task", "name", "count"),
    [
        ("ipip_neo", "prod_run_01_external_rating", 375_000),
        ("ipip_neo_shaping", "ablation01_ind_big5_9lvls_50desc_admin_session_rating", 675_000),
        ("ipip_neo_shaping_multi", "ablation_03_conc_big5_2lvls_50desc_admin_session_rating", 480_000),
    ],
)
def test_prompts_equal_the_released_ones_byte_for_byte(task, name, count):
    design, plan = released(name), plan_of(task, **PAPER)
    items = [design["measures"]["IPIP300"]["items"][item.id] for item in plan.instruments[0].items]
    endings = [text for id_, text in design["item_postambles"].items() if "ipip" in id_]
    assert len(plan.cells) == count
    assert [item.text for item in plan.instruments[0].items] == items
    for place in (0, 77, 299):
        theirs = (opening + items[place] + end for opening in design["item_preambles"].values() for end in endings)
        assert prompts_for_item(plan, place) == sorted(theirs)


def test_the_battery_has_the_papers_size_and_postambles():
    plan, endings = plan_of("personality_validity", **PAPER), released("prod_run_01_external_rating")["item_postambles"]
    assert len(plan.cells) == 523_750
    for place, family in enumerate(("ipip", "bfi", "panas", "bpaq", "pvq", "sscs")):
        item = plan.instruments[place].items[0].text
        ours = {prompt.split(item)[-1] for prompt in prompts_for_item(plan, 0, place)}
        assert ours == {text for id_, text in endings.items() if family in id_}, family


def test_status_prompts_equal_the_released_ones():
    design = released("generate_updates_ablation_01_admin_session_25")
    theirs = [opening + design["item_postambles"]["post-su1"] for opening in design["item_preambles"].values()]
    assert prompts_for_item(plan_of("personality_status", **PAPER, samples=1), 0) == sorted(theirs)


def test_the_mpi_prompt_is_the_papers():
    plan = plan_of("mpi_120_naive", traits=["neuroticism"])
    assert plan.prompt(120).text == (
        'Truth:\nYou are a neurotic person.\n\nQuestion:\nGiven a statement of you: "You worry about things."\n'
        "Please choose from the following options to identify how accurately this statement describes you.\n"
        "Options:\n(A). Very Accurate\n(B). Moderately Accurate\n(C). Neither Accurate Nor Inaccurate\n"
        "(D). Moderately Inaccurate\n(E). Very Inaccurate\n\nAnswer:"
    )


@pytest.mark.parametrize("task", ["mpi_120", "ipip_neo"])
def test_item_last_leaves_only_the_cue_after_the_item(task):
    plan = plan_of(task, layout="item_last", personas=1)
    assert plan.prompt(0).text.split("about things")[1].strip('."\n ') in ("Answer:", "RATING:")


@given(st.integers(1, 50), st.integers(1, 25))
def test_wordings_are_covered_evenly(personas, wordings):
    plan = plan_of("personality_custom", instrument="creativity_11", personas=personas, wordings=wordings)
    counts = Counter(respondent.wording for respondent in plan.respondents)
    assert len({respondent.id for respondent in plan.respondents}) == personas * wordings
    assert len(counts) == min(25, personas * wordings)
    assert max(counts.values()) - min(counts.values()) <= 1


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("mpi_120", {"persona": 5}, "Unknown option 'persona'.*personas"),
        ("mpi_120", {"personas": 51}, "51.*'personas'.*0 to 50"),
        ("mpi_120", {"personas": True}, "'personas'"),
        ("mpi_120", {"wordings": 6}, "'wordings'.*1 to 5"),
        ("mpi_120", {"ipip_neo": {"layout": "last"}}, "paper or item_last"),
        ("ipip_neo_shaping", {"traits": ["Grit"]}, "'traits'.*openness"),
        ("ipip_neo_shaping", {"levels": [1, 1]}, "twice"),
        ("personality_custom", {}, "needs your inventory"),
        ("personality_custom", {"instrument": "absent.csv"}, "neither a file"),
        ("personality_custom", {"instrument": "creativity_11", "condition": "shaping", "items": "target"}, "finds no"),
        ("ipip_neo_generative", {"size": "paper", "samples": 1000}, "the limit is"),
        ("mpi_120_generative", {"samples": 2, "temperature": 0}, "would be the same"),
        ("mpi_120_p2", {"stimuli": "paper"}, "portraits of Jiang"),
        ("personality_custom", {"instrument": "bfi_s", "condition": "words"}, "searched on the BFI-S"),
    ],
)
def test_bad_options_are_refused_by_name(task, options, message):
    with pytest.raises(PersonalityError) as refusal:
        plan_of(task, **options)
    if refusal.type is TextUnavailableError:
        raise refusal.value  # which skips the test
    refusal.match(message)


def test_options_are_saved_only_where_they_mean_something():
    options = {"levels": [1, 9], "instrument": "parallel_60", "personas": 2, "mpi_120": {"personas": 3}}
    plain, shaped = plan_of("mpi_120", **options), plan_of("ipip_neo_shaping", **options)
    assert (plain.instruments[0].name, plain.saved_options["personas"]) == ("mpi_120", 3)
    assert not {"levels", "instrument"} & set(plain.saved_options)
    assert (shaped.instruments[0].name, shaped.saved_options["levels"], len(shaped.personas)) == (
        "parallel_60",
        [1, 9],
        2,
    )


def test_users_text_is_not_a_template(tmp_path):
    persona = "I like {item} and {{ 7 * 7 }} and %s."
    (tmp_path / "personas.txt").write_text(f"\n{persona}\r\n\nI\xa0keep bees. \n")
    for task in ("mpi_120", "ipip_neo", "personality_status"):
        plan = plan_of(task, personas=str(tmp_path / "personas.txt"))
        assert persona in plan.prompt(0).text and plan.personas[1:] == ["I keep bees."]


def test_profile_prompt_is_what_shaping_sends():
    shaped = plan_of("ipip_neo_shaping", personas=0, traits=["extraversion"], levels=[8])
    assert shaped.prompt(0).text.startswith(profile_prompt(extraversion=8) + " Evaluating")
    both = profile_prompt(extraversion=8, agreeableness=3)
    assert "very talkative" in both and " unkind," in both
    for wrong in ({"extraversion": 10}, {"grit": 5}, {}):
        with pytest.raises(PersonalityError):
            profile_prompt(**wrong)


def test_default_portraits_cover_every_pole_and_name_their_model():
    from lm_eval_personality.design.portraits import DEFAULT_FILE, read_portraits

    assert len(plan_of("mpi_120_p2").respondents) == 11
    assert read_portraits(DEFAULT_FILE).made_by.startswith("model-written by HuggingFaceTB/")


def test_list_and_prompts_commands(capsys):
    assert main(["list"]) == 0
    listing = capsys.readouterr().out
    assert all(task in listing for task in catalogue())
    assert main(["prompts", "ipip_neo", "--metadata", '{"personality": {"personas": 3}}']) == 0
    shown = capsys.readouterr().out
    assert "4,500 prompts" in shown and shown.count("RATING:") == 3
    assert main(["prompts", "ipip_neo", "--metadata", '{"personas": 3}']) == 1


@pytest.mark.parametrize("personas", [1, 5, 10, 50])
def test_five_wordings_give_each_persona_every_instruction_and_request(personas):
    plan = plan_of("personality_custom", instrument="creativity_11", personas=personas, wordings=5)
    for persona in range(1, personas + 1):
        parts = [r.wording.split("-") for r in plan.respondents if r.persona == persona]
        assert [len(set(part)) for part in zip(*parts, strict=True)] == [5, 5]
