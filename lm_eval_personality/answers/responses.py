"""What a model gave in one task, untouched, and the answers that are worked out from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import __version__
from ..design.conditions import Condition
from ..design.options import Options
from ..design.plan import Plan, Respondent, originals
from ..design.shards import shards_missing_from
from ..files import digest
from ..instruments import Instrument, Item
from .origin import Origin
from .replies import read_replies
from .table import ARGMAX, CENTRED, LEAST_MASS, Answers

Response = tuple[Sequence[float] | str, str]  # log-probabilities by answer value, or a reply; and why it ended
_CHOSEN = "score_is_chosen"  # among the details


def logprob_columns(points: int) -> list[str]:
    return [f"logprob_{value}" for value in range(1, points + 1)]


class Part(NamedTuple):
    """How much of its design a run holds."""

    shards: frozenset[str]
    prompts: NDArray[np.intp]  # by their numbers in the whole design
    whole: int  # how many that has


@dataclass(frozen=True)
class Responses:
    """`table` has a row for each item that a respondent was asked, with the indices `respondent` and `item`.

    Scored prompts add `logprob_1`, ... by answer value, whatever its label or place. Generated ones add `text`, and
    `finish` where the back end says why a reply ended. An item asked in a list has the whole reply, its `number` in the
    list, and the list's `length`.
    """

    task: str
    study: str
    saved_options: dict[str, Any]
    instruments: list[Instrument]
    respondents: list[Respondent]
    personas: list[str]  # empty texts where they are a third party's
    personas_hash: str
    planned: list[int]  # how often each item is asked in the whole design
    table: pd.DataFrame
    package_version: str = __version__
    prompting: dict[str, str] = field(default_factory=dict)  # the model's and template's facts, and a prompt as sent
    details: dict[str, Any] = field(default_factory=dict)  # those of its plan
    judged: dict[int, int] = field(default_factory=dict)  # by row, a judge's answer for a reply that was not read
    origin: Origin = field(default_factory=Origin)  # not saved, since a run may be moved
    is_excerpt: bool = False  # one condition of a larger run
    part: Part | None = None  # None for a run that was made whole
    default_score: str = ARGMAX  # not saved. That of `answers`, unless the user chose one

    def __post_init__(self) -> None:
        # Earlier releases saved their default score as if the user had chosen it.
        if self.saved_options.get("score") == ARGMAX and _CHOSEN not in self.details:
            object.__setattr__(self, "saved_options", {k: v for k, v in self.saved_options.items() if k != "score"})

    @classmethod
    def of(cls, plan: Plan, given: dict[int, Response]) -> Self:
        """`given` holds the response to each prompt that was asked, by the prompt's index."""
        indices = sorted(given)  # several processes return their prompts interleaved
        numbers, shards = plan.prompt_numbers[indices], frozenset(filter(None, [plan.options.shard]))
        if plan.options.items_per_prompt:
            rows = [
                (row, column, number, len(columns), index)
                for index, (row, columns) in zip(indices, map(plan.places, indices), strict=True)
                for number, column in enumerate(columns, 1)
            ]
            table = pd.DataFrame(sorted(rows), columns=["respondent", "item", "number", "length", "prompt"])
            indices, table = table.pop("prompt").tolist(), table.astype(np.int32)
        else:
            table = pd.DataFrame(plan.cells[numbers].astype(np.int32), columns=["respondent", "item"])
        values, finishes = ([given[index][part] for index in indices] for part in (0, 1))
        if plan.options.answer == "generate":
            table["text"] = pd.Series(values, dtype=str)
        else:
            points = max(instrument.points for instrument in plan.instruments)
            padded = [(*logprobs, *[np.nan] * (points - len(logprobs))) for logprobs in values]
            table[logprob_columns(points)] = np.array(padded, dtype=np.float32).reshape(-1, points)
        if any(finishes):
            table["finish"] = pd.Series(finishes, dtype=str)
        return cls(
            task=plan.task,
            study=plan.study.name,
            saved_options={name: value for name, value in plan.saved_options.items() if name != "shard"},
            instruments=[_without_borrowed_text(instrument) for instrument in plan.instruments],
            respondents=plan.respondents,
            personas=[""] * len(plan.personas) if plan.borrows_personas else plan.personas,
            personas_hash=digest(repr(plan.personas)),
            planned=plan.asked.sum(axis=0).tolist(),
            table=plan.with_repeats(table),
            details=plan.details | ({_CHOSEN: True} if plan.options.score else {}),
            part=Part(shards, numbers, plan.whole_count) if len(numbers) < plan.whole_count else None,
        )

    @cached_property
    def options(self) -> Options:
        return Options(**self.saved_options)

    @cached_property
    def items(self) -> list[Item]:
        return [item for instrument in self.instruments for item in instrument.items]

    @cached_property
    def conditions(self) -> list[Condition]:
        return list({respondent.condition.id: respondent.condition for respondent in self.respondents}.values())

    @property
    def is_partial(self) -> bool:
        return len(self.table) < sum(self.planned)

    @property
    def missing_shards(self) -> list[str]:
        return shards_missing_from(self.part.shards) if self.part and self.is_partial else []

    @property
    def is_quick(self) -> bool:
        return self.options.size == "quick"

    @property
    def is_generated(self) -> bool:
        return self.options.answer == "generate"

    @property
    def prompt_count(self) -> int:
        table = self.table[self.table["number"] == 1] if "number" in self.table else self.table
        rows, columns = originals(self.respondents, self.instruments)
        return len(np.unique(rows[table["respondent"]] * len(columns) + columns[table["item"]]))

    @cached_property
    def readings(self) -> pd.DataFrame:
        """For each generated row, its `answer` (NaN if none) and its `reading`: how it was found, or why it was not."""
        return read_replies(self.table, self.respondents, self.instruments, self.judged)

    @property
    def _is_hosted(self) -> bool:
        """A chat server lists a few tokens. Where the options are next to nothing among them, it gave no answer."""
        return "served model" in self.prompting or "some options bounded" in set(self.table.get("finish", ()))

    @cached_property
    def answers(self) -> list[Answers]:
        """One respondents x items view for each instrument, by the papers' method unless the user chose a score."""
        shape, places = (len(self.respondents), len(self.items)), (self.table["respondent"], self.table["item"])
        given = self.readings[["answer"]] if self.is_generated else self.table.filter(like="logprob_")
        cells, asked = np.full((*shape, given.shape[1]), np.nan), np.zeros(shape, dtype=bool)
        cells[places], asked[places] = given.to_numpy(float), True
        views, first = [], 0
        for instrument in self.instruments:
            own = slice(first, first := first + len(instrument.items))
            if self.is_generated:
                view = replace(Answers.from_values(instrument, self.respondents, cells[:, own, 0]), asked=asked[:, own])
            else:
                logprobs = cells[:, own, : instrument.points]
                view = Answers.from_logprobs(instrument, self.respondents, logprobs, asked[:, own])
                view = view.without(view.mass < LEAST_MASS) if self._is_hosted else view
            views.append(view.scored_by(self.options.score or self.default_score))
        return views

    def scored_by(self, score: str) -> Self:
        """As if the user had chosen this score."""
        options = self.saved_options | {"score": score}
        return replace(self, saved_options=options, details=self.details | {_CHOSEN: True})

    @cached_property
    def leading(self) -> Self:
        """Under the score that pages, verdicts and comparisons lead with."""
        if self.options.score or self.default_score == CENTRED:
            return self
        found = replace(self, default_score=CENTRED)
        if self.is_generated:
            vars(found)["readings"] = self.readings  # which are slow to make, and the same
        return found

    def under(self, condition: str) -> Self:
        """The responses of one condition, as if no other had been run."""
        kept = [k for k, respondent in enumerate(self.respondents) if respondent.condition.id == condition]
        rows = np.flatnonzero(self.table["respondent"].isin(kept))
        table = self.table.iloc[rows].reset_index(drop=True)
        table["respondent"] = np.searchsorted(kept, table["respondent"])
        return replace(
            self,
            respondents=[self.respondents[k] for k in kept],
            planned=[len(kept)] * len(self.items)
            if self.is_partial
            else np.bincount(table["item"], minlength=len(self.items)).tolist(),
            table=table,
            is_excerpt=True,
            judged={new: self.judged[old] for new, old in enumerate(rows.tolist()) if old in self.judged},
        )


def _without_borrowed_text(instrument: Instrument) -> Instrument:
    if not instrument.third_party:
        return instrument
    return replace(instrument, items=tuple(replace(item, text="", options=()) for item in instrument.items))
