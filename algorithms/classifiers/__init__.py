"""The classifiers, by the ids that files and the command line use."""

from .base import Classifier
from .fisher import Fisher
from .knn import KNN
from .perceptron import Perceptron

CLASSIFIERS: dict[str, type[Classifier]] = {
    "knn": KNN,
    "perceptron": Perceptron,
    "fisher": Fisher,
}

__all__ = ["CLASSIFIERS", "KNN", "Classifier", "Fisher", "Perceptron"]
