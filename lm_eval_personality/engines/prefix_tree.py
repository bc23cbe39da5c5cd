"""Requests merged into a tree of tokens, so that each shared prefix appears once, and that tree cut into stems."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Request = tuple[list[int], list[int]]  # the tokens of a context and of its continuation
Score = tuple[float, bool]  # the continuation's log-probability, and whether greedy decoding gives it
Scored = list[tuple[int, Score]]  # finished requests, by their index
Indices = NDArray[np.int64]


@dataclass(frozen=True)
class PrefixTree:
    """Nodes are in depth-first order, so node j is in node i's subtree exactly when i <= j < ends[i]."""

    tokens: Indices
    depths: Indices
    ends: Indices
    # One read for each continuation token, sorted by node: that node predicts that token for that request.
    read_nodes: Indices
    read_tokens: Indices
    read_requests: Indices

    def __len__(self) -> int:
        return len(self.tokens)


def common_length(first: Indices, second: Indices) -> int:
    shortest = min(len(first), len(second))
    differing = np.flatnonzero(first[:shortest] != second[:shortest])
    return int(differing[0]) if len(differing) else shortest


def build_tree(requests: Sequence[Request]) -> PrefixTree:
    sharing: dict[tuple[int, ...], list[int]] = {}
    for index, (context, continuation) in enumerate(requests):
        sharing.setdefault((*context, *continuation[:-1]), []).append(index)
    tokens, depths, reads = [], [], []
    ends = np.empty(sum(map(len, sharing)), dtype=np.int64)
    previous = path = np.empty(0, dtype=np.int64)
    size = 0
    for inputs in sorted(sharing):
        sequence = np.array(inputs, dtype=np.int64)
        shared = common_length(previous, sequence)
        ends[path[shared:]] = size
        tokens.append(sequence[shared:])
        depths.append(np.arange(shared, len(sequence)))
        path = np.concatenate([path[:shared], size + np.arange(len(sequence) - shared)])
        size += len(sequence) - shared
        previous = sequence
        for index in sharing[inputs]:
            continuation = requests[index][1]
            reads += [(n, t, index) for n, t in zip(path[-len(continuation) :].tolist(), continuation, strict=True)]
    ends[path] = size
    nodes, targets, owners = np.array(sorted(reads), dtype=np.int64).T.copy()
    return PrefixTree(np.concatenate(tokens), np.concatenate(depths), ends[:size], nodes, targets, owners)


@dataclass
class Stem:
    """A prefix that is worth a pass of its own, and the endings behind it."""

    nodes: Indices
    size: int  # the sequences that pass through it
    endings: list[Indices] = field(default_factory=list)  # each from this stem's end to a leaf; they may overlap
    branches: list["Stem"] = field(default_factory=list)


def stems_of(tree: PrefixTree, least_saving: int) -> Stem:
    """The root, which has no nodes. A shared prefix is a stem if computing it once saves `least_saving` tokens."""
    leaves = np.flatnonzero(tree.ends == np.arange(1, len(tree) + 1))
    no_nodes = np.empty(0, dtype=np.int64)
    root = Stem(no_nodes, len(leaves))
    # Each entry: a stem, the nodes that have followed it so far, and the span of the subtrees that come next.
    waiting = [(root, no_nodes, 0, len(tree))]
    while waiting:
        stem, behind, first, last = waiting.pop()
        while first < last:
            end = int(tree.ends[first])
            # Until a subtree forks, its nodes' own subtrees all end where it does.
            fork = first + int(np.logical_and.accumulate(tree.ends[first:end] == end).sum())
            nodes = np.concatenate([behind, np.arange(first, fork)])
            size = int(np.searchsorted(leaves, end) - np.searchsorted(leaves, first))
            if size == 1:
                stem.endings.append(nodes)
            elif (size - 1) * len(nodes) >= least_saving:
                stem.branches.append(Stem(nodes, size))
                waiting.append((stem.branches[-1], no_nodes, fork, end))
            else:
                waiting.append((stem, nodes, fork, end))
            first = end
    return root
