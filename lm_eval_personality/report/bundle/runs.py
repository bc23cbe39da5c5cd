"""A run as a bundle holds it: under a plain name, and without text that may be a third party's."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ...design.conditions import Condition
from ...design.portraits import DEFAULT_FILE, read_portraits
from ...display import shared
from ...display.declarations import RunView
from ...rating.texts import masked
from ...runs.collection import Collection
from ...runs.run import Run
from ...studies import Responses
from ..scores import view_of


def plain_name(text: str) -> str:
    """What any file system and LaTeX take as a name. It may be empty, and two texts may share one."""
    ascii_only = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", ascii_only))[:40].strip("_")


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

    @cached_property
    def view(self) -> RunView:
        """For print. A next step is advice to the author, and names the author's folders."""
        view = view_of(self.run, self.collection)
        withheld = shared.QUOTING * (self.withholds_texts or self.withholds_portraits)
        tables = {n: t.drop(columns="next_step", errors="ignore") for n, t in view.tables.items() if n not in withheld}
        quote = (lambda *_: "") if self.withholds_texts else self.shown
        return replace(view, findings=replace(view.findings, tables=tables), quote=quote)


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
