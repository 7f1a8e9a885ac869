"""The perceptron, AND and XOR."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import when

CLAIMS = {
    "Learning from a mistake": lambda s: [
        when(s.data.X[s.data.y == 1].tolist() == [[1, 1]], "AND is true only at (1, 1)"),
        f"{vector(s.fitted.weights)}",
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
            "after each pass the weights are back at zero",
        ),
    ],
    "No line can do it": lambda s: [
        f"{vector(s.proof.place)}",
        when(not s.separable, "no line parts them"),
    ],
}
