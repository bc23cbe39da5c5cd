"""Tables, figures and templates as files."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from ... import __version__
from ...runs.table_files import as_csv
from ..figures import Picture
from ..tables import for_reading, markdown_text
from . import latex

File = tuple[str, bytes]  # a path in the bundle, and the content


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def csv_file(path: str, data: pd.DataFrame) -> File:
    return f"{path}.csv", encoded(as_csv(data))


def table_files(path: str, data: pd.DataFrame, caption: str, cells: pd.DataFrame | None = None) -> Iterator[File]:
    """The CSV is unrounded. `cells` is what LaTeX shows, where that is not the report's view of `data`."""
    yield csv_file(path, data)
    yield f"{path}.tex", encoded(latex.table(for_reading(data) if cells is None else cells, caption, path))


def picture_files(path: str, picture: Picture, caption: str, data: pd.DataFrame | None = None) -> Iterator[File]:
    yield f"{path}.pdf", picture.pdf
    yield f"{path}.svg", picture.svg
    yield f"{path}.tex", encoded(latex.figure(f"{path}.pdf", caption, path))
    if data is not None:
        yield csv_file(path, data)


def fill(template: str, **values: Any) -> bytes:
    """A template marks its values by << >> and its statements by <% %>, as LaTeX has uses for braces."""
    environment = Environment(
        "<%", "%>", "<<", ">>", "<#", "#>",
        loader=PackageLoader(__package__),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )  # fmt: skip
    environment.filters |= {"tex": latex.paragraph, "md": markdown_text}
    return encoded(environment.get_template(template).render(version=__version__, macro=latex.UNICODE_MACRO, **values))
