"""Putting the parts of one run together: its shards, or runs of some of its prompts (--samples, --limit)."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from more_itertools import map_reduce

from ..answers.responses import Part
from .run import Run

_SAME_IN_ALL_PARTS = ("weights hash", "model hash", "example prompt")


def source_of(run: Run) -> tuple[object, ...]:
    """Equal for the parts of one run, and for no others that have the same `model`."""
    facts = map(run.responses.prompting.get, _SAME_IN_ALL_PARTS)
    return run.name, run.setup.get("back end"), run.task, run.versions.get("task"), run.design_and_score, *facts


def completes(other: Run, shard: Run) -> bool:
    """Whether it is another shard of the same run."""
    ours, theirs = shard.responses.part, other.responses.part
    is_other = bool(ours and theirs and ours.shards != theirs.shards)
    return is_other and (other.model, source_of(other)) == (shard.model, source_of(shard))


def pool(parts: Sequence[Run]) -> Run:
    """Of two responses to one prompt, the later is used."""
    if len(parts) == 1:
        return parts[0]
    parts = sorted(parts, key=lambda run: run.date, reverse=True)
    table = pd.concat([run.responses.table.assign(part=k) for k, run in enumerate(parts)], ignore_index=True)
    table = table.fillna({"finish": ""})  # a part in which every reply ended plainly lacks the column
    table = table.drop_duplicates(["respondent", "item"]).sort_values(["respondent", "item"], ignore_index=True)
    used = sorted((parts[k] for k in set(table.pop("part"))), key=lambda run: str(run.path))
    first = used[0]
    responses = replace(first.responses, table=table, prompting=_prompting(used), part=_coverage(parts))
    return replace(first, responses=responses, date=max(run.date for run in used), ratings=[], parts=used)


def _prompting(parts: Sequence[Run]) -> dict[str, str]:
    facts = map_reduce((fact for run in parts for fact in run.responses.prompting.items()), lambda fact: fact[0])
    return {
        name: ("\n" if name == "notice" else "; ").join(dict.fromkeys(value for _, value in stated))
        for name, stated in facts.items()
    }


def _coverage(parts: Sequence[Run]) -> Part | None:
    known = [run.responses.part for run in parts if run.responses.part]
    if len(known) < len(parts):  # an early file does not say which prompts it holds
        return None
    prompts = np.unique(np.concatenate([part.prompts for part in known]))
    return Part(frozenset().union(*(part.shards for part in known)), prompts, known[0].whole)
