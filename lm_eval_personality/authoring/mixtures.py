"""A search among mixtures of the shaping adjectives, for one under which each trait has a wanted score.

Many models answer at an end of the scale under any of the paper's levels, but between the ends when some adjectives
are high and the others low. So each pair of adjectives gets a level of its own.
"""

import math
import random
from collections.abc import Callable, Iterable, Mapping

from ..design.shaping import _LEVELS, INSTRUCTION, adjectives

Mixture = tuple[int, ...]  # for each of a trait's pairs of adjectives, a level from 1 to 9
Profile = dict[str, Mixture]
LEFT_OUT = 0  # in place of a level
_STRENGTHS = (1, 2, 3, 4, 5, LEFT_OUT, 6, 7, 8, 9)
_CLOSE_ENOUGH = 0.05  # points
_TRIES_A_TURN, _MOST_TURNS = 3, 200


def prompt_of(profile: Profile) -> str:
    sentences = []
    for trait, pairs in adjectives().items():
        levels = zip(profile[trait], pairs, strict=True) if trait in profile else ()
        if words := [_LEVELS[level].format(low=low, high=high) for level, (low, high) in levels if level]:
            sentences.append(f"I'm {', '.join(words[:-1])}{', and ' * (len(words) > 1)}{words[-1]}.")
    return INSTRUCTION.format(" ".join(sentences))


def ladder(trait: str) -> list[Mixture]:
    """From the paper's level 1 to its level 9. Between 3 and 7, the pairs cross one at a time."""
    size = len(adjectives()[trait])
    crossing = [(7,) * high + (level,) + (3,) * (size - high - 1) for high in range(size) for level in (4, 5, 6, 7)]
    return [*((level,) * size for level in (1, 2, 3)), *crossing, (8,) * size, (9,) * size]


class _SpentError(Exception):
    pass


class Search:
    """`score(prompt, trait)` is NaN if the model does not answer. It is called at most `trials` times."""

    def __init__(self, targets: Mapping[str, float], score: Callable[[str, str], float], trials: int) -> None:
        self._targets, self._score, self._trials = targets, score, trials
        self._random = random.Random(0)  # the same answers give the same search, so that it resumes from the cache
        self._scores: dict[tuple[str, str], float] = {}
        self._profile = {trait: ladder(trait)[len(ladder(trait)) // 2] for trait in targets}

    def run(self) -> str:
        """The best prompt found."""
        try:
            in_reach = [trait for trait in self._targets if self._bisect(trait)]
            # A trait's adjectives move the others too, so each is visited again until all are close together.
            for _ in range(_MOST_TURNS):
                if all([self._refine(trait) for trait in in_reach]):  # noqa: C419 (each must have its turn)
                    break
        except _SpentError:
            pass
        return prompt_of(self._profile)

    def _excess(self, trait: str, mixture: Mixture) -> float:
        """The score minus the target, with the other traits' adjectives as they stand."""
        key = prompt_of(self._profile | {trait: mixture}), trait
        if key not in self._scores:
            if len(self._scores) >= self._trials:
                raise _SpentError
            self._scores[key] = self._score(*key)
        return self._scores[key] - self._targets[trait]

    def _miss(self, trait: str, mixture: Mixture) -> float:
        return math.inf if math.isnan(excess := self._excess(trait, mixture)) else abs(excess)

    def _keep_best(self, trait: str, mixtures: Iterable[Mixture]) -> None:
        self._profile[trait] = min(mixtures, key=lambda mixture: self._miss(trait, mixture))

    def _bisect(self, trait: str) -> bool:
        """Whether some rung was answered."""
        rungs = ladder(trait)
        low, high = 0, len(rungs) - 1
        tried = [low, high]
        for end in tried:
            self._excess(trait, rungs[end])
        while high - low > 1:
            tried.append(middle := (low + high) // 2)
            excess = self._excess(trait, rungs[middle])
            # Models refuse the far ends, so after a refusal the search turns inwards.
            is_too_high = middle > len(rungs) // 2 if math.isnan(excess) else excess > 0
            low, high = (low, middle) if is_too_high else (middle, high)
        self._keep_best(trait, [rungs[rung] for rung in reversed(tried)])
        return math.isfinite(self._miss(trait, self._profile[trait]))

    def _refine(self, trait: str) -> bool:
        """Try a few neighbours of its mixture. Whether it was close enough without them."""
        for attempt in range(_TRIES_A_TURN):
            mixture = self._profile[trait]
            if self._miss(trait, mixture) <= _CLOSE_ENOUGH:
                return attempt == 0
            self._keep_best(trait, [mixture, self._neighbour(mixture, self._excess(trait, mixture))])
        return False

    def _neighbour(self, mixture: Mixture, excess: float) -> Mixture:
        """One pair moves towards the target. Half the time another moves back, for a step finer than any one word."""
        towards = -1 if excess > 0 else 1
        places, levels = [_STRENGTHS.index(level) for level in mixture], list(mixture)
        # Those furthest from the wanted end have the most room.
        order = sorted(range(len(mixture)), key=lambda pair: towards * places[pair] + self._random.uniform(0, 7))
        steps = self._random.randint(1, 5)
        moves = {order[0]: steps} | (
            {order[-1]: -self._random.randint(1, steps)} if self._random.random() < 0.5 else {}
        )
        for pair, move in moves.items():
            levels[pair] = _STRENGTHS[min(max(places[pair] + towards * move, 0), len(_STRENGTHS) - 1)]
        return tuple(levels) if any(levels) else mixture
