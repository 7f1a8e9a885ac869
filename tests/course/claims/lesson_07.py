"""The geometry of a line."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when

CLAIMS = {
    "Weights make a line": lambda s: [
        f"$(w_1, w_2, b) = {vector(s.fitted.weights)}$",
        when(s.f(0, 0) == s.f(1, 1) == 0, "On the diagonal"),
        f"$f(2, 1) = {n(s.f(2, 1))}$",
        f"$f(1, 2) = {n(s.f(1, 2))}$",
        when(s.f(1, 1) == 0 and s.wrong() == 0, "The point on the line counts as a circle"),
    ],
    "How far from the line?": lambda s: [
        f"$f = {n(s.f(*s.scene.overlays.probe))}$",
        r"$f / \|\mathbf{w}\| = "
        f"{n(s.f(*s.scene.overlays.probe) / np.hypot(*s.fitted.weights[:2]))}$",
    ],
    "The bias shifts it": lambda s: [
        f"$b = {n(s.model.b)}$",
        rf"$-b / \|\mathbf{{w}}\| = {n(-s.model.b / np.hypot(*s.fitted.weights[:2]))}$",
    ],
    "Scale does not matter": lambda s: [
        f"{n(s.model.w1)}",
        f"{n(s.f(*s.scene.overlays.probe))}",
        f"{n(s.f(*s.scene.overlays.probe) / np.hypot(*s.fitted.weights[:2]))}",
    ],
    "The sign does": lambda s: [f"{s.wrong()} of the {s.count()}"],
}
