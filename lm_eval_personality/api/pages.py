"""Writing a page, such as the report."""

from pathlib import Path

from ..files import check_writable, write_whole
from ..report import page
from ..report.html import HTML_MARK
from ..runs.collection import Collection


def check_page_writable(output: Path, *, force: bool) -> None:
    check_writable(output, force=force, ours=HTML_MARK.encode())


def write_page(output: Path, text: str, *, force: bool) -> Path:
    output = output.expanduser()
    check_page_writable(output, force=force)
    write_whole(output, text.encode(errors="replace"))
    return output


def write_report(collection: Collection, output: Path, *, force: bool = False) -> Path:
    check_page_writable(output.expanduser(), force=force)
    return write_page(output, page.render(collection), force=force)
