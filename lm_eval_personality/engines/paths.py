"""Which way of sharing work a request takes: the fastest that fits its length and has passed the check of equality."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from .cache_scorer import CacheScorer
from .equality_check import EqualityCheck, Scorer
from .model_facts import CannotShareError, is_out_of_memory
from .seq2seq import Seq2SeqScorer
from .tree_scorer import TreeScorer

CAUSAL = (TreeScorer, CacheScorer)
ENCODER_DECODER = (Seq2SeqScorer,)


class Paths:
    """A path is checked when it is first needed. `on_refusal` is told the name of one that fails, and why."""

    def __init__(
        self,
        model: Any,
        kinds: Sequence[Any],
        sample: Sequence[int],
        chunk_tokens: int | None,
        on_refusal: Callable[[str, str], None],
    ) -> None:
        self._model, self._sample, self._chunk_tokens, self._on_refusal = model, sample, chunk_tokens, on_refusal
        self._unchecked = list(kinds)
        self.passed: list[Scorer] = []

    def for_length(self, length: int) -> Scorer | None:
        while True:
            fitting = next((scorer for scorer in self.passed if length <= scorer.max_shared_length), None)
            if fitting or not self._unchecked:
                return fitting
            self._check(self._unchecked.pop(0))

    @cached_property
    def _equality(self) -> EqualityCheck:
        return EqualityCheck(self._model, self._sample)

    def _check(self, kind: Any) -> None:
        try:
            scorer = kind(self._model, self._chunk_tokens)
            self._equality.require(scorer)
        except CannotShareError as error:
            self._on_refusal(kind.name, str(error))
        except Exception as error:  # a model that was never meant to be called this way can fail in any manner
            if is_out_of_memory(error):
                raise
            self._on_refusal(kind.name, f"the model raised {type(error).__name__}: {error}")
        else:
            self.passed.append(scorer)
