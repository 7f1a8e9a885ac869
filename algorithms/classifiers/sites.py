"""Training points merged by position, and the searches that nearest neighbours needs."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, Indices, tolerance

if TYPE_CHECKING:
    from scipy.spatial import KDTree


def search_tree(points: Floats) -> "KDTree":
    from scipy.spatial import KDTree  # slow to import, so not at launch

    return KDTree(points, leafsize=16, balanced_tree=False, compact_nodes=False)


def nearest(tree: "KDTree", Q: Floats, count: int, p: int) -> tuple[Floats, Indices]:
    """Distances and indices as queries × count, nearest first."""
    distances, indices = tree.query(Q, count, p=p)
    return np.reshape(distances, (len(Q), count)), np.reshape(indices, (len(Q), count))


class Sites:
    """Coincident points become one site, with a count for each class."""

    def __init__(self, points: Floats, y: Indices, class_count: int) -> None:
        self.points, self.y, self.class_count = points, y, class_count
        self.tolerance = tolerance(points)
        self.positions, self.site_of_point = _merged(points)
        cells = self.site_of_point * class_count + y
        self.counts = np.bincount(cells, minlength=len(self) * class_count).reshape(len(self), -1)
        self.sizes = np.bincount(self.site_of_point)
        self.mixed = int(np.count_nonzero(self.counts)) > len(
            self
        )  # some site holds several classes

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def tree(self) -> "KDTree":
        return search_tree(self.positions)

    @cached_property
    def point_tree(self) -> "KDTree":
        return self.tree if self.positions is self.points else search_tree(self.points)

    @cached_property
    def class_trees(self) -> "list[KDTree]":
        return [search_tree(self.points.compress(self.y == c, 0)) for c in range(self.class_count)]

    def reach(self, distances: Floats, sites: Indices, k: int) -> Floats:
        """The distance to the k-th nearest point, given enough nearest sites."""
        if self.positions is self.points:
            return distances[:, k - 1]
        kth = (self.sizes[sites].cumsum(axis=1) >= k).argmax(axis=1)
        return np.take_along_axis(distances, kth[:, None], axis=1)[:, 0]


def _merged(points: Floats) -> tuple[Floats, Indices]:
    if np.diff(np.sort(points[:, 0])).all():  # the usual case, and far quicker to see
        return points, np.arange(len(points))
    order = np.lexsort(points.T)
    ordered = points.take(order, axis=0)
    is_new = np.r_[True, (ordered[1:] != ordered[:-1]).any(axis=1)]
    if is_new.all():
        return points, np.arange(len(points))
    site_of_point = np.empty_like(order)
    site_of_point[order] = is_new.cumsum() - 1
    return ordered[is_new], site_of_point
