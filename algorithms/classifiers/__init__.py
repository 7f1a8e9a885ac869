"""The classifiers, by the ids that files and the command line use."""

from .base import Classifier
from .borrowed import MLP, SVM, Forest, Logistic, NaiveBayes, Tree
from .by_hand import LineByHand
from .fisher import Fisher
from .knn import KNN
from .nearest_mean import NearestMean
from .perceptron import Perceptron
from .qda import QDA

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
