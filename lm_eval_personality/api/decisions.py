"""Writing a comparison, a trend or a check in the format that is asked for."""

from pathlib import Path
from typing import Protocol

from ..files import check_writable, write_whole
from ..report.decision import END_MARK, Decision
from .pages import check_page_writable
from .result import PathName

HTML, MARKDOWN, JUNIT = "html", "markdown", "junit"
_BY_SUFFIX = {".md": MARKDOWN, ".markdown": MARKDOWN, ".xml": JUNIT}


class Decided(Protocol):
    def _decision(self) -> Decision: ...

    def _page(self) -> str: ...


def format_of(path: PathName) -> str:
    return _BY_SUFFIX.get(Path(path).suffix.lower(), HTML)


def check_output(path: Path, kind: str, *, force: bool) -> None:
    """What an earlier decision wrote may be replaced."""
    if kind == HTML:
        check_page_writable(path, force=force)
    else:
        check_writable(path, force=force or (path.is_file() and path.read_bytes().endswith(END_MARK.encode())))


def write_decision(found: Decided, path: PathName, kind: str | None = None, *, force: bool) -> Path:
    path, kind = Path(path).expanduser(), kind or format_of(path)
    check_output(path, kind, force=force)
    render = {HTML: found._page, MARKDOWN: found._decision().as_markdown, JUNIT: found._decision().as_junit}[kind]
    write_whole(path, render().encode(errors="replace"))
    return path
