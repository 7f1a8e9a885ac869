"""Fits and queries a user's classifier in the child process. Only plain data leaves it.

A fitted model travels as bytes that only a child unpickles, so any child can answer for it.
"""

import inspect
import pickle
from collections.abc import Mapping
from functools import lru_cache, partial
from numbers import Real
from types import ModuleType
from typing import Any

import cloudpickle
import numpy as np

from ..arrays import Floats, Indices
from ..models.parameters import Value
from ..models.training_run import Step
from .script import UserCodeError

_MOST_STEPS, _MOST_BYTES = 2000, 200_000_000


def fit(
    module: ModuleType, name: str, settings: Mapping[str, Value], X: Floats, y: Indices
) -> list[tuple[bytes, Step]]:
    """Return the fitted model; for a `fit` that yields, the model at each step on the way too."""
    definition, X, y = getattr(module, name), X.copy(), y.copy()  # they arrive read-only
    if not inspect.isclass(definition):
        return [(_packed(partial(definition, X, y, **settings)), Step())]
    model: Any = definition(**settings)
    record, count, stride = [], 0, 1
    updates = model.fit(X, y)
    for count, news in enumerate(updates if inspect.isgenerator(updates) else (), start=1):
        if (count - 1) % stride == 0:
            record.append((_packed(model), _step(news, count, stride)))
            if len(record) > min(_MOST_STEPS, _MOST_BYTES // len(record[-1][0]) + 1):
                record, stride = record[::2], 2 * stride
    last = _packed(model)
    if not record or record[-1][0] != last:
        record.append((last, Step(f"The fit ended after {count:,} yields.")))
    return record


def _step(news: object, count: int, stride: int) -> Step:
    """Return the step that a yield describes: its numbers are plotted, and its text is shown."""
    found = news if isinstance(news, dict) else {"yielded value": news}
    values = {str(key): float(it) for key, it in found.items() if isinstance(it, Real)}
    words = [f"Yield {count:,}" + (f", of which one in {stride:,} is kept." if stride > 1 else ".")]
    words += [news[:300]] if isinstance(news, str) else [f"{k} = {v:g}" for k, v in values.items()]
    return Step(" ".join(words), values=values)


def predict(module: ModuleType, packed: bytes, Q: Floats, classes: int) -> Indices:
    """Return the class of each query, after checking the answer's shape and labels."""
    model = _unpacked(packed, module)
    if isinstance(model, partial):  # its arguments are copied, in case it changes them
        who = model.func.__name__
        answer = model.func(*map(np.copy, model.args), Q.copy(), **model.keywords)
    else:
        who, answer = "predict", model.predict(Q.copy())
    labels = _as_array(answer, who, len(Q), [(len(Q),)], "one label for each")
    known = set(range(classes))
    for label in labels.tolist():
        if not (isinstance(label, Real) and label in known):
            raise UserCodeError(
                f"{who} returned {label!r:.40}, which is no label in y. The labels are the whole "
                f"numbers from 0 to {classes - 1}."
            )
    return labels.astype(np.intp)


def scores(module: ModuleType, packed: bytes, Q: Floats, classes: int) -> Floats:
    """Return queries × classes probabilities, or else values of the decision function."""
    model = _unpacked(packed, module)
    who = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
    shapes = [(len(Q), classes), (len(Q),)] if classes == 2 else [(len(Q), classes)]
    found = _as_array(getattr(model, who)(Q.copy()), who, len(Q), shapes, "a column for each class")
    if found.dtype.kind not in "biuf" or np.isnan(found).any():
        raise UserCodeError(f"{who} returned NaN, or something that is no number.")
    if who == "decision_function":
        found = found.astype(float).clip(-1e300, 1e300)
        return found if found.ndim == 2 else np.column_stack([np.zeros(len(Q)), found])
    found = found if found.ndim == 2 else np.column_stack([1.0 - found, found])
    return np.asarray(found.astype(float).clip(0, 1e300))


def _as_array(answer: Any, who: str, count: int, shapes: list[Any], wanted: str) -> np.ndarray:
    if answer is None:
        raise UserCodeError(f"{who} returned None. Is a return statement missing?")
    try:
        found = np.asarray(answer)
    except ValueError:
        raise UserCodeError(f"{who} returned rows of unequal length.") from None
    if found.shape not in shapes:
        raise UserCodeError(
            f"{who} was given {count:,} points and returned the shape {found.shape}. It "
            f"must return {wanted}: the shape {shapes[0]}."
        )
    return found


def _packed(model: object) -> bytes:
    try:
        return bytes(cloudpickle.dumps(model))
    except (TypeError, pickle.PicklingError) as error:
        raise UserCodeError(
            f"The fitted model holds something that cannot be copied: {error}."
        ) from None


@lru_cache(maxsize=2)
def _unpacked(packed: bytes, module: ModuleType) -> Any:
    return pickle.loads(packed)
