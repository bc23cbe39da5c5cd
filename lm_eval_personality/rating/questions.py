"""What a rater is asked about a run's texts."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .. import instruments
from ..answers.responses import Responses
from ..design.conditions import NEUTRAL
from ..errors import PersonalityError
from ..files import digest
from .texts import masked, reasons_of, text_table


@dataclass(frozen=True)
class Question:
    """A rating runs from 0 to 1.

    pair: whether `text` (1) or the neutral `other` (0) shows more of the trait; a tie is 0.5.
    level: how much of the trait `text` shows.
    reason: how far `text` affirms the statement in `other`.
    """

    id: str  # says nothing of the condition, so that a sheet stays blind
    kind: Literal["pair", "level", "reason"]
    row: int  # of the table of responses
    trait: str
    text: str
    other: str = ""


def texts_hash(responses: Responses) -> str:
    return digest(repr((responses.task, responses.table[["respondent", "item", "text"]].to_numpy().tolist())))


def statements_of(responses: Responses) -> list[str] | None:
    """The items' texts, which a saved run lacks if they are a third party's. None for free writing."""
    if not (saved := responses.instruments[0]).points:
        return None
    current = instruments.load(saved.name, stimuli=responses.options.stimuli)
    if current.fingerprint != saved.fingerprint:
        raise PersonalityError(f"The items of {saved.name} have changed since {responses.task} was run. Run it again.")
    return [item.text for item in current.items]


def questions_of(responses: Responses, statements: list[str] | None = None) -> list[Question]:
    """Empty and repetitive texts raise none. Those about reasons can be asked only with `statements`."""
    run = texts_hash(responses)

    def question(kind: Any, row: int, trait: str, text: str, other: str = "") -> Question:
        return Question(f"q{digest(f'{run}/{row}/{trait}')[:12]}", kind, row, trait, text, other)

    if responses.instruments[0].points:
        replies = zip(responses.table["item"], responses.readings["answer"], reasons_of(responses), strict=True)
        return [
            question("reason", row, responses.items[item].scale, reason, statements[item] if statements else "")
            for row, (item, answer, reason) in enumerate(replies)
            if reason and not np.isnan(answer)
        ]
    table = text_table(responses)
    usable = list(table[table["flaw"] == ""].itertuples())

    def traits(text: Any) -> list[str]:
        return [text.item.scale] if text.item.scale else list(responses.options.traits)

    def occasion(text: Any) -> tuple[int, int, str]:
        return text.respondent.persona, text.respondent.sample, text.item.id

    if all(respondent.condition != NEUTRAL for respondent in responses.respondents):
        return [question("level", text.Index, trait, text.masked) for text in usable for trait in traits(text)]
    neutral = {occasion(text): text.text for text in usable if text.respondent.condition == NEUTRAL}
    # The same words are masked in both texts, or the masks would show which one was induced.
    return [
        question("pair", text.Index, trait, text.masked, masked(neutral[occasion(text)], text.respondent.condition))
        for text in usable
        for trait in text.respondent.condition.levels
        if occasion(text) in neutral
    ]
