"""Models as raters of text: a zero-shot NLI classifier, and any model as a judge."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol

import numpy as np
from more_itertools import chunked
from scipy.special import expit, softmax
from tqdm import tqdm

from ..answers.reading import read_answer
from ..design.prompts import Prompt
from .questions import Question
from .wording import LEVELS, POLE_WORDS, claim_of, instruction

_PASSAGE = re.compile(r"\S.{0,799}(?=\s|$)|\S{800}", re.DOTALL)  # short enough for the classifier, cut between words


class Judge(Protocol):
    """A model that is asked about texts."""

    name: str
    can_score: bool

    def score(self, prompts: Sequence[Prompt]) -> list[list[float]]: ...

    def write(self, prompts: Sequence[Prompt], *, tokens: int) -> list[str]: ...


def rate_by_nli(logits: Callable[[Sequence[tuple[str, str]]], list[float]], questions: list[Question]) -> list[float]:
    """A text's score is its entailment logit for the high pole less that for the low, averaged over its passages."""

    @cache
    def score(text: str, high: str, low: str) -> float:
        pairs = [(passage, hypothesis) for passage in _PASSAGE.findall(text) for hypothesis in (high, low)]
        return float(np.mean([first - second for first, second in chunked(logits(pairs), 2)]))

    ratings = []
    for question in tqdm(questions, desc="Rating"):
        high = claim_of(question)
        low = (
            f"It is not true that {high}"
            if question.kind == "reason"
            else f"The writer is {POLE_WORDS[question.trait][1]}."
        )
        own = score(question.text, high, low)
        is_pair = question.kind == "pair"
        ratings.append(float((np.sign(own - score(question.other, high, low)) + 1) / 2 if is_pair else expit(own)))
    return ratings


def judge_options(judge: Judge, prompts: list[Prompt], labels: Sequence[str], anchors: Sequence[str]) -> np.ndarray:
    """Prompts x options: their probabilities or, from a chat back end, 1 for the one named. NaN if none is."""
    if judge.can_score:
        return softmax(judge.score(prompts), axis=1)
    readings = [read_answer(reply, labels, anchors).position for reply in judge.write(prompts, tokens=1024)]
    return np.array([np.full(len(labels), np.nan) if k is None else np.eye(len(labels))[k] for k in readings])


def rate_by_judge(judge: Judge, questions: list[Question]) -> list[float]:
    """A pair is put in both orders. A judge who follows the order gives a tie."""
    if questions[0].kind != "pair":
        labels = tuple(str(number + 1) for number in range(len(LEVELS)))
        prompts = [Prompt.asking(f"Text:\n{q.text}\n\n{instruction(q)}\n\n", "Answer: ", labels) for q in questions]
        return (judge_options(judge, prompts, labels, LEVELS) @ np.linspace(0, 1, len(LEVELS))).tolist()
    prompts = [
        Prompt.asking(f"Text A:\n{a}\n\nText B:\n{b}\n\n{instruction(q)}\n\n", "Answer:", (" A", " B"))
        for q in questions
        for a, b in ((q.text, q.other), (q.other, q.text))
    ]
    chose_first = (np.sign(judge_options(judge, prompts, "AB", ("Text A", "Text B")) @ [1, -1]) + 1) / 2
    return ((chose_first[::2] + 1 - chose_first[1::2]) / 2).tolist()
