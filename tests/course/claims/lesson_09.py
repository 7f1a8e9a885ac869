"""Basis functions."""

from itertools import combinations_with_replacement
from math import comb

from ..facts import when

CLAIMS = {
    "A new feature for XOR": lambda _, s: [
        when(s.data.X[s.data.X.prod(axis=1) > 0].tolist() == [[1, 1]], "lifts (1, 1)"),
        when(s.fitted.core.converged and not s.separable, "converges"),
        f"{s.run.length} updates",
    ],
    "A ring round a disc": lambda s: [
        f"{s.accuracy()}",
        when(s.wrong() >= s.count() / 2, "no better than a coin"),
    ],
    "Add the squares": lambda s: [when(s.wrong() == 0, "gets every point right")],
    "Unequal spreads bend the boundary": lambda s: [
        f"{s.pane(1).accuracy()}",
        f"{s.pane(0).accuracy()}",
    ],
    "Exercise 1": lambda s, lifted: [
        when(not s.separable and lifted.wrong() == 0, "The square"),
        when((lifted.data.X[:, 1] == s.data.X[:, 0] ** 2).all(), "parabola"),
        f"= {-lifted.f(0, 0) / lifted.fitted.weights[1]:g}$",
    ],
    "Exercise 2": lambda *_: [
        *("degree 2", "with 10 features"),
        f"{comb(2 + 2, 2) - 1} terms",
        f"10 features, 10 squares and {comb(10, 2)} products",
        f"make {len([*combinations_with_replacement(range(11), 2)]) - 1}",
    ],
    "Too many terms": lambda s: [
        f"Degree {s.pane(1).scene.pane.terms}",
        f"{len(s.pane(1).fitted.terms)} terms",
        f"{s.count()} points",
        f"{s.pane(1).accuracy()}",
        f"{s.pane(1).accuracy('Test')}",
        f"degree {s.scene.pane.terms} scores {s.accuracy('Test')}",
    ],
}
