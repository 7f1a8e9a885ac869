"""A decision tree, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Extent, Floats, Indices
from ..models.parameters import parameter
from ..models.tree_adapter import DEPTH_LIMITS, TreeAdapter
from ..trees.runs import SplitRun
from ..trees.voting_tree import VotingTree


@dataclass(eq=False)
class Tree(TreeAdapter):
    """Classify with a decision tree, which splits along one feature at a time.

    Parameters
    ----------
    depth : int, default=4
        The most splits on the way to an answer.
    seed : int, default=0
        The seed that chooses between equally good splits.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    estimator : sklearn.tree.DecisionTreeClassifier
        The whole tree, whatever the step.

    Examples
    --------
    >>> model = Tree(depth=2).fit([[0], [2], [4]], ["a", "b", "a"])
    >>> model.predict([[0.9], [1.1], [3.1]]).tolist()
    ['a', 'b', 'a']
    """

    title = "Decision tree"
    summary = "Splits along one feature at a time"
    is_ensemble = False

    depth: int = parameter(4, "Depth", "The most splits on the way to an answer.", **DEPTH_LIMITS)
    seed: int = parameter(0, "Seed", "Chooses between equally good splits.")

    def build(self) -> Any:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(max_depth=self.depth, random_state=self.seed)

    def grow(self, codes: Floats, y: Indices, cost: float) -> SplitRun:
        self.train(codes, y, cost)
        return SplitRun((VotingTree.of(self.estimator),), self.encoding, codes, y)

    def cost(self, points: int) -> float:
        return self.cost_of(1, self.depth, points, self.feature_count)

    def splits(self, extent: Extent) -> Floats:
        """Return the line segments along which a tree of two features splits a rectangle.

        Parameters
        ----------
        extent : tuple of float
            The rectangle, as (x0, x1, y0, y1).

        Returns
        -------
        ndarray of shape (3 × segments, 2)
            The two ends of each segment, followed by a row of NaN.

        Examples
        --------
        >>> Tree().fit([[0, 0], [2, 0]], [0, 1]).splits((0, 5, 0, 5))[:2].tolist()
        [[1.0, 0.0], [1.0, 5.0]]
        """
        (tree,) = self.members
        nodes, each = tree.splits, np.arange(len(tree.splits))
        corners, axes = self.corners(nodes, extent), tree.nodes.feature[nodes]
        thresholds = self._decoded(tree.nodes.threshold[nodes, None].repeat(2, axis=1))[each, axes]
        low, high = corners[each, :, axes].T
        has_area = np.all(corners[:, 0] < corners[:, 1], axis=1)
        is_seen = has_area & (low < thresholds) & (thresholds < high)
        corners[each, :, axes] = thresholds[:, None]
        lines = np.concatenate([corners, np.full((len(nodes), 1, 2), np.nan)], axis=1)
        return np.asarray(lines[is_seen].reshape(-1, 2))

    def corners(self, node: int | Indices, extent: Extent) -> Floats:
        """Return the lowest and the highest corner of a node's rectangle, within the extent."""
        codes = self.members[0].boxes[node][..., [[0, 2], [1, 3]]]
        return self._decoded(codes).clip(extent[::2], extent[1::2])

    def _decoded(self, codes: Floats) -> Floats:
        return np.stack([self.encoding.decoded(axis, codes[..., axis]) for axis in (0, 1)], axis=-1)
