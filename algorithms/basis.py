"""Basis functions: products of the features, which let a linear classifier draw curves."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from .arrays import LARGEST_VALUE, Floats
from .errors import NoModel
from .models.parameters import Parameter

DEGREES = ("linear", "2", "3", "4", "5", "6", "7", "8")
BASIS = Parameter(
    "linear",
    "Terms",
    "What the classifier sees beside the features: their products, their squares, or all terms "
    "up to a degree.",
    choices=("linear", "product", "squares", *DEGREES[1:]),
    titles=("x₁, x₂", "+ x₁x₂", "+ squares", *(f"Degree {degree}" for degree in DEGREES[1:])),
)
_MOST_CELLS, _MOST_TERMS = 20_000_000, 2000

Term = tuple[int, ...]  # the features that are multiplied


def terms_of(basis: str, features: int, points: int) -> list[Term]:
    degree = int(basis) if basis.isdigit() else 2
    extras = {"product": comb(features, 2), "squares": features}
    count = features + extras[basis] if basis in extras else comb(features + degree, degree) - 1
    if count > _MOST_TERMS or count * points > _MOST_CELLS:
        raise NoModel(f"That makes {count:,} terms for {points:,} points, too many; choose fewer.")
    terms: list[Term] = [(j,) for j in range(features)]
    if basis == "product":
        return terms + list(combinations(range(features), 2))
    if basis == "squares":
        return terms + [(j, j) for j in range(features)]
    return terms + [
        t for n in range(2, degree + 1) for t in combinations_with_replacement(range(features), n)
    ]


def lift(X: Floats, terms: list[Term]) -> Floats:
    columns: dict[Term, Floats] = {(j,): np.ascontiguousarray(x) for j, x in enumerate(X.T)}
    with np.errstate(over="ignore", invalid="ignore"):
        for term in terms[X.shape[1] :]:
            product = columns[term[:-1]] * columns[term[-1:]]
            columns[term] = product.clip(-LARGEST_VALUE, LARGEST_VALUE)
    return np.array([columns[term] for term in terms]).T


def powers(term: Term) -> list[tuple[int, int]]:
    """Return each feature in the term, with its exponent."""
    return list(Counter(term).items())


@dataclass(frozen=True)
class Terms:
    """The stage of a pipeline that turns features into terms."""

    terms: list[Term]

    def apply(self, X: Floats) -> Floats:
        return lift(X, self.terms)
