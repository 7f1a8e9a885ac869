"""A model's name with its settings, as titles give it."""

import re

from algorithms.basis import BASIS
from algorithms.models.base import Model
from algorithms.models.parameters import Parameter, Value
from gui.core.document.scene import Scene

from .text import number, vector


def classifier_title(scene: Scene, fitted: Model | None = None) -> str:
    """Return the model's name, with its main settings and any unusual choices.

    Whatever differs from another canvas with the same model comes first, where it is not cut off.
    """
    pane, model = scene.pane, fitted or scene.pane.new_model()
    alike = [other for other in scene.panes if other.classifier == pane.classifier]
    # A user's file may have been saved since the fit, with other parameters.
    models = [other.new_model() for other in alike if other.kind is type(model)]
    differing, unusual = list[str](), list[str]()
    for name, declared in model.parameters().items():
        value = model.settings_in_use()[name]
        values = {other.settings()[name] for other in models if other.uses(name)}
        if model.uses(name) and len(values) > 1:
            differing.append(_setting(name, declared, value, _digits_to_tell_apart(values)))
        elif model.uses(name) and _is_always_named(declared, value, len(alike) == 1):
            unusual.append(_setting(name, declared, value))
    terms = BASIS.titles[BASIS.choices.index(pane.terms)].lower()
    if any(other.terms != pane.terms for other in alike):
        differing.append(terms)
    elif pane.terms != "linear":
        unusual.append(terms)
    is_standardised = pane.standardises(scene.dataset)
    if any(other.standardises(scene.dataset) != is_standardised for other in alike):
        differing.append("standardised" if is_standardised else "not standardised")
    elif is_standardised:
        unusual.append("standardised")
    return ", ".join([model.title, *differing, *unusual])


def _is_always_named(declared: Parameter, value: Value, is_alone: bool) -> bool:
    is_choice = isinstance(value, tuple | str) and declared.shown != "never"
    has_slider_in_sight = bool(declared.stops) and declared.shown == "always"
    is_telling = is_choice or has_slider_in_sight or declared.title.endswith("λ")
    return (
        declared.main
        or (is_telling and value != declared.default)
        or (declared.in_title and is_alone)
    )


def _digits_to_tell_apart(values: set[Value]) -> int:
    floats = [value for value in values if isinstance(value, float)]
    enough = (n for n in range(3, 17) if len({number(it, n) for it in floats}) == len(floats))
    return next(enough, 17)


def _setting(name: str, declared: Parameter, value: Value, digits: int = 3) -> str:
    if isinstance(value, tuple):
        return f"{name.split('_')[-1]} {vector(value) if value else 'equal'}"
    if isinstance(value, bool):
        return f"{declared.noun} {'on' if value else 'off'}"
    if value in declared.choices and not declared.main:
        return f"{_adjective(declared, str(value))} {declared.noun}"
    noun = re.sub(r".* (?=[α-ω]$)", "", declared.noun)  # "rate η" is η
    return f"{noun} = {number(value, digits) if isinstance(value, float) else value}"


def _adjective(declared: Parameter, choice: str) -> str:
    """Return a choice as it stands before its noun: "no" penalty, "L1" penalty, "hinge" loss."""
    if choice.lower() == "none":
        return "no"
    if not declared.titles:
        return re.sub(r"^l(?=\d$)", "L", choice)
    title = declared.titles[declared.choices.index(choice)]
    return title.lower() if title[1:].islower() else title
