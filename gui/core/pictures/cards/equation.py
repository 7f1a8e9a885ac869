"""A linear model's equation."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis import powers
from algorithms.models.linear import LinearClassifier
from algorithms.models.training_run import Ending
from gui.core.analysis.result import Fitted

from ..summary import position
from ..text import Rich, Swatch, TextTable, class_name, maths, number, plain, rich, shortened
from .card import Card, CardContext, threshold_note

_MOST_EQUATIONS = 8


def sum_of_terms(weights: Floats, names: Sequence[str], digits: int) -> Rich:
    """Return the weighted sum, with its signs tidied. A constant's name is empty."""
    terms: Rich = ()
    for weight, name in zip(weights, names, strict=True):
        sign = (" − " if weight < 0 else " + ") if terms else ("−" if weight < 0 else "")
        terms += plain(sign + number(abs(weight), digits)) + maths(f"\u202f{name}" if name else "")
    return terms


def _without_rounding(line: Floats, units: Floats | float) -> Floats:
    """Return (w, b) with a zero for each number that moves f by no more than rounding does."""
    effects = np.abs(np.append(line[:-1] * units, line[-1] / 100))
    return np.where(effects < 1e-13 * effects[:-1].max(), 0, line)


def affine(weights: Floats, context: CardContext) -> Rich:
    digits, weights = context.digits, _without_rounding(weights, context.frame.unit)
    return sum_of_terms(weights, ("x_1", "x_2", ""), digits)


def term_names(fitted: Fitted, letter: str) -> list[str]:
    """Return the term of each weight, with the bias last."""
    return [
        "".join(
            f"{letter}_{j + 1}" + (f"^{power}" if power > 1 else "") for j, power in powers(term)
        )
        for term in [*(fitted.terms or [(0,), (1,)]), ()]
    ]


def equation(context: CardContext) -> Card:
    fitted, analysis = context.fitted, context.analysis
    model = fitted.core.simplest()
    assert isinstance(model, LinearClassifier)
    sheet: list[Rich | TextTable] = []
    if fitted.run and fitted.run.ending == Ending.LIMIT and analysis.scene.step is None:
        sheet.append(plain(position(analysis) + ".", "muted"))
    in_raw_units = not (fitted.terms and fitted.standardised)
    if in_raw_units:
        sheet += _equations(model, context, "x")
    if fitted.threshold:
        sheet += threshold_note(context)
    elif len(model.classes) == 2:
        first, second = (class_name(context.names, c) for c in model.classes)
        sheet.append(TextTable([[maths("f > 0"), second], [maths("f ≤ 0"), first]], "ll"))
    else:
        sheet.append(rich("The class with the highest $f$ wins.", "muted"))
    if analysis.scene.axis_names != ("x₁", "x₂"):
        sheet += [
            maths(f"x_{index}", "muted") + plain(f" is {shortened(name)}", "muted")
            for index, name in enumerate(analysis.scene.axis_names, start=1)
        ]
    if fitted.standardised:
        sheet += [
            plain("Trained on standardised features:", "muted"),
            *_equations(model, context, "z"),
        ]
        means, units = fitted.scaling.mean, fitted.scaling.deviation
        for j, (mean, unit) in enumerate(zip(means, units, strict=True), start=1):
            shift = f"{'+' if mean < 0 else '−'} {number(abs(mean), context.digits)}"
            sheet.append(maths(f"z_{j} = (x_{j} ") + plain(f"{shift}) / {number(unit)}"))
    if fitted.standardised and fitted.terms:
        sheet.append(plain("Each term was standardised too; the weights include that.", "muted"))
    return Card(sheet)


def _equations(model: LinearClassifier, context: CardContext, letter: str) -> list[Rich]:
    fitted, digits = context.fitted, context.digits if letter == "x" else 3

    def written(weights: Floats) -> Rich:
        if letter == "x" or fitted.terms:
            weights = fitted.unscaled(weights)
        if not fitted.terms:
            weights = _without_rounding(weights, context.frame.unit if letter == "x" else 0.01)
        return sum_of_terms(weights, term_names(fitted, letter), digits)

    if len(model.classes) == 2:
        return [maths(f"f(*{letter}) = ") + written(model.weights)]

    def for_each_class(name: str, W: Floats) -> list[Rich]:
        return [
            (Swatch(c), *maths(f"{name}_{{{c + 1}}} = "), *written(row))
            for c, row in zip(model.classes.tolist(), W[:_MOST_EQUATIONS], strict=False)
        ]

    lines = for_each_class("f", model.weights)
    if model.tie_breakers is not None:
        lines.append(rich("Where $f$ ties, the highest $g$ wins:", "muted"))
        lines += for_each_class("g", model.tie_breakers)
    more = len(model.classes) - _MOST_EQUATIONS
    return [*lines, plain(f"and {more} more", "muted")] if more > 0 else lines
