"""A linear model's weight vector, its geometry, and the handles of a line drawn by hand."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats
from algorithms.geometry.lines import foot, signed_distance, visible_part
from algorithms.models.abilities import DrawnByHand, HasProbabilities
from algorithms.models.linear import LinearClassifier
from gui.core.document import edits
from gui.core.document.card_state import CardState, Place
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from ..palette import CROSS, Colour
from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import maths, number, plain
from .context import CanvasContext, Handle, across, named_arrow, step_along
from .gaussians import CLASS_MEANS
from .layer import Layer
from .shading import PROBABILITY

_ARROW_LENGTH = 0.11  # of the frame's height
_MOST_ARROWS = 4  # classes; with more, the arrows would hide the picture


@dataclass(frozen=True)
class LinePivot(CardState, key="line"):
    is_undone = True

    pivot: Place | None = None  # where a line drawn by hand was last held


def weight_marks(context: CanvasContext) -> Iterator[Mark]:
    model, frame = context.model, context.frame
    if not (isinstance(model, LinearClassifier) and len(model.classes) <= _MOST_ARROWS):
        return
    pairwise_weights = context.fitted.scaling.raw_weights(model.pairwise_weights())
    for i, j in combinations(range(len(pairwise_weights)), 2):
        others = np.delete(pairwise_weights[j], [i, j], axis=0)
        if arrow := _arrow(pairwise_weights[j, i], context, others):
            a, b = model.classes[[i, j]] + 1
            name = "*w" if len(pairwise_weights) == 2 else f"*w_{{{b}}} − *w_{{{a}}}"
            yield from named_arrow(*arrow, maths(name), frame)
            if GEOMETRY.is_on(context.scene):
                yield _right_angle(*arrow, frame, "ink")


def _arrow(
    f: Floats, context: CanvasContext, where: Floats | None = None
) -> tuple[Floats, Floats] | None:
    """Return where w stands on the line, and the step to its tip."""
    frame = context.frame
    if (ends := visible_part(f, frame.extent, where)) is None:
        return None
    length = _ARROW_LENGTH * frame.height
    if TO_SCALE.is_shown(context.scene):  # a tip that is out of sight need go no further
        length = min(np.hypot(*(f[:2] / frame.unit)), frame.width + frame.height)
    step = step_along(f[:2], length, frame)
    # Off the middle, where the points are, but with room for the arrow.
    feet = ends[0] + np.array([[0.25], [0.75], [0.5]]) * (ends[1] - ends[0])
    if context.can(DrawnByHand):
        pivot = context.scene.state(LinePivot).pivot or ends.mean(axis=0)
        feet = np.vstack([foot(f, np.array(pivot)), feet[::-1]])
    places = frame.to_pixels(np.stack([feet, feet + 1.3 * step]))
    fits = np.all((places > 0) & (places < [frame.width, frame.height]), axis=(0, 2))
    return feet[fits.argmax()], step


def _right_angle(corner: Floats, direction: Floats, frame: Frame, colour: Colour) -> Lines:
    up, along = (step_along(way, 11, frame) for way in (direction, across(direction)))
    return Lines(corner + np.array([up, up + along, along]), colour, 1.3)


def _from_origin(context: CanvasContext) -> Iterator[Mark]:
    if (f := context.line) is not None:
        origin = np.zeros(2)
        yield from _plumb(f, origin, "−b/‖*w‖", -signed_distance(f, origin), context, "ink")
        yield Markers(origin[None], (Symbol("ink", 7, CROSS),), meaning="origin")


def _from_probe(context: CanvasContext) -> Iterator[Mark]:
    if (probe := context.probe) is None or (f := context.line) is None:
        return
    is_told = PROBABILITY.is_on(context.scene) and isinstance(context.fitted.core, HasProbabilities)
    if not (is_told or CLASS_MEANS.is_shown(context.scene)):  # two labels would collide
        yield from _plumb(f, probe, "f(*x)/‖*w‖", signed_distance(f, probe), context, "accent")


def _plumb(
    f: Floats, point: Floats, name: str, value: float, context: CanvasContext, colour: Colour
) -> Iterator[Mark]:
    base = foot(f, point)
    yield Lines(np.array([point, base]), colour, 2, dashed=True)
    yield Markers(base[None], (Symbol(colour, 4),))
    is_long = np.hypot(*((point - base) / context.frame.unit)) > 14
    if is_long:
        yield _right_angle(base, point - base, context.frame, colour)
    side = 1 if value < 0 else -1
    x, y = side * step_along(across(f[:2]), 1, context.frame) / context.frame.unit
    text = maths(f"{name} = ", colour) + plain(number(value, context.digits), colour)
    yield Label((point + base) / 2, text, (0.5 - x / 2, 0.5 - y / 2), (10 * x, 10 * y), True)


def line_handles(context: CanvasContext) -> Iterator[Handle]:
    f = context.line if context.can(DrawnByHand) else None
    if f is None or not (arrow := _arrow(f, context)):
        return
    pivot, step = arrow

    def shift(scene: Scene, place: Floats) -> Scene:
        return line_through(scene, context, place, f[:2])

    def turn(scene: Scene, place: Floats) -> Scene:
        w = place - pivot
        if not w.any():
            return scene
        stretch = 1 if TO_SCALE.is_on(scene) else np.hypot(*f[:2]) / np.hypot(*w)
        return line_through(scene, context, pivot, stretch * w)

    yield Handle(pivot, shift, "move the line")
    yield Handle(pivot + step, turn, "turn the line")


def line_through(scene: Scene, context: CanvasContext, pivot: Floats, w: Floats) -> Scene:
    """Draw the line through the pivot, with weights short enough to be copied by hand."""
    scaling = context.fitted.scaling
    w, place = w * scaling.deviation, scaling.apply(pivot[None])[0]
    w = w.round(2 - int(np.floor(np.log10(np.abs(w).max()))))
    pixel = np.abs(w * context.frame.unit / scaling.deviation).max()
    b = round(float(-w @ place), -int(np.floor(np.log10(pixel))))
    scene = edits.set_state(scene, LinePivot, pivot=tuple(pivot.tolist()))
    return edits.draw_line(scene, np.array([*w, b]) + 0.0)


def _may_be_a_line(scene: Scene) -> bool:
    return scene.pane.kind.may_be_linear and scene.pane.terms == "linear"


GEOMETRY = Layer(
    "geometry",
    "Geometry",
    "Y",
    "The right angle, and the line's distance from the origin",
    on=False,
    applies=_may_be_a_line,
    depth=70,
    marks=_from_origin,
)
TO_SCALE = Layer(
    "to scale",
    "Weights to scale",
    help="Draw w at its true length",
    on=False,
    applies=lambda scene: scene.pane.can(DrawnByHand),
)
WEIGHTS = Layer(
    "weights",
    "Weight vector",
    "W",
    "The direction of w",
    applies=_may_be_a_line,
    is_implied=lambda scene: GEOMETRY.is_on(scene) or scene.pane.can(DrawnByHand),
    depth=80,
    marks=weight_marks,
    handles=line_handles,
)
DISTANCE = Layer(applies=_may_be_a_line, depth=71, marks=_from_probe)
