"""The perceptron, AND and XOR."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when

DEFINITIONS = ("$+1$ for true, $-1$ for false", "\\leq 0", "\\eta = 1")


def one_update(*_):
    w, x = np.array([1, -1, 0]), np.array([1, 2, 1])
    after = w + x
    return [
        *(f"({w[0]}, {w[1]})$ and $b = {w[2]}", f"({x[0]}, {x[1]})$ with $y = +1"),
        when(w @ x <= 0, f"Yes, since $f = {w @ x}$"),
        f"({after[0]}, {after[1]})$ and $b = {after[2]}",
        when(after @ x > 0, f"$f = {after @ x}$, and the point is right"),
    ]


CLAIMS = {
    "Learning from a mistake": lambda s: [
        when(s.data.X[s.data.y == 1].tolist() == [[1, 1]], "AND is true only at (1, 1)"),
        f"{vector(s.fitted.weights)}",
    ],
    "A point on the line": lambda s, after: [
        f"update {s.scene.step} the accuracy is {s.accuracy()}",
        when(s.f(0, 1) == 0 and s.wrong() == 0, "$f = 0$ is read as false"),
        f"through {vector(after.analysis.step.x[:2])}",
    ],
    "It has trained a neuron": lambda s: [
        when(s.wrong() == 0, "computes AND"),
        f"At {vector(s.scene.pinned)} its sum is {n(s.f(*s.scene.pinned))}",
    ],
    "Exercise 1": one_update,
    "Exercise 2": lambda _, s: [
        when(s.wrong() == 0 and s.data.y.tolist() == [0, 1, 1, 1], "OR"),
        "({:g}, {:g})$ and $b = {:g}".format(*s.fitted.weights),
    ],
    "Round and round": lambda s: [
        when(s.fitted.core.converged, "Yes"),
        f"{s.run.length} updates",
        f"pass {s.run.passes}",
        f"{vector(s.fitted.weights)}",
    ],
    "Why it must stop": lambda s: [
        when(s.fitted.core.converged, "$(R / \\gamma)^2$"),
        s.on_card(r"2 (\S+) updates at most"),
        f"{s.run.length}",
    ],
    "Now XOR": lambda s: [
        when(not s.fitted.core.converged and not s.analysis.solvable, "Never"),
        when(
            not s.run.weights_at(np.array(s.run.round_ends())).any(),
            "After each pass the weights are back at zero",
        ),
    ],
    "No line can do it": lambda s: [
        f"{vector(s.proof.place)}",
        when(not s.separable, "no line separates them"),
    ],
}
