"""The classifiers, by the ids that files and the command line use."""

from pkgutil import resolve_name

from ..models.base import Classifier
from .fisher import Fisher
from .knn import KNN
from .perceptron import Perceptron

_FILES_AND_CLASSES = {
    "knn": "knn:KNN",
    "perceptron": "perceptron:Perceptron",
    "fisher": "fisher:Fisher",
    "line": "line_by_hand:LineByHand",
    "nearest-mean": "nearest_mean:NearestMean",
    "qda": "qda:QDA",
    "logistic": "logistic:Logistic",
    "svm": "svm:SVM",
    "tree": "tree:Tree",
    "forest": "forest:Forest",
    "adaboost": "adaboost:AdaBoost",
    "naive-bayes": "naive_bayes:NaiveBayes",
    "mlp": "mlp:MLP",
    "descent": "descent:GradientDescent",
}
CLASSIFIERS: dict[str, type[Classifier]] = {
    name: resolve_name(f"{__name__}.{place}") for name, place in _FILES_AND_CLASSES.items()
}

__all__ = ["CLASSIFIERS", "KNN", "Classifier", "Fisher", "Perceptron"]
