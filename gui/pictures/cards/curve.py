"""A fitted polynomial's equation."""

import numpy as np

from ..text import maths, plain, rich
from .card import Card, Subject
from .equation import sum_of_terms

_MOST_WRITTEN = 5


def polynomial(subject: Subject) -> Card:
    curve = subject.analysis.curve
    assert curve
    sheet = [
        rich(f"The polynomial of degree {curve.reached} with the least squared residuals.", "muted")
    ]
    if curve.reached <= _MOST_WRITTEN:
        names = ["" if n == 0 else "x" if n == 1 else f"x^{n}" for n in range(curve.reached + 1)]
        digits = 3 + (subject.digits - 3) * curve.reached
        sheet.insert(
            0, maths("y = ") + sum_of_terms(np.flip(curve.coefficients()), names[::-1], digits)
        )
    if curve.reached < curve.degree:
        sheet.append(plain(f"These points fix no more than degree {curve.reached}."))
    return Card(sheet)
