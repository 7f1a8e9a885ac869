"""A decision tree, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Extent, Floats, Indices
from ..models.parameters import parameter
from ..models.source import Source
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

    def source_for_script(self) -> Source:
        return self.source_of_estimator("sklearn.tree")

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
        lines = np.full((len(tree.splits), 3, 2), np.nan)
        for line, node in zip(lines, tree.splits.tolist(), strict=True):
            axis, threshold = self.rule(tree, node)
            corners = self.corners(node, extent)
            low, high = corners[:, axis]
            if low < threshold < high and np.all(corners[0] < corners[1]):
                line[:2], line[:2, axis] = corners, threshold
        return lines.compress(~np.isnan(lines[:, 0, 0]), axis=0).reshape(-1, 2)

    def corners(self, node: int, extent: Extent) -> Floats:
        """Return the lowest and the highest corner of a node's rectangle, within the extent."""
        sides = self.members[0].boxes[node].reshape(2, 2)
        box = [[self.encoding.decoded(axis, code) for code in sides[axis]] for axis in (0, 1)]
        return np.asarray(np.clip(np.transpose(box), extent[::2], extent[1::2]))
