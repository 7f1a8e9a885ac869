"""Principal components, and the same without centring, as latent semantic indexing uses it."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..low_rank import leading_directions
from ..models.source import Source, call
from .base import Projection


def pca_rule(X: Floats, n: int) -> tuple[Floats, Floats]:
    """Return the n directions of greatest variance, as rows, and the variance along each.

    >>> directions, variances = pca_rule(np.array([[0, 0], [3, 4], [6, 8]]), n=1)
    >>> abs(directions), variances
    (array([[0.6, 0.8]]), array([25.]))
    """
    centred = X - X.mean(axis=0)
    covariance = centred.T @ centred / (len(X) - 1)
    eigenvalues, eigenvectors = np.linalg.eigh(covariance)
    largest = np.argsort(-eigenvalues)[:n]
    return eigenvectors[:, largest].T, eigenvalues[largest]


class PCA(Projection):
    """Project onto the directions of greatest variance: principal component analysis.

    The components are those of `pca_rule`. They come from the singular value decomposition of the
    centred points, which keeps more digits and suits data with more features than points.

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
    singular_values : ndarray of shape (n,)
        The largest singular values of the centred points.

    Examples
    --------
    >>> pca = PCA(n=1).fit([[0, 0], [3, 4], [6, 8]])
    >>> pca.components, pca.variances
    (array([[0.6, 0.8]]), array([25.]))
    """

    title, prefix = "PCA", "PC"
    follows_variance = True

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        self.mean = np.ones(len(X)) @ X / len(X)
        self.singular_values, self.components = leading_directions(X, self.mean, self.n)
        self.variances = self.singular_values**2 / (len(X) - 1)

    def source_for_script(self) -> Source:
        sizes = np.abs(self.components)
        if np.any(np.sum(sizes >= sizes.max(axis=1, keepdims=True) - 1e-9, axis=1) > 1):
            return super().source_for_script()  # rounding would decide scikit-learn's signs
        return call("sklearn.decomposition.PCA", n_components=self.n, svd_solver="full")


class TruncatedSVD(Projection):
    """Project onto the first right singular vectors of the points, without centring them.

    Parameters
    ----------
    n : int, default=2
        The number of components.

    Attributes
    ----------
    mean : ndarray of shape (features,)
        Zeros.
    components : ndarray of shape (n, features)
        The directions, each of length 1.
    variances : ndarray of shape (n,)
        The variance of the training points along each component.
    singular_values : ndarray of shape (n,)
        The largest singular values of the points.

    Examples
    --------
    >>> svd = TruncatedSVD(n=1).fit([[3, 4], [3, 4]])
    >>> svd.components, svd.transform([[3, 4]])
    (array([[0.6, 0.8]]), array([[5.]]))
    """

    title, prefix = "Truncated SVD", "SV"
    follows_variance = True

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        self.mean = np.zeros(X.shape[1])
        self.singular_values, self.components = leading_directions(X, self.mean, self.n)
        self.variances = (X @ self.components.T).var(axis=0, ddof=1)
