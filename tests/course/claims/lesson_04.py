"""Overfitting a polynomial."""

import numpy as np

from ..facts import n, when


def zigzag(*_):
    x, y = np.arange(4), np.array([0, 3, 0, 3])
    fits = (np.polyval(np.polyfit(x, y, degree), x) for degree in range(4))
    return [
        *(f"$({a}, {b})$" for a, b in zip(x, y, strict=True)),
        f"mean of $y$, {n(y.mean())}",
        f"RMS is {n(y.std())}",
        f"need degree {[np.allclose(fit, y) for fit in fits].index(True)}",
    ]


DEFINITIONS = (r"\frac{1}{N}", r"j \geq 1")
CLAIMS = {
    "Underfitting": lambda s: [f"{s.count()} points", n(s.rms())],
    "A good fit": lambda s: [f"degree {s.model.degree}", n(s.rms())],
    "Through every point": lambda _, s: [
        f"Degree {s.model.degree}",
        f"{s.model.degree + 1} coefficients",
        f"{s.count()} points",
        when(s.rms() == 0, "is zero"),
        n(s.rms("Test")),
        f"{n(s.having(degree=3).rms('Test'))} for degree 3",
    ],
    "Choosing the degree": lambda s: [
        when(np.all(np.diff(s.curve[1].training) < 1e-9), "never rises"),
        when(s.curve[1].method == "5-fold", "each fifth"),
        f"degree {s.curve[0][s.curve[1].best[0]]}",
    ],
    "More data": lambda s: [f"degree {s.model.degree}", f"{s.count()} points", n(s.rms("Test"))],
    "The penalty at work": lambda free, s: [
        f"degree {s.model.degree}",
        f"{s.count()} points",
        rf"$\lambda = {n(s.model.ridge)}$",
        f"from {n(free.rms('Test'))} to {n(s.rms('Test'))}",
    ],
    "Exercise 1": zigzag,
}
