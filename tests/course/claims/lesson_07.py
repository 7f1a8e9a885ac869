"""The geometry of a line."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when


def weights(s):
    return "$w_1 = {}$, $w_2 = {}$ and $b = {}$".format(*map(n, s.fitted.weights))


def score(s):
    return s.f(*s.scene.pinned)


def norm(s):
    return np.hypot(*s.fitted.weights[:2])


def by_hand(*_):
    w, b, x = np.array([3, 4]), -10, np.array([3, 4])
    f, length = w @ x + b, np.hypot(*w)
    return [
        f"{vector(w)}$ and $b = {n(b)}$",
        f"at ${vector(x)}$",
        when(f > 0, f"$f = {n(f)}$, so the class is positive"),
        f"= {n(length)}$, the point",
        f"= {n(f / length)}$ from the line",
        f"= {n(-b / length)}$ from the origin",
    ]


DEFINITIONS = (r"+1 & \text{if } f(\mathbf{x}) > 0 \\ -1", r"\mathbf{x} + b = 0")
CLAIMS = {
    "Weights make a line": lambda s: [
        weights(s),
        when(s.f(0, 0) == s.f(1, 1) == 0, "On the diagonal"),
        f"$f(2, 1) = {n(s.f(2, 1))}$",
        f"$f(1, 2) = {n(s.f(1, 2))}$",
        when(s.fitted.predict(np.ones((1, 2)))[0] == 0, "on the line is predicted negative"),
    ],
    "How far from the line?": lambda s: [f"$f = {n(score(s))}$", n(score(s) / norm(s))],
    "Scaling the weights": lambda before, s: [
        when(np.array_equal(s.fitted.weights, 2 * before.fitted.weights), "by 2"),
        f"from {n(score(before))} to {n(score(s))}",
        f"still {n(score(s) / norm(s))}",
    ],
    "Negating the weights": lambda before, s: [
        when(np.array_equal(s.fitted.weights, -before.fitted.weights), "The line is the same"),
        f"{s.wrong()} of the {s.count()}",
    ],
    "Changing the bias": lambda _, s: [f"$b = {n(s.model.b)}$", n(-s.model.b / norm(s))],
    "Exercise 1": by_hand,
    "Exercise 2": lambda _, s: [when(s.wrong() == 0, weights(s))],
}
