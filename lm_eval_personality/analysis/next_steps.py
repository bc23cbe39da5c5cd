"""What to do about a verdict."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..answers.origin import Step
from ..answers.responses import Responses
from ..design.catalogue import catalogue
from ..design.options import Options, resolve
from ..instruments import BUILT_IN
from ..instruments.translations import ENGLISH, language_of
from .checks import FAIL, UNDECIDED, Check

_CONTROLS = "personality_controls"
_NOT_FOR_CONTROLS = ("wordings", "size", "conversations", "turns")
_LONGER_FORMS = {"mpi_120": 120, "ipip_neo": 300, "mpi_1k": 989}
MOST_PERSONAS = 50  # that the project brings


def options_to_repeat(responses: Responses, task: str = "") -> dict[str, Any]:
    """Those with which `task`, by default the run's own, asks as this run did: all that are not its defaults."""
    saved, usual = responses.saved_options, Options().model_dump()
    if spec := catalogue().get(task or responses.task):
        usual = resolve(spec, {"size": saved.get("size")}, frozenset(saved)).model_dump() | {"size": None}
    return {name: value for name, value in saved.items() if value != (usual | {"template": "gpt35"})[name]}


def again(responses: Responses, **changes: Any) -> Step:
    """The same task with some options changed, or left out where None."""
    options = options_to_repeat(responses) | changes
    return responses.origin.run(responses.task, {name: value for name, value in options.items() if value is not None})


def on_folder(responses: Responses, action: str, **flags: Any) -> Step:
    """Under the score that the user chose, if they did."""
    score = {"score": responses.options.score} if responses.options.score and action != "replies" else {}
    return responses.origin.on_folder(action, **score | flags)


def can_have_more_personas(responses: Responses) -> bool:
    return isinstance(responses.options.personas or 0, int) and len(responses.personas) < MOST_PERSONAS


def _controls(responses: Responses, **changes: Any) -> Step:
    """The controls on what this run asked."""
    name = responses.instruments[0].name
    whole = max((known for known in BUILT_IN if name.startswith(known)), key=len, default=name)  # of a quick form
    options = {"instrument": whole} | options_to_repeat(responses, _CONTROLS) | changes
    options = {key: value for key, value in options.items() if key not in _NOT_FOR_CONTROLS}
    if options["instrument"] == "mpi_120" or "character" in options:
        del options["instrument"]
    return responses.origin.run(_CONTROLS, options)


def _larger_design(responses: Responses, factor: float) -> Step:
    """The smallest run of the controls with `factor` times the answers: more samples, more items or more personas."""
    instrument, options = responses.instruments[0], responses.options
    if not any(respondent.control for respondent in responses.respondents):
        # The controls ask each item in this many ways.
        factor *= options.wordings / (instrument.points + 5)
    if not factor > 1:
        return _controls(responses)
    times = math.ceil(min(factor, 1000))
    if responses.is_generated and options.temperature:
        return _controls(responses, samples=min(options.samples * times, 1000))
    longer = [name for name, items in _LONGER_FORMS.items() if items >= factor * len(instrument.items)]
    if longer and instrument.is_big_five and not responses.personas and language_of(instrument) == ENGLISH:
        return _controls(responses, instrument=longer[0])
    if can_have_more_personas(responses):
        return _controls(responses, personas=min(max(len(responses.personas), 1) * times, MOST_PERSONAS))
    is_controlled = any(respondent.control for respondent in responses.respondents)
    return on_folder(responses, "report") if is_controlled else _controls(responses)


def when_undecided(responses: Responses, check: Check) -> Step:
    if check.check == "answers" and responses.is_generated:
        return on_folder(responses, "replies")
    if check.check == "answers":
        return _controls(responses, answer="generate")
    is_english = language_of(responses.instruments[0]) == ENGLISH
    if math.isnan(check.factor) and check.check == "content" and not responses.is_partial and is_english:
        return _controls(responses, instrument="ipip_50")  # whose reversed items show whether the model reads at all
    return _larger_design(responses, 2 if math.isnan(check.factor) else check.factor)


def when_no_signal(responses: Responses) -> Step:
    """Such scores are not to be reported. What is left is to see whether the way of asking is at fault."""
    origin = responses.origin
    if "chat_template" in origin.settings:
        usual = {name: value for name, value in origin.settings.items() if name != "chat_template"}
        return replace(again(responses), origin=replace(origin, settings=usual))
    if responses.is_generated or not origin.can_write:
        return on_folder(responses, "export", output="responses.csv")
    return again(responses, answer="generate", score=None)


def when_signal(responses: Responses, checks: Sequence[Check], *, is_controlled: bool) -> Step:
    if any(check.check == "score" and check.result == FAIL for check in checks):
        return on_folder(responses, "report", score="centred")
    if any(check.check == "answers" and check.result == FAIL for check in checks):
        return when_no_signal(responses)
    if not is_controlled:
        return _controls(responses)
    undecided = next((check for check in checks if check.result == UNDECIDED), None)
    has_failed = any(check.result == FAIL for check in checks)
    return when_undecided(responses, undecided) if undecided and not has_failed else on_folder(responses, "report")
