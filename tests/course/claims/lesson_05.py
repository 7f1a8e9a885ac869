"""Convex hulls and separability."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when


def in_a_triangle(*_):
    corners, points = np.array([[0, 0], [4, 0], [0, 4]]), np.array([[1, 2], [3, 2]])
    inside, outside = (np.linalg.solve([*corners.T, np.ones(3)], [*it, 1]) for it in points)
    terms = (rf"{n(w)}\,\mathbf{{{name}}}" for w, name in zip(inside, "abc", strict=True))
    return [
        *map(vector, [*corners, *points]),
        when(inside.min() >= 0, " + ".join(terms)),
        f"the weight {n(outside[0])}",
        when(corners.sum(axis=1).max() < 4.5 < points[1].sum(), "$x_1 + x_2 = 4.5$"),
    ]


DEFINITIONS = ("**linearly separable**", r"\alpha_i \geq 0", r"\sum_i \alpha_i = 1")
CLAIMS = {
    "One hull at a time": lambda *states: [when(states[-1].separable, "The hulls do not meet")],
    "The widest gap": lambda s: [n(s.proof.width)],
    "Touching hulls": lambda s: [
        when(np.allclose(s.proof.shares[0], 0.5), "midway between two circles"),
        when(not s.separable, "no line separates the classes"),
    ],
    "Crossing classes": lambda _, s: [when(not s.separable, "No.")],
    "Exercise 1": lambda _, s: [when(not s.separable, vector(s.proof.place))],
    "Exercise 2": in_a_triangle,
}
