"""Decision trees and random forests, by scikit-learn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Extent, Floats
from ..errors import NoModel
from ..geometry.lines import joined
from ..models.adapter import Adapter
from ..models.parameters import parameter
from ..solvers.single_precision import Codes

_DEPTH = {"low": 1, "high": 100, "main": True, "stops": tuple(range(1, 16))}
_MOST_BYTES = 500_000_000


class _Trees(Adapter):
    def prepare(self, X: Floats) -> None:
        self._codes = Codes(X)

    def encoded(self, Q: Floats) -> Floats:
        return self._codes.of(Q)

    def cost_of(self, trees: int, depth: int, points: float, features: float) -> float:
        size = trees * 2 * min(2**depth, points) * (64 + 8 * len(self.classes))
        if size > _MOST_BYTES:
            raise NoModel(
                f"That could take {size / 1e6:,.0f} MB, and the limit is "
                f"{_MOST_BYTES // 10**6} MB; choose a lower depth, or fewer trees."
            )
        return float(100 * trees * points * features * min(depth, 2 * np.log2(points)))


@dataclass(eq=False)
class Tree(_Trees):
    title = "Decision tree"
    summary = "Splits along one feature at a time"

    depth: int = parameter(4, "Depth", "The most splits on the way to an answer.", **_DEPTH)
    seed: int = parameter(0, "Seed", "Chooses between equally good splits.")

    def build(self) -> Any:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(max_depth=self.depth, random_state=self.seed)

    def cost(self, points: int) -> float:
        return self.cost_of(1, self.depth, points, self.feature_count)

    def splits(self, extent: Extent) -> Floats:
        tree = self.estimator.tree_

        def cuts(node: int, box: Floats) -> Iterator[Floats]:
            if (axis := tree.feature[node]) < 0 or np.any(box[0] >= box[1]):
                return
            cut = self._codes.value(axis, tree.threshold[node])
            low, high, line = box.copy(), box.copy(), box.copy()
            low[1, axis] = high[0, axis] = line[:, axis] = np.clip(cut, *box[:, axis])
            if box[0, axis] < cut < box[1, axis]:
                yield line
            yield from cuts(tree.children_left[node], low)
            yield from cuts(tree.children_right[node], high)

        return joined(cuts(0, np.reshape(extent, (2, 2)).T))


@dataclass(eq=False)
class Forest(_Trees):
    title = "Random forest"
    summary = "Many trees, each grown on a resample, vote"
    most_points = 50_000

    depth: int = parameter(8, "Depth", "Of each tree.", **_DEPTH)
    trees: int = parameter(30, "Trees", "How many vote.", low=1, high=300)
    seed: int = parameter(0, "Seed", "Fixes the resamples.")

    def build(self) -> Any:
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, max_depth=self.depth, random_state=self.seed)

    def cost(self, points: int) -> float:
        # A resample holds 63% of the points, and a split tries √d of the features.
        return self.cost_of(self.trees, self.depth, 0.63 * points, self.feature_count**0.5)

    def batch_size(self) -> int:
        return min(super().batch_size(), 5_000_000 // (self.trees * len(self.classes)))
