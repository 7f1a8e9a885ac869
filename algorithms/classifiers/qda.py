"""Quadratic discriminant analysis: a Gaussian for each class, with its own covariance."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..low_rank import thin_svd
from ..models.base import Classifier
from ..progress import in_batches
from ..standardise import Scaling

# Added to every variance, as a share of the data's own. A class that lies on a line is then very
# thin instead of undefined, and keeps its own points.
_RIDGE = 1e-9


@dataclass(frozen=True)
class _Gaussian:
    mean: Floats
    axes: Floats  # rows; every direction that they leave out has the variance _RIDGE
    variances: Floats
    log_prior: float

    def log_density(self, columns: Floats) -> Floats:
        offsets = columns - self.mean[:, None]
        along = np.einsum("ad,dn->an", self.axes, offsets)
        distance = (along**2 / self.variances[:, None]).sum(axis=0)
        if missing := len(self.mean) - len(self.axes):
            distance += ((offsets - self.axes.T @ along) ** 2).sum(axis=0) / _RIDGE
        log_determinant = np.log(self.variances).sum() + missing * np.log(_RIDGE)
        return np.asarray(self.log_prior - (distance + log_determinant) / 2)


@dataclass(eq=False)
class QDA(Classifier):
    title = "QDA"
    summary = "Fits a Gaussian with its own covariance to each class"

    def learn(self, X: Floats, y: Indices) -> None:
        self._scaling = Scaling.standardising(X)
        self._gaussians = []
        for c in range(len(self.classes)):
            own = self._scaling.apply(X[y == c])
            _, sigma, axes = thin_svd(own - own.mean(axis=0))
            variances = sigma**2 / max(len(own) - 1, 1) + _RIDGE
            self._gaussians.append(
                _Gaussian(own.mean(axis=0), axes, variances, np.log(len(own) / len(X)))
            )

    def decide(self, Q: Floats) -> Indices:
        return in_batches(self._likeliest, Q, max(30_000 // Q.shape[1], 64))

    def _likeliest(self, Q: Floats) -> Indices:
        columns = np.ascontiguousarray(self._scaling.apply(Q).T)
        return np.asarray(np.argmax([g.log_density(columns) for g in self._gaussians], axis=0))
