"""A decision tree, by scikit-learn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Extent, Floats
from ..geometry.lines import joined
from ..models.parameters import parameter
from ..models.source import Source
from ..models.tree_adapter import DEPTH_LIMITS, TreeAdapter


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
        The fitted tree.

    Examples
    --------
    >>> model = Tree(depth=2).fit([[0], [2], [4]], ["a", "b", "a"])
    >>> model.predict([[0.9], [1.1], [3.1]]).tolist()
    ['a', 'b', 'a']
    """

    title = "Decision tree"
    summary = "Splits along one feature at a time"

    depth: int = parameter(4, "Depth", "The most splits on the way to an answer.", **DEPTH_LIMITS)
    seed: int = parameter(0, "Seed", "Chooses between equally good splits.")

    def build(self) -> Any:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(max_depth=self.depth, random_state=self.seed)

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
        tree = self.estimator.tree_

        def cuts(node: int, box: Floats) -> Iterator[Floats]:
            if (axis := tree.feature[node]) < 0 or np.any(box[0] >= box[1]):
                return
            cut = self.decoded(axis, tree.threshold[node])
            low, high, line = box.copy(), box.copy(), box.copy()
            low[1, axis] = high[0, axis] = line[:, axis] = np.clip(cut, *box[:, axis])
            if box[0, axis] < cut < box[1, axis]:
                yield line
            yield from cuts(tree.children_left[node], low)
            yield from cuts(tree.children_right[node], high)

        return joined(cuts(0, np.reshape(extent, (2, 2)).T))
