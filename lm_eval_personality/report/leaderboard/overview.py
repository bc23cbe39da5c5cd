"""The table of models: each one's verdicts, and its standing on the three criteria."""

import math
from typing import Any, NamedTuple

import pandas as pd
from more_itertools import map_reduce

from ...analysis.findings import with_interval
from ...analysis.verdict import INTERPRETABLE, NO_SIGNAL
from ...runs.run import Run
from ..html import Table
from ..names import counted, instrument_of
from ..scores import deciding_verdicts, lead_among
from ..sentences import by_verdict
from .boards import Board, in_a_line
from .standings import CRITERIA, Standing

VERDICTS = ("Verdicts", "Can each trait's score be trusted? Only an interpretable one has passed every check.")


class Entry(NamedTuple):
    run: Run
    standing: Standing
    rank: int | None
    place: str
    board: str  # its id

    @property
    def value(self) -> float:
        """What the page sorts by: the traits passed, and between equals the tiebreak."""
        passed, tiebreak = self.standing[:2]
        return passed + (0 if math.isnan(tiebreak) else math.atan(tiebreak) / math.pi) if self.rank else math.nan


class Model(NamedTuple):
    model: str
    name: str
    setup: str  # what tells it from its namesakes
    traits: dict[str, str]  # each one's verdict
    source: str
    entries: list[Entry | None]  # for each criterion

    @property
    def verdicts(self) -> dict[str, str]:
        return by_verdict(self.traits)

    @property
    def trusted(self) -> float:
        """The number of interpretable traits. Between equals, having a signal counts."""
        given = list(self.traits.values())
        return given.count(INTERPRETABLE) + 0.5 * any(verdict != NO_SIGNAL for verdict in given)


def _entry(model: str, boards: list[Board]) -> Entry | None:
    """Of the model's largest run."""
    own = [(row, board) for board in boards for row in board.rows if row.run.model == model]
    if not own:
        return None
    row, board = max(own, key=lambda found: found[0].run.responses.prompt_count)
    assert row.standing is not None
    rivals, design = (
        sum(bool(other.rank) for other in board.rows),
        "quick design" if row.run.responses.is_quick else "design",
    )
    place = f"rank {row.rank} of {rivals} in its {design}" if rivals > 1 else f"the only one ranked in its {design}"
    return Entry(row.run, row.standing, row.rank, place if row.rank else "unranked", board.id)


def models_of(runs: list[Run], boards: dict[str, list[Board]]) -> list[Model]:
    """`boards` holds each criterion's, by its title. Those that have shown most come first."""
    models = []
    for model, own in map_reduce(runs, lambda run: run.model).items():
        lead, name = lead_among(own), own[0].name
        traits = {verdict.scale: verdict.verdict for verdict in deciding_verdicts(lead)} if lead else {}
        source = f"on {instrument_of(lead)}" if lead else "no inventory was run"
        entries = [_entry(model, boards.get(criterion.title, [])) for criterion in CRITERIA]
        models.append(Model(model, name, model.removeprefix(name).strip()[1:-1], traits, source, entries))
    return sorted(models, key=lambda model: (-sum(e.standing.passed for e in model.entries if e), -model.trusted))


def lead_of(models: list[Model]) -> str:
    found = []
    for place, criterion in enumerate(CRITERIA):
        if passed := [entry.standing.passed > 0 for model in models if (entry := model.entries[place])]:
            found.append(f"{sum(passed)} of {len(passed)} on {criterion.title.lower()}")
    blank = sum(set(model.traits.values()) == {NO_SIGNAL} for model in models)
    said = f"Of {counted(len(models), 'model')}, {blank} gave answers that do not follow the items."
    return said + f" Of those tested, these pass with at least one trait: {', '.join(found)}." * bool(found)


def as_numbers(models: list[Model]) -> Table:
    rows = []
    for model in models:
        row: dict[str, Any] = {"model": model.model, "verdicts": in_a_line(model.verdicts)}
        for criterion, entry in zip(CRITERIA, model.entries, strict=True):
            if entry:
                row |= {criterion.passed: entry.standing.passed, f"{criterion.title.lower()}_rank": entry.rank}
                row[f"{criterion.title.lower()}_prompts"] = entry.run.responses.prompt_count
                for name, estimate in entry.run.findings.rankable.items():
                    row |= with_interval(name, estimate)
        rows.append(row)
    return Table("Models", pd.DataFrame(rows))


def as_texts(models: list[Model]) -> pd.DataFrame:
    def text(entry: Entry | None) -> str:
        return (
            "; ".join(filter(None, (entry.standing.headline, entry.standing.figures, entry.place)))
            if entry
            else "not run"
        )

    return pd.DataFrame(
        {"Model": model.model, VERDICTS[0]: in_a_line(model.verdicts)}
        | {criterion.title: text(entry) for criterion, entry in zip(CRITERIA, model.entries, strict=True)}
        for model in models
    )
