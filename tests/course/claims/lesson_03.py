"""Training error, test error and k."""

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from gui.core.analysis.generating import generated, generator_of
from gui.core.document.dataset import Recipe

from ..facts import n, when

TRAINING_SET = Recipe("mixture", (("noise", 1.2), ("seed", 28), ("size", 100)))


def error(s, rows="Training"):
    return f"{n(100 * s.wrong(rows) / s.count(rows))}%"


def bias_and_variance(s):
    """How often the fits' majority is not the best class, and how often a fit leaves it."""
    source = generator_of(s.data.recipe)
    Q = source.sample(300, 1)[0]
    fits = (
        KNeighborsClassifier(s.model.k).fit(*source.sample(s.count(), 2 + i)) for i in range(20)
    )
    votes = np.array([fit.predict(Q) for fit in fits])
    majority = votes.mean(axis=0) > 0.5
    return np.mean(majority != np.argmax(source.log_joint(Q), axis=0)), np.mean(votes != majority)


def trade_off(s):
    left, right = (bias_and_variance(s.pane(index)) for index in (0, 1))
    return [
        when(left[1] > 2 * right[1], "high **variance**"),
        when(right[0] > 2 * left[0], "high **bias**"),
    ]


def three_choices(*_):
    data, lines, validation = generated(TRAINING_SET), [], []
    for k in (1, 7, 61):
        model = KNeighborsClassifier(k).fit(data.X, data.y)
        others = model.kneighbors(return_distance=False)  # leaves each point itself out
        validation.append(np.mean((data.y[others].mean(axis=1) > 0.5) != data.y))
        training = 1 - model.score(data.X, data.y)
        lines += [
            f"$k = {k}$: training error {training:.0%}, validation error {validation[-1]:.0%}"
        ]
    return [*lines, when(np.argmin(validation) == 1, "the second has the least")]


CLAIMS = {
    "The training error": lambda s: [f"{s.count()} training points", when(s.wrong() == 0, "None")],
    "Points it has not seen": lambda s: [
        f"{s.count('Test')} hollow points",
        s.accuracy("Test"),
        error(s, "Test"),
    ],
    "A larger vote": lambda s: [
        f"$k = {s.pane(1).model.k}$",
        when(s.wrong() == 0, f"from zero to {error(s.pane(1))}"),
        f"favours $k = {s.model.k}$",
    ],
    "Choose k by validation": lambda s: [
        when(s.curve[1].training[-1] == 0, "sinks to zero"),
        when(s.curve[1].held_out[-1] > s.curve[1].held_out.min(), "turns up again"),
        f"$k = {s.curve[0][s.curve[1].best[0]]}$, with {s.curve[1].held_out.min():.0%}",
        when(s.count("Test") == 0, "No test point"),
    ],
    "Test once, at the end": lambda s: [f"$k = {s.model.k}$", s.accuracy("Test"), error(s, "Test")],
    "Bias and variance": trade_off,
    "Exercise 1": three_choices,
}
