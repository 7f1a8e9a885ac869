"""A fitted polynomial's equation."""

import numpy as np

from algorithms.polynomial import Polynomial
from gui.core.analysis.analysis import Analysis

from ..text import maths, number, plain, rich
from .card import Card, CardContext
from .equation import sum_of_terms

_MOST_WRITTEN = 5


def is_polynomial(analysis: Analysis) -> bool:
    return analysis.result is not None and isinstance(analysis.model, Polynomial)


def polynomial(context: CardContext) -> Card:
    curve = context.analysis.model
    assert isinstance(curve, Polynomial)
    sheet = [
        rich(f"The polynomial of degree {curve.reached} with the least squared residuals.", "muted")
    ]
    if curve.reached <= _MOST_WRITTEN:
        centre, weights = curve.coefficients()
        effects = np.abs(weights) * np.ptp(context.frame.extent[:2]) ** np.arange(len(weights))
        weights = np.where(effects < 1e-13 * effects.max(), 0, weights)  # rounding alone
        letter = "t" if centre else "x"
        names = ["", letter, *(f"{letter}^{n}" for n in range(2, len(weights)))][: len(weights)]
        lines = [maths("y = ") + sum_of_terms(weights[::-1], names[::-1], 4)]
        if centre:
            lines.append(
                maths(f"t = x {'−' if centre > 0 else '+'} ") + plain(number(abs(centre), 12))
            )
        sheet[:0] = lines
    if curve.reached < curve.degree:
        sheet.append(plain(f"These points fix no more than degree {curve.reached}."))
    return Card(sheet)
