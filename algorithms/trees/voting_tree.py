"""One fitted tree, whole or part grown, and the votes that its leaves cast."""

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
        return np.unique(self.leaf_over[self.nodes.children_left < 0])

    @cached_property
    def boxes(self) -> Floats:
        """Each node's rectangle, x0 < x ≤ x1 and y0 < y ≤ y1, in a tree of two features."""
        nodes = self.nodes
        boxes = np.tile([-np.inf, np.inf], (nodes.node_count, 2))
        for level in self.levels:
            left, right = nodes.children_left[level], nodes.children_right[level]
            low_side = 2 * nodes.feature[level]
            boxes[left] = boxes[right] = boxes[level]
            boxes[left, low_side + 1] = boxes[right, low_side] = nodes.threshold[level]
        return boxes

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
