"""A support vector machine in numbers: its margin, and its sum at the probe."""

import numpy as np

from algorithms.kernels import LINEAR, Kernel, RadialKernel
from algorithms.machine import Machine
from gui.core.analysis.analysis import Analysis

from ..layers.kernel import KernelSum
from ..layers.margins import is_straight, machines_of, width_on_axes
from ..picture import Area, Label, Lines, Mark, Markers, Picture, Symbol
from ..surface import corners
from ..text import (
    Rich,
    Swatch,
    TextTable,
    class_name,
    column_titles,
    maths,
    number,
    plain,
    rich,
    vector,
)
from .card import Card, CardContext, CardType, padded, plot, threshold_note
from .probe import probe_offers

_MOST_PAIRS = 10


def _has_margins(analysis: Analysis) -> bool:
    return bool(machines_of(analysis))


def _symbols(context: CardContext, machine: Machine, count: int) -> tuple[Symbol, ...]:
    classes = context.fitted.core.classes[list(machine.pair)].tolist()
    return tuple(Symbol(c, 3.6 if count < 300 else 2, c) for c in classes)


def _where_measured(context: CardContext, machine: Machine) -> list[Rich]:
    if machine.kernel != LINEAR:
        return [plain("The width is measured in the kernel's space of features.", "muted")]
    if context.fitted.terms:
        return [plain("The width is measured in the space of the terms.", "muted")]
    if context.fitted.standardised:
        return [plain("The width is measured in standardised features.", "muted")]
    return []


def margin(context: CardContext) -> Card:
    machines = machines_of(context.analysis)
    if len(machines) > 1:
        return _pair_by_pair(context)
    (machine,), fitted = machines, context.fitted
    has_slack, is_beyond = machine.slack > 0, machine.slack > 1
    facts = [
        (rich("Width $2/‖*w‖$"), number(machine.width)),
        (plain("Support vectors"), f"{machine.is_support.sum():,} of {len(machine.y):,}"),
        (rich("  on the margin, $ξ = 0$"), f"{np.sum(machine.is_support & ~has_slack):,}"),
        (rich("  inside it, $ξ ≤ 1$"), f"{np.sum(has_slack & ~is_beyond):,}"),
        (rich("  on the wrong side, $ξ > 1$"), f"{is_beyond.sum():,}"),
        (rich("Total slack Σ$ξ$"), number(machine.slack.sum())),
    ]
    sheet: list[Rich | TextTable] = [
        TextTable([[name, plain(value, bold=True)] for name, value in facts], "lr"),
        *_where_measured(context, machine),
    ]
    if fitted.standardised and is_straight(fitted, machine):
        width = number(width_on_axes(fitted, machine))
        sheet.append(plain(f"In the axes' units it is {width}.", "muted"))
    return Card(sheet, _alpha_against_margin(context, machine))


def _alpha_against_margin(context: CardContext, machine: Machine) -> Picture:
    margins, top = machine.margins, float(machine.alpha.max())
    left, right = padded(min(margins.min(), -0.5), np.clip(margins.max(), 2, 4))
    low, high = -0.1 * top, 1.3 * top
    marks: list[Mark] = [
        Area(corners(0, 1, low, high), "accent", 0.08),
        Lines(np.array([[0, low], [0, high]]), "ink", 1.6),
        Lines(np.array([[1, low], [1, high]]), "ink", 1.3, dashed=True),
        Markers(
            np.column_stack([margins, machine.alpha]),
            _symbols(context, machine, len(margins)),
            (machine.y > 0).astype(np.intp),
        ),
        Label(np.array([1, high]), plain("margin", "muted", scale=0.85), (0, 0), (5, 0)),
    ]
    if machine.slack.any():  # a point with slack has the largest α that is allowed
        marks.append(Label(np.array([left, top]), maths("α = C", "muted"), (0, 1), (5, -4)))
    if beyond := np.sum(margins > right):
        more = plain(f"{beyond:,} more →", "muted", scale=0.85)
        marks.append(Label(np.array([right, 0]), more, (1, 1), (-2, -6)))
    return plot(context.plot_frame((left, right, low, high), 0.56), marks, "y·f(x)", "α")


def _pair_by_pair(context: CardContext) -> Card:
    machines, classes = machines_of(context.analysis), context.fitted.core.classes
    rows = [column_titles("Pair", "Width", "Vectors", "Σξ")]
    for machine in machines[:_MOST_PAIRS]:
        facts = machine.width, machine.is_support.sum(), machine.slack.sum()
        pair = tuple(Swatch(int(classes[index])) for index in machine.pair)
        rows.append([pair, *(plain(number(float(fact))) for fact in facts)])
    sheet: list[Rich | TextTable] = [TextTable(rows, "lrrr")]
    if len(machines) > _MOST_PAIRS:
        sheet.append(plain(f"and {len(machines) - _MOST_PAIRS:,} more pairs", "muted"))
    words = "Each pair of classes has its own margins, so none are drawn. A halo shows a point's "
    sheet.append(rich(words + "largest $α$.", "muted"))
    return Card([*sheet, *_where_measured(context, machines[0])])


