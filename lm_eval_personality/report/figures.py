"""A plot as files that a page can hold."""

import io
import textwrap
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ..display.plots import GREY, NARROW, WIDE, NoFigure
from ..files import printable
from .html import Source

_STYLE: Any = {
    "text.parse_math": False,  # a $ in a user's name is a $
    "svg.fonttype": "none",
    "svg.hashsalt": "lm-eval-personality",
    "pdf.fonttype": 42,
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.unicode_minus": False,  # as in the tables
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}


class Picture(NamedTuple):
    title: str
    svg: bytes
    pdf: bytes
    narrow: bytes = b""  # an SVG that is laid out for a phone

    def files(self, _source: Source) -> dict[str, bytes]:
        return {"svg": self.svg, "pdf": self.pdf}


def _files(draw: Callable[[], Any], width: float, kinds: Sequence[str], heading: str = "") -> list[bytes]:
    import matplotlib  # takes a second

    files = []
    with matplotlib.rc_context(_STYLE | {"figure.figsize": (width, 1)}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the SVG's text with its own fonts
        figure = draw()
        if lines := textwrap.wrap(printable(heading), 85, max_lines=3):
            figure.set_figheight(figure.get_figheight() + 0.1 + 0.15 * len(lines))
            figure.suptitle("\n".join(lines), fontsize=9, color=GREY)
        figure.get_layout_engine().execute(figure)
        for kind in kinds:
            stamp = "Date" if kind == "svg" else "CreationDate"
            with matplotlib.rc_context({"figure.constrained_layout.use": False}):
                figure.set_layout_engine(None)  # or each file would be drawn twice
                figure.savefig(buffer := io.BytesIO(), format=kind, metadata={stamp: None})
            files.append(buffer.getvalue())
    return files


def picture(title: str, draw: Callable[[], Any], source: Source | None = None) -> Picture | None:
    """With a `source` it is for a page: it says whose it is, and is drawn for a phone too."""
    try:
        wide = _files(draw, WIDE, ("svg", "pdf"), source.line if source else "")
    except NoFigure:
        return None
    return Picture(title, *wide, *(_files(draw, NARROW, ("svg",)) if source else ()))
