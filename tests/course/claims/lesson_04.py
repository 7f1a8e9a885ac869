"""Overfitting a polynomial."""

import numpy as np

from ..facts import n, when

CLAIMS = {
    "Too stiff": lambda s: [f"{s.count()} points", f"{n(s.rms())}"],
    "About right": lambda s: [f"degree {s.model.degree}", f"{n(s.rms())}"],
    "Too supple": lambda s: [
        f"Degree {s.model.degree}",
        f"{s.model.degree + 1} coefficients",
        f"{s.count()} points",
        when(s.rms() == 0, "passes through them all"),
        f"{n(s.rms('Test'))}",
        f"{n(s.having(degree=3).rms('Test'))} for degree 3",
    ],
    "Choosing the degree": lambda s: [
        when(np.all(np.diff(s.curve[1].training) < 1e-9), "never rises"),
        f"degree {s.curve[0][s.curve[1].best[0]]}",
    ],
    "More data tames it": lambda s: [
        f"degree {s.model.degree}",
        f"{s.count()} points",
        f"{n(s.rms('Test'))}",
    ],
}
