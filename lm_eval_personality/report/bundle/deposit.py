"""The data of every run, with a codebook."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime

import pandas as pd

from ...answers.table import Answers
from ...design.personas import COLUMNS_KEY
from ...files import digest, packaged_yaml
from ...rating.questions import questions_of
from ...runs.export_tables import key_table, response_table
from ...runs.record import respondent_table
from .documents import File, csv_file, table_files
from .runs import BundledRun, may_be_borrowed


def settings(run: BundledRun) -> dict[str, str]:
    """All that is saved of how the model was loaded and asked."""
    saved, responses = run.run, run.responses
    facts = {"model": saved.name, "task": saved.task, **saved.setup, **responses.prompting}
    if run.withholds_portraits:
        facts.pop("example prompt", None)
    facts["options"] = json.dumps(responses.saved_options, ensure_ascii=False)
    facts["generation"] = json.dumps(saved.sampling, ensure_ascii=False) if saved.sampling else ""
    facts |= {"design hash": saved.design, "personas hash": responses.personas_hash}
    facts |= {f"{name} version": version for name, version in saved.versions.items()}
    facts["date"] = f"{datetime.fromtimestamp(saved.date, UTC):%Y-%m-%d}" if saved.date else ""
    return {name: value for name, value in facts.items() if value}


def _responses(run: BundledRun) -> pd.DataFrame:
    table = response_table(run.run, run.id)
    if run.withholds_texts:
        return table.drop(columns="text")
    if run.responses.is_generated:
        conditions = [run.responses.respondents[row].condition for row in run.responses.table["respondent"]]
        table["text"] = list(map(run.shown, table["text"], conditions))
    return table


def _answers(answers: Answers) -> pd.DataFrame:
    values = pd.DataFrame({item.id: answers.values[:, k] for k, item in enumerate(answers.instrument.items)})
    return pd.concat([respondent_table(answers.respondents), values], axis=1)[answers.asked.any(axis=1)]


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


def _ratings(run: BundledRun) -> pd.DataFrame:
    """The members of a panel are numbered, since their names may be people's."""
    responses, questions = run.responses, questions_of(run.responses)
    return pd.DataFrame(
        {
            "rater": ratings.rater,
            "member": member,
            "respondent": responses.respondents[responses.table["respondent"].iat[question.row]].id,
            "item": responses.items[responses.table["item"].iat[question.row]].id,
            "trait": question.trait,
            "question": question.kind,
            "rating": given[question.id],
        }
        for ratings in run.run.ratings
        for member, given in enumerate(ratings.by_member.values(), 1)
        for question in questions
        if question.id in given
    )


def _tables(run: BundledRun) -> Iterator[tuple[str, pd.DataFrame]]:
    facts, personas = settings(run), run.responses.personas
    yield "settings", pd.DataFrame({"setting": list(facts), "value": list(facts.values())})
    yield "responses", _responses(run)
    yield "conditions", _conditions(run)
    if any(personas):
        yield "personas", pd.DataFrame({"persona": range(1, len(personas) + 1), "description": personas})
    if run.run.ratings:
        yield "ratings", _ratings(run)
    yield "keys", pd.concat(map(key_table, run.responses.instruments))
    for number, answers in enumerate(run.responses.answers if run.run.study.has_answers else [], 1):
        yield f"answers_{number}", _answers(answers)


def files(runs: list[BundledRun]) -> Iterator[File]:
    meanings, described = packaged_yaml(__file__, "codebook.yaml"), dict[tuple[str, str], str]()

    def describe(name: str, columns: list[str]) -> None:
        kind = re.sub(r"_\d+$", "_N", name)
        for column in (re.sub(r"^logprob_\d+$", "logprob_N", column) for column in columns):
            described[f"{kind}.csv", column] = (meanings["any"] | meanings[kind]).get(column, "")

    index = pd.DataFrame(
        {"run": run.id, "model": run.model, "task": run.title, "prompts": run.responses.prompt_count}
        | {"is_partial": run.responses.is_partial, "texts_withheld": run.withholds_texts}
        for run in runs
    )
    yield csv_file("data/runs", index)
    describe("runs", list(index))
    for run in runs:
        items = {item.id for item in run.responses.items}
        for name, table in _tables(run):
            yield csv_file(f"data/{run.id}/{name}", table)
            describe(name, ["ITEM" if name.startswith("answers") and c in items else c for c in table])
            if name == "responses" and (own := len(run.responses.details.get(COLUMNS_KEY, {}))):
                described |= {("responses.csv", column): meanings["persona_column"] for column in table.columns[-own:]}
    rows = [(*key, meaning) for key, meaning in sorted(described.items(), key=lambda entry: entry[0][0])]
    about = "Codebook. An empty cell is a value that is missing or does not apply; nothing is imputed."
    yield from table_files("data/codebook", pd.DataFrame(rows, columns=["file", "column", "meaning"]), about)
