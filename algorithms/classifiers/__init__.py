"""The classifiers, by the ids that files and the command line use."""

from .base import Classifier
from .by_hand import LineByHand
from .fisher import Fisher
from .knn import KNN
from .perceptron import Perceptron

CLASSIFIERS: dict[str, type[Classifier]] = {
    "knn": KNN,
    "perceptron": Perceptron,
    "fisher": Fisher,
    "line": LineByHand,
}

__all__ = ["CLASSIFIERS", "KNN", "Classifier", "Fisher", "Perceptron"]
