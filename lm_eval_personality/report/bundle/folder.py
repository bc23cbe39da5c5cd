"""Writing a submission's bundle into a folder."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ...errors import PersonalityError
from ...files import write_whole
from ...runs.collection import Collection

_LIST = "FILES.txt"
_MARK = "# The files of this lm-eval-personality bundle. A later bundle in this folder removes them."
_TYPESET = (".aux", ".bbl", ".blg", ".log", ".pdf")  # what LaTeX makes of a document, and a new bundle outdates


def check_bundle_folder(folder: Path, *, force: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise PersonalityError(f"{folder} is a file. Name a folder for the bundle.")
    if not force and folder.exists() and any(folder.iterdir()):
        raise PersonalityError(f"{folder} is not empty. Choose another folder, or pass --force to write into it.")


def _earlier_files(folder: Path) -> list[str]:
    """Those that an earlier bundle lists, as far as they lie inside the folder."""
    listing = folder / _LIST
    lines = listing.read_text(encoding="utf-8", errors="replace").splitlines() if listing.is_file() else []
    names = lines[1:] if lines[:1] == [_MARK] else []
    return [name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())]


def _record(folder: Path, names: Iterable[str]) -> None:
    write_whole(folder / _LIST, "\n".join([_MARK, *sorted(set(names)), ""]).encode())


def _remove(folder: Path, names: Iterable[str]) -> None:
    for name in (name for name in names if (folder / name).is_file()):
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # it is not empty
                (folder / parent).rmdir()


def write_bundle(collection: Collection, folder: Path, *, force: bool = False) -> Path:
    """Write the tables, figures, methods, BibTeX and data of these runs, and return the path of the README.

    With `force`, an earlier bundle's files are replaced or removed. Other files in the folder stay.
    """
    from .. import bundle  # its figures take a second to import

    check_bundle_folder(folder, force=force)
    files = dict(bundle.files(collection))  # all first, so that a failure leaves an earlier bundle whole
    earlier = _earlier_files(folder)
    _record(folder, [*earlier, *files])  # so that even an interruption leaves no file unlisted
    typeset = [document + suffix for document in bundle.DOCUMENTS for suffix in _TYPESET]
    _remove(folder, [*earlier, *typeset] if earlier else [])
    for name, content in files.items():
        write_whole(folder / name, content)
    _record(folder, files)
    return folder / "README.md"
