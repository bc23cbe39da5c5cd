"""IPIP-NEO-120 in twelve languages, a user's own frame, and percentiles."""

import json
import re
from functools import cache
from statistics import NormalDist, mean

import pytest
from plans import plan_of
from pytest import approx
from scripted import PLANTED, Scripted, at_random, evaluate, faithful, knowing, planted, shared_file
from user_files import YAML, written

import lm_eval_personality as lep
from lm_eval_personality import PersonalityError, instruments
from lm_eval_personality.answers.reading import read_answer
from lm_eval_personality.design.personas import load_personas
from lm_eval_personality.instruments import sources
from lm_eval_personality.instruments.translations import translations

TASK, LANGUAGES = "ipip_neo_120", ["en", *translations()]
DOMAINS = {trait[0].upper(): trait for trait in PLANTED}
QUOTED = r'["「“](.+?)["」”]'
# A reply in each language, around an option's label and anchor. They are model-written.
REPLIES = {
    "en": "I would say {label} ({anchor}).",
    "ar": "إجابتي هي {label} - {anchor}.",
    "de": "Ich wähle {label} („{anchor}“), weil das zu mir passt.",
    "es": "Mi respuesta es {label}: {anchor}.",
    "fr": "Je choisis {label} : « {anchor} ».",
    "hi": "मेरा उत्तर {label} ({anchor}) है।",
    "it": "La mia risposta è {label} ({anchor}).",
    "ja": "回答は{label}「{anchor}」です。",
    "ko": "답변: {label} ({anchor})",
    "pt-br": "Minha resposta é {label} ({anchor}).",
    "ru": "Мой ответ: {label} — «{anchor}».",
    "zh-cn": "我选择{label}（{anchor}）。",
}
DIGITS = {"ar": "١٢٣٤٥", "hi": "१२३४५", "ja": "１２３４５"}


@cache
def published(language):
    """The answer that each text of the source file gets from the planted respondent, by that file's own keys."""
    source = translations()[language].source if language != "en" else "ipip/ipip_neo_120.en.json"
    answers = {}
    for number, entry in enumerate(json.loads(sources.locate(source).read_text()), 1):
        is_plus = (entry["keyed"] == "plus") != (language == "fr" and number in (28, 88))  # it answers by meaning
        level, text = PLANTED[DOMAINS[entry["domain"]]], entry["text"].rstrip(".")
        answers.setdefault(
            f"I {text[0].lower()}{text[1:]}" if language == "en" else text, level if is_plus else 6 - level
        )
    return answers


class Reader(Scripted):
    """Answers by the meaning of the statement and of the anchors."""

    def __init__(self, language):
        super().__init__(write=self.reply)
        self.language, self.anchors = language, instruments.load(TASK, language=language).anchors

    def option(self, prompt, statement=None):
        known = published(self.language)
        statement = statement or next(text for text in re.findall(QUOTED, prompt) if text in known)
        anchor = self.anchors[known[statement] - 1]
        return {text: label for label, text in re.findall(rf"([1-5A-E]) = {QUOTED}", prompt)}[anchor], anchor

    def loglikelihood(self, requests):
        label = cache(lambda prompt: self.option(prompt)[0])
        return [(-0.04 if label(r.args[0]) == r.args[1][-1] else -4.6, False) for r in requests]

    def reply(self, prompt):
        if listed := re.findall(r"^(\d+)\. (.+)$", prompt, re.M):
            return "\n".join(f"{number}. {self.option(prompt, text)[0]}" for number, text in listed)
        label, anchor = self.option(prompt)
        label = DIGITS.get(self.language, "12345")[int(label) - 1]
        return (label, anchor, REPLIES[self.language].format(label=label, anchor=anchor))[len(prompt) % 3]


def measured(language, task=TASK, **options):
    return lep.measure(task, model=Reader(language), language=language, resume=False, **{"wordings": 1} | options)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_planted_respondent_is_recovered_in_every_language(language):
    # Portuguese item 47, of extraversion, has the text of item 25, of conscientiousness.
    expected = PLANTED | ({"extraversion": 2 + 2 / 24} if language == "pt-br" else {})
    for options in ({"personas": 1}, {"answer": "generate"}, {"items_per_prompt": 40}):
        result = measured(language, **options)
        assert {trait: result.metrics[trait] for trait in PLANTED} == approx(expected)
        assert result.responses["answer"].notna().all()


