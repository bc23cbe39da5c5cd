"""`rate`."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..api import rating
from ..api.pages import check_page_writable, write_report
from ..errors import PersonalityError
from ..rating.questions import Question
from ..rating.raters import Rater
from ..rating.sheets import MAX_RATERS
from ..report.tables import as_markdown
from ..runs.collection import open_runs, read_runs
from . import flags, judge_flags


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder", metavar="RUN_DIR_OR_LOGS", type=Path, help="a saved run or, with --character, a file of conversations"
    )
    add("--character", help="the traits on which to rate logs: a file, or built-in names")
    add("--output", type=Path, metavar="DIR", help="for logs, a folder for the ratings and the report")
    judge_flags.add_judge(parser)
    flags.add_model(parser, None)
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
    character: str | None,
    output: Path | None,
    judge: str | None,
    judge_args: str,
    rater: str | None,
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
    if sum(map(bool, (connect, judge, rater, nli_model, write_sheet, read_sheets))) > 1:
        raise PersonalityError("Choose one of --model, --judge, --rater, --nli-model, --write-sheet and --read-sheets.")
    if (raters or per_rater) and not write_sheet:
        raise PersonalityError("--raters and --per-rater go with --write-sheet.")

    def load(cache: Any) -> Rater:
        if connect:
            return rating.judge_rater(connect(cache), private=bool(character))
        if judge or rater or judge_args:
            return rating.rater_for(judge, rater, cache, judge_args, private=bool(character))
        return rating.nli_rater(nli_model, device)

    if character:
        if write_sheet or read_sheets or task:
            raise PersonalityError("Logs are rated by a model or a function. Sheets and --task are for a saved run.")
        return _rate_logs(folder, character, lambda: load(output), output)
    if output or folder.suffix.lower() == ".jsonl":
        raise PersonalityError("To rate logs, name the traits: --character FILE. A run's ratings are saved beside it.")
    collection = open_runs(folder)
    chosen = rating.of_task(collection, task)
    if write_sheet:
        print(_about(rating.write_sheets(chosen, write_sheet, people=raters, each=per_rater, force=force)))
        return None
    if rater and not all(run.study.is_scored_by_rater for run in chosen.runs):
        raise PersonalityError("--rater rates replies alone. Add --task personality_replies.")
    if read_sheets:
        name = rating.read_sheets(chosen, read_sheets, force=force)
    else:
        name = rating.rate_saved(chosen, load, force=force)
    for run in chosen.runs:
        if any(ratings.rater == name for ratings in run.ratings):
            findings = collection.rated(run).get(name) or collection.findings_of(run)
            print(f"\n## {run.model}, {run.task}, rated by {name}\n")
            tables = (run.findings.tables.get("texts"), *findings.tables.values())
            print(*(as_markdown(table) for table in tables if table is not None), *findings.warnings, sep="\n")
    return None


def _rate_logs(logs: Path, character: str, load: Callable[[], Rater], output: Path | None) -> None:
    if output:
        check_page_writable(output / "report.html", force=False)
    result = rating.rate_logs(logs, character, load, output)
    print(result)
    if output:
        print(f"\nReport: {write_report(read_runs(output).latest(), output / 'report.html')}")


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
