"""Makes a classifier of any estimator that has `fit` and `predict`, as scikit-learn's have."""

import copy
import inspect
import math
import pickle
import re
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from textwrap import shorten
from typing import Any, ClassVar

import cloudpickle
import numpy as np

from ..arrays import Floats, Indices
from ..errors import NoModel, Refusal
from ..progress import checkpoint
from ..stoppable import stoppable
from .estimator_parameters import MAIN, argument, parameters_of
from .external import ExternalClassifier
from .parameters import Parameter
from .source import Source, call

_SCORING = ("predict_proba", "decision_function")
_BATCH_SECONDS = 0.05
_BATCHES = (64, 16_384)  # the fewest and the most queries in one


@dataclass(frozen=True)
class _Fit:
    pickled: bytes
    stopped: bool
    warnings: list[str]
    warns_in_use: bool  # on being unpickled, or on predicting
    has_probabilities: bool


class EstimatorClassifier(ExternalClassifier):
    """A classifier that gives an estimator's answers on exactly the features that it is given."""

    recipe: ClassVar[bytes]  # a pickled function from arguments to an unfitted estimator
    path: ClassVar[str] = ""  # where a script imports the estimator's class from

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        checkpoint()
        fit = partial(_fit, self.title, self.recipe, self._arguments(), X, y)
        self._fit = stoppable(fit, math.inf)
        self._estimator = None if self._fit.warns_in_use else pickle.loads(self._fit.pickled)
        self.stopped, self._batch = self._fit.stopped, _BATCHES[0]

    def decide(self, Q: Floats) -> Indices:
        if len(Q) == 0:
            return np.empty(0, np.intp)
        answers = self._ask("predict", Q).reshape(-1)
        if len(answers) != len(Q) or not np.isin(answers, np.arange(len(self.classes))).all():
            raise NoModel(f"{self.title} did not predict one of the classes for every point.")
        return np.asarray(answers, np.intp)

    def remark(self) -> str:
        return " ".join(f"{self.title} warns: {warning}" for warning in self._fit.warnings)

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        stops = self.declared[name].stops
        return [value for value in MAIN[name.rpartition("__")[2]] if value in stops]

    def source_for_script(self) -> Source:
        if not self.path:
            return super().source_for_script()
        usual = defaults_of(pickle.loads(self.recipe))
        changed = {k: it for k, it in self._arguments().items() if repr(it) != repr(usual[k])}
        return call(self.path, **changed)

    def _arguments(self) -> dict[str, Any]:
        return {name: argument(self.declared[name], it) for name, it in self.settings().items()}

    def _ask(self, method: str, Q: Floats) -> Any:
        """Return a method's answers, from batches that are sized to end soon."""
        if self._fit.warns_in_use:  # warnings cannot be caught safely on one of several threads
            return stoppable(partial(_quietly, self.title, self._fit.pickled, method, Q), math.inf)
        parts, done = [], 0
        while done < len(Q):
            checkpoint(done / len(Q))
            batch, started = Q[done : done + self._batch], time.perf_counter()
            parts.append(_answers(self.title, self._estimator, method, batch))
            if time.perf_counter() - started > 2 * _BATCH_SECONDS:
                self._batch = max(self._batch // 2, _BATCHES[0])
            elif time.perf_counter() - started < _BATCH_SECONDS and len(batch) == self._batch:
                self._batch = min(self._batch * 2, _BATCHES[1])
            done += len(batch)
        return np.concatenate(parts)


class ScoringEstimatorClassifier(EstimatorClassifier):
    """An `EstimatorClassifier` whose estimator has probabilities or a decision function."""

    has_probabilities: bool  # before a fit, only if no setting can take them away

    def learn(self, X: Floats, y: Indices) -> None:
        super().learn(X, y)
        self.has_probabilities = self._fit.has_probabilities

    def scores(self, Q: Floats) -> Floats:
        """Return the probabilities if there are any, and otherwise the decision function."""
        scores = self._ask("predict_proba" if self.has_probabilities else "decision_function", Q)
        scores = np.column_stack([np.zeros(len(Q)), scores]) if scores.ndim == 1 else scores
        if scores.shape != (len(Q), len(self.classes)):
            raise NoModel(f"{self.title} did not give a score for each class.")
        return np.asarray(np.nan_to_num(scores, posinf=1e300, neginf=-1e300), float)


def from_class(kind: type, path: str) -> type[EstimatorClassifier]:
    """Return the classifier that runs an estimator class, starting from its defaults."""
    made = _classifier(kind, kind.__name__, kind, parameters_of(kind, defaults_of(kind)))
    made.path = path
    return made


def from_instance(estimator: Any) -> type[EstimatorClassifier]:
    """Return the classifier that runs copies of an estimator, starting from its settings."""
    if not all(callable(getattr(estimator, method, None)) for method in ("fit", "predict")):
        raise Refusal(f"A classifier needs fit and predict, and {estimator!r} lacks one.")
    title, declared = type(estimator).__name__, {}
    if hasattr(estimator, "get_params"):
        from sklearn.base import clone, is_regressor

        if hasattr(estimator, "__sklearn_tags__") and is_regressor(estimator):
            raise Refusal(f"{title} is a regressor, which predicts numbers and not classes.")
        estimator = clone(estimator)
        declared = _parameters_of_instance(estimator)
    return _classifier(estimator, title, partial(_configured, estimator), declared)


def defaults_of(kind: type) -> dict[str, Any]:
    return {name: it.default for name, it in inspect.signature(kind).parameters.items()}


def summary_of(kind: type) -> str:
    return " ".join((kind.__doc__ or "").partition("\n\n")[0].split()).rstrip(".")


def _parameters_of_instance(estimator: Any) -> dict[str, Parameter]:
    """Return the estimator's parameters; of a pipeline, those of its last step."""
    if not hasattr(estimator, "named_steps"):
        return parameters_of(type(estimator), estimator.get_params(deep=False))
    step, last = estimator.steps[-1]
    own = _parameters_of_instance(last) if hasattr(last, "get_params") else {}
    return {f"{step}__{name}": replace(it, help=f"{step}: {it.help}") for name, it in own.items()}


def _classifier(
    original: Any, title: str, make: Callable[..., Any], declared: Mapping[str, Parameter]
) -> type[EstimatorClassifier]:
    try:
        recipe = cloudpickle.dumps(make)  # which can carry a class from a script or a notebook
    except (TypeError, pickle.PicklingError) as error:
        raise Refusal(f"{title} cannot be copied: {_sentence(error)}") from error
    has_scores = any(hasattr(original, method) for method in _SCORING)
    base = ScoringEstimatorClassifier if has_scores else EstimatorClassifier
    summary = summary_of(original if isinstance(original, type) else type(original))
    if hasattr(original, "named_steps"):
        summary = ", then ".join(type(step).__name__ for _, step in original.steps)
    facts = {"title": title, "summary": summary, "declared": declared, "recipe": recipe}
    # A method that depends on the settings, as SVC's does, is a descriptor and no function.
    is_sure = inspect.isfunction(inspect.getattr_static(original, "predict_proba", None))
    return type(title, (base,), facts | {"has_probabilities": is_sure})


def _configured(estimator: Any, /, **arguments: Any) -> Any:
    estimator = copy.deepcopy(estimator)
    if hasattr(estimator, "get_params"):
        for name in estimator.get_params():
            if name.endswith("decision_function_shape"):  # shading needs a score for each class
                arguments[name] = "ovr"
    if arguments:
        estimator.set_params(**arguments)
    return estimator


def _fit(title: str, recipe: bytes, arguments: Mapping[str, Any], X: Floats, y: Indices) -> _Fit:
    """Fit a new estimator and try it out, noting every warning."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        warnings.filterwarnings("ignore", "The number of unique classes")  # usual after few clicks
        try:
            estimator = pickle.loads(recipe)(**arguments)
            estimator.fit(X.copy(), y.copy())
            pickled, of_fit = cloudpickle.dumps(estimator), len(caught)
            estimator = pickle.loads(pickled)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise NoModel(f"{title} cannot be fitted: {_sentence(error)}") from None
        reach = np.ptp(X, axis=0)
        trial = np.vstack([X[:4], X.min(axis=0) - reach, X.max(axis=0) + reach])
        for method in ("predict", *_SCORING):
            if hasattr(estimator, method):
                try:
                    _answers(title, estimator, method, trial)
                except NoModel:  # it is told if it happens at a point that is asked for
                    break
    others = [it for it in caught if not issubclass(it.category, ConvergenceWarning)]
    sentences = list(dict.fromkeys(_sentence(it.message) for it in others))
    stopped, has_probabilities = len(others) < len(caught), hasattr(estimator, "predict_proba")
    return _Fit(pickled, stopped, sentences, len(caught) > of_fit, has_probabilities)


def _answers(title: str, estimator: Any, method: str, Q: Floats) -> Any:
    try:
        with np.errstate(all="ignore"):
            return np.atleast_1d(getattr(estimator, method)(Q.copy()))
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise NoModel(f"{title} cannot predict: {_sentence(error)}") from None


def _quietly(title: str, pickled: bytes, method: str, Q: Floats) -> Any:
    with warnings.catch_warnings(action="ignore"):  # the fit's trial has noted them
        estimator, size = pickle.loads(pickled), _BATCHES[1]
        parts = (Q[start : start + size] for start in range(0, len(Q), size))
        return np.concatenate([_answers(title, estimator, method, part) for part in parts])


def _sentence(error: object) -> str:
    """Return an error's message on one line, without the arrays that it may list."""
    text = re.sub(r"array\(\[.*?\)", "…", " ".join(str(error).split())) or type(error).__name__
    return shorten(text, 280, placeholder=" …").rstrip(".") + "."
