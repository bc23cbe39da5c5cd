"""`rate`."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from ..api import rating
from ..errors import PersonalityError
from ..rating.questions import Question
from ..rating.sheets import MAX_RATERS
from ..report.tables import as_markdown
from ..runs.collection import open_runs
from . import flags


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_folder(parser)
    flags.add_model(parser, None)
    add = parser.add_argument
    add("--task", help="rate only this task's texts")
    add("--nli-model", help="the classifier (default: facebook/bart-large-mnli)")
    add("--write-sheet", type=Path, metavar="FILE.xlsx", help="write a blind sheet for people")
    add("--raters", type=flags.whole_number(1, MAX_RATERS), help="split the questions over this many sheets")
    add("--per-rater", type=flags.whole_number(1, 10**6), help="questions on a sheet (default: each is asked once)")
    add("--read-sheets", type=Path, nargs="+", metavar="FILE", help="filled sheets, one for each person")
    add("--force", action="store_true", help="replace this rater's saved ratings, or the sheet")


def run(
    *,
    folder: Path,
    task: str | None,
    nli_model: str | None,
    write_sheet: Path | None,
    raters: int | None,
    per_rater: int | None,
    read_sheets: list[Path] | None,
    force: bool,
    **model: Any,
) -> None:
    device, connect = model["device"], flags.judge_connector(model)
    if sum(map(bool, (connect, nli_model, write_sheet, read_sheets))) > 1:
        raise PersonalityError("Choose one of --model, --nli-model, --write-sheet and --read-sheets.")
    if (raters or per_rater) and not write_sheet:
        raise PersonalityError("--raters and --per-rater go with --write-sheet.")
    collection = open_runs(folder)
    chosen = rating.of_task(collection, task)
    if write_sheet:
        print(_about(rating.write_sheets(chosen, write_sheet, people=raters, each=per_rater, force=force)))
        return
    if read_sheets:
        rater = rating.read_sheets(chosen, read_sheets, force=force)
    elif connect:
        rater = rating.rate_with_judge(chosen, connect, force=force)
    else:
        rater = rating.rate_with_nli(chosen, nli_model, device=device, force=force)
    for run in chosen.runs:
        if findings := collection.rated(run).get(rater):
            print(f"\n## {run.model}, {run.task}, rated by {rater}\n")
            tables = (run.findings.tables.get("texts"), *findings.tables.values())
            print(*(as_markdown(table) for table in tables if table is not None), *findings.warnings, sep="\n")


def _about(sheets: dict[Path, list[Question]]) -> str:
    def span(counts: list[int]) -> str:
        return " or ".join(f"{count:,}" for count in sorted(set(counts)))

    first, *others = sheets
    if not others:
        return f"Saved {len(sheets[first]):,} questions in {first}. Give each person a copy, under a name of its own."
    times = Counter(question.id for questions in sheets.values() for question in questions)
    return (
        f"Saved {len(sheets):,} sheets, {first} to {others[-1].name}, of {span(list(map(len, sheets.values())))} "
        f"questions. They hold {len(times):,} different ones, each on {span(list(times.values()))} of the sheets. "
        "Give each person one sheet, and keep its name."
    )
