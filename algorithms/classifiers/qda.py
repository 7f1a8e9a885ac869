"""Quadratic discriminant analysis: a Gaussian for each class, with its own covariance."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..low_rank import thin_svd
from ..models.bayes_rule import GaussianClassifier
from ..models.source import Source, comment
from ..standardise import Scaling

# Added to every variance, as a share of the data's own. A class that lies on a line is then very
# thin instead of undefined, and keeps its own points.
_RIDGE = 1e-9


@dataclass(eq=False)
class QDA(GaussianClassifier):
    """Classify by Bayes' rule, with a Gaussian of its own mean and covariance for each class.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    priors : ndarray of shape (classes,)
        Each class's share of the training points.

    Examples
    --------
    >>> model = QDA().fit([[-1], [1], [-9], [9]], ["narrow", "narrow", "wide", "wide"])
    >>> model.predict([[-6], [0], [6]]).tolist()
    ['wide', 'narrow', 'wide']
    """

    title = "QDA"
    summary = "Fits a Gaussian with its own covariance to each class"

    def learn(self, X: Floats, y: Indices) -> None:
        self.scaling = _scaling(X, y)
        self.priors = np.bincount(y) / len(y)
        self._gaussians = [_Gaussian(self.scaling.apply(X[y == c])) for c in range(y.max() + 1)]

    def source_for_script(self) -> Source:
        note = comment("QuadraticDiscriminantAnalysis is close, but may divide by n, not n - 1.")
        return note + super().source_for_script()

    def gaussians(self) -> tuple[Floats, Floats]:
        means = np.array([gaussian.mean for gaussian in self._gaussians])
        covariances = np.array([gaussian.covariance() for gaussian in self._gaussians])
        units = self.scaling.deviation
        return self.scaling.undo(means), covariances * np.outer(units, units)

    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        means = np.array([gaussian.mean for gaussian in self._gaussians])
        return means, np.array([gaussian.precision() for gaussian in self._gaussians])

    def log_densities(self, Q: Floats) -> Floats:
        columns = np.ascontiguousarray(self.scaling.apply(Q).clip(-1e100, 1e100).T)
        standardised = np.array([gaussian.log_density(columns) for gaussian in self._gaussians])
        return np.asarray(standardised.T - np.log(self.scaling.deviation).sum())


def _scaling(X: Floats, y: Indices) -> Scaling:
    """Standardise, but in smaller units where the ridge would blur a far narrower class."""
    whole = Scaling.standardising(X)
    own = np.array([X[y == c].std(axis=0) for c in range(y.max() + 1)])
    varies = own > np.maximum(1e-12 * whole.deviation, 1e-10 * np.abs(np.median(X, axis=0)))
    narrowest = np.where(varies, own, np.inf).min(axis=0)
    return Scaling(whole.mean, np.minimum(whole.deviation, 100 * narrowest))


class _Gaussian:
    """A Gaussian fitted to points. Its covariance Σ is held as principal axes and variances."""

    def __init__(self, points: Floats) -> None:
        self.mean = points.mean(axis=0)
        _, sigma, self.axes = thin_svd(points - self.mean)
        self.variances = sigma**2 / max(len(points) - 1, 1) + _RIDGE

    def covariance(self) -> Floats:
        spread = self.axes.T * (self.variances - _RIDGE) @ self.axes
        return np.asarray(spread + _RIDGE * np.eye(len(self.mean)))

    def precision(self) -> Floats:
        """Return Σ⁻¹."""
        inverse = self.axes.T / self.variances @ self.axes
        if len(self.axes) < len(self.mean):
            inverse += (np.eye(len(self.mean)) - self.axes.T @ self.axes) / _RIDGE
        return np.asarray(inverse)

    def log_density(self, columns: Floats) -> Floats:
        """Return −½·((x − m)ᵀΣ⁻¹(x − m) + log det 2πΣ) for each column x."""
        offsets = columns - self.mean[:, None]
        along = np.einsum("ad,dn->an", self.axes, offsets)
        distance = (along**2 / self.variances[:, None]).sum(axis=0)
        missing = len(self.mean) - len(self.axes)  # these directions have the variance _RIDGE
        if missing:
            distance += ((offsets - self.axes.T @ along) ** 2).sum(axis=0) / _RIDGE
        log_determinant = np.log(self.variances).sum() + missing * np.log(_RIDGE)
        return np.asarray(-(distance + log_determinant + len(self.mean) * np.log(2 * np.pi)) / 2)
