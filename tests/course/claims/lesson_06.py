"""How many labellings are separable."""

from algorithms.geometry.cover import cover_fraction, separable_labellings
from gui.core.pictures.cards.cover import Cover

from ..facts import n, when

CLAIMS = {
    "A few points": lambda s: [
        f"{s.count()} points",
        f"{2 ** s.count()} ways",
        f"all {separable_labellings(s.data.X)}",
    ],
    "Add a point": lambda s: [f"{separable_labellings(s.data.X)} of the {2 ** s.count()}"],
    "Points in a row": lambda s: [f"only {separable_labellings(s.data.X)} of {2 ** s.count()}"],
    "The tipping point": lambda s: [
        f"{s.count()} points",
        f"{separable_labellings(s.data.X)} of {2 ** s.count()}",
        when(cover_fraction(6, 2) == 0.5, "exactly half"),
    ],
    "Cover's theorem": lambda s: [
        when(
            all(cover_fraction(2 * d + 2, d) == 0.5 for d in (2, 10, 25)),
            "half of all labellings of $N = 2(d + 1)$ points",
        ),
        f"$d = {s.scene.state(Cover).dimension}$",
        f"40 points are separable {n(100 * cover_fraction(40, 25), 2)}%",
    ],
}
