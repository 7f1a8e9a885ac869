"""k nearest neighbours: the k training points that are nearest to a query vote on its class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..accelerated.every_k import error_rates
from ..accelerated.neighbour_search import DistinctPoints, nearest
from ..accelerated.voting import VoteResult, Voters, find_voters, possible_winners, vote_on_queries
from ..arrays import Floats, Indices, Labels, Mask
from ..errors import NoModel
from ..models.family import Family
from ..models.neighbours import NeighbourClassifier
from ..models.parameters import parameter
from ..models.source import Source, call, comment


def knn_rule(X: Floats, y: Indices, query: Floats, k: int, p: int = 2) -> int:
    """Return the commonest class among the k rows of X that are nearest to the query.

    >>> knn_rule(np.array([[0], [3], [4]]), np.array([0, 1, 1]), query=np.array([1]), k=3)
    1
    """
    distances = np.sum(np.abs(X - query) ** p, axis=1) ** (1 / p)
    neighbours = y[np.argsort(distances)[:k]]  # their classes, nearest first
    votes = np.bincount(neighbours)
    # A tied vote goes to the class with the nearest member.
    return next(int(c) for c in neighbours if votes[c] == votes.max())


@dataclass(eq=False)
class KNN(NeighbourClassifier):
    """Classify each query by the vote of its k nearest training points.

    The answers are those of `knn_rule`, found with a search tree. Points that tie at the k-th
    distance share the votes that are left, so the order of the rows never matters.

    Parameters
    ----------
    k : int, default=1
        How many of the nearest points vote.
    metric : {"euclidean", "manhattan"}, default="euclidean"
        The distance: √Σ wⱼ·Δⱼ² or Σ wⱼ·|Δⱼ|.
    feature_weights : sequence of float, default=()
        The weight wⱼ of each feature. Without them, every weight is 1.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    k_used : int
        k, or the number of training points if that is smaller.
    p : int
        The power in the distance: 2 for Euclidean, 1 for Manhattan.
    scales : ndarray of shape (features,)
        The factors that turn the weighted distance into a plain one.
    distinct : DistinctPoints
        The scaled training points, with their search trees.

    Examples
    --------
    >>> model = KNN(k=3).fit([[0], [1], [2], [9]], ["a", "a", "b", "b"])
    >>> model.predict([[0.5], [8]]).tolist()
    ['a', 'b']
    """

    title = "kNN"
    summary = "The k nearest points vote"
    family = Family.DISTANCE

    k: int = parameter(
        1, "k", "How many of the nearest points vote.", low=1, main=True, stops=tuple(range(1, 52))
    )
    metric: str = parameter(
        "euclidean",
        "Distance",
        "euclidean: as the crow flies. manhattan: the sum of the differences along the axes.",
        choices=("euclidean", "manhattan"),
    )
    feature_weights: tuple[float, ...] = parameter(
        (), "Weight of", "How much a difference in this feature counts towards the distance."
    )

    def learn(self, X: Floats, y: Indices) -> None:
        weights = np.array(self.feature_weights or [1.0] * X.shape[1])
        if len(weights) != X.shape[1] or not weights.any():
            raise NoModel(
                f"feature_weights must hold one weight for each of the {X.shape[1]} features, "
                "not all zero."
            )
        self.p = 2 if self.metric == "euclidean" else 1
        self.scales: Floats = weights ** (1 / self.p)  # makes the weighted distance a plain one
        self.k_used = min(self.k, len(X))
        if self.feature_weights or X.flags.writeable:  # the caller may go on to change X
            X = X * self.scales
        self.distinct = DistinctPoints(X, y, len(self.classes))

    def neighbors(self, Q: ArrayLike) -> tuple[Indices, Floats]:
        """Return the k nearest training points of each query, nearest first.

        Parameters
        ----------
        Q : array-like of shape (queries, features)
            The query points.

        Returns
        -------
        rows : ndarray of shape (queries, k)
            The neighbours' rows in the training set.
        distances : ndarray of shape (queries, k)
            The distances to the neighbours.

        Examples
        --------
        >>> KNN(k=2).fit([[0], [1], [5]], [0, 0, 1]).neighbors([[4]])
        (array([[2, 1]]), array([[1., 3.]]))
        """
        queries = self.as_queries(Q) * self.scales
        distances, rows = nearest(self.distinct.point_tree, queries, self.k_used, self.p)
        return rows, distances

    def count_votes(self, Q: Floats) -> VoteResult:
        """Count the votes for each class at each query.

        Parameters
        ----------
        Q : ndarray of shape (queries, features)
            The query points.

        Returns
        -------
        VoteResult
            The votes, the winning class and the distance to the k-th neighbour, for each query.

        Examples
        --------
        >>> KNN(k=3).fit([[0], [1], [5]], [0, 0, 1]).count_votes(np.array([[4.0]])).votes
        array([[2., 1.]])
        """
        queries = Q * self.scales if self.feature_weights else Q
        return vote_on_queries(self.distinct, queries, self.k_used, self.p)

    def tied_classes(self, Q: Floats) -> Mask:
        """Mark the classes that win under some way of breaking ties, in distance or in the vote.

        Parameters
        ----------
        Q : ndarray of shape (queries, features)
            The query points.

        Returns
        -------
        ndarray of shape (queries, classes)
            True for the winner, and for each class that ties with the winner.

        Examples
        --------
        >>> KNN(k=2).fit([[0], [1], [5]], [0, 0, 1]).tied_classes(np.array([[0.0], [4.0]])).tolist()
        [[True, False], [True, True]]
        """
        return possible_winners(self.distinct, Q * self.scales, self.k_used, self.p)

    def voters_at(self, query: Floats) -> Voters:
        """Return the training points that vote on one query.

        Parameters
        ----------
        query : ndarray of shape (features,)
            The place to classify.

        Returns
        -------
        Voters
            The points' rows, distances and shares of a vote, nearest first.

        Examples
        --------
        >>> KNN(k=1).fit([[0], [2], [5]], [0, 1, 1]).voters_at(np.array([1.0])).shares
        array([0.5, 0.5])
        """
        return find_voters(self.distinct, query * self.scales, self.k_used, self.p)

    def ball(self, directions: Floats, radius: float) -> Floats:
        """Return points on the ball round the origin, as the model's distance measures it.

        Parameters
        ----------
        directions : ndarray of shape (points, features)
            The direction of each point, of any length.
        radius : float
            The distance of every point from the origin.

        Returns
        -------
        ndarray of shape (points, features)
            The points.

        Examples
        --------
        >>> KNN(metric="manhattan").fit([[0, 0]], [0]).ball(np.array([[1.0, 1.0]]), 4)
        array([[2., 2.]])
        """
        unit = directions / np.linalg.norm(directions, self.p, axis=1, keepdims=True)
        return np.asarray(radius * unit / np.maximum(self.scales, 1e-6 * self.scales.max()))

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        """Return odd values of k, from the largest down: each up to 51, then a fifth apart."""
        # The best k grows more slowly than the points, and the search costs points × k.
        reach = min(10 * points**0.5, 10_000_000 / max(points, 1))
        largest, values = min(points - 1, max(reach, 51)), [1]
        while (k := values[-1] + (2 if values[-1] < 51 else values[-1] // 10 * 2)) <= largest:
            values.append(k)
        return values[::-1]

    def sweep_losses(
        self, X: Floats, y: Labels, values: Sequence[float], leave_out: bool = False
    ) -> Floats:
        """Return the share of these points that is wrong at each of these values of k."""
        matches = self.classes[:, None] == y
        numbers = np.where(matches.any(axis=0), matches.argmax(axis=0), -1)  # unknown, so wrong
        ks = np.array(values)
        return error_rates(self.distinct, X * self.scales, numbers, ks, self.p, leave_out)

    def left_out_losses(self, X: Floats, y: Labels, values: Sequence[float]) -> Floats:
        """Return the leave-one-out error of the training points at each of these values of k."""
        return self.sweep_losses(X, y, values, leave_out=True)

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Return each class's share of the votes, as queries × classes."""
        votes = self.count_votes(self.as_queries(Q)).votes
        return np.asarray(votes / self.k_used)

    def source_for_script(self) -> Source:
        distance: dict[str, object] = {} if self.p == 2 else {"p": self.p}
        if self.feature_weights:
            distance["metric_params"] = {"w": list(self.feature_weights)}
        note = comment("Where votes or distances tie, scikit-learn may choose another class.")
        return note + call(
            "sklearn.neighbors.KNeighborsClassifier", n_neighbors=self.k_used, **distance
        )

    def remark(self) -> str:
        """Return a warning if k is so large that one class wins everywhere, else ""."""
        sizes = np.sort(np.bincount(self.distinct.y))[::-1]
        if len(sizes) < 2 or sizes[0] == sizes[1]:
            return ""
        if self.k >= sizes.sum():
            return f"All {sizes.sum()} points vote, so the majority wins everywhere. Lower k."
        if self.k - sizes[1:].sum() > sizes[1]:
            return f"With k = {self.k}, the largest class outvotes the rest everywhere. Lower k."
        return ""
