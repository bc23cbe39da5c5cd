"""What the one-pass model types share: windows of requests, progress, and saving for resume."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from more_itertools import chunked, flatten

from ...engines.prefix_tree import Score
from ...engines.progress import Work, progress_bar

Keyed = tuple[tuple[str, str] | None, list[int], list[int]]  # the cache key, context tokens, continuation tokens


class OnePass:
    """Mixed into a stock model type, which supplies everything but `score_tokens`."""

    enable_thinking: bool | None
    cache_hook: Any
    rank: int
    prefix_token_id: int
    tok_encode: Any
    _encode_pair: Any
    shares_prefixes = True  # else only the options of one prompt share work

    def score_tokens(self, requests: list[Keyed]) -> Iterator[list[tuple[int, Score]]]:
        """Scores by the index of their request, a chunk at a time."""
        raise NotImplementedError

    def prompts_per_window(self) -> int | None:
        """How many prompts are tokenised and held at once; None for all."""
        raise NotImplementedError

    def loglikelihood(self, requests: list[Any], disable_tqdm: bool = False) -> list[Score]:
        if self.enable_thinking:
            return super().loglikelihood(requests, disable_tqdm)  # type: ignore[misc]  # its refusal
        pairs = [request.args for request in requests]
        scores: dict[tuple[str, str], Score] = {}
        # Sorted, prompts that share a prefix fall into one window.
        by_prompt = [list(group) for _, group in groupby(sorted(set(pairs)), key=lambda pair: pair[0])]
        windows = [list(flatten(prompts)) for prompts in chunked(by_prompt, self.prompts_per_window())]
        total = sum(map(len, windows))
        with progress_bar(windows, shares_prefixes=self.shares_prefixes, hidden=disable_tqdm or self.rank != 0) as bar:
            for window in windows:
                work = Work(self.shares_prefixes)
                for chunk in self.score_tokens(self._tokenised(window)):
                    finished = {window[index]: score for index, score in chunk}
                    for pair, score in finished.items():
                        self.cache_hook.add_partial("loglikelihood", pair, score)
                    scores |= finished
                    bar.set_description_str(f"{len(scores)}/{total}", refresh=False)
                    bar.update(work.add(finished))
        return [scores[pair] for pair in pairs]

    def _tokenised(self, pairs: list[tuple[str, str]]) -> list[Keyed]:
        """The stock tokenisation, with each context encoded once instead of once for each option."""
        ids: dict[int, int] = {}

        @lru_cache(maxsize=2)  # a context, and that context with one option
        def encode(*args: Any, **kwargs: Any) -> list[int]:
            tokens = self.tok_encode(*args, **kwargs)
            return list(map(ids.setdefault, tokens, tokens))  # one object for each id: a fifth of the memory

        encoder: Any = object.__new__(type(self))
        encoder.__dict__ = self.__dict__ | {
            "tok_encode": encode,
            "_loglikelihood_tokens": lambda requests, **_: requests,
        }
        return super(OnePass, encoder).loglikelihood([_Arguments(pair) for pair in pairs], True)  # type: ignore[misc]


class _Arguments:
    def __init__(self, args: tuple[str, str]) -> None:
        self.args = args
