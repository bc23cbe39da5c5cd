"""What a rater is asked about a run's texts, and the saved form of the ratings."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from ..answers.responses import Responses
from ..design.conditions import NEUTRAL
from ..errors import PersonalityError
from ..files import digest
from .texts import masked, reasons_of, text_table

FORMAT = 1
RATINGS_KEY = "personality_ratings"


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


def questions_of(responses: Responses, statements: list[str] | None = None) -> list[Question]:
    """Empty and repetitive texts raise none. `statements` are the items' texts, which a saved run lacks."""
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


@dataclass(frozen=True)
class Ratings:
    rater: str
    texts_hash: str
    by_member: dict[str, dict[str, float]]  # a model is one member, a panel of people several; by question id
    path: Path | None = field(default=None, compare=False)  # where they were found

    def with_those_of(self, other: "Ratings") -> Self:
        """Where both rated a question, the other's rating stands."""
        members = self.by_member | other.by_member
        both = {name: self.by_member.get(name, {}) | given for name, given in members.items()}
        return replace(self, by_member=both, path=other.path or self.path)

    def matrix(self, questions: list[Question]) -> np.ndarray:
        """Questions x members, NaN where a member gave no rating."""
        return pd.DataFrame(self.by_member, index=[question.id for question in questions]).to_numpy(float)

    def dump(self) -> bytes:
        record = {"format": FORMAT, "rater": self.rater, "texts_hash": self.texts_hash, "by_member": self.by_member}
        return json.dumps({RATINGS_KEY: record}, indent=1).encode()

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        if record["format"] != FORMAT:
            raise PersonalityError(f"its ratings are in format {record['format']}: upgrade lm-eval-personality")
        by_member = {name: {id_: float(v) for id_, v in given.items()} for name, given in record["by_member"].items()}
        if not all(0 <= round(value, 6) <= 1 for given in by_member.values() for value in given.values()):
            raise PersonalityError("a rating in it is not a number from 0 to 1")
        return cls(str(record["rater"]), str(record["texts_hash"]), by_member)
