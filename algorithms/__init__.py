"""Boundary Lab's mathematics. It needs no Qt and no display."""

from .classifiers import KNN, Fisher, Perceptron
from .classifiers.adaboost import AdaBoost
from .classifiers.descent import GradientDescent
from .classifiers.forest import Forest
from .classifiers.line_by_hand import LineByHand
from .classifiers.logistic import Logistic
from .classifiers.mlp import MLP
from .classifiers.naive_bayes import NaiveBayes
from .classifiers.nearest_mean import NearestMean
from .classifiers.qda import QDA
from .classifiers.svm import SVM
from .classifiers.tree import Tree
from .evaluation.neighbours import knn_error_rates
from .geometry.cover import cover_fraction
from .geometry.separability import separability
from .models.thresholded import Thresholded
from .polynomial import Polynomial
from .projections import ICA, LDA, PCA, TruncatedSVD
from .regions import decision_regions

__all__ = [
    "ICA",
    "KNN",
    "LDA",
    "MLP",
    "PCA",
    "QDA",
    "SVM",
    "AdaBoost",
    "Fisher",
    "Forest",
    "GradientDescent",
    "LineByHand",
    "Logistic",
    "NaiveBayes",
    "NearestMean",
    "Perceptron",
    "Polynomial",
    "Thresholded",
    "Tree",
    "TruncatedSVD",
    "cover_fraction",
    "decision_regions",
    "knn_error_rates",
    "separability",
]
