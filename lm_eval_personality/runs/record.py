"""The saved form of a run's responses, which lies inside the harness's results file."""

import base64
import io
from typing import Annotated, Any

import numpy as np
import pandas as pd
from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer, PlainValidator, TypeAdapter

from ..answers.responses import Part, Responses, logprob_columns
from ..design.conditions import Condition
from ..design.options import Options
from ..design.plan import Respondent
from ..errors import PersonalityError
from ..files.saved import Saved
from ..instruments import Instrument

RECORD_KEY = "personality_responses"  # in configs[task] of a results file
_RESPONDENTS = TypeAdapter(list[Respondent])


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


def _known_options(saved: dict[str, Any]) -> dict[str, Any]:
    known = {name: value for name, value in saved.items() if name in Options.model_fields}
    Options(**known)
    return known


def _item_table(instrument: Instrument) -> pd.DataFrame:
    """Items' own options are saved only where there are any."""
    table = pd.DataFrame(instrument.items)
    return table if any(table["options"]) else table.drop(columns="options")


_Table = Annotated[pd.DataFrame, PlainValidator(_unpack), PlainSerializer(_pack)]
_Instrument = Annotated[
    Instrument,
    BeforeValidator(lambda saved: saved | {"items": _unpack(saved["items"]).to_dict("records")}),
    PlainSerializer(lambda own: vars(own) | {"anchors": list(own.anchors), "items": _pack(_item_table(own))}),
]


class _Part(BaseModel):
    shards: list[Annotated[str, BeforeValidator(lambda shard: Options(shard=shard).shard)]]
    prompts: _Table  # the `step` from each one's number to the next: nearly all 1, and so small when packed
    whole: int


class Record(Saved, frozen=True):
    package_version: str
    task: str
    study: str
    options: Annotated[dict[str, Any], BeforeValidator(_known_options)]
    conditions: list[Condition]
    prompting: dict[str, Any] = Field(default_factory=dict)
    details: dict[str, Any] = Field(default_factory=dict)
    personas: list[str]
    personas_hash: str
    instruments: list[_Instrument]
    respondents: _Table
    planned: _Table
    table: _Table
    part: _Part | None = None


_AS_THEY_ARE = ("package_version", "task", "study", "details", "personas", "personas_hash", "instruments")


def respondent_table(respondents: list[Respondent]) -> pd.DataFrame:
    table = pd.DataFrame([{"respondent": r.id} | vars(r) | {"condition": r.condition.id} for r in respondents])
    table = table if table["repeated_row"].any() else table.drop(columns="repeated_row")
    return table if table["conversation"].any() else table.drop(columns=["conversation", "turn"])


def to_record(responses: Responses) -> dict[str, Any]:
    record = Record.model_construct(
        **{name: getattr(responses, name) for name in (*_AS_THEY_ARE, "conditions", "prompting")},
        options=responses.saved_options,
        respondents=respondent_table(responses.respondents).drop(columns="respondent"),
        planned=pd.DataFrame({"prompts": responses.planned}),
        # What the reader made of the replies is kept for other programs. Loading reads them afresh.
        table=responses.table.join(responses.readings) if responses.is_generated else responses.table,
    )
    if not (part := responses.part):
        return record.model_dump(exclude={"part"})
    steps = pd.DataFrame({"step": np.diff(part.prompts, prepend=0)})
    return record.model_dump() | {"part": {"shards": sorted(part.shards), "prompts": _pack(steps), "whole": part.whole}}


def from_record(content: dict[str, Any]) -> Responses:
    record = Record.read(content, "its responses")
    conditions, part = {condition.id: condition for condition in record.conditions}, record.part
    rows = (row | {"condition": conditions[row["condition"]]} for row in record.respondents.to_dict("records"))
    responses = Responses(
        **{name: getattr(record, name) for name in _AS_THEY_ARE},
        saved_options=record.options,
        prompting={name: fact for name, fact in record.prompting.items() if isinstance(fact, str)},
        respondents=_RESPONDENTS.validate_python(rows),
        planned=record.planned["prompts"].tolist(),
        table=record.table.drop(columns=["answer", "reading"], errors="ignore"),
        part=Part(frozenset(part.shards), part.prompts["step"].to_numpy().cumsum(), part.whole) if part else None,
    )
    # The tables have checksums, but anyone can edit the JSON around them.
    table, points = responses.table, max(instrument.points for instrument in responses.instruments)
    if len(table) and not (
        set(table) >= set(["text"] if responses.is_generated else logprob_columns(max(points, 1)))
        and len(responses.planned) == len(responses.items) > table["item"].max()
        and len(responses.respondents) > table["respondent"].max()
        and len(responses.personas) >= max(respondent.persona for respondent in responses.respondents)
    ):
        raise PersonalityError("its responses do not fit its options, items, respondents or personas")
    return responses
