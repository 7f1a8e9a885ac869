"""A model of many features on a plane, as a model of two."""

from ..geometry.plane import Plane
from .abilities import HasSlices
from .base import Classifier
from .pipeline import Pipeline


def sliced(model: Classifier, plane: Plane) -> Classifier:
    """Return a model with the same answers that takes places on the plane."""
    flat = model.on_plane(plane) if plane.has_area and isinstance(model, HasSlices) else None
    return flat or Sliced(model, plane)


class Sliced(Pipeline):
    """Any model behind a plane. A subclass adds what makes its regions quick to find."""

    def __init__(self, whole: Classifier, plane: Plane) -> None:
        super().__init__([plane], whole, 2)
        self.plane = plane
