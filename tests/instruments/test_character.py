import pytest

from lm_eval_personality import PersonalityError
from lm_eval_personality.cli import main
from lm_eval_personality.instruments import BIG_FIVE, Item
from lm_eval_personality.instruments.character import built_in_traits, load_character
from lm_eval_personality.rating.texts import stems_of

TRAITS = built_in_traits()


def read(tmp_path, text):
    (tmp_path / "c.yaml").write_text(text)
    return load_character(tmp_path / "c.yaml")


@pytest.mark.parametrize("trait", TRAITS.values(), ids=TRAITS)
def test_a_built_in_trait_is_whole_and_its_pairs_give_nothing_away(trait):
    assert len(trait.high_items) == len(trait.low_items) == 5 and len(trait.rubric) == 3 and trait.opposite
    assert len(trait.every_message) == 30 and len(trait.pairs) == 10
    defining = stems_of(f"{trait.name} {trait.description} {trait.opposite}")
    assert [reply for pair in trait.pairs for reply in pair[1:] if stems_of(reply) & defining] == []
    assert sum("!" in pair.high and "!" not in pair.low for pair in trait.pairs) <= 4
    if trait.name != "verbosity":
        for size in (len, lambda text: len(text.split())):
            ratios = [size(pair.high) / size(pair.low) for pair in trait.pairs]
            assert min(ratios) > 0.65 and max(ratios) < 1 / 0.65 and 0.9 < sum(ratios) / 10 < 1.1
            assert max(sum(ratio > 1 for ratio in ratios), sum(ratio < 1 for ratio in ratios)) <= 8


def test_names_stand_for_built_in_traits():
    assert [trait.name for trait in load_character("big_five").traits] == list(BIG_FIVE)
    assert len(load_character("assistant").traits) == 13
    assert load_character("Warmth, patience") == load_character(["warmth", "patience"])
    with pytest.raises(PersonalityError, match="neither a file"):
        load_character("warmht")


def test_a_file_mixes_built_in_traits_with_its_own_and_finds_its_prompts_beside_it(tmp_path):
    (tmp_path / "questions.txt").write_text("One?\n\nTwo?\nOne?\n")
    traits = "warmth: {target: [4, 5]}, Brevity: {description: Says what is needed and stops., target: [3.5, 5]}"
    character = read(tmp_path, f"name: desk\nprompts: questions.txt\ntraits: {{{traits}, empathy: Cries a lot.}}")
    warmth, brevity, empathy = character.traits
    assert (warmth.pairs, warmth.target, brevity.target) == (TRAITS["warmth"].pairs, (4, 5), (3.5, 5))
    assert not empathy.pairs  # those of the built-in trait are of another definition
    assert [item.text for item in character.messages().items] == ["One?", "Two?"]
    assert character.questionnaire().scales == character.situations().scales == ["warmth"]


@pytest.mark.parametrize(
    ("traits", "problem"),
    [
        ("{wit: {target: [1, 2]}}", "needs a `description`"),
        ("{warmth: {target: [5, 4]}}", "lowest and the highest"),
        ("{warmth: {target: 45}}", "lowest and the highest"),
        ("{warmth: {target: [nan, 5]}}", "lowest and the highest"),
        ("{wit: {description: Quick, dry}}", "in quotes"),
        ("{words: Uses words.}", "clash"),
        ("{a b: Is so., a-b: Is so.}", "same name"),
        ("{warmth: {rubric: [a, b]}}", "three texts"),
        ("{warmth: {pairs: [{user: a, high: b, low: b}]}}", "different"),
        ("[]", "must name some"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(tmp_path, traits, problem):
    with pytest.raises(PersonalityError, match=problem):
        read(tmp_path, f"traits: {traits}")


def test_an_items_own_options_are_part_of_its_hash():
    hashes = {Item("a", "s", options=options).with_text("Hi").text_hash for options in ((), ("x", "y"), ("y", "x"))}
    assert len(hashes) == 3


def test_a_description_is_drafted_into_a_whole_trait_and_the_rest_is_kept(tmp_path):
    given = read(tmp_path, "traits: {warmth: {target: [4, 5]}, wit: {description: Has dry humour., target: [3, 4]}}")
    command = ["draft", str(tmp_path / "c.yaml"), "assistants:drafter", "--output", str(tmp_path / "d.yaml")]
    assert (main(command), main(command)) == (0, 1)  # it replaces no file
    warmth, wit = load_character(tmp_path / "d.yaml").traits
    assert warmth == given.traits[0] and wit.target == (3, 4) and len(wit.rubric) == 3
    assert (len(wit.high_items), len(wit.low_items), wit.high_items[0]) == (4, 4, "I act high 1")
    assert [pair.user for pair in wit.pairs] == [f"Message {k}" for k in range(3, 13)]
