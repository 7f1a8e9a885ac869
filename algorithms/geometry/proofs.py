"""Evidence for a verdict on separability: a point in both hulls, or the margin between them."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices


@dataclass(frozen=True)
class CommonPoint:
    """A point that is a convex combination of each of two classes, from d + 2 points at most."""

    place: Floats
    rows: tuple[Indices, Indices]
    shares: tuple[Floats, Floats]
    miss: float  # between the two convex combinations, where the data spans about 1


def common_point(A: Floats, B: Floats) -> CommonPoint:
    """Solve Σ αᵢ·aᵢ = Σ βⱼ·bⱼ with α, β ≥ 0 that each sum to 1, as nearly as possible."""
    from scipy.optimize import nnls  # slow to import, so not at launch

    both = np.concatenate([A, B])
    span = np.ptp(both, axis=0)
    unit = (both - both.mean(axis=0)) / np.where(span > 0, span, 1)
    in_a = np.arange(len(both)) < len(A)
    system = np.vstack([unit.T * np.where(in_a, 1, -1), in_a, ~in_a])
    shares, miss = nnls(system, np.r_[np.zeros(A.shape[1]), 1, 1], maxiter=50 * len(both))
    alpha, beta = shares[in_a], shares[~in_a]
    rows = np.flatnonzero(alpha > 1e-12), np.flatnonzero(beta > 1e-12)
    return CommonPoint(alpha @ A, rows, (alpha[rows[0]], beta[rows[1]]), float(miss))


def widest_line(start: Floats, end: Floats) -> Floats:
    """Return (w, b) of the bisector of the shortest segment between two hulls, with ‖w‖ = 1."""
    w = (end - start) / np.linalg.norm(end - start)
    return np.append(w, -w @ (start + end) / 2)


def margin_through_origin(yz: Floats) -> float:
    """Return the margin γ = max over unit w of min y·(w·z): the distance from 0 to the hull."""
    return float(np.linalg.norm(nearest_to_origin(yz)))


def nearest_to_origin(yz: Floats) -> Floats:
    """Return the hull's point nearest to 0, whose direction is the w with the widest margin."""
    from scipy.optimize import nnls

    # With the sum of the shares as one more equation, the shares find the nearest point.
    unit = yz / (size := np.abs(yz).max())
    system = np.vstack([unit.T, np.ones(len(yz))])
    shares, _ = nnls(system, np.r_[np.zeros(yz.shape[1]), 1], maxiter=50 * len(yz))
    return np.asarray(shares @ unit / shares.sum() * size)
