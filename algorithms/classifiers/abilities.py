"""What a model may be able to do. Displays ask this, and never which classifier it is."""

from typing import Protocol, runtime_checkable

from ..arrays import Floats
from ..parameters import Value
from .knn import Poll, Voters
from .linear import LinearClassifier
from .stepwise import StepwiseClassifier

__all__ = ["DrawnByHand", "HasNeighbours", "LinearClassifier", "Projects", "StepwiseClassifier"]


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
