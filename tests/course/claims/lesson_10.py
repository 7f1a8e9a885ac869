"""Fisher's direction."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when

CLAIMS = {
    "Halfway between the means": lambda _, s: [f"{s.wrong()} of {s.count()}"],
    "Project onto that line": lambda s: [f"$J = {n(s.axis('means').criterion)}$"],
    "Turn to the best direction": lambda s: [
        f"$J = {n(s.axis('fisher').criterion)}$",
        when(s.wrong() == 0, "no errors"),
    ],
    "Every direction has a score": lambda s: [f"{s.axis('fisher').angle:.0f}°"],
    "Exercise 1": lambda *_: [
        *(r"2 \\ 2", r"4 & 0 \\ 0 & 1"),
        vector(np.linalg.solve([[4, 0], [0, 1]], [2, 2])),
    ],
    "Exercise 2": lambda _, s: [
        s.accuracy(),
        when(np.ptp(s.analysis.scatter.means, axis=0).max() < 0.5, "nearly coincide"),
    ],
    "No search is needed": lambda s: [f"{vector(s.axis('fisher').direction)}"],
    "When the classes are round": lambda s: [
        f"within {np.ceil(abs(s.axis('fisher').angle - s.axis('means').angle)):.0f}°"
    ],
}
