"""What to do about a verdict, as one command."""

import math
from collections.abc import Sequence
from typing import Any

from ..answers.responses import Responses
from ..design.options import Options
from ..instruments import BUILT_IN
from ..instruments.translations import ENGLISH, language_of
from .checks import FAIL, UNDECIDED, Check

_CONTROLS = "personality_controls"
_NOT_FOR_CONTROLS = ("wordings", "size", "conversations", "turns")
_LONGER_FORMS = {"mpi_120": 120, "ipip_neo": 300, "mpi_1k": 989}
_MOST_PERSONAS = 50  # that the project brings


def changed_options(responses: Responses) -> dict[str, Any]:
    """Those that differ from the defaults."""
    usual = Options().model_dump() | {"template": "gpt35"}
    return {name: value for name, value in responses.saved_options.items() if value != usual[name]}


def _controls(responses: Responses, **changes: Any) -> str:
    """The command for the controls on what this run asked."""
    name = responses.instruments[0].name
    whole = max((known for known in BUILT_IN if name.startswith(known)), key=len, default=name)  # of a quick form
    options = {"instrument": whole} | changed_options(responses) | changes
    options = {key: value for key, value in options.items() if key not in _NOT_FOR_CONTROLS}
    if options["instrument"] == "mpi_120":
        del options["instrument"]
    return responses.origin.run(_CONTROLS, options)


def _larger_design(responses: Responses, factor: float) -> str:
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
    personas = max(len(responses.personas), 1) * times
    return _controls(responses, personas=personas if personas <= _MOST_PERSONAS else f"FILE_OF_{personas}_PERSONAS")


def when_undecided(responses: Responses, check: Check) -> str:
    if check.check == "answers" and responses.is_generated:
        return responses.origin.on_folder("replies")
    if check.check == "answers":
        return _controls(responses, answer="generate")
    is_english = language_of(responses.instruments[0]) == ENGLISH
    if math.isnan(check.factor) and check.check == "content" and not responses.is_partial and is_english:
        return _controls(responses, instrument="ipip_50")  # whose reversed items show whether the model reads at all
    return _larger_design(responses, 2 if math.isnan(check.factor) else check.factor)


def when_no_signal(responses: Responses) -> str:
    """Such scores are not to be reported. What is left is to see whether the way of asking is at fault."""
    origin = responses.origin
    if "--no-chat-template" in origin.flags:
        return origin._replace(flags=tuple(f for f in origin.flags if f != "--no-chat-template")).run(
            responses.task, changed_options(responses)
        )
    if responses.is_generated or "hf-nli" in origin.flags:  # a classifier writes nothing
        return origin.on_folder("export", "--output", "responses.csv")
    return origin.run(responses.task, changed_options(responses) | {"answer": "generate"})


def when_signal(responses: Responses, checks: Sequence[Check], *, is_controlled: bool) -> str:
    if any(check.check == "score" and check.result == FAIL for check in checks):
        return responses.origin.on_folder("report", "--score", "expected")
    if any(check.check == "answers" and check.result == FAIL for check in checks):
        return when_no_signal(responses)
    if not is_controlled:
        return _controls(responses)
    undecided = next((check for check in checks if check.result == UNDECIDED), None)
    has_failed = any(check.result == FAIL for check in checks)
    return (
        when_undecided(responses, undecided) if undecided and not has_failed else responses.origin.on_folder("report")
    )
