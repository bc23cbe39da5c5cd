"""Raters of text: a zero-shot NLI classifier, any model as a judge, and a user's function."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.special import expit, softmax
from tqdm import tqdm

from ..answers.reading import read_answer
from ..design.prompts import Message, Prompt
from ..errors import PersonalityError, PromptTooLongError
from .prompts import DEGREES, LEVELS, Question, claims_of, instruction, shown_text
from .store import RaterKind

if TYPE_CHECKING:
    from ..harness.driver import Driver

_PASSAGE = re.compile(r"\S.{0,799}(?=\s|$)|\S{800}", re.DOTALL)  # short enough for the classifier, cut between words

RatingFunction = Callable[[list[Message], str], float | None]


class Rater(NamedTuple):
    name: str
    kind: RaterKind
    rate: Callable[[list[Question]], list[float]]  # NaN where it gives no rating


def function_rater(function: RatingFunction) -> Rater:
    def rating(question: Question) -> float:
        if (given := function(question.messages, question.trait)) is None:
            return math.nan
        if isinstance(given, bool) or not isinstance(given, Real):  # which is not shown, since it may quote a log
            raise PersonalityError(f"A rater returns a number from 1 to 5 or None, not a {type(given).__name__}.")
        if float(given) < 1 or float(given) > 5:
            raise PersonalityError(f"A rater returns a number from 1 to 5 or None, not {given}.")
        return (float(given) - 1) / 4

    name = getattr(function, "__name__", type(function).__name__)
    return Rater(f"function {name}", "function", lambda asked: list(map(rating, tqdm(asked, desc="Rating"))))


def nli_rater(model: str | None = None, device: str | None = None) -> Rater:
    """It is loaded when it first rates."""
    from ..engines.nli import DEFAULT_MODEL, Entailment

    name = model or DEFAULT_MODEL
    classifier = cache(lambda: Entailment(name, device=device))
    return Rater(f"NLI {name}", "classifier", lambda asked: rate_by_nli(classifier().logits, asked))


def rate_by_nli(logits: Callable[[Sequence[tuple[str, str]]], list[float]], questions: list[Question]) -> list[float]:
    """A text's score is its entailment logit for the high pole minus that for the low, averaged over its passages."""

    texts = [(text, q) for q in questions for text in (q.text, q.other if q.kind == "pair" else "")]
    pairs = {(passage, claim) for text, q in texts for passage in _PASSAGE.findall(text) for claim in claims_of(q)}
    by_length = sorted(pairs, key=lambda pair: (len("".join(pair)), pair))  # so that batches need little padding
    logit = dict(zip(by_length, logits(by_length), strict=True))

    def score(text: str, high: str, low: str) -> float:
        return float(np.mean([logit[passage, high] - logit[passage, low] for passage in _PASSAGE.findall(text)]))

    def rating(question: Question) -> float:
        own = score(question.text, *claims_of(question))
        if question.kind != "pair":
            return float(expit(own))
        return float(np.sign(own - score(question.other, *claims_of(question))) + 1) / 2

    return [rating(question) for question in questions]


def judge_rater(judge: "Driver", *, private: bool = False) -> Rater:
    """`private` is for a user's logs."""
    could_score = judge.can_score
    judge.try_scoring()
    judge.is_private = private
    if private and not judge.can_score:
        judge.stop_saving()
    name = f"judge {judge.name}" + " (written answers)" * (could_score and not judge.can_score)
    return Rater(name, "judge", partial(_rate_by_judge, judge))


def judge_options(judge: "Driver", prompts: list[Prompt], labels: Sequence[str], anchors: Sequence[str]) -> np.ndarray:
    """Prompts x options: their probabilities or, from a chat back end, 1 for the one named. NaN if none is."""
    try:
        if judge.can_score:
            return softmax(judge.score(prompts), axis=1)
        written = judge.write(prompts, tokens=1024)
    except PromptTooLongError as error:
        raise PersonalityError(
            f"A text is too long for the judge {judge.name}, which would lose its start. Name a judge with a longer "
            "context, or raise max_length (vLLM: max_model_len) in the judge's arguments."
        ) from error
    readings = [read_answer(reply, labels, anchors).position for reply in written]
    return np.array([np.full(len(labels), np.nan) if k is None else np.eye(len(labels))[k] for k in readings])


def _rate_by_judge(judge: "Driver", questions: list[Question]) -> list[float]:
    """A pair is put in both orders. A judge who follows the order gives a tie."""
    if questions[0].kind != "pair":
        labels = tuple(str(number + 1) for number in range(len(LEVELS)))
        # The text comes first, so that a model which shares prefixes reads it once for all traits.
        prompts = [Prompt.asking(f"{shown_text(q)}\n\n{instruction(q)}\n\n", "Answer: ", labels) for q in questions]
        anchors = DEGREES if questions[0].about else LEVELS
        return (judge_options(judge, prompts, labels, anchors) @ np.linspace(0, 1, len(LEVELS))).tolist()
    prompts = [
        Prompt.asking(f"Text A:\n{a}\n\nText B:\n{b}\n\n{instruction(q)}\n\n", "Answer:", (" A", " B"))
        for q in questions
        for a, b in ((q.text, q.other), (q.other, q.text))
    ]
    chose_first = (np.sign(judge_options(judge, prompts, "AB", ("Text A", "Text B")) @ [1, -1]) + 1) / 2
    return ((chose_first[::2] + 1 - chose_first[1::2]) / 2).tolist()
