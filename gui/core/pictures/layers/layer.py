"""A part of the canvas's picture: its switch, what it computes, and its marks."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from algorithms.arrays import Floats
from gui.core.analysis.layer_work import LayerWork
from gui.core.document.scene import Scene

from ..picture import Lines, Mark
from ..text import Rich
from .context import CanvasContext, Handle


@dataclass(frozen=True, eq=False)
class Layer(LayerWork):
    depth: int = 0  # lower lies under higher; the points are at 0
    marks: Callable[[CanvasContext], Iterable[Mark]] = lambda context: ()
    lines: Callable[[Floats], Lines] | None = None  # draws what it computed, under the points
    handles: Callable[[CanvasContext], Iterable[Handle]] | None = None
    footnote: Callable[[CanvasContext], Iterable[Rich]] = lambda context: ()  # on its own canvas
    sizes_points: bool = False  # what it computed is the area of each row's marker; 1 is usual
    is_prominent: bool | None = None  # whether its switch is in sight; usually, if on by default

    @property
    def is_folded(self) -> bool:
        """Whether its switch is under More."""
        return not (self.on if self.is_prominent is None else self.is_prominent)


def always(scene: Scene) -> bool:
    return True


def model_can(ability: type, with_terms: bool = True) -> Callable[[Scene], bool]:
    return lambda scene: scene.pane.can(ability) and (with_terms or scene.pane.terms == "linear")
