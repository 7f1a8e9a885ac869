"""A linear model's equation."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers.abilities import LinearClassifier

from ..summary import position
from ..text import Rich, Swatch, Table, class_name, maths, number, plain, rich
from .card import Card, Subject

_MOST_EQUATIONS = 8


def affine(weights: Floats, digits: int, variable: str = "x") -> Rich:
    """w₁x₁ + w₂x₂ + b, with the signs tidied."""
    noise = 1e-13 * np.abs(weights[:-1]).max()
    terms: Rich = ()
    for index, weight in enumerate(np.where(np.abs(weights) < noise, 0, weights), start=1):
        sign = (" − " if weight < 0 else " + ") if terms else ("−" if weight < 0 else "")
        terms += plain(sign + number(abs(weight), digits))
        if index < len(weights):
            terms += maths(f"\u202f{variable}_{{{index}}}")
    return terms


def equation(subject: Subject) -> Card:
    fitted, analysis = subject.fitted, subject.analysis
    model, weights = fitted.model, fitted.weights
    assert weights is not None and isinstance(model, LinearClassifier)
    sheet: list[Rich | Table] = []
    if (
        (run := fitted.stepwise)
        and analysis.scene.step is None
        and run.finished
        and not run.converged
    ):
        sheet.append(plain(position(analysis) + ".", "muted"))
    sheet += _equations(weights, model.classes, subject.digits, "x")
    if weights.ndim == 1:
        first, second = (class_name(subject.names, c) for c in model.classes)
        sheet.append(Table([[maths("f > 0"), second], [maths("f ≤ 0"), first]], "ll"))
    else:
        sheet.append(rich("The class with the highest $f$ wins.", "muted"))
    if analysis.scene.axis_names != ("x₁", "x₂"):
        sheet += [
            maths(f"x_{index}", "muted") + plain(f" is {name}", "muted")
            for index, name in enumerate(analysis.scene.axis_names, start=1)
        ]
    if fitted.standardised:
        sheet.append(plain("Trained on standardised features:", "muted"))
        sheet += _equations(model.weights, model.classes, 3, "z")
        for index, (mean, deviation) in enumerate(
            zip(fitted.scaling.mean, fitted.scaling.deviation, strict=True), start=1
        ):
            shift = f"{'+' if mean < 0 else '−'} {number(abs(mean), subject.digits)}"
            sheet.append(
                maths(f"z_{index} = (x_{index} ") + plain(f"{shift}) / {number(deviation)}")
            )
    return Card(sheet)


def _equations(weights: Floats, classes: np.ndarray, digits: int, variable: str) -> list[Rich]:
    if weights.ndim == 1:
        return [maths(f"f(*{variable}) = ") + affine(weights, digits, variable)]
    lines = [
        (Swatch(c), *maths(f"f_{{{c + 1}}} = "), *affine(row, digits, variable))
        for c, row in zip(classes.tolist(), weights[:_MOST_EQUATIONS], strict=False)
    ]
    more = len(classes) - len(lines)
    return [*lines, plain(f"and {more} more", "muted")] if more else lines
