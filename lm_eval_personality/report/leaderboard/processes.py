"""Work for many models, spread over the processor's cores."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Given = TypeVar("Given")
Made = TypeVar("Made")
_MOST_PROCESSES = 8  # a container may show many more cores than it may use
_work: list[Callable[[Any], Any]] = []  # in a worker


def _start(work: Callable[[Any], Any]) -> None:
    gc.freeze()  # or each collection would go through, and so copy, all that the worker inherited
    _work.append(work)


def _do(given: Any) -> Any:
    return _work[-1](given)


def in_processes(work: Callable[[Given], Made], inputs: Sequence[Given]) -> dict[Given, Made]:
    """The workers are forks, so they import nothing and only results are pickled. That is safe only on Linux."""
    count = min(len(os.sched_getaffinity(0)), len(inputs), _MOST_PROCESSES) if sys.platform == "linux" else 1
    if count < 2:
        return {given: work(given) for given in inputs}
    with ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (work,)) as workers:
        return dict(zip(inputs, workers.map(_do, inputs), strict=True))
