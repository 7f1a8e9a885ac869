"""An estimator's plain parameters as our own: numbers, switches, choices and words."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from numbers import Integral, Real
from typing import Any

from ..errors import Refusal
from .parameters import Parameter, Value

_CONSTANTS = {"None": None, "True": True, "False": False}
_LARGEST = {int: 1e9, float: 1e15}
_IN_SIGHT = {"kernel", "gamma", "weights", "hidden_layer_sizes", "activation"}
_LEFT_OUT = {  # these change no answer, or need more than points and labels
    *("verbose", "n_jobs", "warm_start", "cache_size", "copy", "copy_X", "copy_X_train"),
    *("store_covariance", "store_cv_results", "decision_function_shape", "memory"),
    *("oob_score", "use_legacy_attributes"),
}
_POWERS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)

# What sets the complexity, the likeliest first. Each one's values start at the simplest model.
MAIN: dict[str, tuple[float, ...]] = {
    "C": _POWERS,
    "nu": (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05),
    "max_depth": (1, 2, 3, 4, 5, 6, 8, 10, 12, 16),
    "n_estimators": (1, 2, 3, 5, 10, 20, 50, 100, 200),
    "gamma": _POWERS,
    "n_neighbors": (51, 35, 25, 19, 15, 11, 9, 7, 5, 3, 1),
    "radius": _POWERS[::-1],
    "reg_param": (1.0, 0.8, 0.6, 0.4, 0.2, 0.1, 0.03, 0.01, 0.0),
    "alpha": (*_POWERS[::-1], 0.0003, 0.0001),
}


class Numerals(Parameter):
    """A word, or numbers kept as text: 1 may be a count and 1.0 a share, and 8, 8 two layers."""

    def checked(self, name: str, value: Any) -> Value:
        if value in self.words:
            return str(value)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            numbers = ast.literal_eval(str(value))
            items = numbers if isinstance(numbers, tuple | list) else [numbers]
            if items and all(type(it) in (int, float) and abs(it) < 1e300 for it in items):
                return ", ".join(map(repr, items))
        allowed = " or ".join([*self.words, "numbers such as 2 or 0.5"])
        raise Refusal(f"{name} must be {allowed}, not {value!r}.")


def argument(parameter: Parameter, value: Value) -> Any:
    """Return a setting as the estimator takes it."""
    if not isinstance(value, str):
        return value
    if isinstance(parameter, Numerals) and value not in parameter.words:
        return ast.literal_eval(value)
    return _CONSTANTS.get(value, value)


def parameters_of(kind: type, values: Mapping[str, Any]) -> dict[str, Parameter]:
    """Return a parameter for each plain one among an estimator's values, the main one first."""
    rules = getattr(kind, "_parameter_constraints", {})
    found = {}
    for name, value in values.items():
        if name == "random_state" and value is None:
            value = 0  # or the picture would change at every fit
        if name not in _LEFT_OUT and (it := _parameter(name, value, rules.get(name))):
            found[name] = replace(it, help=_help(kind, name) or name)
    for name, stops in MAIN.items():
        if (it := found.get(name)) and it.kind is type(stops[0]):
            allowed = tuple(sorted(stop for stop in stops if it.low <= stop <= it.high))
            return {name: it} | found | {name: replace(it, main=True, stops=allowed)}
    return found


def _parameter(name: str, value: Any, rules: Any) -> Parameter | None:
    """Return the parameter, unless its value is no plain one, such as a function."""
    value = value.item() if hasattr(value, "item") and getattr(value, "ndim", 1) == 0 else value
    words, ranges = _allowed(rules) if isinstance(rules, list) else _like(value)
    is_word = value is None or isinstance(value, bool | str)
    if name == "random_state":
        words, ranges = [], {int: (0, _LARGEST[int])}
    if not ranges and set(words) == {"False", "True"}:
        it = Parameter(False, name, "")
    elif not ranges:
        if len(words) < 2:
            return Parameter(value, name, "") if isinstance(value, str) and not rules else None
        value = str(value) if is_word else value
        it = Parameter("", name, "", choices=tuple(words), titles=tuple(words))
    elif len(ranges) > 1 or isinstance(value, tuple | list):
        value = str(value)
        it = Numerals("", name, "", words=tuple(words))
    else:
        ((number, (low, high)),) = ranges.items()
        value = str(value) if is_word else value
        it = Parameter(number(), name, "", low, high, words=tuple(words), number=number)
    try:
        it = replace(it, default=it.checked(name, value))
    except Refusal:
        return None
    return replace(it, shown="always") if name in _IN_SIGHT else it


_Allowed = tuple[list[str], dict[type, tuple[float, float]]]  # words, and each kind's range


def _allowed(rules: list[Any]) -> _Allowed:
    """Return what the rules that scikit-learn checks a parameter by allow of plain values."""
    words: list[str] = []
    ranges: dict[type, tuple[float, float]] = {}
    for rule in rules:
        if rule is None:
            words.append("None")
        elif rule == "boolean":
            words += ["False", "True"]
        elif rule == "cv_object":
            words.append("None")
            ranges[int] = (2, _LARGEST[int])
        elif hasattr(rule, "options"):
            words += sorted(word for word in rule.options if isinstance(word, str))
        elif hasattr(rule, "closed") or rule in (Integral, Real):
            number = int if getattr(rule, "type", rule) is Integral else float
            low, high = getattr(rule, "left", None), getattr(rule, "right", None)
            most = _LARGEST[number]
            ranges[number] = (-most if low is None else low, most if high is None else high)
    return [word for word in words if word not in ("precomputed", "pyfunc", "prefit")], ranges


def _like(value: Any) -> _Allowed:
    """Return what a parameter without rules may be, judged by its value."""
    if isinstance(value, bool):
        return ["False", "True"], {}
    number = type(value)
    return [], {number: (-_LARGEST[number], _LARGEST[number])} if number in _LARGEST else {}


def _help(kind: type, name: str) -> str:
    """Return the first paragraph on a parameter in the estimator's docstring."""
    lines = (kind.__doc__ or "").splitlines()
    for at, line in enumerate(lines):
        if line.strip().startswith(f"{name} : "):
            paragraph = "\n".join(lines[at + 1 :]).partition("\n\n")[0]
            return " ".join(paragraph.replace("`", "").split())
    return ""
