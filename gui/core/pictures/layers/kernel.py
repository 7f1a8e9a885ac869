"""The kernel's bump under the probe, and spokes to the support vectors that count most there."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.kernels import RadialKernel
from algorithms.machine import Machine
from algorithms.models.abilities import HasMargins
from gui.core.analysis.analysis import Analysis

from ..picture import Area, Lines, Mark
from .context import CanvasContext, circle
from .layer import Layer, model_can
from .margins import machines_of
from .probe import rank_labels

_MOST_TERMS = 6
_MOST_MACHINES = 190  # those of 20 classes; asking more would hold up the window
_LEVELS = (0.1, 0.3, 0.5, 0.7, 0.9)


@dataclass(frozen=True, eq=False)
class KernelSum:
    """The terms α·y·K of one machine's sum at a place, one for each support vector."""

    machine: Machine
    query: Floats  # one row, as the machine sees it
    arguments: Floats  # the distances or dot products that the kernel is a function of

    @classmethod
    def at(cls, analysis: Analysis, place: Floats) -> "KernelSum":
        """Return the sum of the machine between the two classes with the most wins there."""
        assert analysis.fitted
        query, machines = analysis.fitted.features(place[None]), machines_of(analysis)
        winners = [it.pair[int(it.scores(query)[0] > 0)] for it in machines]
        wins = np.bincount(winners, minlength=len(analysis.fitted.core.classes))
        leaders = tuple(sorted(np.argsort(-wins, kind="stable")[:2]))
        machine = next(it for it in machines if it.pair == leaders)
        return cls(machine, query, machine.kernel.argument(query, machine.vectors)[0])

    @property
    def values(self) -> Floats:
        return self.machine.kernel.profile(self.arguments)

    @property
    def terms(self) -> Floats:
        return self.machine.coefficients * self.values

    @property
    def rows(self) -> Indices:
        return self.machine.rows[self.machine.is_support]

    @property
    def largest(self) -> Indices:
        """The places of the few largest terms, from the largest down."""
        return np.argsort(-np.abs(self.terms), kind="stable")[:_MOST_TERMS]


def _marks(context: CanvasContext) -> Iterator[Mark]:
    probe, machines = context.probe, machines_of(context.analysis)
    if probe is None or not 0 < len(machines) <= _MOST_MACHINES:
        return
    found, training = KernelSum.at(context.analysis, probe), context.analysis.sample.training
    kernel, scaling = found.machine.kernel, context.fitted.scaling
    if isinstance(kernel, RadialKernel) and not context.fitted.terms:
        for level in _LEVELS:
            outline = probe + circle() * kernel.radius(level) * scaling.deviation
            yield Area(outline, "accent", 0.06)
            yield Lines(outline, "accent", 1, 0.45, meaning="kernel at the probe")
    sizes = np.abs(found.terms[found.largest])
    if not 0 < sizes[0] < np.inf:
        return
    rows = found.rows[found.largest]
    for row, size in zip(rows, sizes / sizes[0], strict=True):
        yield Lines(
            np.array([probe, training.X[row]]),
            int(training.y[row]),
            0.6 + 3 * size,
            meaning="largest terms",
        )
    yield from rank_labels(training.X[rows], probe, context.frame)


KERNEL = Layer(applies=model_can(HasMargins), depth=100, marks=_marks)
