"""The studies. A task's YAML names a module of this folder, whose `STUDY` plans the task and analyses its responses."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from more_itertools import unique_everseen
from threadpoolctl import threadpool_limits

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..design.catalogue import TaskSpec, catalogue
from ..design.plan import Plan
from ..display.declarations import Display
from ..errors import PersonalityError
from ..psychometrics.matrices import notes_only
from .planning import plan_study
from .study import Study

__all__ = ["Findings", "Responses", "Study", "analyse", "display_of", "every_display", "make_plan", "study_named"]


@cache
def study_named(name: str) -> Study:
    is_module = name in [module.name for module in iter_modules(__path__)]
    study = getattr(import_module(f"{__name__}.{name}"), "STUDY", None) if is_module else None
    if not isinstance(study, Study):
        raise PersonalityError(f"this version has no study {name!r}: upgrade lm-eval-personality")
    return study


def make_plan(spec: TaskSpec, metadata: Any) -> Plan:
    """Check everything a run needs (options, files, item text) and lay out its design."""
    study = study_named(spec.study)
    return study.extend(plan_study(study, spec, metadata))


def display_of(responses: Responses) -> Display:
    """One condition, taken out of its run, is shown like a run without any."""
    return study_named(responses.study).display_for(None if responses.is_excerpt else responses.options.condition)


def every_display() -> list[Display]:
    """Those of the tasks, each once and in its place."""
    found = (study_named(spec.study).display_for(spec.fixed.get("condition")) for spec in catalogue().values())
    return sorted(unique_everseen(found, id), key=lambda display: display.place)


def analyse(responses: Responses) -> Findings:
    """Everything a run shows. The harness's aggregation and the offline commands both start here."""
    # Thousands of small matrices: threads cost more than they save.
    with notes_only(), threadpool_limits(1, "blas"):
        return study_named(responses.study).analyse(responses)
