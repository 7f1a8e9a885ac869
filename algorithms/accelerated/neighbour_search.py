"""Training points merged by position, and the searches that nearest neighbours needs."""

from collections.abc import Callable
from functools import partial
from threading import Lock, Thread
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Indices
from .brute_force import Exhaustive

if TYPE_CHECKING:
    from scipy.spatial import KDTree

    Search = KDTree | Exhaustive

_TREE_FEATURES = 10
_building = Lock()


def search_tree(points: Floats) -> "Search":
    if points.shape[1] > _TREE_FEATURES:
        return Exhaustive(points)
    from scipy.spatial import KDTree  # slow to import, so not at launch

    return KDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)


def nearest(
    tree: "Search", Q: Floats, count: int, p: int, precise: bool = True
) -> tuple[Floats, Indices]:
    """Distances and indices as queries × count, nearest first. A vote needs no `precise` ones."""
    if isinstance(tree, Exhaustive):
        return tree.nearest(Q, count, p, precise)
    workers = 2 if len(Q) * (count + 5) > 30_000 else 1  # a thread takes a while to start
    distances, indices = tree.query(Q, count, p=p, workers=workers)
    return np.reshape(distances, (len(Q), count)), np.reshape(indices, (len(Q), count))


class DistinctPoints:
    """Coincident points become one site, with a count for each class."""

    def __init__(self, points: Floats, y: Indices, class_count: int) -> None:
        self.points, self.y, self.class_count = points, y, class_count
        self.positions, self.site_of_point = _merged(points)
        cells = self.site_of_point * class_count + y
        self.counts = np.bincount(cells, minlength=len(self) * class_count).reshape(len(self), -1)
        self.sizes = np.bincount(self.site_of_point)
        self.mixed = int(np.count_nonzero(self.counts)) > len(self)  # a site holds several classes
        self._trees: dict[str | int, Search] = {}

    def __len__(self) -> int:
        return len(self.positions)

    @property
    def tree(self) -> "Search":
        return self._tree("sites", lambda: self.positions)

    @property
    def point_tree(self) -> "Search":
        if self.positions is self.points:
            return self.tree
        return self._tree("all", lambda: self.points)

    @property
    def class_trees(self) -> "list[Search]":
        return [self._tree(c, partial(self._members, c)) for c in range(self.class_count)]

    def plant_trees(self) -> None:
        """Starts building large trees on another core; whoever needs one first waits for it."""
        if len(self) > 5000 and 0 not in self._trees:
            Thread(target=lambda: (self.class_trees, self.tree)).start()

    def _members(self, class_number: int) -> Floats:
        return self.points.compress(self.y == class_number, axis=0)

    def _tree(self, name: str | int, points: Callable[[], Floats]) -> "Search":
        if name not in self._trees:
            with _building:
                if name not in self._trees:
                    self._trees[name] = search_tree(points())
        return self._trees[name]

    def reach(self, distances: Floats, sites: Indices, k: int) -> Floats:
        """The distance to the k-th nearest point, given enough nearest sites."""
        if self.positions is self.points:
            return distances[:, k - 1]
        kth = (self.sizes[sites].cumsum(axis=1) >= k).argmax(axis=1)
        return np.take_along_axis(distances, kth[:, None], axis=1)[:, 0]


def _merged(points: Floats) -> tuple[Floats, Indices]:
    key = points[:, 0] if points.shape[1] <= 2 else points @ np.sqrt(2 + np.arange(points.shape[1]))
    if np.diff(np.sort(key)).all():  # the usual case, and far quicker to see
        return points, np.arange(len(points))
    order = np.lexsort(points.T)
    ordered = points.take(order, axis=0)
    is_new = np.r_[True, (ordered[1:] != ordered[:-1]).any(axis=1)]
    if is_new.all():
        return points, np.arange(len(points))
    site_of_point = np.empty_like(order)
    site_of_point[order] = is_new.cumsum() - 1
    return ordered[is_new], site_of_point
