"""Probabilities and the Bayes error."""

import numpy as np

from gui.core.pictures.layers.truth import bayes_error_of

from ..facts import n, when


def best_accuracy(s):
    return f"{100 * (1 - bayes_error_of(s.analysis)):.0f}%"


def positive_test(*_):
    prior, found, false_alarm = 0.01, 0.9, 0.05
    posterior = prior * found / (prior * found + (1 - prior) * false_alarm)
    ill = rf"{prior} \times {found}"
    return [
        *(f"{share:.0%}" for share in (prior, found, false_alarm, posterior)),
        rf"{{{ill}}}{{{ill} + {1 - prior} \times {false_alarm}}} \approx {posterior:.2f}",
    ]


CLAIMS = {
    "Bayes' rule": lambda s: [f"{s.fitted.core.probabilities(s.scene.pinned[None])[0, 1]:.3f}"],
    "A boundary hides doubt": lambda s: [
        when(not s.separable, "overlap"),
        f"{s.wrong()} of {s.count()}",
    ],
    "From a score to a probability": lambda s: [
        when(
            np.isclose(
                1 / (1 + np.exp(-s.f(1, 1))), s.fitted.core.probabilities(np.ones((1, 2)))[0, 1]
            ),
            "$1 / (1 + e^{-f})$",
        ),
        f"{s.fitted.core.probabilities(s.scene.pinned[None])[0, 1]:.2f}",
    ],
    "The best that can be done": lambda s: [
        f"{n(100 * bayes_error_of(s.analysis), 2)}%",
        best_accuracy(s),
    ],
    "More flexible is not better": lambda s: [
        best_accuracy(s),
        f"{s.count('Test')} hollow test points",
        f"the line scores {s.pane(0).accuracy('Test')}",
        f"and scores {s.pane(1).accuracy('Test')}",
    ],
    "When the model is wrong": lambda s: [
        f"about {best_accuracy(s)}",
        f"it scores {s.pane(0).accuracy('Test')}",
        f"degree {s.pane(1).scene.pane.terms} scores {s.pane(1).accuracy('Test')}",
    ],
    "Exercise 1": positive_test,
    "Exercise 2": lambda *_: ["f = 2", *(f"{1 / (1 + np.exp(-f)):.2f}" for f in (2, 2 * 2))],
}