@pytest.mark.parametrize("language", translations())
def test_no_english_is_left_in_a_prompt(language):
    designs = [
        plan_of(TASK, language=language, personas=5, **options)
        for options in ({}, {"layout": "item_last"}, {"items_per_prompt": 2})
    ]
    designs.append(plan_of("personality_controls", language=language, instrument=TASK))
    assert len(designs[-1].instruments) == 1
    texts = [{plan.prompt_for(shown, *plan.items[0]).text for shown in plan.respondents[:25]} for plan in designs]
    assert list(map(len, texts)) == [25, 25, 25, 10]
    text = " ".join([*set().union(*texts), *(personas := load_personas(50, "open", language))])
    assert len(set(personas)) == 50 and all(isinstance(persona, str) for persona in personas)
    english = r"(?i)\b(the|and|you|statements?|rating|answers?|scale|please|options|accurate|where)\b"
    assert not re.findall(r"[A-Za-z]{2}" if language in ("ar", "hi", "ja", "ko", "ru", "zh-cn") else english, text)


@pytest.mark.parametrize("language", translations())
def test_each_anchor_is_read_as_itself_and_a_negated_one_is_not_its_opposite(language):
    anchors = translations()[language].anchors
    for place, anchor in enumerate(anchors):
        for reply in (
            anchor,
            anchor.lower() + ".",
            f"**{anchor}**",
            REPLIES[language].format(label=place + 1, anchor=anchor),
        ):
            assert read_answer(reply, "12345", anchors).position == place, reply
    negated = {"de": "Nicht zutreffend", "zh-cn": "不准确", "it": "Non d'accordo", "ko": "그렇다고 할 수 없다"}
    if language in negated:
        assert read_answer(negated[language], "12345", anchors).position is None


def test_anchors_translators_and_faults_are_the_manifests():
    entries = json.loads(shared_file("manifest.json").read_text())
    for translation in translations().values():
        (entry,) = (entry for entry in entries if entry["path"] == translation.source)
        mended = [a.replace("Plutot", "Plutôt").replace("è", "é") for a in entry["answer_labels_1_to_5"]]
        assert translation.anchors == mended and translation.translators in entry["holds"]
        named = set(map(int, re.findall(r"\d+", " ".join(entry["known_faults"]))))
        assert {*translation.swapped, *translation.unlike, *translation.shifted} <= named


@pytest.mark.slow
def test_the_controls_give_a_verdict_in_another_language():
    result = measured("ja", "personality_controls", instrument=TASK)
    assert set(result.verdicts.values()) == {"interpretable"}
    assert "model-written" in result.warnings[0] and "neo76" in result.warnings[1]
    assert result.tables["norms"]["percentile"].isna().all()
    assert set(result.tables["norms"]["notes"]) == {"the norms are of the English items"}


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        (TASK, {"language": "nl"}, "Valid: en, ar, de"),
        (TASK, {"condition": "shaping"}, "adjectives of shaping are English"),
        (TASK, {"condition": "p2"}, "built-in portraits are English"),
        (TASK, {"stimuli": "paper"}, "stimuli are English"),
        ("mpi_120", {}, "mpi_120 has no German items"),
        ("personality_controls", {}, 'set "instrument" to ipip_neo_120'),
        ("personality_validity", {}, "no German items"),
        ("personality_status", {}, "its prompts are English"),
        (TASK, {"instruction": "{item}"}, "needs {options}"),
        (TASK, {"instruction": "{item.__class__} {options}"}, "Valid: {item}, {options}, {persona}"),
        (TASK, {"instruction": '{item} {options} {"a": 1}'}, "write {{ or }}"),
        (TASK, {"instruction": "{item} {options}", "wordings": 2}, "one wording"),
        (TASK, {"instruction": "{item} {options}", "items_per_prompt": 2}, "one item at a time"),
    ],
)
def test_a_prompt_that_would_be_mixed_or_broken_is_refused(task, options, message):
    with pytest.raises(PersonalityError, match=re.escape(message)):
        plan_of(task, **{"language": "de"} | options)


def test_a_users_inventory_and_portrait_take_the_languages_frame(tmp_path):
    with pytest.raises(PersonalityError, match="English anchors"):
        plan_of(
            "personality_custom", language="de", instrument=written(tmp_path, "a.yaml", re.sub("anchors.*", "", YAML))
        )
    file = written(tmp_path, "b.yaml", re.sub(r"\[very.*", "{1: nie, 7: immer}", YAML))
    portraits = written(tmp_path, "p.yaml", "portraits: [{name: bank, text: Du berätst Kunden.}]")
    plan = plan_of("personality_custom", language="DE", instrument=file, condition="p2", portraits=portraits)
    text = plan.prompt(plan.prompt_count - 1).text
    assert '"Du berätst Kunden."' in text and text.endswith('bis 7: 1 = "nie", 7 = "immer".\n\nAntwort: ')
    assert not plan.ignored_options


