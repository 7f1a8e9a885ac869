"""Training points merged by position, and the searches that nearest neighbours needs."""

from threading import Lock, Thread
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Indices
from .brute_force import BruteForce

if TYPE_CHECKING:
    from scipy.spatial import KDTree

    Search = KDTree | BruteForce

_TREE_FEATURES = 10
_building = Lock()


def search_tree(points: Floats) -> "Search":
    """Return a k-d tree over the points, or a brute-force search if they have many features."""
    if points.shape[1] > _TREE_FEATURES:
        return BruteForce(points)
    from scipy.spatial import KDTree  # slow to import, so not at launch

    return KDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)


def nearest(
    tree: "Search", Q: Floats, count: int, p: int, precise: bool = True
) -> tuple[Floats, Indices]:
    """Return the distances and indices of each query's nearest points, as queries × count.

    The nearest comes first. Without `precise`, distances are only good enough to rank the points.
    """
    if isinstance(tree, BruteForce):
        return tree.nearest(Q, count, p, precise)
    workers = 2 if len(Q) * (count + 5) > 30_000 else 1  # a thread takes a while to start
    distances, indices = tree.query(Q, count, p=p, workers=workers)
    return np.reshape(distances, (len(Q), count)), np.reshape(indices, (len(Q), count))


class DistinctPoints:
    """The distinct positions of the training points, with a count of each class at each."""

    def __init__(self, points: Floats, y: Indices, class_count: int) -> None:
        self.points, self.y, self.class_count = points, y, class_count
        self.positions, position_of_point = _merged(points)
        pairs = position_of_point * class_count + y
        self.counts = np.bincount(pairs, minlength=len(self) * class_count).reshape(len(self), -1)
        self.sizes = np.bincount(position_of_point)
        self.mixed = int(np.count_nonzero(self.counts)) > len(self)  # some classes coincide
        self._trees: dict[str | int, Search] = {}

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def tree(self) -> "Search":
        """The search structure over the distinct positions."""
        return self._tree("distinct", self.positions)

    @property
    def point_tree(self) -> "Search":
        """The search structure over all the points, coincident ones included."""
        return self.tree if self.positions is self.points else self._tree("all", self.points)

    @property
    def class_trees(self) -> "list[Search]":
        """A search structure over the points of each class."""
        return [self._tree(c, self.points) for c in range(self.class_count)]

    def start_building_trees(self) -> None:
        """Start to build large trees on another core; a search that needs one waits for it."""
        if len(self) > 5000 and 0 not in self._trees:
            Thread(target=lambda: (self.class_trees, self.tree)).start()

    def _tree(self, key: str | int, points: Floats) -> "Search":
        """Return the tree over the points, built once. A number as the key picks one class."""
        if key not in self._trees:
            with _building:
                if key not in self._trees:
                    chosen = points if isinstance(key, str) else points.compress(self.y == key, 0)
                    self._trees[key] = search_tree(chosen)
        return self._trees[key]

    def radius(self, distances: Floats, near: Indices, k: int) -> Floats:
        """Return the distance to the k-th nearest point, given enough nearest positions."""
        if self.positions is self.points:
            return distances[:, k - 1]
        kth = (self.sizes[near].cumsum(axis=1) >= k).argmax(axis=1)
        return np.take_along_axis(distances, kth[:, None], axis=1)[:, 0]


def _merged(points: Floats) -> tuple[Floats, Indices]:
    """Return the distinct positions, and the index of each point's position."""
    key = points[:, 0] if points.shape[1] <= 2 else points @ np.sqrt(2 + np.arange(points.shape[1]))
    if np.diff(np.sort(key)).all():  # the usual case, and far quicker to see
        return points, np.arange(len(points))
    order = np.lexsort(points.T)
    ordered = points.take(order, axis=0)
    is_new = np.r_[True, (ordered[1:] != ordered[:-1]).any(axis=1)]
    if is_new.all():
        return points, np.arange(len(points))
    position_of_point = np.empty_like(order)
    position_of_point[order] = is_new.cumsum() - 1
    return ordered[is_new], position_of_point
