"""k nearest neighbours, with tie rules under which the order of the rows never matters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..accelerated.distance_rounding import distance_errors, tie_margin
from ..accelerated.neighbour_search import DistinctPoints, nearest
from ..arrays import Floats, Indices, Labels, Mask
from ..errors import NoModel
from ..models.base import Classifier
from ..models.parameters import parameter
from ..progress import batches


@dataclass(frozen=True)
class Poll:
    """How the vote went at each query."""

    votes: Floats  # queries × classes
    winners: Indices
    reach: Floats  # the distance to the k-th nearest point


@dataclass(frozen=True)
class Voters:
    """The points that vote on one query, nearest first."""

    rows: Indices
    distances: Floats
    shares: Floats  # 1, or less for those tied at the k-th distance


@dataclass(eq=False)
class KNN(Classifier):
    """The distance is √Σ wⱼ·Δⱼ² (Euclidean) or Σ wⱼ·|Δⱼ| (Manhattan)."""

    title = "kNN"
    summary = "The k nearest points vote"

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
        self.stretch: Floats = weights ** (1 / self.p)  # turns the weighted distance into the plain
        self.voters = min(self.k, len(X))
        if self.feature_weights or X.flags.writeable:  # the caller may go on to change X
            X = X * self.stretch
        self.sites = DistinctPoints(X, y, len(self.classes))

    def decide(self, Q: Floats) -> Indices:
        return self.poll(Q).winners

    def neighbors(self, Q: ArrayLike) -> tuple[Indices, Floats]:
        """The rows of the k nearest points and their distances, nearest first."""
        queries = self.as_queries(Q) * self.stretch
        distances, rows = nearest(self.sites.point_tree, queries, self.voters, self.p)
        return rows, distances

    def voters_at(self, query: Floats) -> Voters:
        place, points, count = query[None] * self.stretch, self.sites.points, self.voters
        while True:
            count = min(2 * count, len(points))
            distances, rows = nearest(self.sites.point_tree, place, count, self.p)
            reach = distances[:, self.voters - 1]
            if count == len(points) or not may_tie_beyond(place, distances, reach)[0]:
                break
        errors = distance_errors(place, points, rows, distances, self.p)
        inside, on_edge = _inside_and_on_edge(distances, errors, reach)
        shares = np.where(on_edge, (self.voters - inside.sum()) / on_edge.sum(), 1.0)
        votes = inside | on_edge
        return Voters(rows[votes], distances[votes], shares[votes])

    def ball(self, directions: Floats, radius: float) -> Floats:
        """The steps in these directions that are that long, as this model measures."""
        unit = directions / np.linalg.norm(directions, self.p, axis=1, keepdims=True)
        return np.asarray(radius * unit / np.maximum(self.stretch, 1e-6 * self.stretch.max()))

    def poll(self, Q: Floats) -> Poll:
        classes = len(self.classes)
        poll = Poll(np.empty((len(Q), classes)), np.empty(len(Q), np.intp), np.empty(len(Q)))
        rows, count = np.arange(len(Q)), self.voters + 1
        while len(rows):  # fetch more sites wherever a tie at the k-th distance may go on
            count, again = min(count, len(self.sites)), []
            for part in batches(len(rows), 200_000 // (count * classes)):
                at = rows[part]
                queries = Q.take(at, axis=0)
                if self.feature_weights:
                    queries *= self.stretch
                distances, sites = nearest(self.sites.tree, queries, count, self.p, precise=False)
                poll.reach[at] = self.sites.reach(distances, sites, self.voters)
                counts = self.sites.counts.take(sites, axis=0)
                errors = distance_errors(queries, self.sites.positions, sites, distances, self.p)
                poll.votes[at], poll.winners[at] = vote(
                    distances, errors, counts, poll.reach[at], self.voters
                )
                again.append(at[may_tie_beyond(queries, distances, poll.reach[at])])
            rows = np.concatenate(again) if count < len(self.sites) else rows[:0]
            count *= 2
        return poll

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        """Return the odd values of k, from the largest down."""
        return range(1, max(min(points - 1, 51), 1) + 1, 2)[::-1]

    def sweep_losses(self, X: Floats, y: Labels, values: Sequence[float]) -> Floats:
        """Return the share of these points that is wrong at each k."""
        from ..evaluation.neighbours import error_rates

        return error_rates(self, X, y, np.array(values))

    def left_out_losses(self, X: Floats, y: Labels, values: Sequence[float]) -> Floats:
        """Return the leave-one-out error of the training points at each k."""
        from ..evaluation.neighbours import error_rates

        return error_rates(self, X, y, np.array(values), leave_out=True)

    def remark(self) -> str:
        sizes = np.sort(np.bincount(self.sites.y))[::-1]
        if len(sizes) < 2 or sizes[0] == sizes[1]:
            return ""
        if self.k >= sizes.sum():
            return f"All {sizes.sum()} points vote, so the majority wins everywhere. Lower k."
        if self.k - sizes[1:].sum() > sizes[1]:
            return f"With k = {self.k}, the largest class outvotes the rest everywhere. Lower k."
        return ""


def may_tie_beyond(Q: Floats, distances: Floats, reach: Floats) -> Mask:
    """Mark the queries for which a point beyond these neighbours may tie with the k-th."""
    return np.asarray(distances[:, -1] <= reach + tie_margin(np.abs(Q).sum(axis=1), reach))


def _inside_and_on_edge(distances: Floats, errors: Floats, reach: Floats) -> tuple[Mask, Mask]:
    """Mark the neighbours that are nearer than the k-th, and those that are as far."""
    gaps = distances - reach[:, None]
    if errors.any():
        errors = errors + (errors * (gaps == 0)).max(axis=1, keepdims=True)
    return gaps < -errors, np.abs(gaps) <= errors


def vote(
    distances: Floats, errors: Floats, counts: Indices, reach: Floats, k: int
) -> tuple[Floats, Indices]:
    """Each query's votes and winner, from its nearest sites' distances and class counts."""
    inside, on_edge = _inside_and_on_edge(distances, errors, reach)
    whole = np.einsum("qs,qsc->cq", inside.astype(np.intp), counts)
    shared = np.einsum("qs,qsc->cq", on_edge.astype(np.intp), counts)

    # Points tied at the k-th distance share the votes that are left. Counting in parts of a vote
    # keeps the comparison exact.
    parts = shared.sum(axis=0)
    votes = np.ascontiguousarray(whole * parts + shared * (k - whole.sum(axis=0)))
    leads = votes == votes.max(axis=0)

    # A tied vote goes to the class with the nearest member, and then to the first class.
    tied = np.flatnonzero(leads.sum(axis=0) > 1)
    members = (counts[tied] > 0) & leads.T[tied, None]
    least = np.where(members.any(axis=2), distances[tied], np.inf).min(axis=1)
    _, as_near = _inside_and_on_edge(distances[tied], errors[tied], least)
    leads[:, tied] = (members & as_near[..., None]).any(axis=1).T
    return (votes / parts).T, leads.argmax(axis=0)
