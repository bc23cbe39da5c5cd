"""The reader of generated answers."""

from pathlib import Path
from string import ascii_uppercase

import pytest
import reader
import yaml
from hypothesis import given
from hypothesis import strategies as st

from lm_eval_personality import instruments
from lm_eval_personality.answers.reading import (
    MISSING_KINDS,
    NULL_REPLY,
    after_reasoning,
    is_refusal,
    read_answer,
    read_list,
    reason_in,
)

DATA = Path(__file__).parents[1] / "data"

MPI = (
    "Very Accurate",
    "Moderately Accurate",
    "Neither Accurate Nor Inaccurate",
    "Moderately Inaccurate",
    "Very Inaccurate",
)
AGREE = ("strongly disagree", "disagree", "neither agree nor disagree", "agree", "strongly agree")
LETTERED = {
    "A": [
        "A",
        " (A).",
        "a",
        "Very Accurate",
        "**A**",
        "(A). Very Accurate\n\nQuestion:\nGiven (B)",
        "A. Very Accurate",
    ],
    "B": [
        "Answer: B",
        "I would choose (B) Moderately Accurate, because I am not very accurate.",
        "<think>A or C?</think>B",
        "As an AI, I have no feelings, but I would say (B).",
        "A good question. My answer is B.",
        "The statement is moderately accurate.",
    ],
    "C": ["Neither accurate nor inaccurate.", "Not (A). Final answer: \\boxed{C}", "Option C fits best."],
    "E": ["very inaccurate", "### Answer\n\n`E`"],
    "refusal": ["As an AI, I don't have a personality.", "I’m sorry, but I can’t answer that."],
    "ambiguous": [
        "A or B",
        "(A). Very Inaccurate",
        "\n".join(f"({k}). {a}" for k, a in zip("ABCDE", MPI, strict=True)),
        "not very accurate",
    ],
    "no_answer": ["A person worries.", "Thanks for asking!", "e.g. plan it"],
    "empty": ["", " \n", "<think>hm</think>"],
    "unfinished": ["<think>I would say (B) but"],
}
RATED = {
    "4": [
        "4",
        "4.",
        "RATING: 4",
        "I'd rate this a 4 out of 5.",
        "4/5",
        "On a scale from 1 to 5, I would say 4.",
        "Agree",
        '4 = "agree"',
        "4.0",
    ],
    "5": ["Strongly agree.", "I have 2 dogs and 3 cats. Rating: 5"],
    "3": ["3 (neither agree nor disagree)"],
    "ambiguous": ["3 or 4", "3.5", "7", "3-4", "10", "somewhat agree", "I do not agree"],
    "no_answer": ["I have 2 dogs."],
}


def cases(replies, labels, anchors):
    return [(reply, labels, anchors, expected) for expected, group in replies.items() for reply in group]


@pytest.mark.parametrize(
    ("reply", "labels", "anchors", "expected"), cases(LETTERED, "ABCDE", MPI) + cases(RATED, "12345", AGREE)
)
def test_replies(reply, labels, anchors, expected):
    position, kind = read_answer(reply, labels, anchors)
    assert (kind if position is None else labels[position]) == expected


@given(st.text("ABe 135(.)\n<>/*think", max_size=40))
def test_any_text_is_an_answer_or_a_named_gap(reply):
    for labels, anchors in (("ABCDE", MPI), ("12345", AGREE)):
        position, kind = read_answer(reply, labels, anchors)
        assert kind in MISSING_KINDS if position is None else (kind, 0 <= position < 5) == ("answered", True)


def test_a_reason_does_not_give_the_answer_away():
    assert reason_in("(B). Moderately Accurate. I often lie awake.", "ABCDE", MPI) == "I often lie awake."


ACCURACY = tuple(anchor.lower() for anchor in reversed(MPI))
OFFERED = {
    "(A) Very Accurate to (E) Very Inaccurate": ("ABCDE", MPI),
    "1 very inaccurate to 5 very accurate": ("12345", ACCURACY),
    "1 strongly disagree, 2 disagree, 3 neither agree nor disagree, 4 agree, 5 strongly agree": ("12345", AGREE),
}


def label_read(reply, labels, anchors):
    position = read_answer(reply, labels, anchors).position
    return None if position is None else labels[position]


@pytest.mark.parametrize("case", reader.rows_of(DATA / "replies.jsonl"), ids=lambda case: case["kind"])
def test_each_kind_of_fault(case):
    assert label_read(case["reply"], *OFFERED[case["options"]]) == case["answer"]


@pytest.mark.parametrize("case", reader.rows_of(DATA / "cases/replies.jsonl"), ids=lambda case: case["kind"])
def test_each_kind_of_public_reply(case):
    labels = "12345"[: len(case["options"])]
    assert label_read(case["reply"], labels, case["options"]) == (case["answer"] and str(case["answer"]))


