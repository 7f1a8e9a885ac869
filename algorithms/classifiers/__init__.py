"""The classifiers, by the ids that files and the command line use."""

from .base import Classifier
from .by_hand import LineByHand
from .fisher import Fisher
from .knn import KNN
from .logistic import Logistic
from .mlp import MLP
from .naive_bayes import NaiveBayes
from .nearest_mean import NearestMean
from .perceptron import Perceptron
from .qda import QDA
from .svm import SVM
from .trees import Forest, Tree

CLASSIFIERS: dict[str, type[Classifier]] = {
    "knn": KNN,
    "perceptron": Perceptron,
    "fisher": Fisher,
    "line": LineByHand,
    "nearest-mean": NearestMean,
    "qda": QDA,
    "logistic": Logistic,
    "svm": SVM,
    "tree": Tree,
    "forest": Forest,
    "naive-bayes": NaiveBayes,
    "mlp": MLP,
}

__all__ = ["CLASSIFIERS", "KNN", "Classifier", "Fisher", "Perceptron"]
