"""What the pages share: the autoescaping templates, and tables that can be saved."""

import base64
import hashlib
import re
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from .. import __version__
from ..files import printable, snake_case
from ..phrasing import spaced
from ..runs.table_files import as_csv
from .names import file_stem, heading
from .tables import as_markdown, for_reading, markdown_text

HTML_MARK = "<!DOCTYPE html><!-- lm-eval-personality -->"
_REMARKS = ("notes", "undefined", "why", "reasons", "next_step", "not_checked", "flag", "doubt")
_FEW_COLUMNS = 5  # beside which a remark has room for a column of its own


def data_uri(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


class Source(NamedTuple):
    """Whose a table or a figure is, so that a saved one still says so."""

    model: str = ""
    task: str = ""
    score: str = ""  # its name

    @property
    def line(self) -> str:
        return ", ".join(filter(None, self))

    def file_name(self, title: str, suffix: str) -> str:
        return f"{file_stem(self.model, snake_case(self.task)[:60], title)[:200]}.{suffix}"


class Row(NamedTuple):
    cells: list[str]
    remarks: list[tuple[str, str]]  # each with its column, on a line beneath the cells


@dataclass(frozen=True)
class Table:
    title: str
    data: pd.DataFrame
    about: str = ""
    is_main: bool = False  # shown without being asked for

    def laid_out(self) -> tuple[list[str], list[Row]]:
        cells = for_reading(self.data)
        remarks = [name for name in cells if name in _REMARKS and len(cells.columns) > _FEW_COLUMNS]
        columns = [name for name in cells if name not in remarks]
        return columns, [
            Row([row[name] for name in columns], [(name, row[name]) for name in remarks if row[name]])
            for row in cells.to_dict("records")
        ]

    def downloads(self, source: Source) -> list[tuple[str, str, str]]:
        """Each format's name, file name and content."""
        whose = {f"{name}_name": text for name, text in source._asdict().items() if text}
        title = markdown_text(self.title + f" ({source.line})" * bool(source.line))
        formats = (
            ("CSV", "csv", "text/csv", as_csv(self.data.assign(**whose))),
            ("Markdown", "md", "text/markdown", f"{title}\n\n{as_markdown(self.data)}"),
        )
        return [
            (name, source.file_name(self.title, suffix), data_uri(text.encode(errors="replace"), media))
            for name, suffix, media, text in formats
        ]


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"heading": heading, "spaced": spaced, "words_and_spaces": re.compile(r"\S+|\s+").findall}
    return environment


def fragment(template: str, **values: Any) -> str:
    return printable(_environment().get_template(template).render(version=__version__, **values))


def fill(template: str, **values: Any) -> str:
    """A whole page, with the mark by which a later one may replace it. No script but its own may run."""
    script = fragment("page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return HTML_MARK + fragment(template, script=script, script_digest=digest, **values)
