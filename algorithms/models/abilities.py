"""What a model may be able to do. Displays ask this, and never which classifier it is."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

from ..arrays import Extent, Floats, Indices
from ..classifiers.knn import Poll, Voters
from .linear import LinearClassifier
from .parameters import Value
from .stepwise import StepwiseClassifier

__all__ = [
    "DrawnByHand",
    "HasMargins",
    "HasNeighbours",
    "HasProbabilities",
    "HasSplits",
    "LinearClassifier",
    "Projects",
    "ScoresGrids",
    "StepwiseClassifier",
]


@runtime_checkable
class HasNeighbours(Protocol):
    def poll(self, Q: Floats) -> Poll: ...

    def voters_at(self, query: Floats) -> Voters: ...

    def ball(self, directions: Floats, radius: float) -> Floats: ...


@runtime_checkable
class DrawnByHand(Protocol):
    def line(self) -> Floats: ...

    def settings_for(self, line: Floats) -> dict[str, Value]: ...


@runtime_checkable
class Projects(Protocol):
    def projection(self) -> tuple[Floats, Floats]:
        """The class means, and the unit direction that parts them best."""


@runtime_checkable
class HasProbabilities(Protocol):
    def probabilities(self, Q: Floats) -> Floats:
        """Queries × classes."""


@runtime_checkable
class HasMargins(Protocol):
    def support(self) -> Indices:
        """The training rows that hold the boundary in place."""

    def margin_scores(self, Q: Floats) -> Floats:
        """For two classes: ±1 on the margins."""


@runtime_checkable
class HasSplits(Protocol):
    def splits(self, extent: Extent) -> Floats: ...


@runtime_checkable
class ScoresGrids(Protocol):
    def duels(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """For each pair of classes, ys × xs scores that are positive where the second wins."""
