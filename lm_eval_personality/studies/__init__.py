"""The studies. A task's YAML names a module of this folder, whose `STUDY` plans the task and analyses its responses."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from threadpoolctl import threadpool_limits

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..design.catalogue import TaskSpec
from ..design.plan import Plan
from ..errors import PersonalityError
from ..psychometrics.matrices import notes_only
from .study import Study

__all__ = ["Findings", "Responses", "Study", "analyse", "make_plan", "study_named"]


@cache
def study_named(name: str) -> Study:
    is_module = name in [module.name for module in iter_modules(__path__)]
    study = getattr(import_module(f"{__name__}.{name}"), "STUDY", None) if is_module else None
    if not isinstance(study, Study):
        raise PersonalityError(f"this version has no study {name!r}: upgrade lm-eval-personality")
    return study


def make_plan(spec: TaskSpec, metadata: Any) -> Plan:
    """Check everything a run needs (options, files, item text) and lay out its design."""
    return study_named(spec.study).plan(spec, metadata)


def analyse(responses: Responses) -> Findings:
    """Everything a run shows. The harness's aggregation and the offline commands both start here."""
    # Thousands of small matrices: threads cost more than they save.
    with notes_only(), threadpool_limits(1, "blas"):
        return study_named(responses.study).analyse(responses)
