"""Basis functions: products of the features, which let a linear classifier draw curves."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from .arrays import LARGEST_VALUE, Floats, Indices
from .errors import NoModel
from .models.base import Classifier
from .models.parameters import Parameter
from .progress import in_batches
from .standardise import Scaling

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
    """Each feature in the term, with its exponent."""
    return list(Counter(term).items())


@dataclass(eq=False)
class Lifted(Classifier):
    """A classifier that was fitted on the scaled terms, seen from the features."""

    def __init__(self, inner: Classifier, terms: list[Term], scaling: Scaling) -> None:
        self.inner, self.terms, self.scaling, self.classes = inner, terms, scaling, inner.classes
        self.feature_count = sum(len(term) == 1 for term in terms)

    def learn(self, X: Floats, y: Indices) -> None:
        self.inner.fit(self._lifted(X), self.classes[y])

    def decide(self, Q: Floats) -> Indices:
        size = 200_000 // len(self.terms)
        return in_batches(lambda part: self.inner.decide(self._lifted(part)), Q, size)

    def _lifted(self, X: Floats) -> Floats:
        return self.scaling.apply(lift(X, self.terms))
