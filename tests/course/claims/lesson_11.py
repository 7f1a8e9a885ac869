"""Probabilities and the Bayes error."""

import numpy as np

from gui.core.pictures.layers.truth import bayes_error_of

from ..facts import n, when

CLAIMS = {
    "A boundary hides doubt": lambda s: [
        when(not s.separable, "overlap"),
        f"{s.wrong()} of {s.count()}",
    ],
    "From a score to a probability": lambda s: [
        when(
            np.isclose(
                1 / (1 + np.exp(-s.f(1, 1))), s.fitted.core.probabilities(np.ones((1, 2)))[0, 1]
            ),
            "$\\frac{1}{1 + e^{-f}}$",
        ),
        f"{s.fitted.core.probabilities(s.scene.pinned[None])[0, 1]:.2f}",
    ],
    "The best that can be done": lambda s: [f"{n(100 * bayes_error_of(s.analysis), 2)}%"],
    "Supple is not better": lambda s: [
        f"{s.count('Test')} test points",
        f"{s.pane(0).accuracy('Test')}",
        when(
            abs(s.wrong("Test") / s.count("Test") - bayes_error_of(s.analysis)) < 0.02,
            "close to that limit",
        ),
        f"{s.pane(1).accuracy('Test')}",
    ],
    "When the model is wrong": lambda s: [
        f"{n(100 * bayes_error_of(s.analysis), 2)}%",
        f"{s.pane(0).accuracy('Test')}",
        f"degree {s.pane(1).scene.pane.terms} scores {s.pane(1).accuracy('Test')}",
    ],
}
