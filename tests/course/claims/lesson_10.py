"""Fisher's direction."""

import numpy as np

from gui.core.pictures.text import vector

from ..facts import n, when

CLAIMS = {
    "Halfway between the means": lambda s: [f"{s.wrong()} of {s.count()}"],
    "Drop the points onto that line": lambda s: [f"$J = {n(s.axis('means').criterion)}$"],
    "Turn to the best direction": lambda s: [
        f"$J = {n(s.axis('fisher').criterion)}$",
        when(s.wrong() == 0, "no errors"),
    ],
    "No search is needed": lambda s: [f"{vector(s.axis('fisher').direction)}"],
    "When the clouds are round": lambda s: [
        f"within {np.ceil(abs(s.axis('fisher').angle - s.axis('means').angle)):.0f}°"
    ],
}
