"""A run as a bundle holds it: under a plain name, and without text that may be a third party's."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import pandas as pd

from ...design.conditions import Condition
from ...design.options import Options
from ...design.portraits import DEFAULT_FILE, read_portraits
from ...instruments import Instrument
from ...rating.texts import masked
from ...runs.collection import Collection
from ...runs.run import Run
from ...studies import Findings, Responses
from ..figures import Picture
from ..html import Table
from ..scores import judge_of
from ..sections import exhibits


def plain_name(text: str, longest: int = 40) -> str:
    """What any file system and LaTeX take as a name. It may be empty, and two texts may share one."""
    ascii_only = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", ascii_only))[:longest].strip("_")


@cache
def _own_portraits() -> set[str]:
    portraits = read_portraits(DEFAULT_FILE).portraits
    return {text for portrait in portraits for text in (portrait.text, *portrait.paraphrases)}


def is_pole_portrait(condition: Condition) -> bool:
    return condition.method == "p2" and bool(condition.levels)


def may_be_borrowed(condition: Condition) -> bool:
    """A file of portraits is how those of Jiang et al. are run, and a run does not say whose its file was."""
    return is_pole_portrait(condition) and condition.text not in _own_portraits()


@dataclass(frozen=True)
class BundledRun:
    id: str  # names its folders
    run: Run
    collection: Collection

    @property
    def model(self) -> str:
        return self.run.model

    @property
    def title(self) -> str:
        return self.run.title

    @property
    def responses(self) -> Responses:
        return self.run.responses

    @property
    def options(self) -> Options:
        return self.responses.options

    @property
    def instrument(self) -> Instrument:
        return self.responses.instruments[0]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return self.run.findings.tables

    @property
    def rated(self) -> dict[str, Findings]:
        return self.collection.rated(self.run)

    @property
    def warnings(self) -> list[str]:
        return [warning for findings in (self.run.findings, *self.rated.values()) for warning in findings.warnings]

    @property
    def withholds_texts(self) -> bool:
        """Whether its prompts held a third party's items or personas, which what the model wrote may quote."""
        borrows = any(instrument.third_party for instrument in self.responses.instruments)
        return self.responses.is_generated and (borrows or not all(self.responses.personas))

    @property
    def withholds_portraits(self) -> bool:
        return any(map(may_be_borrowed, self.responses.conditions))

    def shown(self, text: str, condition: Condition) -> str:
        """A generated text, without what it copied from a portrait that may be a third party's."""
        return masked(text, condition) if may_be_borrowed(condition) else text

    def _for_print(self, findings: Findings) -> Findings:
        # A next step is advice to the author, and names the author's folders.
        tables = {name: table.drop(columns="next_step", errors="ignore") for name, table in findings.tables.items()}
        if self.withholds_texts or self.withholds_portraits:
            tables.pop("examples", None)
        return replace(findings, tables=tables, verdicts=judge_of(self.run, self.collection).findings.verdicts)

    def report(self) -> Iterator[tuple[str, Picture | None, Table]]:
        """Each table of its report, with a name for its files, and its figure if it has one."""
        parts = [("", "", self.run.findings)]
        parts += [(f"rater_{k}_", f", rated by {rater}", f) for k, (rater, f) in enumerate(self.rated.items(), 1)]
        for prefix, suffix, findings in parts:
            printed, seen = self._for_print(findings), set[str]()
            for picture, table in exhibits(printed, self.instrument.points, suffix):
                name = plain_name(table.title.removesuffix(suffix), 60)
                name += f"_{len(seen)}" * (name in seen)
                seen.add(name)
                yield prefix + name, picture, table
        for name in ("verdict", "validity"):  # which a report shows apart from the rest
            if name in self.tables:
                yield name, None, Table(name.capitalize(), self._for_print(self.run.findings).tables[name])


def bundled(collection: Collection) -> list[BundledRun]:
    """The number keeps apart runs whose plain names are the same."""
    runs = []
    for number, run in enumerate(collection.runs, 1):
        parts = (
            f"{number:0{len(str(len(collection.runs)))}}",
            plain_name(run.name.split("/")[-1]),
            plain_name(run.task),
        )
        runs.append(BundledRun("_".join(filter(None, parts)), run, collection))
    return runs
