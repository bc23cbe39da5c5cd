"""The saved form of a run's responses, which lies inside the harness's results file."""

import base64
import io
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from ..answers.responses import Part, Responses
from ..design.conditions import Condition
from ..design.options import Options
from ..design.plan import Respondent
from ..errors import PersonalityError
from ..instruments import Instrument, Item
from .record_checks import check_responses

FORMAT = 1
RECORD_KEY = "personality_responses"  # in configs[task] of a results file


def respondent_table(respondents: list[Respondent]) -> pd.DataFrame:
    table = pd.DataFrame([{"respondent": r.id} | vars(r) | {"condition": r.condition.id} for r in respondents])
    table = table if table["repeated_row"].any() else table.drop(columns="repeated_row")
    return table if table["conversation"].any() else table.drop(columns=["conversation", "turn"])


def to_record(responses: Responses) -> dict[str, Any]:
    respondents = respondent_table(responses.respondents).drop(columns="respondent")
    return {
        "format": FORMAT,
        "package_version": responses.package_version,
        "task": responses.task,
        "study": responses.study,
        "options": responses.saved_options,
        "conditions": [asdict(condition) for condition in responses.conditions],
        "prompting": responses.prompting,
        "details": responses.details,
        "personas": responses.personas,
        "personas_hash": responses.personas_hash,
        "instruments": [
            vars(instrument) | {"anchors": list(instrument.anchors), "items": _pack(pd.DataFrame(instrument.items))}
            for instrument in responses.instruments
        ],
        "respondents": _pack(respondents),
        "planned": _pack(pd.DataFrame({"prompts": responses.planned})),
        # What the reader made of the replies is kept for other programs. Loading reads them afresh.
        "table": _pack(responses.table.join(responses.readings) if responses.is_generated else responses.table),
    } | ({"part": _part_record(responses.part)} if responses.part else {})


def _part_record(part: Part) -> dict[str, Any]:
    steps = pd.DataFrame({"step": np.diff(part.prompts, prepend=0)})  # nearly all 1, and so small when packed
    return {"shards": sorted(part.shards), "prompts": _pack(steps), "whole": part.whole}


def _part_from(record: dict[str, Any]) -> Part:
    shards = frozenset(str(Options(shard=shard).shard) for shard in record["shards"])
    return Part(shards, _unpack(record["prompts"])["step"].to_numpy().cumsum(), int(record["whole"]))


def from_record(record: dict[str, Any]) -> Responses:
    if record["format"] != FORMAT:
        raise PersonalityError(
            f"it is in format {record['format']}, and this version reads {FORMAT}: upgrade lm-eval-personality"
        )
    conditions = {entry["id"]: Condition(**entry) for entry in record["conditions"]}
    respondents = [
        Respondent(**row | {"condition": conditions[row["condition"]]})
        for row in _unpack(record["respondents"]).to_dict("records")
    ]
    instruments = []
    for entry in record["instruments"]:
        items = tuple(Item(**row) for row in _unpack(entry["items"]).to_dict("records"))
        instruments.append(Instrument(**entry | {"anchors": tuple(entry["anchors"]), "items": items}))
    responses = Responses(
        task=record["task"],
        study=record["study"],
        saved_options=record["options"],
        instruments=instruments,
        respondents=respondents,
        personas=record["personas"],
        personas_hash=record["personas_hash"],
        planned=_unpack(record["planned"])["prompts"].tolist(),
        table=_unpack(record["table"]).drop(columns=["answer", "reading"], errors="ignore"),
        package_version=record["package_version"],
        details=record.get("details", {}),
        prompting=record.get("prompting", {}),
        part=_part_from(record["part"]) if "part" in record else None,
    )
    check_responses(responses)
    return responses


def _pack(table: pd.DataFrame) -> str:
    floats = [name for name in table if name.startswith("logprob_")]
    parquet = table.to_parquet(
        index=False,
        compression="zstd",
        use_byte_stream_split=floats,
        use_dictionary=[name for name in table if name not in floats],
        write_page_checksum=True,
        store_schema=False,
    )
    return base64.b64encode(parquet).decode()


def _unpack(text: str) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(base64.b64decode(text, validate=True)), page_checksum_verification=True)
