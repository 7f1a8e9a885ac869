"""Every split of a tree, and the rectangle of the node that the cards are about."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.classifiers.tree import Tree
from algorithms.models.abilities import HasSplits
from algorithms.models.tree_adapter import TreeAdapter
from algorithms.trees.voting_tree import VotingTree
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.result import Fitted
from gui.core.document.card_state import CardState, Count

from ..picture import Area, Label, Lines, Mark
from ..surface import corners
from ..text import number, plain, shortened
from .context import CanvasContext
from .layer import Layer, model_can


@dataclass(frozen=True)
class ChosenNode(CardState, key="tree node"):
    """The node that was clicked in the diagram. Its path outlasts a refit; its number would not."""

    path: tuple[bool, ...] | None = None  # whether each turn from the root is to the right
    step: Count | None = None  # the choice holds at this playback position alone
    pointed: tuple[bool, ...] | None = None  # the path of the node under the pointer


def tree_of(context: CanvasContext) -> tuple[Tree, VotingTree]:
    model = context.fitted.core
    assert isinstance(model, Tree)
    return model, model.members[0]


def node_in_focus(context: CanvasContext) -> int | None:
    """Return the chosen node, or else the one that the current step split."""
    (_, tree), chosen = tree_of(context), context.scene.state(ChosenNode)
    if chosen.path is None or chosen.step != context.scene.step:
        return int(tree.splits[-1]) if context.analysis.step else None
    return _node_after(tree, chosen.path)


def _node_after(tree: VotingTree, turns: tuple[bool, ...]) -> int:
    node = 0
    for goes_right in turns:
        if children := tree.children(node):
            node = children[1] if goes_right else children[0]
    return node


def codes_at(fitted: Fitted, places: Floats) -> Floats:
    """Return places on the canvas as the trees take them."""
    assert isinstance(fitted.core, TreeAdapter)
    return fitted.core.encoded(fitted.features(places))


def leaf_at(context: CanvasContext, place: Floats) -> int:
    return int(tree_of(context)[1].leaves_at(codes_at(context.fitted, place[None]))[0])


def rule_of(context: CanvasContext, tree: VotingTree, node: int) -> tuple[int, float]:
    """Return the axis that a node splits, and the threshold in that axis's units."""
    fitted = context.fitted
    assert isinstance(fitted.core, TreeAdapter)
    axis, threshold = fitted.core.rule(tree, node)
    threshold = float(fitted.scaling.undo(np.full(2, threshold))[axis])
    is_noise = abs(threshold) < 1e-3 * abs(context.frame.unit[axis])  # of single precision
    return axis, 0 if is_noise else threshold


def rule_text(context: CanvasContext, tree: VotingTree, node: int) -> str:
    axis, threshold = rule_of(context, tree, node)
    return f"{axis_name(context, axis)} ≤ {number(threshold, context.digits)}"


def axis_name(context: CanvasContext, axis: int) -> str:
    return shortened(context.analysis.scene.axis_names[axis], 20)


def _model_extent(fitted: Fitted, extent: Extent) -> Extent:
    (x0, y0), (x1, y1) = fitted.scaling.apply(np.reshape(extent, (2, 2)).T)
    return x0, x1, y0, y1


def _splits(analysis: Analysis) -> Floats | None:
    if not ((fitted := analysis.fitted) and isinstance(analysis.model, HasSplits)):
        return None
    return fitted.scaling.undo(analysis.model.splits(_model_extent(fitted, analysis.frame.extent)))


def _corners(context: CanvasContext, node: int) -> Floats:
    model, fitted = tree_of(context)[0], context.fitted
    return fitted.scaling.undo(model.corners(node, _model_extent(fitted, context.frame.extent)))


def _rectangle(context: CanvasContext, node: int) -> Floats:
    (x0, y0), (x1, y1) = _corners(context, node)
    return corners(x0, x1, y0, y1)


def _outlined_node(context: CanvasContext) -> int | None:
    if not isinstance(context.model, Tree):
        return None
    pointed = context.scene.state(ChosenNode).pointed
    return node_in_focus(context) if pointed is None else _node_after(tree_of(context)[1], pointed)


def _rectangles(context: CanvasContext) -> Iterator[Mark]:
    if context.probe is not None and isinstance(context.model, Tree):
        leaf = _rectangle(context, leaf_at(context, context.probe))
        yield Lines(leaf, "accent", 2, dashed=True, meaning="the probe's leaf")
    if (node := _outlined_node(context)) is not None:
        rectangle = _rectangle(context, node)
        yield Area(rectangle, "accent", 0.1, meaning="node")
        yield Lines(rectangle, "accent", 1.6)


def _cut(context: CanvasContext) -> Iterator[Mark]:
    if (node := _outlined_node(context)) is not None and tree_of(context)[1].children(node):
        tree, ends = tree_of(context)[1], _corners(context, node)
        axis, threshold = rule_of(context, tree, node)
        ends[:, axis] = threshold
        yield Lines(ends, "accent", 4, meaning="its split")
        rule = plain(rule_text(context, tree, node), "accent", True)
        yield Label(ends[0], rule, (0, 1), (9, -7), boxed=True)


SPLITS = Layer(
    "splits",
    "Splits",
    "Shift+S",
    "Every split of the tree",
    applies=model_can(HasSplits),
    compute=_splits,
    depth=-80,
    lines=lambda points: Lines(points, "muted", 1, 0.8, meaning="split"),
)
NODE = Layer(applies=model_can(HasSplits), depth=-40, marks=_rectangles)
CUT = Layer(applies=model_can(HasSplits), depth=90, marks=_cut)
