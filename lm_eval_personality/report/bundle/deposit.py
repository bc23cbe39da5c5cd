"""The data of every run, with a codebook."""

import json
import re
from collections.abc import Iterator

import pandas as pd

from ...design.personas import COLUMNS_KEY
from ...files import digest
from ...runs.export_tables import CODEBOOK, answer_table, key_table, rating_table, response_table
from .documents import File, csv_file, table_files
from .runs import BundledRun, may_be_borrowed


def _responses(run: BundledRun) -> pd.DataFrame:
    table = response_table(run.run, run.id)
    if run.withholds_texts:
        return table.drop(columns="text")
    if run.responses.is_generated:
        conditions = [run.responses.respondents[row].condition for row in run.responses.table["respondent"]]
        table["text"] = list(map(run.shown, table["text"], conditions))
    return table


def _conditions(run: BundledRun) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "condition": condition.id,
            "method": condition.method,
            "levels": json.dumps(condition.levels),
            "role": condition.role,
            "description": "" if may_be_borrowed(condition) else condition.text,
            "description_hash": digest(condition.text),
        }
        for condition in run.responses.conditions
    )


def _tables(run: BundledRun) -> Iterator[tuple[str, pd.DataFrame]]:
    facts, personas = run.run.facts, run.responses.personas
    if run.withholds_portraits:
        facts.pop("example prompt", None)
    yield "settings", pd.DataFrame({"setting": list(facts), "value": list(facts.values())})
    yield "responses", _responses(run)
    yield "conditions", _conditions(run)
    if any(personas):
        yield "personas", pd.DataFrame({"persona": range(1, len(personas) + 1), "description": personas})
    if run.run.ratings and len(ratings := rating_table(run.run, run.id)):
        # A panel's members are numbered, since their names may be people's.
        numbers = ratings.groupby("panel")["rater"].transform(lambda names: names.factorize()[0] + 1)
        yield "ratings", ratings.drop(columns=["text", "neutral_text"]).assign(rater=numbers)
    yield "keys", pd.concat(map(key_table, run.responses.instruments))
    for number, answers in enumerate(run.responses.answers if run.run.study.has_answers else [], 1):
        yield f"answers_{number}", answer_table(answers, run.responses).table


def files(runs: list[BundledRun]) -> Iterator[File]:
    index = pd.DataFrame(
        {"run": run.id, "model": run.model, "task": run.title, "prompts": run.responses.prompt_count}
        | {"is_partial": run.responses.is_partial, "texts_withheld": run.withholds_texts}
        for run in runs
    )
    yield csv_file("data/runs", index)
    meanings = {("runs.csv", column): (CODEBOOK["any"] | CODEBOOK["runs"])[column] for column in index}
    for run in runs:
        stand_ins = {item.scale + end: "SCALE" for item in run.responses.items for end in ("", "_score")}
        stand_ins |= {item.id: "ITEM" for item in run.responses.items}
        otherwise = CODEBOOK["persona_column"] if COLUMNS_KEY in run.responses.details else ""
        for name, table in _tables(run):
            yield csv_file(f"data/{run.id}/{name}", table)
            kind = re.sub(r"_\d+$", "_N", name)
            for column in (re.sub(r"^logprob_\d+$", "logprob_N", column) for column in table):
                shown = stand_ins.get(column, column) if kind == "answers_N" else column
                meanings[f"{kind}.csv", shown] = (CODEBOOK["any"] | CODEBOOK[kind]).get(shown, otherwise)
    rows = [(*key, meaning) for key, meaning in sorted(meanings.items(), key=lambda entry: entry[0][0])]
    about = "Codebook. An empty cell is a value that is missing or does not apply; nothing is imputed."
    yield from table_files("data/codebook", pd.DataFrame(rows, columns=["file", "column", "meaning"]), about)
