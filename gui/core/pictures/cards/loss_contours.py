"""The path of gradient descent, on the contours of the loss over two of the weights."""

from functools import partial

import numpy as np

from algorithms.accelerated.descent_run import DescentRun
from algorithms.arrays import Extent, Floats
from algorithms.models.training_run import Ending
from algorithms.progress import batches
from algorithms.regions.contours import contours
from algorithms.regions.grid import Grid
from gui.core.analysis.cache import cached
from gui.core.document import edits
from gui.core.document.view import extent_around

from ..picture import Label, Lines, Mark, Markers, Symbol, thinning
from ..text import number, plain, rich
from .card import Card, CardAction, CardContext, CardType, plot
from .descent import BinaryProblem, DescentView, is_descent

_LATTICE = 32
_MOST_POINTS = 2000
_MOST_DOTS = 60
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@cached(2)
def _contours(run: DescentRun, row: int, plane: tuple[int, int], extent: Extent) -> Floats:
    """Return the contours of J, with the other weights held where J was least."""
    objective = run.objective.of_row(row).on(thinning(len(run.objective.Z), _MOST_POINTS + 1))
    grid = Grid(np.linspace(*extent[:2], _LATTICE), np.linspace(*extent[2:], _LATTICE))
    W = np.tile(run.best.W[row], (_LATTICE**2, 1))
    W[:, plane] = grid.centres()
    parts = batches(len(W), 30_000 // len(objective.Z))
    J = np.concatenate([objective.value(W[part]) for part in parts]).reshape(_LATTICE, _LATTICE)
    # Levels that enclose these shares of the plot are evenly spread, however steep the loss.
    levels = np.unique(np.quantile(J, np.linspace(0.1, 0.97, 9) ** 2))
    return contours(lambda xs, ys: J, extent, levels.tolist(), _LATTICE)


def loss_contours(context: CardContext) -> Card:
    shown, turns = BinaryProblem.of(context), context.scene.state(DescentView).plane
    run, now, count = shown.run, shown.model.step, shown.W.size
    plane = turns % count, (turns + 1) % count
    steps = np.array([record.step for record in run.records])
    path = np.array([record.W[shown.row] for record in run.records])[:, plane]
    so_far = np.vstack([path[steps < now], shown.W[:, plane]])
    # The end of a diverging path would shrink its start to a dot, so the plot grows with it.
    in_view = path[steps <= max(now, 3)] if run.ending == Ending.DIVERGED else path
    extent = extent_around(np.vstack([in_view, 1.5 * run.best.W[shown.row, plane]]))
    frame = context.plot_frame(extent, 0.9, equal=True)
    marks: list[Mark] = [
        Lines(_contours(run, shown.row, plane, frame.extent), "muted", 1, 0.6),
        Lines(in_view, "accent", 1, 0.35),
        Lines(so_far, "accent", 1.8 if len(so_far) < _MOST_DOTS else 1),
        Markers(so_far[:_MOST_DOTS], (Symbol("accent", 2.4),)),
        Markers(so_far[-1:], (Symbol("ink", 5.5),)),
        Label(path[0], plain("start", "accent", scale=0.85), (0.5, 1), (0, -4)),
    ]
    names = [*(f"w{j}".translate(_SUBSCRIPTS) for j in range(1, count)), "b"]
    others = [j for j in range(count) if j not in plane]
    held = "the other weights at their best"
    if len(others) == 1:
        held = f"{names[others[0]]} at its best, {number(run.best.W[shown.row, others[0]], 2)}"
    sheet = [
        *shown.heading,
        rich("Contours of $J$", "muted") + plain(f", with {held}.", "muted"),
    ]
    if (points := len(run.objective.Z)) > _MOST_POINTS:
        used = len(range(points)[thinning(points, _MOST_POINTS + 1)])
        sheet.append(plain(f"They are those of {used:,} of the {points:,} points.", "muted"))

    def jump(place: Floats) -> CardAction:
        nearest = int(steps[np.hypot(*(path - place).T).argmin()])
        return CardAction("", partial(edits.go_to_step, step=nearest))

    turn = partial(edits.set_state, kind=DescentView, plane=(turns + 1) % count)
    return Card(
        sheet,
        plot(frame, marks, names[plane[0]], names[plane[1]]),
        [CardAction("Other weights", turn), *shown.offers],
        hint="Click the path to jump there.",
        pick=jump,
    )


LOSS_CONTOURS = CardType("The path downhill", loss_contours, is_descent)
