"""What the decision tree, the random forest and AdaBoost share."""

import copy
from abc import abstractmethod
from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices
from ..errors import NoModel
from ..geometry.plane import Plane
from ..progress import batches
from ..trees.encoding import Encoding
from ..trees.runs import TreeRun
from ..trees.voting_tree import VotingTree, boxes_of
from .adapter import Adapter
from .base import Classifier
from .family import Family
from .slices import Sliced
from .source import Source, call, public_name
from .stepwise import StepwiseClassifier

DEPTH_LIMITS = {"low": 1, "high": 100, "main": True, "stops": tuple(range(1, 16))}
_MOST_BYTES = 500_000_000
_CANVAS = Plane(np.zeros(2), np.eye(2))
_LEAST_SHARE = 1e-12  # keeps the logarithm of a pure leaf's other classes finite


class TreeAdapter(StepwiseClassifier, Adapter):
    """A vote among one or more of scikit-learn's trees."""

    family = Family.TREES
    is_ensemble: ClassVar[bool] = True
    members: tuple[VotingTree, ...]  # the trees that vote at the step in use

    @abstractmethod
    def grow(self, codes: Floats, y: Indices, cost: float) -> TreeRun:
        """Grow all the trees, and return the record of their growth."""

    def start_run(self, X: Floats, y: Indices, earlier: Self | None) -> TreeRun:
        cost = self.checked_cost(X)
        self.prepare(X)
        return self.grow(self.encoded(X), y, cost)

    def votes(self, Q: Floats) -> Floats:
        """Return the weighted mean of the trees' votes, as queries × classes."""
        votes = np.zeros((len(Q), len(self.classes)))
        for part in batches(len(Q), self.batch_size()):
            codes = self.encoded(Q[part])
            for member in self.members:
                votes[part] += member.votes_at(codes)
        return votes / self._total_weight()

    def decide(self, Q: Floats) -> Indices:
        return np.asarray(self.votes(Q).argmax(axis=1))

    def probabilities_of(self, votes: Floats) -> Floats:
        """Return the probabilities that mean votes come to; classes are along the last axis."""
        return votes if self.members else np.full(votes.shape, 1 / len(self.classes))

    def probabilities(self, Q: Floats) -> Floats:
        return self.probabilities_of(self.votes(Q))

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Return the probability of each class, as queries × classes."""
        return self.probabilities(self.as_queries(Q))

    def scores(self, Q: Floats) -> Floats:
        return np.asarray(np.log(self.probabilities(Q).clip(min=_LEAST_SHARE)))

    def rectangles(self, xs: Floats, ys: Floats, plane: Plane = _CANVAS) -> tuple[Indices, Floats]:
        axes = plane.axes
        assert axes
        across, up = (
            self.encoded(plane.apply(np.column_stack([it, it])))[:, axis].astype(float)
            for it, axis in zip((xs, ys), axes, strict=True)
        )
        held = self.encoded(plane.origin[None])[0]
        spans, votes = [np.empty((0, 4), np.intp)], [np.empty((0, len(self.classes)))]
        for part in batches(len(self.members), 50):
            trees = self.members[part]
            roots = accumulate((tree.nodes.node_count for tree in trees), initial=0)
            leaves = [tree.leaves + root for tree, root in zip(trees, roots, strict=False)]
            boxes = boxes_of(trees, axes, held)[np.concatenate(leaves)]
            columns = across.searchsorted(boxes[:, :2], "right")
            spans.append(np.hstack([columns, up.searchsorted(boxes[:, 2:], "right")]))
            votes += [tree.votes[tree.leaves] for tree in trees]
        return np.concatenate(spans), np.concatenate(votes) / self._total_weight()

    def on_plane(self, plane: Plane) -> Classifier | None:
        return _SlicedTrees(self, plane) if plane.axes else None

    def rule(self, member: VotingTree, node: int) -> tuple[int, float]:
        """Return the feature that a node splits, and the threshold in that feature's units."""
        feature = int(member.nodes.feature[node])
        return feature, float(self.encoding.decoded(feature, member.nodes.threshold[node]))

    def with_only(self, member: VotingTree) -> Self:
        """Return the model that one of the trees makes alone."""
        model = copy.copy(self)
        model.members = (member,)
        return model

    def _total_weight(self) -> float:
        return sum(member.weight for member in self.members) or 1

    def batch_size(self) -> int:
        voters = max(len(self.members), 1)
        return min(super().batch_size(), 5_000_000 // (voters * len(self.classes)))

    def remark(self) -> str:
        return "" if self.members else "No tree has voted yet, so the classes are tied."

    def prepare(self, X: Floats) -> None:
        self.encoding = Encoding(X)

    def encoded(self, Q: Floats) -> Floats:
        return self.encoding.encoded(Q)

    def source_for_script(self) -> Source:
        """Return the call that `build` makes, if that gives the same model."""
        # The estimator has no steps to pause at, and without the codes it would merge values.
        if self.encoding.maps or self.step < self.run.length:
            return super().source_for_script()
        built = self.build()
        usual = type(built)().get_params()
        changed = {name: it for name, it in built.get_params().items() if it != usual[name]}
        return call(public_name(type(built)), **changed)

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        if name != "depth":
            return super().sweep_values(name, points)
        # Twice a balanced tree's depth, since greedy splits are uneven.
        return range(1, max(15, 2 * points.bit_length()) + 1)

    def cost_of(self, trees: int, depth: int, points: float, features: float) -> float:
        """Return roughly the operations that the trees take to grow; refuse too large ones."""
        size = trees * 2 * min(2**depth, points) * (64 + 8 * len(self.classes))
        if size > _MOST_BYTES:
            raise NoModel(
                f"That could take {size / 1e6:,.0f} MB, and the limit is "
                f"{_MOST_BYTES // 10**6} MB; choose a lower depth, or fewer trees."
            )
        return float(100 * trees * points * features * min(depth, 2 * np.log2(points)))


class _SlicedTrees(Sliced):
    last: TreeAdapter

    def rectangles(self, xs: Floats, ys: Floats) -> tuple[Indices, Floats]:
        return self.last.rectangles(xs, ys, self.plane)

    def probabilities_of(self, votes: Floats) -> Floats:
        return self.last.probabilities_of(votes)
