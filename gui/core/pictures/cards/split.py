"""One split of a tree: impurity against the threshold, and the best split's sum worked out."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.trees.impurity import gini, impurity_by_threshold

from ..layers.splits import axis_name, codes_at, node_in_focus, rule_of, rule_text, tree_of
from ..palette import Colour
from ..picture import Label, Lines, Mark, Markers, Picture, Symbol, thinning
from ..text import Rich, Swatch, TextTable, counted, number, plain, rich
from .card import Card, CardContext, padded, plot

_MOST_COLUMNS = 4  # of classes
_MOST_THRESHOLDS = 2000  # on the plot
_ALIKE = 4  # both features share the plot if that widens it by no more than this factor

Curve = tuple[Floats, Floats]  # a feature's distinct values, and the impurity in each gap


def this_split(context: CardContext) -> Card:
    (model, tree), node = tree_of(context), node_in_focus(context) or 0
    if not (children := tree.children(node)):
        return Card([plain(_why_a_leaf(context, node)), _counts(context, {"Leaf": node})])
    training, (x0, x1, y0, y1) = context.fitted.sample.training, tree.boxes[node]
    codes = codes_at(context.fitted, training.X).astype(float)
    inside = np.all((codes > [x0, y0]) & (codes <= [x1, y1]), axis=1)
    y = model.classes.searchsorted(training.y[inside])
    curves = [impurity_by_threshold(values, y) for values in training.X[inside].T]

    sides = tree.counts(np.array(children))
    sizes, impurities = sides.sum(axis=1), gini(sides)
    before, after = float(gini(tree.counts(node))), float(sizes @ impurities / len(y))
    terms = " + ".join(f"{n:,.0f} · {number(g)}" for n, g in zip(sizes, impurities, strict=True))
    order = tree.splits.tolist().index(node) + 1
    sheet: list[Rich | TextTable] = [
        plain(f"Split {order:,}: ", "muted")
        + plain(rule_text(context, tree, node), "accent", True),
        _counts(context, {"Before": node, "Yes": children[0], "No": children[1]}),
        plain(f"After: ({terms}) / {len(y):,} = ") + plain(number(after), "accent", True),
    ]
    axis, threshold = rule_of(context, tree, node)
    if len(others := curves[1 - axis][1]):
        words = f"The best split on {axis_name(context, 1 - axis)} leaves {number(others.min())}."
        sheet.append(plain(words, "muted"))
    sheet.append(rich("Gini is $1 − Σ p^2$, for class shares $p$.", "muted"))
    return Card(sheet, _impurity_plot(context, curves, axis, np.array([threshold, after]), before))


def _why_a_leaf(context: CardContext, node: int) -> str:
    model, tree = tree_of(context)
    if tree.nodes.children_left[node] >= 0:
        return f"These {counted(tree.nodes.n_node_samples[node], 'point')} have yet to be split."
    if np.count_nonzero(tree.counts(node)) == 1:
        return "This leaf is pure: its points are of one class."
    if len(tree.path_to(node)) > model.depth:
        return f"This leaf is at the greatest depth, {model.depth}."
    return "This leaf's points all coincide."


def _counts(context: CardContext, nodes: dict[str, int]) -> TextTable:
    """Return a row for each node: its points, class by class where there is room, and impurity."""
    model, tree = tree_of(context)
    counts = tree.counts(np.array(list(nodes.values())))
    present = np.flatnonzero(counts[0])
    columns = present if len(present) <= _MOST_COLUMNS else present[:0]
    swatches: list[Rich] = [(Swatch(int(c)),) for c in model.classes[columns]]
    rows = [[(), *swatches, plain("Points", "muted"), plain("Gini", "muted")]]
    for name, row in zip(nodes, counts, strict=True):
        cells = [plain(f"{count:,.0f}") for count in (*row[columns], row.sum())]
        rows.append([plain(name, "muted"), *cells, plain(number(float(gini(row))))])
    return TextTable(rows, "l" + "r" * (len(columns) + 2))


def _impurity_plot(
    context: CardContext, curves: list[Curve], axis: int, best: Floats, before: float
) -> Picture:
    own, both = curves[axis][0], np.concatenate([values for values, _ in curves])
    shows_both = len(curves[1 - axis][1]) > 0 and np.ptp(both) <= _ALIKE * np.ptp(own)
    span = both if shows_both else own
    left, right = padded(span.min(), span.max())
    frame = context.plot_frame((left, right, *padded(best[1], before, 0.2)), 0.52)
    marks: list[Mark] = [Lines(np.array([[left, before], [right, before]]), "muted", dashed=True)]
    for index in (1 - axis, axis) if shows_both else (axis,):
        values, impurity = curves[index]
        stairs = np.column_stack([values.repeat(2)[1:-1], impurity.repeat(2)])
        stairs = stairs[thinning(len(stairs), 2 * _MOST_THRESHOLDS)]
        colour: Colour = "accent" if index == axis else "muted"
        marks.append(Lines(stairs, colour, 1.4))
        if shows_both:
            name = plain(axis_name(context, index), colour, True)
            marks.append(Label(stairs[stairs[:, 1].argmin()], name, (1, 0.3), (-6, 0)))
    marks.append(Markers(best[None], (Symbol("accent", 5),)))
    across = "threshold" if shows_both else f"threshold on {axis_name(context, axis)}"
    return plot(frame, marks, across, "impurity")