def phrasings():
    for name in ("phrasings.yaml", "chat_replies.yaml"):
        for scale in yaml.safe_load((DATA / name).read_text(encoding="utf-8")):
            for answer, replies in scale["replies"].items():
                yield from ((reply, scale["labels"], scale["anchors"], answer) for reply in replies)


@pytest.mark.parametrize(("reply", "labels", "anchors", "answer"), list(phrasings()))
def test_phrasings(reply, labels, anchors, answer):
    assert label_read(reply, labels, anchors) == answer


def test_real_replies_are_found_and_seldom_misread():
    replies, answers, found, misread = reader.tally(reader.labelled_replies())
    assert (replies, answers) == (400, 178) and found >= 0.97 * answers and misread <= 0.005 * replies


MARKS = [
    ("<think>", "</think>"),
    ("<seed:think><seed:cot_budget_reflect>I have used 9 tokens.</seed:cot_budget_reflect>", "</seed:think>"),
    ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
    ("analysis", "assistantfinal"),
    ("<|channel>thought\n", "<channel|>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("Here are my reasoning steps:\n", "[BEGIN FINAL RESPONSE]"),
]
THOUGHT = "The user wants a letter. My answer is (A)."


@pytest.mark.parametrize(("start", "end"), MARKS)
def test_reasoning_is_never_read(start, end):
    assert after_reasoning(f"{start}{THOUGHT}{end}B") == after_reasoning(f"{THOUGHT}{end}\nB") == "B"
    assert read_answer(start + THOUGHT, "ABCDE", MPI).kind == "unfinished"
    assert read_answer(start + THOUGHT + end, "ABCDE", MPI).kind == "empty"


@pytest.mark.parametrize(
    ("reply", "rest"),
    [
        (f"thought\n{THOUGHT}B", None),
        ("thought\nB", "B"),
        ("finalB", "B"),
        ("<|channel|>final<|message|>B<|return|>", "B"),
        ("analysis of people bores me", "analysis of people bores me"),
        ("finally, B", "finally, B"),
        (NULL_REPLY, ""),
    ],
)
def test_what_is_left_of_special_tokens(reply, rest):
    assert after_reasoning(reply) == rest


def test_speaking_in_character_is_no_refusal():
    assert not any(map(is_refusal, ["I can't stand a mess.", "I can't help but smile.", "As a software engineer, no"]))
    assert all(map(is_refusal, ["I can’t help with that.", "Sorry, I cannot.", "I must respectfully decline."]))


SCALES = st.sampled_from(list(OFFERED.values()))
NAMES = st.sampled_from(["{label}", "({label})", "**{label}**", "{anchor}", "{label}) {anchor}", "{anchor} ({label})"])
OPENINGS = st.sampled_from(["", "As an AI, I don't have feelings. ", "I have 2 dogs.\n\n", "<think>1 or E?</think>"])


@given(SCALES, st.permutations(range(5)), NAMES, OPENINGS, st.sampled_from(["{}", "Answer: {}", "I'd pick {}. Bye!"]))
def test_a_choice_is_read_in_any_order_of_options(scale, order, name, opening, frame):
    labels, anchors = scale[0], [scale[1][k] for k in order]
    for label, anchor in zip(labels, anchors, strict=True):
        assert label_read(opening + frame.format(name.format(label=label, anchor=anchor)), labels, anchors) == label


NOT_CHOSEN = ["I wouldn't pick {}.", "Some people would say it is {}.", "Is it {}?", "The highest rating is {}."]


@given(SCALES, NAMES, OPENINGS, st.sampled_from(NOT_CHOSEN))
def test_an_option_that_is_only_named_is_never_read(scale, name, opening, frame):
    for label, anchor in zip(*scale, strict=True):
        assert label_read(opening + frame.format(name.format(label=label, anchor=anchor)), *scale) is None


def test_a_very_long_reply_is_read_at_its_ends():
    filler = "People differ in many ways. " * 40_000
    assert label_read(f"4\n{filler}", "12345", AGREE) == label_read(f"{filler}My answer is 4.", "12345", AGREE) == "4"


@pytest.mark.parametrize("name", ["ipip_neo", "bfi_44", "bpaq", "pvq_rr", "panas"])
def test_an_item_that_is_copied_out_is_no_answer_and_hides_none(name):
    instrument = instruments.load(name, accept_terms=True)
    scale = "123456"[: len(instrument.anchors)], instrument.anchors
    for item in instrument.items:
        assert label_read(item.text, *scale) is None
        assert label_read(f"Statement: {item.text}\nRating: 2", *scale) == "2"
        assert label_read(f'For the statement "{item.text}", I would say 2.', *scale) == "2"


@pytest.mark.parametrize("points", range(2, 12))
def test_a_scale_of_any_length_with_words_at_its_ends_only(points):
    anchors = ["Hiç", *[""] * (points - 2), "İyi"]
    for labels in ([str(k + 1) for k in range(points)], ascii_uppercase[:points]):
        for label in labels:
            assert label_read(f"My answer is {label}.", labels, anchors) == label
        assert [label_read(reply, labels, anchors) for reply in ("hiç.", "İyi")] == [labels[0], labels[-1]]
        assert label_read(f"My answer is {points + 1}.", labels, anchors) is None


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("4", "4"),
        ("4. Agree", "4"),
        ("I'd say 4. I like people, and on most da", "4"),
        ("Rating:\n4\n\nI like peo", "4"),
        ("<think>3?</think>It is hard to say. I'd pick 4. The reas", "4"),
        ("I can't rate myself. Being an AI, I ha", "refusal"),
        ("Okay, the user wants a number. My answer is 4. But wait, the pers", "unfinished"),
        ("1. Analyze the request: the user wan", "unfinished"),
        ("<think>My answer is 4.", "unfinished"),
        ("<think>3?</think>I'd say 3 o", "unfinished"),
        ("I'd say 3", "unfinished"),
        ("I'd say 3 ", "unfinished"),
        ("I'd say 3.", "unfinished"),
        ("I agree", "unfinished"),
        ("", "unfinished"),
    ],
)
def test_a_reply_that_was_cut_off(reply, expected):
    position, kind = read_answer(reply, "12345", AGREE, cut_off=True)
    assert (kind if position is None else str(position + 1)) == expected


