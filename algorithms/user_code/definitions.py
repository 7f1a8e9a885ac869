"""Finds the classifiers in a user's module, and turns their keyword defaults into parameters."""

import inspect
import re
from dataclasses import dataclass
from numbers import Integral, Real
from types import ModuleType
from typing import Any, Literal, get_args, get_origin

from ..models.parameters import Parameter
from .script import UserCodeError

SCORE_METHODS = ("predict_proba", "decision_function")
_BY_POSITION = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
_WHOLE_STOPS = (*range(16), 17, 19, 21, 25, 31, 41, 51)
_FACTORS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)


@dataclass(frozen=True)
class Definition:
    """A class with `fit` and `predict`, or a function (X_train, y_train, X_test) → labels."""

    name: str
    parameters: dict[str, Parameter]
    is_class: bool = True
    has_scores: bool = False
    has_probabilities: bool = False
    has_steps: bool = False
    fault: str = ""  # why it cannot be called


def definitions_in(module: ModuleType) -> list[Definition]:
    own = {
        name: it
        for name, it in vars(module).items()
        if getattr(it, "__module__", None) == module.__name__ and not name.startswith("_")
    }
    classes = {
        name: it
        for name, it in own.items()
        if inspect.isclass(it) and hasattr(it, "fit") and hasattr(it, "predict")
    }
    functions = {
        name: it
        for name, it in own.items()
        if inspect.isfunction(it) and sum(p.kind in _BY_POSITION for p in _arguments(it)) >= 3
    }
    # Helpers take three arguments too, but seldom labels as the second and then the test points.
    named = {name: it for name, it in functions.items() if _is_named_like_one(_arguments(it))}
    if not (found := classes | named or functions):
        raise UserCodeError(
            "It has no class with fit(X, y) and predict(X), and no function "
            "(X_train, y_train, X_test)."
        )
    return [_definition(name, it) for name, it in found.items()]


def _arguments(it: Any) -> list[inspect.Parameter]:
    arguments = inspect.signature(it).parameters.values()
    return [p for p in arguments if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]


def _is_named_like_one(arguments: list[inspect.Parameter]) -> bool:
    labels, queries = arguments[1].name.lower(), arguments[2].name.lower()
    return bool(re.search("^y|_y$|label|target", labels) and re.search("test|quer|new", queries))


def _definition(name: str, it: Any) -> Definition:
    is_class = inspect.isclass(it)
    arguments = _arguments(it) if is_class else _arguments(it)[3:]
    lacking = [p.name for p in arguments if p.default is p.empty]
    parameters: dict[str, Parameter] = {}
    for argument in arguments:
        is_first = not any(known.main for known in parameters.values())
        if parameter := _parameter(argument, is_first):
            parameters[argument.name] = parameter
    return Definition(
        name,
        parameters,
        is_class,
        has_scores=is_class and any(hasattr(it, method) for method in SCORE_METHODS),
        has_probabilities=is_class and hasattr(it, "predict_proba"),
        has_steps=is_class and inspect.isgeneratorfunction(it.fit),
        fault=f"Give {name}'s “{lacking[0]}” a default, as in {lacking[0]}=1." if lacking else "",
    )


def _parameter(argument: inspect.Parameter, is_first: bool) -> Parameter | None:
    """Return the control for a default of a plain type; any other is left as the file has it."""
    name, default, hint = argument.name, argument.default, argument.annotation
    help = f"{name}={default!r} in your file."
    if isinstance(default, bool):
        return Parameter(default, name, help, shown="always")
    if isinstance(default, str):
        choices = tuple(map(str, get_args(hint))) if get_origin(hint) is Literal else ()
        choices = choices if default in choices else ()
        return Parameter(default, name, help, choices=choices, titles=choices, shown="always")
    if not (isinstance(default, Real) and abs(float(default)) < 1e9):
        return None
    stops: tuple[float, ...]
    if isinstance(default, Integral) and hint not in (float, "float"):
        value: float = int(default)
        small = [stop for stop in _WHOLE_STOPS if stop >= min(value, 1)]
        stops = tuple(
            small if value <= 25 else sorted({int(value * f) or 1 for f in _FACTORS[:10]})
        )
    else:
        value = float(default)
        stops = tuple(sorted({float(f"{(value or 0.1) * f:.6g}") for f in _FACTORS} | {value}))
    is_main = is_first and not re.search("seed|random_state|verbose", name)
    low = 0 if isinstance(value, int) and value >= 0 else -1e9
    stops = tuple(stop for stop in stops if abs(stop) <= 1e9) if is_main else ()
    return Parameter(value, name, help, low=low, stops=stops, main=is_main, shown="always")
