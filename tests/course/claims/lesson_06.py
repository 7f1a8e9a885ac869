"""How many labellings are separable."""

from algorithms.geometry.cover import cover_count, cover_fraction, separable_labellings
from gui.core.pictures.cards.cover import Cover

from ..facts import n, when


def share(s, of="of"):
    return f"{separable_labellings(s.data.X)} {of} {2 ** s.count()}"


def most_shattered(d):
    return next(size for size in range(d, 2 * d + 2) if cover_count(size + 1, d) < 2 ** (size + 1))


DEFINITIONS = ("$2^N$", r"\frac{2}{2^N} \sum_{i=0}^{d} \binom{N-1}{i}")
CLAIMS = {
    "Three points": lambda _, s: [
        f"{s.count()} points",
        f"{2 ** s.count()} ways",
        f"all {separable_labellings(s.data.X)}",
    ],
    "Four points": lambda _, s: [f"{s.count()} points", share(s, "of the")],
    "No four points are shattered": lambda s: [share(s), f"at most {most_shattered(2)} points"],
    "Points in a row": lambda s: [share(s)],
    "Cover's theorem": lambda _: [
        *(f"{size} points: {cover_count(size, 2)} of {2**size}" for size in (4, 5, 6)),
        when(cover_fraction(6, 2) == 0.5, "exactly half"),
    ],
    "The capacity of a hyperplane": lambda s: [
        when(
            all(cover_fraction(2 * d + 2, d) == 0.5 for d in (1, 5, 25, 100)),
            "one half at $N = 2(d + 1)$",
        ),
        f"$d = {s.scene.state(Cover).dimension}$",
        f"40 points are separable {n(100 * cover_fraction(40, 25), 2)}%",
    ],
    "What to remember": lambda _: [
        when(all(most_shattered(d) == d + 1 for d in range(1, 9)), "at most $d + 1$ points")
    ],
    "Exercise 1": lambda _, s: [share(s), f"stays {most_shattered(2)}"],
    "Exercise 2": lambda *_: [
        when(cover_count(80, 1000) == 2**80, "1000 genes in 80 patients"),
        f"up to {most_shattered(1000)} points",
    ],
}