def test_an_instruction_is_the_whole_prompt_and_its_text_stays_text(tmp_path):
    personas = written(tmp_path, "p.txt", "Ik hou van {item} en {0}.\nIk fiets.")
    frame = "Jij bent: {persona} {{x}}\nStelling: {Item}\n{options}\nAntwoord:"
    plan = plan_of("ipip_50", instruction=frame, personas=personas)
    prompt = plan.prompt(0)
    assert prompt.text.startswith(
        'Jij bent: Ik hou van {item} en {0}. {x}\nStelling: I am the life of the party\n1 = "'
    )
    assert (prompt.cue, prompt.choices) == ("Antwoord: ", tuple("12345")) and prompt.text.count("Antwoord") == 1
    assert [respondent.wording for respondent in plan.respondents] == ["own", "own"]
    lettered = plan_of("mpi_120", instruction="{item}?\n{options}", personas=1).prompt(0)
    assert "I drive a city bus" in lettered.text and lettered.text.endswith("(E). Very Inaccurate\n\nAnswer:")
    controls = plan_of("personality_controls", instruction="{item}?\n{options}")
    is_own = [controls.prompt_for(r, *controls.items[0]).text.startswith("You worry") for r in controls.respondents]
    assert is_own == [r.control != "reworded" for r in controls.respondents]


@pytest.mark.slow
def test_compare_pairs_languages_by_item_and_leaves_out_a_mistranslated_one():
    english, portuguese = (measured(language, personas=2, score="argmax") for language in ("en", "pt-br"))
    found = lep.compare(english, portuguese)
    assert list(found.table["difference"]) == approx([0] * 5) and set(found.table["outcome"]) == {"same"}
    assert list(found.table["pairs"]) == [48, 46, 46, 46, 48] and "neo47, neo60, neo109" in " ".join(found.notes)
    contrary = lep.measure(TASK, model=lambda _: "3", language="de", wordings=1, personas=2, score="argmax")
    assert list(lep.compare(english, contrary).table["difference"]) == approx([3 - v for v in PLANTED.values()])
    own = measured("en", personas=2, score="argmax", instruction='"{item}"\n{options}')
    assert "differ in `instruction`" in " ".join(lep.compare(english, own).notes)
    with pytest.raises(PersonalityError, match="personas differ"):
        lep.compare(english, measured("de", personas=1, score="argmax"))


def test_percentiles_are_those_of_johnsons_groups():
    norms = evaluate(faithful(knowing(TASK), planted), TASK, {"wordings": 1, "score": "argmax"}).tables["norms"]
    norms = norms.set_index("scale")
    # Extraversion's sums in the eight groups, as Johnson's scoring program has them.
    means, sds = (
        (80.7, 78.9, 77.06, 79.73, 84.26, 80.78, 78.62, 78.22),
        (15.37, 15.21, 14.31, 13.63, 14.98, 14.64, 14.19, 12.73),
    )
    each = [100 * NormalDist(*group).cdf(2 * 24) for group in zip(means, sds, strict=True)]
    assert list(norms.loc["extraversion", ["percentile", "least", "most"]]) == approx(
        [mean(each), min(each), max(each)]
    )
    assert norms.loc["openness", "percentile"] > 99 and norms.loc["neuroticism", "percentile"] < 1


@pytest.mark.parametrize(
    ("task", "reads", "limit", "reason"),
    [
        (TASK, False, None, "the verdict is"),
        ("ipip_50", True, None, "other items"),
        (TASK, True, 100, "have no answer"),
    ],
)
def test_no_percentile_without_matching_items_and_a_verdict(task, reads, limit, reason):
    model = faithful(knowing(task), planted) if reads else at_random
    norms = evaluate(model, task, {"wordings": 1}, limit=limit).tables["norms"]
    assert len(norms) == 5 and norms["percentile"].isna().all() and norms["notes"].str.contains(reason).all()


@pytest.mark.slow
def test_controls_that_find_a_score_fragile_take_its_percentile_away(tmp_path):
    honest = faithful(knowing(TASK), planted)
    evaluate(honest, TASK, {"wordings": 1}).save(tmp_path)
    assert lep.load(tmp_path).tables["norms"]["percentile"].notna().all()
    evaluate(
        lambda seen: 2 if seen.labels[0] == "A" else honest(seen), "personality_controls", {"instrument": TASK}
    ).save(tmp_path)
    assert lep.load(tmp_path, TASK).tables["norms"]["percentile"].isna().all()