def _formula(kernel: Kernel) -> Rich:
    start = maths("K(*x_i, *x) = ")
    if isinstance(kernel, RadialKernel):
        return start + plain(f"exp(−{number(kernel.gamma)} ") + maths("‖*x_i − *x‖^2)")
    if kernel == LINEAR:
        return start + maths("*x_i·*x")
    power = maths(f" + {number(kernel.constant)})^{kernel.degree}")
    return start + plain(f"({number(kernel.gamma)} ") + maths("*x_i·*x") + power


def kernel_sum(context: CardContext) -> Card:
    rule = maths("f(*x) = ") + plain("Σ ") + maths("α_i y_i K(*x_i, *x) + b")
    kernel = _formula(machines_of(context.analysis)[0].kernel)
    if context.probe is None:
        hint = "Move a probe about to see the sum worked out."
        return Card([rule, kernel], None, probe_offers(context), hint)
    found = KernelSum.at(context.analysis, context.probe)
    machine, classes = found.machine, context.fitted.core.classes
    f = float(machine.scores(found.query)[0])
    if not np.isfinite(np.abs(found.terms).sum()):
        return Card([plain("The sum is too large here.", "muted")], offers=probe_offers(context))
    winner = class_name(context.names, classes[machine.pair[int(f > 0)]], True)
    sheet: list[Rich | TextTable] = [
        rule,
        kernel,
        _worked_sum(context, found, f),
        plain(f"At {vector(context.probe, context.digits)}, ")
        + maths("f > 0: " if f > 0 else "f ≤ 0: ")
        + winner,
    ]
    if len(classes) > 2:
        loser = class_name(context.names, classes[machine.pair[int(f <= 0)]])
        sheet.append(plain("beats ") + loser + plain("; these two win most pairs."))
    if abs(found.terms.sum() + machine.bias - f) > 0.005 * max(abs(f), 1):
        sheet.append(rich("Terms this large add up to $f$ only roughly.", "muted"))
    if context.fitted.terms or context.fitted.standardised:
        seen = "terms" if context.fitted.terms else "standardised features"
        sheet.append(plain(f"The kernel is taken of the {seen}.", "muted"))
    sheet += threshold_note(context)
    picture = None if machine.kernel == LINEAR else _profile(context, found)
    return Card(sheet, picture, probe_offers(context))


def _worked_sum(context: CardContext, found: KernelSum, f: float) -> TextTable:
    y, terms, values = context.analysis.sample.training.y[found.rows], found.terms, found.values
    coefficients = found.machine.coefficients
    rows = [[(), *(maths(it, "muted") for it in ("α y", "K", "α y K"))]]
    for rank, at in enumerate(found.largest, start=1):
        name = (*plain(f"{rank} ", "accent"), Swatch(int(y[at])))
        rows.append([name, *(plain(number(it[at])) for it in (coefficients, values, terms))])
    if len(rest := np.delete(terms, found.largest)):
        rows.append([plain(f"{len(rest):,} more", "muted"), (), (), plain(number(rest.sum()))])
    rows.append([maths("b"), (), (), plain(number(found.machine.bias))])
    rows.append([maths("f(*x)"), (), (), plain(number(f), bold=True)])
    return TextTable(rows, "lrrr")


def _profile(context: CardContext, found: KernelSum) -> Picture:
    """Return the kernel as a curve, with each support vector where it stands from the probe."""
    machine, kernel = found.machine, found.machine.kernel
    if isinstance(kernel, RadialKernel):
        name, span = "distance to probe", (0.0, kernel.radius(0.002))
    else:
        name, span = "dot product", padded(*np.sort(found.arguments)[[0, -1]])
    along = np.linspace(*span, 120)
    heights = kernel.profile(along)
    marks: list[Mark] = [
        Lines(np.column_stack([along, heights]), "accent", 2),
        Markers(
            np.column_stack([found.arguments, found.values]),
            _symbols(context, machine, len(found.rows)),
            (machine.coefficients > 0).astype(np.intp),
        ),
    ]
    extent = *padded(*span, 0.03), *padded(heights.min(), heights.max(), 0.1)
    return plot(context.plot_frame(extent, 0.5), marks, name, "K")


MARGIN = CardType("The margin", margin, _has_margins)
KERNEL_SUM = CardType("The sum at the probe", kernel_sum, _has_margins, needs_probe=True)
