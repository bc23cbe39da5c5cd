"""Whether a model that cannot be hashed is still the one that gave some saved responses."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np
from more_itertools import interleave_longest, map_reduce
from scipy import special, stats

from ..answers.reading import read_answer
from .reply import has_failed
from .request import Request

_FEW, _MORE = 15, 48  # prompts that are asked again: at first, and where those differ
_ROUNDING, _MOST_ROUNDING = 0.02, 0.1  # in a probability: on average, and for any one prompt
_SIGNIFICANCE = 0.1  # a false alarm costs money, and a missed change a wrong result

Prompt = list[tuple[Request, Any]]  # its requests, each with a response


def is_same_model(saved: Sequence[tuple[Request, Any]], ask: Callable[[list[Request]], list[Any]]) -> bool:
    """It must repeat the saved responses, or differ from them no more than it differs from itself."""

    def again(prompts: list[Prompt]) -> list[Prompt]:
        responses = iter(ask([request for prompt in prompts for request, _ in prompt]))
        return [[(request, next(responses)) for request, _ in prompt] for prompt in prompts]

    def distances(first: list[Prompt], second: list[Prompt]) -> Any:
        return np.array(list(map(_distance, first, second)))

    prompts = _from_each_scale_in_turn(saved)
    few = prompts[: min(_FEW, max(len(prompts) // 4, 5))]
    first = again(few)
    if np.isnan(gaps := distances(few, first)).mean() > 0.5:
        return False
    if np.nanmean(gaps) <= _ROUNDING and np.nanmax(gaps) <= _MOST_ROUNDING:
        return True
    if len(prompts) < _FEW:  # too few to tell noise from a change, and cheap to ask afresh
        return False
    more = prompts[:_MORE]
    first, second = first + again(more[len(few) :]), again(more)
    noise = distances(first, second)
    excess = (distances(more, first) + distances(more, second)) / 2 - noise
    known = np.flatnonzero(~np.isnan(excess))
    if len(known) < _FEW or not np.nanmax(noise) > _ROUNDING:
        return False
    parts = [known, *map_reduce(known, lambda k: more[k][0][0].scale).values()]  # all prompts, and each scale's
    reach = excess[known].std(ddof=1) * stats.t.ppf(1 - _SIGNIFICANCE / len(parts), len(known) - 1)
    return all(excess[part].mean() <= reach / np.sqrt(len(part)) for part in parts)


def _from_each_scale_in_turn(saved: Sequence[tuple[Request, Any]]) -> list[Prompt]:
    """A change may touch one trait alone, or have come part way."""
    prompts = map_reduce(saved, lambda pair: pair[0].args[0] if pair[0].method == "loglikelihood" else id(pair[0]))
    shuffled = list(prompts.values())
    np.random.default_rng(0).shuffle(shuffled)
    return list(interleave_longest(*map_reduce(shuffled, lambda prompt: prompt[0][0].scale).values()))


def _distance(first: Prompt, second: Prompt) -> float:
    """From 0 to 1; NaN if a request failed."""
    request, (a, b) = first[0][0], ([response for _, response in prompt] for prompt in (first, second))
    if any(map(has_failed, (*a, *b))):
        return np.nan
    if request.method == "loglikelihood":
        logprobs = np.array([[score[0] for score in scores] for scores in (a, b)], dtype=float)
        if not (is_scored := np.isfinite(logprobs.max(axis=1))).all():
            return float(is_scored.any())
        views = (np.exp(np.minimum(logprobs, 0)), special.softmax(logprobs, axis=1))
        return float(max(np.ptp(view, axis=0).max() for view in views))
    texts = [a[0] or "", b[0] or ""]
    in_words = 1 - SequenceMatcher(None, texts[0].split(), texts[1].split(), autojunk=False).ratio()
    if not request.labels:
        return in_words
    x, y = (read_answer(text, request.labels, request.anchors).position for text in texts)
    in_points = float(x != y) if x is None or y is None else abs(x - y) / (len(request.labels) - 1)
    return (2 * in_points + in_words) / 3
