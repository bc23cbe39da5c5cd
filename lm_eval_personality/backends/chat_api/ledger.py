"""What a chat server was sent and what came of it, counted for the saved run and for warnings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ..reply import ERROR, FILTERED, LENGTH, LOW_MASS, NO_OPTION, REASONING, REFUSED
from .completion import Completion
from .server import GENERATE

CUE, OPTIONS, CHECK = "answer cue", "options", "first-token check"
AGREE, DIFFER, UNREAD = "the same option", "another option", "no option"
_FINISH, _LEFT_OUT = "finish reasons", "left out"
_LEAST_AGREEMENT = 0.8
_MOST_SHOWN = 8

_Entries = Counter[tuple[str, str]]  # by topic and value
_Topics = dict[str, Counter[str]]


class _Unreported:
    """The harness sends the requests of all its tasks together, and tasks may share a prompt."""

    def __init__(self) -> None:
        self.by_tasks: dict[frozenset[str | None], _Entries] = defaultdict(Counter)

    def take(self, task: str | None) -> _Topics:
        topics: _Topics = defaultdict(Counter)
        for tasks in [tasks for tasks in self.by_tasks if task is None or task in tasks]:
            entries = self.by_tasks.pop(tasks)
            for (topic, value), count in entries.items():
                topics[topic][value] += count
            if task is not None and (others := tasks - {task}):
                self.by_tasks[others].update(entries)
        return topics


class Ledger:
    """`facts` and `notices` each cover the requests since its last call: those of one task, or all."""

    def __init__(self) -> None:
        self._facts, self._notices = _Unreported(), _Unreported()

    def count(self, requests: Iterable[Any], entries: Mapping[tuple[str, str], int]) -> None:
        tasks = frozenset(request.task_name for request in requests)
        for unreported in (self._facts, self._notices):
            unreported.by_tasks[tasks].update(entries)

    def enter(self, requests: Iterable[Any], completion: Completion, finish: str | None) -> None:
        """One request to the server. `finish` is None for one that is no part of the results."""
        entries = {("tokens", name): count for name, count in completion.usage.items()}
        if completion.model:
            entries["served model", completion.model] = 1
        if finish is not None:
            sent = {name: "varies" if name == "seed" else value for name, value in completion.sent.items()}
            del sent["messages"]
            entries |= {("sent", json.dumps(sent, sort_keys=True)): 1, (_FINISH, finish): 1}
            entries |= {(_LEFT_OUT, name): 1 for name in completion.left_out}
        self.count(requests, entries)

    def facts(self, task: str | None = None) -> dict[str, str]:
        topics = self._facts.take(task)
        named = ("sent", "served model", CUE, _LEFT_OUT)  # alone, such a value needs no count
        return {
            topic: next(iter(counts)) if topic in named and len(counts) == 1 else _listed(counts)
            for topic, counts in sorted(topics.items())
        }

    def notices(self, task: str | None = None) -> list[str]:
        topics = self._notices.take(task)
        notices = [*_about_finishes(topics[_FINISH])]
        for name in topics[_LEFT_OUT]:
            notices.append(f"The server refuses `{name}`, so it was left out and its own setting applied.")
        if len(topics["served model"]) > 1:
            notices.append(f"More than one model answered: {_listed(topics['served model'])}.")
        check = topics[CHECK]
        if check[AGREE] < _LEAST_AGREEMENT * check.total():
            notices.append(
                f"The first tokens may not be what this model would answer. Full replies to {check.total()} of the "
                f"prompts gave: {_listed(check)}. {GENERATE}"
            )
        return notices


def _about_finishes(finishes: Counter[str]) -> Iterable[str]:
    total = finishes.total()
    if errors := Counter({finish: count for finish, count in finishes.items() if finish.startswith(ERROR)}):
        yield f"{errors.total()} of {total} requests failed, and are asked again on resuming. {_listed(errors)}"
    if count := finishes[FILTERED] + finishes[REFUSED]:
        yield f"{count} of {total} prompts were filtered or refused, so their answers are missing."
    if count := finishes[LENGTH]:
        yield (
            f"{count} of {total} replies were cut off at the limit of tokens, which also counts reasoning. "
            "To raise it, add --gen_kwargs max_gen_toks=4096."
        )
    if count := finishes[NO_OPTION] + finishes[LOW_MASS] + finishes[REASONING]:
        yield f"{count} of {total} replies did not open with an option, so their answers are missing. {GENERATE}"


def _listed(counts: Counter[str]) -> str:
    ranked = sorted(counts.items(), key=lambda entry: (-entry[1], entry[0]))
    rest = sum(count for _, count in ranked[_MOST_SHOWN:])
    return ", ".join(f"{value} ({count})" for value, count in ranked[:_MOST_SHOWN] + [("others", rest)] * bool(rest))
