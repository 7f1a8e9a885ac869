"""scikit-learn's own classifiers, by their public names, such as sklearn.svm.NuSVC.

A name is only ever looked up in scikit-learn's list; nothing is imported by name. The first
look-up takes seconds.
"""

import inspect
from difflib import get_close_matches
from functools import cache

from .catalogue import MODELS
from .errors import Refusal
from .libraries import load_scikit_learn
from .models.any_estimator import defaults_of, from_class
from .models.registry import ModelType
from .models.source import public_name

PREFIX = "sklearn."


@cache
def _all_classifiers() -> dict[str, type]:
    load_scikit_learn()
    from sklearn.utils import all_estimators

    return {public_name(kind): kind for _, kind in all_estimators("classifier")}


@cache
def classifiers() -> dict[str, type]:
    """Return the classifiers that plain values are enough to make."""
    return {id: kind for id, kind in _all_classifiers().items() if not _wraps_another(kind)}


def model_type(id: str) -> ModelType:
    """Return a classifier's model, which `MODELS.find` then knows. Any thread may call this."""
    if id not in classifiers():
        raise Refusal(_why_not(id))
    return MODELS.keep(id, lambda: from_class(classifiers()[id], id))


def _wraps_another(kind: type) -> bool:
    defaults = defaults_of(kind).values()
    return kind.__name__ == "SelfTrainingClassifier" or any(
        default is inspect.Parameter.empty for default in defaults
    )


def _why_not(id: str) -> str:
    if id in _all_classifiers():
        return f"{id} is built round another estimator; pass one to boundarylab.show in Python."
    by_title = {kind.__name__.lower(): name for name, kind in classifiers().items()}
    close = get_close_matches(id.rpartition(".")[2].lower(), by_title, 1, cutoff=0.8)
    hint = f"; the nearest name is {by_title[close[0]]}" if close else ""
    return f"scikit-learn has no classifier “{id}”{hint}."
