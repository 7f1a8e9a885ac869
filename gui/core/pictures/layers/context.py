"""What layers and cards are made from, and the strokes that several of them use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers import Classifier
from algorithms.scatter import Scatter
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.result import Fitted
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from ..palette import Colour
from ..picture import Arrow, Label, Mark
from ..text import Rich


@dataclass(frozen=True, eq=False)
class CanvasContext:
    """The current scene, frame and probe, with an analysis that may lag them."""

    scene: Scene
    frame: Frame
    analysis: Analysis
    probe: Floats | None = None

    @property
    def model(self) -> Classifier | None:
        return self.analysis.fitted.model if self.analysis.fitted else None

    def can(self, ability: type) -> bool:
        return issubclass(type(self.model), ability)  # for a protocol, isinstance is far slower

    @property
    def fitted(self) -> Fitted:
        assert self.analysis.fitted, "ask what `model` can do first"
        return self.analysis.fitted

    @property
    def line(self) -> Floats | None:
        """The weights (w₁, w₂, b), if the boundary is one line."""
        weights = self.analysis.fitted.weights if self.analysis.fitted else None
        return weights if weights is not None and weights.ndim == 1 and weights[:2].any() else None

    @property
    def names(self) -> tuple[str, ...]:
        return self.analysis.scene.dataset.classes

    @property
    def digits(self) -> int:
        """The significant digits for sums by hand to come out, also far from the origin."""
        x0, x1, y0, y1 = self.frame.extent
        return 3 + int(np.log10(max(abs(x0 + x1) / (x1 - x0), abs(y0 + y1) / (y1 - y0), 1)))


@dataclass(frozen=True, eq=False)
class Handle:
    place: Floats
    move: Callable[[Scene, Floats], Scene]
    undo_text: str = ""  # empty if moving it is no undo step
    is_drawn: bool = True  # false where something else already shows it


def step_along(direction: Floats, pixels: float, frame: Frame) -> Floats:
    """Return the step in that direction which is so many pixels long."""
    unit = direction / np.abs(direction).max()
    return np.asarray(unit * pixels / np.hypot(*(unit / frame.unit)))


def named_arrow(
    start: Floats, step: Floats, name: Rich, frame: Frame, colour: Colour = "ink"
) -> Iterator[Mark]:
    if step.any():
        yield Arrow(start, start + step, colour, 2.4)
        x, y = step_along(step, 1, frame) / frame.unit
        yield Label(start + step, name, (0.5 - x / 2, 0.5 - y / 2), (12 * x, 10 * y), boxed=True)


def across(direction: Floats) -> Floats:
    return np.array([-direction[1], direction[0]])


def circle(steps: int = 96) -> Floats:
    angles = np.linspace(0, 2 * np.pi, steps + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def segments(starts: Floats, ends: Floats) -> Floats:
    """Return each start joined to its end, as one array of lines."""
    starts, ends = np.broadcast_arrays(starts, ends)
    return np.stack([starts, ends, np.full(ends.shape, np.nan)], axis=1).reshape(-1, 2)


def closed(corners: Floats) -> Floats:
    return np.concatenate([corners, corners[:1]])


def scatter_of(analysis: Analysis) -> Scatter | None:
    """Work the scatter out beforehand, so that drawing does not do it on the GUI thread."""
    return analysis.scatter if len(analysis.sample.training.y) else None
