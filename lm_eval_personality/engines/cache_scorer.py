"""The general path: a shared prefix goes into the model's own cache once, and its endings follow in batches.

The model is called as it is in generation, with its own attention, masks and positions. Endings are padded on the
right, where a causal model cannot see the padding, so no mask of ours is needed.
"""

import inspect
from collections.abc import Generator, Iterator, Sequence
from contextlib import nullcontext
from math import ceil
from typing import Any

import numpy as np
import torch
from transformers import Cache

from .cache_copies import branched, bytes_per_row, for_one_batch
from .cpu_matmul import fastest_products
from .logits import Tally
from .model_facts import (
    CannotShareError,
    adds_tokens,
    bare_model,
    fixed_rotary_length,
    input_device,
    is_out_of_memory,
    require_fixed_prefixes,
    unmasked_window,
)
from .model_patches import fused_activations, logits_only_at, unrepeated_key_heads
from .prefix_tree import Indices, PrefixTree, Request, Scored, Stem, build_tree, stems_of

_CACHE_NAMES = ("cache", "past_key_values", "cache_params")  # by version of transformers and kind of model
_BYTES_PER_TOKEN = 2**18  # at which a row's copy of the cache is counted against chunk_tokens


class CacheScorer:
    name = "general path"

    def __init__(self, model: Any, chunk_tokens: int | None = None, least_saving: int | None = None) -> None:
        """A prefix gets a pass of its own if that saves at least `least_saving` tokens."""
        require_fixed_prefixes(model)
        parameters = inspect.signature(bare_model(model).forward).parameters
        self._cache_name = next((name for name in _CACHE_NAMES if name in parameters), "")
        if not self._cache_name:
            raise CannotShareError("the model takes no cache")
        self.model, self.device = model, input_device(model)
        self.max_shared_length = min(fixed_rotary_length(model), unmasked_window(model))
        on_cpu = self.device.type == "cpu"
        self.chunk_tokens = chunk_tokens or (960 if on_cpu else 8192)
        self.least_saving = least_saving or (64 if on_cpu else 512)

    def in_small_steps(self) -> "CacheScorer":
        return CacheScorer(self.model, chunk_tokens=4096, least_saving=1)

    def score(self, requests: Sequence[Request]) -> Iterator[Scored]:
        """After each forward pass, the requests it finished."""
        tree = build_tree(requests)
        return self._follow(tree, Tally(tree), stems_of(tree, self.least_saving), None)

    def _follow(self, tree: PrefixTree, tally: Tally, stem: Stem, before: Any) -> Iterator[Scored]:
        """Score a stem and all behind it. `before` is the cache of what precedes it, and is left as it is."""
        cache = before
        while True:
            cache = yield from self._extend(tree, tally, stem.nodes, cache)
            yield from self._finish(tree, tally, stem.endings, cache)
            if not stem.branches:
                return
            # The largest branch takes this cache's place, so that few caches are alive however deep the tree.
            *others, stem = sorted(stem.branches, key=lambda branch: branch.size)
            for branch in others:
                yield from self._follow(tree, tally, branch, cache)

    def _extend(self, tree: PrefixTree, tally: Tally, nodes: Indices, cache: Any) -> Generator[Scored, None, Any]:
        while len(nodes):
            count = ceil(len(nodes) / ceil(len(nodes) / self.chunk_tokens))
            try:
                # On a copy, so that a pass that runs out of memory leaves nothing half written.
                with torch.inference_mode():
                    copy = None if cache is None else branched(cache)
                    finished, cache = self._forward(tree, tally, [nodes[:count]], copy, keep=True)
            except RuntimeError as error:
                if not is_out_of_memory(error) or count == 1:
                    raise
                self.chunk_tokens = count // 2
                continue
            if not isinstance(cache, Cache):
                raise CannotShareError("the model returns no transformers cache")
            nodes = nodes[count:]
            yield finished
        return cache

    def _finish(self, tree: PrefixTree, tally: Tally, endings: list[Indices], cache: Any) -> Iterator[Scored]:
        waiting = sorted(endings, key=len, reverse=True)
        overhead = 0 if cache is None else bytes_per_row(cache) // _BYTES_PER_TOKEN
        while waiting:
            if len(waiting[0]) > self.chunk_tokens:
                yield from self._extend(tree, tally, waiting.pop(0), cache)
                continue
            batch = self._next_batch(waiting, overhead)
            try:
                with (
                    torch.inference_mode(),
                    nullcontext() if cache is None else for_one_batch(cache, len(batch)) as copy,
                ):
                    finished, _ = self._forward(tree, tally, batch, copy, keep=False)
            except RuntimeError as error:
                if not is_out_of_memory(error) or len(batch) == len(batch[0]) == 1:
                    raise
                self.chunk_tokens = len(batch) * len(batch[0]) // 2
                continue
            del waiting[: len(batch)]
            yield finished

    def _next_batch(self, longest_first: list[Indices], overhead: int) -> list[Indices]:
        """As many as fit, until the padding would cost more than another pass."""
        width = len(longest_first[0])
        fitting = longest_first[: max(self.chunk_tokens // (width + overhead), 1)]
        padding = np.cumsum([width - len(ending) for ending in fitting])
        return fitting[: np.searchsorted(padding, self.least_saving, side="right")]

    def _forward(
        self, tree: PrefixTree, tally: Tally, rows: list[Indices], cache: Any, keep: bool
    ) -> tuple[Scored, Any]:
        width = len(rows[0])
        nodes = np.stack([np.pad(row, (0, width - len(row)), mode="edge") for row in rows])
        kept = tally.awaited(nodes.ravel())  # a node's first place, so never its padding
        model, inputs = self.model, {"input_ids": torch.from_numpy(tree.tokens[nodes]).to(self.device)}
        if cache is not None:
            inputs[self._cache_name] = cache
            if adds_tokens(model):
                model = bare_model(model)  # the adapter's own tokens are in the cache already
        with (
            fused_activations(model),
            unrepeated_key_heads(self.device),
            fastest_products(self.device, model),
            # Counted from the end, since an adapter may put tokens in front.
            logits_only_at(model, torch.from_numpy(kept // width), torch.from_numpy(kept % width - width)),
        ):
            output = model(**inputs, use_cache=keep or cache is not None)
        finished = tally.add(nodes.ravel()[kept], output.logits[0])
        return finished, output.get(self._cache_name) if keep else None