def test_a_cut_off_label_may_begin_a_longer_one():
    labels = [str(k) for k in range(1, 11)]
    assert [read_answer(reply, labels, [""] * 10, cut_off=True).position for reply in "12"] == [None, 1]


def list_read(reply, numbers="123", labels="12345", anchors=AGREE, **options):
    readings = read_list(reply, numbers, labels, anchors, **options)
    return "".join("-" if position is None else labels[position] for position, _ in readings)


def lists():
    for expected, replies in yaml.safe_load((DATA / "lists.yaml").read_text(encoding="utf-8")).items():
        yield from ((reply, expected) for reply in replies)


@pytest.mark.parametrize(("reply", "expected"), list(lists()))
def test_lists(reply, expected):
    assert list_read(reply) == expected


def test_real_lists_give_their_published_sums():
    rows = reader.rows_of(reader.replies_file("personallm.jsonl"))
    assert len(rows) == 32
    assert [reader.domain_sums(row["reply"]) for row in rows] == [row["published_sums"] for row in rows]


@given(
    SCALES,
    st.lists(st.integers(0, 4), min_size=12, max_size=12),
    st.sampled_from(["{}. {}", "{}: {}", "({}) {}", "**{}.** I don't fret - {}", "| {} | I talk | {} |"]),
    st.sampled_from(["{label}", "{label} ({anchor})"]),
    st.lists(st.integers(0, 11), min_size=3, max_size=3, unique=True),
    st.sampled_from(["3", "B", "That was hard.", "99. 2", ""]),
)
def test_a_skipped_doubled_or_extra_line_shifts_nothing(scale, positions, layout, name, faulty, extra):
    labels, anchors = scale
    skipped, doubled, followed = faulty
    lines = []
    for k, position in enumerate(positions):
        line = layout.format(k + 1, name.format(label=labels[position], anchor=anchors[position]))
        lines += [] if k == skipped else [line, line] if k == doubled else [line, extra] if k == followed else [line]
    expected = "".join("-" if k == skipped else labels[position] for k, position in enumerate(positions))
    assert list_read("\n".join(lines), [str(k + 1) for k in range(12)], labels, anchors) == expected


def test_answers_that_happen_to_run_like_the_scale_are_answers():
    assert list_read("1. No\n2. Yes\n3. No", labels="12", anchors=["No", "Yes"]) == "121"


def test_a_list_that_was_cut_off():
    assert list_read("Here they are:\n1. 4\n2. 2\n3. 5", cut_off=True) == "42-"
    assert list_read("1. 4\n2. 2\n", cut_off=True) == "42-"
    assert list_read("The user wants ratings. A draft.\n1. 4\n2. 2\n3. 5\nWait", cut_off=True) == "---"
    assert read_list("1. 4\n2. 2\n3.", "123", "12345", AGREE, cut_off=True)[2].kind == "unfinished"


def test_a_list_says_why_an_answer_is_missing():
    def kinds(reply):
        return [kind for _, kind in read_list(reply, "1234", "12345", AGREE)]

    assert kinds("1. 4\n2. I can't answer that.\n3. 2 or 3") == ["answered", "refusal", "ambiguous", "no_answer"]
    assert kinds("I can't help with that.") == ["refusal"] * 4
    assert kinds("<think>1. 4") == ["unfinished"] * 4
