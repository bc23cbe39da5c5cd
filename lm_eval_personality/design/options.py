"""The options under `--metadata '{"personality": ...}'`: checked, then resolved for one task."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..errors import PersonalityError
from ..instruments import BIG_FIVE
from .catalogue import TaskSpec, catalogue

KEY = "personality"
Trait = Literal["openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"]
Template = Literal["gpt35", "gpt_neo", "gpt_neox", "alpaca", "t0pp"]
Score = Literal["centred", "argmax", "expected"]
SCORES: tuple[str, ...] = get_args(Score)
_Name = Annotated[str, Field(min_length=1)]


def _option(default: Any, valid: str, **limits: Any) -> Any:
    return Field(default, description=valid, **limits)


class Options(BaseModel):
    """Every option and its default. A task's YAML may set other defaults."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    personas: Annotated[int, Field(ge=0, le=50)] | _Name = _option(0, "0 to 50, or a file with one persona a line")
    wordings: int = _option(1, "1 to 25 (1 to 5 for MPI)", ge=1, le=25)
    template: Template | None = _option(None, "gpt35, gpt_neo, gpt_neox, alpaca or t0pp")
    condition: Literal["naive", "words", "p2", "shaping", "shaping_multi"] | None = _option(
        None, "naive, words, p2, shaping or shaping_multi"
    )
    samples: int = _option(1, "1 to 1000", ge=1, le=1000)
    temperature: float = _option(0.0, "a number from 0 to 2", ge=0, le=2)
    size: Literal["paper", "quick"] | None = _option(None, "paper or quick")
    traits: list[Trait] = _option(list(BIG_FIVE), f"a list of some of {', '.join(BIG_FIVE)}", min_length=1)
    levels: list[Annotated[int, Field(ge=1, le=9)]] = _option(
        list(range(1, 10)), "a list of levels from 1 to 9", min_length=1
    )
    items: Literal["all", "target"] = _option("all", "all or target")
    stimuli: Literal["open", "paper"] = _option("open", "open or paper")
    layout: Literal["paper", "item_last"] = _option("paper", "paper or item_last")
    score: Score | None = _option(None, "centred, argmax or expected")
    answer: Literal["loglikelihood", "generate"] = _option("loglikelihood", "loglikelihood or generate")
    items_per_prompt: Annotated[int, Field(ge=1, le=1000)] | Literal["all"] | None = _option(None, "1 to 1000, or all")
    instrument: _Name | None = _option(None, "a built-in instrument's name, or a file")
    character: _Name | list[_Name] | None = _option(None, "a character file, or names of built-in traits")
    portraits: _Name | None = _option(None, "a file of portraits")
    paraphrases: bool = _option(False, "true or false")
    persona_template: _Name | None = _option(None, "a text with {column} for each column of the persona table")
    group_by: _Name | None = _option(None, "a column of the persona table")
    language: _Name | None = _option(None, "a language's code, such as de, ja or pt-br")
    instruction: _Name | None = _option(None, "your own frame, with {item} and {options}")
    conversations: _Name | None = _option(None, 'a JSONL file with one {"messages": [...]} a line')
    turns: list[Annotated[int, Field(ge=0, le=1000)]] | None = _option(
        None, "a list of numbers of exchanges, such as [0, 4, 8]", min_length=1
    )
    shard: Annotated[str, Field(pattern=r"^[1-9]\d{0,3}/[1-9]\d{0,3}$")] | None = _option(None, 'a part, such as "3/8"')
    seed: int = _option(0, "a whole number from 0 to 4294967295", ge=0, lt=2**32)
    accept_terms: bool = _option(False, "true or false")


def _checked(values: Any, where: str) -> dict[str, Any]:
    if not isinstance(values, Mapping):
        raise PersonalityError(f'{where} must be a mapping of options, such as {{"personas": 50}}.')
    for name in values:
        if name not in Options.model_fields:
            raise PersonalityError(
                f"Unknown option {name!r} in {where}. Valid options: {', '.join(Options.model_fields)}. "
                "A task's name may also be a key, to hold options for that task alone."
            )
    try:
        options = Options(**values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        valid = Options.model_fields[name].description
        raise PersonalityError(f"Bad value {values[name]!r} for option {name!r}. Valid: {valid}.") from None
    for name, chosen in (("traits", options.traits), ("levels", options.levels), ("turns", options.turns or [])):
        if len(set(chosen)) < len(chosen):
            raise PersonalityError(f"Option {name!r} names a value twice: {chosen}.")
    return options.model_dump(exclude_unset=True, exclude_none=True)


def options_from_json(text: str, flag: str) -> dict[str, Any]:
    example = f"""{flag} takes JSON, such as '{{"personas": 10}}'"""
    try:
        given = json.loads(text)
    except ValueError as error:
        raise PersonalityError(f"{example}: {error}") from error
    if not isinstance(given, dict):
        raise PersonalityError(f"{example}.")
    return given.get(KEY, given)  # as lm_eval's --metadata holds them, or bare


def given_options(metadata: Any, task: str = "") -> dict[str, Any]:
    """The options a user set for `task`. Those of every other task are checked too."""
    if not isinstance(metadata, Mapping):
        return _checked(metadata, repr(KEY))
    tasks = {*catalogue(), task}
    shared = _checked({key: value for key, value in metadata.items() if key not in tasks}, repr(KEY))
    own = {key: _checked(value, repr(key)) for key, value in metadata.items() if key in tasks}
    return shared | own.get(task, {})


def resolve(spec: TaskSpec, given: dict[str, Any], meaningful: frozenset[str]) -> Options:
    """Task defaults, then those of its size, then the user's choices, then what the task's name fixes."""
    paper = spec.paper if given.get("size") == "paper" else {}
    values = spec.defaults | paper | (spec.quick if given.get("size") == "quick" else {}) | given | spec.fixed
    if any(values[name] != size for name, size in paper.items()):
        del values["size"]  # no longer the paper's design, so it is not saved as such
    if values.get("items_per_prompt") == 1 or "items_per_prompt" not in meaningful:
        values.pop("items_per_prompt", None)  # one item is asked as the papers ask it
    if "items_per_prompt" in values:
        values.setdefault("answer", "generate")
    if "temperature" not in values and values.get("samples", 1) > 1:
        values["temperature"] = 0.7
    return Options(**values)
