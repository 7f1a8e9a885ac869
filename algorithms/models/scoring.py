"""Any model's scores in one form: its probabilities if it has them, or else its raw scores."""

import numpy as np

from ..arrays import Floats
from .base import Classifier, Model

# In order of preference. An external model's `scores` are whichever kind it has.
_PROBABILITIES = ("probabilities", "predict_proba", "scores")
_RAW = ("scores", "decision_function")


def has_scores(kind: type[Model]) -> bool:
    methods = *_PROBABILITIES, *_RAW
    return issubclass(kind, Classifier) and any(hasattr(kind, name) for name in methods)


def has_probabilities(model: Classifier) -> bool:
    """Return whether a fitted model's scores are probabilities. The model is asked nothing."""
    has_method = hasattr(model, "probabilities") or hasattr(model, "predict_proba")
    return getattr(model, "has_probabilities", has_method)


def class_scores(model: Classifier, Q: Floats) -> Floats:
    """Return the probabilities, or else the raw scores, as queries × classes."""
    methods = _PROBABILITIES if has_probabilities(model) else _RAW
    name = next(name for name in methods if hasattr(model, name))
    found = np.asarray(getattr(model, name)(Q), float)
    return found if found.ndim == 2 else np.column_stack([np.zeros(len(Q)), found])


def score_for(model: Classifier, scores: Floats, positive: int) -> Floats:
    """Return one column's probability, or else its lead over the best of the other columns."""
    if has_probabilities(model):
        return scores[:, positive]
    return np.asarray(scores[:, positive] - np.delete(scores, positive, axis=1).max(axis=1))
