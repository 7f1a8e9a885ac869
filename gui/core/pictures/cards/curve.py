"""A fitted polynomial's equation."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.polynomial import Polynomial
from gui.core.analysis.analysis import Analysis

from ..palette import Colour
from ..text import Rich, maths, number, plain, rich
from .card import Card, CardContext
from .equation import sum_of_terms

_MOST_WRITTEN = 5


def is_polynomial(analysis: Analysis) -> bool:
    return analysis.result is not None and isinstance(analysis.model, Polynomial)


def scaled_x(curve: Polynomial, colour: Colour = "ink") -> Rich:
    """Return the formula of t, the x on whose powers the ridge penalty is measured."""
    centre, half = curve.scaling
    digits = 4 + int(np.log10(max(abs(centre) / half, 1)))
    shift = f"{'+' if centre < 0 else '−'} {number(abs(centre), digits)}"
    return maths("t = (x ", colour) + plain(f"{shift}) / {number(half, 4)}", colour)


def _powers(weights: Floats, letter: str) -> Rich:
    names = ["", letter, *(f"{letter}^{n}" for n in range(2, len(weights)))][: len(weights)]
    return maths("y = ") + sum_of_terms(weights[::-1], names[::-1], 4)


def _penalised(curve: Polynomial) -> Card:
    aim = f"The polynomial of degree {curve.degree} with the least Σ residual² + $λ·‖*w‖^2$."
    if curve.degree > _MOST_WRITTEN:
        return Card([rich(aim, "muted")])
    weights = curve.ridge_path([curve.ridge])[0]
    weights = np.where(np.abs(weights) < 1e-13 * np.abs(weights).max(), 0, weights)
    return Card([_powers(weights, "t"), scaled_x(curve), rich(aim, "muted")])


def polynomial(context: CardContext) -> Card:
    curve = context.analysis.model
    assert isinstance(curve, Polynomial)
    if curve.ridge:
        return _penalised(curve)
    sheet = [
        rich(f"The polynomial of degree {curve.reached} with the least squared residuals.", "muted")
    ]
    if curve.reached <= _MOST_WRITTEN:
        centre, weights = curve.coefficients()
        effects = np.abs(weights) * np.ptp(context.frame.extent[:2]) ** np.arange(len(weights))
        weights = np.where(effects < 1e-13 * effects.max(), 0, weights)  # rounding alone
        lines = [_powers(weights, "t" if centre else "x")]
        if centre:
            lines.append(
                maths(f"t = x {'−' if centre > 0 else '+'} ") + plain(number(abs(centre), 12))
            )
        sheet[:0] = lines
    if curve.reached < curve.degree:
        sheet.append(plain(f"These points fix no more than degree {curve.reached}."))
    return Card(sheet)
