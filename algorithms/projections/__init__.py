"""Linear maps to fewer dimensions, by the ids that files and the command line use."""

from .base import Projection
from .ica import ICA
from .lda import LDA
from .pca import PCA, TruncatedSVD

PROJECTIONS: dict[str, type[Projection]] = {"pca": PCA, "svd": TruncatedSVD, "ica": ICA, "lda": LDA}

__all__ = ["ICA", "LDA", "PCA", "PROJECTIONS", "Projection", "TruncatedSVD"]
