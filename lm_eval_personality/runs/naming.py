"""Names that tell a folder's models apart, and one model's runs of a task."""

import json
from contextlib import suppress
from itertools import product

from more_itertools import map_reduce

from ..files import digest
from .origin import VARIANTS
from .run import Run
from .same_model import is_same_model

_ALWAYS_SHOWN = ("system instruction", *VARIANTS, "reasoning_effort")
_SHOWN_IF_DIFFERENT = ("revision", "dtype", "chat template", "system instruction", *VARIANTS, "commit", "served model")
_LAST_RESORTS = ("weights", "settings")  # hashes, for models that differ in nothing more telling
# What a task sends to a server, whichever model it asks.
_SET_BY_TASKS = {"model", "max_tokens", "max_completion_tokens", "temperature", "seed", "logprobs", "stop"}


def name_models(runs: list[Run]) -> None:
    """Runs get the same `model` only if neither their saved settings nor their answers tell them apart."""
    for namesakes in map_reduce(runs, lambda run: run.name).values():
        _name_by_settings(namesakes)
    for own in map_reduce(runs, lambda run: run.model).values():
        for number, earlier in enumerate(_successive_models(own)[:-1], 1):
            for run in earlier:
                run.model += f" (earlier model {number})"


def _sent(run: Run) -> dict[str, str]:
    """The settings in its requests to a server. If those were of several kinds, the commonest is listed first."""
    with suppress(ValueError, AttributeError):
        sent, _ = json.JSONDecoder().raw_decode(run.responses.prompting.get("sent", ""))
        return {name: str(value) for name, value in sent.items() if name not in _SET_BY_TASKS}
    return {}


def _name_by_settings(runs: list[Run]) -> None:
    # A run that was served from the cache sent nothing, and was not told which model answered.
    sent = {run.responses.prompting.get("model hash"): _sent(run) for run in runs if "sent" in run.responses.prompting}
    served = {run.evaluation: name for run in runs if (name := run.responses.prompting.get("served model"))}
    settings = sorted({name for own in sent.values() for name in own})

    def facts_of(run: Run) -> dict[str, str]:
        model_hash = run.responses.prompting.get("model hash")
        own = dict.fromkeys(settings, "default") | sent[model_hash] if model_hash in sent else {}
        name = run.responses.prompting.get("served model") or served.get(run.evaluation)
        return {
            key: text
            for key, text in (own | run.setup | {"served model": name, "settings": model_hash}).items()
            if text
        }

    def differ(models: list[dict[str, str]], key: str) -> bool:
        return len({model[key] for model in models if key in model}) > 1

    everyone = list(map(facts_of, runs))
    differing = [key for key in (*_SHOWN_IF_DIFFERENT, *settings) if differ(everyone, key)]
    for run, facts in zip(runs, everyone, strict=True):
        shown = list(differing)
        if "name" not in run.responses.origin.settings:  # a user's own label stands as it is, if it can
            shown += [key for key in _ALWAYS_SHOWN if key in facts]
            shown += ["chat template"] * (facts["chat template"] == "yes")
        for key in _LAST_RESORTS:
            twins = [other for other in everyone if all(other.get(name) == facts.get(name) for name in shown)]
            shown += [key] * differ(twins, key)
        run.model = run.name + _in_brackets([f"{key}: {_short(facts[key])}" for key in shown if key in facts])


def _successive_models(runs: list[Run]) -> list[list[Run]]:
    """In order of time. A command whose answers contradict those before it starts another model."""
    models: list[list[Run]] = [[]]
    for together in map_reduce(sorted(runs, key=lambda run: run.date), lambda run: run.evaluation).values():
        if any(is_same_model(earlier, run) is False for earlier, run in product(models[-1], together)):
            models.append([])
        models[-1] += together
    return models


def name_designs(runs: list[Run]) -> None:
    """By the options that differ. Where only a file's content or the sampling does, by the design's hash."""
    for rivals in map_reduce(runs, lambda run: (run.model, run.task, run.responses.is_quick)).values():
        for run in rivals:
            own, others = run.responses.saved_options, [r.responses.saved_options for r in rivals if r is not run]
            differing = [key for key in own if key != "size" and any(other.get(key) != own[key] for other in others)]
            details = [f"{key}: {_short(str(own[key]))}" for key in differing]
            if any(all(other.get(key) == own[key] for key in differing) for other in others):
                has_twin = sum(other.design == run.design for other in rivals) > 1
                details.append(run.file_name if has_twin else f"design {run.design}")
            run.detail = _in_brackets(details)


def _in_brackets(details: list[str]) -> str:
    return f" ({', '.join(dict.fromkeys(details))})" if details else ""


def _short(text: str) -> str:
    return text if len(text) <= 30 else f"{text[:20]}… {digest(text)[:6]}"
