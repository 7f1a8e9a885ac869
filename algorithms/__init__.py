"""Boundary Lab's mathematics. It needs no Qt and no display."""

from .classifiers import KNN, Fisher, Perceptron
from .evaluation.neighbours import knn_error_rates
from .geometry.cover import cover_fraction
from .geometry.separability import separability
from .projections import LDA, PCA, TruncatedSVD
from .regions import decision_regions

__all__ = [
    "KNN",
    "LDA",
    "PCA",
    "Fisher",
    "Perceptron",
    "TruncatedSVD",
    "cover_fraction",
    "decision_regions",
    "knn_error_rates",
    "separability",
]
