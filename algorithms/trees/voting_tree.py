"""One fitted tree, whole or part grown, and the votes that its leaves cast."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class VotingTree:
    """A tree whose nodes are numbered from the root, 0. Points and thresholds are encoded."""

    nodes: Any  # scikit-learn's arrays: feature, threshold, children_left, children_right, value
    votes: Floats  # nodes × classes: what each node would cast as a leaf
    weight: float = 1  # the tree's say among others, which the votes include
    most_splits: int | None = None  # of a part-grown tree

    @classmethod
    def of(cls, estimator: Any) -> "VotingTree":
        """Return a scikit-learn tree, in which each leaf votes with its classes' shares."""
        return cls(estimator.tree_, estimator.tree_.value[:, 0])

    @cached_property
    def levels(self) -> list[Indices]:
        """The nodes that the whole tree splits, depth by depth."""
        left, right = self.nodes.children_left, self.nodes.children_right
        levels, level = [], np.zeros(1, np.intp)
        while len(level := level[left[level] >= 0]):
            levels.append(level)
            level = np.array([left[level], right[level]]).T.ravel()
        return levels

    @cached_property
    def splits(self) -> Indices:
        """The nodes that have been split, depth by depth and from left to right."""
        return np.concatenate([np.empty(0, np.intp), *self.levels])[: self.most_splits]

    @cached_property
    def leaf_over(self) -> Indices:
        """Each node's own number, or that of the leaf from which the node has yet to grow."""
        owners = np.arange(self.nodes.node_count)
        if self.most_splits is not None:
            for level in self.levels:
                waiting = np.setdiff1d(level, self.splits)
                for children in (self.nodes.children_left, self.nodes.children_right):
                    owners[children[waiting]] = owners[waiting]
        return owners

    @cached_property
    def leaves(self) -> Indices:
        ends = np.flatnonzero(self.nodes.children_left < 0)
        return ends if self.most_splits is None else np.unique(self.leaf_over[ends])

    @cached_property
    def boxes(self) -> Floats:
        """Each node's rectangle, x0 < x ≤ x1 and y0 < y ≤ y1, in a tree of two features."""
        return boxes_of([self], (0, 1), np.zeros(2))

    def children(self, node: int) -> tuple[int, ...]:
        """Return the nodes at or below the threshold and above it; a leaf has none."""
        left, right = int(self.nodes.children_left[node]), int(self.nodes.children_right[node])
        return (left, right) if left >= 0 and self.leaf_over[left] == left else ()

    def path_to(self, node: int) -> list[int]:
        """Return the nodes from the root to this one."""
        path = [0]
        while path[-1] != node:
            left, right = self.children(path[-1])
            path.append(left if node < right else right)  # nodes are numbered depth first
        return path

    def counts(self, nodes: Indices | int) -> Floats:
        """Return the number of training points of each class in the nodes."""
        sizes = self.nodes.weighted_n_node_samples[nodes, None]
        return np.asarray(np.rint(self.nodes.value[nodes, 0] * sizes))

    def leaves_at(self, codes: Floats) -> Indices:
        return np.asarray(self.leaf_over[self.nodes.apply(codes)])

    def votes_at(self, codes: Floats) -> Floats:
        return self.votes.take(self.leaves_at(codes), axis=0)

    def decide(self, codes: Floats) -> Indices:
        return np.asarray(self.votes.argmax(axis=1)[self.leaves_at(codes)])


def boxes_of(trees: Sequence[VotingTree], axes: tuple[int, int], held: Floats) -> Floats:
    """Return the `boxes` of one tree after another, worked out for all of them at once.

    The features that are not on the axes stand at `held`. A node that they miss gets an empty box.
    """
    left, right, feature, threshold = (
        np.concatenate([getattr(tree.nodes, name) for tree in trees])
        for name in ("children_left", "children_right", "feature", "threshold")
    )
    sizes = [tree.nodes.node_count for tree in trees]
    level = np.cumsum(sizes) - sizes
    roots, boxes = level.repeat(sizes), np.tile([-np.inf, np.inf], (len(left), 2))
    is_missed = np.zeros(len(left), bool)
    while len(level := level[left[level] >= 0]):
        low, high = left[level] + roots[level], right[level] + roots[level]
        boxes[low] = boxes[high] = boxes[level]
        split, at = feature[level], threshold[level]
        is_seen, side = (split == axes[0]) | (split == axes[1]), 2 * (split == axes[1])
        boxes[low[is_seen], side[is_seen] + 1] = boxes[high[is_seen], side[is_seen]] = at[is_seen]
        is_missed[low] = is_missed[level] | ~is_seen & (held[split] > at)
        is_missed[high] = is_missed[level] | ~is_seen & (held[split] <= at)
        level = np.append(low, high)
    boxes[is_missed] = np.inf
    return boxes
