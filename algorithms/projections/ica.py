"""Independent components, by scikit-learn's FastICA within the principal ones."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import NoModel
from ..libraries import load_scikit_learn
from ..models.adapter import fit_estimator
from .base import Projection
from .pca import PCA


class ICA(Projection):
    """Project onto independent components, the least Gaussian first.

    Parameters
    ----------
    n : int, default=2
        The number of components.

    Attributes
    ----------
    mean : ndarray of shape (features,)
        The mean of the training points.
    components : ndarray of shape (n, features)
        The directions, each of length 1.
    variances : ndarray of shape (n,)
        The variance of the training points along each component.
    stopped : bool
        Whether a limit on iterations ended the fit before it converged.

    Examples
    --------
    >>> sources = np.random.default_rng(0).uniform(-1, 1, (2000, 2))
    >>> mixed = sources @ [[1, 0.6], [0.4, 1]]
    >>> found = ICA(n=2).fit(mixed).transform(mixed)
    >>> abs(np.corrcoef(found.T, sources.T)[:2, 2:]).max(axis=1).round(2)
    array([1., 1.])
    """

    title, prefix = "ICA", "IC"
    usual_count = 2

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        load_scikit_learn()
        from sklearn.decomposition import FastICA  # slow to import, so not at launch

        principal = PCA(self.n).fit(X)
        if principal.variances[-1] <= 1e-20 * principal.variances[0]:
            raise NoModel(f"ICA needs points that spread in {self.n} directions.")
        whitening = principal.components / np.sqrt(principal.variances)[:, None]
        self.mean, white = principal.mean, (X - principal.mean) @ whitening.T
        ica, cost = FastICA(whiten=False, max_iter=1000, random_state=0), 20_000 * white.size
        ica, self.stopped = fit_estimator(ica, white, None, cost)
        rotation = ica.components_
        kurtosis = np.mean((white @ rotation.T) ** 4, axis=0) - 3
        found = rotation[np.argsort(-np.abs(kurtosis))] @ whitening
        lengths = np.linalg.norm(found, axis=1)
        self.components, self.variances = found / lengths[:, None], 1 / lengths**2
