"""What a model may be able to do. Displays ask this, and never which classifier it is."""

from typing import Protocol, runtime_checkable

from ..arrays import Floats
from .knn import Poll
from .linear import LinearClassifier
from .stepwise import StepwiseClassifier

__all__ = ["HasNeighbours", "LinearClassifier", "Projects", "StepwiseClassifier"]


@runtime_checkable
class HasNeighbours(Protocol):
    def poll(self, Q: Floats) -> Poll: ...


@runtime_checkable
class Projects(Protocol):
    def projection(self) -> tuple[Floats, Floats]:
        """The class means, and the unit direction that parts them best."""
