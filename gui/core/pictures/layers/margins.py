"""The margins, the support vectors that hold them, and the slack of those that fall short."""

from collections.abc import Iterator, Sequence

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.geometry.lines import joined
from algorithms.kernels import LINEAR
from algorithms.machine import Machine
from algorithms.models.abilities import HasMargins
from algorithms.regions.contours import contours, on_lattice
from algorithms.regions.grid import Grid
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.cache import cached
from gui.core.analysis.result import Fitted

from ..picture import Lines, Mark, Markers, Symbol
from ..text import Rich, counted, number, plain
from .context import CanvasContext, segments
from .layer import Layer, model_can
from .points import marker_radius

_LATTICE, _HALO_SIZES = 120, 8


def machines_of(analysis: Analysis) -> Sequence[Machine]:
    """Return the machine of each pair of classes, or none for a model without margins."""
    fitted = analysis.fitted
    return fitted.core.machines() if fitted and isinstance(fitted.core, HasMargins) else ()


def is_straight(fitted: Fitted, machine: Machine) -> bool:
    return machine.kernel == LINEAR and not fitted.terms


def width_on_axes(fitted: Fitted, machine: Machine) -> float:
    """Return the width of a straight margin in the dataset's units."""
    assert machine.w is not None
    norm = float(np.hypot(*(machine.w / fitted.scaling.deviation)))
    return 2 / norm if norm else np.inf


@cached(2)
def _margin_lines(fitted: Fitted, extent: Extent) -> dict[int, Floats]:
    """Return the lines on which a two-class model's score is −1, and those on which it is +1."""
    assert isinstance(fitted.core, HasMargins)
    (machine,) = fitted.core.machines()
    xs, ys = np.linspace(*extent[:2], _LATTICE), np.linspace(*extent[2:], _LATTICE)
    if fitted.terms:
        f = on_lattice(lambda Q: machine.scores(fitted.features(Q)))(xs, ys)
    else:
        grid = fitted.model_grid(Grid(xs, ys))
        f = machine.grid_scores(grid.xs, grid.ys)
    return {y: contours(lambda *_: f, extent, [y], _LATTICE) for y in (-1, 1)}


def _margins(analysis: Analysis) -> Floats | None:
    if not analysis.fitted or len(machines_of(analysis)) != 1:
        return None
    return joined(_margin_lines(analysis.fitted, analysis.frame.extent).values())


def halos(points: Floats, alpha: Floats, radius: float) -> Markers:
    """Return a soft disc for each point of that radius, whose area grows with α."""
    radii = radius * np.sqrt(np.linspace(1.5**2, 2.5**2, _HALO_SIZES))
    sizes = np.rint(alpha / alpha.max() * (_HALO_SIZES - 1)).astype(np.intp)
    discs = tuple(Symbol("accent", r, opacity=0.26) for r in radii.tolist())
    return Markers(points, discs, sizes, meaning="support vector")


def _support_vectors(context: CanvasContext) -> Iterator[Mark]:
    if machines := machines_of(context.analysis):
        X = context.analysis.sample.training.X
        alpha = np.zeros(len(X))
        for machine in machines:
            alpha[machine.rows] = np.maximum(alpha[machine.rows], machine.alpha)
        radius = marker_radius(len(context.scene.dataset), context.frame)
        yield halos(X[alpha > 0], alpha[alpha > 0], radius)


def _footnote(context: CanvasContext) -> Iterator[Rich]:
    if context.model and isinstance(core := context.fitted.core, HasMargins):
        words, machines = counted(len(core.support_rows()), "support vector"), core.machines()
        if len(machines) == 1 and is_straight(context.fitted, machines[0]):
            words += f" · margin width {number(width_on_axes(context.fitted, machines[0]))}"
        yield plain(words, "accent")


def _nearest_on(lines: Floats, points: Floats) -> Floats:
    """Return the place on the lines that is nearest to each point; NaN if there are no lines."""
    from scipy.spatial import KDTree  # slow to import, so not at launch

    places = np.linspace(lines[:-1], lines[1:], 8).reshape(-1, 2)
    places = places[~np.isnan(places[:, 0])]
    if len(places) == 0:
        return np.full(points.shape, np.nan)
    return np.asarray(places[KDTree(places, balanced_tree=False).query(points)[1]])


def _slack(analysis: Analysis) -> dict[int, Floats] | None:
    """Return, by class, a line from each point with slack to its own margin."""
    fitted, machines = analysis.fitted, machines_of(analysis)
    if not fitted or len(machines) != 1:
        return None
    machine, scaling, lines = machines[0], fitted.scaling, {}
    for c, y in zip(fitted.core.classes.tolist(), (-1, 1), strict=True):
        short = (machine.y == y) & (machine.slack > 0)
        starts = scaling.apply(analysis.sample.training.X[short])
        if machine.w is not None and is_straight(fitted, machine) and machine.w.any():
            half = machine.width / 2
            ends = starts + np.outer(y * machine.slack[short] * half, machine.w * half)
        else:
            margin = _margin_lines(fitted, analysis.frame.extent)[y]
            ends = _nearest_on(scaling.apply(margin), starts)
        lines[c] = scaling.undo(segments(starts, ends))
    return lines


def _slack_lines(context: CanvasContext) -> Iterator[Mark]:
    for c, lines in context.analysis.computed.get(SLACK, {}).items():
        width, opacity = 1.6 if len(lines) < 60 else 1, 0.8 if len(lines) < 300 else 0.35
        yield Lines(lines, c, width, opacity, meaning="slack")


MARGINS = Layer(
    "margins",
    "Margins",
    "Shift+M",
    "The margins, and a halo behind each support vector that grows with its α",
    applies=model_can(HasMargins),
    compute=_margins,
    depth=-5,
    lines=lambda points: Lines(points, "ink", 1.3, dashed=True, meaning="margin"),
    marks=_support_vectors,
    footnote=_footnote,
)
SLACK = Layer(
    "slack",
    "Slack",
    "",
    "A line from each point that falls short of its margin to that margin",
    applies=model_can(HasMargins),
    needs=MARGINS,
    compute=_slack,
    depth=-4,
    marks=_slack_lines,
)
