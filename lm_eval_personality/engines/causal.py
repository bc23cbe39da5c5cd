"""Exact log-likelihoods from a causal model, with each shared prefix computed once."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from transformers import AttentionInterface

from .prefix_tree import Indices, PrefixTree, Request, Scored, build_tree
from .products import fastest_products
from .tree_attention import ChunkAttention, Past
from .tuning import fused_activations, only_rows, read_logits, replaced

# Families whose tokens meet only in plain softmax attention and take their place from position_ids.
# tests/test_engines.py checks each against transformers. Any other family takes the stock path.
FAMILIES = (
    *("cohere", "gemma", "gemma3_text", "gpt2", "gpt_neox", "granite", "llama", "mistral", "mixtral"),
    *("olmo", "olmo2", "phi", "phi3", "qwen2", "qwen3", "qwen3_moe", "smollm3", "stablelm", "starcoder2"),
)
_ATTENTION = "lm_eval_personality_tree"
_MAX_MASK_CELLS = 2**25


class CausalScorer:
    def __init__(self, model: Any, chunk_tokens: int | None = None) -> None:
        self.model = model
        on_cpu = model.device.type == "cpu"
        self.chunk_tokens = chunk_tokens or (1024 if on_cpu else 8192)
        self.block = 64 if on_cpu else 256

    @staticmethod
    def obstacle(model: Any) -> str | None:
        """Why sharing might change this model's numbers, or None if it cannot."""
        config = model.config
        if not type(model).__module__.startswith("transformers.models."):
            return f"{type(model).__name__} wraps or replaces the transformers model"
        if config.model_type not in FAMILIES:
            return f"sharing prefixes is not known to be exact for the {config.model_type} architecture"
        for setting in ("use_bidirectional_attention", "attn_logit_softcapping", "reorder_and_upcast_attn"):
            if getattr(config, setting, None):
                return f"{setting} is set"
        return None if getattr(config, "is_causal", True) else "its attention is not causal"

    @property
    def max_shared_length(self) -> int:
        """Up to this length no sliding window bites and no rotary scaling depends on the batch."""
        config = self.model.config
        limits = [getattr(config, "sliding_window", None)]
        rope = getattr(config, "rope_parameters", None) or {}
        for scaling in (rope, *(entry for entry in rope.values() if isinstance(entry, dict))):
            if scaling.get("rope_type") == "dynamic":
                limits.append(config.max_position_embeddings)
            if scaling.get("rope_type") == "longrope":
                limits.append(scaling["original_max_position_embeddings"])
        return min(filter(None, limits), default=sys.maxsize)

    def score(self, requests: Sequence[Request]) -> Iterator[Scored]:
        """After each forward pass, the requests it finished."""
        tree = build_tree(requests)
        totals, greedy = np.zeros(len(requests)), np.ones(len(requests), dtype=bool)
        unread = np.bincount(tree.read_requests)
        ancestors: Indices = np.empty(0, dtype=np.int64)
        past: Past = {}
        widest = max(self.block, _MAX_MASK_CELLS // int(tree.depths.max() + self.block))
        start = 0
        while start < len(tree):
            stop = min(start + min(self.chunk_tokens, widest), len(tree))
            reads = slice(*np.searchsorted(tree.read_nodes, [start, stop]))
            attention = ChunkAttention(tree, start, stop, ancestors, past, self.block)
            try:
                logprobs, is_top = self._forward(tree, start, stop, reads, attention)
            except torch.OutOfMemoryError:
                if stop - start <= self.block:
                    raise
                self.chunk_tokens = (stop - start) // 2
                continue
            ancestors, past, start = attention.next_ancestors, attention.next_past, stop
            owners = tree.read_requests[reads]
            np.add.at(totals, owners, logprobs)
            np.logical_and.at(greedy, owners, is_top)
            np.subtract.at(unread, owners, 1)
            yield [(int(k), (float(totals[k]), bool(greedy[k]))) for k in np.unique(owners) if not unread[k]]

    @torch.inference_mode()
    def _forward(self, tree: PrefixTree, start: int, stop: int, reads: slice, attention: ChunkAttention) -> Any:
        model = self.model
        # Node `start` is always kept, so that a chunk with nothing to read still has a row.
        nodes, rows = np.unique(np.append(tree.read_nodes[reads], start) - start, return_inverse=True)
        tokens, positions, kept = (
            torch.from_numpy(array).to(model.device)
            for array in (tree.tokens[start:stop], tree.depths[start:stop], nodes)
        )
        body = model.base_model
        last_layer = (body.h if hasattr(body, "h") else body.layers)[-1]
        AttentionInterface.register(_ATTENTION, attention)
        with (
            replaced(model.config, "_attn_implementation", _ATTENTION),
            fused_activations(model),
            fastest_products(model.device),
            only_rows(last_layer.mlp, kept),
        ):
            output = model(input_ids=tokens[None], position_ids=positions[None], use_cache=False, logits_to_keep=kept)
        return read_logits(output.logits[0], rows[:-1], tree.read_tokens[reads])
