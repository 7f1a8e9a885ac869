"""Independent components, by scikit-learn's FastICA within the principal ones."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import NoModel
from ..models.adapter import fit_estimator
from .base import Projection
from .pca import PCA


class ICA(Projection):
    """The least Gaussian component comes first."""

    title, prefix = "ICA", "IC"

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        from sklearn.decomposition import FastICA  # slow to import, so not at launch

        principal = PCA(self.n).fit(X)
        if principal.variances[-1] <= 1e-20 * principal.variances[0]:
            raise NoModel(f"ICA needs points that spread in {self.n} directions.")
        whitening = principal.components / np.sqrt(principal.variances)[:, None]
        self.mean, white = principal.mean, (X - principal.mean) @ whitening.T
        ica, cost = FastICA(whiten=False, max_iter=1000, random_state=0), 20_000 * white.size
        ica, self.stopped = fit_estimator(ica, white, None, cost)
        turn = ica.components_
        kurtosis = np.mean((white @ turn.T) ** 4, axis=0) - 3
        found = turn[np.argsort(-np.abs(kurtosis))] @ whitening
        lengths = np.linalg.norm(found, axis=1)
        self.components, self.variances = found / lengths[:, None], 1 / lengths**2
